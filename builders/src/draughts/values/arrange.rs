//! Chooses how to store one panel: along rows or columns, in which order, and in spans of how many lines.

use super::likeness::{self, ByValue};
use crate::Cpu;
use crate::cpu::vectorised;
use crate::draughts::bits::Bits;
use crate::draughts::quiet::calm;
use crate::draughts::solved::{NOT_LOSS, Values, WIN};
use setrograde_formats::draughts::values::{Changes, Lines, Panel, order_bytes};
use setrograde_formats::draughts::{Patch, Wdl};

/// Measured on 8-piece checkers, in hundredths of a byte: what a change takes, and what one fewer saves. The second is
/// less, since the runs that are left get longer.
const COST_OF_A_CHANGE: usize = 70;
const SAVING_OF_A_CHANGE: usize = 42;
/// Spans are made long enough to have this many bytes on average. Each costs a byte and a half, but a probe decodes half of one.
const LEAST_SPAN_BYTES: usize = 16;

/// A panel that only needs a code.
pub struct Arranged {
    /// Without its offset.
    pub panel: Panel,
    /// None if it is uniform.
    pub changes: Option<Changes>,
    /// Where each place is in the stored order. It is empty if that is their own.
    pub ranks: Vec<u16>,
}

vectorised! {
    /// The calm cells of a panel by value, and how many there are of each.
    fn calm_cells(cpu, patch: &Patch, values: Values) -> (ByValue, [u64; 3]) {
        let mut planes = values.planes;
        let mut draws = planes.swap_remove(NOT_LOSS);
        let mut wins = planes.swap_remove(WIN);
        let mut losses = calm(cpu, patch);
        for ((losses, draws), wins) in losses.words.iter_mut().zip(&mut draws.words).zip(&mut wins.words) {
            let calm = *losses;
            *losses = calm & !*draws;
            *draws &= calm & !*wins;
            *wins &= calm;
        }
        let cells = [losses, draws, wins];
        let mut counts = [0; 3];
        for (count, plane) in counts.iter_mut().zip(&cells) {
            for word in &plane.words {
                *count += u64::from(word.count_ones());
            }
        }
        (cells, counts)
    }
}

vectorised! {
    fn find_changes(cpu, lines: Lines, background: Wdl, span_shift: u32) -> Changes {
        Changes::find(lines, background, span_shift)
    }
}

/// The same lines, with their places in this order.
fn reordered(cpu: Cpu, places: &Bits, order: &[u16]) -> Bits {
    let mut words = Vec::with_capacity(places.words.len());
    order.iter().for_each(|&place| words.extend_from_slice(places.row(place.into())));
    words.resize(places.words.len(), 0);
    Bits { width: places.width, words }.transposed(cpu)
}

pub fn arrange(cpu: Cpu, patch: &Patch, values: Values) -> Arranged {
    let (rows, counts) = calm_cells(cpu, patch, values);
    let area = &patch.area;
    let background = (0..3).max_by_key(|&value| counts[value]).unwrap_or(0);
    if counts[background] == counts.iter().sum::<u64>() {
        return Arranged { panel: Panel::uniform(Wdl::ALL[background]), changes: None, ranks: Vec::new() };
    }
    let columns = rows.each_ref().map(|plane| plane.transposed(cpu));
    let own_order = |side: usize| (0..area[side].len() as u16).collect::<Vec<_>>();
    let along_rows = likeness::changes(cpu, &columns, &own_order(1), background);
    let along_columns = likeness::changes(cpu, &rows, &own_order(0), background);
    let by_columns = along_columns < along_rows;
    let mut changes = along_rows.min(along_columns);
    let (mut lines, places) = if by_columns { (columns, rows) } else { (rows, columns) };
    let count = area[usize::from(by_columns)].len();
    let cells = area[usize::from(!by_columns)].len();

    let mut ranks = Vec::new();
    let pays_for_an_order = |saved: usize| saved * SAVING_OF_A_CHANGE > 100 * order_bytes(cells);
    // An order seldom saves more than half of the changes.
    if pays_for_an_order(changes / 2) {
        let order = likeness::order(cpu, &lines, &places, cells, background);
        let fewer = likeness::changes(cpu, &places, &order, background);
        if pays_for_an_order(changes.saturating_sub(fewer)) {
            changes = fewer;
            lines = places.each_ref().map(|plane| reordered(cpu, plane, &order));
            ranks = vec![0; cells];
            (0..).zip(order).for_each(|(rank, place)| ranks[usize::from(place)] = rank);
        }
    }

    let is_long_enough = |shift: &u32| (changes * COST_OF_A_CHANGE) << shift >= 100 * LEAST_SPAN_BYTES * count;
    let one_span = count.next_power_of_two().ilog2();
    let span_shift = (0..one_span).find(is_long_enough).unwrap_or(one_span);
    let [losses, draws, wins] = lines;
    let holds = draws.zip(&wins, |draws, wins| draws | wins);
    let calm = holds.zip(&losses, |holds, losses| holds | losses);
    let lines = Lines { count, cells, wins: &wins.words, holds: &holds.words, calm: &calm.words };
    let background = Wdl::ALL[background];
    Arranged {
        panel: Panel::new(background, span_shift).arranged(by_columns, !ranks.is_empty()),
        changes: Some(find_changes(cpu, lines, background, span_shift)),
        ranks,
    }
}
