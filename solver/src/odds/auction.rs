//! A contract to score, which may depend on the hands.

use super::Condition;
use setrograde_games::bridge::{Cards, Contract};
use setrograde_games::quote;
use setrograde_probe::{Error, Result};
use std::fmt;

/// Where the bidding ends: `3NT by S`, or after an invitation `3NT by S if S points 16+ else 2NT by S`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Auction {
    text: String,
    /// The first whose conditions hold is reached.
    branches: Vec<(Contract, Condition)>,
    otherwise: Contract,
}

impl Auction {
    /// The most that are compared at once.
    pub const MOST: usize = 16;

    /// Auctions between commas. The conditions within one are joined by `and`.
    ///
    /// # Errors
    /// If one of them makes no sense, or there are too many.
    pub fn parse_list(text: &str) -> Result<Vec<Auction>> {
        let listed: Vec<&str> = text.split([',', ';', '\n']).map(str::trim).filter(|text| !text.is_empty()).collect();
        if listed.len() > Self::MOST {
            return Err(Error::input(format!("{} contracts are too many: give at most {}", listed.len(), Self::MOST)));
        }
        listed.into_iter().map(Auction::parse).collect()
    }

    fn parse(text: &str) -> Result<Auction> {
        let refusal = || {
            let example = "\"3NT by S if S points 16+ else 2NT by S\"";
            Error::input(format!("{} does not give one contract for each deal: write it as in {example}", quote(text)))
        };
        let lower = text.to_lowercase();
        let (conditional, last) = lower.rsplit_once(" else ").unwrap_or(("", &lower));
        if last.contains(" if ") {
            return Err(refusal());
        }
        let branch = |text: &str| {
            let (contract, conditions) = text.split_once(" if ").ok_or_else(refusal)?;
            Ok((contract.parse()?, Condition::All(Condition::parse_list(conditions)?)))
        };
        let branches: Vec<_> = conditional.split_terminator(" else ").map(branch).collect::<Result<_>>()?;
        let otherwise: Contract = last.parse()?;
        let text = if branches.is_empty() { format!("{otherwise} by {}", otherwise.declarer) } else { text.into() };
        Ok(Auction { text, branches, otherwise })
    }

    /// Every contract that it may reach, in the order written.
    pub fn contracts(&self) -> impl Iterator<Item = Contract> {
        self.branches.iter().map(|(contract, _)| *contract).chain([self.otherwise])
    }

    /// The one that it reaches with these hands, from North's.
    pub fn contract(&self, hands: &[Cards; 4]) -> Contract {
        let reached = self.branches.iter().find(|(_, condition)| condition.holds(hands));
        reached.map_or(self.otherwise, |(contract, _)| *contract)
    }
}

impl fmt::Display for Auction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}
