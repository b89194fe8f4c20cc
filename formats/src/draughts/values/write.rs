//! From the lines of a panel to its bytes.
//!
//! Between the last calm cell of one run and the first of the next there is often a gap, and the run may end anywhere in it.
//! The writer takes one end of each gap or the other, whichever makes the span shortest. The places between gain only
//! another half of a percent.

use super::code::State;
use super::panel::{GROUP_BYTES, OFFSET_BITS, SPANS_A_GROUP, index_bytes, rank_bits};
use super::{ALIGNMENT, Code, SymbolCounts};
use crate::draughts::Wdl;
use crate::draughts::runs::Trail;
use setrograde_games::draughts::squares;

/// The cells of a panel, line by line, a bit each. Each line is filled up to whole words with cells that are not calm.
#[derive(Clone, Copy, Debug)]
pub struct Lines<'a> {
    /// How many lines there are.
    pub count: usize,
    /// The cells in each.
    pub cells: usize,
    /// The cells that the mover wins.
    pub wins: &'a [u64],
    /// Those that it does not lose.
    pub holds: &'a [u64],
    /// Those that are calm. The other planes may have anything elsewhere.
    pub calm: &'a [u64],
}

/// A place where one run gives way to the next. Cells count from the start of the span.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Change {
    /// The earliest and the latest cell at which the next run can start.
    pub starts: [u32; 2],
    pub next: State,
}

/// The runs of a panel, with their ends not yet chosen.
#[derive(Clone, Debug)]
pub struct Changes {
    background: Wdl,
    lines: usize,
    span_shift: u32,
    pub(super) changes: Vec<Change>,
    /// For each span, where its changes end.
    span_ends: Vec<usize>,
}

/// The bytes that it takes to store an order for so many cells.
pub fn order_bytes(cells: usize) -> usize {
    (cells * rank_bits(cells)).div_ceil(8)
}

impl Changes {
    /// Finds the changes in spans of `1 << span_shift` lines, each of which starts with a run of the background.
    #[inline(always)]
    pub fn find(lines: Lines, background: Wdl, span_shift: u32) -> Changes {
        let width = lines.cells.div_ceil(64);
        let mut changes = Vec::new();
        let mut span_ends = Vec::new();
        for first_line in (0..lines.count).step_by(1 << span_shift) {
            let mut state = State::first(background as usize);
            let mut of_wins = Trail { last: u64::from(background == Wdl::Win) };
            let mut of_holds = Trail { last: u64::from(background != Wdl::Loss) };
            let mut after_last_calm = 0;
            for line in first_line..lines.count.min(first_line + (1 << span_shift)) {
                let [wins, holds, calm] =
                    [lines.wins, lines.holds, lines.calm].map(|plane| &plane[line * width..][..width]);
                for word in 0..width {
                    let first_cell = ((line - first_line) * lines.cells + 64 * word) as u32;
                    let after_last =
                        |cells: u64, otherwise| if cells == 0 { otherwise } else { first_cell + cells.ilog2() + 1 };
                    let changed = of_wins.changes(wins[word], calm[word]) | of_holds.changes(holds[word], calm[word]);
                    for bit in squares(changed).map(|bit| bit as u32) {
                        state = state.then(((wins[word] >> bit & 1) + (holds[word] >> bit & 1)) as usize);
                        let earliest = after_last(calm[word] & !(u64::MAX << bit), after_last_calm);
                        changes.push(Change { starts: [earliest, first_cell + bit], next: state });
                    }
                    after_last_calm = after_last(calm[word], after_last_calm);
                }
            }
            span_ends.push(changes.len());
        }
        Changes { background, lines: lines.count, span_shift, changes, span_ends }
    }

    fn spans(&self) -> impl Iterator<Item = &[Change]> {
        let starts = [0].into_iter().chain(self.span_ends.iter().copied());
        starts.zip(&self.span_ends).map(|(start, &end)| &self.changes[start..end])
    }

