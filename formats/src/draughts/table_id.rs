//! Which table holds a slice, and what that table is built from.

use super::{Bands, Material, Metric, Placements, Slice};
use crate::{Limit, Needs, ShardId};
use rustc_hash::FxHashSet;
use setrograde_games::draughts::{Board, Variant};

/// A table. It holds a slice and its reverse, which are solved together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TableId {
    variant: Variant,
    metric: Metric,
    first: Slice,
    is_of_marks: bool,
}

/// In the name of a table of [marks](super::marks), where others have their metric.
const MARKS: &str = "marks";

impl TableId {
    /// The format version of its files. The first had other layouts.
    pub const VERSION: u32 = 2;

    /// The table that holds a slice.
    #[inline]
    pub const fn new(variant: Variant, metric: Metric, slice: Slice) -> TableId {
        let first = if slice.mover.number() >= slice.opponent.number() { slice } else { slice.reversed() };
        TableId { variant, metric, first, is_of_marks: false }
    }

    /// The table of the same slices that has what the draw rules need. Its metric is [`Metric::Wdl`], since it is cut into
    /// blocks as the scratch of values is.
    #[inline]
    pub const fn marks(self) -> TableId {
        TableId { metric: Metric::Wdl, is_of_marks: true, ..self }
    }

    /// The table of values of the same slices.
    #[inline]
    pub const fn values(self) -> TableId {
        TableId { metric: Metric::Wdl, is_of_marks: false, ..self }
    }

    /// The most faces of any of its tiles. Only a symmetrical table of kings, which is one tile, is sure to have one.
    pub fn most_faces_a_tile(self) -> usize {
        if self.slices().count() == 1 && self.first().mover.men == 0 { 1 } else { 2 }
    }

    /// Whether it is a table of [`marks`](Self::marks).
    #[inline]
    pub const fn is_of_marks(&self) -> bool {
        self.is_of_marks
    }

    /// The table of the same kind that holds another slice.
    #[inline]
    pub const fn of_slice(self, slice: Slice) -> TableId {
        TableId { first: TableId::new(self.variant, self.metric, slice).first, ..self }
    }

