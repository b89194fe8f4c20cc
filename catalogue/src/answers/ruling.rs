//! What the rules that count moves add to an answer.

use crate::requests::{DrawRules, Question};
use setrograde_probe::Result;
use setrograde_probe::draughts::{Clock, Draughts, Margin, Move, Position};
use setrograde_schema as schema;

const NOT_CHECKED: &str = "The rules that count moves were not checked, since these tables lack them: run their `build` \
    again without --rules none, which keeps their values.";

/// Whether the answer to a question can obey them, and should.
pub(crate) fn obeys_rules(tables: Draughts, position: &Position, question: &Question) -> Result<bool> {
    Ok(question.rules != Some(DrawRules::None) && tables.has_draw_rules(position)?)
}

/// What to say of a win or a loss that they were not applied to, with this line of best play.
pub(super) fn unchecked_warnings(position: &Position, line: &[Move], is_by_request: bool) -> Vec<String> {
    let passed = position.draw_rule_passed(line).map(|(rule, plies)| {
        format!(
            "After {plies} plies, this line of best play passes the limit of {rule}. \
            This value ignores that rule, so over the board the game may be a draw."
        )
    });
    let is_lacking = !is_by_request && position.variant().has_draw_rules();
    passed.into_iter().chain(is_lacking.then(|| NOT_CHECKED.into())).collect()
}

pub(super) fn clock(clock: Clock) -> Vec<u16> {
    std::iter::once(clock.idle).chain(clock.material).collect()
}

pub(super) fn ruling(now: Clock, rules_checked: bool, margin: Option<Margin>) -> schema::Ruling {
    let rule = margin.map(|Margin { rule, counted, needed, .. }| schema::Rule {
        name: rule.to_string(),
        limit: rule.limit(),
        counted,
        needed,
    });
    schema::Ruling { clock: clock(now), rules_checked, rule }
}
