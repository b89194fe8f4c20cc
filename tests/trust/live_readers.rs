//! A handle that stays open while its files are converted, lost, restored and repaired.

use crate::damaging::overwrite;
use setrograde::bridge::{Form, Position};
use setrograde::builders::{Build, Method, bridge};
use setrograde::verify::bridge::{Search, random_deal};
use setrograde::{Access, Error, Options, Tablebase};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

fn build(dir: &Path) {
    Build::new(dir).run(&bridge::Endings::new(2, Method::Setrograde, bridge::Strains::All).unwrap(), |_| ()).unwrap();
}

fn convert(dir: &Path, form: Form) {
    bridge::Conversion::to(form).run(&Build::new(dir), |_, _| ()).unwrap();
}

/// A handle that keeps no block, so that every probe goes to the file.
fn open(dir: &Path, access: Access) -> Tablebase {
    let mut options = Options::default();
    options.access = access;
    options.memory = 0;
    options.open(dir)
}

fn check_probes(tables: &Tablebase) {
    let mut random = fastrand::Rng::with_seed(2);
    let positions: Vec<Position> = (0..12).map(|round| random_deal(2, round % 2 == 0, &mut random).unwrap()).collect();
    let right: Vec<u8> = positions.iter().map(|position| Search::default().mover_tricks(position)).collect();
    for (position, &tricks) in positions.iter().zip(&right) {
        assert_eq!(tables.bridge().value(position).unwrap().0, tricks);
        assert!(!tables.bridge().at_least(position, tricks + 1).unwrap().holds);
        assert_eq!(tables.bridge().explain(position).unwrap().value.0, tricks);
    }
    tables.bridge().values(&positions, |number, value| assert_eq!(value.unwrap().0, right[number]));
}

#[test]
fn probes_are_right_before_during_and_after_conversions() {
    let folder = tempfile::tempdir().unwrap();
    build(folder.path());
    let readers = [Access::Read, Access::Mapped].map(|access| open(folder.path(), access));
    readers.iter().for_each(check_probes);
    let is_done = AtomicBool::new(false);
    std::thread::scope(|scope| {
        scope.spawn(|| {
            while !is_done.load(Relaxed) {
                check_probes(&readers[0]);
            }
        });
        let converter = scope.spawn(|| {
            for form in [Form::Engine, Form::Packed, Form::Engine] {
                convert(folder.path(), form);
                readers.iter().for_each(check_probes);
            }
        });
        let converted = converter.join();
        is_done.store(true, Relaxed);
        converted.unwrap();
    });
}

#[test]
fn a_file_that_is_restored_or_repaired_is_read_again() {
    let finesse = "N:AQ... 32... 54... K6...".parse().unwrap();
    let finesse = Position::new(finesse, setrograde::bridge::Strain::NoTrump, setrograde::bridge::Seat::South).unwrap();
    for access in [Access::Read, Access::Mapped] {
        let folder = tempfile::tempdir().unwrap();
        build(folder.path());
        let path = folder.path().join("bridge/sets-2-notrump.0000.sgt");
        let sound = std::fs::read(&path).unwrap();
        let tables = open(folder.path(), access);
        std::fs::remove_file(&path).unwrap();
        assert!(matches!(tables.bridge().value(&finesse), Err(Error::Missing(_))));
        // As `cp` leaves it half way, and then with a bad block.
        overwrite(&path, &sound[..sound.len() / 2]);
        assert!(matches!(tables.bridge().value(&finesse), Err(Error::Damaged(_))));
        overwrite(&path, [&sound[..sound.len() - 1], &[!sound[sound.len() - 1]]].concat());
        assert!(matches!(tables.bridge().value(&finesse), Err(Error::Damaged(_))));
        build(folder.path());
        assert_eq!(tables.bridge().value(&finesse).unwrap().0, 2, "{access:?}");
    }
}
