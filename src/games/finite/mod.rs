//! Games of the [`Game`](finite::Game) trait on the command line.

mod awari;
mod chinese_checkers;

use super::{Answer, Game, Summary};
use crate::commands::{self, build, probe::Question};
use crate::output::Output;
use crate::sheet::{Cell, Sheet};
use serde_json::{Value, json};
use setrograde::builders::finite::Endings;
use setrograde::builders::{Cost, Plan, Recipe};
use setrograde::finite;
use setrograde::formats::finite::{Tally, table_name};
use setrograde::formats::{Header, Needs, ShardId};
use setrograde::games::{InputError, quote};
use setrograde::verify::strategy::Proof;
use setrograde::verify::{self, Induction, Report, Sampling};
use setrograde::{Error, Result, Tablebase};
use std::{fmt::Display, str::FromStr};

const NO_PROGRESS: &str = "These tables have no distances, so a move that keeps the value may make no progress.";

/// What the command line needs of a game, beyond its rules.
pub trait Presented: finite::Game<Position: FromStr<Err = InputError> + Display> + Copy + 'static {
    /// The options that give its size.
    const SIZES: &'static [&'static str];
    const COLUMNS: &'static [&'static str];

    /// The tables that a build's options name.
    fn wanted(target: &build::Target) -> Result<Vec<usize>>;

    /// The values of [`SIZES`](Self::SIZES) that build a table.
    fn sizes(table: usize) -> [u8; 2];

    fn example(&self, table: usize) -> Option<Self::Position>;

    fn diagram(position: &Self::Position) -> Vec<String>;

    fn notation(position: &Self::Position, next: &Self::Position) -> String;

    fn value(value: i8) -> Value;

    /// The rows of `stats`, up to their bytes.
    fn rows(table: usize, tally: &Tally) -> Vec<Vec<Cell>>;
}

pub struct Finite<G>(pub G);

fn plain(value: Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), Into::into)
}

impl<G: Presented> Finite<G> {
    fn table(&self, name: &str) -> Option<usize> {
        (0..self.0.tables())
            .find(|&table| [table_name(&self.0, table), self.0.table_name(table)].iter().any(|own| own == name))
    }

    /// Names the build command in place of a table's number.
    fn with_remedy(error: Error) -> Error {
        match error {
            Error::NotCovered(Needs::Table { game, table }) => {
                Error::NotCovered(Needs::Build { game, options: G::SIZES, sizes: G::sizes(table), suffix: "" })
            }
            error => error,
        }
    }
}

