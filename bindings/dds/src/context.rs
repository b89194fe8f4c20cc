//! The calls that take a context, which is one thread's solver, and the rest of the `dds_c_` interface.

use crate::boards::{Ask, solve};
use crate::codes::{ErrorMessage, Fault, Out, answer, given};
use crate::input::holdings_of;
use crate::layouts::{
    Deal, DealerParResults, FutureTricks, Holdings, Info, MasterPar, ParResults, ParText, Pbn, TableDeal, TableResults,
};
use crate::resources::{GetDDSInfo, options};
use crate::{par, tables};
use setrograde_solver::Pool;
use std::ffi::{CStr, c_char};

/// `SolverConfig`. There is only one kind of memory here, and it grows as it is needed.
#[repr(C)]
struct Config {
    kind: i32,
    usual_megabytes: i32,
    most_megabytes: i32,
}

pub struct Context {
    pub pool: Pool,
    /// At 0 or less, it has the usual limit.
    most_megabytes: i32,
}

impl Context {
    pub fn new(most_megabytes: i32) -> Context {
        let mut options = options();
        if most_megabytes > 0 {
            options.memory = (most_megabytes as usize).saturating_mul(1 << 20);
        }
        Context { pool: Pool::new(&options, 1), most_megabytes }
    }
}

