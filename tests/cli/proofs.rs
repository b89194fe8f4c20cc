//! Wrong values under right checksums, and proofs of single positions.

use crate::damaging::overwrite;
use crate::program::{Run, built, files, paste, run, run_with_input, tables};
use serde_json::{Value, json};
use setrograde::Tablebase;
use setrograde::draughts::{Colour, Metric, Outcome, Position, Variant, Wdl};
use setrograde::formats::bridge::{ABSENT, LEAF, SetWriter, Solution};
use setrograde::formats::draughts::{Cut, Runs, Slice, TableId, Tally, outcome_bits, pack_distances};
use setrograde::formats::{Digest, Draft, Manifest, Section, ShardId, Store, bridge};
use setrograde::games::draughts::squares;
use std::path::Path;

/// Replaces a shard's blocks, and makes the directory's records agree.
fn forge(dir: &Path, table: String, blocks: Vec<Vec<u8>>) {
    let store = Store::new(dir);
    let header = store.directory().header(&ShardId { table, number: 0 }).unwrap();
    let mut draft = Draft::new(&store, header.id.clone(), header.shards, header.inputs, header.inputs_content);
    draft.push(Section { content: Digest::of(&blocks), blocks });
    let values = TableId::named(&header.id.table).filter(|id| id.metric() == Metric::Wdl);
    if let Some(id) = values {
        // The blocks are in the packed layout of format 1, which is the simpler. Its migration takes them as they are.
        let tally = Tablebase::open(dir).draughts(id.variant()).tables().tally(Metric::Wdl, id.first()).unwrap();
        draft.publish(Tally::write([tally, Tally::default()])).unwrap();
        run(dir, "convert checkers --to engine").ok();
        return drop(run(dir, "verify --level bytes").ok());
    }
    draft.in_version(header.version).publish(header.summary).unwrap();
    run(dir, "verify --level bytes").fails(1, "not the file that the manifest records");
    Manifest::update(&store, header.id.game(), |_| true).unwrap();
    run(dir, "verify --level bytes").ok();
}

/// The failures that the full check finds, after which its repair must bring back the right bytes.
fn failures_of(build: &str, plant: impl FnOnce(&Path)) -> Vec<Value> {
    let folder = built(&[build]);
    let right = files(folder.path());
    plant(folder.path());
    let found = run(folder.path(), "verify --level full --json");
    found.fails(1, "a value is wrong");
    let failures = serde_json::from_str::<Value>(&found.out).unwrap()["failures"].as_array().unwrap().clone();
    assert!(failures.iter().all(|failure| failure["block"].is_u64() && failure["stored"] != failure["right"]));
    paste(failures[0]["repair"].as_str().unwrap());
    assert!(files(folder.path()) == right);
    failures
}

/// Packs the tables, and forges one. `change` gets each shape's rows and the nodes of its longest suit.
fn plant_bridge(dir: &Path, mut change: impl FnMut(&Solution, &mut [u8], &mut [[u32; 4]])) {
    run(dir, "convert bridge --to packed").ok();
    let (level, mut writer) = (bridge::Level { tricks: 2, trumps: true }, SetWriter::new(None).unwrap());
    for solution in Tablebase::open(dir).bridge().tables().set_block(level, 0, 0).unwrap().solutions() {
        let (mut rows, mut nodes, mut classifiers) =
            (solution.rows.to_vec(), solution.classifiers[0].nodes.to_vec(), solution.classifiers);
        change(&solution, &mut rows, &mut nodes);
        classifiers[0].nodes = &nodes;
        assert!(writer.push(&Solution { rows: &rows, classifiers, ..solution }).unwrap().is_none());
    }
    forge(dir, level.table(bridge::Layout::Sets), writer.end_block().unwrap().unwrap().blocks);
}

#[test]
fn one_wrong_cell_or_edge_is_found() {
    for (is_cell, mut skipped) in [(true, 0), (true, 2), (false, 0), (false, 2)] {
        let mut shape = String::new();
        let failures = failures_of("bridge --tricks 2", |dir| {
            plant_bridge(dir, |solution, rows, nodes| {
                let Some(root) = nodes.last_mut().filter(|_| solution.classifiers[0].classes > 1) else { return };
                // The two opponents often lead to one class, so no class is lost if one is sent elsewhere.
                if root[1] != root[3] || !(LEAF + 1..ABSENT).contains(&root[3]) {
                    return;
                } else if skipped == 0 {
                    shape = solution.shape.to_string();
                    if is_cell { rows[1] = (rows[1] + 1) % 3 } else { root[3] = LEAF }
                }
                skipped -= 1;
            })
        });
        let [failure] = &failures[..] else { panic!("{failures:?}") };
        let position = failure["position"].as_str().unwrap().replace('"', "'");
        let right = run(tables(), &format!("probe bridge {position} --json")).json()["value"].to_string();
        assert_eq!(failure["right"], right);
        assert!(run(tables(), &format!("dump bridge {position}")).ok().contains(&shape));
    }
}

