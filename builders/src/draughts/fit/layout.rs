//! One shard of values, and the shard that it makes without some panels. The others keep their bytes.

use crate::draughts::values::LastPage;
use crate::{Build, Cost};
use setrograde_formats::draughts::values::{END_PADDING, PAGE, Panel, Panels, Summary};
use setrograde_formats::draughts::{Split, TableId, Tally};
use setrograde_formats::{Directory, Draft, Error, Header, Malformed, Result, Section, Shard};
use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

pub struct Layout {
    header: Header,
    pub summary: Summary,
    /// The numbers of its panels in their table.
    pub numbers: Range<usize>,
    /// Where the bytes of each are.
    pub extents: Vec<Range<usize>>,
    panels_a_slice: usize,
}

impl Layout {
    pub fn read(directory: &Directory, id: TableId, header: Header) -> Result<Layout> {
        let path = directory.file(&header.id);
        let damaged = |cause: Malformed| Error::damaged(&path, None, cause);
        let panels = Panels::of(id);
        let numbers = Split { items: panels.count(), shards: header.shards as usize }.range(header.id.number as usize);
        let summary = Summary::of_shard(id, &header, numbers.len()).map_err(damaged)?;
        if summary.bytes() > header.length {
            return Err(damaged(Malformed("its panels are longer than the file")));
        }
        let extents = summary.extents().map_err(damaged)?;
        Ok(Layout { header, summary, numbers, extents, panels_a_slice: panels.a_slice() })
    }

    /// The summary without some panels, and where the others' bytes are now.
    fn without(&self, left_out: &BTreeSet<usize>) -> (Summary, Vec<Range<usize>>) {
        let tallies = self.summary.tallies.clone().map(Tally::without_bytes);
        let mut summary = Summary { tallies, codes: self.summary.codes.clone(), panels: Vec::new() };
        let mut kept = Vec::new();
        for ((number, &panel), extent) in self.numbers.clone().zip(&self.summary.panels).zip(&self.extents) {
            let (panel, extent) =
                if left_out.contains(&number) { (Panel::LEFT_OUT, 0..0) } else { (panel, extent.clone()) };
            summary.push(number / self.panels_a_slice, panel, extent.len());
            kept.push(extent);
        }
        (summary, kept)
    }

    pub fn length_without(&self, left_out: &BTreeSet<usize>) -> u64 {
        let (summary, _) = self.without(left_out);
        let bytes = summary.bytes() + END_PADDING as u64;
        let pages = bytes.div_ceil(PAGE as u64) as usize;
        Header { summary: summary.write(), ..self.header.clone() }.aligned(pages).of_blocks(pages, bytes).length
    }

    /// Writes it into a build's directory, unless it lacks those panels already. Returns whether it did.
    pub fn write_without(&self, left_out: &BTreeSet<usize>, shard: &Shard, build: &Build) -> Result<bool> {
        let (summary, kept) = self.without(left_out);
        if summary.panels == self.summary.panels {
            return Ok(false);
        }
        build.check_memory(&Cost { memory: summary.bytes() as f64, ..Cost::default() })?;
        let mut pages = Vec::new();
        let mut last_page = LastPage::default();
        for extent in kept.into_iter().filter(|extent| !extent.is_empty()) {
            if build.stop.load(Relaxed) {
                return Err(Error::Interrupted);
            }
            for number in extent.start / PAGE..extent.end.div_ceil(PAGE) {
                let page = shard.block(number)?;
                let part = page.get(extent.start.saturating_sub(number * PAGE)..PAGE.min(extent.end - number * PAGE));
                let part = part.ok_or_else(|| Error::damaged(shard.path(), Some(number), "it ends too soon"))?;
                pages.extend(last_page.add(part));
            }
        }
        pages.extend(last_page.end());
        let mut draft = Draft::replacing(&build.store, &self.header);
        draft.push(Section { blocks: pages, ..Section::default() });
        draft.publish_aligned(summary.write(), self.header.content).map(|_| true)
    }
}
