//! Solving the records of a file, a few at a time.

use crate::errors::exception;
use crate::searcher::Searcher;
use crate::signals::{hearing_signals, lock};
use crate::text::{self, Text};
use pyo3::prelude::*;
use setrograde_catalogue::answers::board_record;
use setrograde_catalogue::{Answer, Records, SolveRequest, SolvedRecord};
use setrograde_probe::Error;
use setrograde_schema::Json;
use std::path::PathBuf;
use std::sync::Mutex;

#[pyclass(frozen, module = "setrograde._native")]
pub struct Reader {
    path: PathBuf,
    records: Mutex<Records<Text>>,
}

/// A stretch of a file, and what was found of it.
#[pyclass(frozen, get_all, module = "setrograde._native")]
pub struct Record {
    /// The JSON of its board or game, unless it is only text between those.
    answer: Option<String>,
    /// For a board, that of what the file says of it.
    recorded: Option<String>,
    /// And why it has no table, if it has none.
    no_table: Option<String>,
    warnings: Vec<String>,
    /// As PBN or PDN, if that was asked for.
    text: Vec<u8>,
}

impl Record {
    fn of(SolvedRecord { answer, warnings, text, .. }: SolvedRecord) -> Record {
        let board = if let Some(Answer::Board(board)) = &answer { Some(board) } else { None };
        Record {
            answer: answer.as_ref().map(|answer| answer.to_json().to_string()),
            recorded: board.map(|board| board_record(&board.board).to_json().to_string()),
            no_table: board.and_then(|board| board.why_no_table()).map(Error::to_string),
            warnings,
            text,
        }
    }
}

#[pymethods]
impl Reader {
    #[new]
    fn new(searcher: &Searcher, path: PathBuf) -> PyResult<Reader> {
        let text = text::open(&path).map_err(exception)?;
        Ok(Reader { records: searcher.game.records(text).map_err(exception)?.into(), path })
    }

    /// The next few records, or none at the end.
    #[pyo3(signature = (searcher, *, analyse = false, annotate = false, seconds = None))]
    fn read(
        &self,
        py: Python,
        searcher: &Searcher,
        analyse: bool,
        annotate: bool,
        seconds: Option<f64>,
    ) -> PyResult<Vec<Record>> {
        hearing_signals(py, |stop| {
            let mut request = SolveRequest::default();
            request.analyse = analyse;
            request.annotate = annotate;
            request.check = true;
            request.seconds = seconds;
            request.rules = searcher.rules;
            request.stop = Some(stop);
            let mut searcher = searcher.lock();
            let most = searcher.batch_size();
            let mut all = Vec::new();
            let unreadable = |error| Error::io("read", &self.path)(error);
            lock(&self.records).solve(&mut searcher, &request, most, &unreadable, &mut |record| {
                all.push(Record::of(record));
                Ok(())
            })?;
            Ok(all)
        })
    }
}
