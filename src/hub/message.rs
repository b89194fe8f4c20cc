//! One line of the protocol: a command, and then `name=value` or `name` for each argument.

use setrograde_games::quote;
use setrograde_probe::{Error, Result};
use std::fmt::Display;
use std::str::FromStr;

pub struct Message {
    pub command: String,
    arguments: Vec<(String, String)>,
}

impl Message {
    /// Double quotes keep spaces and equals signs in a value. Nothing escapes a quote.
    pub fn parse(line: &str) -> Message {
        let mut is_quoted = false;
        let words = line.split(|letter: char| {
            is_quoted ^= letter == '"';
            !is_quoted && (letter.is_whitespace() || letter == '\u{feff}')
        });
        let mut words = words.filter(|word| !word.is_empty());
        let command = words.next().unwrap_or_default().into();
        let pairs = words.map(|word| word.split_once('=').unwrap_or((word, "")));
        Message {
            command,
            arguments: pairs.map(|(name, value)| (name.into(), value.trim_matches('"').into())).collect(),
        }
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.arguments.iter().find(|(own, _)| own == name).map(|(_, value)| value.as_str())
    }

    pub fn require(&self, name: &str) -> Result<&str> {
        self.get(name).ok_or_else(|| Error::input(format!("{} has no {name}: add {name}=", self.command)))
    }

    pub fn number<T: FromStr>(&self, name: &str) -> Result<Option<T>> {
        let refusal = |text| Error::input(format!("{} is no {name}: give a number within its range", quote(text)));
        self.get(name).map(|text| text.parse().map_err(|_| refusal(text))).transpose()
    }
}

/// Any text as one value.
pub fn quoted(text: impl Display) -> String {
    let safe = |letter: char| match letter {
        '"' => '\'',
        _ if letter.is_control() => ' ',
        _ => letter,
    };
    format!("\"{}\"", text.to_string().chars().map(safe).collect::<String>())
}
