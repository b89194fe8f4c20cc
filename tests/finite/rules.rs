//! The games that come with setrograde keep the rules of the trait that a build cannot check.

use setrograde::finite::Game;
use setrograde::finite::awari::{self, Awari};
use setrograde::finite::chinese_checkers::{self, ChineseCheckers};
use std::collections::BTreeSet;

fn check_unmoves<G: Game>(game: &G, table: usize) {
    let (mut forwards, mut backwards) = (Vec::new(), Vec::new());
    for (index, position) in (0..game.size(table)).filter_map(|index| Some((index, game.position(table, index)?))) {
        game.moves(&position, |next, _| {
            forwards.extend((game.table(&next) == table).then(|| (index, game.index(&next))))
        });
        game.unmoves(&position, |before| backwards.push((game.index(&before), index)));
    }
    forwards.sort_unstable();
    backwards.sort_unstable();
    assert!(!forwards.is_empty() && forwards == backwards);
}

#[test]
fn unmoves_are_the_moves_backwards() {
    check_unmoves(&Awari, 3);
    check_unmoves(&Awari, 12);
    check_unmoves(&ChineseCheckers, ChineseCheckers::table_of(4, 3).unwrap());
    check_unmoves(&ChineseCheckers, ChineseCheckers::table_of(5, 2).unwrap());
}

#[test]
fn entries_of_every_table_lead_back_to_themselves() {
    fn check<G: Game>(game: &G) {
        let mut random = fastrand::Rng::with_seed(1);
        for table in 0..game.tables() {
            let size = game.size(table);
            for index in (0..200).map(|_| random.u64(..size)).chain([0, size - 1]) {
                let found = game.position(table, index).map(|position| (game.table(&position), game.index(&position)));
                assert!(found.is_none_or(|found| found == (table, index)), "{} {table} {index}", G::NAME);
            }
            assert!(game.position(table, size).is_none());
        }
    }
    check(&Awari);
    check(&ChineseCheckers);
}

/// Some positions of every table. Half are from its ends, where pits are heaped and pieces are at home.
fn samples<G: Game>(game: &G, count: usize) -> impl Iterator<Item = G::Position> {
    let mut random = fastrand::Rng::with_seed(1);
    (0..game.tables() * count).filter_map(move |number| {
        let table = number / count;
        let size = game.size(table);
        let near_an_end = random.u64(..size) >> random.u32(..=size.ilog2());
        game.position(table, [random.u64(..size), random.u64(..size), near_an_end, size - 1 - near_an_end][number % 4])
    })
}

#[test]
fn unmoves_are_the_moves_backwards_in_large_tables_too() {
    fn check<G: Game<Position: PartialEq>>(game: &G) {
        for position in samples(game, 200) {
            game.moves(&position, |next, _| {
                if game.table(&next) == game.table(&position) {
                    let mut count = 0;
                    game.unmoves(&next, |before| count += usize::from(before == position));
                    assert_eq!(count, 1, "{position:?} to {next:?}");
                }
            });
            game.unmoves(&position, |before| {
                let mut count = 0;
                game.moves(&before, |next, _| count += usize::from(next == position));
                assert_eq!(count, 1, "{before:?} to {position:?}");
            });
        }
    }
    check(&Awari);
    check(&ChineseCheckers);
}

/// A move of Awari, a stone at a time.
fn sow(mut pits: [u8; 12], from: usize) -> (awari::Position, i8) {
    let stones = std::mem::take(&mut pits[from]);
    let mut last = from;
    for pit in (from..).map(|pit| pit % 12).filter(|&pit| pit != from).take(stones.into()) {
        pits[pit] += 1;
        last = pit;
    }
    let mut captured = 0;
    while last >= 6 && matches!(pits[last], 2 | 3) {
        captured += std::mem::take(&mut pits[last]) as i8;
        last -= 1;
    }
    pits.rotate_left(6);
    (awari::Position::new(pits).unwrap(), captured)
}

#[test]
fn the_moves_of_awari_are_those_of_plain_sowing() {
    for position in samples(&Awari, 400) {
        let pits = position.pits();
        let mut plain: Vec<_> = (0..6).filter(|&pit| pits[pit] > 0).map(|pit| sow(pits, pit)).collect();
        let feeds = |(next, _): &(awari::Position, i8)| next.pits()[..6] != [0; 6];
        if plain.iter().any(feeds) {
            plain.retain(feeds);
        }
        let mut moves = Vec::new();
        Awari.moves(&position, |next, captured| moves.push((next, captured)));
        assert_eq!(moves, plain, "{position}");
    }
}

/// Where a piece of Chinese checkers can go, a cell at a time.
fn ways(position: &chinese_checkers::Position, from: [i8; 2]) -> BTreeSet<[i8; 2]> {
    const STEPS: [[i8; 2]; 6] = [[1, 0], [-1, 0], [0, 1], [0, -1], [1, -1], [-1, 1]];
    let step = |[letter, row]: [i8; 2], [across, down]: [i8; 2]| [letter + across, row + down];
    let is_taken = |[letter, row]: [i8; 2]| position.owner(letter as u8, row as u8).is_some();
    let is_free = |cell: [i8; 2]| cell.iter().all(|&at| (at as u8) < position.size()) && !is_taken(cell);
    let mut reached: BTreeSet<_> = BTreeSet::new();
    let mut waiting = vec![from];
    while let Some(cell) = waiting.pop() {
        let hops = STEPS.into_iter().filter(|&way| step(cell, way) != from && is_taken(step(cell, way)));
        waiting.extend(hops.map(|way| step(step(cell, way), way)).filter(|&to| is_free(to) && reached.insert(to)));
    }
    reached.into_iter().chain(STEPS.map(|way| step(from, way))).filter(|&to| is_free(to)).collect()
}

#[test]
fn the_moves_of_chinese_checkers_are_plain_steps_and_hops() {
    let name = |[letter, row]: [i8; 2]| format!("{}{}", char::from(b'a' + letter as u8), row + 1);
    for position in samples(&ChineseCheckers, 200) {
        let size = position.size() as i8;
        let cells = || (0..size * size).map(|number| [number % size, number / size]);
        let owned = |side| cells().filter(move |&[letter, row]| position.owner(letter as u8, row as u8) == Some(side));
        let after = |from, to| {
            let ours: Vec<_> = owned('A').map(|cell| name(if cell == from { to } else { cell })).collect();
            let theirs: Vec<_> = owned('B').map(name).collect();
            format!("{size}:B:{}:{}", ours.join(","), theirs.join(",")).parse::<chinese_checkers::Position>().ok()
        };
        // The text of a position is refused if the side to move has won.
        let is_over = after([-1; 2], [-1; 2]).is_none();
        let all = owned('A').flat_map(|from| ways(&position, from).into_iter().map(move |to| (from, to)));
        let plain: Vec<_> = all.filter(|_| !is_over).filter_map(|(from, to)| after(from, to)).collect();
        let mut moves = Vec::new();
        ChineseCheckers.moves(&position, |next, _| moves.push(next));
        assert!(moves.len() == plain.len() && plain.iter().all(|next| moves.contains(next)), "{position}");
    }
}
