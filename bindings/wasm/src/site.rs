//! The games and the tables of a static site, and its words for a failure.

use crate::hosted::Hosted;
use setrograde_api::Host;
use setrograde_catalogue::{Catalogue, Family, Game, Question};
use setrograde_formats::{Access, Needs};
use setrograde_probe::{Error, Options, Result, Tablebase};
use setrograde_schema::BuildProgress;
use std::sync::Arc;

/// For the blocks that have been checked. A phone has little to spare.
const CACHE: usize = 64 << 20;

pub struct Site {
    catalogue: Catalogue,
    tables: Arc<Tablebase>,
}

impl Site {
    pub fn new() -> Site {
        let mut options = Options::default();
        options.memory = CACHE;
        options.access = Access::Read;
        Site { catalogue: Catalogue::standard(), tables: options.open_on(Arc::new(Hosted::default()), "").into() }
    }
}

impl Host for Site {
    fn catalogue(&self) -> &Catalogue {
        &self.catalogue
    }

    fn tables(&self) -> Arc<Tablebase> {
        self.tables.clone()
    }

    /// A Bridge ending is searched far sooner than it is fetched.
    fn tables_to_search(&self, game: &Game) -> Option<Arc<Tablebase>> {
        (game.family() != Family::Bridge).then(|| self.tables())
    }

    fn builds(&self, _: &Game) -> Result<Vec<BuildProgress>> {
        Ok(Vec::new())
    }

    fn overview(&self) -> String {
        setrograde_api::overview(self, &self.tables)
    }

    /// Whoever reads it may well not own the tables.
    fn message(&self, error: &Error) -> String {
        const REMEDY: &str = "its owner can copy it here again";
        match error {
            Error::Damaged(damage) => {
                format!("the table {} is damaged, as {}: {REMEDY}", damage.path.display(), damage.cause)
            }
            Error::Missing(path) => format!("the table {} is listed, but is not there: {REMEDY}", path.display()),
            Error::Io(failure) => format!("the tables cannot be read: {}", failure.source),
            _ => self.catalogue.message_with(error, |arguments, _| format!("setrograde {arguments}")),
        }
    }

    fn advice(&self, needs: Needs, _: &Question) -> String {
        self.message(&Error::NotCovered(needs))
    }
}
