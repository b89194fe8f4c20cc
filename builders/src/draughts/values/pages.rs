//! Cuts the bytes of a shard's panels into the pages that are its blocks.

use setrograde_formats::draughts::values::{END_PADDING, PAGE};

/// The bytes that do not yet fill a page.
#[derive(Default)]
pub struct LastPage(pub Vec<u8>);

impl LastPage {
    /// Puts some bytes after those before. Returns the pages that they have filled.
    pub fn add(&mut self, bytes: &[u8]) -> Vec<Vec<u8>> {
        self.0.extend(bytes);
        let rest = self.0.split_off(self.0.len() / PAGE * PAGE);
        std::mem::replace(&mut self.0, rest).chunks(PAGE).map(Vec::from).collect()
    }

    /// The pages with which the shard ends.
    pub fn end(&mut self) -> Vec<Vec<u8>> {
        self.0.extend([0; END_PADDING]);
        std::mem::take(&mut self.0).chunks(PAGE).map(Vec::from).collect()
    }
}
