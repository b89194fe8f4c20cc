//! `status`.

use crate::choices;
use crate::exit;
use crate::output::print;
use crate::place::Place;
use setrograde_builders::{Run, RunState, Status, units};
use setrograde_catalogue::Game;
use setrograde_formats::Needs;
use setrograde_probe::{Error, Result};

/// A cluster may have hundreds.
const MOST_LISTED: usize = 20;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  setrograde status\n  setrograde status bridge --json")]
pub struct Arguments {
    /// The game [default: all in the directory]
    #[arg(value_parser = choices::any_game())]
    game: Option<Game>,
    /// Write a JSON array, with an object for each game
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(&self, place: &Place) -> Result<exit::Status> {
        let mut all = Vec::new();
        for game in self.game.as_ref().map_or(place.catalogue.games(), std::slice::from_ref) {
            all.extend(game.status(&place.dir)?);
        }
        if all.is_empty() {
            return Err(Error::NotCovered(Needs::AnyTable(self.game.as_ref().map_or("GAME", Game::name))));
        }
        match self.json {
            true => print(serde_json::to_string(&all).unwrap_or_default()),
            false => print(all.iter().flat_map(lines).collect::<Vec<_>>().join("\n")),
        }
        .map(|()| exit::Status::SUCCESS)
    }
}

fn lines(status: &Status) -> Vec<String> {
    let how = match status.seconds_left {
        _ if status.finished => "finished".into(),
        _ if status.running.is_empty() => {
            format!("nothing is running; an estimated {} of CPU left", units::seconds(status.cpu_seconds_left))
        }
        left => format!(
            "{} states/s, {} left",
            units::rough(status.rate),
            left.map_or("unknown time".into(), units::seconds)
        ),
    };
    let mut lines = vec![format!(
        "{}: {:.0}%, {}/{} shards, {}, {how}",
        status.game,
        (100.0 * status.fraction).floor(),
        status.shards_done,
        status.shards,
        units::bytes(status.bytes as f64)
    )];
    for runs in [&status.running, &status.failures] {
        lines.extend(runs.iter().take(MOST_LISTED).map(describe));
        lines
            .extend((runs.len() > MOST_LISTED).then(|| format!("  and {} more: see --json", runs.len() - MOST_LISTED)));
    }
    lines
}

fn describe(run: &Run) -> String {
    let state = match run.state {
        RunState::Running => "running",
        RunState::Interrupted => "interrupted",
        RunState::Lost => "LOST",
        _ => "FAILED",
    };
    let shards = run.shards.iter().map(|(file, fraction)| format!(", {file} at {:.0}%", 100.0 * fraction));
    let error = run.error.as_ref().map(|error| format!(": {error}")).unwrap_or_default();
    // Anyone who can write to the directory can write these words.
    let line = format!("  {state} on {}, process {}{}{error}", run.host, run.pid, shards.collect::<String>());
    line.replace(char::is_control, "?")
}
