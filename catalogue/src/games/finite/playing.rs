//! A finite game in play, by the rules alone.

use super::{Finite, Presented};
use setrograde_games::finite::{Turn, for_each_move};
use setrograde_games::quote;
use setrograde_probe::{Error, Result};
use setrograde_schema::{FiniteBoard, FiniteGame, FinitePly};

impl<G: Presented> Finite<G> {
    /// Each legal move of a side, with the position after it.
    fn legal(&self, position: &G::Position, side: usize) -> Vec<(FinitePly, G::Position)> {
        let mut legal = Vec::new();
        for_each_move(&self.rules, position, |next, reward, turn| {
            let name = self.rules.notation(position, &next);
            legal.push((FinitePly { r#move: name, side, reward, keeps_turn: turn == Turn::Kept }, next));
        });
        legal
    }

    /// Where the moves that are named in `played` lead.
    pub(super) fn follow(&self, start: &str, played: &str) -> Result<FiniteGame> {
        let mut position = self.parse(start)?;
        let start = position.to_string();
        let mut mover = usize::from(self.rules.is_second_to_move(&position));
        let mut play = Vec::new();
        for name in played.split_whitespace() {
            let is_named = |(ply, _): &(FinitePly, _)| ply.r#move.replace(' ', "_") == name;
            let Some((ply, next)) = self.legal(&position, mover).into_iter().find(is_named) else {
                let number = play.len() + 1;
                return Err(Error::input(format!(
                    "move {number}, {}, is not legal: end the play before it",
                    quote(name)
                )));
            };
            position = next;
            mover ^= usize::from(!ply.keeps_turn);
            play.push(ply);
        }
        let legal: Vec<FinitePly> = self.legal(&position, mover).into_iter().map(|(ply, _)| ply).collect();
        let diagram = self.rules.diagram_in_play(&position, mover == 1);
        Ok(FiniteGame {
            board: FiniteBoard { position: position.to_string(), diagram },
            start,
            play,
            sides: G::SIDES.map(String::from),
            mover,
            unit: G::UNIT.into(),
            result: legal.is_empty().then(|| self.shown(self.rules.terminal(&position)).schema()),
            legal,
        })
    }
}
