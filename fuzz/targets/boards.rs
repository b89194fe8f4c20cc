#![no_main]

use setrograde_games::bridge::TrickTable;
use setrograde_games::bridge::files::{Record, Records};

const SAMPLES: [&str; 8] = [
    "% PBN 2.1\r\n[Event \"a \\\"b\\\"\"] ; c\r\n[Board \"3\"]\r\n[Vulnerable \"Both\"]\r\n[Deal \"W:K6... AQ... 32... 54...\"]\r\n\
     {d\r\n\r\ne}\r\n[Auction \"E\"]\r\n1NT! =1= X AP\r\n[Play \"S\"]\r\nS4 $1 S6 SQ? S2\r\nS5 - - -\r\n*\r\n\
     [DoubleDummyTricks \"22222222220000000000\"]\r\n[OptimumResultTable \"Declarer;Denomination\\2R;Result\\2R\"]\r\n\
     N NT 2\r\n\r\n[Deal \"#\"]\r\n[Contract \"2HXX\"][Declarer \"^N\"]",
    "pn|a,b,c,d|st||md|3SAKQJT98765432,HAKQJT98765432,DAKQJT98765432,|ah|Board 7|sv|b|mb|1Nd|mb|p|mb|p|an|x|mb|p|pc|C2|\
     pc|s3|pg||\nqx|c8|md|1S54,SK6,SAQ,S32|mb|1S!ppp|nt|one\ntwo|pc|S6|mc|2|",
    "% RBN\n{a\nb}\nB 7\nH N:AQ:32;54:K6.\nA SN:1N*P3N^1X:A\nC 3NR:E\nP S46Q2:SA3!-K\nR 0+950\n\nH W:A:K:Q:x",
    "# deals\nN:AQ... 32... 54... K6...\t1\nhttp://a/?s=s54&w=sk6&n=saq&e=s32&d=s&a=1n(x)ppp&p=S6SA&c=1\nDealer: N\n\
     \x20 North ♠ A Q ♥ - ♦ ♣\n♠K6♥♦♣   ♠ 3 x ♥ — ♦ ♣\n ♠ 10 4 ♥ ♦ ♣\nhttp://a/?lin=md%7C1S54,SK6,SAQ,S32%7C",
    "Board 1  ♠ A    Bd. 2 ♠ A\nN/-  ♥ -  E/NS ♥ -\n♦ ♦\n♣ ♣\n♠K♥♦♣ ♠Q♥♦♣ ♠K♥♦♣ ♠Q♥♦♣\nS-J♥♦♣ ♠J♥♦♣\n C D H S N\nN 1 1 1 - 1\n\n\
     3.\nA  K  Q  J\n-  -  -  -\n-  -  -  -\n-  -  -  -\nGame all, West deals",
    "7 S N-S AQ... 32... 54... K6...\nA,,,,K,,,,Q,,,,J,,,,2,E/NS\nhttp://a/?deal=('A... K... Q... J...', 'N None')",
    "010203040506070809101112131415161718192021222324252627282930313233343536373839\
     \x06AKQJT98765432\x03\x04\x05\x06\x03AKQJT98765432\x04\x05\x06\x03\x04AKQJT98765432\x05\x06\x03\x04\x05AKQJT98765432YN1  0 1  ",
    "[Document]\nFrom board=1\nTo board=1\nCrypto key=0\nBoard 01=aaaaaabffffffkkkkkklpppppp015\n",
];

fn records(text: &[u8]) -> Vec<Record> {
    Records::new(text).map(Result::unwrap).collect()
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let text = setrograde_fuzz::text(&SAMPLES, input);
    let all = records(&text);
    assert_eq!(all.iter().flat_map(|record| record.text.clone()).collect::<Vec<u8>>(), text);
    for (record, board) in all.iter().filter_map(|record| Some((record, record.board.as_ref()?))) {
        if let Some(opening) = board.opening() {
            board.play.iter().fold(opening, |position, &card| position.play(card).unwrap());
        }
        assert!(board.warnings.iter().all(|warning| warning.starts_with("line ")));
        records(&record.to_pbn(Some(&TrickTable([[3; 4]; 5]))));
    }
});
