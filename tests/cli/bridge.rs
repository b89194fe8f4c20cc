use crate::damaging::overwrite;
use crate::program::{built, command, files, paste, run, run_with_input, tables};
use serde_json::json;
use setrograde::bridge::{Card, Cards, Deal, MoverTricks, Position, Seat, Strain};

use setrograde::verify::bridge::Search;
use setrograde::{Access, Options, Tablebase};
use std::io::{BufRead, BufReader, Write};

const SQUEEZE: &str = "probe bridge 'N:KJ..5. QT...T 5..A.9 97.9..' --strain NT --leader S";

#[test]
fn a_build_reports_and_suggests_a_probe_that_works() {
    let folder = built(&[]);
    let first = run(folder.path(), "build bridge --tricks 2");
    assert!(first.err.contains("states/s") && !first.err.contains('\r'), "{}", first.err);
    let summary = first.ok();
    assert!(summary.contains("states 88,130") && summary.contains("4 built, 0 already"), "{summary}");
    assert!(paste(summary.lines().last().unwrap()).contains("North-South take 2 of 2 tricks"));
    assert!(run(folder.path(), "build bridge --tricks 2").ok().contains("0 built, 4 already"));
}

#[test]
fn both_methods_agree_on_every_ending_of_two_tricks() {
    let other = built(&["bridge --tricks 2 --method retrograde"]);
    let report =
        run(other.path(), &format!("verify bridge --samples 500 --json --against '{}'", tables().display())).json();
    let compared =
        report["checks"].as_array().unwrap().iter().filter(|c| c["what"].as_str().unwrap().contains("every ending"));
    assert_eq!(compared.map(|check| check["checked"].as_u64().unwrap()).collect::<Vec<_>>(), [209, 87_921]);
    assert_eq!(run(other.path(), &format!("{SQUEEZE} --played DA --json")).json()["value"], 0);
    assert!(run(other.path(), "verify --level full").ok().contains("2 tricks, retrograde: every ending"));
    run(other.path(), "verify bridge --against /nowhere").fails(3, "no bridge table is in both");
}

#[test]
fn threads_memory_and_instructions_do_not_change_the_bytes() {
    let plain = files(built(&["bridge --tricks 3 --threads 1 --portable --memory 70M"]).path());
    assert!(plain == files(built(&["bridge --tricks 3 --only notrump", "bridge --tricks 3 --threads 3"]).path()));
}

#[test]
fn every_card_is_scored_as_search_scores_it() {
    let mut options = Options::default();
    (options.memory, options.access) = (1 << 20, Access::Read);
    let (tablebases, mut random) = ([Tablebase::open(tables()), options.open(tables())], fastrand::Rng::with_seed(2));
    let mut search = Search::default();
    for round in 0..300 {
        // Drawing from few suits makes long ones.
        let mut pack: Vec<Card> = Cards::PACK.iter().take(random.usize(16..=52)).collect();
        random.shuffle(&mut pack);
        let deal = Deal::new(std::array::from_fn(|seat| pack[4 * seat..][..4].iter().copied().collect())).unwrap();
        let mut position = Position::new(deal, Strain::ALL[round % 5], Seat::ALL[round % 4]).unwrap();
        let bridge = tablebases[usize::from(round % 30 == 0)].bridge();
        while let Some(card) = random.choice(position.legal_cards().iter().collect::<Vec<_>>()) {
            position = position.play(card).unwrap();
            let value = search.mover_tricks(&position);
            assert_eq!(bridge.value(&position).unwrap(), MoverTricks(value));
            for scored in bridge.moves(&position).unwrap() {
                let next = position.play(scored.card).unwrap();
                let after = search.mover_tricks(&next);
                let keeps_lead = next.mover().sides_with(position.mover());
                assert_eq!(scored.tricks.0, if keeps_lead { 1 + after } else { next.tricks() - after });
            }
            let (mut end, mut taken) = (position, 0);
            for card in bridge.best_line(&position).unwrap() {
                end = end.play(card).unwrap();
                taken += u8::from(end.table().is_empty() && end.leader().sides_with(position.mover()));
            }
            assert_eq!((end.tricks(), taken), (0, value));
        }
    }
}

#[test]
fn a_probe_ranks_the_cards() {
    let answer = run(tables(), &format!("{SQUEEZE} --json")).json();
    assert_eq!(answer["value"], 3);
    assert_eq!(
        answer["moves"],
        json!([{"move": "DA", "value": 3}, {"move": "S5", "value": 2}, {"move": "C9", "value": 2}])
    );
    let text = run(tables(), &format!("{SQUEEZE} --played 'da h9'")).ok();
    assert!(text.contains("♠ KJ") && text.contains("On the table: S:DA W:H9. North to play."), "{text}");
}

