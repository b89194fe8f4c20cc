//! Answers about the tables themselves.

use crate::sheet::Sheet;
use setrograde_probe::draughts::{self, Metric};
use setrograde_probe::{Error, bridge};
use setrograde_schema as schema;

/// How far a game's tables reach.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Coverage {
    /// In tricks.
    Bridge(bridge::Coverage),
    /// In pieces, for each metric.
    Draughts(Vec<(Metric, draughts::Coverage)>),
    /// The tables that are built.
    Finite(Vec<FiniteTable>),
}

/// What can be told of a game's tables, even if some are damaged.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Survey {
    /// How far they reach, unless a failure hides that.
    pub coverage: Option<Coverage>,
    /// The rows that could be read.
    pub stats: Sheet,
    /// The first thing that could not.
    pub failure: Option<Error>,
}

/// A finished table of a finite game, and how its positions stand for the side to move.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct FiniteTable {
    /// Its name, without the game's.
    pub name: String,
    /// The positions with a value above 0.
    pub wins: u64,
    /// Those with 0.
    pub draws: u64,
    /// Those below 0.
    pub losses: u64,
}

impl Coverage {
    /// As its JSON has it.
    pub fn schema(&self) -> schema::Coverage {
        match self {
            &Coverage::Bridge(bridge::Coverage { tricks, no_trump_tricks, .. }) => {
                schema::Coverage::Bridge(schema::BridgeCoverage { tricks, no_trump_tricks })
            }
            Coverage::Draughts(metrics) => {
                let field = |&(metric, reach): &(Metric, draughts::Coverage)| {
                    let draughts::Coverage { pieces, most_pieces, most_a_side } = reach;
                    (metric.name().into(), schema::DraughtsCoverage { pieces, most_pieces, most_a_side })
                };
                schema::Coverage::Draughts(metrics.iter().map(field).collect())
            }
            Coverage::Finite(tables) => {
                let outcomes =
                    |FiniteTable { name, wins, draws, losses }| schema::Outcomes { table: name, wins, draws, losses };
                schema::Coverage::Finite(schema::FiniteCoverage {
                    tables: tables.iter().map(|table| table.name.clone()).collect(),
                    outcomes: tables.iter().cloned().map(outcomes).collect(),
                })
            }
        }
    }
}

/// What a finished build has to show.
#[cfg(feature = "build")]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Summary {
    /// How far it went.
    pub solved: Solved,
    /// Totals over its tables, by name. The first is `states`.
    pub counts: Vec<(&'static str, u128)>,
    /// A position that the tables cover. A Bridge deal is meant for no-trump, with South to lead.
    pub example: Option<String>,
}

/// How far a build went.
#[cfg(feature = "build")]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Solved {
    /// Every ending of up to so many tricks.
    #[non_exhaustive]
    Bridge {
        /// The most tricks.
        tricks: u8,
        /// False for no-trump alone.
        all_strains: bool,
    },
    /// Some slices.
    #[non_exhaustive]
    Draughts {
        /// How many.
        slices: usize,
        /// The most pieces in one.
        pieces: u8,
        /// The metric that says most, of those built.
        metric: Metric,
    },
    /// Some tables.
    #[non_exhaustive]
    Finite {
        /// How many.
        tables: usize,
        /// The name of the last.
        last: String,
        /// Whether their distances are built too.
        has_distances: bool,
    },
}
