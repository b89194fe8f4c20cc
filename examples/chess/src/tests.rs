use crate::{Chess, MATERIALS, Position};
use setrograde::Tablebase;
use setrograde::builders::{Build, finite::Endings};
use setrograde::catalogue::Presented;
use setrograde::finite::Game;
use std::collections::HashSet;

fn table(name: &str) -> usize {
    MATERIALS.iter().position(|material| material.name() == name).unwrap()
}

/// Some positions of every table, and every hundredth with a capture en passant.
fn positions() -> impl Iterator<Item = Position> {
    let spread = |table| (0..Chess.size(table)).step_by(4999).filter_map(move |index| Chess.position(table, index));
    let pawns = table("kpkp");
    let en_passant =
        (0..Chess.size(pawns)).filter(|index| index % 64 < 8).filter_map(move |index| Chess.position(pawns, index));
    (0..Chess.tables()).flat_map(spread).chain(en_passant.step_by(100))
}

#[test]
fn the_longest_mates_of_three_men_are_the_published_ones() {
    let folder = tempfile::tempdir().unwrap();
    let endings = Endings::new(Chess, [table("kpk")]).unwrap().with_distances().unwrap();
    Build::new(folder.path()).run(&endings, |_| ()).unwrap();
    let tablebase = Tablebase::open(folder.path());
    assert!(setrograde::verify::finite::prove(&tablebase, &Chess).unwrap().passed());

    let tables = tablebase.finite(&Chess);
    for (name, moves) in [("kqk", 10), ("krk", 16), ("kpk", 28)] {
        let bins = &tables.tables().histogram(table(name)).unwrap().bins;
        assert_eq!(
            bins.iter().rfind(|(_, bin)| bin.wins > 0).map(|(plies, _)| plies.div_ceil(2)),
            Some(moves),
            "{name}"
        );
    }
    // A queen would stalemate.
    let position: Position = "8/6P1/7k/8/6K1/8/8/8 w".parse().unwrap();
    let first = &tables.best_line(&position).unwrap()[0];
    assert_eq!(Chess.notation(&position, &first.next), "g8=R");
}

#[test]
fn moves_are_those_of_the_rules_crate_and_lead_to_the_inputs() {
    for position in positions() {
        let inputs = Chess.inputs(position.table.into());
        let mut expected = HashSet::new();
        position.board().generate_moves(|moves| {
            expected.extend(moves);
            false
        });
        position.for_each_move(|played, next| {
            assert!(expected.remove(&played), "{played} at {position}");
            let mut board = position.board();
            board.play(played);
            let read: Position = board.to_string().parse().unwrap();
            assert_eq!(
                (read.table, Chess.index(&read), read.to_string()),
                (next.table, Chess.index(&next), next.to_string())
            );
            assert!(next.table == position.table || inputs.contains(&next.table.into()), "{position}");
        });
        assert!(expected.is_empty(), "{expected:?} at {position}");
    }
}

#[test]
fn unmoves_are_the_moves_backwards() {
    for position in positions() {
        Chess.moves(&position, |next, _| {
            let mut count = 0;
            Chess.unmoves(&next, |before| count += usize::from(before == position));
            assert_eq!(count, usize::from(next.table == position.table), "{position} to {next}");
        });
        Chess.unmoves(&position, |before| {
            let mut count = 0;
            if Chess.position(before.table.into(), Chess.index(&before)).is_some() {
                Chess.moves(&before, |next, _| count += usize::from(next == position));
                assert_eq!(count, 1, "{before} to {position}");
            }
        });
    }
}

#[test]
fn what_the_tables_cannot_answer_is_refused_with_its_cause() {
    let causes = [
        ("4k3/8/8/8/8/8/8/4K2R w K", "castling"),
        ("4k3/8/8/8/8/8/PPP5/4K3 w", "5 men"),
        ("4k3/8/8/8/8/8/8/4K3", "no FEN"),
        ("4k3/8/8/8/8/8/4K3 w", "no FEN"),
    ];
    for (fen, cause) in causes {
        assert!(fen.parse::<Position>().unwrap_err().contains(cause), "{fen}");
    }
}
