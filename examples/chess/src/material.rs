//! The men of an ending, without their squares.

use cozy_chess::{Color, Piece};
use std::cmp::Reverse;
use std::sync::LazyLock;

const PIECES: [Piece; 5] = [Piece::Queen, Piece::Rook, Piece::Bishop, Piece::Knight, Piece::Pawn];

/// A man other than a king.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kind {
    pub piece: Piece,
    pub color: Color,
}

/// Up to two men beside the kings, the stronger first. The first is White's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Material(pub [Option<Kind>; 2]);

/// Every pair of men, either of which may be absent.
fn pairs() -> impl Iterator<Item = [Option<Kind>; 2]> {
    let kinds =
        || Color::ALL.into_iter().flat_map(|color| PIECES.map(|piece| Some(Kind { piece, color }))).chain([None]);
    kinds().flat_map(move |first| kinds().map(move |second| [first, second]))
}

/// Every material, by table. A capture or a promotion leads to an earlier one.
pub static MATERIALS: LazyLock<Vec<Material>> = LazyLock::new(|| {
    let mut all: Vec<Material> =
        pairs().map(Material).filter(|&material| material == Material::of(material.0)).collect();
    all.sort_by_key(|material| (material.men(), material.pawns()));
    all
});

/// The table of each pair of men, by their [`key`].
static TABLES: LazyLock<[u8; 256]> = LazyLock::new(|| {
    let mut tables = [0; 256];
    for kinds in pairs() {
        let table = MATERIALS.iter().position(|&material| material == Material::of(kinds));
        tables[key(kinds)] = table.expect("every material has a table") as u8;
    }
    tables
});

#[inline]
fn key(kinds: [Option<Kind>; 2]) -> usize {
    let number = |kind: Option<Kind>| kind.map_or(15, |kind| 2 * kind.piece as usize + kind.color as usize);
    16 * number(kinds[0]) + number(kinds[1])
}

/// The table of these men, in any order and with the colours either way round.
#[inline]
pub fn table_of(kinds: [Option<Kind>; 2]) -> u8 {
    TABLES[key(kinds)]
}

/// Sorts the stronger man first, and none last.
#[inline]
pub fn strength(kind: Option<Kind>) -> Reverse<Option<Piece>> {
    Reverse(kind.map(|kind| kind.piece))
}

impl Material {
    /// The material of these men, in any order and with the colours either way round.
    pub fn of(mut kinds: [Option<Kind>; 2]) -> Material {
        kinds.sort_by_key(|&kind| strength(kind));
        let is_turned = kinds[0].is_some_and(|first| first.color == Color::Black);
        let turn = |kind: Kind| Kind { color: if is_turned { !kind.color } else { kind.color }, ..kind };
        Material(kinds.map(|kind| kind.map(turn)))
    }

    /// With the kings.
    #[inline]
    pub fn men(self) -> usize {
        2 + self.0.iter().flatten().count()
    }

    #[inline]
    pub fn pawns(self) -> usize {
        self.0.iter().flatten().filter(|kind| kind.piece == Piece::Pawn).count()
    }

    /// Whether the two sides have the same.
    #[inline]
    pub fn is_level(self) -> bool {
        match self.0 {
            [Some(first), Some(second)] => first.piece == second.piece && first.color != second.color,
            [first, _] => first.is_none(),
        }
    }

    /// What a capture, a promotion or both at once can leave.
    pub fn successors(self) -> Vec<Material> {
        let mut all = Vec::new();
        for [changed, other] in [self.0, [self.0[1], self.0[0]]] {
            let Some(Kind { piece, color }) = changed else { continue };
            all.push(Material::of([None, other]));
            for &promoted in PIECES[..4].iter().filter(|_| piece == Piece::Pawn) {
                let new = Some(Kind { piece: promoted, color });
                all.push(Material::of([new, other]));
                all.push(Material::of([new, other.filter(|other| other.color == color)]));
            }
        }
        all
    }

    /// Such as `kqkr`.
    pub fn name(self) -> String {
        let side = |color| self.0.into_iter().flatten().filter(move |kind| kind.color == color);
        Color::ALL
            .into_iter()
            .flat_map(|color| ['k'].into_iter().chain(side(color).map(|kind| kind.piece.into())))
            .collect()
    }
}
