//! The catalogue as a library: a game of one's own, and the library's own words for a miss.

mod damaging;

use damaging::overwrite;
use setrograde::builders::Build;
use setrograde::catalogue::{
    BuildRequest, Catalogue, Cell, Cover, Level, Presented, Question, RepairStep, SizeOption, Sizes, Value,
    VerifyRequest,
};
use setrograde::draughts::{Metric, Variant, Wdl};
use setrograde::finite::Game;
use setrograde::formats::Needs;
use setrograde::formats::draughts::{Material, Slice, TableId};
use setrograde::{Error, Result, Tablebase};

/// Players take one or two stones from a heap, and whoever cannot has lost. Table n has the heap of n stones.
#[derive(Clone)]
struct Heap<const IS_TAKEN: bool>;

/// The rules leave this heap out, though it parses.
const ILLEGAL: usize = 399;

impl<const IS_TAKEN: bool> Game for Heap<IS_TAKEN> {
    type Position = usize;
    const NAME: &'static str = if IS_TAKEN { "english" } else { "heap" };

    fn tables(&self) -> usize {
        400
    }

    fn size(&self, _: usize) -> u64 {
        1
    }

    fn inputs(&self, table: usize) -> Vec<usize> {
        (table.saturating_sub(2)..table).collect()
    }

    fn position(&self, table: usize, _: u64) -> Option<usize> {
        (table != ILLEGAL).then_some(table)
    }

    fn table(&self, stones: &usize) -> usize {
        *stones
    }

    fn index(&self, _: &usize) -> u64 {
        0
    }

    fn moves(&self, stones: &usize, mut each: impl FnMut(usize, i8)) {
        self.inputs(*stones).into_iter().for_each(|left| each(left, 0));
    }

    fn terminal(&self, _: &usize) -> i8 {
        -1
    }
}

impl Presented for Heap<true> {}

impl Presented for Heap<false> {
    const WIN_DRAW_LOSS: bool = true;
    const SIZES: &'static [SizeOption] = &[SizeOption::new("heap", "heaps of up to this many stones")];

    fn wanted(&self, sizes: &Sizes) -> Result<Vec<usize>> {
        Ok(vec![sizes.get("heap").ok_or_else(|| Error::input("add --heap"))? as usize])
    }

    fn sizes(&self, table: usize) -> Sizes {
        Sizes::default().with("heap", table as u32)
    }
}

fn heap_of(stones: u32) -> BuildRequest {
    BuildRequest::of(Sizes::default().with("heap", stones))
}

#[test]
fn a_game_of_ones_own_is_built_probed_counted_verified_and_repaired() -> Result<()> {
    let catalogue = Catalogue::standard().with(Heap::<false>)?;
    let heap = catalogue.named("HEAP")?;
    let folder = tempfile::tempdir().unwrap();
    let build = Build::new(folder.path());
    build.run(&*heap.recipe(&heap_of(7))?, |_| ())?;

    let tables = Tablebase::open(folder.path());
    assert_eq!(heap.value(&tables, &Question::about("6"))?, Value::Wdl(Wdl::Loss));
    let answer = heap.probe(&tables, &Question::about("7"))?.to_json();
    let best = serde_json::json!({"move": "6", "position": "6", "reward": 0, "value": "win", "plies": null, "keeps_turn": false});
    assert_eq!(answer["moves"][0], best);
    assert_eq!(heap.counts(&tables)?.rows[3], [Cell::Text("table-3".into()), Cell::Signed(-1), Cell::Count(1)]);
    for bad in ["many", "399", "400"] {
        assert!(matches!(heap.value(&tables, &Question::about(bad)), Err(Error::Input(_))), "{bad}");
    }

    let question = Question::about("300");
    let miss @ Error::NotCovered(needs) = heap.value(&tables, &question).unwrap_err() else { panic!() };
    assert!(catalogue.message(&miss).contains("`setrograde build heap --heap 300`"));
    let advice = catalogue.advise(needs, &question, &build).unwrap();
    assert!(matches!(advice.cover, Cover::By(request, _) if request == heap_of(300)));

    let mut request = VerifyRequest::default();
    request.level = Level::Full;
    assert!(catalogue.verify(&build, &request, |_| ())?.passed());
    overwrite(folder.path().join("heap/table-2.0000.sgt"), "nonsense");
    let findings = catalogue.verify(&build, &request, |_| ())?;
    assert_eq!(findings.repairs[0].steps, [RepairStep::Build("heap", heap_of(7))]);
    Ok(())
}

#[test]
fn a_name_that_is_taken_is_refused() {
    for refused in [
        Catalogue::standard().with(Heap::<true>),
        Catalogue::standard().with(Heap::<false>).unwrap().with(Heap::<false>),
    ] {
        assert!(refused.unwrap_err().to_string().contains("is taken"));
    }
}

#[test]
fn where_a_whole_build_does_not_fit_the_advice_is_a_part_of_it_or_nothing() {
    let catalogue = Catalogue::standard();
    let folder = tempfile::tempdir().unwrap();
    let mut build = Build::new(folder.path());
    let mut question = Question::about("W:WK1,K2,K3,K4,K5:BK32");
    question.metric = Some(Metric::Dtc);
    let missed = catalogue.named("checkers").unwrap().value(&Tablebase::open(folder.path()), &question);
    let Err(Error::NotCovered(needs)) = missed else { panic!("{missed:?}") };

    build.memory = 400 << 20;
    let Cover::By(request, _) = catalogue.advise(needs, &question, &build).unwrap().cover else { panic!() };
    assert_eq!((request.only.as_deref(), request.metric), (Some("0m5k-0m1k"), Some(Metric::Dtc)));
    build.memory = 1 << 20;
    assert!(matches!(catalogue.advise(needs, &question, &build).unwrap().cover, Cover::TooLargeHere(_)));
}

#[test]
fn every_draughts_build_that_the_library_names_can_be_planned_and_covers_the_table() {
    let catalogue = Catalogue::standard();
    for variant in [Variant::English, Variant::International] {
        let men = variant.rules().men;
        for (ours, theirs) in (1..=men).flat_map(|ours| (1..=ours).map(move |theirs| (ours, theirs))) {
            let slice = Slice { mover: Material { men: 0, kings: ours }, opponent: Material { men: theirs, kings: 0 } };
            let table = TableId::new(variant, Metric::Wdl, slice);
            let Needs::Build { game, options, sizes, .. } = table.needs() else {
                assert!(ours + theirs > 7 && matches!(table.needs(), Needs::OutOfReach { .. }), "{slice}");
                continue;
            };
            let sizes =
                options.iter().zip(sizes).fold(Sizes::default(), |all, (name, size)| all.with(name, size.into()));
            let recipe = catalogue.named(game).unwrap().recipe(&BuildRequest::of(sizes)).unwrap();
            assert!(recipe.plan().tables.iter().any(|planned| planned.name == table.name()), "{slice}");
        }
    }
}
