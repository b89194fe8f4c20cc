//! Which form Bridge tables have after a build, a copy, or a command that finds them packed.

use crate::program::{Run, built, command, files, run, run_with_input};
use setrograde::builders::Build;
use setrograde::catalogue::Catalogue;
use setrograde::formats::Store;
use std::io::Write;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

const PLAIN: &str = "bridge --tricks 2";
const PACKED: &str = "bridge --tricks 2 --form packed";
const DEAL: &str = "N:AQ2... 543... 876... KJT...";
const FINESSE: &str = "N:AQ... 32... 54... K6...";

/// Solves a deal, and checks that the answer is that of a search with no tables.
#[track_caller]
fn solve(dir: &Path) -> Run {
    let solved = run(dir, &format!("solve '{DEAL}'"));
    assert_eq!(solved.out, run(dir, &format!("solve '{DEAL}' --table-tricks 0")).ok(), "{}", solved.err);
    assert_eq!(solved.code, 0);
    solved
}

#[test]
fn a_plain_build_or_copy_is_ready_to_use() {
    let engine = files(built(&["bridge --tricks 2 --form engine"]).path());
    let packed = built(&[PACKED]);
    assert!(files(packed.path()) != engine);

    let plain = built(&[]);
    let report = run(plain.path(), &format!("build {PLAIN}")).ok();
    let bytes: usize = files(&plain.path().join("bridge")).values().map(Vec::len).sum();
    assert!(report.replace(',', "").contains(&format!("bytes  {bytes} ")), "{report}");
    assert!(files(plain.path()) == engine);
    assert_eq!(solve(plain.path()).err, "");

    let copy = built(&[]);
    assert!(command(packed.path(), "copy bridge --into").arg(copy.path()).output().unwrap().status.success());
    assert!(files(copy.path()) == engine);

    run(plain.path(), &format!("build {PACKED}")).ok();
    assert!(files(plain.path()) == files(packed.path()));
    run(packed.path(), &format!("build {PLAIN}")).ok();
    assert!(files(packed.path()) == engine);
}

#[test]
fn estimates_count_the_form_that_a_build_ends_with() {
    let folder = built(&[]);
    let bytes = |build: &str| {
        run(folder.path(), &format!("plan bridge {build} --json")).json()["left"]["bytes"].as_f64().unwrap()
    };
    let sixth_trick = |form: &str| bytes(&format!("--tricks 6 {form}")) - bytes(&format!("--tricks 5 {form}"));
    assert_eq!(bytes("--tricks 5"), bytes("--tricks 5 --form engine"));
    assert!((sixth_trick("") / sixth_trick("--form packed") - 1.0).abs() < 1e-6);
    assert!(sixth_trick("--form engine") > 4.0 * sixth_trick(""));

    let packed = built(&[PACKED]);
    let has_nothing_to_add = |build| run(packed.path(), &format!("build {build} --dry-run")).ok().contains(" 0 B of t");
    assert!(has_nothing_to_add(PACKED) && !has_nothing_to_add(PLAIN));
}

#[test]
fn a_command_that_would_gain_prepares_packed_tables_once() {
    let engine = files(built(&[PLAIN]).path());
    for arguments in [
        &format!("solve '{DEAL}'"),
        "odds 'N:AJ3... - KT2... -' --hidden Q98765... --strain NT --leader S",
        "probe bridge --batch -",
    ] {
        let folder = built(&[PACKED]);
        let ask = || run_with_input(folder.path(), arguments, format!("{FINESSE}\tNT\tS\n").as_bytes());
        let first = ask();
        first.fails(0, "in the engine form, this once");
        assert!(files(folder.path()) == engine, "{arguments}");
        let second = ask();
        assert_eq!(second.err, "");
        assert_eq!(second.out, first.out);
    }
}

