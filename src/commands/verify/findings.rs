//! What `verify` found, for people and for programs.

use super::repair::Repair;
use serde_json::json;
use setrograde::builders::units;
use setrograde::verify::Report;

/// The failures are those of the repairs.
pub fn to_json(report: &Report, repairs: &[Repair], seed: Option<u64>) -> serde_json::Value {
    let with_command = |repair: &Repair| {
        let mut failure = json!(repair.failure);
        failure["repair"] = repair.command.as_str().into();
        failure
    };
    let mut object = json!(report);
    object["failures"] = repairs.iter().map(with_command).collect();
    object["passed"] = repairs.is_empty().into();
    object["seed"] = seed.into();
    object
}

pub fn to_text(report: &Report, repairs: &[Repair], seed: Option<u64>) -> String {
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
    for (number, Repair { failure, command, .. }) in repairs.iter().enumerate() {
        let block = failure.block.map(|block| format!(", block {block}")).unwrap_or_default();
        lines.push(format!("FAILED {}{block}: {}", failure.file.escape_debug(), failure.cause));
        let details = [("position", &failure.position), ("stored", &failure.stored), ("right", &failure.right)];
        lines.extend(details.iter().filter_map(|(name, detail)| Some(format!("  {name:<9}{}", detail.as_ref()?))));
        // Failures with one repair stand together, and it follows the last of them.
        if repairs.get(number + 1).is_none_or(|next| next.command != *command) {
            lines.push(format!("  repair   {command}"));
        }
    }
    lines.push(if repairs.is_empty() { "passed" } else { "failed" }.into());
    lines.join("\n")
}