#[test]
fn a_sample_finds_many_wrong_cells() {
    let folder = built(&["bridge --tricks 2"]);
    plant_bridge(folder.path(), |solution, rows, _| rows[0] = (rows[0] + u8::from(solution.sets() > 8)) % 3);
    run(folder.path(), "verify bridge --seed 1").fails(1, "a value is wrong");
}

/// Rewrites the table of a king against a king, which is one block.
fn plant_checkers(dir: &Path, metric: Metric, change: impl Fn(&Position, Outcome) -> Outcome) {
    let (tablebase, slice) = (Tablebase::open(dir), "1k-1k".parse::<Slice>().unwrap());
    let (tables, mut cells) = (tablebase.draughts(Variant::English), vec![None; 64 * 64]);
    let kings: Vec<_> = tables.tables().lists().of(slice.mover).unwrap().iter(0).collect();
    for (row, column) in (0..32).flat_map(|row| (0..32).map(move |column| (row, column))) {
        let white = kings[column].turned(Variant::English.board());
        let position = Position::new(Variant::English, Colour::Black, kings[row], white).ok();
        cells[64 * row + column] = position
            .filter(|position| !position.must_capture())
            .map(|position| change(&position, tables.outcome(&position, metric).unwrap()));
    }
    assert_eq!(Cut::new(metric, [32, 32]).blocks(), 1);
    let word = |cells: &[Option<Outcome>]| {
        let bits = |least| {
            cells.iter().rev().fold(0, |bits, cell| bits << 1 | u64::from(cell.is_some_and(|c| c.wdl >= least)))
        };
        [Wdl::Win, Wdl::Draw, Wdl::Loss].map(bits)
    };
    let block = match metric {
        Metric::Wdl => Runs::find(cells.chunks(64).map(word)).write(false),
        _ => {
            let drawn = |cells: &[Option<Outcome>; 64]| outcome_bits(&cells.map(|cell| cell.unwrap_or(Outcome::DRAW)));
            let stored: Vec<u64> = cells.chunks(64).map(|cells| word(cells)[2]).collect();
            pack_distances(1, &stored, &cells.as_chunks().0.iter().map(drawn).collect::<Vec<_>>())
        }
    };
    forge(dir, TableId::new(Variant::English, metric, slice).name(), vec![block]);
}

#[test]
fn one_wrong_value_or_distance_is_found() {
    // A king cannot keep another from the double corner, but from 13 it traps one on 2.
    for (metric, fen, wrong) in [
        (Metric::Wdl, "B:WK1:BK32", Wdl::Win),
        (Metric::Wdl, "B:WK1:BK32", Wdl::Loss),
        (Metric::Wdl, "B:WK13:BK2", Wdl::Draw),
        (Metric::Dtw, "B:WK13:BK2", Wdl::Win),
        (Metric::Dtc, "B:WK13:BK2", Wdl::Win),
    ] {
        let failures = failures_of(&format!("checkers --only 1k-1k --rules none --metric {}", metric.name()), |dir| {
            plant_checkers(dir, metric, |position, right| match position.to_string() == fen {
                true => Outcome { wdl: wrong, plies: right.plies + 2 },
                false => right,
            })
        });
        assert!(failures.iter().any(|failure| failure["position"] == format!("\"{fen}\"")), "{failures:?}");
        assert_eq!(failures.len(), 2, "only it, and itself with the colours swapped");
    }
}

