//! The needs of the idle count. Every capture and man's move is an exit that takes one ply, and then both sides advance one
//! ply a round. Only cells that are won or lost without the rules take part, so those still open at the limit are cursed.

use super::layers;
use super::material::Needs;
use super::scattered::Scattered;
use crate::Cpu;
use crate::cpu::vectorised;
use crate::draughts::bits::{BitLane, Bits, LANE_BITS, LANE_WORDS, count, is_empty};
use crate::draughts::crew::lock;
use crate::draughts::lane::Lane;
use crate::draughts::pack::Area;
use crate::draughts::quiet::quiet;
use crate::draughts::rows::exits::{self, Leaving};
use crate::draughts::rows::front::Front;
use crate::draughts::rows::panel::{Role, RowCells};
use crate::draughts::rows::row::neighbours;
use crate::draughts::rows::score::PLAIN;
use crate::draughts::rows::steps::Steps;
use crate::draughts::rows::supply::Supply;
use crate::draughts::rows::{TileSolver, rows_a_strip};
use crate::draughts::solved::{NOT_LOSS, Solved, Values, WIN, too_long};
use setrograde_formats::Result;
use setrograde_formats::draughts::{Cut, Face, Metric, Patch, Place, Tally};
use setrograde_games::draughts::squares;
use std::sync::Mutex;

/// What is found of one face.
pub struct Marked {
    pub cursed: Scattered,
    /// For each block, a layer for each mark that some cell reaches.
    pub layers: Vec<Vec<Vec<u8>>>,
    /// Its wins and losses under the rules.
    pub tally: Tally,
}

/// The wins of a face, or its losses.
struct Part<'a> {
    front: Front<'a>,
    /// How many there are, if no quiet one is cursed.
    count: u64,
    cursed: Scattered,
}

/// One face while it is solved.
struct Side<'a> {
    cut: Cut,
    /// Its values, with no quiet position cursed. The plane of wins keeps only the quiet ones that are above the last mark.
    values: Values,
    wins: Part<'a>,
    losses: Part<'a>,
    /// The cells with no move, which need no ply.
    stuck: Scattered,
    layers: Vec<Vec<Vec<u8>>>,
}

impl Part<'_> {
    /// Sets one lane of a row.
    #[inline(always)]
    fn start(&mut self, row: usize, number: usize, by_exits: Lane<LANE_WORDS>, open: Lane<LANE_WORDS>) {
        let panel = &mut self.front.panels[number];
        panel.open[row] = open.words;
        RowCells::add(&mut panel.by_exits, row, by_exits);
    }

    #[inline(always)]
    fn curse(&mut self, row: usize, number: usize, cells: Lane<LANE_WORDS>) {
        if !cells.is_empty() {
            (0..LANE_WORDS).for_each(|word| self.cursed.add(row, LANE_WORDS * number + word, cells.words[word]));
        }
    }

    /// Curses the cells that are still open, and frees the front's memory.
    fn finish(&mut self) {
        for (number, panel) in self.front.take().panels.into_iter().enumerate() {
            panel.open.iter().enumerate().for_each(|(row, &open)| self.curse(row, number, Cpu::PORTABLE.lane(open)));
        }
    }
}

/// Some rows of a face.
struct Strip {
    first_row: usize,
    /// With the best move of a man as the value of each position.
    exits: Solved,
    /// The positions in which the mover need not capture.
    quiet: Bits,
}

vectorised! {
    /// `ruled` has the results that a material count leaves.
    fn take_strip(cpu, side: &mut Side, strip: &Strip, ruled: Option<&Values>) {
        let Strip { first_row, exits, quiet } = strip;
        let width = quiet.width;
        for (in_strip, row) in (0..quiet.rows()).zip(*first_row..side.values.planes[WIN].rows()) {
            for number in 0..width.div_ceil(LANE_WORDS) {
                let legal = exits.legal.lane(cpu, in_strip, number);
                let quiet = quiet.lane(cpu, in_strip, number);
                let man_saves = exits.values.planes[NOT_LOSS].lane(cpu, in_strip, number);
                let won = legal & side.values.planes[WIN].lane(cpu, row, number);
                let lost = legal & !side.values.planes[NOT_LOSS].lane(cpu, row, number);
                let won_at_once = won & (exits.values.planes[WIN].lane(cpu, in_strip, number) | !quiet);
                side.wins.start(row, number, won_at_once, won & !won_at_once);
                side.losses.start(row, number, lost & !quiet, lost & quiet & !man_saves);
                side.wins.count += u64::from(count(won.words));
                side.losses.count += u64::from(count(lost.words));
                side.losses.curse(row, number, lost & quiet & man_saves);
                if let Some(ruled) = ruled {
                    side.wins.curse(row, number, won & quiet & !ruled.planes[WIN].lane(cpu, row, number));
                    side.losses.curse(row, number, lost & quiet & ruled.planes[NOT_LOSS].lane(cpu, row, number));
                }
            }
            let wins = &mut side.values.planes[WIN].words[row * width..][..width];
            for ((wins, legal), quiet) in wins.iter_mut().zip(exits.legal.row(in_strip)).zip(quiet.row(in_strip)) {
                *wins &= legal & quiet;
            }
        }
    }
}

