//! The plain twin of [`Captures`], and the tests that compare them. The finished tables that both read are random, so
//! no table need be built, and a score read from a wrong cell shows at once.

use super::*;
use crate::Cpu;
use crate::draughts::rows::columns::{ColumnStore, Numbering};
use crate::draughts::rows::replies::Reply;
use crate::draughts::rows::route::{NARROW, NARROWEST, NO_PRECEDENCE, WIDE, WIDER, WIDEST, precedence_bits};
use crate::draughts::rows::score::{PLAIN, TIMED, metric_of};
use crate::draughts::solved::Values;
use proptest::prelude::*;
use setrograde_formats::draughts::{Face, Lists, Material, Metric, Outcome, Place, Slice, Wdl};
use setrograde_games::draughts::{Board, Position, Variant};
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

/// Finished tables with a random value in every cell.
struct RandomTables {
    variant: Variant,
    metric: Metric,
    lists: Lists,
    faces: RefCell<HashMap<Face, Rc<Values>>>,
    random: RefCell<fastrand::Rng>,
}

impl RandomTables {
    fn new(variant: Variant, metric: Metric, seed: u64) -> RandomTables {
        let random = RefCell::new(fastrand::Rng::with_seed(seed));
        RandomTables { variant, metric, lists: Lists::new(variant.board()), faces: RefCell::default(), random }
    }

    fn face(&self, face: Face) -> Rc<Values> {
        let invent = || {
            let mut random = self.random.borrow_mut();
            let mut values = Values::zeros(self.metric, self.lists.size(face).unwrap());
            for word in 0..values.planes[0].words.len() {
                let win = random.u64(..) & random.u64(..);
                let not_loss = win | random.u64(..);
                values.planes[0].words[word] = win;
                values.planes[1].words[word] = not_loss;
                // A draw has no distance. The highest bit stays 0, so that one ply more always fits.
                for plane in values.planes.iter_mut().skip(PLAIN + 1) {
                    plane.words[word] = random.u64(..) & (win | !not_loss);
                }
            }
            Rc::new(values)
        };
        self.faces.borrow_mut().entry(face).or_insert_with(invent).clone()
    }

    /// What a move to a position is worth to the side that makes it.
    fn score(&self, next: &Position) -> Outcome {
        let sides = next.sides();
        let reply = if sides[0].all() == 0 || sides[1].kings != 0 && !self.variant.rules().has_kings() {
            Outcome { wdl: if self.variant.rules().giveaway { Wdl::Win } else { Wdl::Loss }, plies: 0 }
        } else {
            let slice = Slice::of(sides);
            let lists = self.lists.of_slice(slice).unwrap();
            let [row, column] = [0, 1].map(|side| lists[side].place(sides[side]));
            self.face(Face { slice, bands: [row.band, column.band] }).get(row.offset, column.offset)
        };
        let has_distance = self.metric != Metric::Wdl && reply.wdl != Wdl::Draw;
        Outcome { wdl: -reply.wdl, plies: if has_distance { reply.plies + 1 } else { 0 } }
    }

    /// The twin of [`Captures::best`], for one column.
    fn plain_best(&self, position: &Position) -> Option<Outcome> {
        let captures = position.moves().into_iter().filter(|played| played.captured() != 0);
        captures.map(|played| self.score(&position.play_unchecked(&played))).max()
    }

    /// What [`Captures::best`] gives in each column of a band, for each of some placements of one material in turn.
    fn best<const K: usize, const N: usize>(
        &self,
        cpu: Cpu,
        movers: &[Pieces],
        opponent: Material,
        band: usize,
    ) -> Vec<Vec<Option<Outcome>>> {
        assert_eq!(self.metric, metric_of(N));
        let store = ColumnStore::default();
        let numbering = Numbering { board: self.variant.board(), lists: &self.lists, store: &store };
        let columns = numbering.columns(opponent).unwrap();
        let finished = |face| Ok(Arc::new(Reply::<N>::new(cpu, &self.face(face))?));
        let views = Views::new(cpu, numbering, columns.clone(), band);
        let replies = Replies::new(self.variant.rules(), &self.lists, &finished, Material::of(movers[0])).unwrap();
        let mut captures = Captures::<K, N>::new(self.variant.rules(), views, replies);
        let mut best = Sheet::default();
        let mut rows = Vec::new();
        for placements in movers.chunks(3) {
            best.start(placements.len(), columns.band(band).len(), (1 << placements.len()) - 1);
            captures.best(placements, &mut best).unwrap();
            for row in 0..placements.len() {
                let outcome = |column: usize| outcome(&best.words(column / 64)[row], column % 64);
                rows.push((0..columns.list.band_len(band)).map(outcome).collect());
            }
        }
        rows
    }
}

/// The capture in one column of a word, if there is one.
fn outcome<const K: usize, const N: usize>(choice: &Choice<K, N>, column: usize) -> Option<Outcome> {
    let bit = |word: u64| (word >> column & 1) as u16;
    let wins = bit(choice.score[0]);
    let wdl = Wdl::ALL[usize::from(wins + bit(choice.score[1]))];
    let plies = choice.score[PLAIN..].iter().fold(0, |plies, &word| 2 * plies + (bit(word) ^ wins));
    (bit(choice.exists) == 1).then_some(Outcome { wdl, plies })
}

