//! Tight blocks, which only large tables have unless a recipe asks, must hold what plain ones do.

use setrograde::builders::draughts::{Endings, Extent};
use setrograde::builders::{Build, Cpu, Method};
use setrograde::draughts::{Metric, Preload, Variant};
use setrograde::formats::Manifest;
use setrograde::{Access, Options, Tablebase, verify};
use std::path::Path;

fn build(dir: &Path, recipe: &Endings, cpu: Cpu) -> Manifest {
    let mut build = Build::new(dir);
    build.cpu = cpu;
    build.run(recipe, |_| ()).unwrap();
    Manifest::read(build.store.directory()).unwrap().unwrap()
}

fn bytes(manifest: &Manifest) -> u64 {
    manifest.files().map(|(_, file)| file.bytes).sum()
}

#[test]
fn every_way_of_reading_gives_the_values_of_plain_blocks() {
    let mut random = fastrand::Rng::with_seed(4);
    for &variant in Variant::ALL {
        let [plain, tight] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let recipe = |pieces| Endings::new(variant, Extent::Pieces(pieces), Metric::Wdl, Method::Setrograde).unwrap();
        let loose = build(plain.path(), &recipe(4), Cpu::detect());
        // The second build must unpack what the first has written.
        build(tight.path(), &recipe(3).tight_from(2), Cpu::PORTABLE);
        let packed = build(tight.path(), &recipe(4).tight_from(2), Cpu::detect());
        assert!(bytes(&packed) < bytes(&loose), "{variant:?}");
        assert!(packed.files().zip(loose.files()).all(|(a, b)| a.1.content == b.1.content), "{variant:?}");

        let open = |memory, access, unpack| {
            let mut options = Options::default();
            (options.memory, options.access, options.unpack) = (memory, access, unpack);
            options.open(tight.path())
        };
        let readers = [
            open(1 << 28, Access::Mapped, false),
            open(1 << 28, Access::Mapped, true),
            open(1 << 28, Access::Mapped, false),
            open(100_000, Access::Read, false),
        ];
        readers[2].draughts(variant).preload(4, Preload::Stored).unwrap();
        let right = Tablebase::open(plain.path());
        for slice in recipe(4).tables().iter().flat_map(|id| id.slices()).flat_map(|slice| [slice; 150]) {
            let position = verify::draughts::random_position(variant, slice, &mut random).unwrap();
            let value = right.draughts(variant).value(&position).unwrap();
            for (way, reader) in readers.iter().enumerate() {
                assert_eq!(reader.draughts(variant).value(&position).unwrap(), value, "{variant:?} {position}, {way}");
            }
        }
    }
}

#[test]
fn the_bytes_do_not_depend_on_the_method_or_the_processor() {
    let ways = [(Method::Setrograde, Cpu::detect()), (Method::Retrograde, Cpu::PORTABLE)];
    let [first, second] = ways.map(|(method, cpu)| {
        let recipe = Endings::new(Variant::Russian, Extent::PiecesAndPerSide(4, 2), Metric::Wdl, method).unwrap();
        build(tempfile::tempdir().unwrap().path(), &recipe.tight_from(2), cpu)
    });
    assert_eq!(first, second);
}
