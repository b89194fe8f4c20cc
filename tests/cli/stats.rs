//! What `stats` gives for comparing with other people's tables.

use crate::program::{built, run, tables};
use serde_json::Value;
use std::collections::BTreeMap;

fn rows(arguments: &str) -> Vec<Value> {
    run(tables(), &format!("stats {arguments} --json")).json().as_array().unwrap().clone()
}

fn count(row: &Value, column: &str) -> u64 {
    row[column].as_u64().unwrap()
}

#[test]
fn the_rows_of_the_strains_add_up_to_those_of_all() {
    let all = rows("bridge");
    let by_strain = rows("bridge --by-strain");
    assert_eq!((all.len(), by_strain.len()), (3, 6));
    for (all, parts) in all.iter().zip(by_strain.chunks(2)) {
        assert!(parts[0]["strains"] == "notrump" && parts[1]["strains"] == "trumps");
        for column in ["shapes", "states", "sets", "bytes", "operations", "raw_states"] {
            assert_eq!(count(&parts[0], column) + count(&parts[1], column), count(all, column), "{column}");
        }
    }
    assert_eq!(count(&by_strain[0], "raw_states"), 52 * 51 * 50 * 49);
    assert_eq!(count(&all[1], "raw_states"), 5 * 1326 * 1225 * 1128 * 1035);
    run(tables(), "stats checkers --by-strain").fails(2, "not an option of checkers");
}

#[test]
fn a_histogram_counts_what_a_dump_lists() {
    for (slice, metric) in [("1m1k-0m1k", "dtw"), ("0m1k-2m0k", "dtc")] {
        let mut listed: BTreeMap<u64, [u64; 2]> = BTreeMap::new();
        for line in run(tables(), &format!("dump checkers {slice} --metric {metric} --json")).ok().lines() {
            let position: Value = serde_json::from_str(line).unwrap();
            if let Some(plies) = position["plies"].as_u64() {
                listed.entry(plies).or_default()[usize::from(position["value"] == "loss")] += 1;
            }
        }
        let histogram = rows(&format!("checkers --distances --only {slice} --metric {metric}"));
        let bin = |row: &Value| (count(row, "plies"), [count(row, "wins"), count(row, "losses")]);
        assert!(listed.len() > 2);
        assert_eq!(histogram.iter().map(bin).collect::<Vec<_>>(), Vec::from_iter(listed));
    }
}

#[test]
fn the_histograms_agree_with_the_tallies_of_every_slice() {
    let histograms = rows("checkers --distances");
    let material = |row: &Value| ["men", "kings", "opp_men", "opp_kings"].map(|column| count(row, column));
    for slice in rows("checkers") {
        let bins = || histograms.iter().filter(|bin| material(bin) == material(&slice));
        for (column, longest) in [("wins", "longest_win"), ("losses", "longest_loss")] {
            assert_eq!(bins().map(|bin| count(bin, column)).sum::<u64>(), count(&slice, column));
            let plies = bins().filter(|bin| count(bin, column) > 0).map(|bin| count(bin, "plies"));
            assert_eq!(plies.max(), slice[longest].as_u64());
        }
    }
}

#[test]
fn a_histogram_needs_distances() {
    run(built(&["checkers --pieces 2"]).path(), "stats checkers --distances").fails(3, "--metric dtw");
    run(built(&["checkers --pieces 2 --metric dtc"]).path(), "stats checkers --distances").ok();
    run(tables(), "stats checkers --distances --only 0m3k-0m2k").fails(3, "--pieces 5 --metric dtw");
    run(tables(), "stats checkers --distances --metric wdl").fails(2, "no distances");
    run(tables(), "stats checkers --metric dtw").fails(2, "--distances");
    run(tables(), "stats bridge --distances").fails(2, "not an option of bridge");
}

/// The figures that docs/method.md sets beside the paper's.
#[test]
fn one_suit_has_the_cells_that_the_manual_says() {
    for (tricks, deals) in [(1, 24), (2, 2520), (3, 369_600)] {
        let dump = run(tables(), &format!("dump bridge {0}{0}{0}{0}-0000-0000-0000", tricks)).ok();
        let fields = |kind: &'static str| dump.lines().filter(move |line| line.starts_with(kind));
        let last = |line: &str| line.rsplit('\t').next().unwrap().to_owned();
        assert_eq!(fields("set\t").map(|set| last(set).parse::<u64>().unwrap()).sum::<u64>(), deals);
        let cells = fields("set\t").count();
        let patterns: usize = fields("class\t0\t").map(|class| last(class).split(" | ").count()).sum();
        let row = format!("| {cells} | {} |\n", setrograde::builders::units::exact(patterns as u128));
        assert!(include_str!("../../docs/method.md").contains(&row), "{row}");
    }
}
