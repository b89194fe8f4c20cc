//! The answers under `/api`, as JSON text.

use serde_json::{Value, json};
use setrograde_builders::Status;
use setrograde_catalogue::{Catalogue, Game, Question};
use setrograde_probe::{Result, Tablebase};

pub fn probe(game: &Game, tables: &Tablebase, mut question: Question) -> Result<String> {
    question.without_line = true;
    let mut answer = game.probe(tables, &question)?.to_json();
    if let Some(fields) = answer.as_object_mut() {
        fields.remove("line");
        fields.remove("pdn");
    }
    Ok(answer.to_string())
}

pub fn line(game: &Game, tables: &Tablebase, question: Question) -> Result<String> {
    let answer = game.probe(tables, &question)?.to_json();
    Ok(json!({"value": answer["value"], "line": answer["line"], "pdn": answer["pdn"], "warning": answer["warning"]})
        .to_string())
}

pub fn board(game: &Game, question: Question) -> Result<String> {
    Ok(game.board(&question)?.to_json().to_string())
}

/// Every game, whether or not it has tables.
pub fn games(catalogue: &Catalogue, tables: &Tablebase) -> String {
    let describe = |game: &Game| {
        // A folder that cannot be listed is for a probe to report. It must not take the whole page away.
        let example = game.example(tables).ok().flatten();
        json!({"name": game.name(), "title": game.title(), "family": game.family().name(), "example": example})
    };
    json!({"games": catalogue.games().iter().map(describe).collect::<Value>()}).to_string()
}

/// Without the hosts, processes and messages that `status` shows.
fn build_to_json(build: &Status) -> Value {
    json!({
        "name": build.game,
        "finished": build.finished,
        "fraction": build.fraction,
        "shards": build.shards,
        "shards_done": build.shards_done,
        "bytes": build.bytes,
        "seconds_left": build.seconds_left,
        "running": build.running.len(),
        "failures": build.failures.len(),
    })
}

/// The games that have tables or builds.
pub fn overview(catalogue: &Catalogue, tables: &Tablebase) -> Result<String> {
    let mut all = Vec::new();
    for game in catalogue.games() {
        let builds = game.status(tables.directory().root())?;
        let stats = game.stats(tables)?;
        if !builds.is_empty() || !stats.rows.is_empty() {
            all.push(json!({
                "game": game.name(),
                "coverage": game.coverage(tables)?.to_json(),
                "builds": builds.iter().map(build_to_json).collect::<Value>(),
                "stats": stats.to_json(),
            }));
        }
    }
    Ok(json!({"games": all}).to_string())
}
