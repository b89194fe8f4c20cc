//! What `verify` found, for people and for programs.

use crate::games::Game;
use crate::output::{command, shell_word};
use serde_json::json;
use setrograde::Tablebase;
use setrograde::builders::units;
use setrograde::formats::ShardId;
use setrograde::verify::{Failure, Report};

/// A wrong value has right checksums, so the file must go before a build will replace it.
pub fn repair(game: &dyn Game, failure: &Failure, tables: &Tablebase) -> String {
    let dir = tables.directory().root();
    let remove = format!("rm -f -- {}", shell_word(&dir.join(&failure.file).to_string_lossy()));
    let table = match ShardId::from_file(&failure.file) {
        None if failure.file.contains('/') => None,
        // Any build writes the directory's records again.
        None => tables.directory().shards(game.name()).ok().and_then(|ids| ids.into_iter().next()),
        id => id,
    };
    match table.and_then(|id| game.build_arguments(&id.table)) {
        Some(arguments) => format!("{remove} && {}", command(format!("build {} {arguments}", game.name()), dir)),
        None => remove,
    }
}

pub fn to_json(report: &Report, repairs: &[String], seed: Option<u64>) -> serde_json::Value {
    let mut object = json!(report);
    (object["passed"], object["seed"]) = (report.passed().into(), seed.into());
    for (failure, repair) in object["failures"].as_array_mut().into_iter().flatten().zip(repairs) {
        failure["repair"] = repair.as_str().into();
    }
    object
}

pub fn to_text(report: &Report, repairs: &[String], seed: Option<u64>) -> String {
    let mut lines: Vec<String> = seed.iter().map(|seed| format!("seed {seed}")).collect();
    for check in &report.checks {
        let mut line =
            format!("{}: {} checked, {} wrong", check.what, units::exact(check.checked.into()), check.failed);
        if check.unsettled > 0 {
            line += &format!(", {} unsettled", units::exact(check.unsettled.into()));
        }
        if let Some(rate) = check.rules_out {
            line += &format!("; rules out an error rate of {rate:.1e} (95%)");
        }
        lines.push(line);
    }
    lines.extend(report.notes.iter().map(|note| format!("note: {note}")));
    for (failure, repair) in report.failures.iter().zip(repairs) {
        let block = failure.block.map(|block| format!(", block {block}")).unwrap_or_default();
        lines.push(format!("FAILED {}{block}: {}", failure.file.escape_debug(), failure.cause));
        let details = [("position", &failure.position), ("stored", &failure.stored), ("right", &failure.right)];
        lines.extend(details.iter().filter_map(|(name, detail)| Some(format!("  {name:<9}{}", detail.as_ref()?))));
        lines.push(format!("  repair   {repair}"));
    }
    lines.push(if report.passed() { "passed" } else { "failed" }.into());
    lines.join("\n")
}
