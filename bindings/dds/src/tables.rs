//! `CalcDDtable` and its batches.

use crate::codes::{Fault, Out, Result, answer, ensure, given, guard};
use crate::input::Hands;
use crate::layouts::{Holdings, MOST_BOARDS, MOST_PARS, Many, ParResults, Pbn, TableDeal, TableResults};
use crate::par::sides_text;
use crate::resources::map;
use setrograde_probe::bridge::{Deal, Position, Seat, Strain};
use std::mem::MaybeUninit;

type Pars = [MaybeUninit<ParResults>; MOST_PARS];

/// Cells of other strains are 0. As in DDS, a cell is 13 less the defence's tricks, also in an ending.
fn tables(deals: &[TableDeal<impl Hands>], strains: &[Strain]) -> Result<Vec<TableResults>> {
    let mut parts: Vec<(usize, Deal, Strain)> = Vec::new();
    for (number, hands) in deals.iter().enumerate() {
        let deal = hands.0.deal()?;
        ensure(!deal.cards().is_empty(), Fault::NoCards)?;
        Position::new(deal, Strain::NoTrump, Seat::North).map_err(|_| Fault::CardCount)?;
        parts.extend(strains.iter().map(|&strain| (number, deal, strain)));
    }
    let rows = map(&parts, |solver, (_, deal, strain)| Ok(solver.declarer_tricks(deal, *strain)?))?;
    let mut tables = vec![TableResults::default(); deals.len()];
    for ((number, deal, strain), row) in parts.into_iter().zip(rows) {
        tables[number][strain as usize] = row.map(|tricks| i32::from(tricks) + 13 - deal.cards().len() as i32 / 4);
    }
    Ok(tables)
}

fn table(deal: TableDeal<impl Hands>) -> Result<TableResults> {
    Ok(tables(&[deal], &Strain::ALL)?[0])
}

fn all_tables(
    deals: Option<&Many<TableDeal<impl Hands>>>,
    vulnerable: i32,
    left_out: Option<&[i32; 5]>,
    results: Out<Many<TableResults>>,
    pars: Option<&mut Pars>,
) -> Result<()> {
    let (deals, left_out, results) = (given(deals)?.listed(Fault::TooManyTables)?, given(left_out)?, given(results)?);
    let strains: Vec<Strain> = Strain::ALL.into_iter().filter(|&strain| left_out[strain as usize] == 0).collect();
    ensure(!strains.is_empty(), Fault::NoStrain)?;
    ensure(deals.len() * strains.len() <= MOST_BOARDS, Fault::TooManyTables)?;
    let tables = tables(deals, &strains)?;
    if (0..4).contains(&vulnerable) && strains.len() == 5 {
        for (par, table) in given(pars)?.iter_mut().zip(&tables) {
            par.write(sides_text(table, vulnerable)?);
        }
    }
    // DDS counts a board for each cell.
    Many::fill(results, tables, 4 * strains.len());
    Ok(())
}

fn table_and_par(deal: TableDeal<impl Hands>, vulnerable: i32, out: Out<TableResults>) -> Result<ParResults> {
    sides_text(given(out)?.write(table(deal)?), vulnerable)
}

#[unsafe(no_mangle)]
extern "system" fn CalcDDtable(deal: TableDeal<Holdings>, out: Out<TableResults>) -> i32 {
    answer(out, || table(deal))
}

#[unsafe(no_mangle)]
extern "system" fn CalcDDtablePBN(deal: TableDeal<Pbn>, out: Out<TableResults>) -> i32 {
    answer(out, || table(deal))
}

#[unsafe(no_mangle)]
extern "system" fn CalcAllTables(
    deals: Option<&Many<TableDeal<Holdings>>>,
    vulnerable: i32,
    left_out: Option<&[i32; 5]>,
    results: Out<Many<TableResults>>,
    pars: Option<&mut Pars>,
) -> i32 {
    guard(|| all_tables(deals, vulnerable, left_out, results, pars))
}

#[unsafe(no_mangle)]
extern "system" fn CalcAllTablesPBN(
    deals: Option<&Many<TableDeal<Pbn>>>,
    vulnerable: i32,
    left_out: Option<&[i32; 5]>,
    results: Out<Many<TableResults>>,
    pars: Option<&mut Pars>,
) -> i32 {
    guard(|| all_tables(deals, vulnerable, left_out, results, pars))
}

#[unsafe(no_mangle)]
extern "system" fn CalcPar(
    deal: TableDeal<Holdings>,
    vulnerable: i32,
    table: Out<TableResults>,
    par: Out<ParResults>,
) -> i32 {
    answer(par, || table_and_par(deal, vulnerable, table))
}

#[unsafe(no_mangle)]
extern "system" fn CalcParPBN(
    deal: TableDeal<Pbn>,
    table: Out<TableResults>,
    vulnerable: i32,
    par: Out<ParResults>,
) -> i32 {
    answer(par, || table_and_par(deal, vulnerable, table))
}
