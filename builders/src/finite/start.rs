//! The first cell of each entry, from its moves. Here a build checks that the game keeps the rules of [`Game`].

use super::cells::{Cell, Cells, DONE, NO_MARGIN};
use super::fault::fault;
use setrograde_formats::finite::Tables;
use setrograde_formats::{Result, prefetch};
use setrograde_games::finite::{Game, MOST_MOVES, Turn, for_each_move};
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// The entries whose exits are read together.
const BATCH: usize = 128;

/// A move that leaves the table, or the end of the game.
struct Exit<'a> {
    /// The entry that it leaves.
    index: usize,
    /// Its margin, but for the value that it leads to.
    gain: i32,
    turn: Turn,
    /// Not yet read, since it is seldom in the processor's cache.
    value: &'a i8,
}

/// Starts the cells of one table.
pub struct Starter<'a, G> {
    game: &'a G,
    table: usize,
    size: u64,
    /// By table: the values of each input, and nothing for the others.
    inputs: Vec<Vec<i8>>,
    /// Whether endless play is worth anything at a position that has been started.
    has_endless_value: AtomicBool,
}

impl<'a, G: Game> Starter<'a, G> {
    pub fn new(game: &'a G, table: usize, smaller: &Tables, go_on: impl Fn() -> Result<()>) -> Result<Self> {
        let mut inputs = vec![Vec::new(); table];
        for input in game.inputs(table) {
            inputs[input] = smaller.values(input, &go_on)?;
        }
        Ok(Starter { game, table, size: game.size(table), inputs, has_endless_value: false.into() })
    }

    pub fn start(&self, cells: &Cells, indexes: Range<usize>) -> Result<()> {
        self.check_some_unmoves(indexes.clone())?;
        let mut exits = Vec::new();
        for first in indexes.clone().step_by(BATCH) {
            for index in first..indexes.end.min(first + BATCH) {
                cells.set(index, self.first_cell(index, &mut exits)?);
            }
            for Exit { index, gain, turn, value } in exits.drain(..) {
                let margin = i8::try_from(gain + turn.worth(*value)).ok().filter(|&margin| margin != NO_MARGIN);
                let beyond = || fault::<G>(format!("a value in table {} is beyond ±127", self.table));
                let cell = cells.get(index);
                cells.set(index, Cell { margin: cell.margin.max(margin.ok_or_else(beyond)?), ..cell });
            }
        }
        Ok(())
    }

    /// Frees the inputs. Returns whether endless play is worth anything at a position that was started.
    pub fn finish(self) -> bool {
        self.has_endless_value.into_inner()
    }

    /// What the cell must read from the inputs goes to `exits`.
    #[inline]
    fn first_cell<'b>(&'b self, index: usize, exits: &mut Vec<Exit<'b>>) -> Result<Cell> {
        let game = self.game;
        let Some(position) = game.position(self.table, index as u64) else {
            return Ok(Cell { margin: NO_MARGIN, state: DONE });
        };
        let endless = i32::from(game.endless(&position));
        if endless != 0 && !self.has_endless_value.load(Relaxed) {
            self.has_endless_value.store(true, Relaxed);
        }
        let exits_before = exits.len();
        let mut inside = 0u32;
        let leads_back = game.table(&position) == self.table && game.index(&position) == index as u64;
        let mut broken = (!leads_back).then_some("its table and index do not lead back to its entry");
        for_each_move(
            game,
            &position,
            #[inline(always)]
            |next, reward, turn| match game.table(&next) {
                table if table != self.table => {
                    let values = self.inputs.get(table).map_or(&[][..], Vec::as_slice);
                    let at = game.index(&next) as usize;
                    prefetch(values, at);
                    match values.get(at) {
                        Some(value) => exits.push(Exit { index, gain: i32::from(reward) - endless, turn, value }),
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
            let gain = i32::from(game.terminal(&position)) - endless;
            exits.push(Exit { index, gain, turn: Turn::Passed, value: &0 });
        }
        match broken.or((inside > MOST_MOVES.into()).then_some("it has too many moves within the table")) {
            None => Ok(Cell { margin: NO_MARGIN, state: inside as u8 }),
            Some(cause) => Err(fault::<G>(format!("at {position:?}, {cause}"))),
        }
    }

    /// A game with unmoves may forget those that keep the turn. So such moves are taken back from a few positions.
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
