//! Bridge on the command line.

pub mod answer;
mod dump;
mod stats;

use super::{Answer, Game, Summary};
use crate::commands::{self, build, probe::Question};
use crate::output::Output;
use crate::sheet::Sheet;
use serde_json::{Value, json};
use setrograde::bridge::{Card, Deal, Position, Strain};
use setrograde::builders::bridge::{Endings, Strains};
use setrograde::builders::{Cost, Plan, Recipe};
use setrograde::formats::bridge::{GAME, Level, Tally};
use setrograde::formats::{Header, ShardId};
use setrograde::games::quote;
use setrograde::verify::strategy::Proof;
use setrograde::verify::{self, Induction, Report, Sampling};
use setrograde::{Error, Result, Tablebase};

/// For tables of 1, 2, and 3 or more tricks: a winner, a finesse and a squeeze.
const EXAMPLES: [&str; 3] = ["N:A... K... 2... Q...", "N:AQ... 32... 54... K6...", "N:KJ..5. QT...T 5..A.9 97.9.."];

pub struct Bridge;

pub fn position(deal: &str, strain: Option<&str>, leader: Option<&str>, played: Option<&str>) -> Result<Position> {
    let (start, play) = opening(deal, strain, leader, played)?;
    Ok(play.into_iter().try_fold(start, |position, card| position.play(card))?)
}

/// The position before the cards played, and those cards, which may yet prove illegal.
pub fn opening(
    deal: &str,
    strain: Option<&str>,
    leader: Option<&str>,
    played: Option<&str>,
) -> Result<(Position, Vec<Card>)> {
    let deal: Deal = deal.parse()?;
    let strain = strain.ok_or_else(|| Error::input("the strain is missing: add --strain S, H, D, C or NT"))?.parse()?;
    let leader = leader.ok_or_else(|| Error::input("the leader is missing: add --leader N, E, S or W"))?.parse()?;
    let play = Card::parse_list(played.unwrap_or_default())?;
    Ok((Position::before(deal, strain, leader, &play)?, play))
}

