//! How hard a claim looks before it is tried.
//!
//! The weights were fitted, by an evolution strategy, to the nodes that proofs of random checkers wins of 7 and 8 pieces
//! took with 6-piece tables. They guide the search and prove nothing, so every variant can use them.

use super::bounds::Claim;
use super::endings::pieces;
use super::geometry::{Geometry, count};
use super::progress::Stage;
use setrograde_games::draughts::{Board, squares};
use setrograde_probe::draughts::{Colour, Pieces, Position};

/// A guess at the logarithm of a proof's size. Twice the size costs [`DOUBLING`] more.
pub type Cost = u16;
pub const DOUBLING: Cost = 46;

/// That of a position which the tables will settle at once, for better or for worse.
pub const PROBE: Cost = 1;
pub const MOST: Cost = 10_000;
/// Each piece that the claimant lacks, of a lead of one for a win or of equality for a draw; and each that it has to spare.
const PIECE_SHORT: i32 = 303;
const PIECE_TO_SPARE: i32 = -120;
const PIECE_ABOVE_TABLES: i32 = 86;
const TO_MOVE: i32 = -141;
/// Against the side to move.
const THREAT: i32 = 73;

/// What each of these adds, for one side's pieces.
struct SideWeights {
    men: i32,
    kings: i32,
    rows_to_crowning: i32,
    kings_off_centre: i32,
    kings_from_refuge: i32,
    on_the_edge: i32,
    /// The pieces that touch another of the same side.
    side_by_side: i32,
}

/// What the placing of the pieces adds. The *prey* are the other side's.
struct Weights {
    base: i32,
    own: SideWeights,
    other: SideWeights,
    /// The steps from each of the claimant's kings to the nearest prey, and from each prey to the claimant's nearest piece.
    kings_from_prey: i32,
    prey_from_us: i32,
    /// The squares that the claimant can step to.
    own_reach: i32,
    /// The more moves the other side has, the more must be answered. A step is taken to be safe if it is to none of those squares.
    steps: i32,
    safe_steps: i32,
}

/// Where the claimant has yet to gain a piece.
const SHORT: Weights = Weights {
    base: 900,
    own: SideWeights {
        men: 197,
        kings: 0,
        rows_to_crowning: 5,
        kings_off_centre: 36,
        kings_from_refuge: 6,
        on_the_edge: 2,
        side_by_side: -1,
    },
    other: SideWeights {
        men: 0,
        kings: 25,
        rows_to_crowning: -14,
        kings_off_centre: -12,
        kings_from_refuge: 3,
        on_the_edge: 7,
        side_by_side: -16,
    },
    kings_from_prey: 11,
    prey_from_us: 5,
    own_reach: 3,
    steps: 3,
    safe_steps: 14,
};

/// Where it has enough.
const ENOUGH: Weights = Weights {
    base: 949,
    own: SideWeights {
        men: 165,
        kings: 0,
        rows_to_crowning: 0,
        kings_off_centre: 30,
        kings_from_refuge: 0,
        on_the_edge: -21,
        side_by_side: -7,
    },
    other: SideWeights {
        men: 0,
        kings: 55,
        rows_to_crowning: -27,
        kings_off_centre: -17,
        kings_from_refuge: -6,
        on_the_edge: 19,
        side_by_side: 4,
    },
    kings_from_prey: 18,
    prey_from_us: 7,
    own_reach: 6,
    steps: 9,
    safe_steps: 20,
};

/// Captures are played out for up to so many plies before a position is judged.
const MOST_CAPTURES: u32 = 6;

#[derive(Clone, Copy)]
pub struct Guesser<'a> {
    pub geometry: &'a Geometry,
    /// The most pieces that the tables have.
    pub table_pieces: u32,
    pub stage: Option<Stage>,
}

/// The empty squares that a side can step to, for each direction.
fn steps(board: Board, colour: Colour, pieces: Pieces, empty: u64) -> [u64; 4] {
    let of_men = board.forward(colour) | board.sideways();
    let movers = |direction: usize| if of_men >> direction & 1 == 1 { pieces.all() } else { pieces.kings };
    std::array::from_fn(|direction| board.step(movers(direction), direction) & empty)
}

