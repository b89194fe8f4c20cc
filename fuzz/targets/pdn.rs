#![no_main]

use setrograde_games::draughts::Variant;
use setrograde_games::draughts::pdn::{Record, Records};

const SAMPLES: [&str; 5] = [
    "% a\r\n[Event \"a \\\"b\\\"\"]\r\n[GameType \"21,B,8,8,N1,0\"]\r\n1. 11-15! {c} 22-18(?) (23-19 (24-20) 2. 8-11) \
     2. 15x22 $1 25x18 1/2-1/2\r\n\r\n[FEN \"W:W31,27,19:B17,12,5.\"]\r\n1... 19-16 12x19 /FEN \"B:W9:BK1\"/ 1-5 *",
    "[GameType \"20\"][FEN \"W:WK46,31-33:B18,19,K5\"] 1. 32-28 19-23 2. 28x19 5x23 2-0",
    "[White \"Иванов\"]\n1. c3-d4 f6-e5 2. d4:f6 g7:e5 3. ab4 1+ - 1-",
    "[FEN \"W:WK2:B6,7,14,15\"] 2x2 *",
    "[Variant \"American/English\"][Result \"4-6\"] 1. e3-d4 f6-e5 2. d4xf6 g7xe5 4-6",
];

fn records(variant: Variant, text: &[u8]) -> Vec<Record> {
    Records::new(variant, text).map(Result::unwrap).collect()
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let text = setrograde_fuzz::text(&SAMPLES, input);
    for &variant in Variant::ALL {
        let all = records(variant, &text);
        assert_eq!(all.iter().flat_map(|record| record.text.clone()).collect::<Vec<u8>>(), text);
        for (record, game) in all.iter().filter_map(|record| Some((record, record.game.as_ref()?))) {
            let Ok(start) = game.start else { continue };
            assert!(game.plies.first().is_none_or(|first| first.position == start));
            assert!(game.plies.iter().all(|ply| ply.position.moves().contains(&ply.played)));
            // Comments change nothing of a game.
            let comments: Vec<_> = (0..=game.plies.len()).map(|plies| (plies, "a } b".into())).collect();
            let again = records(variant, &record.with_comments(&comments));
            let again = again.iter().find_map(|record| record.game.as_ref()).unwrap();
            assert_eq!((again.start.as_ref().ok(), &again.plies), (game.start.as_ref().ok(), &game.plies));
        }
    }
});
