//! The unfinished work in `tests/format-2/unfinished`, from which every later version must go on.
//!
//! The tables are tiny, so those that stand for large tiles are solved with lower [`Thresholds`].

use super::{Endings, Extent, Thresholds};
use crate::{Build, Method};
use setrograde_formats::draughts::Metric;
use setrograde_formats::{Directory, Step};
use setrograde_games::draughts::Variant;
use std::collections::BTreeSet;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

/// One folder of work, with the build that left it.
struct Stopped {
    folder: &'static str,
    recipe: Endings,
    /// Each is part of the names of one kind of file.
    kinds: &'static [&'static str],
}

fn all() -> Vec<Stopped> {
    let with_marks = |variant, slice: &str, metric| {
        Endings::new(variant, Extent::Slice(slice.parse().unwrap()), metric, Method::Setrograde).unwrap()
    };
    let checkers = |slice, metric| with_marks(Variant::English, slice, metric).without_draw_rules();
    let large = |slice, metric, journal| Endings {
        large: Thresholds { tile: 0.0, journal, ..Thresholds::USUAL },
        ..checkers(slice, metric)
    };
    let stopped = |folder, recipe, kinds| Stopped { folder, recipe, kinds };
    vec![
        stopped("solving", checkers("1m2k-0m1k", Metric::Wdl), &[".from-"]),
        stopped("writing", checkers("0m2k-0m1k", Metric::Wdl), &["scratch-", ".from-"]),
        stopped("distances", checkers("0m1k-0m1k", Metric::Dtw), &["scratch-", ".from-"]),
        stopped("marks", with_marks(Variant::Russian, "0m2k-0m1k", Metric::Wdl), &["scratch-", ".from-"]),
        stopped(
            "large-values",
            large("0m2k-0m1k", Metric::Wdl, f64::MAX),
            &["-whole-", "-quiet-", "-blocks-", "-hash"],
        ),
        stopped("large-distances", large("0m1k-0m1k", Metric::Dtw, f64::MAX), &["-whole-", "-quiet-"]),
        stopped("large-journal", large("0m1k-0m1k", Metric::Dtc, 0.0), &["-whole-", "-ply-"]),
    ]
}

/// The files that a build is given have this time, which tells them from those that it writes.
const GIVEN: SystemTime = SystemTime::UNIX_EPOCH;

/// The names of the scratch and the checkpoints that a build has written, and not yet deleted.
fn written(directory: &Directory, game: &str) -> Vec<String> {
    let time = |name: &String| directory.work(game).join(name).metadata().and_then(|file| file.modified());
    let mut names = directory.work_names(game).unwrap();
    names.retain(|name| name.contains(".sgt") && time(name).is_ok_and(|time| time != GIVEN));
    names
}

/// What a build did.
struct Finished {
    /// How many files of scratch and checkpoints it wrote, with a save at every chance.
    saves: usize,
    sums: String,
}

impl Stopped {
    fn path(&self) -> PathBuf {
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/format-2/unfinished").join(self.folder)
    }

    /// Finishes the build from the files whose names are `wanted`.
    fn finish(&self, wanted: impl Fn(&str) -> bool) -> Finished {
        let folder = tempfile::tempdir().unwrap();
        let mut build = Build::new(folder.path());
        build.threads = 1;
        build.checkpoint_every = Duration::ZERO;
        let directory = build.store.directory().clone();
        let game = self.recipe.variant.name();
        std::fs::create_dir_all(directory.work(game)).unwrap();
        for file in self.path().read_dir().unwrap().map(Result::unwrap) {
            if wanted(&file.file_name().to_string_lossy()) {
                let mut copy = File::create(directory.work(game).join(file.file_name())).unwrap();
                copy.write_all(&std::fs::read(file.path()).unwrap()).unwrap();
                copy.set_modified(GIVEN).unwrap();
            }
        }

        let seen = Arc::new(Mutex::new(BTreeSet::new()));
        let shared = seen.clone();
        build.store = build.store.with_faults(move |step| {
            if step == Step::Rename {
                shared.lock().unwrap().extend(written(&directory, game));
            }
            Ok(())
        });
        build.run(&self.recipe, |_| ()).unwrap();
        let saves = seen.lock().unwrap().len();
        Finished { saves, sums: std::fs::read_to_string(folder.path().join("SHA256SUMS")).unwrap() }
    }
}

#[test]
fn every_kind_of_stored_work_is_used_and_leads_to_the_right_tables() {
    for stopped in all() {
        let resumed = stopped.finish(|_| true);
        assert_eq!(resumed.sums, stopped.finish(|_| false).sums, "{}", stopped.folder);
        for kind in stopped.kinds {
            let without = stopped.finish(|name| !name.contains(kind));
            assert!(resumed.saves < without.saves, "{kind} of {} spared no work", stopped.folder);
        }
    }
}
