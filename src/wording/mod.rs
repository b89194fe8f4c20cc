//! The catalogue's answers in words, for people.

pub mod board;
pub mod bridge;
pub mod draughts;
mod finite;
pub mod miss;
mod odds;
pub mod sheet;

use crate::output::shell_word;
use setrograde_builders::units;
use setrograde_catalogue::answers::{Brief, Coverage, Solved, Summary};
use setrograde_catalogue::{Answer, BuildRequest, Converted, Family, Game, method_name};
use setrograde_probe::draughts::Metric;
use setrograde_probe::{Result, Tablebase};

/// An answer in words, or as JSON.
pub fn answer_as(answer: &Answer, is_json: bool) -> String {
    match answer {
        _ if is_json => answer.to_json().to_string(),
        Answer::Odds(answer) => odds::answer(answer),
        Answer::Suit(odds) => odds::suit(odds),
        Answer::Review(review) => board::review(review),
        Answer::Board(answer) => board::answer(answer).join("\n"),
        Answer::Search(answer) => draughts::search(answer),
        Answer::Bridge(answer) => bridge::answer(answer),
        Answer::Draughts(answer) => draughts::answer(answer),
        Answer::Finite(answer) => finite::answer(answer),
        Answer::Sketch(answer) => bridge::sketch_answer(answer),
        answer => format!("{:#}", answer.to_json()),
    }
}

/// The line of output for a line of a batch that was searched.
pub fn brief(brief: &Brief) -> String {
    match brief {
        Brief::Tricks(tricks) => tricks.to_string(),
        Brief::Spread(spread) => board::range(spread.fewest.tricks, spread.most.tricks, spread.is_proved),
        Brief::AtLeast(holds) => if *holds { "yes" } else { "no" }.into(),
        Brief::Cards(cards) => {
            let value = cards.first().map_or(0, |best| best.tricks.0);
            cards.iter().fold(value.to_string(), |line, scored| format!("{line}\t{}={}", scored.card, scored.tricks))
        }
        Brief::Table(table) => table.cells().iter().map(u8::to_string).collect::<Vec<_>>().join("\t"),
        Brief::TableOfSketch(solved) => board::cells(solved).join("\t"),
        Brief::Bounds(bounds) if bounds.start() == bounds.end() => bounds.start().to_string(),
        Brief::Bounds(_) => "unknown".into(),
        Brief::Solution(answer) => answer.solution.value().map_or("unknown".into(), |value| value.to_string()),
    }
}

/// A distance, with its unit.
fn plies(count: u16) -> String {
    format!("{count} {}", if count == 1 { "ply" } else { "plies" })
}

/// The moves of a line of play, indented, so many to a line of text.
fn lines_of_moves(moves: &[String], in_each: usize) -> impl Iterator<Item = String> {
    moves.chunks(in_each).map(|moves| format!("  {}", moves.join("  ")))
}

/// The heading of a finished build.
pub fn solved(game: &Game, summary: &Summary) -> String {
    let name = game.name();
    match &summary.solved {
        Solved::Bridge { tricks, all_strains, .. } => {
            let strains = if *all_strains { "all five strains" } else { "no-trump" };
            format!("Solved every Bridge ending of up to {} in {strains}", bridge::tricks(*tricks))
        }
        Solved::Draughts { slices, pieces, metric, .. } => {
            format!("Solved {slices} slices of {name} with up to {pieces} pieces, by {}", metric.name())
        }
        Solved::Finite { tables, last, has_distances, .. } => {
            format!(
                "Solved {tables} tables of {name}, up to {last}{}",
                if *has_distances { ", with distances" } else { "" }
            )
        }
        _ => format!("Solved {name}"),
    }
}

/// A line for each form that a conversion has left.
pub fn converted(forms: &[Converted]) -> Vec<String> {
    forms
        .iter()
        .filter(|done| done.shards > 0)
        .map(|done| format!("{:<10}{} shards, {}", done.form.name(), done.shards, units::bytes(done.bytes as f64)))
        .collect()
}

/// What some tables have kept, now that they fit a size.
pub fn fitted(game: &Game, tables: &Tablebase, left_out: &[String]) -> Result<Vec<String>> {
    let Some(first) = left_out.first() else { return Ok(vec!["  kept   every position".into()]) };
    let kept = match game.coverage(tables)? {
        Coverage::Bridge(covered) => {
            format!("up to {} with trumps, and {} in no-trump", bridge::tricks(covered.tricks), covered.no_trump_tricks)
        }
        Coverage::Draughts(by_metric) => {
            let values = by_metric.iter().filter(|(metric, _)| *metric == Metric::Wdl).map(|(_, covered)| covered);
            let words = |covered: &setrograde_probe::draughts::Coverage| match covered.pieces {
                0 => format!("some positions of {} pieces", covered.most_pieces),
                all if all == covered.most_pieces => format!("every position of up to {all} pieces"),
                all => format!("every position of up to {all} pieces, and some of up to {}", covered.most_pieces),
            };
            values.map(words).collect()
        }
        _ => String::new(),
    };
    let count = left_out.len();
    Ok(vec![
        format!("  kept   {kept}: `stats {}` lists the tables", game.name()),
        format!(
            "  left   {count} {} out, from {first} on: those positions are not covered",
            if count == 1 { "table" } else { "tables" }
        ),
    ])
}

/// The arguments that probe one of a game's examples.
pub fn probe_arguments(game: &Game, example: &str) -> String {
    let name = game.name();
    let position = shell_word(example);
    match game.family() {
        Family::Bridge => format!("probe {name} {position} --strain NT --leader S"),
        _ => format!("probe {name} {position}"),
    }
}

/// The arguments that ask for a build.
pub fn build_arguments(game: &str, request: &BuildRequest) -> String {
    let mut arguments = format!("build {game}{}", request.sizes);
    if let Some(method) = request.method {
        arguments += &format!(" --method {}", method_name(method));
    }
    if let Some(part) = &request.only {
        arguments += &format!(" --only {}", shell_word(part));
    }
    if let Some(metric) = request.metric {
        arguments += &format!(" --metric {}", metric.name());
    }
    if let Some(rules) = request.rules {
        arguments += &format!(" --rules {}", rules.name());
    }
    if let Some(form) = request.form {
        arguments += &format!(" --form {}", form.name());
    }
    arguments
}