    /// Shows `visit` the state, the next state and the length of each run of a span but the last, with the ends that cost
    /// least. `choices` is room to work in.
    #[inline(always)]
    fn cheapest_runs(
        &self,
        span: &[Change],
        code: &Code,
        choices: &mut Vec<u8>,
        mut visit: impl FnMut(State, State, u32),
    ) {
        let start = Change { starts: [0; 2], next: State::first(self.background as usize) };
        // Viterbi's algorithm. For each end of the latest gap: the least bits up to there, and in `choices`, a bit that says
        // from which end of the gap before.
        let mut costs = [0; 2];
        let mut before = start;
        choices.clear();
        for &change in span {
            let through = |from: usize, to: usize| {
                costs[from] + code.cost(before.next, change.next, change.starts[to] - before.starts[from])
            };
            let to_earliest = [through(0, 0), through(1, 0)];
            let to_latest = [through(0, 1), through(1, 1)];
            choices.push(u8::from(to_earliest[1] < to_earliest[0]) | u8::from(to_latest[1] < to_latest[0]) << 1);
            costs = [to_earliest[0].min(to_earliest[1]), to_latest[0].min(to_latest[1])];
            before = change;
        }
        // Backward, each entry becomes the end that is taken.
        let mut end = u8::from(costs[1] < costs[0]);
        for choice in choices.iter_mut().rev() {
            end = std::mem::replace(choice, end) >> end & 1;
        }
        let mut state = start.next;
        let mut cell = 0;
        for (change, &end) in span.iter().zip(&*choices) {
            let next_cell = change.starts[usize::from(end & 1)];
            visit(state, change.next, next_cell - cell);
            state = change.next;
            cell = next_cell;
        }
    }

    /// Counts the symbols that this code would write, so that a better one can be fitted.
    #[inline(always)]
    pub fn count(&self, code: &Code, counts: &mut SymbolCounts) {
        let mut choices = Vec::new();
        for span in self.spans() {
            self.cheapest_runs(span, code, &mut choices, |state, next, length| counts.add(state, next, length));
        }
    }

    /// The panel's bytes, filled up to a multiple of [`ALIGNMENT`]: its index, any order, and its spans. `ranks` has the
    /// place in a stored line of each of the line's own cells, or is empty.
    #[inline(always)]
    pub fn write(&self, code: &Code, ranks: &[u16]) -> Vec<u8> {
        let mut panel =
            BitWriter { bytes: vec![0; index_bytes(self.lines, self.span_shift)], pending: 0, pending_bits: 0 };
        ranks.iter().for_each(|&rank| panel.put(rank.into(), rank_bits(ranks.len())));
        panel.end_byte();
        let mut panel = panel.bytes;
        let mut choices = Vec::new();
        let spans: Vec<&[Change]> = self.spans().collect();
        for (number, group) in spans.chunks(SPANS_A_GROUP).enumerate() {
            let mut coded = BitWriter::default();
            let mut sizes = Vec::new();
            for span in group {
                let start = coded.bytes.len();
                self.cheapest_runs(span, code, &mut choices, |state, next, length| {
                    let (bits, count) = code.encode(state, next, length);
                    coded.put(bits, count);
                });
                coded.end_byte();
                sizes.push(coded.bytes.len() - start);
            }
            add_group(&mut panel, number, &sizes, &coded.bytes);
        }
        panel.resize(panel.len().next_multiple_of(ALIGNMENT), 0);
        panel
    }
}

/// Appends the spans of a group to a panel, and fills in the group's part of the index.
fn add_group(panel: &mut Vec<u8>, number: usize, sizes: &[usize], mut coded: &[u8]) {
    // Sizes are counted in the smallest unit in which each fits a byte.
    let longest = sizes.iter().copied().max().unwrap_or(0);
    let shift = (0..15).find(|&shift| longest.div_ceil(1 << shift) <= u8::MAX.into()).unwrap_or(15);
    let entry = number * GROUP_BYTES;
    let start = panel.len() as u32 | shift << OFFSET_BITS;
    panel[entry..][..4].copy_from_slice(&start.to_le_bytes());
    for (span, &size) in sizes.iter().enumerate() {
        let units = size.div_ceil(1 << shift);
        panel[entry + 4 + span] = units as u8;
        panel.extend(coded.split_off(..size).unwrap_or_default());
        panel.resize(panel.len() + (units << shift) - size, u8::MAX);
    }
}

/// Packs bits, lowest first.
#[derive(Default)]
struct BitWriter {
    bytes: Vec<u8>,
    /// Fewer than eight.
    pending: u64,
    pending_bits: usize,
}

impl BitWriter {
    #[inline(always)]
    fn put(&mut self, bits: u64, count: usize) {
        let word = self.pending | bits << self.pending_bits;
        let whole_bytes = (self.pending_bits + count) / 8;
        // To append a whole word and take some back is quicker than a loop.
        self.bytes.extend_from_slice(&word.to_le_bytes());
        self.bytes.truncate(self.bytes.len() - 8 + whole_bytes);
        self.pending = word >> (8 * whole_bytes);
        self.pending_bits = (self.pending_bits + count) % 8;
    }

    /// Fills the last byte with ones, which are no code.
    fn end_byte(&mut self) {
        let missing = (8 - self.pending_bits) % 8;
        self.put((1 << missing) - 1, missing);
    }
}
