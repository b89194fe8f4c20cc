//! The notations of Awari and Chinese checkers.
#![no_main]

use setrograde_games::finite::Game;
use setrograde_games::finite::awari::Awari;
use setrograde_games::finite::chinese_checkers::ChineseCheckers;
use std::fmt::Display;
use std::str::FromStr;

const SAMPLES: [&str; 4] =
    ["0,0,1,0,2,0/3,0,0,0,0,1", "4,4,4,4,4,4/4,4,4,4,4,4", "7:A:a1,a2:g6,g7", "9:B:a1,b1,a2,e5:i9,h9,i8,e6"];

/// Whatever is read has an entry and is written back as it is, and so is each position after it.
fn check<G: Game<Position: FromStr + Display>>(game: &G, text: &str) {
    let Ok(position) = text.parse() else { return };
    let mut positions = Vec::new();
    game.moves(&position, |next, _| positions.push(next));
    for position in positions.into_iter().chain([position]) {
        let written = position.to_string();
        assert_eq!(written.parse::<G::Position>().ok().map(|read| read.to_string()), Some(written));
        let table = game.table(&position);
        assert!(table < game.tables() && game.position(table, game.index(&position)).is_some(), "{position}");
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let text = String::from_utf8_lossy(&setrograde_fuzz::text(&SAMPLES, input)).into_owned();
    check(&Awari, &text);
    check(&ChineseCheckers, &text);
});