impl Game for Bridge {
    fn name(&self) -> &'static str {
        GAME
    }

    fn options(&self) -> &'static [&'static str] {
        &["tricks", "strain", "leader", "played", "mid-trick", "explain"]
    }

    fn recipe(&self, target: &build::Target) -> Result<Box<dyn Recipe>> {
        let tricks =
            target.tricks.ok_or_else(|| Error::input("the size is missing: add --tricks, such as --tricks 4"))?;
        let strains = match &target.only {
            None => Strains::All,
            Some(part) if part.parse() == Ok(Strain::NoTrump) => Strains::NoTrump,
            Some(part) => {
                let cause = "the four suits share their tables, so use --only notrump, or leave it out";
                return Err(Error::input(format!("cannot build only {}: {cause}", quote(part))));
            }
        };
        Ok(Box::new(Endings::new(tricks, target.method(), strains)?))
    }

    fn build_arguments(&self, table: &str) -> Option<String> {
        let (level, layout) = Level::of_table(table)?;
        let only = if level.trumps { "" } else { " --only notrump" };
        Some(format!("--tricks {} --method {}{only}", level.tricks, layout.method()))
    }

    fn summary(&self, tables: &Tablebase, plan: &Plan) -> Result<Summary> {
        let (mut total, mut last) = (Tally::default(), Level { tricks: 1, trumps: false });
        for (level, layout) in plan.tables.iter().filter_map(|table| Level::of_table(&table.name)) {
            tables.bridge().tables().census(level, layout)?.iter().for_each(|(_, tally)| total.add(tally));
            last = level;
        }
        let strains = if last.trumps { "all five strains" } else { "no-trump" };
        Ok(Summary {
            title: format!("Solved every Bridge ending of up to {} in {strains}", answer::tricks(last.tricks)),
            counts: vec![("states", total.states()), ("sets", total.sets)],
            example: format!(
                "probe bridge \"{}\" --strain NT --leader S",
                EXAMPLES[usize::from(last.tricks.min(3)) - 1]
            ),
        })
    }

    fn probe(&self, tables: &Tablebase, deal: &str, question: &Question) -> Result<Answer> {
        let Question { strain, leader, played, .. } = question;
        let (tables, position) =
            (tables.bridge(), position(deal, strain.as_deref(), leader.as_deref(), played.as_deref())?);
        // The value comes first, so that a position that is not covered names its own size, not that after a trick.
        let (value, moves) = (tables.value(&position)?, tables.moves(&position)?);
        let line = if question.without_line { Vec::new() } else { tables.best_line(&position)? };
        let answer = answer::answer(&position, value, &moves, &line);
        Ok(if question.explain { answer::explained(answer, &tables.explain(&position)?) } else { answer })
    }

    fn board(&self, deal: Option<&str>, question: &Question) -> Result<Value> {
        let Question { strain, leader, played, .. } = question;
        let (start, play) = opening(deal.unwrap_or_default(), strain.as_deref(), leader.as_deref(), played.as_deref())?;
        answer::board(start, &play)
    }

    fn coverage(&self, tables: &Tablebase) -> Result<Value> {
        let coverage = tables.bridge().coverage()?;
        Ok(json!({"tricks": coverage.tricks, "no_trump_tricks": coverage.no_trump_tricks}))
    }

    fn probe_line(&self, tables: &Tablebase, columns: &[&str], question: &Question) -> Result<String> {
        let [deal, strain, leader, ..] = columns else {
            let count = columns.len();
            return Err(Error::input(format!(
                "it has {count} of the 3 columns: put tabs between deal, strain and leader"
            )));
        };
        let played = columns.get(3).copied().filter(|_| question.mid_trick);
        Ok(tables.bridge().value(&position(deal, Some(strain), Some(leader), played)?)?.to_string())
    }

    fn stats(&self, tables: &Tablebase) -> Result<Sheet> {
        stats::sheet(tables.bridge().tables())
    }

    fn counts(&self, tables: &Tablebase) -> Result<Sheet> {
        stats::counts(tables.bridge().tables())
    }

    fn dump(&self, tables: &Tablebase, arguments: &commands::dump::Arguments, output: &mut Output) -> Result<()> {
        dump::dump(tables.bridge().tables(), arguments, output)
    }

    fn sample(&self, tables: &Tablebase, sampling: Sampling) -> Result<Report> {
        verify::bridge::sample(tables, sampling)
    }

    fn compare(&self, tables: &Tablebase, other: &Tablebase) -> Result<Report> {
        verify::bridge::compare(tables, other)
    }

    fn inputs(&self, table: &str) -> Vec<String> {
        let inputs = |(level, layout): (Level, _)| level.inputs().map(move |input| input.table(layout));
        Level::of_table(table).into_iter().flat_map(inputs).collect()
    }

    fn shards(&self, table: &str) -> usize {
        let level = Level::of_table(table).filter(|(level, layout)| level.tricks <= layout.most_tricks());
        level.map_or(0, |(level, _)| level.prefixes().len())
    }

    fn proof_costs(&self, shards: &[Header]) -> Vec<Cost> {
        let cost = |header: &Header| {
            let (bytes, tricks) = (header.length as f64, Level::of_table(&header.id.table).map_or(0, |t| t.0.tricks));
            Cost { cpu_seconds: 6e-6 * bytes, memory: 4e7 + 4e3 * 8f64.powi(tricks.into()), ..Cost::default() }
        };
        shards.iter().map(cost).collect()
    }

    fn induction<'a>(&'a self, tables: &'a Tablebase, id: &ShardId) -> Result<Box<dyn Induction + 'a>> {
        Ok(Box::new(verify::bridge::Full::new(tables.bridge().tables(), id)?))
    }

    fn proof(&self, tables: &Tablebase, deal: &str, question: &Question) -> Result<Proof> {
        let Question { strain, leader, played, .. } = question;
        Proof::of_bridge(tables.bridge(), &position(deal, strain.as_deref(), leader.as_deref(), played.as_deref())?)
    }
}
