//! The short answers of a batch.

use super::SearchAnswer;
use setrograde_probe::bridge::{MoverTricks, ScoredCard};
use setrograde_probe::draughts::Wdl;
use setrograde_solver::odds::Spread;
use setrograde_solver::{SolvedBoard, TrickTable};
use std::ops::RangeInclusive;

/// What a search of many positions gives for one.
#[derive(Clone, Debug)]
pub enum Brief {
    /// Bridge: a position's value.
    Tricks(MoverTricks),
    /// The same, where it has x's.
    Spread(Box<Spread>),
    /// Whether its side takes the tricks that were asked about.
    AtLeast(bool),
    /// Its cards, best first.
    Cards(Vec<ScoredCard>),
    /// The table of a deal that was given with no strain.
    Table(TrickTable),
    /// The same, where it has x's.
    TableOfSketch(Box<SolvedBoard>),
    /// Draughts: what is proved of a position's value.
    Bounds(RangeInclusive<Wdl>),
    /// The same, with its best move and line.
    Solution(Box<SearchAnswer>),
}
