//! `convert --to engine` and `build --form engine`, and the directories that they leave.

use crate::program::{built, files, paste, run};
use serde_json::Value;
use std::path::Path;

fn into(dir: &Path, game: &str, other: &Path) -> String {
    let mut command = crate::program::command(dir, &format!("convert {game} --to engine --into"));
    let output = command.arg(other).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn names(dir: &Path) -> Vec<String> {
    files(dir).into_keys().map(|name| name.to_string_lossy().into_owned()).collect()
}

#[test]
fn a_directory_of_the_engine_form_stands_alone() {
    let packed = built(&["russian --pieces 3"]);
    let before = files(packed.path());
    let shipped = built(&[]);
    assert!(into(packed.path(), "russian", shipped.path()).starts_with("engine    9 shards"));
    assert!(files(packed.path()) == before);
    assert!(names(shipped.path()).iter().all(|name| name.starts_with("russian/engine-") || !name.contains('/')));

    for command in ["probe russian W:WKa1,c3:BKh8 --json", "stats russian --counts --tsv", "dump russian 1m1k-0m1k"] {
        assert_eq!(run(shipped.path(), command).ok(), run(packed.path(), command).ok(), "{command}");
    }
    run(shipped.path(), "probe russian W:WKa1,c3:BKh8,h6").fails(3, "--pieces 4");
    run(shipped.path(), "verify --level bytes").ok();
    assert!(
        run(shipped.path(), "verify --samples 500").ok().contains("3 pieces, engine form: positions of every slice")
    );
    assert!(run(shipped.path(), "verify --level full").ok().contains("3 pieces, engine form: every position"));
    let against =
        crate::program::command(shipped.path(), "verify russian --level bytes --against").arg(packed.path()).output();
    assert!(String::from_utf8(against.unwrap().stdout).unwrap().contains("against the other tables"));

    // It can be shipped on, and built on.
    let again = built(&[]);
    into(shipped.path(), "russian", again.path());
    assert!(files(again.path()) == files(shipped.path()));
    run(shipped.path(), "build russian --pieces 4 --per-side 2 --form engine").ok();
    run(shipped.path(), "build russian --pieces 3").ok();
    assert!(
        files(shipped.path())
            == files(
                built(&["russian --pieces 3 --form engine", "russian --pieces 4 --per-side 2 --form engine"]).path()
            )
    );
}

#[test]
fn one_command_does_both_steps_and_each_form_is_proved() {
    let two_steps = built(&["checkers --pieces 3 --metric dtc", "bridge --tricks 2"]);
    let shipped = built(&[]);
    assert!(into(two_steps.path(), "bridge", shipped.path()).starts_with("in place  4 shards"));
    assert!(files(shipped.path()) == files(built(&["bridge --tricks 2 --form engine"]).path()));
    run(two_steps.path(), "convert checkers --to engine").ok();
    run(two_steps.path(), "convert bridge --to engine").ok();
    let one_step = built(&["checkers --pieces 3 --metric dtc --form engine", "bridge --tricks 2 --form engine"]);
    assert!(files(one_step.path()) == files(two_steps.path()));
    let report = run(one_step.path(), "verify checkers --level full").ok();
    assert!(["wdl", "dtc", "engine form"].iter().all(|form| report.contains(&format!("3 pieces, {form}: every"))));

    let plan = run(one_step.path(), "plan checkers --pieces 4 --form engine --json").json();
    let last = plan["tables"].as_array().unwrap().last().unwrap();
    assert!(last["name"].as_str().unwrap().starts_with("checkers/engine-"));
    assert!(last["shards"][0]["command"].as_array().unwrap().contains(&"--form=engine".into()));
}

#[test]
fn a_damaged_file_of_the_engine_form_is_made_again() {
    let shipped = built(&[]);
    into(built(&["checkers --pieces 3"]).path(), "checkers", shipped.path());
    let path = shipped.path().join("checkers/engine-1m0k-0m1k.0000.sgt");
    let sound = std::fs::read(&path).unwrap();
    std::fs::write(&path, [&sound[..sound.len() - 1], &[1]].concat()).unwrap();
    run(shipped.path(), "probe checkers B:WK30:B3").fails(1, "is damaged");
    let report: Value = serde_json::from_str(&run(shipped.path(), "verify --json").out).unwrap();
    paste(report["failures"][0]["repair"].as_str().unwrap());
    assert!(std::fs::read(&path).unwrap() == sound);
    run(shipped.path(), "verify --level full").ok();
}

#[test]
fn what_has_no_such_form_is_refused() {
    let folder = built(&["awari --stones 1", "checkers --pieces 2"]);
    for (command, code, words) in [
        ("convert awari --to engine", 2, "only one form"),
        ("build awari --stones 1 --form engine", 2, "--form is not an option of awari"),
        ("build bridge --tricks 1 --method retrograde --form engine", 2, "only one form"),
        ("convert checkers --to packed", 2, "build checkers"),
        ("convert checkers --to engine --fit 1M", 2, "--fit is not an option of checkers"),
        ("convert pool --to engine", 3, "build pool"),
    ] {
        run(folder.path(), command).fails(code, words);
    }
}
