//! The list of one side's placements. Every side is seen as Black, whose men move to higher squares.
//!
//! The order is by advancement of the men, most first, then by the men's squares, then by the kings', then by streak. So a
//! man's move forward always leads to an earlier placement, and taking a piece off one square keeps placements in order.

pub(crate) mod around;
pub(super) mod bands;
mod subsets;

use super::Material;
use bands::{BAND, Bands};
use setrograde_games::draughts::{Board, Pieces, Streak, squares};
use std::hint::select_unpredictable;
use subsets::{CHOOSE, next_subset, subset};

/// The order of the squares for kings, on the dark squares of each board. Any order would do. These were found by a local search for the
/// fewest runs of values: they put squares of like worth side by side.
const KING_ORDERS: [&[u8]; 2] = [
    &[
        12, 4, 0, 1, 2, 3, 11, 19, 27, 31, 30, 29, 28, 20, 21, 13, 17, 9, 8, 5, 6, 10, 7, 15, 14, 23, 18, 22, 26, 25,
        24, 16,
    ],
    &[
        4, 9, 13, 18, 22, 27, 31, 36, 45, 40, 35, 30, 26, 21, 17, 39, 33, 6, 28, 32, 37, 42, 48, 15, 20, 16, 11, 25, 1,
        7, 2, 8, 3, 12, 23, 19, 14, 46, 41, 47, 24, 29, 34, 5, 0, 44, 43, 10, 49, 38,
    ],
];

/// The place of a streak among those of the same pieces, by how many kings come before its own in their order.
#[inline(always)]
fn streak_number(kings_before: usize, moves: usize) -> usize {
    if moves == 0 { 0 } else { Streak::MOST * kings_before + moves }
}

/// Where a placement is in its list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// Its band.
    pub band: usize,
    /// Its place in the band.
    pub offset: usize,
}

/// The placements of one material.
#[derive(Debug)]
pub struct Placements {
    board: Board,
    material: Material,
    /// The square of each bit number.
    square: [u8; 64],
    /// The place of each bit number in the kings' order, and the bit number at each place.
    king_place: [u8; 64],
    king_bit: [u8; 64],
    /// For the men's squares in the order of their masks: the band, and the offset of their first placement.
    starts: Vec<(u32, u32)>,
    /// The men's squares, in this list's order.
    men: Vec<u64>,
    bands: Bands,
    /// How many each placement of the pieces can have.
    streaks: usize,
}

impl Placements {
    /// The list for a material with at most [`Material::most_pieces`].
    pub fn new(board: Board, material: Material) -> Option<Placements> {
        if material.pieces() > Material::most_pieces(board) {
            return None;
        }
        let men = usize::from(material.men);
        let sets = std::iter::successors(Some((1 << men) - 1), |&set| Some(next_subset(set)));
        let row: [u8; 64] = std::array::from_fn(|square| (square / board.width()) as u8);
        let advancement = |set| squares(set).map(|square| row[square]).sum::<u8>();
        let mut levels = vec![Vec::new(); 2 * board.width() * men + 1];
        for (place, set) in (0..CHOOSE[men][board.size() - board.width()]).zip(sets) {
            levels[usize::from(advancement(set))].push((place, set));
        }
        let order: Vec<(u32, u64)> = levels.into_iter().rev().flatten().collect();
        let bands = Bands::of(board, material);
        let mut starts = vec![(0, 0); order.len()];
        for (band, members) in order.chunks(bands.men_a_band).enumerate() {
            for (member, &(place, _)) in members.iter().enumerate() {
                starts[place as usize] = (band as u32, (member * bands.ways_for_kings) as u32);
            }
        }
        let square = std::array::from_fn(|bit| board.square(bit) as u8);
        let mut king_place = [0; 64];
        let mut king_bit = [0; 64];
        let kings_order = KING_ORDERS.into_iter().find(|order| order.len() == board.size());
        for place in 0..board.size() {
            let bit = board.bit(kings_order.map_or(place, |order| order[place].into()));
            king_place[bit] = place as u8;
            king_bit[place] = bit as u8;
        }
        let men = order.into_iter().map(|(_, set)| set).collect();
        let streaks = Streak::count(board, material.men, material.kings);
        Some(Placements { board, material, square, king_place, king_bit, starts, men, bands, streaks })
    }

    /// How many placements a material has, and how many are in a full band. This makes no list.
    pub fn sizes(board: Board, material: Material) -> (f64, f64) {
        let choose =
            |n: usize, k: u8| (0..usize::from(k)).map(|i| n.saturating_sub(i) as f64 / (i + 1) as f64).product::<f64>();
        let men = choose(board.size() - board.width(), material.men);
        let kings = choose(board.size().saturating_sub(material.men.into()), material.kings);
        let kings = kings * Streak::count(board, material.men, material.kings) as f64;
        let all = men * kings;
        (all, if board.is_orthogonal() { all } else { all.min(kings.max(BAND as f64)) })
    }

    /// How many placements in a row have the same men and kings. The first has no streak.
    #[inline]
    pub fn streaks(&self) -> usize {
        self.streaks
    }

    /// Whose placements they are.
    #[inline]
    pub fn material(&self) -> Material {
        self.material
    }

    /// How many bands there are.
    #[inline]
    pub fn bands(&self) -> usize {
        self.bands.count()
    }

