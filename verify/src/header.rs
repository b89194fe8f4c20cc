//! What a header must say, once the values are proved. Users compare its tally and content hash with other people's.

use setrograde_formats::{Digest, Error, Header, Result};
use std::path::Path;

/// The parts of a header that follow from the rules and the values.
pub(crate) struct Expected {
    pub inputs: Vec<String>,
    pub content: Digest,
    pub summary: Vec<u8>,
}

impl Expected {
    pub fn check(&self, path: &Path, header: &Header) -> Result<()> {
        let cause = if header.inputs != self.inputs {
            "its header names the wrong inputs"
        } else if header.content != self.content {
            "its content hash is not that of its values"
        } else if header.summary != self.summary {
            "the counts in its header are not those of its values"
        } else {
            return Ok(());
        };
        Err(Error::damaged(path, None, cause))
    }
}
