//! Where a rule that counts moves would end a line of play.

use super::draw_rules::{Restart, Scope};
use super::{Colour, DrawRule, Move, Pieces, Position, Variant, squares};

impl Variant {
    fn long_diagonal(self) -> u64 {
        let is_on_it = |&bit: &usize| {
            let (row, column) = self.coordinates(bit);
            row + column == 2 * self.board().width() - 1
        };
        squares(self.board().all()).filter(is_on_it).fold(0, |set, bit| set | 1 << bit)
    }
}

impl Scope {
    fn has(self, position: &Position) -> bool {
        let mut sides = [Colour::Black, Colour::White].map(|colour| position.pieces(colour));
        let count = |side: Pieces| side.all().count_ones();
        sides.sort_by_key(|&side| count(side));
        let [weaker, stronger] = sides;
        let both_have_kings = weaker.kings != 0 && stronger.kings != 0;
        let has_lone_king = both_have_kings && count(weaker) == 1;
        match self {
            Scope::Any => true,
            Scope::KingsOnBothSides(least, most) => {
                both_have_kings && (least..=most).contains(&(count(weaker) + count(stronger)))
            }
            Scope::LoneKing(most) => has_lone_king && count(stronger) <= most,
            Scope::LoneKingOnLongDiagonal => {
                let diagonal = position.variant().long_diagonal();
                has_lone_king && count(stronger) == 3 && weaker.all() & diagonal != 0 && stronger.all() & diagonal == 0
            }
            Scope::LoneKingAgainstKings(most) => {
                has_lone_king && stronger.men == 0 && (3..=most).contains(&count(stronger))
            }
        }
    }
}

impl DrawRule {
    /// After how many plies of a line it ends the game, if the line goes on from there.
    fn ends(&self, mut position: Position, line: &[Move]) -> Option<usize> {
        let mut counted = 0;
        for (plies, played) in line.iter().enumerate() {
            if counted == 2 * self.moves {
                return Some(plies);
            }
            let restarts = match self.restart {
                Restart::Never => false,
                Restart::CaptureOrMan => played.converts(),
                Restart::CaptureOrCrowning => played.captured() != 0 || played.crowns(),
            };
            counted = if restarts || !self.scope.has(&position) { 0 } else { counted + 1 };
            position = position.play_unchecked(played);
        }
        None
    }
}

impl Position {
    /// The first rule that would end a line of play as a draw, and after how many plies. Counts start from this position.
    pub fn draw_rule_passed(&self, line: &[Move]) -> Option<(DrawRule, usize)> {
        let rules = self.variant().rules().draw_rules.iter().copied().flatten();
        rules.filter_map(|rule| Some((*rule, rule.ends(*self, line)?))).min_by_key(|&(_, plies)| plies)
    }
}
