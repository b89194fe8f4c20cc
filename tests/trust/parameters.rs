//! Two games of one type, with different parameters, in one directory.

use setrograde::Tablebase;
use setrograde::builders::{Build, finite};
use setrograde::finite::Game;

/// Players take up to `most` of some matches in turn, and whoever cannot has lost.
#[derive(Clone, Copy)]
struct Matches {
    most: u64,
}

impl Game for Matches {
    type Position = u64;
    const NAME: &'static str = "matches";

    fn tables(&self) -> usize {
        1
    }

    fn size(&self, _: usize) -> u64 {
        30
    }

    fn inputs(&self, _: usize) -> Vec<usize> {
        Vec::new()
    }

    fn position(&self, _: usize, index: u64) -> Option<u64> {
        Some(index)
    }

    fn table(&self, _: &u64) -> usize {
        0
    }

    fn index(&self, &left: &u64) -> u64 {
        left
    }

    fn moves(&self, &left: &u64, mut each: impl FnMut(u64, i8)) {
        (1..=self.most.min(left)).for_each(|taken| each(left - taken, 0));
    }

    fn terminal(&self, _: &u64) -> i8 {
        -1
    }

    fn table_name(&self, _: usize) -> String {
        format!("up-to-{}", self.most)
    }
}

#[test]
fn each_reads_its_own_files() {
    let folder = tempfile::tempdir().unwrap();
    let games = [Matches { most: 2 }, Matches { most: 3 }];
    for game in games {
        Build::new(folder.path()).run(&finite::Endings::new(game, [0]).unwrap(), |_| ()).unwrap();
    }
    let tables = Tablebase::open(folder.path());
    for game in &games {
        for left in 0..30 {
            let right = if left % (game.most + 1) == 0 { -1 } else { 1 };
            assert_eq!(tables.finite(game).value(&left).unwrap(), right, "{left} matches, up to {}", game.most);
        }
    }
}
