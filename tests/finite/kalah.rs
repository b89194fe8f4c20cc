//! Kalah with three pits a side, in which a player whose last stone falls in their store moves again.

use setrograde::Tablebase;
use setrograde::builders::{Build, finite::Endings};
use setrograde::finite::{Game, Ranking, Turn};
use setrograde::verify::finite::prove;

const MOST_STONES: usize = 7;
/// The places of a [`Ring`]'s two stores. Each follows its owner's three pits.
const STORES: [usize; 2] = [3, 7];

/// The pits and the stores, in the order of sowing.
type Ring = [u8; 8];

/// The ring after a player sows a pit, and whether they move again.
fn sow(mut ring: Ring, player: usize, pit: usize) -> (Ring, bool) {
    let store = STORES[player];
    let stones = std::mem::take(&mut ring[pit]);
    let mut last = pit;
    for place in (pit + 1..).map(|place| place % 8).filter(|&place| place != STORES[1 - player]).take(stones.into()) {
        ring[place] += 1;
        last = place;
    }
    // A last stone in an empty pit of one's own takes those opposite.
    if (store - 3..store).contains(&last) && ring[last] == 1 && ring[6 - last] > 0 {
        ring[store] += std::mem::take(&mut ring[last]) + std::mem::take(&mut ring[6 - last]);
    }
    (ring, last == store)
}

/// The pits that a player may sow. The game ends when either side has no stone.
fn pits(ring: Ring, player: usize) -> impl Iterator<Item = usize> {
    let is_over = ring[..3] == [0; 3] || ring[4..7] == [0; 3];
    (4 * player..4 * player + 3).filter(move |&pit| !is_over && ring[pit] > 0)
}

/// The first player's stones less the second's. At the end, each keeps those on their side.
fn lead(ring: Ring) -> i8 {
    ring[..4].iter().sum::<u8>() as i8 - ring[4..].iter().sum::<u8>() as i8
}

/// The first player's lead at the end, with no table, reward or change of sign.
fn minimax(ring: Ring, player: usize) -> i8 {
    let leads = pits(ring, player).map(|pit| match sow(ring, player, pit) {
        (next, true) => minimax(next, player),
        (next, false) => minimax(next, 1 - player),
    });
    if player == 0 { leads.max() } else { leads.min() }.unwrap_or(lead(ring))
}

/// Table n has n stones in the pits. A position is a ring with empty stores, and the mover's pits first.
struct Kalah;

impl Kalah {
    fn show(ring: &Ring, moves_again: bool, mut each: impl FnMut(Ring, i8)) {
        for (mut next, _) in pits(*ring, 0).map(|pit| sow(*ring, 0, pit)).filter(|(_, again)| *again == moves_again) {
            let reward = std::mem::take(&mut next[STORES[0]]);
            next.rotate_left(if moves_again { 0 } else { 4 });
            each(next, reward as i8);
        }
    }
}

impl Game for Kalah {
    type Position = Ring;
    const NAME: &'static str = "kalah";

    fn tables(&self) -> usize {
        MOST_STONES + 1
    }

    /// Three bits for each pit but the last, which has the stones that are left.
    fn size(&self, _: usize) -> u64 {
        1 << 15
    }

    fn inputs(&self, table: usize) -> Vec<usize> {
        (0..table).collect()
    }

    fn position(&self, table: usize, index: u64) -> Option<Ring> {
        let [a, b, c, d, e] = [12, 9, 6, 3, 0].map(|shift| (index >> shift & 7) as u8);
        Some([a, b, c, 0, d, e, (table as u8).checked_sub(a + b + c + d + e)?, 0])
    }

    fn table(&self, ring: &Ring) -> usize {
        ring.iter().sum::<u8>().into()
    }

    fn index(&self, ring: &Ring) -> u64 {
        [0, 1, 2, 4, 5].into_iter().fold(0, |index, pit| index << 3 | u64::from(ring[pit]))
    }

    fn moves(&self, ring: &Ring, each: impl FnMut(Ring, i8)) {
        Kalah::show(ring, false, each);
    }

    fn moves_keeping_turn(&self, ring: &Ring, each: impl FnMut(Ring, i8)) {
        Kalah::show(ring, true, each);
    }

    fn terminal(&self, ring: &Ring) -> i8 {
        lead(*ring)
    }
}

#[test]
fn every_position_and_every_move_has_the_value_of_plain_minimax() {
    let folder = tempfile::tempdir().unwrap();
    let endings = Endings::new(Kalah, [MOST_STONES]).unwrap().with_distances().unwrap();
    Build::new(folder.path()).run(&endings, |_| ()).unwrap();
    let tablebase = Tablebase::open(folder.path());
    assert!(prove(&tablebase, &Kalah).unwrap().passed());

    let tables = tablebase.finite(&Kalah);
    let all = |table| (0..Kalah.size(table)).filter_map(move |index| Kalah.position(table, index));
    let rings: Vec<Ring> = (0..=MOST_STONES).flat_map(all).collect();
    assert_eq!(rings.len(), 1716);
    for ring in rings {
        assert_eq!(tables.value(&ring).unwrap(), minimax(ring, 0), "{ring:?}");
        let searched = pits(ring, 0).map(|pit| sow(ring, 0, pit));
        let mut searched: Vec<_> = searched.map(|(next, again)| (minimax(next, usize::from(!again)), again)).collect();
        let ranked = tables.ranked_moves(&ring, Ranking::Distance).unwrap();
        let mut probed: Vec<_> = ranked.iter().map(|ranked| (ranked.value, ranked.turn == Turn::Kept)).collect();
        searched.sort_unstable();
        probed.sort_unstable();
        assert_eq!(probed, searched, "{ring:?}");
    }
}