/// Exports a call under both of its names: that of `dds_c_api.h`, and that of `dds_api.hpp`, whose references are pointers.
macro_rules! calls {
    ($($(#[$comment:meta])* fn $name:ident | $other:ident $parameters:tt $(-> $result:ty)? $body:block)*) => {$(
        $(#[$comment])*
        #[unsafe(no_mangle)]
        extern "C" fn $name $parameters $(-> $result)? $body

        #[unsafe(no_mangle)]
        extern "C" fn $other $parameters $(-> $result)? $body
    )*};
}

calls! {
    fn dds_c_create_solvercontext_default | dds_create_solvercontext_default() -> Box<Context> {
        Context::new(0).into()
    }

    fn dds_c_destroy_solvercontext | dds_destroy_solvercontext(context: Option<Box<Context>>) {
        drop(context);
    }

    fn dds_c_configure_tt | dds_configure_tt(context: Option<&mut Context>, _kind: i32, usual: i32, most: i32) {
        dds_c_resize_tt(context, usual, most);
    }

    fn dds_c_resize_tt | dds_resize_tt(context: Option<&mut Context>, _usual: i32, most_megabytes: i32) {
        if let Some(context) = context {
            *context = Context::new(most_megabytes);
        }
    }

    fn dds_c_clear_tt | dds_clear_tt(context: Option<&mut Context>) {
        if let Some(context) = context {
            *context = Context::new(context.most_megabytes);
        }
    }

    /// What a solver has learnt holds for any deal, so it needs no resetting.
    fn dds_c_reset_for_solve | dds_reset_for_solve(_context: Option<&mut Context>) {}

    fn dds_c_reset_best_moves_lite | dds_reset_best_moves_lite(_context: Option<&mut Context>) {}

    /// No call reads the log, so none is kept.
    fn dds_c_log_append | dds_log_append(_context: Option<&mut Context>, _message: *const c_char) {}

    fn dds_c_log_clear | dds_log_clear(_context: Option<&mut Context>) {}

    fn dds_c_solve_board | dds_solve_board(
        context: Option<&mut Context>,
        deal: Option<&Deal<Holdings>>,
        target: i32,
        solutions: i32,
        mode: i32,
        out: Out<FutureTricks>,
    ) -> i32 {
        answer(out, || solve(&mut given(context)?.pool, given(deal)?, Ask { target, solutions, mode }))
    }

    fn dds_c_calc_dd_table | dds_calc_dd_table(
        context: Option<&mut Context>,
        deal: Option<&TableDeal<Holdings>>,
        out: Out<TableResults>,
    ) -> i32 {
        answer(out, || tables::table(&mut given(context)?.pool, given(deal)?))
    }

    fn dds_c_calc_dd_table_pbn | dds_calc_dd_table_pbn(
        context: Option<&mut Context>,
        deal: Option<&TableDeal<Pbn>>,
        out: Out<TableResults>,
    ) -> i32 {
        answer(out, || tables::table(&mut given(context)?.pool, given(deal)?))
    }

    fn dds_c_calc_par | dds_calc_par(
        context: Option<&mut Context>,
        deal: Option<&TableDeal<Holdings>>,
        vulnerable: i32,
        table: Out<TableResults>,
        par: Out<ParResults>,
    ) -> i32 {
        answer(par, || tables::table_and_par(&mut given(context)?.pool, given(deal)?, vulnerable, table))
    }
}

#[unsafe(no_mangle)]
extern "C" fn dds_c_create_solvercontext(_kind: i32, _usual_megabytes: i32, most_megabytes: i32) -> Box<Context> {
    Context::new(most_megabytes).into()
}

#[unsafe(no_mangle)]
extern "C" fn dds_create_solvercontext(config: Config) -> Box<Context> {
    Context::new(config.most_megabytes).into()
}

/// # Safety
/// `text` is null, or ends in a zero.
#[unsafe(no_mangle)]
unsafe extern "C" fn dds_c_convert_from_pbn(text: *const c_char, out: Out<Holdings>) -> i32 {
    answer(out, || {
        // SAFETY: the caller's promise.
        let text = given((!text.is_null()).then(|| unsafe { CStr::from_ptr(text) }))?;
        holdings_of(text.to_str().map_err(|_| Fault::Pbn)?)
    })
}

/// Here a null table has the code of any other null pointer.
fn with_table(table: Option<&TableResults>, call: impl FnOnce() -> i32) -> i32 {
    table.map_or(Fault::Unknown as i32, |_| call())
}

#[unsafe(no_mangle)]
extern "C" fn dds_c_par_from_table(table: Option<&TableResults>, vulnerable: i32, out: Out<ParResults>) -> i32 {
    with_table(table, || par::Par(table, out, vulnerable))
}

#[unsafe(no_mangle)]
extern "C" fn dds_c_sides_par(table: Option<&TableResults>, out: Out<[DealerParResults; 2]>, vulnerable: i32) -> i32 {
    with_table(table, || par::SidesPar(table, out, vulnerable))
}

#[unsafe(no_mangle)]
extern "C" fn dds_c_sides_par_bin(table: Option<&TableResults>, out: Out<[MasterPar; 2]>, vulnerable: i32) -> i32 {
    with_table(table, || par::SidesParBin(table, out, vulnerable))
}

#[unsafe(no_mangle)]
extern "C" fn dds_c_dealer_par(
    table: Option<&TableResults>,
    out: Out<DealerParResults>,
    dealer: i32,
    vulnerable: i32,
) -> i32 {
    with_table(table, || par::DealerPar(table, out, dealer, vulnerable))
}

#[unsafe(no_mangle)]
extern "C" fn dds_c_dealer_par_bin(
    table: Option<&TableResults>,
    out: Out<MasterPar>,
    dealer: i32,
    vulnerable: i32,
) -> i32 {
    with_table(table, || par::DealerParBin(table, out, dealer, vulnerable))
}

/// # Safety
/// As [`par::ConvertToDealerTextFormat`].
#[unsafe(no_mangle)]
unsafe extern "C" fn dds_c_convert_to_dealer_text_format(master: Option<&MasterPar>, text: *mut u8) -> i32 {
    // SAFETY: the caller's promise.
    unsafe { par::ConvertToDealerTextFormat(master, text) }
}

#[unsafe(no_mangle)]
extern "C" fn dds_c_convert_to_sides_text_format(masters: Option<&[MasterPar; 2]>, out: Out<ParText>) -> i32 {
    par::ConvertToSidesTextFormat(masters, out)
}

#[unsafe(no_mangle)]
extern "C" fn dds_c_get_dds_info(info: Out<Info>) {
    GetDDSInfo(info);
}

#[unsafe(no_mangle)]
extern "C" fn dds_c_error_message(code: i32, line: Out<[u8; 80]>) {
    ErrorMessage(code, line);
}