    /// What its name says that it holds: `wdl`, `dtc`, `dtw` or `marks`.
    pub const fn kind(&self) -> &'static str {
        if self.is_of_marks { MARKS } else { self.metric.name() }
    }

    /// The table of this [`name`](Self::name), if there can be one.
    pub fn named(name: &str) -> Option<TableId> {
        let (game, contents) = name.split_once('/')?;
        let (kind, slice) = contents.split_once('-')?;
        let values = TableId::new(Variant::named(game)?, Metric::Wdl, slice.parse().ok()?);
        let id = if kind == MARKS { values.marks() } else { TableId { metric: Metric::named(kind)?, ..values } };
        (id.name() == name && id.fits() && id.first.in_game(id.variant).is_ok()).then_some(id)
    }

    /// Such as `checkers/wdl-1m2k-0m3k`.
    pub fn name(&self) -> String {
        format!("{}/{}-{}", self.variant.name(), self.kind(), self.first)
    }

    /// One of its files.
    pub fn shard(&self, number: usize) -> ShardId {
        ShardId { table: self.name(), number: number as u32 }
    }

    /// The bands of its first slice's mover and opponent. It must [fit](Self::fits).
    pub fn bands(&self) -> [Bands; 2] {
        [self.first.mover, self.first.opponent].map(|side| Bands::of(self.variant.board(), side))
    }

    /// How many pairs of placements its slices have, with those that overlap.
    pub fn cells(&self) -> f64 {
        let placements = |side| Placements::sizes(self.variant.board(), side).0;
        self.slices().count() as f64 * placements(self.first.mover) * placements(self.first.opponent)
    }

    /// Its game.
    #[inline]
    pub const fn variant(&self) -> Variant {
        self.variant
    }

    /// What it records.
    #[inline]
    pub const fn metric(&self) -> Metric {
        self.metric
    }

    /// The slice in which the side with more pieces, or else more men, is to move.
    #[inline]
    pub const fn first(&self) -> Slice {
        self.first
    }

    /// Whether its slices [have cycles](Slice::has_cycles).
    #[inline]
    pub const fn has_cycles(&self) -> bool {
        self.first.has_cycles(self.variant.board())
    }

    /// Its one or two slices.
    pub fn slices(&self) -> impl Iterator<Item = Slice> + use<> {
        [self.first, self.first.reversed()].into_iter().take(1 + usize::from(self.first != self.first.reversed()))
    }

    /// Whether the format can hold it.
    #[inline]
    pub const fn fits(&self) -> bool {
        self.first.opponent.pieces() > 0 && self.first.mover.pieces() <= Material::most_pieces(self.variant.board())
    }

    /// A key that sorts every table after its inputs.
    pub fn order(&self) -> u64 {
        let Slice { mover, opponent } = self.first;
        let men = usize::from(mover.men + opponent.men);
        let digits = [
            self.first.pieces().into(),
            self.metric as usize,
            men,
            mover.number(),
            opponent.number(),
            self.is_of_marks.into(),
        ];
        // No side has more than 20 pieces, so its number is below 256.
        digits.into_iter().fold(0, |key, digit| key << 8 | digit as u64)
    }

    /// The tables next below it. Whatever a move can reach is in one of these, or below them in turn.
    pub fn inputs(&self) -> Vec<TableId> {
        if self.metric == Metric::Dtc {
            return vec![self.values()];
        }
        let changed = |Slice { mover, opponent }| {
            let sides = [mover.without(false), mover.without(true), mover.crowned(self.variant.rules())];
            sides.into_iter().flatten().filter(|side| side.pieces() > 0).map(move |mover| Slice { mover, opponent })
        };
        let mut inputs: Vec<_> = self.slices().flat_map(changed).map(|slice| self.of_slice(slice)).collect();
        inputs.extend(self.is_of_marks.then(|| self.values()));
        inputs.sort_by_key(TableId::order);
        inputs.dedup();
        inputs
    }

    /// The other tables of a metric whose faces are read to solve it: those that a move leads to, and those that the
    /// captures from there lead to in turn, since no face stores its captures.
    pub fn reach(&self, metric: Metric) -> Vec<TableId> {
        let or_crowned = |side: Material| [Some(side), side.crowned(self.variant.rules())].into_iter().flatten();
        let crownings = self.slices().filter_map(|Slice { mover, opponent }| {
            Some(Slice { mover: opponent, opponent: mover.crowned(self.variant.rules())? })
        });
        let mut waiting: Vec<Slice> = self.slices().chain(crownings).collect();
        let mut seen = FxHashSet::default();
        while let Some(slice) = waiting.pop() {
            if seen.insert(slice) {
                let Slice { mover, opponent } = slice;
                let left = (1..opponent.pieces()).flat_map(Material::with_pieces);
                for left in left.filter(|left| left.men <= opponent.men && left.kings <= opponent.kings) {
                    waiting.extend(or_crowned(mover).map(|capturer| Slice { mover: left, opponent: capturer }));
                }
            }
        }
        let mut tables: Vec<_> = seen.into_iter().map(|slice| TableId::new(self.variant, metric, slice)).collect();
        tables.retain(|table| table != self);
        tables.sort_by_key(TableId::order);
        tables.dedup();
        tables
    }

    /// The other tables whose scratch is read to solve it, or to prove it.
    pub fn scratch_read(&self) -> Vec<TableId> {
        // Distances to the end are solved from the finished tables, which have threatened positions too.
        let mut tables = if self.metric == Metric::Dtw { Vec::new() } else { self.reach(Metric::Wdl) };
        if self.is_of_marks {
            // Only scratch has the exact needs of a material count.
            let marks = tables.iter().map(|table| table.marks());
            tables.extend(marks.filter(|&other| other != *self && self.count_runs_into(other)).collect::<Vec<_>>());
        }
        tables
    }

    /// Why no whole build can make it, if none can. One piece past these limits takes terabytes of memory.
    fn obstacle(&self) -> Option<Limit> {
        let board = self.variant.board();
        let most_pieces = if board == Board::SMALL || !self.variant.rules().has_kings() {
            11
        } else if board.is_orthogonal() {
            7
        } else {
            8
        };
        if self.first.opponent.pieces() == 0 || !self.fits() {
            return Some(Limit::PiecesASide(Material::most_pieces(board)));
        }
        (self.first.pieces() > most_pieces).then_some(Limit::Pieces(most_pieces))
    }

    /// The smallest whole build that makes it, if one is possible.
    pub fn needs(&self) -> Needs {
        if let Some(limit) = self.obstacle() {
            return Needs::OutOfReach { game: self.variant.name(), limit };
        }
        let pieces = self.first.pieces();
        let most = self.first.mover.pieces();
        let options: &[&str] = if most + 1 < pieces && pieces > 5 { &["pieces", "per-side"] } else { &["pieces"] };
        Needs::Build { game: self.variant.name(), options, sizes: [pieces, most], metric: self.metric }
    }
}
