//! The first cell of each entry, from its moves. Here a build checks that the game keeps the rules of [`Game`].

use super::cells::{Cell, Cells, DONE, NO_MARGIN};
use super::fault::fault;
use super::rounds::BATCH;
use setrograde_formats::finite::Tables;
use setrograde_formats::{Error, Result, prefetch};
use setrograde_games::finite::{Game, MOST_MOVES, Turn, for_each_move};
use std::hint::select_unpredictable;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// A move that leaves the table, or the end of the game.
struct Exit<'a> {
    /// The entry that it leaves.
    index: usize,
    /// Its margin, but for the value that it leads to.
    gain: i32,
    turn: Turn,
    /// Not yet read, since it is seldom in the processor's cache.
    value: &'a i8,
    /// The same for the distance that it leads to, if those are wanted. The end of the game has none.
    plies: Option<&'a u16>,
    /// The value at which that distance counts as 0.
    endless: i8,
}

impl Exit<'_> {
    /// The distance that it gives.
    #[inline(always)]
    fn plies(&self) -> u16 {
        self.plies.map_or(0, |&further| 1 + select_unpredictable(*self.value == self.endless, 0, further))
    }
}

/// Starts the cells of one table.
pub struct Starter<'a, G> {
    game: &'a G,
    table: usize,
    size: u64,
    /// By table: the values of each input, and nothing for the others.
    inputs: Vec<Vec<i8>>,
    /// The same for their distances, if those are wanted.
    input_plies: Vec<Vec<u16>>,
    /// Whether endless play is worth anything at a position that has been started.
    has_endless_value: AtomicBool,
}

impl<'a, G: Game> Starter<'a, G> {
    pub fn new(
        game: &'a G,
        table: usize,
        smaller: &Tables,
        input_plies: Vec<Vec<u16>>,
        go_on: impl Fn() -> Result<()>,
    ) -> Result<Self> {
        let mut inputs = vec![Vec::new(); table];
        for input in game.inputs(table) {
            inputs[input] = smaller.values(input, &go_on)?;
        }
        Ok(Starter { game, table, size: game.size(table), inputs, input_plies, has_endless_value: false.into() })
    }

    /// Also sets `best_plies`, unless that is empty, to the distance that each cell's best exit gives.
    pub fn start(&self, cells: &Cells, indexes: Range<usize>, best_plies: &mut [u16]) -> Result<()> {
        self.check_some_unmoves(indexes.clone())?;
        let mut positions = Vec::with_capacity(BATCH);
        let mut exits = Vec::new();
        for first in indexes.clone().step_by(BATCH) {
            // Each stage has a loop of its own, so that a branch in the next does not wait for its results.
            for index in first..indexes.end.min(first + BATCH) {
                match self.game.position(self.table, index as u64) {
                    Some(position) => positions.push((index, position)),
                    None => cells.set(index, Cell { margin: NO_MARGIN, state: DONE }),
                }
            }
            for (index, position) in &positions {
                cells.set(*index, self.first_cell(*index, position, &mut exits)?);
            }
            positions.clear();
            for exit in exits.drain(..) {
                let Exit { index, gain, turn, value, .. } = exit;
                let margin = i8::try_from(gain + turn.worth(*value)).ok().filter(|&margin| margin != NO_MARGIN);
                let margin =
                    margin.ok_or_else(|| fault::<G>(format!("a value in table {} is beyond ±127", self.table)))?;
                let cell = cells.get(index);
                cells.set(index, Cell { margin: cell.margin.max(margin), ..cell });
                if let Some(best) = best_plies.get_mut(index - indexes.start) {
                    let so_far = *best;
                    let plies = exit.plies();
                    let of_both = select_unpredictable(margin > 0, so_far.min(plies), so_far.max(plies));
                    let of_better = select_unpredictable(margin > cell.margin, plies, so_far);
                    *best = select_unpredictable(margin == cell.margin, of_both, of_better);
                }
            }
        }
        Ok(())
    }

