//! How hard a claim looks before it is tried.
//!
//! The weights were fitted, by an evolution strategy, to the nodes that proofs of random checkers wins of 7 and 8 pieces
//! took with 6-piece tables. They guide the search and prove nothing, so every variant can use them.

use super::bounds::Claim;
use super::endings::pieces;
use super::geometry::{Geometry, count, sum};
use super::progress::Stage;
use setrograde_games::draughts::{Board, squares};
use setrograde_probe::draughts::{Colour, Pieces, Position};

/// A guess at the logarithm of a proof's size. Twice the size costs [`DOUBLING`] more.
pub type Cost = u16;
pub const DOUBLING: Cost = 42;

/// That of a position which the tables will settle at once, for better or for worse.
const PROBE: i32 = 1;
/// The others start from here.
const BASE: i32 = 900;
const MOST: i32 = 10_000;
/// Each piece that the claimant lacks, of a lead of one for a win or of equality for a draw; and each that it has to spare.
const PIECE_SHORT: i32 = 340;
const PIECE_TO_SPARE: i32 = -120;
const PIECE_ABOVE_TABLES: i32 = 70;
const TO_MOVE: i32 = -135;
/// Against the side to move.
const THREAT: i32 = 28;

/// Of the claimant's pieces.
const OWN_MAN: i32 = 125;
const OWN_ROW_TO_CROWNING: i32 = 3;
const OWN_KING_OFF_CENTRE: i32 = 19;
const OWN_KING_FROM_NEAREST_PREY: i32 = 7;

/// Of the other side's. The more moves it has, the more must be answered.
const ROW_TO_CROWNING: i32 = -17;
const KING: i32 = 10;
const KING_OFF_CENTRE: i32 = -15;
const STEP: i32 = 9;
const SAFE_STEP: i32 = 13;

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
    // Black's men go in the first two directions, and White's in the last two.
    let movers =
        |direction: usize| if (direction < 2) == (colour == Colour::Black) { pieces.all() } else { pieces.kings };
    std::array::from_fn(|direction| board.step(movers(direction), direction) & empty)
}

impl Guesser<'_> {
    #[inline]
    pub fn cost(&self, position: &Position, claim: Claim) -> Cost {
        self.after_captures(position, claim, 0).clamp(PROBE, MOST) as Cost
    }

    fn after_captures(&self, position: &Position, claim: Claim, plies: u32) -> i32 {
        let must_capture = position.must_capture();
        let is_for_the_tables = match self.stage {
            Some(stage) => !stage.holds(position),
            None => pieces(position) <= self.table_pieces + u32::from(must_capture),
        };
        if is_for_the_tables {
            return PROBE;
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
        BASE + material + above_tables + tempo + self.placement(position, claim.side) + mobility(position, claim.side)
    }

    fn placement(&self, position: &Position, claimant: Colour) -> i32 {
        let Geometry { rows_to_go, off_centre, steps } = self.geometry;
        let ours = position.pieces(claimant);
        let theirs = position.pieces(!claimant);
        let nearest_prey = |king: usize| squares(theirs.all()).map(|prey| steps[king][prey]).min().map_or(0, i32::from);
        OWN_MAN * count(ours.men)
            + OWN_KING_OFF_CENTRE * sum(ours.kings, off_centre)
            + OWN_KING_FROM_NEAREST_PREY * squares(ours.kings).map(nearest_prey).sum::<i32>()
            + OWN_ROW_TO_CROWNING * sum(ours.men, &rows_to_go[claimant as usize])
            + ROW_TO_CROWNING * sum(theirs.men, &rows_to_go[!claimant as usize])
            + KING * count(theirs.kings)
            + KING_OFF_CENTRE * sum(theirs.kings, off_centre)
    }
}

/// A step is taken to be safe if the claimant could not step to the same square.
fn mobility(position: &Position, claimant: Colour) -> i32 {
    let board = position.variant().board();
    let ours = position.pieces(claimant);
    let theirs = position.pieces(!claimant);
    let empty = board.all() & !(ours.all() | theirs.all());
    let covered = steps(board, claimant, ours, empty).into_iter().fold(0, |all, set| all | set);
    let their_steps = steps(board, !claimant, theirs, empty);
    their_steps.into_iter().map(|set| STEP * count(set) + SAFE_STEP * count(set & !covered)).sum()
}
