//! Some positions with their moves. What a move leads to is seldom in the processor's cache, so it is asked for once its batch
//! is listed, and read after the next is.

use setrograde_probe::finite::{Game, Turn, for_each_move};

/// The entries of a batch.
pub const BATCH: usize = 32;

/// A move, by the entry that it leads to.
#[derive(Clone, Copy)]
pub struct Move {
    pub table: usize,
    pub index: usize,
    pub reward: i8,
    pub turn: Turn,
    /// The value of endless play after it.
    pub endless: i8,
}

impl Move {
    /// What it gives the mover, by the next value.
    #[inline(always)]
    pub fn worth(self, after: i8) -> i32 {
        i32::from(self.reward) + self.turn.worth(after)
    }

    /// The commonest kind, of which only the index need be listed.
    #[inline(always)]
    fn plain(table: usize, index: usize, endless_before: i8) -> Move {
        Move { table, index, reward: 0, turn: Turn::Passed, endless: endless_before.wrapping_neg() }
    }
}

/// A position, with the moves that were listed for it.
pub struct Listed<'a, P> {
    pub index: usize,
    pub position: &'a P,
    /// Its value of endless play.
    pub endless: i8,
    table: usize,
    plain: &'a [usize],
    others: &'a [Move],
}

impl<P> Listed<'_, P> {
    #[inline(always)]
    pub fn has_move(&self) -> bool {
        self.plain.len() + self.others.len() > 0
    }

    #[inline(always)]
    pub fn for_each_move(&self, mut each: impl FnMut(Move)) {
        for &index in self.plain {
            each(Move::plain(self.table, index, self.endless));
        }
        for &other in self.others {
            each(other);
        }
    }
}

/// What is to be listed, and fetched.
pub trait Listing<G: Game> {
    /// Whether the moves that leave the table are listed too.
    const HAS_EXITS: bool = true;

    /// Whether the moves of a position are listed at all.
    fn needs_moves(&self, index: usize, position: &G::Position) -> bool;

    /// Asks the processor for what will be read of the entry that a move leads to.
    fn ask(&self, table: usize, index: usize);
}

pub struct Batch<'a, G: Game> {
    game: &'a G,
    table: usize,
    positions: Vec<(usize, G::Position)>,
    plain: Vec<usize>,
    others: Vec<Move>,
    /// Where the moves of each position end, in each of those.
    ends: Vec<[usize; 2]>,
}

impl<'a, G: Game> Batch<'a, G> {
    /// Shows `each` the positions of the legal ones among some entries, a batch at a time.
    #[inline(always)]
    pub fn for_each<L: Listing<G>>(
        game: &'a G,
        table: usize,
        indexes: &[usize],
        listing: &L,
        mut each: impl FnMut(&Self),
    ) {
        let [mut new, mut asked] = [(); 2].map(|()| Batch {
            game,
            table,
            positions: Vec::with_capacity(BATCH),
            plain: Vec::with_capacity(8 * BATCH),
            others: Vec::with_capacity(BATCH),
            ends: Vec::with_capacity(BATCH),
        });
        // An empty batch sees the last through.
        for indexes in indexes.chunks(BATCH).chain([&[][..]]) {
            new.list(indexes, listing);
            each(&asked);
            new.plain.iter().for_each(|&index| listing.ask(table, index));
            new.others.iter().for_each(|other| listing.ask(other.table, other.index));
            std::mem::swap(&mut new, &mut asked);
        }
    }

    #[inline(never)]
    fn list<L: Listing<G>>(&mut self, indexes: &[usize], listing: &L) {
        let Batch { game, table, .. } = *self;
        self.positions.clear();
        for &index in indexes {
            if let Some(position) = game.position(table, index as u64) {
                self.positions.push((index, position));
            }
        }
        self.plain.clear();
        self.others.clear();
        self.ends.clear();
        for (index, position) in &self.positions {
            if listing.needs_moves(*index, position) {
                let endless_before = game.endless(position);
                for_each_move(
                    game,
                    position,
                    #[inline(always)]
                    |next, reward, turn| {
                        let stays = game.table(&next) == table;
                        let endless = game.endless(&next);
                        if stays && reward == 0 && turn == Turn::Passed && endless == endless_before.wrapping_neg() {
                            self.plain.push(game.index(&next) as usize);
                        } else if stays || L::HAS_EXITS {
                            self.others.push(Move {
                                table: game.table(&next),
                                index: game.index(&next) as usize,
                                reward,
                                turn,
                                endless,
                            });
                        }
                    },
                );
            }
            self.ends.push([self.plain.len(), self.others.len()]);
        }
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = Listed<'_, G::Position>> {
        let mut starts = [0; 2];
        self.positions.iter().zip(&self.ends).map(move |((index, position), &ends)| {
            let plain = &self.plain[starts[0]..ends[0]];
            let others = &self.others[starts[1]..ends[1]];
            starts = ends;
            Listed { index: *index, position, endless: self.game.endless(position), table: self.table, plain, others }
        })
    }
}