/// The cells of a strip in which the mover has no move.
fn stuck_cells(solver: &TileSolver, face: Face, strip: &Strip) -> Result<Scattered> {
    let Strip { first_row, ref exits, ref quiet } = *strip;
    let list = solver.workplace.list(face.slice.mover)?;
    let columns = solver.numbering().columns(face.slice.opponent)?;
    let words = columns.band(face.bands[1]);
    let mut stuck = Scattered::default();
    let rows = list.iter_from(Place { band: face.bands[0], offset: first_row }).take(exits.legal.rows());
    for (row, pieces) in rows.enumerate() {
        let ways_out = neighbours(solver.workplace.variant().board(), pieces);
        if ways_out.count_ones() <= face.slice.opponent.pieces().into() {
            for (word, (legal, quiet)) in exits.legal.row(row).iter().zip(quiet.row(row)).enumerate() {
                let blocked = |cells, square| cells & columns.occupied(square, &words)[word];
                stuck.add(first_row + row, word, squares(ways_out).fold(legal & quiet, blocked));
            }
        }
    }
    Ok(stuck)
}

impl<'a> Side<'a> {
    fn new(
        solver: &TileSolver,
        face: Face,
        values: Values,
        steps: &'a Steps,
        ruled: Option<&Values>,
    ) -> Result<Side<'a>> {
        let workplace = solver.workplace;
        let size = workplace.size(face)?;
        let part =
            |role| solver.front(role, face, steps).map(|front| Part { front, count: 0, cursed: Scattered::default() });
        let cut = Cut::new(Metric::Wdl, size);
        let side = Mutex::new(Side {
            cut,
            values,
            wins: part(Role::Attacker)?,
            losses: part(Role::Defender)?,
            stuck: Scattered::default(),
            layers: vec![Vec::new(); cut.blocks()],
        });

        let supply = Supply::<PLAIN>::new(solver);
        let lists = workplace.tables.lists().of_slice(face.slice)?;
        let left = Mutex::new((0..size[0]).step_by(rows_a_strip(size[1])).collect::<Vec<_>>());
        let score = |first_row: usize| {
            let area = [first_row..size[0].min(first_row + rows_a_strip(size[1])), 0..size[1]];
            let strip = Strip {
                first_row,
                exits: exits::score_strip(&supply, face, Leaving::Men, first_row)?,
                quiet: quiet(
                    workplace.cpu(),
                    &Patch { rules: workplace.variant().rules(), lists, bands: face.bands, area },
                ),
            };
            let stuck = stuck_cells(solver, face, &strip)?;
            let side = &mut *lock(&side);
            take_strip(workplace.cpu(), side, &strip, ruled);
            side.stuck.extend(stuck);
            lock(&left).retain(|&row| row != first_row);
            Ok(())
        };
        supply.retrying(&mut || {
            let strips = lock(&left).clone();
            let Some((&first, others)) = strips.split_first() else { return Ok(()) };
            // The first goes alone, so that the faces which all need are unpacked only once.
            score(first)?;
            workplace.crew.run(0..others.len(), &|number| score(others[number]))
        })?;

        let mut side = side.into_inner().unwrap_or_else(std::sync::PoisonError::into_inner);
        side.values.planes.truncate(WIN + 1);
        for front in [&mut side.wins.front, &mut side.losses.front] {
            front.panels.iter_mut().for_each(|panel| panel.by_exits.sort_by_key(|cells| cells.row));
            front.look_at_all();
        }
        Ok(side)
    }

    /// Adds a layer to each block, for the ply that has just been solved. Returns whether any win is above it.
    fn mark(&mut self, cpu: Cpu, earlier_marks: usize) -> bool {
        let mut any_above = false;
        let unfinished = self.layers.iter_mut().enumerate().filter(|(_, layers)| layers.len() == earlier_marks);
        for (number, layers) in unfinished {
            let area = self.cut.area(number);
            let [at_least, above] = at_least_and_above(&self.wins.front, &area);
            if !at_least.is_empty() {
                let above_the_last = &mut self.values.planes[WIN];
                layers.push(layers::of_mark(cpu, above_the_last.part(&area), at_least, &above));
                above_the_last.paste([0, 0], &above, [area[0].start, area[1].start]);
                any_above |= !above.is_empty();
            }
        }
        any_above
    }
}

