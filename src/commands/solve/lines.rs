//! `solve --batch`: a short answer for each line.

use super::Arguments;
use crate::batch;
use crate::exit::Status;
use crate::place::Place;
use crate::wording;
use setrograde_catalogue::{Game, Question, Searcher};
use setrograde_probe::bridge::{Seat, Strain};
use setrograde_probe::{Error, Result};
use std::path::Path;

/// Enough for a robot's layouts of one deal to be solved together.
const POSITIONS_A_GROUP: usize = 256;

/// The strain and the leader that a line has after its deal, as for a probe. One of the two may have a slip in it.
fn strain_and_leader<'a>(columns: &[&'a str]) -> Option<(&'a str, Option<&'a str>)> {
    let strain = columns.get(1)?;
    let leader = columns.get(2).copied();
    // By themselves, S and N may be the dealer.
    let is_strain = strain.parse::<Strain>().is_ok() && strain.parse::<Seat>().is_err();
    let is_leader = leader.is_some_and(|leader| leader.parse::<Seat>().is_ok())
        && strain.starts_with(|letter: char| !letter.is_ascii_digit());
    (is_strain || is_leader).then_some((strain, leader))
}

impl Arguments {
    fn question_of_line<'a>(&'a self, game: &Game, columns: &[&'a str]) -> Result<Question<'a>> {
        let mut question = self.question(columns[0]);
        let own = game.check_option("strain").ok().and_then(|()| strain_and_leader(columns));
        let Some((strain, leader)) = own else { return Ok(question) };
        let Some(leader) = leader.or(question.leader) else {
            return Err(Error::input("it has a strain but no leader: put tabs between deal, strain and leader"));
        };
        if let Some((given_strain, given_leader)) = question.strain.zip(question.leader)
            && (strain.parse::<Strain>()? != given_strain.parse()?
                || leader.parse::<Seat>()? != given_leader.parse()?)
        {
            let remedy = "leave out --strain and --leader, or cut the line down to its deal";
            return Err(Error::input(format!("its own strain and leader are not those of the options: {remedy}")));
        }
        question.strain = Some(strain);
        question.leader = Some(leader);
        Ok(question)
    }

    pub(super) fn solve_lines(
        &self,
        place: &Place,
        game: &Game,
        searcher: &mut Searcher,
        path: &Path,
    ) -> Result<Status> {
        // A slip in an option is told once, and not for each line.
        let request = self.request();
        game.solve_all(searcher, &[], &request)?;
        if let Some(strain) = &self.strain {
            let missing = || Error::input("the leader is missing: add --leader N, E, S or W");
            strain.parse::<Strain>().and(self.leader.as_ref().ok_or_else(missing)?.parse::<Seat>())?;
        }
        let group = if self.strain.is_some() { POSITIONS_A_GROUP } else { searcher.batch_size() };
        let mut answer = |lines: &[&[&str]]| {
            let questions: Vec<_> = lines.iter().map(|columns| self.question_of_line(game, columns)).collect();
            let answers = game.solve_all(searcher, &questions, &request);
            let answers = answers.unwrap_or_else(|error| vec![Err(error); lines.len()]);
            answers.into_iter().map(|answer| Ok(wording::brief(&answer?))).collect()
        };
        let advise = |needs, _: &[&str]| place.miss(needs, &Question::default());
        batch::run(path, game.variant(), group, batch::Failures::Word, &mut answer, &advise)
    }
}
