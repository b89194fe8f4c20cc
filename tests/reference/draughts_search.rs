//! Other people's PDN files, and positions above the tables that Kingsrow has solved.

use crate::{path, rows, tables, tell};
use setrograde::builders::Method;
use setrograde::builders::draughts::{Endings, Extent};
use setrograde::draughts::{Metric, Position, Variant, Wdl};
use setrograde::solver::Options;
use setrograde::solver::draughts::pdn::{Game, Records};
use setrograde::solver::draughts::{Limits, Pool, Solver};

fn games(variant: Variant, file: &str) -> Vec<Game> {
    let file = std::fs::File::open(path(&format!("draughts/pdn/{file}.pdn"))).unwrap();
    Records::new(variant, file).filter_map(|record| record.unwrap().game).collect()
}

fn options(variant: Variant, extent: Extent) -> Options {
    Options::with_tables(tables(&Endings::new(variant, extent, Metric::Wdl, Method::Setrograde).unwrap()).into())
}

#[test]
#[ignore = "needs the reference data"]
fn every_pdn_file_is_read() {
    for (variant, file, records, faults) in [
        (Variant::English, "OCA_2.0", 43, 0),
        (Variant::English, "beginner", 58, 1),
        (Variant::English, "goulds", 262, 1),
        (Variant::International, "wk2003", 23, 0),
        (Variant::International, "kurnik", 4, 0),
        (Variant::International, "windragon", 1, 0),
        (Variant::Russian, "ussr1947", 153, 0),
        // One has a capture with two meanings, which no later move settles.
        (Variant::Italian, "campionato-assoluto-2005", 53, 1),
        // One does not say who is to move.
        (Variant::International, "fen", 3, 1),
        (Variant::International, "variation", 1, 0),
        (Variant::International, "linecomment", 1, 0),
        (Variant::International, "movestrength", 1, 0),
        (Variant::International, "unicode", 1, 0),
    ] {
        let games = games(variant, file);
        let fault = |game: &Game| game.start.clone().err().or(game.stop.clone().map(|stop| stop.cause));
        let errors: Vec<_> = games.iter().filter_map(fault).collect();
        assert_eq!((games.len(), errors.len()), (records, faults), "{file}: {errors:?}");
    }
}

#[test]
#[ignore = "needs the reference data"]
fn the_mistakes_of_newcastle_1849_are_found() {
    let games = games(Variant::English, "OCA_2.0");
    let game = games.iter().find(|game| game.tag("Event") == Some("Newcastle 1849, game 4")).unwrap();
    let report = Solver::new(&options(Variant::English, Extent::PiecesAndPerSide(6, 3)))
        .report(game, true, Limits::nodes(300_000))
        .unwrap();
    let mistakes = report.review.unwrap().mistakes;
    let found: Vec<_> = mistakes
        .iter()
        .map(|found| (found.ply, found.position.notation(&found.played), found.before, found.after))
        .collect();
    assert!(found.contains(&(80, "16-12".into(), Wdl::Draw, Wdl::Loss)), "{found:?}");
    assert!(found.contains(&(83, "27-23".into(), Wdl::Win, Wdl::Draw)), "{found:?}");
}

#[test]
#[ignore = "needs the reference data"]
fn no_bound_contradicts_kingsrow() {
    for (variant, name) in
        [(Variant::English, "english"), (Variant::Italian, "italian"), (Variant::International, "international")]
    {
        let file = format!("draughts/{name}_kingsrow_positions.tsv");
        let rows = rows(&file);
        let positions: Vec<Position> = rows.iter().map(|row| Position::from_fen(variant, &row[0]).unwrap()).collect();
        let mut settled = 0;
        for (row, solution) in
            rows.iter().zip(Pool::new(&options(variant, Extent::Pieces(3)), 0).solve(&positions, Limits::nodes(20_000)))
        {
            let solution = solution.unwrap();
            let value = [Wdl::Loss, Wdl::Draw, Wdl::Win].into_iter().find(|value| value.to_string() == row[1]).unwrap();
            assert!(solution.at_least <= value && value <= solution.at_most, "{row:?}");
            settled += usize::from(solution.value().is_some());
        }
        tell(format!("{file}: a search settles {settled} of {} rows, and no bound is wrong", rows.len()));
        assert!(settled > 0);
    }
}
