//! The full check finds marks that are wrong, though every checksum is right.

use crate::damaging::overwrite;
use crate::files::proof_of;
use setrograde::builders::draughts::{Endings, Extent};
use setrograde::builders::{Build, Method};
use setrograde::draughts::{Metric, Variant};
use setrograde::formats::draughts::marks::Layers;
use setrograde::formats::draughts::{TableId, Tally};
use setrograde::formats::{Draft, Header, Section, Store};
use std::path::Path;

const MEMORY: u64 = 1 << 30;

/// Builds a table of marks, writes it again with a change, and gives what the proof says of it.
fn faults(variant: Variant, slice: &str, change: impl Fn(&mut Header, &mut Vec<Vec<u8>>)) -> Vec<String> {
    let id = TableId::new(variant, Metric::Wdl, slice.parse().unwrap()).marks();
    let folder = tempfile::tempdir().unwrap();
    let endings = Endings::new(variant, Extent::Slice(id.first()), Metric::Wdl, Method::Setrograde).unwrap();
    Build::new(folder.path()).run(&endings, |_| ()).unwrap();
    assert!(proof_of(folder.path(), &id.name(), MEMORY).unwrap().passed());

    forge(folder.path(), id, change);
    let findings = proof_of(folder.path(), &id.name(), MEMORY).unwrap();
    findings.repairs.into_iter().map(|repair| format!("{:?}", repair.failure)).collect()
}

fn forge(dir: &Path, id: TableId, change: impl Fn(&mut Header, &mut Vec<Vec<u8>>)) {
    let shard = Store::new(dir).directory().open(&id.shard(0)).unwrap();
    let mut header = shard.header().clone();
    let mut blocks: Vec<Vec<u8>> = (0..header.blocks).map(|number| shard.block(number).unwrap().into()).collect();
    drop(shard);
    change(&mut header, &mut blocks);

    let elsewhere = tempfile::tempdir().unwrap();
    let store = Store::new(elsewhere.path());
    let mut draft =
        Draft::new(&store, header.id, header.shards, header.inputs, header.inputs_content).in_version(header.version);
    draft.push(Section { blocks, ..Section::default() });
    draft.publish_with_content(header.summary, header.content).unwrap();
    let name = id.shard(0).to_string();
    overwrite(dir.join(&name), std::fs::read(elsewhere.path().join(&name)).unwrap());
}

/// A change to the layers of every block.
fn of_layers(change: impl Fn(&mut Layers)) -> impl Fn(&mut Header, &mut Vec<Vec<u8>>) {
    move |_, blocks| {
        for block in blocks {
            let mut layers = Layers::read(block).unwrap();
            change(&mut layers);
            *block = layers.write();
        }
    }
}

#[track_caller]
fn has(faults: Vec<String>, words: &str) {
    assert!(faults.iter().any(|fault| fault.contains(words)), "{faults:?}");
}

#[test]
fn a_win_that_is_marked_as_quicker_than_it_is_is_found() {
    has(faults(Variant::English, "0m2k-0m1k", of_layers(|layers| layers.idle.clear())), "of the idle count");
    has(faults(Variant::Russian, "1m2k-0m1k", of_layers(|layers| layers.material.clear())), "of the material count");
}

#[test]
fn a_false_curse_is_found() {
    let curse_the_slow = of_layers(|layers| layers.cursed = layers.idle.first().copied().unwrap_or_default());
    has(faults(Variant::English, "0m2k-0m1k", curse_the_slow), "right: Some(\"not cursed\")");
}

#[test]
fn a_false_count_of_curses_is_found() {
    let mut one_win = Tally::default();
    one_win.wins = 1;
    has(
        faults(Variant::English, "0m2k-0m1k", |header, _| {
            header.summary = Tally::write([one_win.clone(), one_win.clone()])
        }),
        "the counts in its header",
    );
}