#[test]
fn bad_requests_say_why() {
    for (arguments, code, words) in [
        (&*format!("{SQUEEZE} --played 'S5 H9'"), 2, "revoke"),
        ("probe bridge 'N:A... K... Q... J...' --leader S", 2, "add --strain"),
        ("probe bridge 'N:AKQJ... .AKQJ.. ..AKQJ. ...AKQJ' --strain S --leader N", 3, "build bridge --tricks 4"),
        ("probe bridge --batch /no/such/file", 2, "check the path"),
        ("build bridge", 2, "add --tricks"),
        ("build bridge --tricks 14", 2, "from 1 to 13"),
        ("build bridge --tricks 2 --only spades", 2, "--only notrump"),
        ("build bridge --tricks 6 --method retrograde", 4, "needs an estimated"),
        ("build bridge --tricks 13", 4, "needs an estimated"),
        ("build whist --tricks 2", 2, "unknown game"),
        ("dump bridge 1222-1010", 2, "not a shape"),
    ] {
        run(tables(), arguments).fails(code, words);
    }
}

#[test]
fn a_batch_answers_every_line_in_any_encoding() {
    let text = "# deal\r\n\r\nN:A... K... 2... Q...\tNT\tS\textra\r\nnonsense\r\n\
                N:AKQJ... .AKQJ.. ..AKQJ. ...AKQJ\tS\tN\r\n\t\t\r\n\"e:k... 2... q... a...\"\tspades\twest";
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for input in [text.as_bytes(), format!("\u{feff}{}", text.replace('\n', "")).as_bytes(), &utf16] {
        let run = run_with_input(tables(), "probe bridge --batch -", input);
        assert_eq!(run.out, "1\nerror\nunknown\n0\n");
        run.fails(2, "line 4: it has 1 of the 3 columns");
    }
    run_with_input(tables(), "probe bridge --batch -", &[b'x'; 100_000]).fails(2, "longer than");
}

#[test]
fn a_batch_answers_before_its_input_ends() {
    let mut child = command(tables(), "probe bridge --batch - --mid-trick").spawn().unwrap();
    writeln!(child.stdin.as_ref().unwrap(), "N:KJ..5. QT...T 5...9 97.9..\tN\tS\tDA").unwrap();
    assert_eq!(BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap(), "0");
    assert!(child.wait().unwrap().success());
}

#[test]
fn stats_and_dump_count_the_same_endings() {
    let stats = run(tables(), "stats bridge --json").json();
    assert_eq!((&stats[2]["shapes"], &stats[2]["states"]), (&json!(32_641), &json!(33_920_712)));
    assert!(stats[2]["operations"].as_u64() > stats[2]["shapes"].as_u64());
    let (mut sets, mut sweeps) = (0, 0.0);
    for set in run(tables(), "dump bridge --tricks 2").ok().lines().filter(|line| line.starts_with("set\t")) {
        let columns: Vec<&str> = set.split('\t').collect();
        sets += 1;
        sweeps += if columns[2] == "2" { columns[3].parse().unwrap() } else { 0.0 };
    }
    assert_eq!(stats[1]["sets"], sets);
    assert!((stats[1]["take_2"].as_f64().unwrap() * 87_921.0 - sweeps).abs() < 1e-6);
    run(built(&[]).path(), "stats bridge").fails(3, "no finished table");
}

#[test]
fn damage_and_absence_are_errors_of_their_own() {
    let folder = built(&["bridge --tricks 2"]);
    let (probe, file) = (format!("{SQUEEZE} --played DA"), folder.path().join("bridge/sets-2-notrump.0000.sgt"));
    let mut bytes = std::fs::read(&file).unwrap();
    *bytes.last_mut().unwrap() ^= 1;
    overwrite(&file, bytes);
    run(folder.path(), &probe).fails(1, "is damaged in block 0");
    run(folder.path(), "verify").fails(1, "FAILED bridge/sets-2-notrump.0000.sgt, block 0");
    std::fs::remove_file(&file).unwrap();
    run(folder.path(), &probe).fails(1, "is missing");
    run(built(&[]).path(), &probe).fails(3, "build bridge --tricks 2");
}

#[test]
fn a_position_far_past_the_tables_names_its_own_size() {
    let five = "probe bridge 'N:AKQJT... .AKQJT.. ..AKQJT. ...AKQJT' --strain NT --leader S";
    run(tables(), five).fails(3, "build bridge --tricks 5");
}
