//! The blocks, tally and content hash of a large face. Each can be saved part way.

use super::side::Side;
use crate::draughts::bits::LANE_BITS;
use crate::draughts::crew::lock;
use crate::draughts::pack::pack_block;
use crate::draughts::solved::{Solved, Values};
use crate::draughts::workplace::Workplace;
use setrograde_formats::bytes::{Cursor, put_number};
use setrograde_formats::draughts::{Cut, Face, Longest, Place, Placements, Tally};
use setrograde_formats::{Result, RunningHash, Section};
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Mutex;

/// No packed block is longer: that would be two bytes a cell.
const MOST_BLOCK_BYTES: usize = 1 << 23;

/// The first blocks of the face.
#[derive(Default)]
struct Packed {
    blocks: Vec<Vec<u8>>,
    tally: Tally,
    /// How many of them are in files.
    saved: usize,
}

/// The hash of the first *stripes*: the rows of blocks of the matrix, one plane after another.
#[derive(Clone, Copy, Default)]
struct Hashed {
    hash: RunningHash,
    stripes: usize,
    is_saved: bool,
}

pub struct Output {
    /// The face's place in the tile.
    number: usize,
    face: Face,
    cut: Cut,
    /// The stripes of all the planes.
    stripes: usize,
    packed: Mutex<Packed>,
    hashed: Mutex<Hashed>,
}

impl Output {
    /// With whatever an earlier run saved of it.
    pub fn open(workplace: &Workplace, number: usize, face: Face) -> Result<Output> {
        let metric = workplace.id.metric();
        let size = workplace.size(face)?;
        let output = Output {
            number,
            face,
            cut: Cut::new(metric, size),
            stripes: Values::planes(metric) * size[0].div_ceil(LANE_BITS),
            packed: Mutex::default(),
            hashed: Mutex::new(Hashed { is_saved: true, ..Hashed::default() }),
        };
        while output.load_blocks(workplace).is_some() {}
        output.load_hash(workplace);
        Ok(output)
    }

    fn name_of_blocks(&self, first: usize) -> String {
        format!("face-{}-blocks-from-{first}", self.number)
    }

    fn name_of_hash(&self) -> String {
        format!("face-{}-hash", self.number)
    }

    /// Loads the file that goes on from the blocks so far. Its summary is the tally of all up to its end.
    fn load_blocks(&self, workplace: &Workplace) -> Option<()> {
        let packed = &mut *lock(&self.packed);
        let mut blocks = Vec::new();
        let take = |block| {
            blocks.push(block);
            Ok(())
        };
        let summary = workplace.job.interim().load(&self.name_of_blocks(packed.saved), MOST_BLOCK_BYTES, take)?;
        let [tally, _] = Tally::read(&summary).ok()?;
        (1..=self.cut.blocks() - packed.saved).contains(&blocks.len()).then(|| {
            packed.blocks.extend(blocks);
            packed.tally = tally;
            packed.saved = packed.blocks.len();
        })
    }

    fn load_hash(&self, workplace: &Workplace) -> Option<()> {
        let summary = workplace.job.interim().load(&self.name_of_hash(), 0, |_| Ok(()))?;
        let mut cursor = Cursor(&summary);
        let stripes = cursor.at_most(self.stripes).ok()?;
        *lock(&self.hashed) = Hashed { hash: RunningHash::read(&mut cursor).ok()?, stripes, is_saved: true };
        Some(())
    }

    pub fn save(&self, workplace: &Workplace) -> Result<()> {
        let interim = workplace.job.interim();
        let packed = &mut *lock(&self.packed);
        if packed.saved < packed.blocks.len() {
            let summary = Tally::write([packed.tally.clone(), Tally::default()]);
            interim.save(&self.name_of_blocks(packed.saved), summary, packed.blocks[packed.saved..].iter())?;
            packed.saved = packed.blocks.len();
        }
        let hashed = &mut *lock(&self.hashed);
        if !hashed.is_saved {
            let mut summary = Vec::new();
            put_number(&mut summary, hashed.stripes as u64);
            hashed.hash.write(&mut summary);
            interim.save(&self.name_of_hash(), summary, std::iter::empty::<&[u8]>())?;
            hashed.is_saved = true;
        }
        Ok(())
    }

    pub fn share_packed(&self) -> f64 {
        lock(&self.packed).blocks.len() as f64 / self.cut.blocks() as f64
    }

    pub fn is_whole(&self) -> bool {
        lock(&self.packed).blocks.len() == self.cut.blocks() && lock(&self.hashed).stripes == self.stripes
    }

    /// Hashes more of the solved matrix, until it is all done or `pause` says so.
    pub fn hash(&self, workplace: &Workplace, side: &Side, pause: &dyn Fn() -> bool) -> Result<()> {
        let matrix = &side.matrix;
        let hashed = &mut *lock(&self.hashed);
        while hashed.stripes < self.stripes {
            let top = hashed.stripes % matrix.down * LANE_BITS;
            let area = matrix.area_of(top..matrix.size[0].min(top + LANE_BITS));
            // The rows are a multiple of 64, so no bytes are left over.
            hashed.hash.update(side.plane(workplace, hashed.stripes / matrix.down, &area)?.bytes().as_chunks().0);
            hashed.stripes += 1;
            hashed.is_saved = false;
            if pause() {
                break;
            }
        }
        Ok(())
    }

    /// As [`hash`](Self::hash), for the blocks.
    pub fn pack(&self, workplace: &Workplace, side: &Side, pause: &(dyn Fn() -> bool + Sync)) -> Result<()> {
        let cpu = workplace.cpu();
        let lists = workplace.tables.lists().of_slice(self.face.slice)?;
        // Blocks that are finished before an earlier one.
        let early = Mutex::new(BTreeMap::new());
        let mut numbers = lock(&self.packed).blocks.len()..self.cut.blocks();
        workplace.crew.run_until(&mut numbers, pause, &|number| {
            let area = self.cut.area(number);
            let [legal, capture] = side.matrix.legal_and_capture(&area);
            let solved = Solved { values: side.values(workplace, &area)?, legal, capture };
            let whole = area.each_ref().map(|range| 0..range.len());
            let block = pack_block(cpu, workplace.id.metric(), &solved, &whole);
            let corner = [0, 1].map(|side| Place { band: self.face.bands[side], offset: area[side].start });
            let mut tally = solved.tally(cpu, lists, corner);
            tally.bytes = block.len() as u64;

            let early = &mut *lock(&early);
            early.insert(number, (block, tally));
            let packed = &mut *lock(&self.packed);
            while let Some((block, tally)) = early.remove(&packed.blocks.len()) {
                packed.blocks.push(block);
                add_block(&mut packed.tally, tally, lists);
            }
            Ok(())
        })
    }

    /// The section and the tally, once it [is whole](Self::is_whole).
    pub fn finish(&self) -> (Section, Tally) {
        let Packed { blocks, tally, .. } = std::mem::take(&mut *lock(&self.packed));
        (Section { blocks, content: lock(&self.hashed).hash.finish() }, tally)
    }
}

/// Of equally long positions a tally names the first by rows, which may be in a later block.
fn add_block(tally: &mut Tally, block: Tally, lists: [&Placements; 2]) {
    let rank = |longest: &Longest| {
        let cell = [0, 1].map(|side| lists[side].place(longest.sides[side]).offset);
        (longest.plies, Reverse(cell))
    };
    let longest = [0, 1].map(|kind| [tally.longest[kind], block.longest[kind]].into_iter().flatten().max_by_key(rank));
    tally.add(block);
    tally.longest = longest;
}
