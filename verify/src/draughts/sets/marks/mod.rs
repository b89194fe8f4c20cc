//! The proof of one tile of a table of marks, given that its values are right, and the marks of the tiles before it.
//!
//! Marks are too coarse to follow from those of their successors. So the proof works out every need afresh, and holds the
//! marks and the cursed positions against that. A man's step may stay in the tile, and its result is then read from the very
//! table that is being proved. That is sound, since men cannot go back: were any cell wrong, the most advanced one would be found.
//!
//! | Module | Its job |
//! |---|---|
//! | [`idle`] | The needs of the idle count |
//! | [`material`], [`both`] | Those of a material count: first alone, and then with one line of play meeting both |
//! | [`layers`] | What the table says |
//! | [`ruled`] | The faces that moves lead to, under the rules |

mod both;
mod idle;
mod layers;
mod material;
mod ruled;

pub use ruled::ruled_face;

use super::count::Count;
use super::faces::{Faces, Reading};
use super::grid::Grid;
use super::proved;
use super::score::{self, NOT_LOSS, VALUES, WIN};
use super::tile::Verdict;
use crate::Failure;
use layers::StoredFace;
use setrograde_formats::draughts::{Face, Tally};
use setrograde_formats::{Error, Result};

/// Why a tile is not proved.
enum Halt {
    Wrong(Box<Failure>),
    Failed(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Halt {
        Halt::Failed(error)
    }
}

type Checked<T = ()> = Result<T, Halt>;

/// One face of the tile. Its grids are by waiter.
struct Side<'a> {
    face: Face,
    /// Captures obey the rules, and no quiet position does.
    values: Grid<VALUES>,
    quiet: Grid<1>,
    stored: StoredFace<'a>,
}

impl Side<'_> {
    /// Its quiet wins and losses.
    fn decisive(&self) -> Grid<1> {
        self.values.zip(&self.quiet, |scores, [quiet]| [quiet & score::decisive(scores)])
    }

    /// Its wins, losses and draws, if these positions are cursed.
    fn tally(&self, faces: &Faces, cursed: &Grid<1>) -> Result<Tally> {
        let [movers, waiters] = faces.bands(self.face)?;
        let mut tally = Tally::default();
        for (line, &waiter) in waiters.placements.iter().enumerate() {
            for (word, (scores, [cursed])) in self.values.line(line).iter().zip(cursed.line(line)).enumerate() {
                let legal = movers.legal(waiter, word);
                tally.wins += u64::from((scores[WIN] & !cursed).count_ones());
                tally.losses += u64::from((legal & !scores[NOT_LOSS] & !cursed).count_ones());
                tally.draws += u64::from(legal.count_ones());
            }
        }
        tally.draws -= tally.wins + tally.losses;
        Ok(tally)
    }
}

pub fn prove(faces: &Faces, tile: Face) -> Result<Verdict> {
    match prove_faces(faces, tile) {
        Ok(proved) => Ok(Verdict::Proved(proved)),
        Err(Halt::Wrong(failure)) => Ok(Verdict::Mismarked(*failure)),
        Err(Halt::Failed(error)) => Err(error),
    }
}

fn prove_faces(faces: &Faces, tile: Face) -> Checked<Vec<(Count, Vec<Vec<u8>>)>> {
    let tables = faces.tables.tables();
    let id = faces.unsaved.id;
    if tables.marks().is_blank(id)? {
        let blank = |face| {
            let stored = StoredFace::read(faces, face)?;
            stored.check_blank()?;
            Ok((Count { face, hash: stored.hash(), tally: Tally::default() }, Vec::new()))
        };
        return tile.with_reverse().map(blank).collect();
    }

    let mut sides = Vec::new();
    for face in tile.with_reverse() {
        let unlimited = proved::read(tables, faces.kept, &faces.unsaved, face, faces.go_on)?;
        let Reading { values, quiet, .. } = faces.with_ruled_captures(face, unlimited)?;
        sides.push(Side { face, values, quiet, stored: StoredFace::read(faces, face)? });
    }
    let mut cursed = idle::check(faces, &sides)?;
    let mut blocks = vec![Vec::new(); sides.len()];
    if let Some(scale) = id.material_scale() {
        for (number, needs) in material::check(faces, &sides, scale)?.into_iter().enumerate() {
            let too_long =
                sides[number].decisive().zip(&needs, |[decisive], scores| [decisive & !score::decisive(scores)]);
            cursed[number] = cursed[number].zip(&too_long, |[idle], [material]| [idle | material]);
            blocks[number] = ruled::pack_needs(faces, sides[number].face, &needs)?;
        }
    }

    let mut proved = Vec::new();
    for ((side, cursed), blocks) in sides.into_iter().zip(cursed).zip(blocks) {
        side.stored.check_cursed(&side.quiet, &cursed)?;
        proved.push((Count { face: side.face, hash: side.stored.hash(), tally: side.tally(faces, &cursed)? }, blocks));
        let ruled = side.values.zip(&cursed, |scores, [cursed]| [scores[WIN] & !cursed, scores[NOT_LOSS] | cursed]);
        faces.keep(id.metric(), side.face, ruled)?;
    }
    Ok(proved)
}
