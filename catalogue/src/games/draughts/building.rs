//! Builds of draughts endings.

use super::Draughts;
use crate::answers::{Solved, Summary};
use crate::conversion::{Conversion, Converted, Form};
use crate::copying::Choice;
use crate::jobs::Building;
use crate::requests::{BuildRequest, Question};
use crate::sizes::Sizes;
use setrograde_builders::draughts::{Endings, EngineForm, Extent};
use setrograde_builders::{Plan, Recipe};
use setrograde_formats::Needs;
use setrograde_formats::draughts::{Longest, Slice, TableId};
use setrograde_formats::internal::engine;
use setrograde_probe::draughts::Metric;
use setrograde_probe::{Error, Result, Tablebase};
use setrograde_verify::draughts::random_position;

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
        let metric = request.metric.unwrap_or_default();
        let method = request.method.unwrap_or_default();
        let endings = Endings::new(self.variant, self.extent(request)?, metric, method)?;
        Ok(Box::new(if request.form == Some(Form::Engine) { endings.with_engine_form() } else { endings }))
    }

    fn summary(&self, tables: &Tablebase, plan: &Plan) -> Result<Summary> {
        let ids: Vec<TableId> = plan.tables.iter().filter_map(|table| TableId::named(&table.name)).collect();
        let metric = ids.iter().map(TableId::metric).max().unwrap_or_default();
        let slices: Vec<Slice> = ids.iter().filter(|id| id.metric() == metric).flat_map(TableId::slices).collect();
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

    fn convert(&self, Conversion { request, source, build, watch }: Conversion) -> Result<Vec<Converted>> {
        let game = self.variant.name();
        if request.form == Form::Packed {
            return Err(Error::input(format!(
                "the engine form of {game} leaves positions out, so only a build makes the packed one: run `build {game}`"
            )));
        }
        let in_engine_form = |directory: &setrograde_formats::Directory| {
            directory
                .shards(game)
                .map(|shards| shards.into_iter().filter(|id| engine::named(&id.table).is_some()).collect())
        };
        let ready: Vec<_> = in_engine_form(source)?;
        if request.into.is_some() && !ready.is_empty() {
            build.copy_from(source, game, &ready, &mut *watch)?;
        }
        match EngineForm::new(self.variant, source) {
            Err(Error::NotCovered(_)) if !ready.is_empty() => {}
            recipe => drop(build.run(&recipe?, watch)?),
        }
        let directory = build.store.directory();
        let shards: Vec<_> = in_engine_form(directory)?;
        let bytes = shards.iter().map(|id| Ok(directory.header(id)?.length)).sum::<Result<u64>>()?;
        Ok(vec![Converted { form: Form::Engine, shards: shards.len(), bytes }])
    }

    fn tables_to_copy(&self, Choice { request, planned, present }: Choice) -> Vec<String> {
        if planned.is_none() && request.metric.is_none() && request.form.is_none() {
            return present.iter().cloned().collect();
        }
        // Only wins, draws and losses have two forms.
        let files = |id: TableId| match request.form {
            _ if id.metric() != Metric::Wdl => vec![id.name()],
            Some(Form::Packed) => vec![id.name()],
            Some(Form::Engine) => vec![engine::name(id)],
            None if !present.contains(&engine::name(id)) => vec![id.name()],
            None if !present.contains(&id.name()) => vec![engine::name(id)],
            None => vec![id.name(), engine::name(id)],
        };
        if let Some(planned) = planned {
            return planned.iter().filter_map(|table| TableId::named(table)).flat_map(files).collect();
        }
        let metric = request.metric.unwrap_or_default();
        let is_there = |id: &TableId| id.metric() == metric && files(*id).iter().all(|table| present.contains(table));
        let ids = present.iter().filter_map(|table| engine::table_in_any_form(table)).filter(is_there);
        ids.flat_map(|id| [TableId::new(self.variant, Metric::Wdl, id.first()), id]).flat_map(files).collect()
    }

    fn build_of_table(&self, table: &str) -> Option<BuildRequest> {
        let (id, form) = match engine::named(table) {
            Some(id) => (id, Form::Engine),
            None => (TableId::named(table)?, Form::Packed),
        };
        Some(BuildRequest {
            only: Some(id.first().to_string()),
            metric: Some(id.metric()),
            form: (form == Form::Engine).then_some(form),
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
            Needs::Build { suffix, .. } => suffix.rsplit(' ').next().and_then(Metric::named),
            _ => None,
        };
        let metric = question.metric.or(missed_metric).filter(|&metric| metric != Metric::Wdl);
        let slice = self.slice(question.position).ok();
        let part = slice.map(|slice| BuildRequest { only: Some(slice.to_string()), ..BuildRequest::default() });
        whole.into_iter().chain(part).map(|request| BuildRequest { metric, ..request }).collect()
    }
}
