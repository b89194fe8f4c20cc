//! `AnalysePlay` and its batches.

use crate::codes::{Fault, Out, Result, answer, ensure, given, guard};
use crate::input::{Hands, card};
use crate::layouts::{Boards, Deal, Holdings, Many, Pbn, PlayBin, PlayPbn, SolvedPlay, text_of};
use crate::resources::{ONE_THREAD, USUAL_THREADS, with_pool};
use setrograde_probe::Error;
use setrograde_probe::bridge::Card;
use setrograde_solver::Solver;

pub trait Play: Sync {
    fn cards(&self) -> Option<Vec<Card>>;
}

impl Play for PlayBin {
    fn cards(&self) -> Option<Vec<Card>> {
        let suits = self.suit.get(..self.number.try_into().ok()?)?;
        suits.iter().zip(&self.rank).map(|(&suit, &rank)| card(suit, rank)).collect()
    }
}

impl Play for PlayPbn {
    fn cards(&self) -> Option<Vec<Card>> {
        let pairs = self.cards.as_chunks::<2>().0.get(..self.number.try_into().ok()?)?;
        pairs.iter().map(|pair| text_of(pair)?.parse().ok()).collect()
    }
}

fn analyse(solver: &mut Solver, deal: &Deal<impl Hands>, play: &impl Play) -> Result<SolvedPlay> {
    let position = deal.position(0)?;
    let mut cards = play.cards().ok_or(Fault::Play)?;
    // The last trick has no choice, and DDS leaves it out.
    cards.truncate(position.deal().cards().len().saturating_sub(4));
    let analysis = solver.analyse(&position, &cards);
    let analysis =
        analysis.map_err(|error| if matches!(error, Error::Input(_)) { Fault::Play } else { error.into() })?;
    let mut solved = SolvedPlay { number: cards.len() as i32 + 1, tricks: [0; 53] };
    let values = [analysis.declarer_tricks].into_iter().chain(analysis.cards.iter().map(|card| card.declarer_tricks));
    solved.tricks.iter_mut().zip(values).for_each(|(place, tricks)| *place = tricks.into());
    Ok(solved)
}

pub fn analyse_all(pairs: &[(&Deal<impl Hands>, &impl Play)]) -> Result<Vec<SolvedPlay>> {
    let work = |solver: &mut Solver, &(deal, play): &_| analyse(solver, deal, play);
    let threads = if pairs.len() == 1 { ONE_THREAD } else { USUAL_THREADS };
    with_pool(threads, |pool| pool.map(pairs, work)).into_iter().collect()
}

fn batch(boards: Option<&Boards<impl Hands>>, plays: Option<&Many<impl Play>>, out: Out<Many<SolvedPlay>>) -> i32 {
    guard(|| {
        let deals = given(boards)?.deals.listed(Fault::TooManyBoards)?;
        let plays = given(plays)?.listed(Fault::TooManyBoards)?;
        ensure(deals.len() == plays.len(), Fault::Unknown)?;
        let pairs: Vec<_> = deals.iter().zip(plays).collect();
        Many::fill(given(out)?, analyse_all(&pairs)?, 1);
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "system" fn AnalysePlayBin(deal: Deal<Holdings>, play: PlayBin, out: Out<SolvedPlay>, _thread: i32) -> i32 {
    answer(out, || with_pool(ONE_THREAD, |pool| analyse(pool.solver(), &deal, &play)))
}

#[unsafe(no_mangle)]
extern "system" fn AnalysePlayPBN(deal: Deal<Pbn>, play: PlayPbn, out: Out<SolvedPlay>, _thread: i32) -> i32 {
    answer(out, || with_pool(ONE_THREAD, |pool| analyse(pool.solver(), &deal, &play)))
}

#[unsafe(no_mangle)]
extern "system" fn AnalyseAllPlaysBin(
    boards: Option<&Boards<Holdings>>,
    plays: Option<&Many<PlayBin>>,
    out: Out<Many<SolvedPlay>>,
    _chunk: i32,
) -> i32 {
    batch(boards, plays, out)
}

#[unsafe(no_mangle)]
extern "system" fn AnalyseAllPlaysPBN(
    boards: Option<&Boards<Pbn>>,
    plays: Option<&Many<PlayPbn>>,
    out: Out<Many<SolvedPlay>>,
    _chunk: i32,
) -> i32 {
    batch(boards, plays, out)
}