#[test]
fn other_commands_and_a_chosen_mix_are_left_alone() {
    let folder = built(&[PACKED]);
    let packed = files(folder.path());
    run(folder.path(), &format!("probe bridge '{FINESSE}' --strain NT --leader S")).ok();
    run(folder.path(), &format!("solve '{DEAL}' --table-tricks 0")).ok();
    run(folder.path(), "solve checkers B:WK13:BK2 --seconds 0").ok();
    assert!(files(folder.path()) == packed);

    let folder = built(&["bridge --tricks 3"]);
    let forms = run(folder.path(), "convert bridge --to engine --fit 500K").ok();
    assert!(forms.contains("engine") && forms.contains("packed"), "{forms}");
    let mixed = files(folder.path());
    assert_eq!(solve(folder.path()).err, "");
    assert!(files(folder.path()) == mixed);
}

#[test]
fn where_it_may_not_prepare_it_goes_on() {
    let folder = built(&[PACKED]);
    let dir = folder.path();
    let goes_on = |cause: &str| {
        let before = files(dir);
        solve(dir).fails(0, cause);
        assert!(files(dir) == before, "{cause}");
    };

    let lock = Store::new(dir).lock("bridge", true).unwrap();
    goes_on("another build holds the lock");
    drop(lock);

    let writable = dir.metadata().unwrap().permissions();
    let mut read_only = writable.clone();
    read_only.set_readonly(true);
    std::fs::set_permissions(dir, read_only).unwrap();
    goes_on("cannot write to");
    std::fs::set_permissions(dir, writable).unwrap();

    let sums = std::fs::read(dir.join("SHA256SUMS")).unwrap();
    std::fs::write(dir.join("SHA256SUMS"), "my notes\n").unwrap();
    goes_on("is not as setrograde writes it");
    std::fs::write(dir.join("SHA256SUMS"), sums).unwrap();

    run(dir, "build bridge --tricks 3 --shard bridge/sets-3-notrump.0000.sgt").ok();
    goes_on("is unfinished");
}

#[test]
fn commands_that_start_together_all_answer() {
    let folder = built(&["bridge --tricks 3 --form packed"]);
    let batch = "solve --batch - --strain NT --leader S";
    let line = "N:AQ2.A.. 543.K.. 876.Q.. KJT.J..\n";
    let right = run_with_input(built(&[]).path(), batch, line.as_bytes()).ok();
    let children = [(); 4].map(|()| command(folder.path(), batch).spawn().unwrap());
    for mut child in children {
        child.stdin.take().unwrap().write_all(line.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stdout == right.as_bytes(), "{output:?}");
    }
    assert!(files(folder.path()) == files(built(&["bridge --tricks 3"]).path()));
}

/// From some step on nothing can be written, not even the records: so it is with a full disk, and with a kill.
#[test]
fn a_preparation_that_is_cut_off_at_any_step_is_finished_by_the_next_command() {
    let engine = files(built(&[PLAIN]).path());
    let catalogue = Catalogue::standard();
    for last_step in 0.. {
        let folder = built(&[PACKED]);
        let mut build = Build::new(folder.path());
        let steps = AtomicUsize::new(0);
        build.store = build.store.with_faults(move |_| match steps.fetch_add(1, Relaxed) < last_step {
            true => Ok(()),
            false => Err(std::io::ErrorKind::StorageFull.into()),
        });
        if catalogue.named("bridge").unwrap().prepare(&build, |_| ()).is_ok() {
            assert!(last_step > 20, "only {last_step} steps");
            break;
        }
        solve(folder.path());
        assert!(files(folder.path()) == engine, "step {last_step}");
    }
}

#[test]
fn the_tables_of_the_first_release_are_prepared_and_built_on() {
    let released = files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/format-1/finished"));
    for arguments in [&format!("solve '{DEAL}'"), "build bridge --tricks 3"] {
        let folder = built(&[]);
        for (name, bytes) in &released {
            let path = folder.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, bytes).unwrap();
        }
        run(folder.path(), arguments).ok();
        assert_eq!(solve(folder.path()).err, "");
        let report = run(folder.path(), "verify bridge --samples 200 --published").ok();
        assert!(report.contains("matches  bridge/sets-2-trumps.0000.sgt"), "{report}");
    }
}
