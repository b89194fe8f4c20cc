//! `CalcDDtable` and its batches.

use crate::codes::{Fault, Out, Result, answer, ensure, given, guard};
use crate::input::{Hands, whole_tricks};
use crate::layouts::{Holdings, MOST_BOARDS, MOST_PARS, Many, ParResults, Pbn, TableDeal, TableResults};
use crate::par::sides_text;
use crate::resources::{USUAL_THREADS, with_pool};
use setrograde_probe::bridge::{Deal, Strain};
use setrograde_solver::Pool;
use std::mem::MaybeUninit;
use std::slice;

/// For each strain, whether it is left out.
type Filter = [i32; 5];
type Pars = [MaybeUninit<ParResults>; MOST_PARS];

pub fn strains(filter: &Filter) -> Result<Vec<Strain>> {
    let strains: Vec<Strain> = Strain::ALL.into_iter().filter(|&strain| filter[strain as usize] == 0).collect();
    ensure(!strains.is_empty(), Fault::NoStrain).map(|()| strains)
}

/// Cells of other strains are 0.
pub fn tables(pool: &mut Pool, deals: &[TableDeal<impl Hands>], strains: &[Strain]) -> Result<Vec<TableResults>> {
    let mut parts: Vec<(usize, Deal, Strain)> = Vec::new();
    for (number, TableDeal(hands)) in deals.iter().enumerate() {
        let deal = whole_tricks(hands)?;
        parts.extend(strains.iter().map(|&strain| (number, deal, strain)));
    }
    let rows = pool.map(&parts, |solver, (_, deal, strain)| solver.declarer_tricks(deal, *strain));
    let mut tables = vec![TableResults::default(); deals.len()];
    for ((number, _, strain), row) in parts.into_iter().zip(rows) {
        tables[number][strain as usize] = row?.map(i32::from);
    }
    Ok(tables)
}

pub fn table(pool: &mut Pool, deal: &TableDeal<impl Hands>) -> Result<TableResults> {
    Ok(tables(pool, slice::from_ref(deal), &Strain::ALL)?[0])
}

pub fn table_and_par(
    pool: &mut Pool,
    deal: &TableDeal<impl Hands>,
    vulnerable: i32,
    out: Out<TableResults>,
) -> Result<ParResults> {
    sides_text(Some(given(out)?.write(table(pool, deal)?)), vulnerable)
}

/// Whether a batch also gives each par.
fn has_pars(vulnerable: i32, strains: &[Strain]) -> bool {
    (0..4).contains(&vulnerable) && strains == Strain::ALL
}

fn write_pars(pars: &mut [MaybeUninit<ParResults>], tables: &[TableResults], vulnerable: i32) -> Result<()> {
    for (par, table) in pars.iter_mut().zip(tables) {
        par.write(sides_text(Some(table), vulnerable)?);
    }
    Ok(())
}

fn batch(
    deals: Option<&Many<TableDeal<impl Hands>>>,
    vulnerable: i32,
    filter: Option<&Filter>,
    results: Out<Many<TableResults>>,
    pars: Option<&mut Pars>,
    threads: i32,
) -> i32 {
    guard(|| {
        let deals = given(deals)?.listed(Fault::TooManyTables)?;
        let strains = strains(given(filter)?)?;
        ensure(deals.len() * strains.len() <= MOST_BOARDS, Fault::TooManyTables)?;
        let results = given(results)?;
        let tables = with_pool(threads, |pool| tables(pool, deals, &strains))?;
        if has_pars(vulnerable, &strains) && !tables.is_empty() {
            write_pars(given(pars)?, &tables, vulnerable)?;
        }
        // DDS counts a board for each cell.
        Many::fill(results, tables, 4 * strains.len());
        Ok(())
    })
}

