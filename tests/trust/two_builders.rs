//! Two builders of one shard, each saving checkpoints at its own pace.

use setrograde::builders::{Build, Builder, Cost, Job, Plan, Recipe, TablePlan};
use setrograde::formats::{Digest, Directory, Draft, Section, ShardId, Store};
use std::path::Path;
use std::time::Duration;

const SECTIONS: usize = 12;

fn id() -> ShardId {
    ShardId { table: "game/table".into(), number: 0 }
}

fn section(number: usize) -> Section {
    Section { blocks: vec![vec![number as u8; 5 + number]], content: Digest::of([[number as u8]]) }
}

fn draft(store: &Store) -> Draft<'_> {
    Draft::new(store, id(), 1, Vec::new(), Digest::of::<Digest>([])).resumed()
}

fn advance(draft: &mut Draft, sections: usize) {
    (draft.sections()..sections).for_each(|number| draft.push(section(number)));
    draft.checkpoint(&[sections as u8]).unwrap();
}

fn undisturbed() -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::new(folder.path());
    let mut draft = draft(&store);
    (0..SECTIONS).for_each(|number| draft.push(section(number)));
    draft.publish(Vec::new()).unwrap();
    std::fs::read(store.directory().file(&id())).unwrap()
}

#[test]
fn neither_spoils_the_others_checkpoints_and_a_third_takes_the_furthest() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::new(folder.path());
    let mut slow = draft(&store);
    let mut fast = draft(&store);
    advance(&mut fast, 3);
    advance(&mut slow, 5);
    advance(&mut fast, 6);
    advance(&mut fast, 9);
    assert_eq!(
        [fast.block(0).unwrap(), slow.block(0).unwrap()],
        [section(0).blocks[0].clone(), section(0).blocks[0].clone()]
    );
    // The first checkpoint of the slow one is the longer, but leads nowhere.
    assert_eq!(draft(&store).state(), Some(&[9][..]));
    advance(&mut fast, SECTIONS);
    fast.publish(Vec::new()).unwrap();
    assert!(std::fs::read(store.directory().file(&id())).unwrap() == undisturbed());
    assert!(store.directory().work_names("game").unwrap().is_empty());
}

/// One shard that reads its own earlier blocks back, as a draughts table does. `midway` runs when half is saved.
struct Overtaken<'a> {
    plan: Plan,
    midway: &'a (dyn Fn() + Sync),
}

impl Recipe for Overtaken<'_> {
    fn plan(&self) -> &Plan {
        &self.plan
    }

    fn builder(&self, _: Directory, _: u64) -> Builder<'_> {
        Box::new(|job: &mut Job| {
            for number in job.sections()..SECTIONS {
                job.push(section(number), Vec::new())?;
                if number == SECTIONS / 2 {
                    (self.midway)();
                }
                assert_eq!(job.block(0)?, section(0).blocks[0]);
            }
            Ok(Vec::new())
        })
    }
}

fn build_shard(dir: &Path, midway: &(dyn Fn() + Sync)) -> setrograde::builders::Outcome {
    let table = TablePlan::new(id().table, Vec::new(), vec![Cost::default()]);
    let recipe = Overtaken { plan: Plan::new("game", vec![table]), midway };
    let mut build = Build::new(dir);
    build.checkpoint_every = Duration::ZERO;
    build.run_shards(&recipe, &[id()], |_| ()).unwrap()
}

#[test]
fn one_that_is_overtaken_keeps_the_others_file() {
    let folder = tempfile::tempdir().unwrap();
    let dir = folder.path();
    let overtaken = build_shard(dir, &|| assert_eq!(build_shard(dir, &|| ()).built, 1));
    assert_eq!((overtaken.built, overtaken.kept), (0, 1));
    assert!(std::fs::read(dir.join(id().to_string())).unwrap() == undisturbed());
    assert!(Store::new(dir).directory().work_names("game").unwrap().iter().all(|name| !name.ends_with(".part")));
}
