//! Checkers and its variants on the command line.

mod answer;
mod dump;
mod stats;

use super::{Answer, Game, Summary};
use crate::commands::{self, build, probe::Question};
use crate::output::Output;
use crate::sheet::Sheet;
use serde_json::{Value, json};
use setrograde::builders::draughts::{Endings, Extent};
use setrograde::builders::{Cost, Plan, Recipe};
use setrograde::draughts::{Colour, Coverage, Metric, Pieces, Position, Variant, Wdl};
use setrograde::formats::draughts::{Slice, TableId};
use setrograde::formats::{Header, ShardId};
use setrograde::games::quote;
use setrograde::verify::strategy::Proof;
use setrograde::verify::{self, Induction, Report, Sampling};
use setrograde::{Error, Result, Tablebase};

pub struct Draughts(pub Variant);

/// For clap.
pub fn metric(name: &str) -> Result<Metric> {
    Metric::named(name).ok_or_else(|| Error::input(format!("unknown metric {}: use wdl, dtc or dtw", quote(name))))
}

impl Draughts {
    /// A slice by its material, or by one of its positions.
    fn slice(&self, text: &str) -> Result<Slice> {
        if text.contains(':') && !text.trim_start().starts_with(|c: char| c.is_ascii_digit()) {
            return Ok(Slice::of(Position::from_fen(self.0, text)?.sides()));
        }
        Ok(text.parse()?)
    }

    /// The position with these [`Position::sides`], and Black to move.
    fn position(&self, [ours, theirs]: [Pieces; 2]) -> Result<Position> {
        Ok(Position::new(self.0, Colour::Black, ours, theirs.turned(self.0.board()))?)
    }
}

