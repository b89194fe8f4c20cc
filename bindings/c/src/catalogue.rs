//! The games that the library knows.

use setrograde_catalogue::Catalogue;
use std::sync::LazyLock;

pub(crate) static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(Catalogue::standard);
