//! The options that say how large a build is. The games declare them, so they are added when the program runs.

use clap::{Arg, ArgMatches, Command};
use setrograde_catalogue::{Catalogue, Family, Sizes};
use setrograde_formats::{Error, Result};

/// Sets the ids of these options apart from those of a command's own.
const PREFIX: &str = "size:";

/// The sizes that were given. A command that flattens it must go through [`add`].
pub struct GivenSizes(pub Sizes);

/// One option, and what it means to each game that takes it.
struct Shared {
    name: &'static str,
    meanings: Vec<String>,
}

fn gather(catalogue: &Catalogue) -> Vec<Shared> {
    let mut options: Vec<Shared> = Vec::new();
    for game in catalogue.games() {
        let owner = if game.family() == Family::Draughts { "Draughts" } else { game.title() };
        for size in game.size_options() {
            let meaning = format!("{owner}: {}", size.help);
            match options.iter_mut().find(|option| option.name == size.name) {
                Some(option) if option.meanings.contains(&meaning) => {}
                Some(option) => option.meanings.push(meaning),
                None => options.push(Shared { name: size.name, meanings: vec![meaning] }),
            }
        }
    }
    options
}

/// Gives a command the size options of every game, ahead of its own. `taken` are the names of the global options.
pub fn add(mut command: Command, catalogue: &Catalogue, taken: &[&str]) -> Result<Command> {
    let options = gather(catalogue);
    // In the help, the global options come first, and then these.
    command = command.mut_args(|own| {
        let order = own.get_display_order() + taken.len() + options.len();
        own.display_order(order)
    });
    for (order, Shared { name, meanings }) in (taken.len()..).zip(options) {
        if taken.contains(&name) || command.get_arguments().any(|own| own.get_long() == Some(name)) {
            return Err(Error::input(format!("--{name} is already an option: give the game's size another name")));
        }
        let option = Arg::new(format!("{PREFIX}{name}")).long(name).value_name("N").help(meanings.join(". "));
        command = command.arg(option.value_parser(clap::value_parser!(u32)).help_heading(None).display_order(order));
    }
    Ok(command)
}

impl clap::FromArgMatches for GivenSizes {
    fn from_arg_matches(matches: &ArgMatches) -> Result<GivenSizes, clap::Error> {
        let mut sizes = Sizes::default();
        for id in matches.ids().map(clap::Id::as_str) {
            if let Some(name) = id.strip_prefix(PREFIX)
                && let Some(&value) = matches.get_one(id)
            {
                sizes = sizes.with(name, value);
            }
        }
        Ok(GivenSizes(sizes))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = GivenSizes::from_arg_matches(matches)?;
        Ok(())
    }
}

impl clap::Args for GivenSizes {
    fn augment_args(command: Command) -> Command {
        command
    }

    fn augment_args_for_update(command: Command) -> Command {
        command
    }
}
