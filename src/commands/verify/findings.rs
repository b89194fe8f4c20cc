//! What `verify` found, for people.

use super::repair::shell_command;
use setrograde_builders::units;
use setrograde_catalogue::{Findings, Repair};
use setrograde_verify::Comparison;
use std::path::Path;

/// The table of a file, which is the start of its name.
fn table_of(file: &str) -> &str {
    file.split('.').next().unwrap_or(file)
}

/// A line for each table and verdict, and then the totals.
fn compared(comparison: &Comparison) -> Vec<String> {
    let Comparison { matched, different, unlisted, .. } = comparison;
    let mut lines = Vec::new();
    for (verdict, files) in [("matches", matched), ("no hash", unlisted), ("DIFFERS", different)] {
        for shards in files.chunk_by(|a, b| table_of(a) == table_of(b)) {
            lines.push(match shards {
                [file] => format!("  {verdict}  {file}"),
                _ => format!("  {verdict}  {}, {} files", table_of(&shards[0]), shards.len()),
            });
        }
    }
    lines.push(format!(
        "published hashes: {} files match, {} differ, and {} have no published hash",
        matched.len(),
        different.len(),
        unlisted.len()
    ));
    lines
}

pub fn to_text(findings: &Findings, dir: &Path) -> String {
    let mut lines: Vec<String> = findings.seed.iter().map(|seed| format!("seed {seed}")).collect();
    for check in &findings.checks {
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
    lines.extend(findings.published.iter().flat_map(compared));
    lines.extend(findings.notes.iter().map(|note| format!("note: {note}")));
    // Failures with one repair stand together, and it follows the last of them.
    for group in findings.repairs.chunk_by(|a, b| a.steps == b.steps) {
        for Repair { failure, .. } in group {
            let block = failure.block.map(|block| format!(", block {block}")).unwrap_or_default();
            lines.push(format!("FAILED {}{block}: {}", failure.file.escape_debug(), failure.cause));
            let details = [("position", &failure.position), ("stored", &failure.stored), ("right", &failure.right)];
            lines.extend(details.iter().filter_map(|(name, detail)| Some(format!("  {name:<9}{}", detail.as_ref()?))));
        }
        lines.push(format!("  repair   {}", shell_command(&group[0], dir)));
    }
    lines.push(if findings.passed() { "passed" } else { "failed" }.into());
    lines.join("\n")
}
