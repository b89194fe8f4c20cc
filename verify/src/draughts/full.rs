//! Proves a table region by region, the most advanced men first, so that every move out of a region leads to one
//! that is proved or to a smaller table.

use super::kings::Kings;
use super::positions::{squares_for_men, subsets};
use super::recount::{self, Recount};
use super::region::Region;
use crate::{GoOn, Induction, Report, Step};
use rayon::prelude::*;
use setrograde_formats::draughts::{Material, Placements, TableId};
use setrograde_formats::internal::engine;
use setrograde_formats::{Error, Result, ShardId};
use setrograde_games::draughts::{Colour, Pieces, Position, squares};
use setrograde_probe::draughts::{Draughts, Metric};
use setrograde_probe::internal::{Reading, reading};
use std::ops::Range;

const CELLS_A_STEP: usize = 1 << 22;

/// The [`Induction`] for a draughts table.
pub struct Full<'a> {
    tables: Draughts<'a>,
    id: TableId,
    /// The form that is being proved. The other, if it is built too, has a proof of its own.
    form: Reading,
    /// For each side and advancement, the ways to place its men.
    men: [Vec<Vec<u64>>; 2],
    kings: [Kings; 2],
    /// The two advancements, and some of their pairs of placements.
    steps: Vec<([usize; 2], Range<usize>)>,
    /// It takes a further step for each face.
    recount: Recount<'a>,
}

impl<'a> Full<'a> {
    /// Readies the proof of a table.
    ///
    /// # Errors
    /// If it is no table of this game, or cannot be opened.
    pub fn new(tables: Draughts<'a>, shard: &ShardId) -> Result<Full<'a>> {
        let id = engine::table_in_any_form(&shard.table).filter(|id| id.variant() == tables.tables().variant());
        let id = id.ok_or_else(|| Error::input(format!("{shard} is of no table")))?;
        let form = if engine::named(&shard.table).is_some() { Reading::Engine } else { Reading::Packed };
        let tables = reading(tables, form);
        tables.tables().directory().header(shard)?;
        let (board, sides) = (id.variant().board(), [id.first().mover, id.first().opponent]);
        let men = [Colour::Black, Colour::White].map(|colour| {
            let count = sides[colour as usize].men;
            let mut levels = vec![Vec::new(); 2 * board.width() * usize::from(count) + 1];
            for men in subsets(squares_for_men(board, colour), count) {
                let as_black = if colour == Colour::Black { men } else { board.turn(men) };
                levels[squares(as_black).map(|bit| board.square(bit) / board.width()).sum::<usize>()].push(men);
            }
            levels
        });
        let kings = sides.map(|side| Kings::new(id.variant().rules(), side.kings));
        let (regions, mut steps) = (CELLS_A_STEP.div_ceil(2 * kings[0].sets.len() * kings[1].sets.len()), Vec::new());
        for levels in (0..men[0].len()).flat_map(|black| (0..men[1].len()).map(move |white| [black, white])) {
            let pairs = men[0][levels[0]].len() * men[1][levels[1]].len();
            steps.extend((0..pairs).step_by(regions).map(|first| (levels, first..pairs.min(first + regions))));
        }
        steps.sort_by_key(|([black, white], _)| std::cmp::Reverse(black + white));
        Ok(Full { tables, id, form, men, kings, steps, recount: Recount::new(tables, id, form)? })
    }

    /// Where there is memory to spare, searches each unstored position of the table once, not once for each move that leads
    /// to it.
    fn preload(&self, go_on: GoOn) -> Result<()> {
        let variant = self.id.variant();
        let files = self.tables.tables();
        if self.id.metric() != Metric::Wdl || 4.0 * Self::size(self.id).0 > files.memory_left() as f64 {
            return Ok(());
        }
        let cells = std::cell::Cell::new(0u16);
        let value = |[ours, theirs]: [Pieces; 2]| {
            if cells.replace(cells.get().wrapping_add(1)) == 0 {
                go_on()?;
            }
            let theirs = theirs.turned(variant.board());
            let position = Position::black_to_move_unchecked(variant, ours, theirs);
            let is_probed = ours.all() & theirs.all() == 0 && (self.form == Reading::Engine || position.must_capture());
            is_probed.then(|| self.tables.value(&position)).transpose()
        };
        let preload = |slice| match self.form {
            Reading::Engine => engine::preload_by_probing(files, slice, &value),
            _ => files.preload(slice, Some(&value)),
        };
        match self.id.slices().try_for_each(preload) {
            Err(Error::Refused(_)) => Ok(()),
            result => result,
        }
    }

    /// The positions of a table, about, and the bytes of one of its regions or faces, whichever is larger.
    pub fn size(id: TableId) -> (f64, f64) {
        let sides = [id.first().mover, id.first().opponent];
        let sizes = |side| Placements::sizes(id.variant().board(), side);
        let placements = sides.map(|side| sizes(side).0);
        let band = sides.map(|side| sizes(side).1);
        let kings = sides.map(|side| sizes(Material { men: 0, ..side }).0);
        let region = 4.0 * kings[0] * kings[1] + 800.0 * (kings[0] + kings[1]);
        let face = band[0] * band[1] * recount::planes(id.metric()) as f64 / 8.0;
        // About seven in ten pairs of placements do not overlap.
        (0.7 * id.slices().count() as f64 * placements[0] * placements[1], region.max(face))
    }
}

impl Induction for Full<'_> {
    fn what(&self) -> String {
        let game = self.id.variant().name();
        let pieces = self.id.first().pieces();
        format!(
            "{game}, {pieces} pieces, {}: every position, by induction",
            super::contents(self.id.metric(), self.form)
        )
    }

    fn steps(&self) -> usize {
        self.steps.len() + self.recount.faces()
    }

    fn prove(&mut self, step: usize, go_on: GoOn) -> Result<Step> {
        self.preload(go_on)?;
        let Some(([black, white], pairs)) = self.steps.get(step).cloned() else {
            let checked = self.recount.advance_to(step - self.steps.len(), go_on);
            return Step::of_file_check(self.what(), self.tables.tables().directory(), checked);
        };
        let (blacks, whites) = (&self.men[0][black], &self.men[1][white]);
        let (board, is_even) = (self.id.variant().board(), self.id.slices().count() == 1);
        let prove = |cells: &mut Vec<_>, pair: usize| -> Result<(u64, Vec<_>)> {
            let men = [blacks[pair / whites.len()], whites[pair % whites.len()]];
            // With even material, a region turned round with its colours swapped is another, or itself.
            let twin = is_even.then(|| men[0].cmp(&board.turn(men[1])));
            if men[0] & men[1] != 0 || twin.is_some_and(|order| order.is_gt()) {
                return Ok((0, Vec::new()));
            }
            let (tables, metric, kings) = (self.tables, self.id.metric(), &self.kings);
            let (positions, failures) = Region { tables, metric, men, kings, go_on, cells }.prove()?;
            Ok((positions >> u32::from(twin.is_some_and(|order| order.is_eq())), failures))
        };
        let join = |mut a: (u64, Vec<_>), b: (u64, Vec<_>)| {
            a.1.extend(b.1);
            Ok((a.0 + b.0, a.1))
        };
        let (positions, failures) =
            pairs.into_par_iter().map_init(Vec::new, prove).try_reduce(Default::default, join)?;
        Ok(Step { states: positions as f64, report: Report::of_many(self.what(), positions, failures) })
    }

    fn save(&self) -> Vec<u8> {
        self.recount.save()
    }

    fn resume(&mut self, saved: &[u8]) {
        self.recount.resume(saved);
    }
}