impl<G: Presented> Game for Finite<G> {
    fn name(&self) -> &'static str {
        G::NAME
    }

    fn options(&self) -> &'static [&'static str] {
        G::SIZES
    }

    fn recipe(&self, target: &build::Target) -> Result<Box<dyn Recipe>> {
        let mut wanted = G::wanted(target)?;
        if let Some(part) = &target.only {
            let table = self.table(part).filter(|table| wanted.contains(table));
            let last = self.0.table_name(wanted.last().copied().unwrap_or(0));
            wanted = vec![table.ok_or_else(|| {
                Error::input(format!("{} is no table of this build: name one, such as {last}", quote(part)))
            })?];
        }
        Ok(Box::new(Endings::new(self.0, wanted)?))
    }

    fn build_arguments(&self, table: &str) -> Option<String> {
        let options =
            G::SIZES.iter().zip(G::sizes(self.table(table)?)).map(|(option, size)| format!("--{option} {size}"));
        Some(options.collect::<Vec<_>>().join(" "))
    }

    fn summary(&self, tables: &Tablebase, plan: &Plan) -> Result<Summary> {
        let (tables, mut states, mut last) = (tables.finite(&self.0), 0, 0);
        for table in plan.tables.iter().filter_map(|table| self.table(&table.name)) {
            let (tally, _) = tables.tables().tally(table)?;
            (states, last) = (states + tally.entries() - u128::from(tally.illegal), table);
        }
        let example = self.0.example(last).map(|position| position.to_string()).unwrap_or_default();
        Ok(Summary {
            title: format!("Solved {} tables of {}, up to {}", plan.tables.len(), G::NAME, self.0.table_name(last)),
            counts: vec![("states", states)],
            example: format!("probe {} {example}", G::NAME),
        })
    }

    fn probe(&self, tables: &Tablebase, position: &str, _: &Question) -> Result<Answer> {
        let (tables, position) = (tables.finite(&self.0), position.parse()?);
        let (value, moves) = tables
            .value(&position)
            .and_then(|value| Ok((value, tables.moves(&position)?)))
            .map_err(Self::with_remedy)?;
        let mut text = G::diagram(&position);
        text.push(format!("\n{position}\nThe value for the side to move: {}.", plain(G::value(value))));
        text.push(if moves.is_empty() { "There is no move." } else { "\nMove    Value" }.into());
        for scored in &moves {
            let best = if scored.value == value { "  best" } else { "" };
            text.push(format!(
                "  {:<6}{:>5}{best}",
                G::notation(&position, &scored.next),
                plain(G::value(scored.value))
            ));
        }
        let warning =
            (value > 0 && moves.iter().filter(|scored| scored.value == value).count() > 1).then_some(NO_PROGRESS);
        text.extend(warning.map(|warning| format!("\n{warning}")));
        let moves = moves.iter().map(|scored| {
            let (name, next) = (G::notation(&position, &scored.next), scored.next.to_string());
            json!({"move": name, "value": G::value(scored.value), "reward": scored.reward, "position": next})
        });
        let (moves, position) = (moves.collect::<Vec<_>>(), position.to_string());
        let json = json!({"game": G::NAME, "position": position, "value": G::value(value), "moves": moves, "warning": warning});
        Ok(Answer { text: text.join("\n"), json })
    }

    fn probe_line(&self, tables: &Tablebase, columns: &[&str], _: &Question) -> Result<String> {
        tables.finite(&self.0).value(&columns[0].parse()?).map(G::value).map(plain).map_err(Self::with_remedy)
    }

    fn board(&self, position: Option<&str>, _: &Question) -> Result<Value> {
        let position = position.unwrap_or_default().parse()?;
        Ok(json!({"diagram": G::diagram(&position), "position": position.to_string()}))
    }

    fn coverage(&self, tables: &Tablebase) -> Result<Value> {
        let present = tables.finite(&self.0).tables().present()?;
        Ok(json!({"tables": present.into_iter().map(|table| self.0.table_name(table)).collect::<Vec<_>>()}))
    }

    fn stats(&self, tables: &Tablebase) -> Result<Sheet> {
        let (tables, mut sheet) = (tables.finite(&self.0), Sheet::new(&[G::COLUMNS, &["table_bytes"]].concat()));
        for table in tables.tables().present()? {
            let (tally, bytes) = tables.tables().tally(table)?;
            sheet
                .rows
                .extend(G::rows(table, &tally).into_iter().map(|row| [row, vec![Cell::Count(bytes.into())]].concat()));
        }
        Ok(sheet)
    }

    fn counts(&self, tables: &Tablebase) -> Result<Sheet> {
        self.stats(tables).map(|sheet| sheet.before("table_bytes"))
    }

    fn dump(&self, tables: &Tablebase, arguments: &commands::dump::Arguments, output: &mut Output) -> Result<()> {
        let (tables, part) = (tables.finite(&self.0), arguments.part.as_deref().unwrap_or_default());
        let table = self.table(part).map_or_else(|| part.parse().map(|position| self.0.table(&position)), Ok)?;
        (0..self.0.size(table)).filter_map(|index| self.0.position(table, index)).try_for_each(|position| {
            output.line(format_args!(
                "{position}\t{}",
                plain(G::value(tables.value(&position).map_err(Self::with_remedy)?))
            ))
        })
    }

    fn sample(&self, tables: &Tablebase, sampling: Sampling) -> Result<Report> {
        verify::finite::sample(&tables.finite(&self.0), sampling).map_err(Self::with_remedy)
    }

    fn compare(&self, tables: &Tablebase, other: &Tablebase) -> Result<Report> {
        verify::finite::compare(&tables.finite(&self.0), &other.finite(&self.0))
    }

    fn inputs(&self, table: &str) -> Vec<String> {
        self.table(table)
            .into_iter()
            .flat_map(|table| self.0.inputs(table))
            .map(|input| table_name(&self.0, input))
            .collect()
    }

    fn proof_costs(&self, shards: &[Header]) -> Vec<Cost> {
        let cost = |table: usize| {
            let (size, inputs) =
                (self.0.size(table) as f64, self.0.inputs(table).into_iter().map(|input| self.0.size(input) as f64));
            Cost {
                cpu_seconds: 1e-3 + 2e-6 * size,
                memory: 2.4e7 + 1.125 * size + inputs.sum::<f64>(),
                ..Cost::default()
            }
        };
        shards.iter().map(|header| self.table(&header.id.table).map(cost).unwrap_or_default()).collect()
    }

    fn induction<'a>(&'a self, tables: &'a Tablebase, id: &ShardId) -> Result<Box<dyn Induction + 'a>> {
        let stray = || Error::damaged(&tables.directory().file(id), None, "it is no table of this game");
        Ok(Box::new(verify::finite::Full::new(tables.finite(&self.0), self.table(&id.table).ok_or_else(stray)?)))
    }

    fn proof(&self, _: &Tablebase, _: &str, _: &Question) -> Result<Proof> {
        Err(Error::input(format!(
            "a strategy needs distances, which {} tables lack: use `verify --level full`",
            G::NAME
        )))
    }
}
