//! Reading one position from whatever text is given for it: a FEN, or a problem in PDN.

use super::{Position, Situation, Variant, pdn};
use crate::input::{InputError, refuse, untag};

/// The position of a problem that was pasted with all its tags.
fn from_record(variant: Variant, text: &str) -> Result<Situation, InputError> {
    let games: Vec<_> =
        pdn::Records::new(variant, text.as_bytes()).flatten().filter_map(|record| record.game).take(2).collect();
    match &games[..] {
        [only]
            if let Ok(other) = only.start
                && other.variant() != variant =>
        {
            refuse!("by its tags it is {}, and not {}: choose that game", other.variant().name(), variant.name())
        }
        [only] if only.plies.is_empty() && only.stop.is_none() && only.tag("FEN").is_some() => only.situation(),
        _ => refuse!("this is PDN, and not one position: give only a FEN, or save it as a file for `solve`"),
    }
}

impl Situation {
    /// Reads a PDN FEN, in any of the forms that programs write, or a PDN record with no moves. FEN does not name its game.
    /// The clock is that of a field such as `:H28`, or else 0.
    ///
    /// # Errors
    /// If it is cut short, or is not a legal position of the variant with a known side to move.
    pub fn from_fen(variant: Variant, fen: &str) -> Result<Situation, InputError> {
        if fen.trim_start_matches('\u{feff}').trim_start().starts_with('[') && untag(fen, "FEN").contains(']') {
            return from_record(variant, fen);
        }
        Situation::from_bare_fen(variant, fen)
    }
}

impl Position {
    /// As [`Situation::from_fen`], without the clock.
    ///
    /// # Errors
    /// As that.
    pub fn from_fen(variant: Variant, fen: &str) -> Result<Position, InputError> {
        Situation::from_fen(variant, fen).map(|situation| situation.position)
    }
}
