//! A draughts engine on the Hub 2 protocol, which `protocol.txt` of Fabien Letouzey's Scan 3.1 defines.
//!
//! The protocol lets an engine end any search when it likes. So `go ponder` and `go analyze` are `go think`, and
//! `ponder-hit` changes nothing.

mod inbox;
mod level;
mod message;
mod notation;

use crate::output::print;
use crate::place::Place;
use inbox::Inbox;
use level::Level;
use message::{Message, quoted};
use notation::{read_move, read_position, write_line, write_move};
use setrograde_catalogue::Game;
use setrograde_games::quote;
use setrograde_probe::draughts::{Position, Variant};
use setrograde_probe::{Error, Result};
use setrograde_solver::Options;
use setrograde_solver::draughts::{Choice, Limits, Solver};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Instant;

/// Hub's name for International draughts.
const NORMAL: &str = "normal";
const MEGABYTE: usize = 1 << 20;

/// The engine's parameters.
pub struct Settings {
    pub variant: Variant,
    pub tables: PathBuf,
    /// In bytes.
    pub memory: usize,
}

struct Engine<'a> {
    place: &'a Place,
    settings: Settings,
    /// It is made when it is first needed, and again after a change of parameters.
    solver: Option<Solver>,
    /// The positions of the game so far. There are none after a `pos` that was at fault.
    game: Vec<Position>,
    level: Level,
    /// Why the last `variant` was refused, if it was. A move by other rules would be worse than none.
    refusal: Option<Error>,
}

pub fn variant_of(game: &Game) -> Result<Variant> {
    game.variant()
        .ok_or_else(|| Error::input(format!("{} is not draughts: name a game such as international", game.name())))
}

/// As Scan's clients name it.
fn hub_name(variant: Variant) -> &'static str {
    match variant {
        Variant::International => NORMAL,
        Variant::Antidraughts => "losing",
        Variant::Breakthrough => "bt",
        _ => variant.name(),
    }
}

fn hub_names() -> String {
    Variant::ALL.iter().copied().map(hub_name).collect::<Vec<_>>().join(" ")
}

fn info(variant: Variant, choice: &Choice, started: Instant) -> Result<()> {
    let Choice { depth, nodes, line, .. } = choice;
    let men = f64::from(choice.score) / 100.0;
    let seconds = started.elapsed().as_secs_f64();
    let line = quoted(write_line(variant, line));
    print(format_args!("info depth={depth} score={men:.2} nodes={nodes} time={seconds:.3} pv={line}"))
}