impl Game for Draughts {
    fn name(&self) -> &'static str {
        self.0.name()
    }

    fn aliases(&self) -> &'static [&'static str] {
        if self.0 == Variant::English { &["english", "american"] } else { &[] }
    }

    fn options(&self) -> &'static [&'static str] {
        &["pieces", "per-side", "metric"]
    }

    fn recipe(&self, target: &build::Target) -> Result<Box<dyn Recipe>> {
        let extent = match (&target.only, target.pieces, target.per_side) {
            (Some(part), pieces, per_side) => {
                let slice = self.slice(part)?;
                let longer = slice.mover.pieces().max(slice.opponent.pieces());
                if pieces.is_some_and(|most| slice.pieces() > most) || per_side.is_some_and(|most| longer > most) {
                    return Err(Error::input(format!(
                        "{slice} has more than --pieces or --per-side allows: leave them out"
                    )));
                }
                Extent::Slice(slice)
            }
            (None, Some(pieces), None) => Extent::Pieces(pieces),
            (None, Some(pieces), Some(per_side)) => Extent::PiecesAndPerSide(pieces, per_side),
            (None, None, _) => return Err(Error::input("the size is missing: add --pieces, such as --pieces 5")),
        };
        Ok(Box::new(Endings::new(self.0, extent, target.metric.unwrap_or_default(), target.method())?))
    }

    fn build_arguments(&self, table: &str) -> Option<String> {
        TableId::named(table).map(|id| format!("--only {} --metric {}", id.first(), id.metric().name()))
    }

    fn summary(&self, tables: &Tablebase, plan: &Plan) -> Result<Summary> {
        let (tables, mut counts) = (tables.draughts(self.0).tables(), [0; 4]);
        let ids: Vec<TableId> = plan.tables.iter().filter_map(|table| TableId::named(&table.name)).collect();
        let metric = ids.iter().map(TableId::metric).max().unwrap_or_default();
        let slices: Vec<Slice> = ids.iter().filter(|id| id.metric() == metric).flat_map(TableId::slices).collect();
        let mut longest = Vec::new();
        for &slice in &slices {
            let tally = tables.tally(metric, slice)?;
            let more = [tally.positions(), tally.wins, tally.losses, tally.draws];
            counts = std::array::from_fn(|kind| counts[kind] + u128::from(more[kind]));
            longest.extend(tally.longest[0]);
        }
        let example = match (
            longest.iter().max_by_key(|longest| longest.plies),
            slices.iter().max_by_key(|slice| slice.pieces().min(4)),
        ) {
            (Some(longest), _) => self.position(longest.sides)?.to_string(),
            (None, Some(&slice)) => {
                verify::draughts::random_position(self.0, slice, &mut fastrand::Rng::with_seed(1))?.to_string()
            }
            (None, None) => String::new(),
        };
        let (pieces, name) = (slices.iter().map(|slice| slice.pieces()).max().unwrap_or(0), self.name());
        Ok(Summary {
            title: format!("Solved {} slices of {name} with up to {pieces} pieces, by {}", slices.len(), metric.name()),
            counts: ["states", "wins", "losses", "draws"].into_iter().zip(counts).collect(),
            example: format!("probe {name} \"{example}\""),
        })
    }

    fn probe(&self, tables: &Tablebase, fen: &str, question: &Question) -> Result<Answer> {
        answer::answer(tables.draughts(self.0), &Position::from_fen(self.0, fen)?, question)
    }

    fn probe_line(&self, tables: &Tablebase, columns: &[&str], question: &Question) -> Result<String> {
        let (position, metric) = (Position::from_fen(self.0, columns[0])?, question.metric.unwrap_or_default());
        let outcome = tables.draughts(self.0).outcome(&position, metric)?;
        Ok(match outcome.wdl {
            wdl if metric == Metric::Wdl => wdl.to_string(),
            Wdl::Draw => "draw\t-".into(),
            wdl => format!("{wdl}\t{}", outcome.plies),
        })
    }

    fn board(&self, fen: Option<&str>, _: &Question) -> Result<Value> {
        Ok(answer::board(self.0, fen.map(|fen| Position::from_fen(self.0, fen)).transpose()?))
    }

    fn coverage(&self, tables: &Tablebase) -> Result<Value> {
        let of = |metric: Metric| {
            let Coverage { pieces, most_pieces, most_a_side } = tables.draughts(self.0).coverage(metric)?;
            Ok((metric.name(), json!({"pieces": pieces, "most_pieces": most_pieces, "most_a_side": most_a_side})))
        };
        Metric::ALL.into_iter().map(of).collect()
    }

    fn stats(&self, tables: &Tablebase) -> Result<Sheet> {
        stats::sheet(self, tables.draughts(self.0).tables())
    }

    fn counts(&self, tables: &Tablebase) -> Result<Sheet> {
        self.stats(tables).map(|sheet| sheet.before("bytes"))
    }

    fn dump(&self, tables: &Tablebase, arguments: &commands::dump::Arguments, output: &mut Output) -> Result<()> {
        dump::dump(
            tables.draughts(self.0),
            self.slice(arguments.part.as_deref().unwrap_or_default())?,
            arguments.metric,
            output,
        )
    }

    fn sample(&self, tables: &Tablebase, sampling: Sampling) -> Result<Report> {
        verify::draughts::sample(tables.draughts(self.0), sampling)
    }

    fn compare(&self, tables: &Tablebase, other: &Tablebase) -> Result<Report> {
        verify::draughts::compare(tables.draughts(self.0), other.draughts(self.0))
    }

    fn inputs(&self, table: &str) -> Vec<String> {
        TableId::named(table).iter().flat_map(TableId::inputs).map(|input| input.name()).collect()
    }

    fn built_before(&self, table: &str) -> Vec<String> {
        let Some(id) = TableId::named(table) else { return Vec::new() };
        let plain = TableId::new(self.0, Metric::Wdl, id.first());
        let smaller = plain.inputs().into_iter().map(|input| TableId::new(self.0, id.metric(), input.first()));
        smaller.chain((plain != id).then_some(plain)).map(|table| table.name()).collect()
    }

    fn is_part(&self, id: &ShardId, part: &str) -> bool {
        let holds = |slice| TableId::named(&id.table).is_some_and(|table| table.slices().any(|held| held == slice));
        super::names_shard(id, part) || self.slice(part).is_ok_and(holds)
    }

    fn proof_costs(&self, shards: &[Header]) -> Vec<Cost> {
        let cost = |header: &Header| {
            let (positions, region) = TableId::named(&header.id.table).map_or((0.0, 0.0), verify::draughts::Full::size);
            Cost { cpu_seconds: 1e-3 + 4e-7 * positions, memory: 1.6e7 + region, ..Cost::default() }
        };
        shards.iter().map(cost).collect()
    }

    fn induction<'a>(&'a self, tables: &'a Tablebase, id: &ShardId) -> Result<Box<dyn Induction + 'a>> {
        Ok(Box::new(verify::draughts::Full::new(tables.draughts(self.0), id)?))
    }

    fn proof(&self, tables: &Tablebase, fen: &str, _: &Question) -> Result<Proof> {
        Proof::of_draughts(tables.draughts(self.0), &Position::from_fen(self.0, fen)?)
    }
}
