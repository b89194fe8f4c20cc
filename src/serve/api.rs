//! The answers that come from the tables, as JSON text.

use super::Site;
use super::searches::Search;
use setrograde_builders::Status;
use setrograde_catalogue::answers::Coverage;
use setrograde_catalogue::{Answer, Game, Question};
use setrograde_probe::{Result, Tablebase};
use setrograde_schema::{self as schema, Json};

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
    let describe = |game: &Game| schema::Game {
        name: game.name().into(),
        aliases: game.aliases().iter().map(ToString::to_string).collect(),
        title: game.title().into(),
        family: game.family().name().into(),
        // A folder that cannot be listed is for a probe to report. It must not take the whole page away.
        example: game.example(&tables).ok().flatten(),
    };
    schema::Games { games: site.catalogue.games().iter().map(describe).collect() }.to_json().to_string()
}

fn progress(build: &Status) -> schema::BuildProgress {
    schema::BuildProgress {
        name: build.game.clone(),
        finished: build.finished,
        fraction: build.fraction,
        shards: build.shards,
        shards_done: build.shards_done,
        bytes: build.bytes,
        seconds_left: build.seconds_left,
        running: build.running.len(),
        failures: build.failures.len(),
    }
}

/// The games that have tables or builds, or files that cannot be read.
pub fn overview(site: &Site, tables: &Tablebase) -> String {
    let describe = |game: &Game| {
        let survey = game.survey(tables);
        let status = game.status(tables.directory().root());
        schema::GameTables {
            game: game.name().into(),
            coverage: survey.coverage.as_ref().map(Coverage::schema),
            builds: status.as_deref().unwrap_or_default().iter().map(progress).collect(),
            stats: survey.stats.records(),
            error: survey.failure.as_ref().or(status.as_ref().err()).map(|error| site.message(error)),
        }
    };
    let has_any = |game: &schema::GameTables| !game.builds.is_empty() || !game.stats.is_empty() || game.error.is_some();
    let games = site.catalogue.games().iter().map(describe).filter(has_any).collect();
    schema::Overview { games }.to_json().to_string()
}