impl Engine<'_> {
    fn introduce(&self) -> Result<()> {
        let Settings { variant, tables, memory } = &self.settings;
        print(format_args!("id name=setrograde version={}", env!("CARGO_PKG_VERSION")))?;
        print(format_args!(
            "param name=variant value={} type=enum values={}",
            hub_name(*variant),
            quoted(hub_names())
        ))?;
        print(format_args!("param name=tables value={} type=string", quoted(tables.display())))?;
        print(format_args!("param name=memory value={} type=int min=1 max={}", memory.div_ceil(MEGABYTE), u16::MAX))?;
        print("wait")
    }

    fn set_variant(&mut self, message: &Message) -> Result<()> {
        let value = message.require("value")?;
        let name = if value == NORMAL { Variant::International.name() } else { value };
        let variant = self.place.catalogue.named(name).ok().and_then(Game::variant);
        self.settings.variant = variant.ok_or_else(|| {
            Error::input(format!("the variant {} is not played here: set one of {}", quote(value), hub_names()))
        })?;
        self.game = vec![Position::opening(self.settings.variant)];
        Ok(())
    }

    fn check_variant(&self) -> Result<()> {
        self.refusal.clone().map_or(Ok(()), Err)
    }

    fn set_parameter(&mut self, message: &Message) -> Result<()> {
        let name = message.require("name")?;
        if name == "variant" {
            self.refusal = self.set_variant(message).err();
            self.solver = None;
            return self.check_variant();
        }
        let value = message.require("value")?;
        match name {
            "tables" if !PathBuf::from(value).is_dir() => {
                return Err(Error::input(format!("{value} is no directory: give that of the tables")));
            }
            "tables" => self.settings.tables = value.into(),
            "memory" => self.settings.memory = usize::from(message.number::<u16>("value")?.unwrap_or(1)) * MEGABYTE,
            _ => return Ok(()),
        }
        self.solver = None;
        Ok(())
    }

    fn set_position(&mut self, message: &Message) -> Result<()> {
        // After a fault, a move for the old position would be worse than none.
        self.game.clear();
        self.check_variant()?;
        let variant = self.settings.variant;
        let mut position =
            message.get("pos").map_or(Ok(Position::opening(variant)), |text| read_position(variant, text))?;
        let mut game = vec![position];
        for text in message.get("moves").unwrap_or_default().split_whitespace() {
            position = position.play_unchecked(&read_move(&position, text)?);
            game.push(position);
        }
        self.game = game;
        Ok(())
    }

    fn choose_move(&mut self, inbox: &mut Inbox) -> Result<Choice> {
        self.check_variant()?;
        let started = Instant::now();
        let Settings { variant, tables, memory } = &self.settings;
        let solver = self.solver.get_or_insert_with(|| {
            let mut options = Options::with_tables(Arc::new(self.place.options(None).open(tables)));
            options.memory = *memory;
            Solver::new(&options)
        });
        // A move takes up to two searches, and one `stop` ends both.
        let inbox = Mutex::new(inbox);
        let is_stopped = AtomicBool::new(false);
        let stop = || {
            let should_stop = is_stopped.load(Relaxed) || inbox.lock().is_ok_and(|mut inbox| inbox.should_stop());
            is_stopped.store(should_stop, Relaxed);
            should_stop
        };
        let mut limits: Limits = self.level.for_search()?;
        limits.stop = Some(&stop);
        // If the GUI cannot be written to, the line after the search finds that out.
        let choice = solver.choose_move(&self.game, limits, &mut |choice| drop(info(*variant, choice, started)))?;
        info(*variant, &choice, started).map(|()| choice)
    }

    fn go(&mut self, inbox: &mut Inbox) -> Result<()> {
        let variant = self.settings.variant;
        match self.choose_move(inbox) {
            Ok(Choice { line, .. }) => {
                let ponder = line.get(1).map(|reply| format!(" ponder={}", write_move(variant, reply)));
                print(format_args!("done move={}{}", write_move(variant, &line[0]), ponder.unwrap_or_default()))
            }
            // The GUI waits for `done` whatever has happened.
            Err(error) => complain(&error).and_then(|()| print("done")),
        }
    }

    /// A command that it does not know is ignored, as the protocol asks.
    fn obey(&mut self, message: &Message, inbox: &mut Inbox) -> Result<()> {
        match message.command.as_str() {
            "hub" => self.introduce(),
            "set-param" => self.set_parameter(message),
            "init" => print("ready"),
            "ping" => print("pong"),
            "pos" => self.set_position(message),
            "level" => self.level.set(message),
            "go" => self.go(inbox),
            "new-game" => {
                self.solver.iter_mut().for_each(Solver::forget);
                Ok(())
            }
            inbox::TOO_LONG => {
                // It may have been a new position.
                self.game.clear();
                Err(Error::input("a line is too long: send fewer moves"))
            }
            _ => Ok(()),
        }
    }
}

fn complain(error: &Error) -> Result<()> {
    print(format_args!("error message={}", quoted(error)))
}

/// Serves a GUI until it says `quit`, or goes.
pub fn run(place: &Place, settings: Settings) -> Result<()> {
    let game = vec![Position::opening(settings.variant)];
    let mut engine = Engine { place, settings, solver: None, game, level: Level::default(), refusal: None };
    let mut inbox = Inbox::of_standard_input()?;
    while let Some(message) = inbox.next().filter(|message| message.command != "quit") {
        engine.obey(&message, &mut inbox).or_else(|error| complain(&error))?;
    }
    Ok(())
}
