use crate::program::{built, files, paste, run, run_with_input};
use serde_json::json;

#[test]
fn awari() {
    let folder = built(&[]);
    let (dir, summary) = (folder.path(), run(folder.path(), "build awari --stones 7").ok());
    assert!(summary.contains("states 50,388") && paste(summary.lines().last().unwrap()).contains("best"), "{summary}");
    assert!(files(dir) == files(built(&["awari --stones 7 --threads 1"]).path()));
    let answer = run(dir, "probe awari '0 0 0 0 0 1 / 1 0 0 0 0 1' --json").json();
    assert_eq!(answer["moves"], json!([{"move": "F", "value": 3, "reward": 2, "position": "0,0,0,0,0,1/0,0,0,0,0,0"}]));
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