#[test]
fn the_example_gives_each_column_its_own_capture() {
    let board = Board::SMALL;
    let men = |numbers: &[usize]| Pieces::new(numbers.iter().map(|number| 1 << board.bit(number - 1)).sum(), 0);
    let tables = RandomTables::new(Variant::English, Metric::Dtw, 1);
    let two_men = Material { men: 2, kings: 0 };
    let list = tables.lists.of(two_men).unwrap();
    let row = tables.best::<NO_PRECEDENCE, TIMED>(Cpu::detect(), &[men(&[10])], two_men, 0).remove(0);
    assert_eq!(row.len(), 378);
    assert_eq!(list.iter(0).filter(|theirs| theirs.turned(board).men & men(&[15]).men != 0).count(), 27);

    let against = |numbers: [usize; 2]| row[list.place(men(&numbers).turned(board)).offset];
    let score = |fen: &str| tables.score(&Position::from_fen(Variant::English, fen).unwrap());
    assert_eq!(against([15, 23]), Some(Outcome { wdl: Wdl::Win, plies: 1 }));
    assert_eq!(against([15, 30]), Some(score("W:W30:B19")));
    assert_eq!(against([15, 19]), None);
    assert_eq!(against([14, 15]), Some(score("W:W14:B19").max(score("W:W15:B17"))));
}

/// Compares every column of a random band, in a few neighbouring rows, since those share their routes and what they remember.
fn compare<const N: usize>(variant: Variant, slice: Slice, cpu: Cpu, seed: u64) {
    let mut random = fastrand::Rng::with_seed(seed);
    let tables = RandomTables::new(variant, metric_of(N), seed);
    let [ours, theirs] = tables.lists.of_slice(slice).unwrap();
    let our_band = random.usize(..ours.bands());
    let first = Place { band: our_band, offset: random.usize(..ours.band_len(our_band)) };
    let movers: Vec<Pieces> = ours.iter_from(first).take(5).collect();
    let band = random.usize(..theirs.bands());
    let rows = match precedence_bits(variant.rules(), slice.opponent) {
        NO_PRECEDENCE => tables.best::<NO_PRECEDENCE, N>(cpu, &movers, slice.opponent, band),
        NARROWEST => tables.best::<NARROWEST, N>(cpu, &movers, slice.opponent, band),
        NARROW => tables.best::<NARROW, N>(cpu, &movers, slice.opponent, band),
        WIDE => tables.best::<WIDE, N>(cpu, &movers, slice.opponent, band),
        WIDER => tables.best::<WIDER, N>(cpu, &movers, slice.opponent, band),
        _ => tables.best::<WIDEST, N>(cpu, &movers, slice.opponent, band),
    };
    for (mover, row) in movers.into_iter().zip(rows) {
        for (opponent, best) in theirs.iter(band).zip(row) {
            let opponent = opponent.turned(variant.board());
            if mover.all() & opponent.all() == 0 {
                let position = Position::black_to_move_unchecked(variant, mover, opponent);
                assert_eq!(best, tables.plain_best(&position), "{position}");
            }
        }
    }
}

/// One side's material, of at most so many pieces.
fn any_material(most: u8) -> impl Strategy<Value = Material> {
    proptest::sample::select((1..=most).flat_map(Material::with_pieces).collect::<Vec<_>>())
}

/// From three pieces up, a side has several bands. With four, so has what is left after a jump.
fn any_slice() -> impl Strategy<Value = (Variant, Slice)> {
    proptest::sample::select(Variant::ALL).prop_flat_map(|variant| {
        let most = if variant.board() == Board::SMALL { 4 } else { 3 };
        let sides = (any_material(most - 1), any_material(most));
        let in_game = move |side: Material| match variant.rules().has_kings() {
            true => side,
            false => Material { men: side.pieces(), kings: 0 },
        };
        (
            Just(variant),
            sides.prop_map(move |(mover, opponent)| Slice { mover: in_game(mover), opponent: in_game(opponent) }),
        )
    })
}

/// Only five pieces or more need the widest precedence, and the random slices have no more than four.
#[test]
fn captures_of_five_pieces_agree_with_their_plain_twin() {
    for seed in 0..4 {
        compare::<PLAIN>(Variant::Brazilian, "0m1k-5m0k".parse().unwrap(), Cpu::detect(), seed);
        compare::<PLAIN>(Variant::Spanish, "0m1k-4m1k".parse().unwrap(), Cpu::detect(), seed);
    }
}

proptest! {
    #![proptest_config(crate::seeded::cases(140))]

    #[test]
    fn captures_agree_with_their_plain_twin((variant, slice) in any_slice(), portable: bool, seed: u64) {
        let cpu = if portable { Cpu::PORTABLE } else { Cpu::detect() };
        compare::<PLAIN>(variant, slice, cpu, seed);
        // With distances the random tables take six times as long to make, so only small ones have them.
        if slice.pieces() <= 5 {
            compare::<TIMED>(variant, slice, cpu, seed);
        }
    }
}
