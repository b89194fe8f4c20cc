//! Solving the boards of a file, a few at a time. A deal is solved once, however many tables played it.

use crate::files::{Board, Record};
use crate::odds::Spread;
use crate::{Pool, Review, Solver, TrickTable};
use setrograde_games::bridge::{Deal, Sketch, Strain};
use setrograde_probe::Result;

/// So many deals are remembered, for a file that has one room's boards after the other's.
const REMEMBERED_DEALS: usize = 256;

/// What is found of one board.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SolvedBoard {
    /// Its table. With x's, there is one only if every order of those gives it.
    pub table: Result<TrickTable>,
    /// With x's: for each of the table's cells, the tricks of the side that leads. Otherwise there are none.
    pub spreads: Vec<Spread>,
    /// Its play, if that was asked for and it has an [opening](Board::opening).
    pub review: Option<Review>,
}

/// The work on one deal in one strain. One solver does it all, so the plays gain from what the table taught.
struct Task<'a> {
    deal: Deal,
    strain: Strain,
    /// Its row of the table, if that is remembered.
    row: Option<[u8; 4]>,
    /// The boards whose plays are wanted.
    played: Vec<&'a Board>,
}

struct Done {
    row: [u8; 4],
    /// In the order of the task's boards.
    reviews: Vec<Review>,
}

impl Task<'_> {
    fn run(&self, solver: &mut Solver) -> Result<Done> {
        let row = self.row.map_or_else(|| solver.declarer_tricks(&self.deal, self.strain), Ok)?;
        let mut reviews = Vec::new();
        for (board, start) in self.played.iter().filter_map(|board| Some((board, board.opening()?))) {
            let review = solver.review(&start, &board.play, board.declarer.unwrap_or(start.leader().after(3)))?;
            reviews.push(Review { stop: board.stop.clone(), ..review });
        }
        Ok(Done { row, reviews })
    }
}

impl Pool {
    /// A deal with x's: its table if there is just one, and the spread of each cell.
    ///
    /// # Errors
    /// If the hands are unequal, or a table is missing or damaged.
    pub fn solve_sketch(&mut self, sketch: &Sketch) -> Result<SolvedBoard> {
        let rows = self.map(&Strain::ALL, |solver, &strain| solver.spreads_of_strain(sketch, strain));
        let spreads = rows.into_iter().collect::<Result<Vec<_>>>()?.concat();
        let mut table = TrickTable::default();
        let filled = table
            .0
            .as_flattened_mut()
            .iter_mut()
            .zip(&spreads)
            .try_for_each(|(cell, spread)| spread.value().map(|defence| *cell = spread.example.tricks() - defence));
        Ok(SolvedBoard { table: filled.map(|()| table), spreads, review: None })
    }

    fn solve_boards(&mut self, boards: &[&Board], with_plays: bool) -> Vec<Result<SolvedBoard>> {
        // A deal's five tasks stand together.
        let mut tasks: Vec<Task> = Vec::new();
        let first_task = |tasks: &[Task], deal: &Deal| tasks.iter().position(|task| task.deal == *deal);
        for (&board, &deal) in boards.iter().filter_map(|board| Some((board, board.deal.as_ref().ok()?))) {
            let first = first_task(&tasks, &deal).unwrap_or_else(|| {
                let table = self.recent.iter().find(|(known, _)| *known == deal).map(|(_, table)| table);
                let row = |strain: Strain| table.map(|table| table.0[strain as usize]);
                tasks.extend(Strain::ALL.map(|strain| Task { deal, strain, row: row(strain), played: Vec::new() }));
                tasks.len() - Strain::ALL.len()
            });
            if let Some(start) = board.opening().filter(|_| with_plays) {
                tasks[first + start.strain() as usize].played.push(board);
            }
        }
        let mut done = self.map(&tasks, |solver, task| task.run(solver));

        let solve = |board: &&Board| {
            let deal = match (&board.deal, &board.sketch) {
                (Ok(deal), _) => deal,
                (Err(_), Ok(sketch)) if sketch.deal().is_none() => return self.solve_sketch(sketch),
                (Err(error), _) => return Err(error.clone().into()),
            };
            let first = first_task(&tasks, deal).unwrap_or_default();
            let mut table = TrickTable::default();
            let mut review = None;
            for (strain, done) in Strain::ALL.into_iter().zip(&mut done[first..]) {
                let done = done.as_mut().map_err(|error| error.clone())?;
                table.0[strain as usize] = done.row;
                if with_plays && board.opening().is_some_and(|start| start.strain() == strain) {
                    review = Some(done.reviews.remove(0));
                }
            }
            self.remember(*deal, table);
            Ok(SolvedBoard { table: Ok(table), spreads: Vec::new(), review })
        };
        boards.iter().map(solve).collect()
    }

    fn remember(&mut self, deal: Deal, table: TrickTable) {
        self.recent.retain(|(known, _)| *known != deal);
        self.recent.truncate(REMEMBERED_DEALS - 1);
        self.recent.push_front((deal, table));
    }

    /// Shows `each` every record of a file, in order, with what is found of its board if it has one. That includes a
    /// review of the play, if asked `with_plays`. It keeps only a few records at a time, and stops at the first failure of
    /// `records` or of `each`.
    pub fn review_records(
        &mut self,
        mut records: impl Iterator<Item = Result<Record>>,
        with_plays: bool,
        mut each: impl FnMut(&mut Solver, &Record, Option<Result<SolvedBoard>>) -> Result<()>,
    ) -> Result<()> {
        loop {
            let batch: Vec<Result<Record>> = records.by_ref().take(self.batch_size()).collect();
            if batch.is_empty() {
                return Ok(());
            }
            let boards: Vec<&Board> = batch.iter().flatten().flat_map(|record| &record.board).collect();
            let mut solved = self.solve_boards(&boards, with_plays).into_iter();
            for record in batch {
                let record = record?;
                each(self.solver(), &record, record.board.as_ref().and_then(|_| solved.next()))?;
            }
        }
    }

    /// As [`review_records`](Self::review_records), with each board's table alone.
    pub fn solve_records(
        &mut self,
        records: impl Iterator<Item = Result<Record>>,
        mut each: impl FnMut(&mut Solver, &Record, Option<Result<TrickTable>>) -> Result<()>,
    ) -> Result<()> {
        self.review_records(records, false, |solver, record, solved| {
            each(solver, record, solved.map(|solved| solved?.table))
        })
    }
}
