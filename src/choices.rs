//! The usual values of arguments, for help and for completions. Other spellings still reach the argument's own parser.

use crate::games::{self, Game};
use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use setrograde::draughts::Metric;
use std::ffi::OsStr;

#[derive(Clone)]
struct Offering<P>(P, Vec<&'static str>);

impl<P: TypedValueParser> TypedValueParser for Offering<P> {
    type Value = P::Value;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        text: &OsStr,
    ) -> Result<P::Value, clap::Error> {
        self.0.parse_ref(command, arg, text)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.1.iter().map(PossibleValue::new)))
    }
}

pub fn game() -> impl TypedValueParser<Value = &'static dyn Game> {
    Offering(games::named, games::ALL.iter().map(|game| game.name()).collect())
}

pub fn metric() -> impl TypedValueParser<Value = Metric> {
    Offering(games::draughts::metric, Metric::ALL.map(Metric::name).into())
}

pub fn strain() -> impl TypedValueParser<Value = String> {
    Offering(StringValueParser::new(), vec!["S", "H", "D", "C", "NT"])
}

pub fn seat() -> impl TypedValueParser<Value = String> {
    Offering(StringValueParser::new(), vec!["N", "E", "S", "W"])
}