    /// The placements in a band. All but the last have as many as the first.
    #[inline]
    pub fn band_len(&self, band: usize) -> usize {
        self.bands.len(band)
    }

    /// The place of some pieces. Unless they are of this material, it means nothing.
    #[inline]
    pub fn place(&self, pieces: Pieces) -> Place {
        let mut men = 0;
        let mut men_seen = 0;
        let mut places = 0;
        let mut of_kings = 0;
        for bit in squares(pieces.all()) {
            let square = usize::from(self.square[bit]);
            let is_king = pieces.kings >> bit & 1;
            men_seen += 1 - is_king as usize;
            // A branch on the kind of piece would be guessed wrongly half the time.
            men += select_unpredictable(is_king == 1, 0, CHOOSE[men_seen & 15][square & 63]) as usize;
            (places, of_kings) = (places | 1 << self.king_place[bit], of_kings | is_king << self.king_place[bit]);
        }
        let mut kings = 0;
        let mut men_seen = 0;
        let mut kings_seen = 0;
        for place in squares(places) {
            // Kings count only the squares that their own men leave free.
            let is_king = of_kings >> place & 1 == 1;
            (men_seen, kings_seen) = (men_seen + usize::from(!is_king), kings_seen + usize::from(is_king));
            let ways = CHOOSE[kings_seen & 15][place.wrapping_sub(men_seen) & 63];
            kings += select_unpredictable(is_king, ways, 0) as usize;
        }
        if self.streaks > 1 {
            let place = self.king_place[pieces.streak.king().trailing_zeros() as usize % 64];
            let kings_before = (of_kings & ((1 << place) - 1)).count_ones() as usize;
            kings = kings * self.streaks + streak_number(kings_before, pieces.streak.moves());
        }
        let (band, start) = self.starts.get(men).copied().unwrap_or_default();
        Place { band: band as usize, offset: start as usize + kings }
    }

    /// The placements of a band, from some offset on.
    #[inline]
    pub fn iter_from(&self, Place { band, offset }: Place) -> impl Iterator<Item = Pieces> + '_ {
        let Bands { men_a_band, ways_for_kings, .. } = self.bands;
        let mut members = self.men.iter().skip(band * men_a_band).take(men_a_band).skip(offset / ways_for_kings);
        let mut skipped = offset % ways_for_kings;
        // Of the men in hand: their squares, their places in the kings' order, and the kings' ways that are left.
        let mut men = 0;
        let mut taken = 0;
        let mut ways_left = 0;
        // Among the places that they leave free.
        let mut kings = 0;
        let mut streak = skipped % self.streaks;
        let moved = |set, to: &[u8; 64]| squares(set).fold(0, |moved, at| moved | 1 << to[at]);
        std::iter::from_fn(move || {
            if ways_left == 0 {
                men = self.board.with_gaps(*members.next()?);
                if self.material.kings == 0 {
                    return Some(Pieces::new(men, 0));
                }
                taken = moved(men, &self.king_place);
                ways_left = ways_for_kings - skipped;
                kings = subset((std::mem::take(&mut skipped) / self.streaks) as u32, self.material.kings);
            }
            let around_men = squares(taken).fold(kings, |set, man| set + (set >> man << man));
            let mut pieces = Pieces::new(men, moved(around_men, &self.king_bit));
            if let Some(number) = streak.checked_sub(1) {
                let place = squares(around_men).nth(number / Streak::MOST)?;
                pieces.streak = Streak::new(self.king_bit[place].into(), number % Streak::MOST + 1);
            }
            streak += 1;
            if streak == self.streaks {
                streak = 0;
                kings = next_subset(kings);
            }
            ways_left -= 1;
            Some(pieces)
        })
    }

    /// The placements of a band.
    #[inline]
    pub fn iter(&self, band: usize) -> impl Iterator<Item = Pieces> + '_ {
        self.iter_from(Place { band, offset: 0 })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_placement_has_its_own_place() {
        for (board, material) in Material::with_pieces(4).map(|m| (Board::SMALL, m)).chain(
            Material::with_pieces(3)
                .flat_map(|m| [Board::LARGE, Board::FRISIAN, Board::TURKISH].map(|board| (board, m))),
        ) {
            let list = Placements::new(board, material).unwrap();
            let mut count = 0.0;
            for band in 0..list.bands() {
                for (offset, pieces) in list.iter(band).enumerate() {
                    assert_eq!((Material::of(pieces), pieces.men & (pieces.kings | board.far_row())), (material, 0));
                    assert_eq!(list.place(pieces), Place { band, offset });
                    assert_eq!(list.iter_from(Place { band, offset }).next(), Some(pieces));
                    let around = around::AroundMen::new(&list, pieces.men);
                    for king in squares(pieces.kings).filter(|king| pieces.streak.king() & !(1 << king) == 0) {
                        let others = squares(pieces.kings ^ 1 << king).map(|bit| around.slot(bit)).sum();
                        assert_eq!(
                            around::AroundKings::new(&around, others).offset(around.slot(king), pieces.streak.moves()),
                            offset
                        );
                    }
                    assert_eq!(around::band_of_men(&list, pieces.men), band);
                    count += 1.0;
                }
            }
            assert_eq!(count, Placements::sizes(board, material).0.round());
        }
    }
}
