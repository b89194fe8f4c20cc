use crate::{check_rows, rows};
use rayon::prelude::*;
use setrograde::builders::Method;
use setrograde::builders::draughts::{Endings, Extent};
use setrograde::draughts::{Colour, Metric, Position, Variant, Wdl};
use setrograde::formats::draughts::{Material, Slice, Tables, Tally};
use setrograde::{Result, Tablebase};

fn tables(variant: Variant, pieces: u8, metric: Metric) -> Tablebase {
    crate::tables(&Endings::new(variant, Extent::Pieces(pieces), metric, Method::Setrograde).unwrap())
}

fn variant(name: &str) -> Variant {
    if name == "english" { Variant::English } else { Variant::named(name).unwrap() }
}

fn slice(row: &[String]) -> Slice {
    row[..4].join(",").parse().unwrap()
}

/// The slices of so many pieces, with at most so many a side.
fn slices(pieces: u8, per_side: u8) -> impl Iterator<Item = Slice> {
    let splits = (1..pieces).filter(move |ours| *ours.max(&(pieces - ours)) <= per_side);
    splits.flat_map(Material::with_pieces).flat_map(move |mover| {
        Material::with_pieces(pieces - mover.pieces()).map(move |opponent| Slice { mover, opponent })
    })
}

pub fn perft(position: &Position, depth: u32, merged: bool) -> u64 {
    let mut count = 0;
    let mut add =
        |played: &_| count += if depth == 1 { 1 } else { perft(&position.play_unchecked(played), depth - 1, merged) };
    if merged && position.must_capture() {
        position.moves().iter().for_each(add)
    } else {
        position.for_each_route(&mut add)
    }
    count
}

#[test]
#[ignore = "needs the reference data"]
fn move_counts() {
    let rows = rows("draughts/perft.tsv");
    let cases = rows.iter().flat_map(|row| [(row, 3), (row, 4)]);
    let cases: Vec<_> =
        cases.filter(|(row, column)| row[*column].parse().is_ok_and(|n: u64| n <= 200_000_000)).collect();
    cases.par_iter().with_max_len(1).for_each(|&(row, column)| {
        let position = Position::from_fen(variant(&row[0]), &row[1]).unwrap();
        assert_eq!(perft(&position, row[2].parse().unwrap(), column == 4).to_string(), row[column], "{row:?}");
    });
    crate::tell(format!("draughts/perft.tsv: {} counts of up to 2e8 agree", cases.len()));
    assert!(cases.len() > 150);
}

#[test]
#[ignore = "needs the reference data"]
fn legal_moves() {
    let rows = rows("draughts/legal_moves.tsv");
    check_rows("draughts/legal_moves.tsv", &rows, rows.len(), |row| {
        let position = Position::from_fen(variant(&row[0]), &row[1])?;
        let ends = |text: &str| {
            let squares: Vec<&str> = text.split(['-', 'x', ':']).map(|name| name.trim_start_matches('0')).collect();
            format!("{} {}", squares[0], squares[squares.len() - 1])
        };
        let mut ours: Vec<_> = position.moves().iter().map(|legal| ends(&position.notation(legal))).collect();
        let mut theirs: Vec<_> = row[2].split(' ').map(ends).collect();
        [&mut ours, &mut theirs].into_iter().for_each(|moves| moves.sort());
        assert_eq!(ours, theirs, "{row:?}");
        Ok(())
    });
}

#[test]
#[ignore = "needs the reference data"]
fn positions() {
    for (file, variant, pieces, least) in [
        ("english_positions", Variant::English, 5, 1000),
        ("english_kingsrow_positions", Variant::English, 5, 40),
        ("english_classics", Variant::English, 5, 20),
        ("english_giveaway_positions", Variant::Giveaway, 4, 300),
        ("russian_positions", Variant::Russian, 4, 300),
        ("italian_kingsrow_positions", Variant::Italian, 4, 10),
        ("international_kingsrow_positions", Variant::International, 4, 10),
    ] {
        let file = format!("draughts/{file}.tsv");
        let rows = rows(&file);
        let tables = tables(variant, pieces, Metric::Wdl);
        check_rows(&file, &rows, least, |row| {
            // Where a book and a table differ, the table is right.
            let right = row.get(2).filter(|table| *table != "-").unwrap_or(&row[1]);
            let value = tables.draughts(variant).value(&Position::from_fen(variant, &row[0])?)?;
            assert_eq!(&value.to_string(), right, "{row:?}");
            Ok(())
        });
    }
}

#[test]
#[ignore = "needs the reference data"]
fn killer_distances() {
    let file = "draughts/killer_distances.tsv";
    let tables = tables(Variant::Killer, 4, Metric::Dtw);
    check_rows(file, &rows(file), 22, |row| {
        let position = Position::from_fen(Variant::Killer, &row[0])?;
        let outcome = tables.draughts(Variant::Killer).outcome(&position, Metric::Dtw)?;
        assert_eq!(format!("{} {}", outcome.wdl, outcome.plies), format!("win {}", row[1]), "{row:?}");
        Ok(())
    });
}

#[test]
#[ignore = "needs the reference data"]
fn slice_counts() {
    for (file, variant, pieces) in [
        ("english_slice_counts", Variant::English, 5),
        ("english_giveaway_slice_counts", Variant::Giveaway, 4),
        ("russian_slice_counts", Variant::Russian, 4),
    ] {
        let file = format!("draughts/{file}.tsv");
        let rows = rows(&file);
        let tables = tables(variant, pieces, Metric::Wdl);
        check_rows(&file, &rows, 20, |row| {
            let tally = tables.draughts(variant).tables().tally(Metric::Wdl, slice(row))?;
            let counts = [tally.wins, tally.losses, tally.draws, tally.captures].map(|count| count.to_string());
            assert_eq!(counts[..row.len() - 4], row[4..], "{row:?}");
            Ok(())
        });
    }
}

