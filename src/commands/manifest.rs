//! `manifest`.

use crate::exit::Status;
use crate::output::print;
use crate::place::Place;
use setrograde_builders::Build;
use setrograde_formats::{Manifest, Needs};
use setrograde_probe::{Error, Result};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  setrograde manifest")]
pub struct Arguments {}

impl Arguments {
    pub fn run(&self, place: &Place) -> Result<Status> {
        if !place.dir.is_dir() {
            return Err(Error::NotCovered(Needs::AnyTable("GAME")));
        }
        let build = Build::new(&place.dir);
        build.record()?;
        let files = Manifest::read(build.store.directory())?.map_or(0, |manifest| manifest.files().count());
        print(format!("Recorded {files} files in {}", place.dir.display())).map(|()| Status::SUCCESS)
    }
}
