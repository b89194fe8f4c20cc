//! A scanner, and the dump that uses one, against plain probes.

use setrograde::builders::draughts::{Endings, Extent};
use setrograde::builders::{Build, Method};
use setrograde::catalogue::{Catalogue, DumpRequest};
use setrograde::draughts::{Metric, Position, Scanner, Variant, Wdl};
use setrograde::games::draughts::Board;
use setrograde::{Error, Options, Tablebase};

fn built(variant: Variant, slice: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let recipe = Endings::new(variant, Extent::Slice(slice.parse().unwrap()), Metric::Wdl, Method::Setrograde).unwrap();
    Build::new(folder.path()).run(&recipe.without_draw_rules(), |_| ()).unwrap();
    folder
}

fn dump(tables: &Tablebase, variant: Variant, request: &DumpRequest) -> Vec<String> {
    let mut lines = Vec::new();
    let mut keep = |line: std::fmt::Arguments| {
        lines.push(line.to_string());
        Ok(())
    };
    Catalogue::standard().named(variant.name()).unwrap().dump(tables, request, &mut keep).unwrap();
    lines.split_off(1)
}

#[test]
fn a_dump_has_the_values_zugzwangs_and_only_moves_that_probes_find() {
    for &variant in Variant::ALL {
        let slice = match variant.board() {
            _ if !variant.rules().has_kings() => "2m0k-1m0k",
            board if board == Board::SMALL => "1m1k-1m1k",
            _ => "1m1k-0m1k",
        };
        let folder = built(variant, slice);
        let tablebase = Tablebase::open(folder.path());
        let tables = tablebase.draughts(variant);
        let mut request = DumpRequest::default();
        request.part.position = slice;
        let all = dump(&tablebase, variant, &request);
        assert_eq!(all.len() as u64, tables.tables().tally(Metric::Wdl, slice.parse().unwrap()).unwrap().positions());

        let mut zugzwangs = Vec::new();
        let mut only_moves = Vec::new();
        for line in &all {
            let position = Position::from_fen(variant, line.split('\t').next().unwrap()).unwrap();
            let value = tables.value(&position).unwrap();
            assert_eq!(*line, format!("{position}\t{value}"));
            let if_passing = -tables.value(&position.passed()).unwrap();
            zugzwangs.extend((if_passing > value).then(|| format!("{line}\t{if_passing}")));
            if value == Wdl::Win
                && let [best, second, ..] = tables.moves(&position, Metric::Wdl).unwrap()[..]
                && second.outcome.wdl != Wdl::Win
            {
                only_moves.push(format!("{line}\t{}", position.notation(&best.played)));
            }
        }
        assert!(!only_moves.is_empty());
        request.zugzwang = true;
        assert!(dump(&tablebase, variant, &request) == zugzwangs, "{variant:?}");
        request.zugzwang = false;
        request.only_move = true;
        assert!(dump(&tablebase, variant, &request) == only_moves, "{variant:?}");
    }
}

#[test]
fn a_scanner_with_little_memory_or_none_gives_the_same_values() {
    let variant = Variant::Russian;
    let slice = "1m1k-0m2k";
    let folder = built(variant, slice);
    let mut random = fastrand::Rng::with_seed(9);
    // The largest panel fits the second limit, but not with the others.
    for memory in [0, 500_000] {
        let mut options = Options::default();
        options.memory = memory;
        let tablebase = options.open(folder.path());
        let tables = tablebase.draughts(variant);
        let scanner = Scanner::new(tables);
        for _ in 0..20_000 {
            let position =
                setrograde::verify::draughts::random_position(variant, slice.parse().unwrap(), &mut random).unwrap();
            let position = if random.bool() { position } else { position.passed() };
            let value = tables.value(&position).unwrap();
            let bound = Wdl::ALL[random.usize(..3)];
            assert_eq!(scanner.is_at_least(&position, bound).unwrap(), value >= bound, "{position}");
            assert_eq!(scanner.value(&position).unwrap(), value, "{position}");
        }
        assert!(matches!(scanner.value(&Position::opening(variant)), Err(Error::NotCovered(_))));
        assert!(matches!(scanner.value(&Position::opening(Variant::Pool)), Err(Error::Input(_))));
    }
}
