//! Par, for a dealer or for each side bidding first, as numbers and in DDS's spellings.

use crate::codes::{Fault, Out, Result, answer, ensure, given, guard};
use crate::input::nth;
use crate::layouts::{Contract, DealerParResults, MasterPar, ParResults, ParText, TableResults, c_text};
use setrograde_probe::bridge::{Seat, Strain};
use setrograde_solver::{self as solver, ParContract, TrickTable, Vulnerability};

/// By a [`Contract`]'s numbers.
const STRAINS: [&str; 5] = ["N", "S", "H", "D", "C"];
const DECLARERS: [&str; 6] = ["N", "E", "S", "W", "NS", "EW"];

fn read(table: Option<&TableResults>, vulnerable: i32) -> Result<(TrickTable, Vulnerability)> {
    let table = table.ok_or(Fault::ParTable)?;
    ensure(table.as_flattened().iter().all(|tricks| (0..=13).contains(tricks)), Fault::ParTable)?;
    let table = TrickTable(table.map(|row| row.map(|tricks| tricks as u8)));
    Ok((table, given(nth(&Vulnerability::ALL, vulnerable))?))
}

/// Here no-trump comes first.
fn strain_number(strain: Strain) -> i32 {
    (strain as i32 + 1) % 5
}

impl Contract {
    fn new(contract: &ParContract) -> Contract {
        Contract {
            undertricks: (-contract.overtricks).max(0).into(),
            overtricks: contract.overtricks.max(0).into(),
            level: contract.level.into(),
            strain: strain_number(contract.strain),
            declarers: contract.declarer as i32 + if contract.either { 4 } else { 0 },
        }
    }

    /// Such as `-2`, `+1` or nothing.
    fn result(&self) -> String {
        match (self.undertricks, self.overtricks) {
            (down @ 1.., _) => format!("-{down}"),
            (_, over @ 1..) => format!("+{over}"),
            _ => String::new(),
        }
    }

    /// The sign that it is doubled, if it is.
    fn doubled(&self, sign: &'static str) -> &'static str {
        if self.undertricks > 0 { sign } else { "" }
    }

    /// Such as `4S-EW+1` or `5C*-N-2`.
    fn declarers_last(&self) -> Result<String> {
        let strain = given(nth(&STRAINS, self.strain))?;
        let declarers = given(nth(&DECLARERS, self.declarers))?;
        Ok(format!("{}{strain}{}-{declarers}{}", self.level, self.doubled("*"), self.result()))
    }

    /// Such as `EW 4S+1` or `N 5Cx-2`.
    fn declarers_first(&self, no_trump: &str) -> Result<String> {
        let strain = if self.strain == 0 { no_trump } else { given(nth(&STRAINS, self.strain))? };
        let declarers = given(nth(&DECLARERS, self.declarers))?;
        Ok(format!("{declarers} {}{strain}{}{}", self.level, self.doubled("x"), self.result()))
    }

    /// Such as `EW 45S` or `NS 5Cx`, with every level that makes.
    fn with_levels(&self) -> Result<String> {
        let levels: String = (self.level..=self.level + self.overtricks).map(|level| level.to_string()).collect();
        let strain = given(nth(&STRAINS, self.strain))?;
        Ok(format!("{} {levels}{strain}{}", given(nth(&DECLARERS, self.declarers))?, self.doubled("x")))
    }
}

impl MasterPar {
    /// A deal that is passed out has one contract, of zeros.
    fn new(mut par: solver::Par, side: Seat) -> MasterPar {
        par.contracts.sort_by_key(|contract| strain_number(contract.strain));
        MasterPar {
            score: if side == Seat::North { par.score } else { -par.score },
            number: par.contracts.len().max(1) as i32,
            contracts: std::array::from_fn(|place| par.contracts.get(place).map(Contract::new).unwrap_or_default()),
        }
    }

    fn listed(&self) -> Result<&[Contract]> {
        given(usize::try_from(self.number).ok().and_then(|number| self.contracts.get(..number)))
    }

    fn spelt(&self, spell: impl Fn(&Contract) -> Result<String>) -> Result<Vec<String>> {
        self.listed()?.iter().map(spell).collect()
    }

