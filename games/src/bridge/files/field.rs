//! Pieces of a record's text, each with its place.

use crate::window::decode;

/// Some text of a record, and the offset at which it stands.
#[derive(Clone, Debug, Default)]
pub struct Field {
    pub text: String,
    pub at: usize,
}

/// Each line without the spaces around it, and the offset after its end.
pub fn each_line(text: &[u8]) -> impl Iterator<Item = (Field, usize)> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let at = end;
        let line = text.get(at..).filter(|rest| !rest.is_empty())?.split(|byte| b"\r\n".contains(byte)).next()?;
        let line_end = [&b"\r\r\n"[..], b"\r\n"].into_iter().find(|ending| text[at + line.len()..].starts_with(ending));
        end = (at + line.len() + line_end.map_or(1, <[u8]>::len)).min(text.len());
        let is_padding = |letter: char| letter.is_whitespace() || matches!(letter, '\u{feff}' | '\u{1a}');
        Some((Field { text: decode(line).trim_matches(is_padding).into(), at }, end))
    })
}
