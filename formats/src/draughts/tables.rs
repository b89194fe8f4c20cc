//! The tables of one draughts game in a directory.

use super::distances::Unpacked;
use super::files::first_header;
use super::marks::MarkTables;
use super::values::ValueTables;
use super::{
    Bin, DistanceTables, FaceTables, Histogram, Lists, Material, Matrix, Metric, Slice, TableId, Tally, Wdl, format_1,
};
use crate::error::{Error, Result};
use crate::{Cache, Directory, ShardId};
use setrograde_games::draughts::{Pieces, Variant};
use std::sync::{Arc, OnceLock};

/// Gives the value of each pair of sides that is a position.
type ValueOf<'a> = &'a dyn Fn([Pieces; 2]) -> Result<Option<Wdl>>;

/// Reads the tables of one draughts game, each opened on first use.
///
/// Every method fails with [`Error::NotCovered`] where the table is not built, and with another error where it
/// cannot be read.
pub struct Tables {
    variant: Variant,
    directory: Directory,
    cache: Arc<Cache>,
    lists: Arc<Lists>,
    values: ValueTables,
    marks: MarkTables,
    to_conversion: DistanceTables,
    to_win: DistanceTables,
    /// Those two again.
    scanned: [FaceTables<Unpacked>; 2],
    /// By the mover's material and the opponent's.
    preloaded: Box<[OnceLock<Box<Matrix>>]>,
}

impl Tables {
    /// Touches no file.
    pub fn new(variant: Variant, directory: Directory, cache: Arc<Cache>) -> Tables {
        let lists = Arc::new(Lists::new(variant.board()));
        let king = Material { men: 0, kings: 1 };
        let kind = |metric| TableId::new(variant, metric, Slice { mover: king, opponent: king });
        let distances = |metric| DistanceTables::new(kind(metric), directory.clone(), cache.clone(), lists.clone());
        Tables {
            variant,
            values: ValueTables::new(variant, directory.clone(), cache.clone(), lists.clone()),
            marks: MarkTables::new(kind(Metric::Wdl).marks(), directory.clone(), cache.clone(), lists.clone()),
            to_conversion: distances(Metric::Dtc),
            to_win: distances(Metric::Dtw),
            scanned: [Metric::Dtc, Metric::Dtw]
                .map(|metric| FaceTables::new(kind(metric), directory.clone(), cache.clone(), lists.clone())),
            preloaded: (0..Material::COUNT * Material::COUNT).map(|_| OnceLock::new()).collect(),
            directory,
            cache,
            lists,
        }
    }

    /// The game.
    #[inline]
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// The directory.
    pub fn directory(&self) -> &Directory {
        &self.directory
    }

    /// The most bytes that its reader keeps of what it unpacks.
    pub fn memory_limit(&self) -> usize {
        self.cache.limit()
    }

    /// The placements that number the rows and columns.
    #[inline]
    pub fn lists(&self) -> &Lists {
        &self.lists
    }

    /// The tables of wins, draws and losses.
    #[inline(always)]
    pub fn values(&self) -> &ValueTables {
        &self.values
    }

    /// The tables for the draw rules.
    #[inline]
    pub fn marks(&self) -> &MarkTables {
        &self.marks
    }

    /// The tables of a metric that has distances.
    #[inline]
    pub fn distances(&self, metric: Metric) -> &DistanceTables {
        debug_assert_ne!(metric, Metric::Wdl);
        if metric == Metric::Dtc { &self.to_conversion } else { &self.to_win }
    }

    /// The same, for a caller who reads most of each block.
    #[inline]
    pub fn scanned_distances(&self, metric: Metric) -> &FaceTables<Unpacked> {
        &self.scanned[usize::from(metric == Metric::Dtw)]
    }

    /// Checks that a slice is built. Unless it `waits`, one that has not been looked for is [`Error::NotInMemory`].
    #[inline]
    pub fn check_built(&self, metric: Metric, slice: Slice, waits: bool) -> Result<()> {
        match metric {
            Metric::Wdl => self.values.check_built(slice, waits),
            _ => self.distances(metric).check_built(slice, waits),
        }
    }

