//! Shows how far long work has come: a bar on a terminal, and a plain line now and then elsewhere.

use crate::output::say;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use setrograde_builders::{Progress, units};

const STEPS: u64 = 1000;

pub struct Meter {
    bar: ProgressBar,
    next_line: f64,
}

impl Meter {
    pub fn new() -> Meter {
        let style = ProgressStyle::with_template("{wide_bar} {msg}").unwrap_or_else(|_| ProgressStyle::default_bar());
        Meter { bar: ProgressBar::new(STEPS).with_style(style).with_finish(ProgressFinish::AndClear), next_line: 0.0 }
    }

    pub fn show(&mut self, progress: &Progress) {
        let line = format!(
            "{:3.0}%, {}/{} shards, {}{} left",
            (100.0 * progress.fraction).floor(),
            progress.shards_done,
            progress.shards,
            if progress.states > 0.0 { format!("{} states/s, ", units::rough(progress.rate())) } else { String::new() },
            progress.seconds_left().map_or("unknown time".into(), units::seconds),
        );
        if !self.bar.is_hidden() {
            self.bar.set_position((progress.fraction * STEPS as f64) as u64);
            self.bar.set_message(line);
        } else if progress.seconds >= self.next_line {
            say(line);
            // Often at first, and once a minute in a build of days.
            self.next_line = progress.seconds + (progress.seconds / 10.0).clamp(2.0, 60.0);
        }
    }
}
