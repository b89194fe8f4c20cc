//! Changes a real table, makes its checksums valid again, and reads it in every way. Point `TMPDIR` at a file system
//! in memory, since each run writes a file.
#![no_main]

use setrograde_formats::bridge::Level;
use setrograde_formats::bytes::{Cursor, put_number, put_string};
use setrograde_formats::draughts::format_1::{self, EngineFile, PackedFile};
use setrograde_formats::draughts::{Cut, Face, Lists, Metric, Patch, RunCode, TableId, Tiling};
use setrograde_formats::{Digest, Draft, Section, ShardId, Store};
use setrograde_fuzz::{edit, tables};
use setrograde_probe::finite::{Game, Ranking, awari::Awari, chinese_checkers::ChineseCheckers};
use setrograde_probe::{Access, Options, Tablebase};
use setrograde_verify::bridge;

const TABLES: [&str; 12] = [
    "bridge/sets-2-trumps",
    "bridge/sets-1-trumps",
    "bridge/sets-2-notrump",
    "bridge/states-1-trumps",
    "checkers/wdl-1m1k-0m1k",
    "checkers/wdl-0m1k-0m1k",
    "checkers/engine-1m1k-0m1k",
    "checkers/dtw-0m1k-0m1k",
    "international/wdl-2m0k-0m1k",
    "awari/stones-4",
    "awari/dtw-stones-4",
    "chinese-checkers/size-4-pieces-1",
];

/// Edits inside the zstd frames, which would otherwise refuse nearly every change.
fn edit_stream(block: &[u8], stream: usize, edits: &[u8]) -> Vec<u8> {
    let (mut cursor, mut streams, mut out) = (Cursor(block), Vec::new(), Vec::new());
    while cursor.number().is_ok() {
        streams.push(zstd::decode_all(cursor.string().unwrap()).unwrap());
    }
    let count = streams.len();
    edit(&mut streams[stream % count], edits);
    for stream in streams {
        put_number(&mut out, stream.len() as u64);
        put_string(&mut out, &zstd::bulk::compress(&stream, -5).unwrap());
    }
    out
}

fn read_finite<G: Game>(tables: &Tablebase, game: &G, table: usize, random: &mut fastrand::Rng) {
    let tables = tables.finite(game);
    let _ = tables.tables().tally(table);
    if let Ok(values) = tables.tables().values(table, || Ok(())) {
        assert_eq!(values.len() as u64, game.size(table));
    }
    for position in (0..10).filter_map(|_| game.position(table, random.u64(..game.size(table)))) {
        // Callers negate values, so the least byte must never be one.
        assert_ne!(tables.value(&position).ok(), Some(i8::MIN));
        let _ = [Ranking::Value, Ranking::Distance].map(|ranking| tables.ranked_moves(&position, ranking));
        let _ = tables.best_line(&position);
    }
}

/// As a migration reads a packed file, and a build its scratch.
fn read_packed(tables: &Tablebase, table: TableId) {
    let Ok(Some(file)) = PackedFile::open(tables.directory(), table) else { return };
    let all_lists = Lists::new(table.variant().board());
    for face in Tiling::waves(table).flatten().flat_map(Face::with_reverse) {
        let lists = all_lists.of_slice(face.slice).unwrap();
        let area = Cut::new(table.metric(), all_lists.size(face).unwrap()).area(0);
        let patch = Patch { rules: table.variant().rules(), lists, bands: face.bands, area };
        if let Ok(block) = file.faces.block(file.faces.tiling().first_block(face)) {
            if table.metric() == Metric::Wdl {
                let _ = RunCode::new(&block.bytes).and_then(|code| patch.unpack(&code, &block.bytes));
            } else {
                format_1::unpack_distances(patch.area.map(|side| side.len()), &block.bytes);
            }
        }
    }
}

fn read(tables: &Tablebase, id: &ShardId) {
    let mut random = fastrand::Rng::with_seed(1);
    if id.game() == Awari::NAME {
        read_finite(tables, &Awari, 4, &mut random);
    } else if id.game() == ChineseCheckers::NAME {
        read_finite(tables, &ChineseCheckers, ChineseCheckers::table_of(4, 1).unwrap(), &mut random);
    } else if let Some((level, layout)) = Level::of_table(&id.table) {
        let _ = tables.bridge().tables().census(level, layout);
        let _ = tables.bridge().best_line(&bridge::random_deal(level.tricks, level.trumps, &mut random).unwrap());
        for _ in 0..10 {
            let position = bridge::random_deal(level.tricks, level.trumps, &mut random).unwrap();
            let _ = tables.bridge().at_least(&position, 1);
            tables.bridge().values(&[position], |_, _| ());
            let ending = setrograde_formats::bridge::Ending::of(&position).unwrap();
            assert!(tables.bridge().tables().leader_tricks_in(layout, &ending).unwrap_or(0) <= level.tricks);
        }
        for solution in tables.bridge().tables().set_block(level, 0, 0).iter().flat_map(|block| block.solutions()) {
            for classifier in solution.classifiers {
                assert_eq!(classifier.sizes().iter().sum::<u32>(), classifier.lengths.words());
            }
        }
    } else if let Some(table) = format_1::named(&id.table) {
        let _ = EngineFile::open(tables.directory(), table);
    } else if let Some(table) = TableId::named(&id.table) {
        read_packed(tables, table);
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [table, part, flags, edits @ ..] = input else { return };
    let (store, id) =
        (Store::new(tables()), ShardId { table: TABLES[usize::from(*table) % TABLES.len()].into(), number: 0 });
    let (path, shard) = (store.directory().file(&id), store.directory().open_with(&id, Access::Read).unwrap());
    let (whole, mut header) = (std::fs::read(&path).unwrap(), shard.header().clone());
    let mut blocks: Vec<Vec<u8>> = (0..header.blocks).map(|number| shard.block(number).unwrap().into()).collect();
    // A Bridge shard that is read in place has this mark, and no zstd frames.
    let is_in_place = header.summary.windows(8).any(|mark| mark == [0xff; 8]);
    let has_streams =
        [Awari::NAME, ChineseCheckers::NAME].contains(&id.game()) || id.game() == "bridge" && !is_in_place;
    match part % 8 {
        0 => {}
        1 => edit(&mut header.summary, edits),
        3.. if has_streams => blocks[0] = edit_stream(&blocks[0], usize::from(*part / 8), edits),
        _ => edit(&mut blocks[usize::from(*part / 8) % header.blocks], edits),
    }
    let mut draft = Draft::new(&store, id.clone(), header.shards, header.inputs, header.inputs_content);
    draft.push(Section { blocks, content: Digest::default() });
    draft.in_version(header.version).publish(header.summary).unwrap();
    if part % 8 == 0 {
        let mut bytes = whole.clone();
        edit(&mut bytes, edits);
        let length = bytes.get(12..16).map_or(0, |length| u32::from_le_bytes(length.try_into().unwrap()) as usize);
        if let Some((header, crc)) = bytes.get_mut(..length).and_then(|header| header.split_last_chunk_mut::<4>()) {
            *crc = crc32fast::hash(header).to_le_bytes();
        }
        store.publish_bytes(id.game(), &path, &bytes).unwrap();
        let _ = store.directory().open(&id).and_then(|shard| shard.scan(|_| Ok(())));
    }
    let mut options = Options::default();
    options.access = if flags & 1 == 0 { Access::Mapped } else { Access::Read };
    read(&options.open(tables()), &id);
    store.publish_bytes(id.game(), &path, &whole).unwrap();
});
