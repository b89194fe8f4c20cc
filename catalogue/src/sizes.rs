//! How large a build is to be. Each game declares its own measures: tricks, pieces, stones.

use setrograde_formats::{Error, Result};
use std::fmt;

/// One measure of a game's size, which the command line offers as `--NAME N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SizeOption {
    /// Lower-case letters and hyphens, such as `per-side`.
    pub name: &'static str,
    /// What it means, such as `boards of up to this many stones`.
    pub help: &'static str,
}

impl SizeOption {
    /// An option of this name and meaning.
    pub const fn new(name: &'static str, help: &'static str) -> SizeOption {
        SizeOption { name, help }
    }
}

/// The values of some [`SizeOption`]s.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sizes(Vec<(String, u32)>);

impl Sizes {
    /// The same, with this value for an option.
    #[must_use]
    pub fn with(mut self, name: &str, value: u32) -> Sizes {
        self.0.retain(|(given, _)| given != name);
        self.0.push((name.into(), value));
        self
    }

    /// Each option's name and value, in the order in which they were given.
    pub fn iter(&self) -> impl Iterator<Item = (&str, u32)> {
        self.0.iter().map(|(name, value)| (name.as_str(), *value))
    }

    /// The value of an option, if it was given.
    pub fn get(&self, name: &str) -> Option<u32> {
        self.iter().find(|(given, _)| *given == name).map(|(_, value)| value)
    }

    /// As [`get`](Self::get), for a size that a byte holds.
    pub(crate) fn small(&self, name: &str) -> Result<Option<u8>> {
        let too_large = |value| Error::input(format!("--{name} {value} is too large: choose a smaller size"));
        self.get(name).map(|value| u8::try_from(value).map_err(|_| too_large(value))).transpose()
    }

    /// As [`small`](Self::small), for a size that a build cannot do without. The refusal suggests `example`.
    pub(crate) fn required(&self, name: &str, example: u8) -> Result<u8> {
        let missing = || Error::input(format!("the size is missing: add --{name}, such as --{name} {example}"));
        self.small(name)?.ok_or_else(missing)
    }
}

impl fmt::Display for Sizes {
    /// As options of a command, each after a space: ` --size 7 --pieces 2`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|(name, value)| write!(f, " --{name} {value}"))
    }
}
