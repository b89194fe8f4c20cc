//! Builds of draughts endings.

use super::Draughts;
use crate::answers::{Solved, Summary};
use crate::conversion::{ConvertRequest, Converted, Form};
use crate::copying::{Choice, Economy, copy_shards};
use crate::jobs::{Building, Watch};
use crate::requests::{BuildRequest, DrawRules, Question};
use crate::sizes::Sizes;
use setrograde_builders::draughts::{Endings, Extent, Fit, Migration, Omissions, ShardSize};
use setrograde_builders::{Build, Plan, Recipe};
use setrograde_formats::draughts::{Longest, Slice, TableId, format_1};
use setrograde_formats::{Directory, Needs, ShardId};
use setrograde_probe::draughts::Metric;
use setrograde_probe::{Error, Result, Tablebase};
use setrograde_verify::draughts::random_position;

/// A header alone is about so long.
const LEAST_SHARD_SIZE: u64 = 1024;

impl Draughts {
    fn extent(&self, request: &BuildRequest) -> Result<Extent> {
        let per_side = request.sizes.small("per-side")?;
        let Some(part) = &request.only else {
            let pieces = request.sizes.required("pieces", 5)?;
            return Ok(per_side.map_or(Extent::Pieces(pieces), |most| Extent::PiecesAndPerSide(pieces, most)));
        };
        let pieces = request.sizes.small("pieces")?;
        let slice = self.slice(part)?;
        let larger_side = slice.mover.pieces().max(slice.opponent.pieces());
        if pieces.is_some_and(|most| slice.pieces() > most) || per_side.is_some_and(|most| larger_side > most) {
            return Err(Error::input(format!("{slice} has more than --pieces or --per-side allows: leave them out")));
        }
        Ok(Extent::Slice(slice))
    }

    /// The longest win if there are distances, and otherwise any position of about four pieces.
    fn showpiece(&self, longest_wins: &[Longest], slices: &[Slice]) -> Result<Option<String>> {
        let position = if let Some(longest) = longest_wins.iter().max_by_key(|longest| longest.plies) {
            self.position(longest.sides)?
        } else if let Some(&slice) = slices.iter().max_by_key(|slice| slice.pieces().min(4)) {
            random_position(self.variant, slice, &mut fastrand::Rng::with_seed(1))?
        } else {
            return Ok(None);
        };
        Ok(Some(position.to_string()))
    }
}

impl Building for Draughts {
    fn recipe(&self, request: &BuildRequest) -> Result<Box<dyn Recipe>> {
        if request.shard_size.is_some_and(|bytes| bytes < LEAST_SHARD_SIZE) {
            return Err(Error::input(format!("a shard has at least {LEAST_SHARD_SIZE} bytes: raise --shard-size")));
        }
        let metric = request.metric.unwrap_or_default();
        let method = request.method.unwrap_or_default();
        let mut endings = Endings::new(self.variant, self.extent(request)?, metric, method)?.fitting(request.fit);
        if request.rules == Some(DrawRules::None) {
            endings = endings.without_draw_rules();
        }
        Ok(Box::new(match request.shard_size {
            Some(bytes) => endings.with_shard_size(ShardSize(bytes)),
            None => endings,
        }))
    }

    fn check_form(&self, form: Option<Form>) -> Result<()> {
        if form == Some(Form::Packed) {
            return Err(Error::input(format!(
                "the tables of {} have only the engine form: ask for that, or for none",
                self.variant.name()
            )));
        }
        Ok(())
    }

    fn summary(&self, tables: &Tablebase, plan: &Plan) -> Result<Summary> {
        let ids: Vec<TableId> = plan.tables.iter().filter_map(|table| TableId::named(&table.name)).collect();
        let metric = ids.iter().map(TableId::metric).max().unwrap_or_default();
        let slices: Vec<Slice> =
            ids.iter().filter(|id| id.metric() == metric && !id.is_of_marks()).flat_map(TableId::slices).collect();
        let mut counts = vec![("states", 0), ("wins", 0), ("losses", 0), ("draws", 0)];
        let mut longest_wins = Vec::new();
        for &slice in &slices {
            let tally = tables.draughts(self.variant).tables().tally(metric, slice)?;
            for ((_, total), more) in counts.iter_mut().zip([tally.positions(), tally.wins, tally.losses, tally.draws])
            {
                *total += u128::from(more);
            }
            let [longest_win, _] = tally.longest;
            longest_wins.extend(longest_win);
        }
        let pieces = slices.iter().map(|slice| slice.pieces()).max().unwrap_or(0);
        Ok(Summary {
            solved: Solved::Draughts { slices: slices.len(), pieces, metric },
            counts,
            example: self.showpiece(&longest_wins, &slices)?,
        })
    }

