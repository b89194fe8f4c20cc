//! Holds the numbers of `docs/tour.md` true: it builds what the page follows, and looks for each fact there.

use crate::{Build, Method, bridge, draughts};
use setrograde_formats::bridge::{Layout, Level, Shape, Solution};
use setrograde_formats::draughts::{Face, Lists, Material, Metric, Outcome, Slice, TableId, Tiling, Wdl};
use setrograde_games::draughts::{Board, Colour, Position, Variant};
use setrograde_probe::Tablebase;
use std::collections::BTreeMap;
use std::fmt::Write;

/// The Bridge shape that the page follows.
pub const SHAPE: &str = "1122-1100-0000-0000";

pub fn page() -> String {
    std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/tour.md")).unwrap()
}

/// The page may break its lines and align its columns as it likes.
fn assert_page_says(facts: &[String]) {
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let page = words(&page());
    let missing: Vec<&str> = facts.iter().map(String::as_str).filter(|fact| !page.contains(&words(fact))).collect();
    assert!(missing.is_empty(), "docs/tour.md should say:\n{}", missing.join("\n\n"));
}

/// Such as `13,020`, for a number below a million.
fn with_comma(number: usize) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", number / 1000, number % 1000) }
}

fn facts_of_solution(solution: Solution) -> Vec<String> {
    let mut facts = vec![format!("{} endings in {} cells", solution.shape.states(), solution.sets())];
    let sizes = solution.classifiers[0].sizes();
    for (class, patterns) in solution.classifiers[0].patterns().iter().enumerate() {
        let holders = |pattern: &Vec<u8>| pattern.iter().map(|&seat| char::from(b"NESW"[usize::from(seat)])).collect();
        let patterns: Vec<String> = patterns.iter().map(holders).collect();
        let [north_higher, east_higher] = [0, 1].map(|hearts| solution.cell([class, hearts, 0, 0]).unwrap());
        facts.push(format!("| {class} | {} | {} | {north_higher} | {east_higher} |", patterns.join(" "), sizes[class]));
    }
    facts.push(format!("classifier has {} nodes", solution.classifiers[0].nodes.len()));
    facts
}

#[test]
fn the_tour_has_the_real_numbers_of_its_shape() {
    let folder = tempfile::tempdir().unwrap();
    let recipe = bridge::Endings::new(2, Method::Setrograde, bridge::Strains::NoTrump).unwrap();
    Build::new(folder.path()).run(&recipe, |_| ()).unwrap();
    let tablebase = Tablebase::open(folder.path());
    let tables = tablebase.bridge().tables();

    let shape: Shape = SHAPE.parse().unwrap();
    let mut facts = tables.with_solution(&shape, facts_of_solution).unwrap();
    let [spades, hearts, ..] = shape.suits().map(|suit| suit.words());
    facts.push(format!("{spades} words of spades and {hearts} of hearts"));
    let level = Level::of(&shape);
    let (headers, tally) = tables.census(level, Layout::Sets).unwrap().unwrap();
    let endings: u128 = level.shapes(0).iter().map(Shape::states).sum();
    facts.push(format!("one of the {} shapes of `{}`", tally.shapes, level.table(Layout::Sets)));
    facts.push(format!("{} endings in {} cells", with_comma(endings as usize), with_comma(tally.sets as usize)));
    facts.push(format!("{} block, in a file of {} bytes", headers[0].blocks, with_comma(headers[0].length as usize)));
    assert_page_says(&facts);
}

#[test]
fn the_tour_has_the_real_numbers_of_its_tile() {
    let folder = tempfile::tempdir().unwrap();
    let slice = "0m1k-0m1k".parse().unwrap();
    let recipe =
        draughts::Endings::new(Variant::English, draughts::Extent::Slice(slice), Metric::Dtw, Method::Setrograde);
    Build::new(folder.path()).run(&recipe.unwrap(), |_| ()).unwrap();
    let tablebase = Tablebase::open(folder.path());
    let tables = tablebase.draughts(Variant::English);

    let board = Board::SMALL;
    let kings = tables.tables().lists().of(Material { men: 0, kings: 1 }).unwrap();
    let mut picture = String::new();
    let mut decided_at = BTreeMap::new();
    for ours in kings.iter(0) {
        write!(picture, "{:2}  ", board.square(ours.kings.ilog2() as usize) + 1).unwrap();
        for theirs in kings.iter(0) {
            let Ok(position) = Position::new(Variant::English, Colour::Black, ours, theirs.turned(board)) else {
                picture.push('#');
                continue;
            };
            let Outcome { wdl, plies } = tables.outcome(&position, Metric::Dtw).unwrap();
            picture.push(if position.must_capture() { 'x' } else { ['L', '.', 'W'][wdl as usize] });
            if wdl != Wdl::Draw {
                *decided_at.entry(plies).or_insert(0) += 1;
            }
        }
        picture.push('\n');
    }

    let tally = tables.tables().tally(Metric::Wdl, slice).unwrap();
    let header = tablebase.directory().header(&TableId::new(Variant::English, Metric::Wdl, slice).shard(0)).unwrap();
    let row = |numbers: Vec<usize>| numbers.iter().map(|number| format!("{number} | ")).collect::<String>();
    assert_page_says(&[
        picture,
        format!("| Ply | {}", row(decided_at.keys().map(|&ply| ply.into()).collect())),
        format!("| Cells decided | {}", row(decided_at.values().copied().collect())),
        format!("{} are positions", tally.positions()),
        format!("{} cells have a capture", tally.captures),
        format!("{} wins, {} losses and {} draws", tally.wins, tally.losses, tally.draws),
        format!("panel of {} bytes, in a file of {}", tally.bytes, header.length),
    ]);
}

#[test]
fn the_tour_has_the_real_numbers_of_a_table_with_bands() {
    let lists = Lists::new(Board::SMALL);
    let list = lists.of(Material { men: 1, kings: 2 }).unwrap();
    let placements = (0..list.bands()).map(|band| list.band_len(band)).sum();
    let waves: Vec<Vec<Face>> = Tiling::waves(TableId::new(
        Variant::English,
        Metric::Wdl,
        Slice { mover: list.material(), opponent: list.material() },
    ))
    .collect();
    let tiles = waves.iter().flatten();
    let faces = tiles.clone().flat_map(|tile| tile.with_reverse()).count();
    let band = with_comma(list.band_len(0));
    assert_page_says(&[
        format!("{} placements, in {} bands of at most {band}", with_comma(placements), list.bands()),
        format!("{} tiles with {faces} faces, in {} waves", tiles.count(), waves.len()),
    ]);
}
