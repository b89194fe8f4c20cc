//! The games that come with setrograde keep the rules of the trait that a build cannot check.

use setrograde::finite::Game;
use setrograde::finite::awari::Awari;
use setrograde::finite::chinese_checkers::ChineseCheckers;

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
