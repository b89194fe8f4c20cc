#![no_main]

use setrograde_formats::Manifest;
use std::path::{Component, Path};
use std::sync::LazyLock;

static SAMPLES: LazyLock<[Vec<u8>; 1]> = LazyLock::new(|| {
    let mut manifest =
        Manifest::parse(&std::fs::read(setrograde_fuzz::tables().join(Manifest::FILE)).unwrap()).unwrap();
    manifest.tables.retain(|name, _| name.contains("sets-2"));
    [(serde_json::to_string(&manifest).unwrap() + "\n").into_bytes()]
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Ok(manifest) = Manifest::parse(&setrograde_fuzz::text(&*SAMPLES, input)) else { return };
    for (id, record) in manifest.files() {
        assert!(Path::new(&id.to_string()).components().all(|part| matches!(part, Component::Normal(_))));
        assert_eq!(manifest.file(&id), Some(record));
    }
});
