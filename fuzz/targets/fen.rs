#![no_main]

use setrograde_formats::draughts::Slice;
use setrograde_games::draughts::{Position, Variant};

const SAMPLES: [&str; 4] =
    ["W:WK18,K19:B3,K32", "[FEN \"B:B1-12:W21-32:H0:F1.\"]", "W:WKa1,c3:Bd4,Kf6,d6", "1m2k-0m3k"];

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let text = String::from_utf8_lossy(&setrograde_fuzz::text(&SAMPLES, input)).into_owned();
    if let Ok(slice) = text.parse::<Slice>() {
        assert_eq!(slice.to_string().parse(), Ok(slice));
    }
    for &variant in Variant::ALL {
        let Ok(position) = Position::from_fen(variant, &text) else { continue };
        for position in position.moves().iter().take(3).map(|played| position.play_unchecked(played)).chain([position])
        {
            assert_eq!(Position::from_fen(variant, &position.to_string()), Ok(position));
        }
    }
});
