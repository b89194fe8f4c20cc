//! How a finished game is scored.

use crate::draughts::Situation;

/// The result of a game that is over, as PDN writes it. The first score is of the side that starts from the opening,
/// which in checkers is Black. On the large board a win is worth two points.
pub fn result_of(end: &Situation) -> Option<&'static str> {
    let position = &end.position;
    let rules = position.variant().rules();
    let [first_wins, draw, second_wins] =
        if rules.board.side() == 10 { ["2-0", "1-1", "0-2"] } else { ["1-0", "1/2-1/2", "0-1"] };
    if end.drawn_by().is_some() {
        return Some(draw);
    }
    let is_first_to_move = position.mover() == rules.starts;
    position.moves().is_empty().then_some(if is_first_to_move == rules.giveaway { first_wins } else { second_wins })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draughts::Variant;

    #[test]
    fn the_first_score_is_the_starting_side_s() {
        for (variant, fen, result) in [
            (Variant::English, "W:W:B5", Some("1-0")),
            (Variant::English, "B:W6:B", Some("0-1")),
            (Variant::English, "B:WK6:BK30:H80", Some("1/2-1/2")),
            (Variant::English, "B:WK6:BK30", None),
            (Variant::Giveaway, "W:W:B5", Some("0-1")),
            (Variant::Russian, "B:Wa1:B", Some("1-0")),
            (Variant::International, "B:W6:B", Some("2-0")),
            (Variant::Antidraughts, "B:W6:B", Some("0-2")),
        ] {
            assert_eq!(result_of(&Situation::from_fen(variant, fen).unwrap()), result, "{fen}");
        }
    }
}