#[test]
#[ignore = "needs the reference data"]
fn position_counts() {
    let rows = rows("draughts/position_counts.tsv");
    let tables = [tables(Variant::English, 5, Metric::Wdl), tables(Variant::International, 4, Metric::Wdl)];
    let rows: Vec<_> = rows.into_iter().filter(|row| row[1] != "1").collect();
    check_rows("draughts/position_counts.tsv", &rows, 7, |row| {
        let (board, pieces) = (usize::from(row[0] == "10x10"), row[1].parse().unwrap());
        let tables = tables[board].draughts([Variant::English, Variant::International][board]).tables();
        for (per_side, column) in [(5, 4), (pieces, 3)] {
            let slices: Vec<_> = slices(pieces, per_side).collect();
            if !slices.is_empty() {
                assert_eq!(sum(tables, Metric::Wdl, slices)?.positions().to_string(), row[column], "{row:?}");
            }
        }
        Ok(())
    });
}

/// The large builds cannot be made again here, but `records/` has their counts.
#[test]
#[ignore = "needs the reference data"]
fn recorded_position_counts() {
    let numbers = |line: &str| line.split('\t').map(|number| number.parse().unwrap()).collect::<Vec<u64>>();
    let slices: Vec<_> = include_str!("../../records/checkers.tsv").lines().skip(1).map(numbers).collect();
    let rows = rows("draughts/position_counts.tsv");
    for pieces in 2..=9 {
        let of_size = slices.iter().filter(|slice| slice[..4].iter().sum::<u64>() == pieces);
        let positions: u64 = of_size.flat_map(|slice| &slice[4..7]).sum();
        let row = rows.iter().find(|row| row[0] == "8x8" && row[1] == pieces.to_string()).unwrap();
        assert_eq!(positions.to_string(), row[4], "{row:?}");
    }
}

#[test]
#[ignore = "needs the reference data"]
fn distances() {
    let rows = rows("draughts/english_distances.tsv");
    let tables = tables(Variant::English, 5, Metric::Dtw);
    check_rows("draughts/english_distances.tsv", &rows, 50, |row| {
        let position = Position::from_fen(Variant::English, &row[0])?;
        let outcome = tables.draughts(Variant::English).outcome(&position, Metric::Dtw)?;
        let plies = if outcome.wdl == Wdl::Draw { "-".into() } else { outcome.plies.to_string() };
        assert_eq!([outcome.wdl.to_string(), plies], row[1..3], "{row:?}");
        Ok(())
    });
}

#[test]
#[ignore = "needs the reference data"]
fn longest_wins() {
    for (file, variant, pieces) in [
        ("english_longest_wins_computed", Variant::English, 5),
        ("international_longest_wins", Variant::International, 4),
    ] {
        let file = format!("draughts/{file}.tsv");
        let rows = rows(&file);
        let tables = tables(variant, pieces, Metric::Dtw);
        let tables = tables.draughts(variant);
        check_rows(&file, &rows, 20, |row| {
            let tally = tables.tables().tally(Metric::Dtw, slice(row))?;
            for ((longest, wdl), theirs) in tally.longest.iter().zip([Wdl::Win, Wdl::Loss]).zip(row[4..].chunks(2)) {
                assert_eq!(longest.map_or("-".into(), |longest| longest.plies.to_string()), theirs[0], "{row:?}");
                let Some(longest) = longest else { continue };
                let [black, white] = longest.sides;
                let ours = Position::new(variant, Colour::Black, black, white.turned(variant.board()))?;
                for position in [ours, Position::from_fen(variant, &theirs[1])?] {
                    let outcome = tables.outcome(&position, Metric::Dtw)?;
                    assert_eq!((outcome.wdl, outcome.plies), (wdl, longest.plies), "{position}");
                }
            }
            Ok(())
        });
    }
}

fn sum(tables: &Tables, metric: Metric, slices: Vec<Slice>) -> Result<Tally> {
    let mut sum = Tally::default();
    slices.into_iter().try_for_each(|slice| tables.tally(metric, slice).map(|tally| sum.add(tally))).map(|()| sum)
}

#[test]
#[ignore = "needs the reference data"]
fn published_figures() {
    let rows = rows("draughts/english_published_figures.tsv");
    let tables = [Metric::Dtw, Metric::Dtc].map(|metric| tables(Variant::English, 5, metric));
    check_rows("draughts/english_published_figures.tsv", &rows, 14, |row| {
        let mut slices: Vec<Slice> = match row[0].as_str() {
            "2-4 pieces" => (2..=4).flat_map(|pieces| slices(pieces, pieces)).collect(),
            material => [material.parse()?, material.parse::<Slice>()?.reversed()].into(),
        };
        slices.dedup();
        let metric = match row[1].as_str() {
            "longest win, plies" => Metric::Dtw,
            "longest conversion, plies" => Metric::Dtc,
            _ => Metric::Wdl,
        };
        let sum = sum(tables[0].draughts(Variant::English).tables(), metric, slices)?;
        let [win, loss] = sum.longest.map(|longest| longest.map_or(0, |longest| longest.plies.into()));
        let figure = match row[1].as_str() {
            "positions" => sum.positions(),
            "wins" => sum.wins,
            "losses" => sum.losses,
            "draws" => sum.draws,
            "wins by capture" => sum.winning_captures,
            "longest win, plies" => win,
            "longest conversion, plies" => win.max(loss),
            other => panic!("unknown figure {other}"),
        };
        assert_eq!(figure.to_string(), row[2], "{row:?}");
        Ok(())
    });
}
