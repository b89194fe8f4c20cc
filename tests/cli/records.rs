//! The published hashes and counts, in `records/`.

use crate::damaging::overwrite;
use crate::program::{built, run, tables};
use setrograde::PUBLISHED_HASHES;
use setrograde::draughts::Variant;
use std::collections::BTreeSet;
use std::path::Path;

fn published(file: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("records").join(file)).unwrap()
}

fn check(dir: &Path, game: &str) {
    let sums = std::fs::read_to_string(dir.join("SHA256SUMS")).unwrap();
    let sums: Vec<&str> = sums.lines().filter(|line| line.contains(&format!("  {game}/"))).collect();
    let counts = run(dir, &format!("stats {game} --counts --tsv")).ok();
    for (lines, kind) in [(sums, "sha256"), (counts.lines().collect(), "tsv")] {
        let published = if kind == "tsv" { published(&format!("{game}.tsv")) } else { PUBLISHED_HASHES.into() };
        let unknown: Vec<_> = lines.iter().filter(|&line| !published.lines().any(|known| known == *line)).collect();
        assert!(lines.len() > 1 && unknown.is_empty(), "{game}.{kind} lacks {unknown:?}");
    }
}

#[test]
fn small_builds_have_the_published_bytes_and_counts() {
    check(tables(), "bridge");
    check(built(&["bridge --tricks 3 --form packed"]).path(), "bridge");
    check(tables(), "checkers");
    let draughts = Variant::ALL.iter().map(|variant| (variant.name(), "--pieces 4"));
    for (game, size) in
        draughts.chain([("awari", "--stones 7 --metric dtw"), ("chinese-checkers", "--pieces 2 --metric dtw")])
    {
        check(built(&[&format!("{game} {size}")]).path(), game);
    }
}

#[test]
fn the_program_carries_every_list() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("records");
    let names = folder.read_dir().unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let lists: BTreeSet<String> = names.filter(|name| name.ends_with(".sha256")).collect();
    assert!(lists.iter().map(|list| published(list)).collect::<String>() == PUBLISHED_HASHES);
}

#[test]
fn verify_says_which_files_match_and_which_have_no_published_hash() {
    let folder = built(&["bridge --tricks 2 --form packed", "bridge --tricks 1", "pool --pieces 2 --metric dtc"]);
    let report = run(folder.path(), "verify --level bytes --published --json").json();
    let count = |verdict: &str| report["published"][verdict].as_array().unwrap().len();
    assert_eq!(["matched", "different", "unlisted"].map(count), [10, 0, 3]);
    let text = run(folder.path(), "verify --level bytes --published").ok();
    for line in [
        "matches  bridge/sets-2-trumps.0000.sgt\n",
        "matches  bridge/sets-1-trumps.0000.sgt\n",
        "no hash  pool/dtc-0m1k-0m1k.0000.sgt\n",
        "10 files match, 0 differ, and 3 have no published hash",
    ] {
        assert!(text.contains(line), "{text}");
    }
    assert!(run(folder.path(), "verify --level bytes --json").json()["published"].is_null());
}

#[test]
fn a_bridge_shard_with_other_bytes_differs_in_either_form() {
    for form in ["packed", "engine"] {
        let folder = built(&[&format!("bridge --tricks 2 --form {form}")]);
        let path = folder.path().join("bridge/sets-2-trumps.0000.sgt");
        let mut bytes = std::fs::read(&path).unwrap();
        *bytes.last_mut().unwrap() ^= 1;
        overwrite(path, bytes);
        run(folder.path(), "verify --level bytes --published").fails(1, "DIFFERS  bridge/sets-2-trumps.0000.sgt");
    }
}

#[cfg(unix)]
#[test]
fn a_sound_file_that_is_not_the_published_one_is_set_aside_and_built_again() {
    use setrograde::formats::{Draft, Section, ShardId, Store};

    let folder = built(&["checkers --pieces 2"]);
    let dir = folder.path();
    // More zeros may follow a summary than a build writes.
    let store = Store::new(dir);
    let shard = store.directory().open(&ShardId::from_file("checkers/wdl-0m1k-0m1k.0000.sgt").unwrap()).unwrap();
    let header = shard.header().clone();
    let mut draft = Draft::new(&store, header.id, 1, header.inputs, header.inputs_content).in_version(header.version);
    draft.push(Section { blocks: vec![shard.block(0).unwrap().into()], ..Section::default() });
    draft.publish_aligned([header.summary, vec![0; 64]].concat(), header.content).unwrap();
    run(dir, "manifest").ok();
    run(dir, "verify --level full").ok();
    let report = run(dir, "verify --published");
    report.fails(1, "DIFFERS  checkers/wdl-0m1k-0m1k.0000.sgt");
    for repair in report.out.lines().filter_map(|line| line.strip_prefix("  repair   ")) {
        assert!(repair.starts_with("mv "), "{repair}");
        crate::program::paste(repair);
    }
    assert!(run(dir, "verify --published").ok().contains("6 files match, 0 differ"));

    // Damage is one failure, though two checks find it.
    overwrite(dir.join("checkers/wdl-1m0k-1m0k.0000.sgt"), "half");
    let report = run(dir, "verify --published");
    report.fails(1, "5 files match, 1 differ");
    assert_eq!(report.out.matches("FAILED").count(), 1);
}

#[test]
fn the_lists_have_every_file_of_the_largest_builds() {
    for (list, build, least_files) in [
        ("bridge", "bridge --tricks 6", 41),
        ("bridge-engine", "bridge --tricks 5", 41),
        ("checkers", "checkers --pieces 8 --per-side 5", 41),
        ("checkers", "checkers --pieces 9 --per-side 5 --rules none", 41),
        ("checkers", "checkers --only 0m5k-0m5k --rules none", 15),
        ("international", "international --pieces 6", 41),
        ("international", "international --only 0m4k-0m3k --rules none", 9),
    ] {
        let plan = run(built(&[]).path(), &format!("plan {build}")).ok();
        let sums = published(&format!("{list}.sha256"));
        let listed: BTreeSet<&str> = sums.lines().filter_map(|line| line.split("  ").nth(1)).collect();
        let files: Vec<&str> = plan
            .lines()
            .skip(1)
            .filter_map(|line| line.split('\t').next())
            .filter(|file| !file.starts_with("work/"))
            .collect();
        assert!(files.len() >= least_files && files.iter().all(|file| listed.contains(file)), "{list}");
    }
}

/// The counts of the large tables cannot be made again here, but their sums follow from the rules.
#[test]
fn the_published_draughts_counts_add_up_to_every_position() {
    let choose = |n: u128, k: u128| (0..k).fold(1, |ways, taken| ways * n.saturating_sub(taken) / (taken + 1));
    for (game, squares, row) in [("checkers", 32, 4), ("international", 50, 5)] {
        for line in published(&format!("{game}.tsv")).lines().skip(1) {
            let numbers: Vec<u128> = line.split('\t').map(|number| number.parse().unwrap()).collect();
            let [men, kings, their_men, their_kings, wins, losses, draws, _] = numbers[..] else { panic!("{line}") };
            // A man on its own back row is on a square that the other side's men cannot have.
            let with_back_row = |back| {
                choose(row, back)
                    * choose(squares - 2 * row, men - back)
                    * choose(squares - row - (men - back), their_men)
            };
            let free = squares - men - their_men;
            let positions =
                (0..=men).map(with_back_row).sum::<u128>() * choose(free, kings) * choose(free - kings, their_kings);
            assert_eq!(wins + losses + draws, positions, "{game}: {line}");
        }
    }
}
