//! The promises of the container.

use setrograde_formats::{Access, Digest, Draft, Error, Result, Section, ShardId, Store};

fn id(number: u32) -> ShardId {
    ShardId { table: "game/table".into(), number }
}

fn section(number: u8) -> Section {
    Section { blocks: vec![vec![number; 9], Vec::new(), vec![!number; 3]], content: Digest::of([[number]]) }
}

fn draft(store: &Store, inputs: u8) -> Draft<'_> {
    Draft::new(store, id(0), 2, vec!["game/input".into()], Digest([inputs; 32])).resumed()
}

fn read_all(store: &Store, access: Access) -> Result<Vec<Vec<u8>>> {
    let shard = store.directory().open_with(&id(0), access)?;
    (0..shard.header().blocks).map(|number| Ok(shard.block(number)?.into_owned())).collect()
}

#[test]
fn every_flipped_bit_and_wrong_length_is_an_error() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::new(folder.path());
    let mut draft = draft(&store, 0);
    draft.push(section(7));
    draft.publish(b"summary".into()).unwrap();
    let path = store.directory().file(&id(0));
    let good = std::fs::read(&path).unwrap();
    assert_eq!(read_all(&store, Access::Mapped).unwrap(), section(7).blocks);
    assert_eq!(read_all(&store, Access::Read).unwrap(), section(7).blocks);
    let flipped = (0..8 * good.len()).map(|bit| {
        let mut bytes = good.clone();
        bytes[bit / 8] ^= 1 << (bit % 8);
        bytes
    });
    for bytes in
        flipped.chain((0..good.len()).map(|length| good[..length].to_vec())).chain([[&good[..], &[0]].concat()])
    {
        // A version that some later release may have is not taken for damage.
        let is_newer = bytes.get(8..12).is_some_and(|word| matches!(word, [2..=255, _, 0, 0] | [_, 1..=255, 0, 0]));
        std::fs::remove_file(&path).unwrap();
        std::fs::write(&path, bytes).unwrap();
        let scanned = store.directory().open(&id(0)).and_then(|shard| shard.scan(|_| Ok(())));
        let results = [read_all(&store, Access::Mapped).map(drop), read_all(&store, Access::Read).map(drop), scanned];
        let is_right = |result: &Result<()>| match result {
            Err(Error::NewerFormat { .. }) => is_newer,
            result => !is_newer && matches!(result, Err(Error::Damaged(_))),
        };
        assert!(results.iter().all(is_right), "{results:?}");
    }
    std::fs::write(store.directory().file(&id(1)), good).unwrap();
    assert!(store.directory().open(&id(1)).unwrap_err().to_string().contains("a copy of game/table.0000.sgt"));
}

#[test]
fn checkpoints_resume_to_the_same_bytes_and_only_from_the_same_inputs() {
    let folders = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let [straight, broken] = folders.each_ref().map(Store::new);
    let mut whole = draft(&straight, 0);
    (0..4).for_each(|number| whole.push(section(number)));
    whole.publish(Vec::new()).unwrap();
    for number in 0..3 {
        let mut draft = draft(&broken, 0);
        assert_eq!((draft.sections(), draft.state().map(|state| state[0] + 1).unwrap_or(0)), (number.into(), number));
        draft.push(section(number));
        draft.checkpoint(&[number]).unwrap();
        draft.push(section(99));
    }
    assert_eq!(draft(&broken, 1).sections(), 0);
    std::fs::write(broken.directory().part_file(&id(0), "from-2-to-3"), "torn").unwrap();
    let mut rest = draft(&broken, 0);
    (rest.sections() as u8..4).for_each(|number| rest.push(section(number)));
    rest.publish(Vec::new()).unwrap();
    let [a, b] = [straight, broken].map(|store| std::fs::read(store.directory().file(&id(0))).unwrap());
    assert_eq!(a, b);
}