    /// The file and block that a probe of a position's [`sides`](setrograde_games::draughts::Position::sides) reads first, or
    /// would if it were stored.
    pub fn locate(&self, metric: Metric, sides: [Pieces; 2]) -> Result<(ShardId, usize)> {
        match metric {
            Metric::Wdl => self.values.locate(sides),
            _ => self.distances(metric).locate(sides),
        }
    }

    /// The counts of a slice.
    pub fn tally(&self, metric: Metric, slice: Slice) -> Result<Tally> {
        let tallies = match metric {
            Metric::Wdl => self.values.tallies(slice)?,
            _ => self.distances(metric).tallies(slice)?,
        };
        Ok(tallies[usize::from(TableId::new(self.variant, metric, slice).first() != slice)].clone())
    }

    /// The wins and losses of a slice by their distance.
    pub fn histogram(&self, metric: Metric, slice: Slice) -> Result<Histogram> {
        let Tally { wins, losses, histogram, .. } = self.tally(metric, slice)?;
        if histogram.total() != (Bin { wins, losses }) {
            let file = self.directory.file(&TableId::new(self.variant, metric, slice).shard(0));
            return Err(Error::damaged(&file, None, "its counts of distances do not add up"));
        }
        Ok(histogram)
    }

    /// The tables of values and distances that have all their files, sound or not, each after its inputs.
    ///
    /// # Errors
    /// If a folder cannot be listed, or a table is of an earlier format.
    pub fn present(&self) -> Result<Vec<TableId>> {
        self.present_where(|id| !id.is_of_marks())
    }

    /// As [`present`](Self::present), for the tables of marks.
    pub fn present_marks(&self) -> Result<Vec<TableId>> {
        self.present_where(TableId::is_of_marks)
    }

    fn present_where(&self, is_wanted: fn(&TableId) -> bool) -> Result<Vec<TableId>> {
        let shards = self.directory.shards_anywhere(self.variant.name())?;
        let table = |id: &ShardId| TableId::named(&id.table).or_else(|| format_1::named(&id.table));
        let mut tables: Vec<_> =
            shards.iter().filter(|id| id.number == 0).filter_map(table).filter(is_wanted).collect();
        tables.sort_by_key(TableId::order);
        tables.dedup();
        let mut whole = Vec::new();
        for id in tables {
            match first_header(&self.directory, id) {
                Err(Error::NotCovered(_)) => {}
                Err(older @ Error::OlderFormat { .. }) => return Err(older),
                _ => whole.push(id),
            }
        }
        Ok(whole)
    }

    /// Whether any slice may be preloaded.
    #[inline(always)]
    pub fn has_preloaded(&self) -> bool {
        self.cache.has_reserved()
    }

    /// The values of a slice, if they are preloaded.
    #[inline(always)]
    pub fn preloaded(&self, Slice { mover, opponent }: Slice) -> Option<&Matrix> {
        let slot = self.preloaded.get(mover.number() * Material::COUNT + opponent.number());
        slot.filter(|_| opponent.number() < Material::COUNT)?.get().map(|matrix| &**matrix)
    }

    /// Keeps the value of every position of a slice for good, unless they are kept already.
    ///
    /// # Errors
    /// Also [`Error::Refused`] if the memory limit does not hold them.
    pub fn preload(&self, slice: Slice, value: ValueOf) -> Result<()> {
        let lists = [self.lists.of(slice.mover)?.clone(), self.lists.of(slice.opponent)?.clone()];
        let bytes = Matrix::bytes_needed([&lists[0], &lists[1]]);
        if self.preloaded(slice).is_some() {
            return Ok(());
        } else if !self.cache.reserve(bytes) {
            return Err(Error::Refused(format!(
                "{slice} needs {bytes} more bytes than are free: raise the memory limit, or preload less"
            )));
        }
        let slot = &self.preloaded[slice.mover.number() * Material::COUNT + slice.opponent.number()];
        // Another thread may have been quicker.
        let is_kept = Matrix::new(lists, value).map(|matrix| slot.set(Box::new(matrix)).is_ok());
        self.cache.release(if matches!(is_kept, Ok(true)) { 0 } else { bytes });
        is_kept.map(drop)
    }
}
