//! The positions of a draughts slice, for composers.

use crate::boundary::{handing_out, read, sg_text_handler, text};
use crate::catalogue::CATALOGUE;
use crate::draughts::choose;
use crate::status::{guard, sg_status};
use crate::tablebase::sg_tablebase;
use setrograde_catalogue::DumpRequest;
use setrograde_probe::draughts::{Metric, Variant};
use std::ffi::{c_char, c_void};

/// For sg_draughts_dump: only wins in which one move wins, and there are others.
pub const SG_ONLY_MOVE: u32 = 1;
/// For sg_draughts_dump: only mutual zugzwangs.
pub const SG_ZUGZWANG: u32 = 2;

/// Gives `each` a JSON object for each position of a slice such as "1m2k-0m3k", as `setrograde dump --json` does. If
/// `min_plies` is not 0, only wins that are at least so long are given.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sg_draughts_dump(
    tables: *const sg_tablebase,
    variant: u8,
    slice: *const c_char,
    metric: u8,
    filters: u32,
    min_plies: u16,
    each: sg_text_handler,
    context: *mut c_void,
) -> sg_status {
    // SAFETY: the caller's promise for every pointer.
    guard(|| unsafe {
        let game = CATALOGUE.named(choose(Variant::ALL, variant, "variant")?.name())?;
        let mut request = DumpRequest::default();
        request.part.position = text(slice)?;
        request.part.metric = Some(choose(&Metric::ALL, metric, "metric")?);
        request.json = true;
        request.only_move = filters & SG_ONLY_MOVE != 0;
        request.zugzwang = filters & SG_ZUGZWANG != 0;
        request.min_plies = Some(min_plies).filter(|&plies| plies > 0);
        let tables = &read(tables)?.tables;
        handing_out(each, context, |each| game.dump(tables, &request, &mut |line| each(line.to_string().into())))
    })
}