#[test]
fn drawn_cycles_labelled_won_and_lost_are_found() {
    let failures = failures_of("checkers --only 1k-1k --rules none", |dir| {
        // Every move changes the parity of the rows, so these labels agree with every successor.
        plant_checkers(dir, Metric::Wdl, |position, right| {
            let kings = squares(position.pieces(Colour::Black).kings | position.pieces(Colour::White).kings);
            let rows: usize = kings.map(|bit| Variant::English.coordinates(bit).0).sum();
            if right.wdl == Wdl::Draw { Outcome { wdl: [Wdl::Win, Wdl::Loss][rows % 2], plies: 0 } } else { right }
        });
        let sample = run(dir, "verify --json --samples 2000 --seed 1");
        let sample: Value = serde_json::from_str(&sample.out).unwrap();
        let near =
            sample["checks"].as_array().unwrap().iter().find(|c| c["what"].as_str().unwrap().contains("successors"));
        assert_eq!(near.unwrap()["failed"], 0);
    });
    assert!(failures.iter().all(|failure| failure["right"] == "draw"));
}

#[test]
fn a_proof_resumes_until_a_table_changes() {
    let folder = built(&["checkers --pieces 3"]);
    let first = "verify checkers --level full --shard checkers/wdl-0m1k-0m1k.0000.sgt";
    run(folder.path(), first).ok();
    assert!(run(folder.path(), "status").ok().contains("checkers proof: "));
    assert!(run(folder.path(), "verify --level full").ok().contains("1 shards were proved by earlier runs"));
    run(folder.path(), first).ok();
    let file = folder.path().join("checkers/wdl-0m1k-0m1k.0000.sgt");
    overwrite(&file, std::fs::read(&file).unwrap());
    assert!(!run(folder.path(), "verify --level full").ok().contains("earlier runs"));
    assert!(run(folder.path(), "verify checkers --level full --only 1k-1k").ok().contains("992 checked"));
}

#[test]
fn a_part_that_is_not_there_is_not_taken_for_an_empty_directory() {
    let folder = built(&["checkers --pieces 2", "bridge --tricks 1", "awari --stones 2"]);
    for (game, part) in [("checkers", "3k-2k"), ("checkers", "kings"), ("bridge", "sets-2-trumps"), ("awari", "9")] {
        run(folder.path(), &format!("verify {game} --level full --only {part}")).fails(2, "--only names no finished");
    }
}

fn check(proof: &Value) -> Run {
    run_with_input(Path::new("/no/tables"), "verify --proof -", proof.to_string().as_bytes())
}

#[test]
fn strategies_pass_and_spoiled_ones_fail() {
    for (position, value, graphs) in [
        ("bridge 'N:KJ..5. QT...T 5..A.9 97.9..' --strain NT --leader S", json!(3), 2),
        ("bridge 'N:AQ... K2... 54... 63...' --strain S --leader S --played S4", json!(1), 2),
        ("checkers W:WK18,K19:B3,K32", json!("win"), 1),
        ("checkers B:WK27:BK20", json!("loss"), 1),
        ("checkers W:WK4,K19:BK11,26", json!("draw"), 2),
    ] {
        let proof = run(tables(), &format!("probe {position} --proof")).json();
        assert_eq!((&proof["value"], proof["graphs"].as_array().unwrap().len()), (&value, graphs));
        check(&proof).ok();
        let nodes = proof["graphs"][0]["nodes"].as_array().unwrap();
        let node = nodes.iter().rposition(|node| !node["moves"][0].is_null()).unwrap();
        let first_move = format!("/graphs/0/nodes/{node}/moves/0");
        for (path, spoiled) in [
            ("/value".into(), if value.is_u64() { json!(0) } else { json!(if graphs == 1 { "draw" } else { "win" }) }),
            (format!("/graphs/0/nodes/{node}/moves"), json!([])),
            (format!("{first_move}/0"), json!("1-32")),
            (format!("{first_move}/1"), json!(node)),
            (format!("{first_move}/1"), json!(1 << 30)),
        ] {
            let mut proof = proof.clone();
            *proof.pointer_mut(&path).unwrap() = spoiled;
            check(&proof).fails(1, "FAILED");
        }
    }
    check(&json!({"game": "bridge"})).fails(2, "this is no proof");
    run(built(&["checkers --only 1k-1k"]).path(), "probe checkers B:WK27:BK20 --proof").fails(3, "--metric dtw");
}

#[test]
fn a_strategy_that_only_never_loses_is_no_win() {
    let mut proof = run(tables(), "probe checkers B:WK1:BK32 --proof").json();
    proof["graphs"].as_array_mut().unwrap().pop();
    (proof["value"], proof["graphs"][0]["claim"]) = (json!("win"), json!("Black wins"));
    check(&proof).fails(1, "play can go on for ever");
}
