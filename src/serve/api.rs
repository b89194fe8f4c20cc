//! The answers that come from the tables, as JSON text.

use super::Site;
use super::searches::Search;
use serde_json::{Value, json};
use setrograde_builders::Status;
use setrograde_catalogue::{Answer, Game, Question};
use setrograde_probe::{Result, Tablebase};

pub fn without_line(answer: &Answer) -> String {
    let mut answer = answer.to_json();
    if let Some(fields) = answer.as_object_mut() {
        fields.remove("line");
        fields.remove("pdn");
    }
    answer.to_string()
}

pub fn line(answer: &Answer) -> String {
    let answer = answer.to_json();
    json!({"value": answer["value"], "line": answer["line"], "pdn": answer["pdn"], "warning": answer["warning"]})
        .to_string()
}

/// A probe of a Bridge deal that may have x's, within the limits of a search.
pub fn sketch(game: &Game, search: &Search, question: &Question) -> Result<Answer> {
    game.check_question(question)?;
    match question.probe_sketch(&search.tables, &search.plain_options())? {
        Some(answer) => Ok(Answer::Sketch(answer)),
        None => game.probe(&search.tables, question),
    }
}

/// Every game, whether or not it has tables.
pub fn games(site: &Site) -> String {
    let tables = site.tables();
    let describe = |game: &Game| {
        json!({
            "name": game.name(),
            "aliases": game.aliases(),
            "title": game.title(),
            "family": game.family().name(),
            // A folder that cannot be listed is for a probe to report. It must not take the whole page away.
            "example": game.example(&tables).ok().flatten(),
        })
    };
    json!({"games": site.catalogue.games().iter().map(describe).collect::<Value>()}).to_string()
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

/// The games that have tables or builds, or files that cannot be read.
pub fn overview(site: &Site, tables: &Tablebase) -> String {
    let mut all = Vec::new();
    for game in site.catalogue.games() {
        let survey = game.survey(tables);
        let status = game.status(tables.directory().root());
        let failure = survey.failure.as_ref().or(status.as_ref().err());
        let builds = status.as_deref().unwrap_or_default();
        if !builds.is_empty() || !survey.stats.rows.is_empty() || failure.is_some() {
            all.push(json!({
                "game": game.name(),
                "coverage": survey.coverage.as_ref().map(|coverage| coverage.to_json()),
                "builds": builds.iter().map(build_to_json).collect::<Value>(),
                "stats": survey.stats.to_json(),
                "error": failure.map(|error| site.message(error)),
            }));
        }
    }
    json!({"games": all}).to_string()
}
