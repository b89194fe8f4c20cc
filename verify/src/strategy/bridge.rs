//! That a side takes at least so many tricks.

use super::Proof;
use super::graph::{Claim, check_all, grow};
use super::proof::VERSION;
use setrograde_formats::bridge::GAME;
use setrograde_formats::{Error, Result};
use setrograde_probe::bridge::{Bridge, Card, Position, Seat};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Takes {
    position: Position,
    prover: Seat,
    tricks: u8,
}

fn write(position: &Position) -> String {
    let table: Vec<String> = position.table().iter().map(Card::to_string).collect();
    format!("{}/{}/{}/{}", position.deal(), position.strain(), position.leader(), table.join(" "))
}

fn read(text: &str) -> Result<Position> {
    let [deal, strain, leader, table] = text.splitn(5, '/').collect::<Vec<_>>()[..] else {
        return Err(Error::input("its position is not deal/strain/leader/cards"));
    };
    Ok(Position::after(deal.parse()?, strain.parse()?, leader.parse()?, &Card::parse_list(table)?)?)
}

impl Claim for Takes {
    fn words(&self) -> String {
        format!("{} take at least {}", self.prover.side_name(), self.tricks)
    }

    fn position(&self) -> String {
        format!("{}/{}", write(&self.position), self.tricks)
    }

    fn is_provers_turn(&self) -> bool {
        self.position.mover().sides_with(self.prover)
    }

    fn may_cycle(&self) -> bool {
        false
    }

    fn verdict(&self) -> Option<bool> {
        (self.tricks == 0 || self.tricks > self.position.tricks()).then_some(self.tricks == 0)
    }

    fn moves(&self) -> Vec<(String, Takes)> {
        let after = |card: Card| {
            let position = self.position.play_unchecked(card);
            let is_won = position.table().is_empty() && position.leader().sides_with(self.prover);
            (card.to_string(), Takes { position, tricks: self.tricks.saturating_sub(is_won.into()), ..*self })
        };
        self.position.legal_cards().iter().map(after).collect()
    }
}

fn claims(position: Position, value: u8) -> [Takes; 2] {
    let sides = [(position.mover(), value), (position.mover().after(1), position.tricks() - value)];
    sides.map(|(prover, tricks)| Takes { position, prover, tricks })
}

pub(super) fn check(proof: &Proof) -> Result<(), String> {
    let position = read(&proof.position).map_err(|error| error.to_string())?;
    let value = proof.value.as_u64().filter(|&value| value <= position.tricks().into());
    check_all(&claims(position, value.ok_or("its value is no possible count of tricks")? as u8), &proof.graphs)
}

impl Proof {
    /// The proof of a Bridge position's value: a graph for each bound.
    ///
    /// # Errors
    /// If it is not covered, or passes [`MOST_NODES`](super::MOST_NODES).
    pub fn of_bridge(tables: Bridge, position: &Position) -> Result<Proof> {
        let value = tables.value(position)?.0;
        let rank = |_: &Takes, after: &Takes, is_known: bool| {
            let movers = tables.value(&after.position)?.0;
            let ours = if after.is_provers_turn() { movers } else { after.position.tricks() - movers };
            Ok((ours < after.tricks, !is_known, after.tricks))
        };
        let graphs = claims(*position, value).into_iter().map(|claim| grow(claim, rank)).collect::<Result<_>>()?;
        Ok(Proof { proof_version: VERSION, game: GAME.into(), position: write(position), value: value.into(), graphs })
    }
}
