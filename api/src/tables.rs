//! The games, and what there is of their tables.

use crate::Host;
use setrograde_catalogue::Game;
use setrograde_catalogue::answers::Coverage;
use setrograde_probe::Tablebase;
use setrograde_schema::{self as schema, Json};

/// Every game, whether or not it has tables.
pub fn games(host: &dyn Host) -> String {
    let tables = host.tables();
    let describe = |game: &Game| schema::Game {
        name: game.name().into(),
        aliases: game.aliases().iter().map(ToString::to_string).collect(),
        title: game.title().into(),
        family: game.family().name().into(),
        starts: game.variant().map(|variant| variant.rules().starts.name().to_lowercase()),
        // A folder that cannot be listed is for a probe to report. It must not take the whole page away.
        example: game.example(&tables).ok().flatten(),
    };
    schema::Games { games: host.catalogue().games().iter().map(describe).collect() }.to_json().to_string()
}

/// The games that have tables or builds, or files that cannot be read.
pub fn overview(host: &dyn Host, tables: &Tablebase) -> String {
    let describe = |game: &Game| {
        let survey = game.survey(tables);
        let builds = host.builds(game);
        schema::GameTables {
            game: game.name().into(),
            coverage: survey.coverage.as_ref().map(Coverage::schema),
            stats: survey.stats.records(),
            error: survey.failure.as_ref().or(builds.as_ref().err()).map(|error| host.message(error)),
            builds: builds.unwrap_or_default(),
        }
    };
    let has_any = |game: &schema::GameTables| !game.builds.is_empty() || !game.stats.is_empty() || game.error.is_some();
    let games = host.catalogue().games().iter().map(describe).filter(has_any).collect();
    schema::Overview { games }.to_json().to_string()
}
