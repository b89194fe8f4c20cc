//! Every game of setrograde behind one interface. A [`Catalogue`] lists the games, and a [`Game`] builds, probes, verifies
//! and counts its tables, and searches beyond them, from plain requests to typed answers. The command line, the server and the bindings are adapters
//! over it. An engine that probes one game in its search wants `setrograde-probe`, which takes no text.
//!
//! ```
//! # #[cfg(feature = "build")] {
//! use setrograde_builders::Build;
//! use setrograde_catalogue::{BuildRequest, Catalogue, Question, Sizes, Value, VerifyRequest};
//! use setrograde_probe::Tablebase;
//!
//! let catalogue = Catalogue::standard();
//! let awari = catalogue.named("awari")?;
//!
//! let folder = tempfile::tempdir()?;
//! let build = Build::new(folder.path());
//! awari.build(&build, &BuildRequest::of(Sizes::default().with("stones", 3)), |_progress| ())?;
//!
//! let tables = Tablebase::open(folder.path());
//! let question = Question::about("0,0,0,0,0,1/1,0,0,0,0,1");
//! assert_eq!(awari.value(&tables, &question)?, Value::Points(3));
//! assert_eq!(awari.probe(&tables, &question)?.to_json()["moves"][0]["move"], "F");
//!
//! assert!(catalogue.verify(&build, &VerifyRequest::default(), |_progress| ())?.passed());
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A game of your own joins by [`Presented`] and [`Catalogue::with`].
//!
//! Building, verifying and advice on builds are in the feature `build`, which is on by default.

#[cfg(feature = "build")]
mod advice;
pub mod answers;
#[cfg(feature = "build")]
mod conversion;
#[cfg(feature = "build")]
mod copying;
#[cfg(feature = "build")]
mod destination;
mod game;
mod games;
mod jobs;
mod list;
mod message;
mod records;
mod requests;
mod searcher;
mod sheet;
mod sizes;
mod solving;
#[cfg(feature = "build")]
mod status;
pub mod typed;
mod valuers;
#[cfg(feature = "build")]
mod verification;

pub use answers::{Answer, Valuation, Value};
pub use game::Game;
pub use games::bridge::{BridgeForm, Fault};
pub use games::finite::Presented;
pub use jobs::{Family, Valuer};
pub use list::Catalogue;
pub use records::{Records, SolvedRecord};
pub use requests::{DistanceRequest, DrawRules, DumpRequest, OddsRequest, Question, SolveRequest, Stop, metric_named};
pub use searcher::Searcher;
pub use setrograde_formats::finite::Tally;
pub use sheet::{Cell, Sheet};
pub use sizes::{SizeOption, Sizes};
pub use valuers::Valuers;
#[cfg(feature = "build")]
pub use {
    advice::{Advice, Cover, Estimate},
    conversion::{Built, ConvertRequest, Converted, Form},
    copying::{Copied, CopyRequest},
    requests::{BuildRequest, form_named, method_name, method_named},
    verification::{Findings, Level, ProofRun, Prover, Repair, RepairStep, Scope, VerifyRequest, verify_with},
};