    /// Frees the inputs. Returns whether endless play is worth anything at a position that was started.
    pub fn finish(self) -> bool {
        self.has_endless_value.into_inner()
    }

    /// What the cell must read from the inputs goes to `exits`.
    #[inline(always)]
    fn first_cell<'b>(&'b self, index: usize, position: &G::Position, exits: &mut Vec<Exit<'b>>) -> Result<Cell> {
        let game = self.game;
        let endless = i32::from(game.endless(position));
        if endless != 0 && !self.has_endless_value.load(Relaxed) {
            self.has_endless_value.store(true, Relaxed);
        }
        let exits_before = exits.len();
        let mut inside = 0u32;
        let own_table = game.table(position);
        if own_table != self.table || game.index(position) != index as u64 {
            return Err(self.broken(index, "its table and index do not lead back to its entry"));
        }
        let mut broken = None;
        for_each_move(
            game,
            position,
            #[inline(always)]
            |next, reward, turn| match game.table(&next) {
                table if table != own_table => {
                    let values = self.inputs.get(table).map_or(&[][..], Vec::as_slice);
                    let at = game.index(&next) as usize;
                    prefetch(values, at);
                    let plies = self.input_plies.get(table).and_then(|plies| {
                        prefetch(plies, at);
                        plies.get(at)
                    });
                    let gain = i32::from(reward) - endless;
                    match values.get(at) {
                        Some(value) => {
                            exits.push(Exit { index, gain, turn, value, plies, endless: game.endless(&next) })
                        }
                        None => broken = Some("a move leads to no entry of the table's inputs"),
                    }
                }
                _ if reward != 0 => broken = Some("a move within the table has a reward"),
                _ if turn.worth(game.endless(&next)) != endless => {
                    broken = Some(match turn {
                        Turn::Passed => "a move does not negate the value of endless play",
                        Turn::Kept => "a move that keeps the turn changes the value of endless play",
                    })
                }
                _ if !G::UNMOVES && game.index(&next) >= self.size => {
                    broken = Some("a move leads past the table's end")
                }
                _ => inside += 1,
            },
        );
        if inside == 0 && exits.len() == exits_before {
            let gain = i32::from(game.terminal(position)) - endless;
            exits.push(Exit { index, gain, turn: Turn::Passed, value: &0, plies: None, endless: 0 });
        }
        match broken.or((inside > MOST_MOVES.into()).then_some("it has too many moves within the table")) {
            None => Ok(Cell { margin: NO_MARGIN, state: inside as u8 }),
            Some(cause) => Err(self.broken(index, cause)),
        }
    }

    #[cold]
    fn broken(&self, index: usize, cause: &str) -> Error {
        let position = self.game.position(self.table, index as u64).map(|position| format!("{position:?}"));
        fault::<G>(format!("at {}, {cause}", position.unwrap_or_default()))
    }

    /// A game with unmoves may forget those that keep the turn. So such moves are taken back from a few positions.
    #[inline(never)]
    fn check_some_unmoves(&self, indexes: Range<usize>) -> Result<()> {
        const POSITIONS: usize = 64;
        let game = self.game;
        let entries = indexes.filter(|_| G::UNMOVES).map(|index| index as u64);
        for (index, position) in
            entries.filter_map(|index| Some((index, game.position(self.table, index)?))).take(POSITIONS)
        {
            let mut is_forgotten = false;
            game.moves_keeping_turn(&position, |next, _| {
                let mut is_found = game.table(&next) != self.table;
                game.unmoves_keeping_turn(&next, |before| is_found |= game.index(&before) == index);
                is_forgotten |= !is_found;
            });
            if is_forgotten {
                let cause = "a move that keeps the turn is not taken back by unmoves_keeping_turn";
                return Err(fault::<G>(format!("at {position:?}, {cause}")));
            }
        }
        Ok(())
    }
}
