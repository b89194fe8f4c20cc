//! The usual values of arguments, for help and for completions. Other spellings still reach the argument's own parser.

use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use setrograde_builders::Method;
use setrograde_catalogue::{Catalogue, DrawRules, Form, Game, form_named, method_name, method_named, metric_named};
use setrograde_probe::draughts::Metric;
use std::ffi::OsStr;

#[derive(Clone)]
struct Offering<P> {
    parser: P,
    usual: Vec<&'static str>,
}

impl<P: TypedValueParser> TypedValueParser for Offering<P> {
    type Value = P::Value;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        text: &OsStr,
    ) -> Result<P::Value, clap::Error> {
        self.parser.parse_ref(command, arg, text)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.usual.iter().map(PossibleValue::new)))
    }
}

/// Marks an argument as a game's name. The command line gives it the program's own catalogue.
pub fn any_game() -> impl TypedValueParser<Value = Game> {
    game_of(Catalogue::standard())
}

pub fn game_of(catalogue: Catalogue) -> impl TypedValueParser<Value = Game> {
    let usual = catalogue.games().iter().map(Game::name).collect();
    Offering { parser: move |name: &str| catalogue.named(name).cloned(), usual }
}

pub fn metric() -> impl TypedValueParser<Value = Metric> {
    Offering { parser: metric_named, usual: Metric::ALL.map(Metric::name).into() }
}

pub fn method() -> impl TypedValueParser<Value = Method> {
    Offering { parser: method_named, usual: [Method::Setrograde, Method::Retrograde].map(method_name).into() }
}

pub fn form() -> impl TypedValueParser<Value = Form> {
    Offering { parser: form_named, usual: Form::ALL.map(Form::name).into() }
}

pub fn rules() -> impl TypedValueParser<Value = DrawRules> {
    Offering { parser: DrawRules::named, usual: DrawRules::ALL.map(DrawRules::name).into() }
}

pub fn strain() -> impl TypedValueParser<Value = String> {
    Offering { parser: StringValueParser::new(), usual: vec!["S", "H", "D", "C", "NT"] }
}

pub fn seat() -> impl TypedValueParser<Value = String> {
    Offering { parser: StringValueParser::new(), usual: vec!["N", "E", "S", "W"] }
}
