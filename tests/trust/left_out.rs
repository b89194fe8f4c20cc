//! Tables that leave out all that they can must answer as whole ones do.

use setrograde::builders::draughts::{Endings, Extent, Fit, ShardSize};
use setrograde::builders::{Build, Method};
use setrograde::catalogue::{Catalogue, CopyRequest, DrawRules};
use setrograde::draughts::{Metric, Position, Scanner, Variant};
use setrograde::games::draughts::Board;
use setrograde::{Error, Tablebase, verify};
use std::path::Path;

/// Copies the values of a directory into the least size that has them all.
pub fn smallest_copy(variant: Variant, whole: &Path, into: &Path) {
    let directory = Tablebase::open(whole).directory().clone();
    let shards = directory.shards(variant.name()).unwrap();
    let values = || shards.iter().map(|id| id.table.as_str()).filter(|table| table.contains("wdl"));
    let has_all =
        |size: &u64| Fit::of(&directory, values(), *size).unwrap().surplus().is_ok_and(|tables| tables.is_empty());
    let sizes: Vec<u64> = (0..1 << 20).step_by(16).collect();
    let mut request = CopyRequest::default();
    request.rules = Some(DrawRules::None);
    request.fit = Some(sizes[sizes.partition_point(|size| !has_all(size))]);
    Catalogue::standard().named(variant.name()).unwrap().copy(&Build::new(whole), &request, into, |_| ()).unwrap();
}

#[test]
fn every_game_is_answered_exactly_in_every_way_and_proved() {
    let of_game = |&variant: &Variant| match variant.board() {
        _ if !variant.rules().has_kings() => (variant, "2m0k-2m0k"),
        board if board == Board::SMALL => (variant, "1m1k-0m2k"),
        _ => (variant, "1m1k-0m1k"),
    };
    // Four kings make a face of several panels.
    for (variant, slice) in Variant::ALL.iter().map(of_game).chain([(Variant::Giveaway, "0m4k-0m1k")]) {
        let [whole, small] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let recipe =
            Endings::new(variant, Extent::Slice(slice.parse().unwrap()), Metric::Wdl, Method::Setrograde).unwrap();
        let recipe = recipe.without_draw_rules().with_shard_size(ShardSize(8_000));
        Build::new(whole.path()).run(&recipe, |_| ()).unwrap();
        smallest_copy(variant, whole.path(), small.path());

        let [reference, tablebase] = [&whole, &small].map(|folder| Tablebase::open(folder.path()));
        let tables = tablebase.draughts(variant);
        let mut random = fastrand::Rng::with_seed(5);
        let slices = recipe.tables().iter().flat_map(|id| id.slices()).flat_map(|slice| [slice; 300]);
        let positions: Vec<Position> =
            slices.map(|slice| verify::draughts::random_position(variant, slice, &mut random).unwrap()).collect();
        let mut batch = Vec::new();
        let mut calm_batch = Vec::new();
        tables.values(&positions, |_, value| batch.push(value.unwrap()));
        tables.calm_values(&positions, |_, value| calm_batch.push(value.unwrap()));
        let scanner = Scanner::new(tables);
        let mut left_out = 0;
        for (number, position) in positions.iter().enumerate() {
            let right = reference.draughts(variant).value(position).unwrap();
            let by_graph = tables.value_and_reads(position, Some(0)).unwrap().0;
            let found = [tables.value(position).unwrap(), batch[number], scanner.value(position).unwrap(), by_graph];
            assert_eq!(found, [right; 4], "{position}");
            let stored = tables.calm_value(position).unwrap();
            assert!(stored == calm_batch[number] && stored.is_none_or(|stored| stored == right), "{position}");
            left_out += usize::from(position.is_calm() && stored.is_none());
        }
        assert!(left_out > 0, "{variant:?}");
        let cold = Tablebase::open(small.path());
        assert!(matches!(cold.draughts(variant).without_waiting().value(&positions[0]), Err(Error::NotInMemory)));

        let mut proof = std::process::Command::new(env!("CARGO_BIN_EXE_setrograde"));
        let proof = proof.args(["verify", "--level", "full", "--dir"]).arg(small.path()).output().unwrap();
        assert!(proof.status.success(), "{}", String::from_utf8_lossy(&proof.stdout));
    }
}
