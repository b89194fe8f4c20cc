//! What a position that is not covered needs. It is plain data, so a miss costs an engine no allocation, and each interface
//! makes its own advice of it.

use crate::draughts::Metric;
use std::fmt;

/// The build that would cover a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Needs {
    /// A whole build of some size.
    Build {
        /// The game's name.
        game: &'static str,
        /// The names of its measures of size, such as `pieces`.
        options: &'static [&'static str],
        /// Their values.
        sizes: [u8; 2],
        /// Which tables it must make.
        metric: Metric,
    },
    /// One table of a game that implements the `Game` trait.
    Table {
        /// The game's name.
        game: &'static str,
        /// The table's number.
        table: usize,
        /// Whether it needs values or distances.
        metric: Metric,
    },
    /// Any build of this game.
    AnyTable(&'static str),
    /// Two separate builds of one table of this game, to compare.
    Pair(&'static str),
    /// No build can make its table.
    OutOfReach {
        /// The game's name.
        game: &'static str,
        /// What rules that out.
        limit: Limit,
    },
}

/// A limit on the tables that can be built.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// Bridge tables have at most so many tricks.
    Tricks(u8),
    /// Draughts tables have at most so many pieces in all.
    Pieces(u8),
    /// They have at least one piece a side, and at most so many.
    PiecesASide(u8),
    /// A table of any other game has at most so many entries.
    Entries(u64),
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Limit::Tricks(most) => write!(f, "tables of more than {most} tricks are too large to build"),
            Limit::Pieces(most) => write!(f, "the endings of more than {most} pieces are too many to build"),
            Limit::PiecesASide(most) => write!(f, "tables hold at least one and at most {most} pieces a side"),
            Limit::Entries(most) => write!(f, "a table of more than {most} entries is too large to build"),
        }
    }
}

impl fmt::Display for Needs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let distances = |metric: Metric| match metric {
            Metric::Wdl => String::new(),
            metric => format!(", with the metric {},", metric.name()),
        };
        match *self {
            Needs::Build { game, options, sizes, metric } => {
                let sizes: Vec<String> =
                    options.iter().zip(sizes).map(|(name, size)| format!("{name} {size}")).collect();
                write!(f, "a build of {game} to {}{} would cover it", sizes.join(" and "), distances(metric))
            }
            Needs::Table { game, table, metric } => {
                write!(f, "a build of table {table} of {game}{} would cover it", distances(metric))
            }
            Needs::Pair(game) => write!(f, "no {game} table is in both places; build each with its own method"),
            Needs::AnyTable(_) => write!(f, "there is no finished table; check the directory, or build some"),
            Needs::OutOfReach { limit, .. } => {
                let remedy = match limit {
                    Limit::Tricks(_) => "the solver needs none",
                    Limit::Pieces(_) | Limit::PiecesASide(_) => "search on to a smaller ending",
                    Limit::Entries(_) => "try a smaller game",
                };
                write!(f, "{limit}; {remedy}")
            }
        }
    }
}
