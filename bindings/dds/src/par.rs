//! Par, in DDS's two spellings.

use crate::codes::{Out, Result, answer, given};
use crate::input::nth;
use crate::layouts::{DealerParResults, ParResults, TableResults, c_text};
use setrograde_probe::bridge::{Seat, Strain};
use setrograde_solver::{self as solver, ParContract, TrickTable, Vulnerability};

fn read(table: &TableResults, vulnerable: i32) -> Result<(TrickTable, Vulnerability)> {
    let table = TrickTable(table.map(|row| row.map(|tricks| tricks.clamp(0, 13) as u8)));
    Ok((table, given(nth(&Vulnerability::ALL, vulnerable))?))
}

fn letter(strain: Strain) -> char {
    b"SHDCN"[strain as usize].into()
}

/// Such as `NS:EW 45S,W 4H` or `EW:NS 5Cx`, for each side bidding first.
pub fn sides_text(table: &TableResults, vulnerable: i32) -> Result<ParResults> {
    let (table, vulnerability) = read(table, vulnerable)?;
    let [north, east] = [(Seat::North, "NS", 1), (Seat::East, "EW", -1)].map(|(side, name, sign)| {
        let mut par = solver::Par::with_first_side(&table, side, vulnerability);
        par.contracts.sort_by_key(|contract| (contract.strain as usize + 1) % 5);
        let spell = |contract: &ParContract| {
            let levels =
                (contract.level..=contract.level + contract.overtricks.max(0) as u8).map(|level| level.to_string());
            let doubled = if contract.overtricks < 0 { "x" } else { "" };
            format!("{} {}{}{doubled}", contract.declarers(), levels.collect::<String>(), letter(contract.strain))
        };
        let contracts = par.contracts.iter().map(spell).collect::<Vec<_>>().join(",");
        (c_text(&format!("{name} {}", sign * par.score)), c_text(&format!("{name}:{contracts}")))
    });
    Ok(ParResults { scores: [north.0, east.0], contracts: [north.1, east.1] })
}

#[unsafe(no_mangle)]
extern "system" fn Par(table: Option<&TableResults>, out: Out<ParResults>, vulnerable: i32) -> i32 {
    answer(out, || sides_text(given(table)?, vulnerable))
}

/// Such as `4S-EW+1` or `5C*-N-2`.
#[unsafe(no_mangle)]
extern "system" fn DealerPar(
    table: Option<&TableResults>,
    out: Out<DealerParResults>,
    dealer: i32,
    vulnerable: i32,
) -> i32 {
    answer(out, || {
        let (table, vulnerability) = read(given(table)?, vulnerable)?;
        let par = solver::Par::new(&table, given(nth(&Seat::ALL, dealer))?, vulnerability);
        let spell = |contract: &ParContract| {
            let doubled = if contract.overtricks < 0 { "*" } else { "" };
            let result = if contract.overtricks == 0 { String::new() } else { format!("{:+}", contract.overtricks) };
            format!("{}{}{doubled}-{}{result}", contract.level, letter(contract.strain), contract.declarers())
        };
        let mut words: Vec<String> = par.contracts.iter().map(spell).collect();
        words.extend(words.is_empty().then(|| "pass".into()));
        let contracts = std::array::from_fn(|number| c_text(words.get(number).map_or("", String::as_str)));
        Ok(DealerParResults { number: words.len() as i32, score: par.score, contracts })
    })
}
