//! Draughts tables with several bands on both sides, against their successors and against search.
//!
//! A side needs three pieces before its placements fill more than one band, so the least such table has six. Only
//! there does a man's move of either side lead to another tile, and a tile have neighbours both across and down.

use setrograde_builders::draughts::{Endings, Extent};
use setrograde_builders::{Build, Method};
use setrograde_formats::draughts::{Face, Metric, Place, Placements, Slice, TableId, Tiling, Wdl};
use setrograde_games::draughts::{Colour, Pieces, Position, Variant};
use setrograde_probe::Tablebase;
use setrograde_probe::draughts::Draughts;
use setrograde_verify::draughts::Search;

/// How many random positions of each face are checked against their successors.
const POSITIONS: usize = 2000;
/// How many of those search must settle. Of the others that it tries, it gives only bounds.
const SETTLED: usize = 10;
/// The moves that one search may try.
const MOST_MOVES: u64 = 2000;

fn random_placement(list: &Placements, band: usize, random: &mut fastrand::Rng) -> Pieces {
    let offset = random.usize(..list.band_len(band));
    list.iter_from(Place { band, offset }).next().unwrap()
}

fn check_face(tables: Draughts, face: Face, random: &mut fastrand::Rng) {
    let variant = tables.tables().variant();
    let [movers, opponents] = tables.tables().lists().of_slice(face.slice).unwrap();
    let random_position = || {
        let black = random_placement(movers, face.bands[0], random);
        let white = random_placement(opponents, face.bands[1], random).turned(variant.board());
        Position::new(variant, Colour::Black, black, white).ok()
    };
    // Where the mover must capture, a probe reads only smaller tables.
    let stored = std::iter::repeat_with(random_position).flatten().filter(|position| !position.must_capture());
    let mut search = Search::new(tables, Metric::Wdl, MOST_MOVES);
    let mut settled = 0;
    for (number, position) in stored.take(POSITIONS).enumerate() {
        let outcome = tables.outcome(&position, Metric::Wdl).unwrap();
        let moves = position.moves();
        let worths = moves.iter().map(|played| -tables.value(&position.play_unchecked(played)).unwrap());
        assert_eq!(outcome.wdl, worths.max().unwrap_or(Wdl::Loss), "{position} in {face:?}");

        // Search seldom settles a draw, so few of those are tried.
        if settled < SETTLED && (outcome.wdl != Wdl::Draw || number % 10 == 0) {
            let bounds = search.bounds(&position).unwrap();
            assert!(bounds.contains(&outcome), "{position} in {face:?}: {outcome:?} is not in {bounds:?}");
            settled += usize::from(bounds.start() == bounds.end());
        }
    }
    assert_eq!(settled, SETTLED, "search settled too few positions of {face:?}");
}

#[test]
fn every_face_of_a_table_with_bands_on_both_sides_agrees_with_search() {
    let variant = Variant::English;
    let folder = tempfile::tempdir().unwrap();
    // The first table needs the second, in which both sides have the same material and so a tile serves two ways.
    let slices: [Slice; 2] = ["2m1k-1m2k", "1m2k-1m2k"].map(|slice| slice.parse().unwrap());
    let recipe = Endings::new(variant, Extent::Slice(slices[0]), Metric::Wdl, Method::Setrograde).unwrap();
    Build::new(folder.path()).run(&recipe, |_| ()).unwrap();

    let tablebase = Tablebase::open(folder.path());
    let tables = tablebase.draughts(variant);
    let mut random = fastrand::Rng::with_seed(1);
    let faces = slices.map(|slice| {
        let lists = tables.tables().lists().of_slice(TableId::new(variant, Metric::Wdl, slice).first()).unwrap();
        let faces: Vec<Face> =
            Tiling::waves(TableId::new(variant, Metric::Wdl, slice)).flatten().flat_map(Face::with_reverse).collect();
        for &face in &faces {
            check_face(tables, face, &mut random);
        }
        (lists.map(Placements::bands), faces.len())
    });
    assert_eq!(faces, [([3, 4], 24), ([4, 4], 16)], "the bands of each side, and the faces checked");
}