    /// It migrates the tables of an earlier format. Those of today's have only one form, but can be made to fit.
    fn convert(
        &self,
        request: &ConvertRequest,
        source: &Directory,
        build: &Build,
        watch: Watch,
    ) -> Result<Vec<Converted>> {
        let game = self.variant.name();
        self.check_form(Some(request.form))?;
        let mut current = source.shards(game)?;
        if current.is_empty() {
            return Err(Error::NotCovered(Needs::AnyTable(game)));
        }
        let target = build.store.directory();
        let migration = Migration::new(self.variant, source, target)?;
        if request.into.is_some() {
            let old = format_1::tables(source, self.variant)?;
            current.retain(|shard| TableId::named(&shard.table).is_some_and(|id| !old.contains(&id)));
            copy_shards(build, source, game, &current, &Omissions::default(), &mut *watch)?;
        }
        build.run(&migration, watch)?;
        if let Some(damage) = migration.damage() {
            return Err(damage.clone());
        }
        if let Some(size) = request.fit {
            Fit::in_place(build, self.variant, size)?;
        }
        let mut shards = target.shards(game)?;
        shards.retain(|shard| TableId::named(&shard.table).is_some_and(|id| !id.is_of_marks()));
        let bytes = shards.iter().map(|id| Ok(target.header(id)?.length)).sum::<Result<u64>>()?;
        Ok(vec![Converted { form: Form::Engine, shards: shards.len(), bytes }])
    }

    fn conversion_after(&self, request: &BuildRequest) -> Option<ConvertRequest> {
        request.fit.map(|size| ConvertRequest { fit: Some(size), ..ConvertRequest::to(Form::Engine) })
    }

    fn economy(&self, build: &Build, shards: &[ShardId], size: u64) -> Result<Economy> {
        let fit = Fit::of(build.store.directory(), shards.iter().map(|id| id.table.as_str()), size)?;
        Ok(Economy { tables: fit.surplus()?, omissions: fit.omissions() })
    }

    fn tables_to_copy(&self, Choice { request, planned, present }: Choice) -> Vec<String> {
        let mut tables = match request.metric.filter(|_| planned.is_none()) {
            None => planned.unwrap_or_else(|| present.iter().cloned().collect()),
            Some(metric) => {
                let ids = present.iter().filter_map(|table| TableId::named(table)).filter(|id| id.metric() == metric);
                ids.flat_map(|id| [id.values(), id.marks(), id].map(|table| table.name())).collect()
            }
        };
        // Values stand alone without their marks.
        let is_marks = |table: &str| TableId::named(table).is_some_and(|id| id.is_of_marks());
        tables.retain(|table| !is_marks(table) || request.rules != Some(DrawRules::None) && present.contains(table));
        tables
    }

    fn build_of_table(&self, table: &str) -> Option<BuildRequest> {
        let id = TableId::named(table)?;
        // To mend one table adds no marks that the directory was built without.
        let rules = (!id.is_of_marks()).then_some(DrawRules::None);
        Some(BuildRequest {
            only: Some(id.first().to_string()),
            metric: Some(id.metric()),
            rules,
            ..BuildRequest::default()
        })
    }

    fn first_build(&self) -> BuildRequest {
        BuildRequest::of(Sizes::default().with("pieces", 4))
    }

    /// Where all the endings of a size are too much, the position's own slice may not be.
    fn builds_to_cover(&self, whole: Option<BuildRequest>, needs: Needs, question: &Question) -> Vec<BuildRequest> {
        // The table that was missed may be one without distances that those asked for lead to.
        let missed_metric = match needs {
            Needs::Build { metric, .. } => Some(metric),
            _ => None,
        };
        let metric = question.metric.or(missed_metric).filter(|&metric| metric != Metric::Wdl);
        let slice = self.slice(question.position).ok();
        let part = slice.map(|slice| BuildRequest { only: Some(slice.to_string()), ..BuildRequest::default() });
        whole.into_iter().chain(part).map(|request| BuildRequest { metric, ..request }).collect()
    }
}