/// # Safety
/// Each pointer is null, or leads to `count` items of its own.
unsafe fn long_batch(
    count: i32,
    deals: *const TableDeal<impl Hands>,
    vulnerable: i32,
    filter: Option<&Filter>,
    results: *mut MaybeUninit<TableResults>,
    pars: *mut MaybeUninit<ParResults>,
    threads: i32,
) -> i32 {
    guard(|| {
        let length = usize::try_from(count).map_err(|_| Fault::TooManyTables)?;
        if length == 0 {
            return Ok(());
        }
        ensure(!deals.is_null() && !results.is_null(), Fault::Unknown)?;
        let strains = strains(given(filter)?)?;
        ensure(count.checked_mul(strains.len() as i32).is_some(), Fault::TooManyTables)?;
        let has_pars = has_pars(vulnerable, &strains);
        ensure(!has_pars || !pars.is_null(), Fault::Unknown)?;

        // SAFETY: it is not null, so by the caller's promise it has so many items.
        let deals = unsafe { slice::from_raw_parts(deals, length) };
        let tables = with_pool(threads, |pool| tables(pool, deals, &strains))?;
        // SAFETY: likewise, and its items need not be initialised.
        unsafe { slice::from_raw_parts_mut(results, length) }.write_copy_of_slice(&tables);
        if has_pars {
            // SAFETY: likewise.
            write_pars(unsafe { slice::from_raw_parts_mut(pars, length) }, &tables, vulnerable)?;
        }
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "system" fn CalcDDtable(deal: TableDeal<Holdings>, out: Out<TableResults>) -> i32 {
    CalcDDtableN(deal, out, USUAL_THREADS)
}

#[unsafe(no_mangle)]
extern "system" fn CalcDDtableN(deal: TableDeal<Holdings>, out: Out<TableResults>, threads: i32) -> i32 {
    answer(out, || with_pool(threads, |pool| table(pool, &deal)))
}

#[unsafe(no_mangle)]
extern "system" fn CalcDDtablePBN(deal: TableDeal<Pbn>, out: Out<TableResults>) -> i32 {
    CalcDDtablePBNN(deal, out, USUAL_THREADS)
}

#[unsafe(no_mangle)]
extern "system" fn CalcDDtablePBNN(deal: TableDeal<Pbn>, out: Out<TableResults>, threads: i32) -> i32 {
    answer(out, || with_pool(threads, |pool| table(pool, &deal)))
}

#[unsafe(no_mangle)]
extern "system" fn CalcAllTables(
    deals: Option<&Many<TableDeal<Holdings>>>,
    vulnerable: i32,
    filter: Option<&Filter>,
    results: Out<Many<TableResults>>,
    pars: Option<&mut Pars>,
) -> i32 {
    batch(deals, vulnerable, filter, results, pars, USUAL_THREADS)
}

#[unsafe(no_mangle)]
extern "system" fn CalcAllTablesN(
    deals: Option<&Many<TableDeal<Holdings>>>,
    vulnerable: i32,
    filter: Option<&Filter>,
    results: Out<Many<TableResults>>,
    pars: Option<&mut Pars>,
    threads: i32,
) -> i32 {
    batch(deals, vulnerable, filter, results, pars, threads)
}

/// # Safety
/// As [`long_batch`].
#[unsafe(no_mangle)]
unsafe extern "system" fn CalcAllTablesX(
    count: i32,
    deals: *const TableDeal<Holdings>,
    vulnerable: i32,
    filter: Option<&Filter>,
    results: *mut MaybeUninit<TableResults>,
    pars: *mut MaybeUninit<ParResults>,
    threads: i32,
) -> i32 {
    // SAFETY: the caller's promise.
    unsafe { long_batch(count, deals, vulnerable, filter, results, pars, threads) }
}

#[unsafe(no_mangle)]
extern "system" fn CalcAllTablesPBN(
    deals: Option<&Many<TableDeal<Pbn>>>,
    vulnerable: i32,
    filter: Option<&Filter>,
    results: Out<Many<TableResults>>,
    pars: Option<&mut Pars>,
) -> i32 {
    batch(deals, vulnerable, filter, results, pars, USUAL_THREADS)
}

#[unsafe(no_mangle)]
extern "system" fn CalcAllTablesPBNN(
    deals: Option<&Many<TableDeal<Pbn>>>,
    vulnerable: i32,
    filter: Option<&Filter>,
    results: Out<Many<TableResults>>,
    pars: Option<&mut Pars>,
    threads: i32,
) -> i32 {
    batch(deals, vulnerable, filter, results, pars, threads)
}

/// # Safety
/// As [`long_batch`].
#[unsafe(no_mangle)]
unsafe extern "system" fn CalcAllTablesPBNX(
    count: i32,
    deals: *const TableDeal<Pbn>,
    vulnerable: i32,
    filter: Option<&Filter>,
    results: *mut MaybeUninit<TableResults>,
    pars: *mut MaybeUninit<ParResults>,
    threads: i32,
) -> i32 {
    // SAFETY: the caller's promise.
    unsafe { long_batch(count, deals, vulnerable, filter, results, pars, threads) }
}

#[unsafe(no_mangle)]
extern "system" fn CalcPar(
    deal: TableDeal<Holdings>,
    vulnerable: i32,
    table: Out<TableResults>,
    par: Out<ParResults>,
) -> i32 {
    answer(par, || with_pool(USUAL_THREADS, |pool| table_and_par(pool, &deal, vulnerable, table)))
}

#[unsafe(no_mangle)]
extern "system" fn CalcParPBN(
    deal: TableDeal<Pbn>,
    table: Out<TableResults>,
    vulnerable: i32,
    par: Out<ParResults>,
) -> i32 {
    answer(par, || with_pool(USUAL_THREADS, |pool| table_and_par(pool, &deal, vulnerable, table)))
}
