//! Reading one deal from whatever text is given for it: the hands in any notation, a link, or one board of a file.

use super::files::Records;
use super::notation::{EXAMPLE, SEVERAL_BOARDS, exact_pbn, is_link, read_hands};
use super::{Deal, Sketch, files};
use crate::input::{InputError, refuse, untag};
use std::str::FromStr;

impl FromStr for Deal {
    type Err = InputError;

    /// Reads a deal as PBN, LIN, RBN or GIB write it, a diagram, a handviewer link, or one board of a file. A fourth hand
    /// that is left out of a whole deal gets the rest of the pack. A deal with x's is a [`Sketch`].
    fn from_str(text: &str) -> Result<Self, InputError> {
        exact_pbn(text).map_or_else(|| text.parse::<Sketch>()?.exact(), Ok)
    }
}

impl FromStr for Sketch {
    type Err = InputError;

    /// Reads every form that [`Deal`] does.
    fn from_str(text: &str) -> Result<Self, InputError> {
        if text.len() > files::LONGEST_BOARD {
            refuse!("the deal has more than {} bytes: give one deal", files::LONGEST_BOARD);
        }
        let bare = untag(text, "Deal");
        let is_file = is_link(bare) || files::is_record(bare) || bare.contains('[') && files::is_record(text);
        let alone = (!is_file).then(|| read_hands(bare));
        if let Some(Ok(sketch)) = alone
            && !bare.contains(['\n', '\r'])
        {
            return Ok(sketch);
        }
        let text = if is_file && !is_link(bare) || text.contains('\t') { text } else { bare };
        let boards = Records::new(text.as_bytes()).flatten().filter_map(|record| record.board);
        match (&boards.map(|board| board.sketch).take(2).collect::<Vec<_>>()[..], alone) {
            ([Ok(sketch)], _) => Ok(*sketch),
            (_, Some(Ok(sketch))) => Ok(sketch),
            ([Err(error)], _) => Err(error.clone()),
            ([], Some(Err(error))) => Err(error),
            ([], None) => refuse!("the text has no deal: write one as in {EXAMPLE}"),
            _ => refuse!("{SEVERAL_BOARDS}"),
        }
    }
}
