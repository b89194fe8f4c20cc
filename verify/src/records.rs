//! Checks `manifest.json` and `SHA256SUMS` against each other.
//!
//! Neither has a checksum, so each is the other's. A table is compared with them only when they agree: else one wrong digit
//! in a record would condemn a sound file.

use crate::{Failure, FailureKind, Report};
use setrograde_formats::{
    Digest, Directory, Error, Manifest, Result, SUMS, ShardId, hash_file, is_foreign_record, parse_sums, read_record,
};
use std::collections::{BTreeMap, BTreeSet};

/// What a directory's records say, as far as they can be believed.
pub struct Records {
    /// The manifest, if the list of sums agrees with it.
    pub(crate) trusted: Option<Manifest>,
    /// The shards that should have a file.
    pub(crate) listed: BTreeSet<ShardId>,
    failures: Vec<Failure>,
}

impl Records {
    /// Reads them.
    ///
    /// # Errors
    /// If the system refuses a read, or the manifest is of a newer format.
    pub fn read(directory: &Directory) -> Result<Records> {
        let manifest = Manifest::read(directory)
            .and_then(|manifest| manifest.ok_or_else(|| Error::Missing(directory.root().join(Manifest::FILE).into())));
        let sums = read_record(directory, SUMS).map(|sums| parse_sums(&sums));
        let in_manifest = |manifest: &Manifest| manifest.files().map(|(id, _)| id).collect::<BTreeSet<_>>();
        let mut records = Records { trusted: None, listed: BTreeSet::new(), failures: Vec::new() };
        match (manifest, sums) {
            // No build has finished here.
            (Err(Error::Missing(_)), Err(Error::Missing(_))) => {}
            (Ok(manifest), Ok(_)) if manifest.check_sums(directory).is_ok() => {
                records.listed = in_manifest(&manifest);
                records.trusted = Some(manifest);
            }
            (Ok(manifest), Ok(sums)) => {
                records.listed = in_manifest(&manifest).into_iter().filter(|id| sums.contains_key(id)).collect();
                records.failures.push(disagreement(directory, &manifest, &sums));
            }
            (manifest, sums) => {
                records.listed = match (&manifest, &sums) {
                    (Ok(manifest), _) => in_manifest(manifest),
                    (_, Ok(sums)) => sums.keys().cloned().collect(),
                    _ => BTreeSet::new(),
                };
                for error in manifest.err().into_iter().chain(sums.err()) {
                    records.fail(Failure::of_error(error, directory.root())?);
                }
            }
        }
        for name in [Manifest::FILE, SUMS].into_iter().filter(|name| is_foreign_record(directory, name)) {
            records.failures.retain(|failure| failure.file != name);
            records.fail(Failure::of_kind(FailureKind::InTheWay, name, "it is not as setrograde writes it"));
        }
        Ok(records)
    }

    fn fail(&mut self, failure: Failure) {
        let missing = (failure.kind == FailureKind::InTheWay).then(|| Failure::of_missing(&failure.file));
        self.failures.push(failure);
        self.failures.extend(missing);
    }

    /// The shards that should have a file.
    pub fn listed(&self) -> Vec<ShardId> {
        self.listed.iter().cloned().collect()
    }

    /// Whether there are none, as before the first build ends.
    pub(crate) fn are_absent(&self) -> bool {
        self.trusted.is_none() && self.failures.is_empty()
    }

    /// What is wrong with them. It is empty if nothing is.
    pub fn report(&self) -> Report {
        if self.failures.is_empty() {
            return Report::default();
        }
        let mut report = Report::of_many("the directory's records".into(), 2, self.failures.clone());
        report.notes.push("with its records in doubt, the tables were checked by their own checksums alone".into());
        report
    }
}

/// Blames whichever record the files contradict.
fn disagreement(directory: &Directory, manifest: &Manifest, sums: &BTreeMap<ShardId, Digest>) -> Failure {
    let is_true = |id: &ShardId, hash: Digest| hash_file(&directory.file(id)).is_ok_and(|found| found == hash);
    let mut only_in_manifest = manifest.files().filter(|(id, file)| sums.get(id) != Some(&file.sha256));
    let mut only_in_sums = sums.iter().filter(|(id, _)| manifest.file(id).is_none());
    if only_in_manifest.any(|(id, file)| !is_true(&id, file.sha256))
        || only_in_sums.any(|(id, &hash)| is_true(id, hash))
    {
        Failure::of_file(Manifest::FILE, format!("it agrees neither with {SUMS} nor with the files"))
    } else {
        Failure::of_file(SUMS, "it does not agree with the manifest")
    }
}