impl Guesser<'_> {
    #[inline]
    pub fn cost(&self, position: &Position, claim: Claim) -> Cost {
        self.after_captures(position, claim, 0).clamp(PROBE.into(), MOST.into()) as Cost
    }

    fn after_captures(&self, position: &Position, claim: Claim, plies: u32) -> i32 {
        let must_capture = position.must_capture();
        let is_for_the_tables = match self.stage {
            Some(stage) => !stage.holds(position),
            None => pieces(position) <= self.table_pieces + u32::from(must_capture),
        };
        if is_for_the_tables {
            return PROBE.into();
        } else if !must_capture || plies == MOST_CAPTURES {
            return self.at_rest(position, claim);
        }
        // The claimant takes its cheapest capture, and the other side its dearest.
        let sign = if position.mover() == claim.side { 1 } else { -1 };
        let mut best = i32::MAX;
        position.for_each_route(|played| {
            best = best.min(sign * self.after_captures(&position.play_unchecked(played), claim, plies + 1));
        });
        sign * best
    }

    fn at_rest(&self, position: &Position, claim: Claim) -> i32 {
        let ours = position.pieces(claim.side);
        let theirs = position.pieces(!claim.side);
        let lead = count(ours.all()) - count(theirs.all());
        // In giveaway it is better to have fewer.
        let lead = if position.variant().rules().giveaway { -lead } else { lead };
        let short = i32::from(claim.is_win()) - lead;
        let material = if short > 0 { PIECE_SHORT * short } else { PIECE_TO_SPARE * -short };
        let above_tables = PIECE_ABOVE_TABLES * pieces(position).saturating_sub(self.table_pieces) as i32;
        let threat = THREAT * i32::from(position.is_threatened());
        let tempo = if position.mover() == claim.side { TO_MOVE + threat } else { -threat };
        let weights = if short > 0 { &SHORT } else { &ENOUGH };
        let placing =
            self.of_side(position, claim.side, &weights.own) + self.of_side(position, !claim.side, &weights.other);
        let contact = self.distances(ours, theirs, weights) + mobility(position, claim.side, weights);
        weights.base + material + above_tables + tempo + placing + contact
    }

    #[inline(always)]
    fn of_side(&self, position: &Position, colour: Colour, weights: &SideWeights) -> i32 {
        let Geometry { rows_to_go, off_centre, to_refuge, edge, .. } = self.geometry;
        let board = position.variant().board();
        let pieces = position.pieces(colour);
        let touched = (0..4).fold(0, |touched, direction| touched | board.step(pieces.all(), direction));
        let of_man = |bit: usize| weights.men + weights.rows_to_crowning * i32::from(rows_to_go[colour as usize][bit]);
        let of_king = |bit: usize| {
            weights.kings
                + weights.kings_off_centre * i32::from(off_centre[bit])
                + weights.kings_from_refuge * i32::from(to_refuge[bit])
        };
        squares(pieces.men).map(of_man).sum::<i32>()
            + squares(pieces.kings).map(of_king).sum::<i32>()
            + weights.on_the_edge * count(pieces.all() & edge)
            + weights.side_by_side * count(pieces.all() & touched)
    }

    #[inline(always)]
    fn distances(&self, ours: Pieces, theirs: Pieces, weights: &Weights) -> i32 {
        let nearest =
            |from: usize, set| squares(set).map(|to| self.geometry.steps[from][to]).min().map_or(0, i32::from);
        let from_each = |from: u64, set: u64| squares(from).map(|from| nearest(from, set)).sum::<i32>();
        weights.kings_from_prey * from_each(ours.kings, theirs.all())
            + weights.prey_from_us * from_each(theirs.all(), ours.all())
    }
}

#[inline(always)]
fn mobility(position: &Position, claimant: Colour, weights: &Weights) -> i32 {
    let board = position.variant().board();
    let ours = position.pieces(claimant);
    let theirs = position.pieces(!claimant);
    let empty = board.all() & !(ours.all() | theirs.all());
    let covered = steps(board, claimant, ours, empty).into_iter().fold(0, |all, set| all | set);
    let of_steps = |set: u64| weights.steps * count(set) + weights.safe_steps * count(set & !covered);
    weights.own_reach * count(covered) + steps(board, !claimant, theirs, empty).into_iter().map(of_steps).sum::<i32>()
}
