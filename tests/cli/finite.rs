use crate::program::{built, files, paste, run, run_with_input};
use serde_json::json;

#[test]
fn awari() {
    let folder = built(&[]);
    let (dir, summary) = (folder.path(), run(folder.path(), "build awari --stones 7").ok());
    assert!(summary.contains("states 50,388") && paste(summary.lines().last().unwrap()).contains("best"), "{summary}");
    assert!(files(dir) == files(built(&["awari --stones 7 --threads 1"]).path()));
    let answer = run(dir, "probe awari '0 0 0 0 0 1 / 1 0 0 0 0 1' --json").json();
    let position = "0,0,0,0,0,1/0,0,0,0,0,0";
    let only = json!({"move": "F", "value": 3, "plies": null, "reward": 2, "keeps_turn": false, "position": position});
    assert_eq!((&answer["moves"], &answer["metric"], &answer["line"]), (&json!([only]), &json!("wdl"), &json!(null)));
    let batch =
        run_with_input(dir, "probe awari --batch -", b"0,0,0,0,0,0/0,2,0,0,0,0\n9,0,0,0,0,0/0,0,0,0,0,0\n1,2,3\n");
    batch.fails(2, "build awari --stones 9 --dir");
    assert_eq!(batch.out, "-2\nunknown\nerror\n");
    assert!(run(dir, "stats awari --tsv").ok().contains("\n1\t-1\t7\t"));
    assert_eq!(run(dir, "dump awari stones-2").ok().lines().count(), 78);
    assert!(run(dir, "verify --samples 200").ok().contains("against search"));
    assert!(
        run(dir, "verify --level full")
            .ok()
            .contains("stones-7: every position, by induction: 31,824 checked, 0 wrong")
    );
    run(dir, "build awari --stones 48").fails(4, "cannot fit");
    run(dir, "build awari --pieces 4").fails(2, "not an option of awari");
}

#[test]
fn distances() {
    const WON: &str = "chinese-checkers 4:A:b2:d3";
    let folder = built(&["chinese-checkers --size 4 --pieces 2"]);
    let dir = folder.path();
    let values = files(&dir.join("chinese-checkers"));
    run(dir, &format!("probe {WON} --metric dtw")).fails(3, "build chinese-checkers --size 4 --pieces 1 --metric dtw");
    run(dir, "stats chinese-checkers --distances").fails(3, "--size 4 --pieces 2 --metric dtw");
    let copies = tempfile::tempdir().unwrap();
    run(dir, &format!("copy chinese-checkers --metric dtw --into '{}'", copies.path().join("none").display()))
        .fails(2, "no finished table");
    run(dir, &format!("probe {WON} --metric dtc")).fails(2, "use wdl or dtw");
    let summary = run(dir, "build chinese-checkers --size 4 --pieces 2 --metric dtw").ok();
    assert!(
        summary.contains("Solved 2 tables of chinese-checkers, up to size-4-pieces-2, with distances"),
        "{summary}"
    );
    let all = files(&dir.join("chinese-checkers"));
    assert!(all.len() == 4 && values.iter().all(|(name, bytes)| all[name] == *bytes));

    // A hops over B on c3, and is one step from home.
    let answer = run(dir, "probe chinese-checkers 4:A:c2:c3 --json").json();
    assert_eq!([&answer["metric"], &answer["value"], &answer["plies"]], [&json!("dtw"), &json!("win"), &json!(3)]);
    assert_eq!(
        [&answer["line"][0], &answer["line"][2], &answer["warning"]],
        [&json!("c2-c4"), &json!("c4-d4"), &json!(null)]
    );
    let text = run(dir, "probe chinese-checkers 4:A:c2:c3").ok();
    assert!(text.contains("win in 3 plies.") && text.contains("A best line\n  c2-c4  "), "{text}");
    assert_eq!(run(dir, "probe chinese-checkers 4:A:c2:c3 --metric wdl --json").json()["plies"], json!(null));
    for (metric, line) in [("", "win\n"), ("--metric dtw", "win\t3\n")] {
        assert_eq!(
            run_with_input(dir, &format!("probe chinese-checkers --batch - {metric}"), b"4:A:c2:c3\n").ok(),
            line
        );
    }

    let dump = run(dir, "dump chinese-checkers size-4-pieces-1 --metric dtw").ok();
    let wins_in_3 = dump.lines().filter(|line| line.ends_with("\twin\t3")).count();
    let histogram = run(dir, "stats chinese-checkers --distances --only size-4-pieces-1 --tsv").ok();
    assert!(wins_in_3 > 0 && histogram.contains(&format!("\nsize-4-pieces-1\t3\t{wins_in_3}\t0\n")), "{histogram}");
    assert!(run(dir, "verify --level full").ok().contains("size-4-pieces-2: every distance, by induction"));
    run(dir, "verify --samples 100").ok();

    for (options, count) in
        [("--size 4 --pieces 1", 1), ("--size 4 --pieces 1 --metric dtw", 2), ("--metric wdl", 2), ("--metric dtw", 4)]
    {
        let copy = copies.path().join(options.replace(' ', ""));
        run(dir, &format!("copy chinese-checkers {options} --into '{}'", copy.display())).ok();
        assert_eq!(files(&copy.join("chinese-checkers")).len(), count);
        run(&copy, "verify --level full").ok();
    }
    std::fs::remove_file(dir.join("chinese-checkers/dtw-size-4-pieces-1.0000.sgt")).unwrap();
    run(dir, "verify --level bytes").fails(1, "--size 4 --pieces 1 --metric dtw");
}

#[test]
fn chinese_checkers() {
    let folder = built(&["chinese-checkers --size 4 --pieces 3", "chinese-checkers --pieces 1"]);
    let dir = folder.path();
    assert!(run(dir, "stats chinese-checkers --tsv").ok().contains("\n1\t4704\t2304\t0\t96\t7\t"));
    let answer = run(dir, "probe chinese-checkers '7:b:F7:A2' --json").json();
    assert_eq!((&answer["value"], &answer["moves"][0]["move"]), (&json!("win"), &json!("a2-a1")));
    run(dir, "verify --samples 100").ok();
    run(dir, "verify --level full").ok();
    run(dir, "probe chinese-checkers 7:A:a1,a2:g6,g7").fails(3, "build chinese-checkers --size 7 --pieces 2");
    run(dir, "probe chinese-checkers 7:A:g7:a2").fails(2, "already won");
    run(dir, "probe chinese-checkers 4:A:e1:a2").fails(2, "not a cell");
}
