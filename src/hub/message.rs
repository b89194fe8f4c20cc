//! One line of the protocol: a command, and then `name=value` or `name` for each argument.

use setrograde_games::quote;
use setrograde_probe::{Error, Result};
use std::fmt::Display;
use std::str::FromStr;

pub struct Message {
    pub command: String,
    arguments: Vec<(String, String)>,
}

fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || letter == '\u{feff}'
}

/// The text up to the first letter outside quotes that `ends` it, and the rest. Neither starts with a blank.
fn first_word(text: &str, ends: fn(char) -> bool) -> (&str, &str) {
    let text = text.trim_start_matches(is_blank);
    let mut is_quoted = false;
    let end = text.find(|letter: char| {
        is_quoted ^= letter == '"';
        !is_quoted && ends(letter)
    });
    let (word, rest) = text.split_at(end.unwrap_or(text.len()));
    (word, rest.trim_start_matches(is_blank))
}

impl Message {
    /// Double quotes keep spaces and equals signs in a value. Nothing escapes a quote. Spaces round `=` do not count.
    pub fn parse(line: &str) -> Message {
        let (command, mut rest) = first_word(line, is_blank);
        let mut arguments = Vec::new();
        while !rest.is_empty() {
            let (name, after_name) = first_word(rest, |letter| letter == '=' || is_blank(letter));
            let (value, after_value) =
                after_name.strip_prefix('=').map_or(("", after_name), |text| first_word(text, is_blank));
            arguments.push((name.into(), value.trim_matches('"').into()));
            rest = after_value;
        }
        Message { command: command.into(), arguments }
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.arguments.iter().find(|(own, _)| own == name).map(|(_, value)| value.as_str())
    }

    pub fn require(&self, name: &str) -> Result<&str> {
        self.get(name).ok_or_else(|| Error::input(format!("{} has no {name}: add {name}=", self.command)))
    }

    /// The Hub GUI writes the decimal sign of its locale, and never groups digits.
    pub fn number<T: FromStr>(&self, name: &str) -> Result<Option<T>> {
        let refusal = |text| Error::input(format!("{} is no {name}: give a number within its range", quote(text)));
        self.get(name).map(|text| text.replace(',', ".").parse().map_err(|_| refusal(text))).transpose()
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
