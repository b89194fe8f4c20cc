//! `SolveBoard` and its batches.

use crate::codes::{Fault, Out, Result, answer, ensure, given, guard};
use crate::input::Hands;
use crate::layouts::{Boards, Deal, FutureTricks, Holdings, Many, Pbn};
use crate::resources::{ONE_THREAD, USUAL_THREADS, with_pool};
use setrograde_probe::bridge::{Card, Cards, Position};
use setrograde_solver::{Pool, Solver};

/// The score of a card that was not searched, since there is no other.
const NOT_SEARCHED: i32 = -2;

/// What is asked of a position, in DDS's numbers.
#[derive(Clone, Copy)]
pub struct Ask {
    pub target: i32,
    pub solutions: i32,
    pub mode: i32,
}

impl Ask {
    fn position(self, deal: &Deal<impl Hands>) -> Result<Position> {
        let Ask { target, solutions, mode } = self;
        ensure(target >= -1, Fault::TargetLow).and(ensure(target <= 13, Fault::TargetHigh))?;
        ensure(solutions >= 1, Fault::SolutionsLow).and(ensure(solutions <= 3, Fault::SolutionsHigh))?;
        ensure(mode >= 0, Fault::ModeLow).and(ensure(mode <= 2, Fault::ModeHigh))?;
        deal.position(target)
    }
}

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

fn search(solver: &mut Solver, position: &Position, Ask { target, solutions, mode }: Ask) -> Result<FutureTricks> {
    let sequences = sequences(position);
    let nodes = solver.effort().nodes;
    let mut found = FutureTricks::default();
    let mut add = |&(card, equals): &(Card, i32), score: i32| {
        let place = found.cards as usize;
        found.suit[place] = card.suit() as i32;
        found.rank[place] = card.rank().into();
        found.equals[place] = equals;
        found.score[place] = score;
        found.cards += 1;
    };
    if solutions == 3 || position.tricks() == 1 && target != 0 {
        for scored in solver.moves(position)? {
            sequences.iter().filter(|top| top.0 == scored.card).for_each(|top| add(top, scored.tricks.0.into()));
        }
    } else if mode == 0 && sequences.len() == 1 && position.tricks() > 1 {
        add(&sequences[0], NOT_SEARCHED);
    } else {
        let tricks = if target < 0 { solver.value(position)?.0 } else { target as u8 };
        for top in &sequences {
            if solver.card_takes(position, top.0, tricks)? {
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

pub fn solve(pool: &mut Pool, deal: &Deal<impl Hands>, ask: Ask) -> Result<FutureTricks> {
    search(pool.solver(), &ask.position(deal)?, ask)
}

pub fn solve_all<'a, H: Hands + 'a>(
    boards: impl Iterator<Item = (&'a Deal<H>, Ask)>,
    threads: i32,
) -> Result<Vec<FutureTricks>> {
    let read = boards.map(|(deal, ask)| Ok((ask.position(deal)?, ask)));
    let (positions, asks): (Vec<Position>, Vec<Ask>) = read.collect::<Result<_>>()?;
    let work = |solver: &mut Solver, number: usize| search(solver, &positions[number], asks[number]);
    with_pool(threads, |pool| pool.map_positions(&positions, work)).into_iter().collect()
}

type Solved<'a> = Out<'a, Many<FutureTricks>>;

fn batch(boards: Option<&Boards<impl Hands>>, solved: Solved, threads: i32) -> i32 {
    guard(|| {
        let Boards { deals, target, solutions, mode } = given(boards)?;
        let solved = given(solved)?;
        let ask = |number: usize| Ask { target: target[number], solutions: solutions[number], mode: mode[number] };
        let boards = deals.listed(Fault::TooManyBoards)?.iter().enumerate().map(|(number, deal)| (deal, ask(number)));
        Many::fill(solved, solve_all(boards, threads)?, 1);
        Ok(())
    })
}

fn chunks(boards: Option<&Boards<impl Hands>>, solved: Solved, chunk: i32) -> i32 {
    if chunk < 1 { Fault::ChunkSize as i32 } else { batch(boards, solved, USUAL_THREADS) }
}

#[unsafe(no_mangle)]
extern "system" fn SolveBoard(
    deal: Deal<Holdings>,
    target: i32,
    solutions: i32,
    mode: i32,
    out: Out<FutureTricks>,
    _thread: i32,
) -> i32 {
    answer(out, || with_pool(ONE_THREAD, |pool| solve(pool, &deal, Ask { target, solutions, mode })))
}

#[unsafe(no_mangle)]
extern "system" fn SolveBoardPBN(
    deal: Deal<Pbn>,
    target: i32,
    solutions: i32,
    mode: i32,
    out: Out<FutureTricks>,
    _thread: i32,
) -> i32 {
    answer(out, || with_pool(ONE_THREAD, |pool| solve(pool, &deal, Ask { target, solutions, mode })))
}

#[unsafe(no_mangle)]
extern "system" fn SolveAllBoards(boards: Option<&Boards<Pbn>>, solved: Solved) -> i32 {
    batch(boards, solved, USUAL_THREADS)
}

#[unsafe(no_mangle)]
extern "system" fn SolveAllBoardsN(boards: Option<&Boards<Pbn>>, solved: Solved, threads: i32) -> i32 {
    batch(boards, solved, threads)
}

#[unsafe(no_mangle)]
extern "system" fn SolveAllBoardsSeq(boards: Option<&Boards<Pbn>>, solved: Solved) -> i32 {
    batch(boards, solved, ONE_THREAD)
}

#[unsafe(no_mangle)]
extern "system" fn SolveAllBoardsBin(boards: Option<&Boards<Holdings>>, solved: Solved) -> i32 {
    batch(boards, solved, USUAL_THREADS)
}

#[unsafe(no_mangle)]
extern "system" fn SolveAllBoardsBinN(boards: Option<&Boards<Holdings>>, solved: Solved, threads: i32) -> i32 {
    batch(boards, solved, threads)
}

#[unsafe(no_mangle)]
extern "system" fn SolveAllBoardsBinSeq(boards: Option<&Boards<Holdings>>, solved: Solved) -> i32 {
    batch(boards, solved, ONE_THREAD)
}

#[unsafe(no_mangle)]
extern "system" fn SolveAllChunks(boards: Option<&Boards<Pbn>>, solved: Solved, chunk: i32) -> i32 {
    chunks(boards, solved, chunk)
}

#[unsafe(no_mangle)]
extern "system" fn SolveAllChunksPBN(boards: Option<&Boards<Pbn>>, solved: Solved, chunk: i32) -> i32 {
    chunks(boards, solved, chunk)
}

#[unsafe(no_mangle)]
extern "system" fn SolveAllChunksBin(boards: Option<&Boards<Holdings>>, solved: Solved, chunk: i32) -> i32 {
    chunks(boards, solved, chunk)
}
