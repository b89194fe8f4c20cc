//! The last step of a shard's proof: its header tells the truth, and the file holds nothing that the proof has not read.
//!
//! The proof reads a shard of the engine form by turning it back into solutions, which passes over much that probes lean on: seeds,
//! empty slots, shared tables, the zeros at the start. So the solutions are laid out again, and every byte must match.

use crate::GoOn;
use crate::header::Expected;
use setrograde_formats::bridge::{
    FlatWriter, Form, Layout, Level, STATES_A_BLOCK, SetWriter, Shape, StateWriter, Tables,
};
use setrograde_formats::{Access, Digest, Error, Result, Shard, ShardId};

/// Checks a shard against the values that probes find in it.
///
/// # Errors
/// [`Error::Damaged`] if they differ.
pub fn check_header(tables: &Tables, id: &ShardId, level: Level, layout: Layout, go_on: GoOn) -> Result<()> {
    let shard = tables.directory().open_with(id, Access::Read)?;
    let shapes = level.shapes(id.number as usize);
    if shard.header().shards as usize != level.prefixes().len() {
        return Err(Error::damaged(shard.path(), None, "it has the wrong number of shards"));
    }
    let (sections, summary) = match layout {
        Layout::Sets => rewrite_sets(tables, &shard, level, &shapes, go_on)?,
        Layout::States => rewrite_states(tables, &shapes, go_on)?,
    };
    let inputs = level.inputs().map(|input| input.table(layout)).collect();
    Expected { inputs, content: Digest::of(&sections), summary }.check(shard.path(), shard.header())
}

/// The hashes of the sections, and the summary.
type Rewritten = (Vec<Digest>, Vec<u8>);

fn rewrite_sets(tables: &Tables, shard: &Shard, level: Level, shapes: &[Shape], go_on: GoOn) -> Result<Rewritten> {
    let header = shard.header();
    let number = header.id.number as usize;
    let mut packed = SetWriter::new(None)?;
    let mut laid_out = (tables.form(level, number)? == Form::Engine).then(|| FlatWriter::new(shapes)).transpose()?;
    let mut sections = Vec::new();
    for shape in shapes {
        go_on()?;
        let section = tables.with_solution(shape, |solution| {
            laid_out.iter_mut().try_for_each(|writer| writer.push(&solution))?;
            packed.push(&solution)
        })??;
        sections.extend(section.map(|section| section.content));
    }
    sections.extend(packed.end_block()?.map(|section| section.content));

    let Some(laid_out) = laid_out else {
        let held = |block| tables.set_block(level, number, block).map(|block| block.solutions().len());
        if (0..header.blocks).map(held).sum::<Result<usize>>()? != shapes.len() {
            return Err(Error::damaged(shard.path(), None, "it holds shapes that are not its own"));
        }
        return Ok((sections, packed.summary()));
    };
    let (pages, mut summary) = laid_out.finish(packed.tally());
    for page in 0..pages.len().max(header.blocks) {
        if pages.get(page).map(Vec::as_slice) != Some(&shard.block(page)?) {
            return Err(Error::damaged(shard.path(), Some(page), "it is not laid out as its values require"));
        }
    }
    // Zeros bring the blocks to a cache line.
    summary.resize(header.summary.len().max(summary.len()), 0);
    Ok((sections, summary))
}

fn rewrite_states(tables: &Tables, shapes: &[Shape], go_on: GoOn) -> Result<Rewritten> {
    let mut writer = StateWriter::new(shapes.len(), None)?;
    let mut sections = Vec::new();
    let mut block = Vec::with_capacity(STATES_A_BLOCK);
    for shape in shapes {
        let mut read = 0;
        while read < shape.states() as usize {
            go_on()?;
            let start = block.len();
            let count = (STATES_A_BLOCK - start).min(shape.states() as usize - read);
            block.resize(start + count, 0);
            tables.read_states(shape, read as u64, &mut block[start..])?;
            read += count;
            if block.len() == STATES_A_BLOCK {
                sections.push(writer.block(&block)?.content);
                block.clear();
            }
        }
    }
    if !block.is_empty() {
        sections.push(writer.block(&block)?.content);
    }
    Ok((sections, writer.summary()))
}
