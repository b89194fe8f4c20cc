//! The answers under `/api`, as JSON text.

use crate::commands::probe::Question;
use crate::commands::status;
use crate::games::{self, Game};
use serde_json::{Value, json};
use setrograde::games::quote;
use setrograde::{Error, Result, Tablebase};

/// A position and what is asked about it. The parameters are those of `probe`.
fn read(game: &dyn Game, query: &str) -> Result<(Option<String>, Question)> {
    let (mut position, mut question) = (None, Question::default());
    for (name, value) in form_urlencoded::parse(query.as_bytes()) {
        let is_new = match &*name {
            "deal" | "fen" | "position" => position.replace(value.into_owned()).is_none(),
            "strain" => question.strain.replace(value.into()).is_none(),
            "leader" => question.leader.replace(value.into()).is_none(),
            "played" => question.played.replace(value.into()).is_none(),
            "metric" => question.metric.replace(games::draughts::metric(&value)?).is_none(),
            "explain" => !std::mem::replace(&mut question.explain, !["0", "false"].contains(&&*value)),
            _ => true,
        };
        if !is_new {
            return Err(Error::input(format!("{} is given twice: leave one out", quote(&name))));
        }
    }
    question.check(game).map(|()| (position, question))
}

fn answer(game: &dyn Game, tables: &Tablebase, query: &str, without_line: bool) -> Result<Value> {
    let (position, question) = read(game, query)?;
    let absent = || Error::input("the position is missing: add deal= for Bridge, fen= for draughts, or else position=");
    Ok(game.probe(tables, &position.ok_or_else(absent)?, &Question { without_line, ..question })?.json)
}

pub fn probe(game: &dyn Game, tables: &Tablebase, query: &str) -> Result<String> {
    let mut answer = answer(game, tables, query, true)?;
    answer.as_object_mut().into_iter().for_each(|fields| fields.retain(|name, _| name != "line" && name != "pdn"));
    Ok(answer.to_string())
}

pub fn line(game: &dyn Game, tables: &Tablebase, query: &str) -> Result<String> {
    let answer = answer(game, tables, query, false)?;
    Ok(json!({"value": answer["value"], "line": answer["line"], "pdn": answer["pdn"]}).to_string())
}

pub fn board(game: &dyn Game, query: &str) -> Result<String> {
    let (position, question) = read(game, query)?;
    Ok(game.board(position.as_deref(), &question)?.to_string())
}

pub fn overview(tables: &Tablebase) -> Result<String> {
    let mut all = Vec::new();
    for &game in games::ALL {
        let (builds, stats) = (status::read(tables.directory().root(), &[game])?, game.stats(tables)?);
        let build = |build: &setrograde::builders::Status| {
            json!({
                "name": build.game, "finished": build.finished, "fraction": build.fraction, "shards": build.shards,
                "shards_done": build.shards_done, "bytes": build.bytes, "seconds_left": build.seconds_left,
                "running": build.running.len(), "failures": build.failures.len(),
            })
        };
        if !builds.is_empty() || !stats.rows.is_empty() {
            let (builds, coverage) = (builds.iter().map(build).collect::<Vec<_>>(), game.coverage(tables)?);
            all.push(json!({"game": game.name(), "coverage": coverage, "builds": builds, "stats": stats.json()}));
        }
    }
    Ok(json!({"games": all}).to_string())
}
