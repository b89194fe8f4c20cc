//! Checking files by their checksums, which needs no verifier.

use crate::boundary::read;
use crate::draughts::choose;
use crate::status::{SG_OK, guard, sg_status, status_of};
use crate::tablebase::sg_tablebase;
use setrograde_formats::draughts::{TableId, format_1};
use setrograde_formats::{Directory, Needs, SUMS, ShardId, parse_sums, read_record};
use setrograde_probe::draughts::{Metric, Variant};
use setrograde_probe::{Access, Error, Result};
use std::ffi::{CString, c_char, c_void};

/// The shards of a game that have a file, or that a build has recorded, in order.
fn expected_shards(directory: &Directory, game: &str) -> Result<Vec<ShardId>> {
    let mut shards = directory.shards(game)?;
    match read_record(directory, SUMS) {
        Ok(sums) => shards.extend(parse_sums(&sums).into_keys().filter(|id| id.game() == game)),
        Err(Error::Missing(_)) => {}
        Err(error) => return Err(error),
    }
    shards.sort_unstable();
    shards.dedup();
    Ok(shards)
}

/// Reads every file of up to so many pieces, in each directory, and checks its checksums. `each`, which
/// may be null, is shown every path and status, may call sg_last_error, and returns whether to go on. The call's status is
/// that of the first file that is damaged or missing. Only `setrograde verify` checks the values themselves.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sg_draughts_check_files(
    tables: *const sg_tablebase,
    variant: u8,
    metric: u8,
    pieces: u8,
    each: Option<unsafe extern "C" fn(path: *const c_char, status: sg_status, context: *mut c_void) -> bool>,
    context: *mut c_void,
) -> sg_status {
    guard(|| {
        // SAFETY: the caller's promise for the pointer.
        let roots = &unsafe { read(tables) }?.directories;
        let game = choose(Variant::ALL, variant, "variant")?.name();
        let metric = choose(&Metric::ALL, metric, "metric")?;
        let is_wanted = |id: &ShardId| {
            let table = TableId::named(&id.table).or_else(|| format_1::named(&id.table));
            table.is_some_and(|table| table.metric() == metric && table.first().pieces() <= pieces)
        };
        // It is none until a file has been checked.
        let mut verdict: Option<Result<()>> = None;
        'directories: for root in roots {
            let directory = Directory::new(root, Access::Read);
            for id in expected_shards(&directory, game)?.into_iter().filter(is_wanted) {
                let result = directory.open(&id).and_then(|shard| shard.scan(|_| Ok(())));
                let status = result.clone().map_or_else(status_of, |()| SG_OK);
                verdict = Some(verdict.unwrap_or(Ok(())).and(result));
                let path = directory.file(&id).into_os_string().into_encoded_bytes();
                let path = CString::new(path).expect("the directory came from C, and a shard's name has no zero");
                // SAFETY: the caller's promise for the function and its context.
                if each.is_some_and(|each| !unsafe { each(path.as_ptr(), status, context) }) {
                    break 'directories;
                }
            }
        }
        verdict.unwrap_or(Err(Error::NotCovered(Needs::AnyTable(game))))
    })
}
