//! The results at several counts, against the plain solver.

use crate::plain::{Bits, Solver, idle_limit, material_rule};
use crate::{built, pieces};
use setrograde_builders::draughts::Extent;
use setrograde_probe::Tablebase;
use setrograde_probe::draughts::{Clock, Metric, Position, Referee, Variant, Wdl};

/// The plies that the idle count leaves, and those that a material count does. They lie on both sides of marks.
fn plies_left(variant: Variant, material_limit: Option<u16>) -> Vec<(u16, Option<u16>)> {
    let limit = idle_limit(variant);
    match material_limit {
        None if variant.idle_rule().is_none() => vec![(limit, None)],
        Some(most) if variant.idle_rule().is_none() => [most, 3, 0].map(|left| (limit, Some(left))).into(),
        None => [limit, 21, 10, 3, 0].map(|idle| (idle, None)).into(),
        Some(most) => [(limit, most), (limit, 13), (limit, 6), (5, 22), (11, 16), (limit, 0)]
            .into_iter()
            // A material count has run for at least as long as the idle one.
            .filter(|&(idle, material)| material <= most && most - material >= limit - idle)
            .map(|(idle, material)| (idle, Some(material)))
            .collect(),
    }
}

fn agrees(variant: Variant, usual_pieces: u8) {
    agrees_within(variant, Extent::Pieces(pieces(usual_pieces)));
}

fn agrees_within(variant: Variant, extent: Extent) {
    let (folder, recipe) = built(variant, extent, Metric::Wdl);
    let tablebase = Tablebase::open(folder.path());
    let tables = tablebase.draughts(variant);
    let mut solver = Solver::new(variant);
    let mut drawn_by_a_count = 0;
    for &id in recipe.tables().iter().filter(|id| !id.is_of_marks()) {
        let positions = solver.positions(id);
        let unlimited: Vec<Wdl> = positions.iter().map(|(_, position)| tables.value(position).unwrap()).collect();
        let most = material_rule(id).map(|rule| rule.limit);
        let mut referee = Referee::new(tables);
        solver.solve(id, &positions, |material: Option<u16>, layer: &[Bits]| {
            for (idle, _) in plies_left(variant, material.and(most)).into_iter().filter(|left| left.1 == material) {
                let counted = most.zip(material).map(|(most, left)| most - left);
                let clock = Clock { idle: idle_limit(variant) - idle, material: counted };
                let is_ahead = counted > Some(clock.idle) && variant.idle_rule().is_some();
                if is_ahead && material_rule(id).is_some_and(|rule| !rule.can_be_ahead(id)) {
                    continue;
                }
                for (&(number, position), &unlimited) in positions.iter().zip(&unlimited) {
                    let situation = position.with_clock(clock);
                    let value = referee.value_given(&situation, unlimited).unwrap();
                    assert_eq!(value, layer[number].at(idle), "{} {situation}", variant.name());
                    drawn_by_a_count += u64::from(value != unlimited);
                }
            }
        });
    }
    assert_eq!(drawn_by_a_count > 0, variant.has_draw_rules());
}

#[test]
fn russian_agrees_with_a_plain_solver() {
    agrees(Variant::Russian, 4);
}

#[test]
fn checkers_agrees_with_a_plain_solver() {
    agrees(Variant::English, 4);
}

/// All of its 4 pieces take many minutes, so of those only the rule of 16 moves is tried.
#[test]
fn international_agrees_with_a_plain_solver() {
    agrees(Variant::International, 3);
    agrees_within(Variant::International, Extent::Slice("0m3k-0m1k".parse().unwrap()));
}

#[test]
fn the_other_variants_agree_with_a_plain_solver() {
    for variant in [Variant::Brazilian, Variant::Italian, Variant::Pool, Variant::Giveaway, Variant::Spanish] {
        agrees(variant, 3);
    }
    agrees_within(Variant::Pool, Extent::Slice("0m3k-0m1k".parse().unwrap()));
}

#[test]
fn the_games_with_no_idle_rule_agree_with_a_plain_solver() {
    agrees(Variant::Frisian, 3);
    agrees(Variant::Turkish, 3);
}

#[test]
fn three_kings_must_end_the_game_in_time_and_not_merely_capture() {
    let (folder, _) = built(Variant::Pool, Extent::Slice("0m3k-0m1k".parse().unwrap()), Metric::Wdl);
    let tables = Tablebase::open(folder.path());
    let position = Position::from_fen(Variant::Pool, "B:WK11,K21,K30:BK13").unwrap();
    let verdict = |clock: u16| tables.draughts(Variant::Pool).verdict(&position.with_clock(clock)).unwrap();
    let margin = verdict(0).margin.unwrap();
    assert_eq!((verdict(0).value, margin.rule.limit(), margin.needed), (Wdl::Loss, 26, Some(26)));
    assert_eq!((verdict(1).value, verdict(1).unlimited), (Wdl::Draw, Wdl::Loss));
}
