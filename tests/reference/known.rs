//! The answers in `known.tsv`. They are part of the project, so this test is never skipped.

use crate::{bridge, draughts, finite, tables};
use setrograde::Result;
use setrograde::bridge::{Card, Deal};
use setrograde::builders::draughts::Extent;
use setrograde::builders::{self, Method};
use setrograde::draughts::{Metric, Position, Variant};
use setrograde::finite::awari::Awari;
use setrograde::finite::chinese_checkers::ChineseCheckers;
use setrograde::formats::draughts::Slice;
use setrograde::solver::{Options, Pool};
use std::collections::BTreeSet;

fn spaced(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(" ")
}

/// The solver's answer. The tables must agree with it, if they cover the position.
fn bridge_answer(question: &str, subject: &str) -> Result<String> {
    let mut pool = Pool::new(&Options::default(), 1);
    if question == "table" {
        let deal: Deal = subject.parse()?;
        return Ok(spaced(pool.tables(&[deal]).remove(0)?.cells()));
    }
    let [deal, strain, leader, played] = subject.split('/').collect::<Vec<_>>()[..] else { panic!("{subject}") };
    let played = Card::parse_list(played)?;
    let position = setrograde::bridge::Position::after(deal.parse()?, strain.parse()?, leader.parse()?, &played)?;
    let value = pool.solver().value(&position)?.to_string();
    let scores = bridge::scores(pool.solver().moves(&position)?);
    if position.tricks() <= 3 {
        let tables = tables(&builders::bridge::Endings::new(3, Method::Setrograde, builders::bridge::Strains::All)?);
        assert_eq!(tables.bridge().value(&position)?.to_string(), value, "{subject}");
        assert_eq!(bridge::scores(tables.bridge().moves(&position)?), scores, "{subject}");
    }
    Ok(if question == "scores" { scores } else { value })
}

fn draughts_answer(variant: Variant, question: &str, subject: &str) -> Result<String> {
    if question == "paths" || question == "moves" {
        let (plies, fen) = subject.split_once(' ').unwrap();
        let merged = question == "moves";
        return Ok(draughts::perft(&Position::from_fen(variant, fen)?, plies.parse().unwrap(), merged).to_string());
    }
    let position = Position::from_fen(variant, subject)?;
    let metric = if question == "plies" { Metric::Dtw } else { Metric::Wdl };
    let extent = Extent::Slice(Slice::of([position.mover(), !position.mover()].map(|side| position.pieces(side))));
    let tables = tables(&builders::draughts::Endings::new(variant, extent, metric, Method::Setrograde)?);
    let outcome = tables.draughts(variant).outcome(&position, metric)?;
    Ok(if metric == Metric::Dtw { format!("{} {}", outcome.wdl, outcome.plies) } else { outcome.wdl.to_string() })
}

fn awari_answer(subject: &str) -> Result<String> {
    let (stones, value) = subject.split_once(' ').unwrap();
    let stones = stones.parse().unwrap();
    let tables = tables(&builders::finite::Endings::new(Awari, [stones])?);
    let (tally, _) = tables.finite(&Awari).tables().tally(stones)?;
    Ok(tally.positions[&value.parse().unwrap()].to_string())
}

fn chinese_checkers_answer(subject: &str) -> Result<String> {
    let (size, pieces) = subject.split_once(' ').unwrap();
    let table = ChineseCheckers::table_of(size.parse().unwrap(), pieces.parse().unwrap())?;
    let tables = tables(&builders::finite::Endings::new(ChineseCheckers, [table])?);
    let (tally, _) = tables.finite(&ChineseCheckers).tables().tally(table)?;
    Ok(spaced(finite::as_published(&tally)))
}

#[test]
fn every_game_gives_the_known_answers() {
    let mut games = BTreeSet::new();
    for line in include_str!("known.tsv").lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let [game, question, subject, known] = line.split('\t').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let answer = match game {
            "bridge" => bridge_answer(question, subject),
            "awari" => awari_answer(subject),
            "chinese-checkers" => chinese_checkers_answer(subject),
            variant => draughts_answer(Variant::named(variant).unwrap(), question, subject),
        };
        assert_eq!(answer.map_err(|error| error.to_string()), Ok(known.into()), "{line}");
        games.insert(game);
    }
    assert_eq!(games.len(), Variant::ALL.len() + ["bridge", "awari", "chinese-checkers"].len());
}
