use crate::program::{built, files, paste, run, run_with_input, tables};
use serde_json::json;
use setrograde::draughts::{Metric, Position, Variant, Wdl};
use setrograde::verify::draughts::random_position;
use setrograde::{Access, Options, Tablebase};

const FIRST_POSITION: &str = "probe checkers W:WK18,K19:B3,K32";

#[test]
fn a_build_reports_and_suggests_a_probe_that_works() {
    let folder = built(&[]);
    let summary = run(folder.path(), "build english --pieces 4").ok();
    assert!(summary.contains("states 6,408,836") && summary.contains("wins   2,675,270"), "{summary}");
    assert!(paste(summary.lines().last().unwrap()).contains("to move"));
    assert!(run(folder.path(), FIRST_POSITION).ok().contains("A best line"));
    assert!(run(folder.path(), &format!("{FIRST_POSITION} --rules none")).ok().contains("may make no progress"));
}

#[test]
fn both_methods_give_the_same_bytes() {
    // A header has the hash of every value, captures included.
    for &variant in Variant::ALL {
        let pieces = if variant == Variant::English { 4 } else { 3 };
        let [sets, states] = ["setrograde", "retrograde"].map(|method| {
            let build = |metric| format!("{} --pieces {pieces} --metric {metric} --method {method}", variant.name());
            built(&[&build("dtw"), &build("dtc")])
        });
        assert!(files(sets.path()) == files(states.path()), "{variant:?}");
        run(states.path(), "verify --samples 100 --seed 3").ok();
        let proof = run(states.path(), "verify --level full").ok();
        if variant == Variant::English {
            assert!(proof.contains("4 pieces, dtc: every position, by induction: 6,209,316 checked"), "{proof}");
            let small = built(&["checkers --pieces 3 --metric dtw --method retrograde"]);
            let against = format!("verify checkers --level bytes --against '{}'", tables().display());
            assert!(run(small.path(), &against).ok().contains("against the other tables: 196,032 checked, 0 wrong"));
        }
    }
}

#[test]
fn threads_memory_and_instructions_do_not_change_the_bytes() {
    for game in ["checkers --pieces 4", "russian --pieces 4 --per-side 2"] {
        let plain = built(&[&format!("{game} --metric dtw --threads 1 --portable --memory 110M")]);
        assert!(files(plain.path()) == files(built(&[&format!("{game} --metric dtw --threads 3")]).path()));
    }
}

#[test]
fn the_best_move_wins_in_exactly_its_distance() {
    let mut options = Options::default();
    (options.memory, options.access) = (1 << 20, Access::Read);
    let (tablebases, mut random) = ([Tablebase::open(tables()), options.open(tables())], fastrand::Rng::with_seed(4));
    let present = tablebases[0].draughts(Variant::English).tables().present().unwrap();
    let (slices, mut wins) = (present.iter().flat_map(|id| id.slices()).collect::<Vec<_>>(), 0);
    for round in 0..2000 {
        let tables = tablebases[usize::from(round % 100 == 0)].draughts(Variant::English);
        let slice = *random.choice(&slices).unwrap();
        let start = random_position(Variant::English, slice, &mut random).unwrap();
        let outcome = tables.outcome(&start, Metric::Dtw).unwrap();
        assert_eq!(tables.value(&start.colours_swapped()).unwrap(), outcome.wdl);
        if outcome.wdl != Wdl::Win {
            continue;
        }
        wins += 1;
        let play = |metric| {
            let line = tables.best_line(&start, metric).unwrap();
            let end = line.iter().fold(start, |position: Position, played| {
                assert!(position.moves().contains(played));
                position.play_unchecked(played)
            });
            assert!(end.moves().is_empty() && end.mover() != start.mover(), "{start}");
            line
        };
        assert_eq!(play(Metric::Dtw).len(), usize::from(outcome.plies), "{start}");
        let converts = play(Metric::Dtc).iter().position(|played| played.converts()).map(|ply| ply + 1);
        assert!(converts.is_none_or(|ply| ply == usize::from(tables.outcome(&start, Metric::Dtc).unwrap().plies)));
    }
    assert!(wins > 500);
}

