//! From the bytes of a block to one of its outcomes, or to all.

use super::ans::Reader;
use super::model::Model;
use super::scale::{OutcomeBits, Scale, outcome_bits};
use super::symbols::{Guess, context_of_row};
use super::{FIRST_CELL, Numbers, PLOT_ROWS, cells_of};
use crate::bytes::Cursor;
use crate::draughts::masks::Masks;
use crate::draughts::{Outcome, Patch, Place};
use crate::error::{Malformed, ensure};
use setrograde_games::draughts::squares;

/// What the plots of a block share.
struct Head {
    scale: Scale,
    background: i16,
    model: Model,
}

impl Head {
    fn read(cursor: &mut Cursor) -> Result<Head, Malformed> {
        let [scale, low, high] = cursor.array()?;
        let background = i16::from_le_bytes([low, high]);
        Ok(Head { scale: Scale::from_byte(scale)?, background, model: Model::read(cursor)? })
    }
}

/// A plot, decoded as far as some row.
struct Plot<'a> {
    reader: Reader<'a>,
    numbers: Numbers,
    /// Where the next row starts in those.
    next: usize,
    last_quarters: usize,
}

impl<'a> Plot<'a> {
    #[inline(always)]
    fn new(head: &'a Head, bytes: &'a [u8]) -> Plot<'a> {
        let reader = Reader::new(&head.model, bytes);
        Plot { reader, numbers: [head.background; _], next: FIRST_CELL, last_quarters: 0 }
    }

    /// Decodes one more row, which has these stored cells. Returns whether it differs from the one above.
    #[inline(always)]
    fn advance(&mut self, stored: u64) -> bool {
        let near = &mut self.numbers[self.next - 65..][..65 + 64];
        near.copy_within(1..65, 65);
        self.next += 64;
        if stored == 0 {
            return false;
        }
        (self.last_quarters, _) = self.reader.take(context_of_row(self.last_quarters));
        for cell in squares(stored & cells_of(self.last_quarters)).map(|cell| cell % 64) {
            let guess = Guess::new(near[cell + 64], near[cell + 1], near[cell]);
            let (symbol, amount) = self.reader.take(guess.context());
            near[cell + 65] = guess.number(symbol, amount);
        }
        self.last_quarters != 0
    }

    #[inline(always)]
    fn last_row(&self) -> &[i16] {
        &self.numbers[self.next - 64..][..64]
    }
}

/// The outcome in one row and column of a block. It allocates nothing.
pub fn outcome(block: &[u8], patch: &Patch, [row, column]: [usize; 2]) -> Result<Outcome, Malformed> {
    if block.is_empty() {
        return Ok(Outcome::DRAW);
    }
    let mut cursor = Cursor(block);
    let head = Head::read(&mut cursor)?;
    for _ in 0..row / PLOT_ROWS * (patch.area[1].len() / 64) + column / 64 {
        cursor.string()?;
    }
    let mut plot = Plot::new(&head, cursor.string()?);
    let corner = [row / PLOT_ROWS * PLOT_ROWS, column / 64 * 64];
    let place = |side: usize| Place { band: patch.bands[side], offset: patch.area[side].start + corner[side] };
    let masks = [Masks::<1>::new(patch.lists[1].iter_from(place(1)))];
    for mover in patch.lists[0].iter_from(place(0)).take(row % PLOT_ROWS + 1) {
        let mut left_out = [[0]];
        Masks::overlapping(&masks, patch.rules, mover, &mut left_out);
        Masks::captured_by(&masks, patch.rules, mover, &mut left_out);
        plot.advance(!left_out[0][0]);
    }
    Ok(head.scale.outcome(plot.last_row()[column % 64]))
}

/// The outcomes of each word of a block, row by row. A cell that is not stored has any.
///
/// # Errors
/// If the block makes no sense.
pub fn unpack_distances(block: &[u8], patch: &Patch) -> Result<Vec<OutcomeBits>, Malformed> {
    let stored = patch.quiet();
    let mut words = vec![[0; _]; stored.len()];
    if block.is_empty() {
        return ensure(stored.iter().all(|&cells| cells == 0), "it is empty, but has positions").map(|()| words);
    }
    let mut cursor = Cursor(block);
    let head = Head::read(&mut cursor)?;
    let width = patch.area[1].len() / 64;
    let background = outcome_bits(&[head.scale.outcome(head.background); 64]);
    for number in 0..stored.len() / PLOT_ROWS {
        let mut plot = Plot::new(&head, cursor.string()?);
        let corner = number / width * PLOT_ROWS * width + number % width;
        let mut word = background;
        for at in (corner..).step_by(width).take(PLOT_ROWS) {
            if plot.advance(stored[at]) {
                let row = plot.last_row();
                word = outcome_bits(&std::array::from_fn(|cell| head.scale.outcome(row[cell])));
            }
            words[at] = word;
        }
    }
    cursor.end().map(|()| words)
}
