//! Probing a panel in place. Every offset is untrusted: a bad one is an error.

mod unpack;

pub use unpack::UnpackedPanel;

use super::code::{Decoder, State};
use super::panel::{GROUP_BYTES, OFFSET_BITS, SPANS_A_GROUP, index_bytes, rank_bits};
use super::{END_PADDING, PAGE, Panel};
use crate::draughts::Wdl;
use crate::error::Result;
use crate::pages::{LONGEST_SPAN, Pages};

/// The lines of a panel, and the cells in each.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub lines: usize,
    pub cells: usize,
    /// About how many bytes it has. That is only a hint.
    pub bytes: usize,
}

/// Where a probe's runs are.
#[derive(Clone, Copy)]
struct Span {
    start: usize,
    bytes: usize,
    /// The cell wanted, counted from the start of the span.
    cell: usize,
}

/// A probe in progress. Each step asks for the memory that the next one reads, so a batch takes one step of every probe
/// before the next of any.
pub struct Lookup<'a> {
    pages: Pages<'a>,
    decoder: &'a Decoder,
    panel: Panel,
    shape: Shape,
    line: usize,
    place: usize,
    span: Option<Span>,
}

impl<'a> Lookup<'a> {
    #[inline(always)]
    pub(super) fn new(
        pages: Pages<'a>,
        decoder: &'a Decoder,
        panel: Panel,
        shape: Shape,
        line: usize,
        place: usize,
    ) -> Self {
        Lookup { pages, decoder, panel, shape, line, place, span: None }
    }

    /// Whether the table leaves its panel out. It then has no [`value`](Self::value).
    #[inline(always)]
    pub fn is_left_out(&self) -> bool {
        self.panel == Panel::LEFT_OUT
    }

    /// The page on which its panel starts.
    pub fn page(&self) -> usize {
        self.panel.offset() / PAGE
    }

    #[inline(always)]
    fn group_offset(&self) -> usize {
        self.panel.offset() + (self.line >> self.panel.span_shift()) / SPANS_A_GROUP * GROUP_BYTES
    }

    /// Where the ranks start, and the bit of them at which its place's does.
    #[inline(always)]
    fn rank_place(&self) -> (usize, usize) {
        let order = self.panel.offset() + index_bytes(self.shape.lines, self.panel.span_shift());
        (order, self.place * rank_bits(self.shape.cells))
    }

    /// The first step, which only a batch needs.
    #[inline(always)]
    pub fn ask_for_index(&self) {
        self.pages.prefetch(self.group_offset());
        let (order, bit) = self.rank_place();
        self.pages.prefetch(order + bit / 8);
    }

    /// The first step of a probe that is alone. It also asks for where its span would be if all were of one size. That is
    /// seldom the very place, but the processor then has the page table at hand, which is much of the wait.
    #[inline(always)]
    pub fn ask_ahead(&self) {
        /// One line of the processor's cache maps twice so many bytes.
        const REACH: usize = 16 << 10;
        /// The index of a full panel has about so many bytes.
        const BEFORE_SPANS: usize = 4 << 10;
        if self.shape.bytes > 2 * REACH {
            self.ask_for_index();
            let spans = self.shape.bytes.min(1 << OFFSET_BITS) - BEFORE_SPANS;
            let guess = self.panel.offset() + BEFORE_SPANS + spans / self.shape.lines * self.line;
            self.pages.prefetch(guess.saturating_sub(REACH));
            self.pages.prefetch(guess + REACH);
        }
    }

    /// The second step, which only a batch needs. If it fails, so will the third.
    #[inline(always)]
    pub fn ask_for_span(&mut self) {
        self.span = if self.panel.is_uniform() { None } else { self.find_span() };
    }

    #[inline(always)]
    fn rank(&self) -> Option<usize> {
        if !self.panel.is_reordered() {
            return Some(self.place);
        }
        // Aligned halves of a word cannot cross a page.
        let (order, bit) = self.rank_place();
        let half =
            |number: usize| self.pages.read(order + 2 * number).map(|bytes| usize::from(u16::from_le_bytes(bytes)));
        let bits = half(bit / 16)? | half(bit / 16 + 1)? << 16;
        Some(bits >> (bit % 16) & ((1 << rank_bits(self.shape.cells)) - 1))
    }