#[test]
fn a_probe_ranks_the_moves() {
    // The longest win of four pieces.
    let answer = run(tables(), "probe checkers W:W13,25:B3,4 --json").json();
    assert_eq!(
        [&answer["value"], &answer["plies"], &answer["moves"][0]["plies"]],
        [&json!("win"), &json!(109), &json!(109)]
    );
    assert_eq!(answer["line"].as_array().unwrap().len(), 109);
    let text = run(tables(), FIRST_POSITION).ok();
    assert!(text.contains("White to move: win in") && text.contains("A best line"), "{text}");
    let lines = "B:W30:B\nW:W13,25:B3,4\tmore\nW:WK4,K19:BK11,26\nW:W21-32:B1-12\nW:W33:B1\n";
    let batch = run_with_input(tables(), "probe checkers --batch - --metric dtw", lines.as_bytes());
    assert_eq!(batch.out, "loss\t0\nwin\t109\ndraw\t-\nunknown\nerror\n");
    batch.fails(2, "line 5");
}

#[test]
fn bad_requests_say_why() {
    for (arguments, code, words) in [
        ("probe checkers W:W21,22,23:B1,2", 3, "build checkers --pieces 5"),
        ("probe russian W:WKa1:BKh2", 3, "build russian --pieces 2"),
        ("probe checkers W:W9:B9", 2, "used twice"),
        ("probe checkers W:W9:B1 --strain NT", 2, "not an option of checkers"),
        ("build checkers", 2, "add --pieces"),
        ("build checkers --pieces 25", 2, "from 2 to 24"),
        ("build checkers --pieces 24", 4, "needs an estimated"),
        ("build checkers --only 3k", 2, "not a slice"),
        ("build checkers --pieces 4 --metric dtm", 2, "use wdl, dtc or dtw"),
    ] {
        run(tables(), arguments).fails(code, words);
    }
}

#[test]
fn one_slice_is_built_counted_and_dumped() {
    let folder = built(&["checkers --only 2k-1k --metric dtc"]);
    let stats = run(folder.path(), "stats checkers --tsv").ok();
    assert_eq!(stats.lines().count(), 4, "{stats}");
    // Ed Trice's counts for a king against a king.
    assert!(stats.lines().nth(1).unwrap().starts_with("0\t1\t0\t1\t230\t108\t654\t"), "{stats}");
    let dump = run(folder.path(), "dump checkers 0m1k-0m1k").ok();
    let count = |value| dump.lines().filter(|line| line.ends_with(value)).count();
    assert_eq!(["win", "loss", "draw"].map(count), [230, 108, 654]);
    run(folder.path(), "probe checkers W:W9:B1").fails(3, "build checkers --pieces 2");
}

#[test]
fn a_batch_gives_json_or_every_move() {
    let batch = |arguments: &str, lines: &str| {
        run_with_input(tables(), &format!("probe {arguments} --batch -"), lines.as_bytes())
    };
    let lines = "B:WK13:BK2\nB:W28-32:B1-5\nnonsense\n";
    assert_eq!(batch("checkers --moves", lines).out, "win\t2-6=win 2-7=draw\nunknown\nerror\n");
    assert!(batch("checkers --moves --metric dtw", lines).out.starts_with("win\t11\t2-6=win/11 2-7=draw\n"));
    assert_eq!(batch("bridge --moves", "N:A... K... 2... Q...\tNT\tS\n").ok(), "1\tS2=1\n");

    let objects = batch("checkers --json", lines);
    objects.fails(2, "line 3");
    let objects: Vec<serde_json::Value> = objects.out.lines().map(|line| line.parse().unwrap()).collect();
    let mut alone = run(tables(), "probe checkers B:WK13:BK2 --json").json();
    alone.as_object_mut().unwrap().retain(|name, _| name != "line" && name != "pdn");
    assert_eq!(objects[0], alone);
    assert!(objects[1]["error"].as_str().unwrap().starts_with("not covered") && objects[2]["error"].is_string());
}
