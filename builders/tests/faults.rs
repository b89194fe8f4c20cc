//! A build must survive the failure of any one write, sync or rename.

use setrograde_builders::{Build, Method, Recipe, Status, bridge, draughts};
use setrograde_formats::draughts::Metric;
use setrograde_formats::{Error, Manifest};
use setrograde_games::draughts::Variant;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

fn build(dir: &Path) -> Build {
    let mut build = Build::new(dir);
    (build.threads, build.checkpoint_every) = (1, Duration::ZERO);
    build
}

fn fail_every_step(recipe: &dyn Recipe) {
    let undisturbed = tempfile::tempdir().unwrap();
    let game = &recipe.plan().game;
    build(undisturbed.path()).run(recipe, |_| ()).unwrap();
    let right = Manifest::read(build(undisturbed.path()).store.directory()).unwrap().unwrap();
    for failing in 0.. {
        let folder = tempfile::tempdir().unwrap();
        let steps = AtomicUsize::new(0);
        let mut faulty = build(folder.path());
        faulty.store = faulty.store.with_faults(move |_| match steps.fetch_add(1, Relaxed) == failing {
            true => Err(std::io::ErrorKind::StorageFull.into()),
            false => Ok(()),
        });
        let Err(error) = faulty.run(recipe, |_| ()) else {
            return assert!(failing > 8 * recipe.plan().shards().count(), "only {failing} steps");
        };
        assert!(matches!(error, Error::Io(_)) && error.to_string().contains("nothing finished is lost"), "{error}");
        let directory = faulty.store.directory();
        let finished = directory.shards(game).unwrap().len();
        if let Some(status) = Status::read(directory, game).unwrap() {
            assert_eq!(status.failures[0].error, Some(error.to_string()));
        }
        assert_eq!(build(folder.path()).run(recipe, |_| ()).unwrap().kept, finished, "step {failing}");
        assert_eq!(Manifest::read(directory).unwrap().as_ref(), Some(&right), "step {failing}");
        right.check_sums(directory).unwrap();
        right.files().for_each(|(id, _)| right.check(directory, &directory.open(&id).unwrap()).unwrap());
        assert_eq!(directory.work_names(game).unwrap(), ["plan.json"], "step {failing}");
    }
}

#[test]
fn bridge_survives() {
    for method in [Method::Setrograde, Method::Retrograde] {
        fail_every_step(&bridge::Endings::new(2, method, bridge::Strains::NoTrump).unwrap());
    }
}

#[test]
fn checkers_survives() {
    let extent = draughts::Extent::Pieces(2);
    fail_every_step(&draughts::Endings::new(Variant::English, extent, Metric::Dtw, Method::Setrograde).unwrap());
}