    #[inline(always)]
    fn find_span(&self) -> Option<Span> {
        let group: [u8; GROUP_BYTES] = self.pages.read(self.group_offset())?;
        let rank = self.rank()?;
        let (head, sizes) = group.split_first_chunk()?;
        let head = u32::from_le_bytes(*head);
        let size_shift = head >> OFFSET_BITS;
        let first_span = self.panel.offset() + (head % (1 << OFFSET_BITS)) as usize;
        let in_group = (self.line >> self.panel.span_shift()) % SPANS_A_GROUP;
        let start = first_span + (sum_before(&group, in_group) << size_shift);
        self.pages.prefetch(start);
        self.pages.prefetch(start + 64);
        let line_in_span = self.line % (1 << self.panel.span_shift());
        Some(Span {
            start,
            bytes: usize::from(sizes[in_group]) << size_shift,
            cell: line_in_span * self.shape.cells + rank,
        })
    }

    /// The number of the value at a span's cell. `visit` is shown the first cell and the value of each later run on the way.
    #[inline(always)]
    fn decode(&self, span: Span, mut visit: impl FnMut(usize, usize)) -> Option<usize> {
        let mut table = Decoder::table(State::first(self.panel.background()));
        let mut cells_left = span.cell as u64;
        let mut start = span.start;
        let mut bits_left = 8 * span.bytes;
        let mut bit = 0;
        let mut copy = None;
        // Nearly every span is one piece.
        while bits_left > 0 {
            let piece = self.pages.span(start, LONGEST_SPAN.min((bit + bits_left) / 8 + END_PADDING), &mut copy)?;
            let word_at = |bit: usize| Some(u64::from_le_bytes(*piece.get(bit / 8..)?.first_chunk()?) >> (bit % 8));
            // A word has the bits of one run and the next one's code, so looking that up need not wait for the next word.
            let mut code = word_at(bit)?;
            while let Some(word) = word_at(bit) {
                let step = self.decoder.step(table, code);
                let length = step.length(word);
                // The last run is not written, and lasts to the end.
                if length > cells_left || step.run_bits() > bits_left {
                    return Some(Decoder::value(table));
                }
                cells_left -= length;
                bits_left -= step.run_bits();
                bit += step.run_bits();
                code = word >> step.run_bits();
                table = step.next_table();
                visit(span.cell - cells_left as usize, Decoder::value(table));
            }
            start += bit / 8;
            bit %= 8;
        }
        Some(Decoder::value(table))
    }

    /// The last step.
    ///
    /// # Errors
    /// If a page is damaged or cannot be read, or is not in memory and the probe must not wait.
    #[inline]
    pub fn value(&self) -> Result<Wdl> {
        let value = match self.span {
            _ if self.panel.is_uniform() => Some(self.panel.background()),
            span => span.or_else(|| self.find_span()).and_then(|span| self.decode(span, |_, _| ())),
        };
        value.and_then(|value| Wdl::ALL.get(value).copied()).ok_or_else(|| self.pages.error())
    }
}

/// The sum of the sizes of the first so many spans of a group. It takes no branch, and compiles to a few vector instructions.
#[inline(always)]
pub(super) fn sum_before(group: &[u8; GROUP_BYTES], spans: usize) -> usize {
    /// Any 64 of these bytes are a mask for the first few of a group.
    const MASKS: [[u8; GROUP_BYTES]; 2] = [[u8::MAX; GROUP_BYTES], [0; GROUP_BYTES]];
    let head = GROUP_BYTES - SPANS_A_GROUP;
    let mask = &MASKS.as_flattened()[SPANS_A_GROUP - spans..][..GROUP_BYTES];
    let with_head: u16 = group.iter().zip(mask).map(|(byte, mask)| u16::from(byte & mask)).sum();
    usize::from(with_head) - group[..head].iter().map(|&byte| usize::from(byte)).sum::<usize>()
}