/// The cells of an area that were open before a front's last step, and those that still are.
fn at_least_and_above(front: &Front, [rows, columns]: &Area) -> [Bits; 2] {
    let mut above = Bits::zeros([rows.len(), columns.len()]);
    let mut at = above.clone();
    let words = columns.start / 64..columns.end / 64;
    for number in columns.start / LANE_BITS..columns.end.div_ceil(LANE_BITS) {
        let put = |part: &mut Bits, row: usize, lane: BitLane| {
            for (word, cells) in (LANE_WORDS * number..).zip(lane).filter(|(word, _)| words.contains(word)) {
                part.words[(row - rows.start) * part.width + word - words.start] = cells;
            }
        };
        let panel = &front.panels[number];
        for row in rows.clone().filter(|&row| !is_empty(panel.open[row])) {
            put(&mut above, row, panel.open[row]);
        }
        let news = panel.news_starts[rows.start / 64] as usize..panel.news_starts[rows.end / 64] as usize;
        panel.news[news].iter().for_each(|news| put(&mut at, news.row as usize, news.cells));
    }
    [at.zip(&above, |at, above| at | above), above]
}

/// Finds the wins of one side, and the losses of the other.
fn attack(solver: &TileSolver, sides: &mut [Side], attacking: usize) -> Result<()> {
    let workplace = solver.workplace;
    let scale = workplace.id.idle_scale();
    let defending = sides.len() - 1 - attacking;
    let mut defender = sides[defending].losses.front.take();

    // The other side's rows are our columns.
    let (stuck, hearer) = if workplace.variant().rules().giveaway {
        (sides[attacking].stuck.clone(), &mut defender)
    } else {
        (sides[defending].stuck.clone(), &mut sides[attacking].wins.front)
    };
    for [column, row] in stuck.cells() {
        hearer.panels[column / LANE_BITS].heard[row][column % LANE_BITS / 64] |= 1 << (column % 64);
    }

    let side = &mut sides[attacking];
    let has_rule = workplace.variant().idle_rule().is_some();
    let mut may_reach_a_mark = true;
    for ply in 1..=scale.limit {
        workplace.go_on()?;
        let attacker = &mut side.wins.front;
        workplace.count(attacker.step() + defender.step());
        attacker.hear(&defender);
        defender.hear(attacker);
        let is_busy = attacker.has_news() || defender.has_news();
        if may_reach_a_mark && let Some(earlier_marks) = scale.marks().position(|mark| mark == ply) {
            may_reach_a_mark = side.mark(workplace.cpu(), earlier_marks);
        }
        // With no rule, the marks would go on to the longest distance for the sake of cursed wins alone.
        if !(is_busy || may_reach_a_mark && has_rule) {
            break;
        } else if ply == scale.limit && !has_rule {
            return Err(too_long());
        }
    }
    side.wins.finish();
    sides[defending].losses.front = defender;
    sides[defending].losses.finish();
    Ok(())
}

/// The one or two faces of a tile, given the needs of any material count. `before_any_guess` has no curse in the tile's own
/// quiet positions.
pub fn solve(
    solver: &TileSolver,
    before_any_guess: &TileSolver,
    tile: Face,
    needs: Option<&[Needs]>,
) -> Result<Vec<Marked>> {
    let steps = tile.with_reverse().map(|face| solver.steps(face, false)).collect::<Result<Vec<_>>>()?;
    let side = |(number, face): (usize, Face)| {
        let values = Supply::<PLAIN>::new(before_any_guess).fetch(face)?.values(solver.workplace.cpu());
        Side::new(solver, face, values, &steps[number], needs.map(|needs| &needs[number].values))
    };
    let mut sides = tile.with_reverse().enumerate().map(side).collect::<Result<Vec<_>>>()?;
    for attacking in 0..sides.len() {
        attack(solver, &mut sides, attacking)?;
    }
    let finish = |Side { wins, losses, layers, .. }: Side| {
        let mut tally = Tally::default();
        tally.wins = wins.count - wins.cursed.count();
        tally.losses = losses.count - losses.cursed.count();
        let mut cursed = wins.cursed;
        cursed.extend(losses.cursed);
        Marked { cursed, layers, tally }
    };
    Ok(sides.into_iter().map(finish).collect())
}
