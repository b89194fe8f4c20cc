//! Changes the snapshot of a table that is half solved. It must then be refused, or give the very same cells. With its
//! checksum made valid again it may give any cells, but a build must still come to an end from them.
#![no_main]

use setrograde_builders::{Build, finite::Endings};
use setrograde_formats::finite::Snapshot;
use setrograde_formats::{Header, ShardId};
use setrograde_games::finite::{Game, awari::Awari};
use std::sync::LazyLock;

const STONES: usize = 4;
const SAVED: &[u8] = include_bytes!("../../tests/format-1/unfinished/awari/work/awari/stones-4.0000.sgt.snapshot.part");

struct Place {
    build: Build,
    recipe: Endings<Awari>,
    header: Header,
    _folder: tempfile::TempDir,
}

static PLACE: LazyLock<Place> = LazyLock::new(|| {
    let folder = tempfile::tempdir().unwrap();
    let mut build = Build::new(folder.path());
    build.threads = 1;
    let recipe = Endings::new(Awari, [STONES]).unwrap();
    build.run(&recipe, |_| ()).unwrap();
    let id = ShardId { table: format!("awari/stones-{STONES}"), number: 0 };
    let header = build.store.directory().header(&id).unwrap();
    Place { build, recipe, header, _folder: folder }
});

static SAVED_STATE: LazyLock<State> = LazyLock::new(|| load(SAVED).unwrap());

#[derive(PartialEq)]
struct State {
    stage: u64,
    cells: Vec<u16>,
}

/// Puts the bytes in the snapshot's place, and reads them.
fn load(bytes: &[u8]) -> Option<State> {
    let Place { build, header, .. } = &*PLACE;
    std::fs::write(build.store.directory().part_file(&header.id, "snapshot"), bytes).unwrap();
    let mut cells = vec![0; Awari.size(STONES) as usize];
    let snapshot = Snapshot::new(&build.store, header, cells.len() as u64);
    let stage = snapshot.load(cells.len(), |number, cell| cells[number] = cell)?;
    Some(State { stage, cells })
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let saved = &*SAVED_STATE;
    let mut bytes = SAVED.to_vec();
    setrograde_fuzz::edit(&mut bytes, input);
    assert!(load(&bytes).is_none_or(|state| state == *saved));

    let Some((body, crc)) = bytes.split_last_chunk_mut::<4>() else { return };
    *crc = crc32fast::hash(body).to_le_bytes();
    if load(&bytes).is_some() {
        let Place { build, recipe, header, .. } = &*PLACE;
        std::fs::remove_file(build.store.directory().file(&header.id)).unwrap();
        build.run(recipe, |_| ()).unwrap();
    }
});
