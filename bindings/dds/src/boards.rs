//! `SolveBoard` and its batches.

use crate::codes::{Fault, Out, Result, answer, ensure, given, guard};
use crate::input::Hands;
use crate::layouts::{Boards, Deal, FutureTricks, Holdings, Many, Pbn};
use crate::resources::{map, with_solver};
use setrograde_probe::bridge::{Card, Cards, Position};
use setrograde_solver::Solver;

/// The highest card of each sequence that the mover may play, with the holding of its lower equals.
fn sequences(position: &Position) -> Vec<(Card, i32)> {
    let others =
        (position.deal().cards() | position.table().iter().copied().collect::<Cards>()) - position.legal_cards();
    let mut all: Vec<(Card, i32)> = Vec::new();
    for card in position.legal_cards().iter() {
        let is_equal = |top: Card| {
            top.suit() == card.suit() && others.holding(card.suit()) & ((1 << top.rank()) - (1 << card.rank())) == 0
        };
        match all.last_mut() {
            Some((top, equals)) if is_equal(*top) => *equals |= 1 << card.rank(),
            _ => all.push((card, 0)),
        }
    }
    all
}

fn solve(solver: &mut Solver, deal: &Deal<impl Hands>, [target, solutions, mode]: [i32; 3]) -> Result<FutureTricks> {
    ensure(target >= -1, Fault::TargetLow).and(ensure(target <= 13, Fault::TargetHigh))?;
    ensure(solutions >= 1, Fault::SolutionsLow).and(ensure(solutions <= 3, Fault::SolutionsHigh))?;
    ensure(mode >= 0, Fault::ModeLow).and(ensure(mode <= 2, Fault::ModeHigh))?;
    let position = deal.position()?;
    ensure(target <= position.tricks().into(), Fault::TargetAboveTricks)?;
    let (sequences, nodes, mut found) = (sequences(&position), solver.effort().nodes, FutureTricks::default());
    let mut add = |&(card, equals): &(Card, i32), score: i32| {
        let place = found.cards as usize;
        (found.suit[place], found.rank[place]) = (card.suit() as i32, card.rank().into());
        (found.equals[place], found.score[place], found.cards) = (equals, score, found.cards + 1);
    };
    if mode == 0 && sequences.len() == 1 && position.tricks() > 1 {
        add(&sequences[0], -2);
    } else if solutions == 3 || position.tricks() == 1 && target != 0 {
        for scored in solver.moves(&position)? {
            sequences.iter().filter(|top| top.0 == scored.card).for_each(|top| add(top, scored.tricks.0.into()));
        }
    } else {
        let tricks = if target < 0 { solver.value(&position)?.0 } else { target as u8 };
        for top in &sequences {
            if solver.card_takes(&position, top.0, tricks)? {
                add(top, tricks.into());
                if solutions == 1 {
                    break;
                }
            }
        }
    }
    if found.cards == 0 {
        found.score[0] = if target > 1 { -1 } else { 0 };
    }
    Ok(FutureTricks { nodes: (solver.effort().nodes - nodes).min(i32::MAX as u64) as i32, ..found })
}

fn solve_all(boards: Option<&Boards<impl Hands>>, solved: Out<Many<FutureTricks>>, chunk: i32) -> i32 {
    guard(|| {
        let (boards, solved) = (given(boards)?, given(solved)?);
        ensure(chunk >= 1, Fault::ChunkSize)?;
        let deals: Vec<_> = boards.deals.listed(Fault::TooManyBoards)?.iter().enumerate().collect();
        let ask = |number: usize| [boards.target[number], boards.solutions[number], boards.mode[number]];
        let results = map(&deals, |solver, &(number, deal)| solve(solver, deal, ask(number)))?;
        Many::fill(solved, results, 1);
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "system" fn SolveBoard(
    deal: Deal<Holdings>,
    target: i32,
    solutions: i32,
    mode: i32,
    out: Out<FutureTricks>,
    thread: i32,
) -> i32 {
    answer(out, || with_solver(thread, |solver| solve(solver, &deal, [target, solutions, mode])))
}

#[unsafe(no_mangle)]
extern "system" fn SolveBoardPBN(
    deal: Deal<Pbn>,
    target: i32,
    solutions: i32,
    mode: i32,
    out: Out<FutureTricks>,
    thread: i32,
) -> i32 {
    answer(out, || with_solver(thread, |solver| solve(solver, &deal, [target, solutions, mode])))
}

#[unsafe(no_mangle)]
extern "system" fn SolveAllBoards(boards: Option<&Boards<Pbn>>, solved: Out<Many<FutureTricks>>) -> i32 {
    solve_all(boards, solved, 1)
}

#[unsafe(no_mangle)]
extern "system" fn SolveAllBoardsBin(boards: Option<&Boards<Holdings>>, solved: Out<Many<FutureTricks>>) -> i32 {
    solve_all(boards, solved, 1)
}

#[unsafe(no_mangle)]
extern "system" fn SolveAllChunks(boards: Option<&Boards<Pbn>>, solved: Out<Many<FutureTricks>>, chunk: i32) -> i32 {
    solve_all(boards, solved, chunk)
}

#[unsafe(no_mangle)]
extern "system" fn SolveAllChunksPBN(boards: Option<&Boards<Pbn>>, solved: Out<Many<FutureTricks>>, chunk: i32) -> i32 {
    solve_all(boards, solved, chunk)
}

#[unsafe(no_mangle)]
extern "system" fn SolveAllChunksBin(
    boards: Option<&Boards<Holdings>>,
    solved: Out<Many<FutureTricks>>,
    chunk: i32,
) -> i32 {
    solve_all(boards, solved, chunk)
}
