//! Which tables a build has.

use setrograde_formats::draughts::{Material, Metric, Slice, TableId};
use setrograde_formats::{Error, Result};
use setrograde_games::draughts::Variant;
use std::collections::HashSet;

/// Which endings to build.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Extent {
    /// All of up to so many pieces.
    Pieces(u8),
    /// All of up to so many pieces, with at most so many on a side.
    PiecesAndPerSide(u8, u8),
    /// One slice, and what it needs.
    Slice(Slice),
}

impl Extent {
    /// Its tables of values, of marks and of a metric, with all that they lead to, each after its inputs.
    pub(super) fn tables(self, variant: Variant, metric: Metric) -> Result<Vec<TableId>> {
        let game = variant.name();
        let men = variant.rules().men;
        let all = |pieces: u8, per_side: u8| {
            if !(2..=2 * men).contains(&pieces) {
                return Err(Error::input(format!(
                    "{game} has no ending of {pieces} pieces: choose from 2 to {}",
                    2 * men
                )));
            }
            if per_side == 0 {
                return Err(Error::input("each side needs a piece: raise --per-side"));
            }
            let sides = (1..=per_side.min(men)).flat_map(|pieces| Material::in_game(variant, pieces));
            let slices = sides.clone().flat_map(|mover| sides.clone().map(move |opponent| Slice { mover, opponent }));
            Ok(slices.filter(|slice| slice.pieces() <= pieces).collect())
        };
        let slices: Vec<Slice> = match self {
            Extent::Pieces(pieces) => all(pieces, men)?,
            Extent::PiecesAndPerSide(pieces, per_side) => all(pieces, per_side)?,
            Extent::Slice(slice)
                if [slice.mover, slice.opponent].iter().all(|side| (1..=men).contains(&side.pieces())) =>
            {
                vec![slice.in_game(variant)?]
            }
            Extent::Slice(slice) => {
                return Err(Error::input(format!("{game} has no slice {slice}: a side has from 1 to {men} pieces")));
            }
        };
        let mut wanted: Vec<_> = slices
            .iter()
            .flat_map(|&slice| [Metric::Wdl, metric].map(|metric| TableId::new(variant, metric, slice)))
            .collect();
        let mut found = HashSet::new();
        while let Some(id) = wanted.pop() {
            if found.insert(id) {
                wanted.extend(id.inputs());
                // A best line needs the distances of all that it passes through.
                wanted.extend(
                    TableId::new(variant, Metric::Wdl, id.first())
                        .inputs()
                        .iter()
                        .map(|input| TableId::new(variant, metric, input.first())),
                );
            }
        }
        let mut tables: Vec<TableId> = found.into_iter().collect();
        let marks: Vec<TableId> = tables.iter().filter(|&&id| id == id.values()).map(|id| id.marks()).collect();
        tables.extend(marks);
        tables.sort_by_key(TableId::order);
        Ok(tables)
    }
}
