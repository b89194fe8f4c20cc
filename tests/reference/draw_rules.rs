//! Russian endings that the rule of 15 moves decides.

use crate::{check_rows, rows};
use setrograde::Tablebase;
use setrograde::builders::Method;
use setrograde::builders::draughts::{Endings, Extent};
use setrograde::draughts::{Metric, Position, Referee, Situation, Variant, Wdl};
use setrograde::solver::Options;
use setrograde::solver::draughts::{Limits, Solver};
use std::sync::Arc;

fn tables() -> Tablebase {
    crate::tables(&Endings::new(Variant::Russian, Extent::Pieces(5), Metric::Wdl, Method::Setrograde).unwrap())
}

#[test]
#[ignore = "needs the reference data"]
fn cursed_wins_are_draws() {
    let tablebase = tables();
    let tables = tablebase.draughts(Variant::Russian);
    let rows = rows("draughts/russian_cursed_wins.tsv");
    check_rows("draughts/russian_cursed_wins.tsv", &rows, rows.len(), |row| {
        let verdict = tables.verdict(&Position::from_fen(Variant::Russian, &row[0])?.into())?;
        assert_eq!([verdict.unlimited.to_string(), verdict.value.to_string()], row[1..], "{row:?}");
        Ok(())
    });
    // `draughts/draw_rules.md` counts 334 by that rule alone. The rule of 30 moves curses two more.
    let by_thirty = ["B:WKa5,f4:Bg7,Kb6,Kg1", "B:Wf4,Ke1:Bg7,Kf2,Kg1"];
    for fen in by_thirty {
        let margin = tables.verdict(&Position::from_fen(Variant::Russian, fen).unwrap().into()).unwrap().margin;
        assert_eq!(margin.map(|margin| (margin.rule.limit(), margin.needed)), Some((60, Some(61))));
    }
    let [cursed, _] = tables.tables().marks().tallies("1m2k-1m1k".parse().unwrap()).unwrap();
    assert_eq!(cursed.wins, 334 + by_thirty.len() as u64);
}

#[test]
#[ignore = "needs the reference data"]
fn the_engine_wins_the_hard_wins_against_the_best_defence() {
    let tablebase = Arc::new(tables());
    let mut engine = Solver::new(&Options::with_tables(tablebase.clone()));
    let mut defence = Referee::new(tablebase.draughts(Variant::Russian));
    let rows = rows("draughts/russian_hard_wins.txt");
    assert!(!rows.is_empty());
    for row in rows {
        let mut now = Situation::from(Position::from_fen(Variant::Russian, &row[0]).unwrap());
        let mut game = vec![now];
        while let Some(reply) = defence.best_move(&now).unwrap() {
            let is_engines = game.len() % 2 == 1;
            assert_eq!(defence.value(&now).unwrap(), if is_engines { Wdl::Win } else { Wdl::Loss }, "{now}");
            let played = match is_engines {
                true => engine.choose_move(&game, Limits::nodes(1000), &mut |_| ()).unwrap().line[0],
                false => reply,
            };
            now = now.play_unchecked(&played);
            game.push(now);
        }
        assert_eq!(game.len() % 2, 0, "{row:?}");
    }
}
