//! The captures, beside a plain twin that tries every jump, a square at a time.

use crate::draughts::{Move, Pieces, Position, Variant, squares};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

/// Adds every way to finish a capture with at least one more jump, each with its precedence. Returns whether there is one.
fn jump_on(position: &Position, so_far: &Move, kings: u32, barred: u64, all: &mut Vec<(Move, u32)>) -> bool {
    let rules = position.variant.rules();
    let board = rules.board;
    let empty = position.empty() | so_far.from | if rules.lifts_at_once { so_far.captured } else { 0 };
    let is_king = so_far.ends_as_king;
    let prey = if rules.takes_kings(is_king) { position.theirs.all() } else { position.theirs.men } & !so_far.captured;
    let flies = rules.flies(is_king);
    let before = all.len();
    for direction in squares(rules.jumps(position.mover, is_king) & !barred) {
        let mut over = board.step(so_far.to, direction);
        while flies && over & empty != 0 {
            over = board.step(over, direction);
        }
        let first = board.step(over & prey, direction) & empty;
        if first == 0 {
            continue;
        }
        let further = |&to: &u64| Some(board.step(to, direction) & empty).filter(|&to| flies && to != 0);
        let landings = std::iter::successors(Some(first), further);
        let kings = kings << 1 | u32::from(over & position.theirs.kings != 0);
        let so_far = Move { captured: so_far.captured | over, ..*so_far };
        let mut goes_on = false;
        for to in landings.clone() {
            let landed = position.landed(&so_far, to, rules.crowns_on_the_way());
            goes_on |=
                jump_on(position, &landed, kings, u64::from(to != first) << direction | 1 << (direction ^ 2), all);
        }
        if !goes_on {
            let precedence = rules.precedence(so_far.captured.count_ones(), so_far.starts_as_king, kings);
            let stops = landings.filter(|&to| to == first || rules.stops_anywhere(is_king, kings & 1 == 1));
            all.extend(stops.map(|to| (position.landed(&so_far, to, true), precedence)));
        }
    }
    all.len() > before
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 20_000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn captures_agree_with_their_twin(
        variant in select(Variant::ALL),
        sparse in prop::collection::vec(any::<u64>(), 2..5),
        black: u64,
        kings: u64,
        white_moves: bool,
    ) {
        let occupied = sparse.iter().fold(variant.board().all(), |occupied, set| occupied & set);
        // Among more pieces, the kings of these games may have too many routes for a quick test.
        let most = if matches!(variant, Variant::Frisian | Variant::Turkish) { 12 } else { 64 };
        let occupied = squares(occupied).take(most).fold(0, |set, square| set | 1 << square);
        let kings = if variant.rules().has_kings() { kings } else { 0 };
        let pieces = |set: u64| Pieces::new(occupied & set & !kings, occupied & set & kings);
        let position = Position::black_to_move_unchecked(variant, pieces(black), pieces(!black));
        let position = if white_moves { position.colours_swapped() } else { position };
        let mut all = Vec::new();
        for from in squares(position.ours.all()).map(|square| 1 << square) {
            let is_king = position.ours.kings & from != 0;
            let start = Move { from, to: from, captured: 0, starts_as_king: is_king, ends_as_king: is_king, landings: 0 };
            jump_on(&position, &start, 0, 0, &mut all);
        }
        prop_assert_eq!(position.capturers(), all.iter().fold(0, |capturers, (route, _)| capturers | route.from));

        let best = all.iter().map(|&(_, precedence)| precedence).max();
        let legal = all.iter().filter(|&&(_, precedence)| Some(precedence) == best).map(|&(route, _)| route);
        let mut found = Vec::new();
        position.for_each_capture(position.capturers(), &mut |route| found.push(*route));
        prop_assert_eq!(found, legal.collect::<Vec<_>>());
    }
}
