//! Searches in Bridge: positions of any size, whole deals, and hidden hands.

use super::{Bridge, hidden};
use crate::answers::{Answer, BridgeAnswer, Brief, OddsAnswer};
use crate::jobs::{Searching, answer_readable};
use crate::records::solve_boards;
use crate::requests::{OddsRequest, Question, SolveRequest};
use crate::searcher::Searcher;
use crate::typed;
use setrograde_probe::bridge::{Card, Cards, Deal, Position};
use setrograde_probe::{Error, Result};
use setrograde_solver::files::Records;
use setrograde_solver::{Pool, Review, Solver};

fn solve_position(solver: &mut Solver, question: &Question) -> Result<Answer> {
    if let Some(answer) = question.bridge_sketch(solver)? {
        return Ok(Answer::Sketch(answer));
    }
    let position = question.bridge_position()?;
    let value = solver.value(&position)?;
    let moves = solver.moves(&position)?;
    let line = if question.without_line { Vec::new() } else { solver.best_line(&position)? };
    Ok(Answer::Bridge(BridgeAnswer { position, value, moves, line, set: None }))
}

/// A review of the cards played, up to any that is mistyped or not legal. Declarer is on the leader's right.
fn review(solver: &mut Solver, question: &Question) -> Result<Review> {
    let deal: Deal = question.position.parse()?;
    let leader = question.read_leader()?;
    let words = question.played.unwrap_or_default().split(|letter: char| letter.is_whitespace() || letter == ',');
    let mut cards = Vec::new();
    let mistyped = words.map(Card::parse_list).try_for_each(|card| card.map(|card| cards.extend(card))).err();
    // A deal that lacks the cards played can be rebuilt only from all of them.
    let has_cards = deal.cards() == Cards::PACK || cards.first().is_some_and(|&card| deal.cards().contains(card));
    let start =
        if has_cards { Position::new(deal, question.read_strain()?, leader)? } else { question.bridge_opening()?.0 };
    let mut review = solver.review(&start, &cards, leader.after(3))?;
    review.stop = review.stop.or(mistyped.map(|fault| fault.to_string()));
    Ok(review)
}

/// The table and par of the one board of a text.
fn solve_board(searcher: &mut Searcher, question: &Question, request: &SolveRequest) -> Result<Answer> {
    if question.leader.is_some() || question.played.is_some() {
        return Err(Error::input("leader and played are for one strain: add the strain, or leave them out"));
    }
    let file = typed::as_file(question.position, typed::has_equal_hands)?;
    let records: Vec<_> = Records::new(file.as_bytes()).flatten().filter(|record| record.board.is_some()).collect();
    let mut answer = None;
    if records.len() == 1 {
        solve_boards(searcher, &mut records.into_iter().map(Ok), request, &mut |record| {
            answer = record.answer;
            Ok(())
        })?;
    }
    match answer {
        Some(Answer::Board(ref board)) if let Err(error) = &board.solved => Err(error.clone()),
        answer => answer.ok_or_else(|| Error::input("the text has several boards: give one deal")),
    }
}

fn each<T>(results: Vec<Result<T>>, brief: fn(T) -> Brief) -> Vec<Result<Brief>> {
    results.into_iter().map(|result| result.map(brief)).collect()
}

fn solve_positions(pool: &mut Pool, questions: &[&Question], request: &SolveRequest) -> Vec<Result<Brief>> {
    let positions: Vec<_> = questions.iter().map(|question| question.bridge_position()).collect();
    let unread: Vec<usize> = (0..positions.len()).filter(|&place| positions[place].is_err()).collect();
    let mut answers = answer_readable(positions, |positions| match request.at_least {
        Some(tricks) => {
            let asked: Vec<_> = positions.iter().map(|&position| (position, tricks)).collect();
            each(pool.at_least(&asked), Brief::AtLeast)
        }
        None if request.moves => each(pool.moves(positions), Brief::Cards),
        None => each(pool.values(positions), Brief::Tricks),
    });
    if !request.moves && request.at_least.is_none() {
        let sketches = pool.map(&unread, |solver, &place| questions[place].bridge_sketch(solver).transpose());
        for (place, sketch) in unread.into_iter().zip(sketches) {
            if let Some(sketch) = sketch {
                answers[place] = sketch.map(|sketch| Brief::Spread(sketch.spread.into()));
            }
        }
    }
    answers
}

fn solve_deals(pool: &mut Pool, questions: &[&Question]) -> Vec<Result<Brief>> {
    let deals: Vec<Result<Deal>> = questions.iter().map(|question| Ok(question.position.parse()?)).collect();
    let unread: Vec<usize> = (0..deals.len()).filter(|&place| deals[place].is_err()).collect();
    let mut answers = answer_readable(deals, |deals| each(pool.tables(deals), Brief::Table));
    for place in unread {
        let solved =
            questions[place].position.parse().map_err(Error::from).and_then(|sketch| pool.solve_sketch(&sketch));
        answers[place] = solved.map(|solved| Brief::TableOfSketch(solved.into()));
    }
    answers
}

impl Searching for Bridge {
    fn check_position(&self, question: &Question) -> Result<()> {
        match question.strain {
            None => typed::has_equal_hands(&question.position.parse()?),
            Some(_) if question.example_of_sketch()?.is_some() => Ok(()),
            Some(_) => question.bridge_position().map(drop),
        }
    }

    fn solve(&self, searcher: &mut Searcher, question: &Question, request: &SolveRequest) -> Result<Answer> {
        if question.strain.is_none() {
            return solve_board(searcher, question, request);
        } else if let Some(option) = request.options().next() {
            return Err(Error::input(format!("{option} is not for one strain: leave it out")));
        }
        let solver = searcher.bridge().solver();
        if request.analyse { review(solver, question).map(Answer::Review) } else { solve_position(solver, question) }
    }

    fn solve_all(
        &self,
        searcher: &mut Searcher,
        questions: &[Result<Question>],
        request: &SolveRequest,
    ) -> Result<Vec<Result<Brief>>> {
        let pool = searcher.bridge();
        let is_position =
            |question: &&Question| question.strain.is_some() || request.moves || request.at_least.is_some();
        let (positions, deals): (Vec<_>, Vec<_>) = questions.iter().flatten().partition(is_position);
        let mut positions = solve_positions(pool, &positions, request).into_iter();
        let mut tables = solve_deals(pool, &deals).into_iter();
        let answer = |question: &Result<Question>| match question {
            Ok(question) if is_position(&question) => positions.next(),
            Ok(_) => tables.next(),
            Err(error) => Some(Err(error.clone())),
        };
        Ok(questions.iter().filter_map(answer).collect())
    }

    fn odds(&self, searcher: &mut Searcher, question: &Question, request: &OddsRequest) -> Result<OddsAnswer> {
        hidden::odds(searcher.bridge(), question, request)
    }
}
