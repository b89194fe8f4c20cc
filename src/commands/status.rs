//! `status`.

use crate::choices;
use crate::exit;
use crate::games::{self, Game};
use crate::induction;
use crate::output::print;
use crate::place::Place;
use setrograde::builders::{Run, RunState, Status, units};
use setrograde::formats::{Directory, Needs};
use setrograde::{Access, Error, Result};
use std::path::Path;

/// A cluster may have hundreds.
const MOST_LISTED: usize = 20;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  setrograde status\n  setrograde status bridge --json")]
pub struct Arguments {
    /// The game [default: all in the directory]
    #[arg(value_parser = choices::game())]
    game: Option<&'static dyn Game>,
    /// Write a JSON array, with an object for each game
    #[arg(long)]
    json: bool,
}

/// How each of some games stands, of those that the directory knows.
pub fn read(dir: &Path, games: &[&dyn Game]) -> Result<Vec<Status>> {
    let (proofs, mut all) = (Directory::new(induction::folder(dir), Access::Read), Vec::new());
    for game in games.iter().map(|game| game.name()) {
        all.extend(Status::read(&Directory::new(dir, Access::Read), game)?);
        for name in proofs.names("")? {
            if let Some(mut proof) = Status::read(&Directory::new(proofs.root().join(name), Access::Read), game)? {
                proof.game += " proof";
                all.push(proof);
            }
        }
    }
    Ok(all)
}

impl Arguments {
    pub fn run(&self, place: &Place) -> Result<exit::Status> {
        let all = read(&place.dir, self.game.as_ref().map_or(games::ALL, std::slice::from_ref))?;
        if all.is_empty() {
            return Err(Error::NotCovered(Needs::AnyTable(self.game.map_or("GAME", |game| game.name()))));
        }
        match self.json {
            true => print(serde_json::json!(all)),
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
