//! Real files for the fuzzers to change, so that they need no stored corpus to get past a parser's first check.

use setrograde_builders::{Build, Method, bridge, draughts};
use setrograde_probe::draughts::{Metric, Variant};
use std::path::Path;
use std::sync::OnceLock;

/// A directory with a small table of every layout.
pub fn tables() -> &'static Path {
    static FOLDER: OnceLock<tempfile::TempDir> = OnceLock::new();
    let build = || {
        let folder = tempfile::tempdir().unwrap();
        let (build, extent) = (Build::new(folder.path()), draughts::Extent::Pieces(3));
        for method in [Method::Setrograde, Method::Retrograde] {
            build.run(&bridge::Endings::new(2, method, bridge::Strains::All).unwrap(), |_| ()).unwrap();
        }
        let mut conversion = bridge::Conversion::to(setrograde_probe::bridge::Form::InPlace);
        conversion.fit = Some(30_000);
        conversion.run(&build, |_, _| ()).unwrap();
        let recipe = draughts::Endings::new(Variant::English, extent, Metric::Dtw, Method::Setrograde);
        build.run(&recipe.unwrap(), |_| ()).unwrap();
        let recipe = draughts::Endings::new(Variant::International, extent, Metric::Wdl, Method::Setrograde);
        build.run(&recipe.unwrap().tight_from(2), |_| ()).unwrap();
        folder
    };
    FOLDER.get_or_init(build).path()
}

/// Applies edits of four bytes each: what to do, where, and a value.
pub fn edit(bytes: &mut Vec<u8>, edits: &[u8]) {
    for &[action, low, high, value] in edits.as_chunks().0 {
        let at = usize::from(u16::from_le_bytes([low, high])) % (bytes.len() + 1);
        match action % 8 {
            0 => bytes.truncate(at),
            1 | 2 => bytes.insert(at, value),
            _ if at == bytes.len() => bytes.push(value),
            3 => drop(bytes.remove(at)),
            4 => bytes[at] = bytes[at].wrapping_add(value),
            _ => bytes[at] = value,
        }
    }
}

/// One of some samples with edits, or else the input as it is.
pub fn text(samples: &[impl AsRef<[u8]>], input: &[u8]) -> Vec<u8> {
    let Some((choice @ 128.., edits)) = input.split_first().map(|(choice, edits)| (usize::from(*choice), edits)) else {
        return input.to_vec();
    };
    let mut bytes = samples[choice % samples.len()].as_ref().to_vec();
    edit(&mut bytes, edits);
    bytes
}
