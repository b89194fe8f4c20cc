//! Changes a table of draughts values, marks or distances, makes its checksums valid again, and probes it in every way. A search through wrong
//! values must end too.
#![no_main]

use setrograde_formats::draughts::TableId;
use setrograde_formats::{Digest, Draft, Section, ShardId, Store};
use setrograde_fuzz::{edit, tables_of_format_2};
use setrograde_probe::{Access, Options};
use setrograde_verify::draughts::random_position;

const TABLES: [&str; 8] = [
    "checkers/wdl-0m1k-0m1k",
    "checkers/wdl-1m0k-0m1k",
    "checkers/wdl-1m1k-0m1k",
    "checkers/wdl-0m3k-0m1k",
    "checkers/marks-0m2k-0m1k",
    "russian/marks-0m2k-0m1k",
    "checkers/dtw-0m1k-0m1k",
    "checkers/dtc-0m2k-0m1k",
];

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [table, flags, edits @ ..] = input else { return };
    let store = Store::new(tables_of_format_2());
    let id = ShardId { table: TABLES[usize::from(*table) % TABLES.len()].into(), number: 0 };
    let path = store.directory().file(&id);
    let whole = std::fs::read(&path).unwrap();
    let shard = store.directory().open_with(&id, Access::Read).unwrap();
    let mut header = shard.header().clone();
    let mut blocks: Vec<Vec<u8>> = (0..header.blocks).map(|number| shard.block(number).unwrap().into()).collect();
    edit(if flags & 2 == 0 { &mut blocks[0] } else { &mut header.summary }, edits);
    let mut draft =
        Draft::new(&store, id.clone(), header.shards, header.inputs, header.inputs_content).in_version(header.version);
    draft.push(Section { blocks, content: Digest::default() });
    draft.publish(header.summary).unwrap();

    let mut options = Options::default();
    options.access = if flags & 1 == 0 { Access::Mapped } else { Access::Read };
    let tablebase = options.open(tables_of_format_2());
    let table = TableId::named(&id.table).unwrap();
    let tables = tablebase.draughts(table.variant());
    let mut random = fastrand::Rng::with_seed((*flags).into());
    let draw = |slice| random_position(table.variant(), slice, &mut random).unwrap();
    let positions: Vec<_> = table.slices().flat_map(|slice| [slice; 16]).map(draw).collect();
    tables.values(&positions, |number, value| assert_eq!(value.ok(), tables.value(&positions[number]).ok()));
    let _ = tables.moves(&positions[0], table.metric());
    positions.iter().for_each(|position| _ = tables.outcome(position, table.metric()));
    let _ = tables.verdict(&positions[0].with_clock(u16::from(flags / 4)));
    let _ = tables.tables().tally(table.metric(), table.first());
    store.publish_bytes(id.game(), &path, &whole).unwrap();
});
