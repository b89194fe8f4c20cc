//! Compares two sets of tables on every ending, such as those of the two methods.

use super::deals::{all_holders, deal_suit, position};
use super::{ending, judge};
use crate::Report;
use setrograde_formats::bridge::{GAME, Layout, Level, Shape, Tables};
use setrograde_formats::{Error, Needs, Result};
use setrograde_games::bridge::{Seat, Strain, Suit};
use setrograde_probe::Tablebase;

/// Compares every ending that both have, taking `other` as right. Where there is a choice it sets the setrograde
/// tables of `ours` against the retrograde ones of `other`, so the two may be one directory.
///
/// # Errors
/// If they have no finished level in common, or a table cannot be read.
pub fn compare(ours: &Tablebase, other: &Tablebase) -> Result<Report> {
    let tables = [ours, other].map(|tablebase| tablebase.bridge().tables());
    let [here, there] = tables.map(|tables| tables.directory().root().canonicalize().ok());
    let mut report = Report::default();
    for level in Level::up_to(13) {
        let finished = |side: usize, layouts: [Layout; 2]| {
            let built = |layout| tables[side].census(level, layout).map(|census| census.map(|_| layout)).transpose();
            layouts.into_iter().find_map(built).transpose()
        };
        let layouts = finished(0, [Layout::Sets, Layout::States])?.zip(finished(1, [Layout::States, Layout::Sets])?);
        let Some((layout, other_layout)) = layouts.filter(|(a, b)| a != b || here != there) else { continue };
        let what = format!(
            "{GAME}, {} tricks: every ending, {} against {}",
            level.tricks,
            layout.method(),
            other_layout.method()
        );
        for shard in 0..level.prefixes().len() {
            let shapes = level.shapes(shard);
            let check = |piece: usize| compare_shape(&shapes[piece], tables, [layout, other_layout], &what);
            report = report.and(Report::of_pieces(shapes.len(), &check)?);
        }
    }
    if report.checks.is_empty() {
        return Err(Error::NotCovered(Needs::Pair(GAME)));
    }
    Ok(report)
}

fn compare_shape(shape: &Shape, tables: [&Tables; 2], layouts: [Layout; 2], what: &str) -> Result<Report> {
    let deals = |suit: usize| -> Vec<_> {
        let deal = |holders: Vec<usize>| deal_suit(Suit::ALL[suit], &holders, (2..=14).rev(), Seat::North);
        all_holders(shape.suits()[suit]).into_iter().map(deal).collect()
    };
    let [a, b, c, d] = [0, 1, 2, 3].map(deals);
    let strain = Strain::ALL[shape.trumps().unwrap_or(4)];
    let mut report = Report::of(what);
    for (d, c) in d.iter().flat_map(|d| c.iter().map(move |c| (d, c))) {
        for (b, a) in b.iter().flat_map(|b| a.iter().map(move |a| (b, a))) {
            let position = position([*a, *b, *c, *d], strain, Seat::North)?;
            let right = tables[1].leader_tricks_in(layouts[1], &ending(&position)?)?;
            report.count(judge(tables[0], layouts[0], &position, right)?);
        }
    }
    Ok(report)
}
