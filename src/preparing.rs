//! Before a command makes many probes: tables that came packed are made quick, once.

use crate::exit::Status;
use crate::output::{command, say};
use crate::place::Place;
use crate::work;
use setrograde_builders::{Build, units};
use setrograde_catalogue::{Form, Game};
use setrograde_formats::bridge::ENGINE_TRICKS;
use std::ops::ControlFlow::{self, Break, Continue};

/// Prepares a game's tables if they need it, on so many threads or on every core. Packed tables give the same answers, so
/// no failure ends the command: only a signal does.
pub fn prepare(place: &Place, game: &Game, threads: Option<usize>) -> ControlFlow<Status> {
    // A file that cannot be read is reported by whatever comes to need it.
    if !game.needs_preparing(place.open().directory()).unwrap_or(false) {
        return Continue(());
    }
    let mut build = Build::new(&place.dir).with_access(place.usual_access);
    build.threads = threads.unwrap_or(build.threads);
    let dir = place.dir.display();
    let mut has_begun = false;
    let prepared = work::watched(&build, |watch| {
        game.prepare(&build, |progress| {
            if !std::mem::replace(&mut has_begun, true) {
                say(format_args!("setrograde: putting the packed tables in {dir} in the engine form, this once"));
            }
            watch(progress);
        })
    });
    match prepared {
        Ok(Break(status)) => return Break(status),
        Ok(Continue(forms)) => {
            let bytes: u64 = forms.iter().filter(|done| done.form == Form::Engine).map(|done| done.bytes).sum();
            say(format_args!("setrograde: they are ready, and take {}", units::bytes(bytes as f64)));
        }
        Err(error) => {
            let remedy = command(format!("convert {} --to engine --tricks {ENGINE_TRICKS}", game.name()), &place.dir);
            say(format_args!("setrograde: going on with packed tables, which is slower: {error}"));
            say(format_args!("setrograde: to make them quick later, run: {remedy}"));
        }
    }
    Continue(())
}