    /// Such as `Par -110: EW 2S EW 2D+1`.
    fn text(&self, no_trump: &str) -> Result<String> {
        Ok(format!("Par {}: {}", self.score, self.spelt(|contract| contract.declarers_first(no_trump))?.join(" ")))
    }
}

impl DealerParResults {
    fn new(score: i32, words: &[String]) -> DealerParResults {
        let contracts = std::array::from_fn(|number| c_text(words.get(number).map_or("", String::as_str)));
        DealerParResults { number: words.len() as i32, score, contracts }
    }
}

fn dealers_par(table: Option<&TableResults>, dealer: i32, vulnerable: i32) -> Result<solver::Par> {
    let (table, vulnerability) = read(table, vulnerable)?;
    Ok(solver::Par::new(&table, given(nth(&Seat::ALL, dealer))?, vulnerability))
}

/// Such as `4S-EW+1`, or `pass`.
pub fn dealers_text(table: Option<&TableResults>, dealer: i32, vulnerable: i32) -> Result<DealerParResults> {
    let par = dealers_par(table, dealer, vulnerable)?;
    let words = par.contracts.iter().map(|contract| Contract::new(contract).declarers_last());
    let mut words: Vec<String> = words.collect::<Result<_>>()?;
    words.extend(words.is_empty().then(|| "pass".into()));
    Ok(DealerParResults::new(par.score, &words))
}

/// For North-South and then for East-West bidding first, each with its own score.
fn sides_pars(table: Option<&TableResults>, vulnerable: i32) -> Result<[MasterPar; 2]> {
    let (table, vulnerability) = read(table, vulnerable)?;
    Ok([Seat::North, Seat::East]
        .map(|side| MasterPar::new(solver::Par::with_first_side(&table, side, vulnerability), side)))
}

/// Such as `NS:EW 45S,W 4H` or `EW:NS 5Cx`.
pub fn sides_text(table: Option<&TableResults>, vulnerable: i32) -> Result<ParResults> {
    let mut results = ParResults { scores: [[0; 16]; 2], contracts: [[0; 128]; 2] };
    for (side, (par, name)) in sides_pars(table, vulnerable)?.iter().zip(["NS", "EW"]).enumerate() {
        let contracts = if par.score == 0 { Vec::new() } else { par.spelt(Contract::with_levels)? };
        results.scores[side] = c_text(&format!("{name} {}", par.score));
        results.contracts[side] = c_text(&format!("{name}:{}", contracts.join(",")));
    }
    Ok(results)
}

#[unsafe(no_mangle)]
pub extern "system" fn Par(table: Option<&TableResults>, out: Out<ParResults>, vulnerable: i32) -> i32 {
    answer(out, || sides_text(table, vulnerable))
}

#[unsafe(no_mangle)]
pub extern "system" fn SidesParBin(table: Option<&TableResults>, out: Out<[MasterPar; 2]>, vulnerable: i32) -> i32 {
    answer(out, || sides_pars(table, vulnerable))
}

#[unsafe(no_mangle)]
pub extern "system" fn SidesPar(table: Option<&TableResults>, out: Out<[DealerParResults; 2]>, vulnerable: i32) -> i32 {
    answer(out, || {
        let spelt =
            |par: &MasterPar| par.spelt(Contract::declarers_last).map(|words| DealerParResults::new(par.score, &words));
        let [north, east] = sides_pars(table, vulnerable)?;
        Ok([spelt(&north)?, spelt(&east)?])
    })
}

#[unsafe(no_mangle)]
pub extern "system" fn DealerPar(
    table: Option<&TableResults>,
    out: Out<DealerParResults>,
    dealer: i32,
    vulnerable: i32,
) -> i32 {
    answer(out, || dealers_text(table, dealer, vulnerable))
}

#[unsafe(no_mangle)]
pub extern "system" fn DealerParBin(
    table: Option<&TableResults>,
    out: Out<MasterPar>,
    dealer: i32,
    vulnerable: i32,
) -> i32 {
    answer(out, || Ok(MasterPar::new(dealers_par(table, dealer, vulnerable)?, Seat::North)))
}

/// # Safety
/// DDS is not told the room in `text`. As there, it must be null, or hold the text and a zero after it.
#[unsafe(no_mangle)]
pub unsafe extern "system" fn ConvertToDealerTextFormat(par: Option<&MasterPar>, text: *mut u8) -> i32 {
    guard(|| {
        let words = given(par)?.text("N")? + "\0";
        let text = given(std::ptr::NonNull::new(text))?;
        // SAFETY: the caller's promise; `words` is our own, so the two do not overlap.
        unsafe { text.as_ptr().copy_from_nonoverlapping(words.as_ptr(), words.len()) };
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub extern "system" fn ConvertToSidesTextFormat(pars: Option<&[MasterPar; 2]>, out: Out<ParText>) -> i32 {
    answer(out, || {
        let [north, east] = given(pars)?;
        if north.score == 0 {
            return Ok(ParText { texts: [c_text("Par 0"), c_text("")], is_equal: true });
        }
        let is_equal = north.score == east.score.wrapping_neg() && north.listed()? == east.listed()?;
        Ok(ParText { texts: [c_text(&north.text("NT")?), c_text(&east.text("NT")?)], is_equal })
    })
}
