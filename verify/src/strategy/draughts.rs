//! That a side wins, or never loses.

use super::Proof;
use super::graph::{Claim, check_all, grow};
use super::proof::VERSION;
use setrograde_formats::Result;
use setrograde_probe::draughts::{Colour, Draughts, Metric, Position, Variant, Wdl};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Holds {
    position: Position,
    prover: Colour,
    must_win: bool,
}

impl Claim for Holds {
    fn words(&self) -> String {
        format!("{} {}", self.prover.name(), if self.must_win { "wins" } else { "never loses" })
    }

    fn position(&self) -> String {
        self.position.to_string()
    }

    fn is_provers_turn(&self) -> bool {
        self.position.mover() == self.prover
    }

    fn may_cycle(&self) -> bool {
        !self.must_win
    }

    fn verdict(&self) -> Option<bool> {
        let is_giveaway = self.position.variant().rules().giveaway;
        let position = &self.position;
        let stuck = match position.pieces(!position.mover()).all() {
            // No game comes to this, but a FEN can say it.
            0 if position.pieces(position.mover()).all() != 0 => !position.mover(),
            _ if position.moves().is_empty() => position.mover(),
            _ => return None,
        };
        Some((stuck == self.prover) == is_giveaway)
    }

    fn moves(&self) -> Vec<(String, Holds)> {
        let after = |played| {
            (self.position.notation(played), Holds { position: self.position.play_unchecked(played), ..*self })
        };
        self.position.moves().iter().map(after).collect()
    }
}

fn claims(position: Position, value: Wdl) -> Vec<Holds> {
    let [ours, theirs] =
        [position.mover(), !position.mover()].map(|prover| Holds { position, prover, must_win: value != Wdl::Draw });
    match value {
        Wdl::Win => vec![ours],
        Wdl::Loss => vec![theirs],
        Wdl::Draw => vec![ours, theirs],
    }
}

pub(super) fn check(variant: Variant, proof: &Proof) -> Result<(), String> {
    let position = Position::from_fen(variant, &proof.position).map_err(|error| error.to_string())?;
    let value = Wdl::ALL.into_iter().find(|value| proof.value == value.to_string());
    check_all(&claims(position, value.ok_or("its value is not win, loss or draw")?), &proof.graphs)
}

impl Proof {
    /// The proof of a draughts position's value.
    ///
    /// # Errors
    /// If it is not covered, is won or lost and has no distance tables, or passes [`MOST_NODES`](super::MOST_NODES).
    pub fn of_draughts(tables: Draughts, position: &Position) -> Result<Proof> {
        let value = tables.value(position)?;
        let metric = match tables.best_metric(position)? {
            _ if value == Wdl::Draw => Metric::Wdl,
            Metric::Wdl => Metric::Dtw,
            metric => metric,
        };
        let rank = |before: &Holds, after: &Holds, is_known: bool| {
            let pieces = |claim: &Holds, colour| claim.position.pieces(colour);
            let left = pieces(after, !after.prover).all().count_ones();
            let converts = pieces(before, before.prover).men != pieces(after, after.prover).men
                || left < pieces(before, !after.prover).all().count_ones();
            let reply = tables
                .outcome(&after.position, if metric == Metric::Dtc && converts { Metric::Wdl } else { metric })?;
            let keeps = reply.wdl == Wdl::Loss || !after.must_win && reply.wdl == Wdl::Draw;
            // Distances must fall. Otherwise, known and simpler positions keep the graph small.
            Ok((!keeps, reply.plies, !is_known, left, after.position.moves().len(), pieces(after, after.prover).kings))
        };
        let graphs = claims(*position, value).into_iter().map(|claim| grow(claim, rank)).collect::<Result<_>>()?;
        let game = position.variant().name().into();
        let value = value.to_string().into();
        Ok(Proof { proof_version: VERSION, game, position: position.to_string(), value, graphs })
    }
}
