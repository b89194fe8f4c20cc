//! "Not covered", with advice that can be followed.

use super::build_arguments;
use crate::output::{command, is_implied, shell_word};
use setrograde_builders::{Build, units};
use setrograde_catalogue::{Advice, Catalogue, Cover, Estimate, Family, Question};
use setrograde_formats::{Error, Needs};
use std::path::Path;

/// Who reads the advice.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reader {
    /// Whoever ran this program. Commands are spelt to be pasted, with the directory.
    User,
    /// A client of the server. It is told the program's name, but where that and the tables are is none of its business.
    Client { program: &'static str },
}

fn cost(estimate: &Estimate) -> String {
    let time = match estimate.cpu_seconds {
        ..1.0 => "1 s".into(),
        seconds => units::seconds(seconds),
    };
    format!(
        "about {time} of CPU, {} of disk and {} of memory",
        units::bytes(estimate.disk),
        units::bytes(estimate.memory)
    )
}

fn solve_arguments(question: &Question) -> String {
    let mut arguments = format!("solve {}", shell_word(question.position));
    for (option, value) in [("strain", question.strain), ("leader", question.leader), ("played", question.played)] {
        if let Some(value) = value.filter(|value| !value.is_empty()) {
            arguments += &format!(" --{option} {}", shell_word(value));
        }
    }
    arguments
}

/// The message for a miss, where `build` has the directory and the machine's means.
pub fn message(catalogue: &Catalogue, needs: Needs, question: &Question, build: &Build, reader: Reader) -> String {
    // Clients share the advice on all misses that need one build, so theirs must not follow the position.
    let mut general = Question::default();
    general.metric = question.metric;
    let advice = catalogue.advise(needs, if reader == Reader::User { question } else { &general }, build);
    let Some(Advice { game, solver, cover, .. }) = advice else { return catalogue.message(&Error::NotCovered(needs)) };
    let solver = solver || reader != Reader::User && game.family() == Family::Bridge;
    let spell = |arguments: String, dir: &Path| match reader {
        Reader::User => command(arguments, dir),
        Reader::Client { program } => format!("{program} {arguments}"),
    };
    let dir = build.store.directory().root();
    // A build makes its directory, but `solve` refuses one that is named and is not there.
    let dir_to_solve = if dir.is_dir() || is_implied(dir) { dir } else { Path::new(".") };
    let mut message = String::from("not covered by the tables: ");
    if let Needs::AnyTable(name) = needs {
        message += &format!("there is no finished table of {name}, so check --dir; ");
    }
    message += &match (cover, needs) {
        (Cover::By(request, estimate), _) => {
            let effect = if matches!(needs, Needs::AnyTable(_)) { "would make a start" } else { "would cover it" };
            format!("`{}` {effect}, with {}", spell(build_arguments(game.name(), &request), dir), cost(&estimate))
        }
        (Cover::TooLargeHere(estimate), _) => {
            format!("a build would take {}, which is more than this machine can spare", cost(&estimate))
        }
        (Cover::Impossible, Needs::OutOfReach { limit, .. }) if solver => limit.to_string(),
        (Cover::Impossible, Needs::OutOfReach { .. }) => needs.to_string(),
        (Cover::Impossible, _) => "no build can make its table".into(),
    };
    if solver && game.family() == Family::Bridge {
        let arguments = if reader == Reader::User { solve_arguments(question) } else { "solve".into() };
        message += &format!("; `{}` gives its value and moves with no tables", spell(arguments, dir_to_solve));
    } else if solver {
        let arguments = format!("solve {} {}", game.name(), shell_word(question.position));
        message +=
            &format!("; `{}` searches for its value with the tables that there are", spell(arguments, dir_to_solve));
    }
    message
}
