//! PDN notation: squares, moves and FEN.

use super::{Clock, Colour, Move, Pieces, Position, Situation, Variant, squares};
use crate::input::{InputError, quote, refuse, untag};
use std::borrow::Cow;
use std::fmt;

const EXAMPLE: &str = "\"W:WK18,K19:B3,K32\"";

/// As [`str::trim`], and far quicker where there is nothing to take off.
#[inline(always)]
fn trim(text: &str) -> &str {
    let is_bare = |end: Option<&u8>| end.is_some_and(u8::is_ascii_graphic);
    if is_bare(text.as_bytes().first()) && is_bare(text.as_bytes().last()) { text } else { text.trim() }
}

/// The trimmed parts between the separators. [`str::split`] is made for longer ones.
#[inline(always)]
fn split(text: &str, separator: u8) -> impl Iterator<Item = &str> + Clone {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let text = rest?;
        let end = text.bytes().position(|byte| byte == separator).unwrap_or(text.len());
        rest = text.get(end + 1..);
        text.get(..end).map(trim)
    })
}

impl Variant {
    /// The number, counted from 0, of a square in either notation.
    #[inline(always)]
    fn parse_square(self, text: &str) -> Result<usize, InputError> {
        let board = self.board();
        let digit = |byte: u8| usize::from(byte - b'0');
        let number = match *text.as_bytes() {
            [units @ b'0'..=b'9'] => digit(units),
            [tens @ b'0'..=b'9', units @ b'0'..=b'9'] => 10 * digit(tens) + digit(units),
            _ => 0,
        };
        if (1..=board.size()).contains(&number) { Ok(number - 1) } else { self.parse_other_square(text) }
    }

    fn parse_other_square(self, text: &str) -> Result<usize, InputError> {
        let board = self.board();
        let name = self.name();
        match *text.as_bytes() {
            [file @ b'A'..=b'J', ref rank @ ..] if let Ok(rank) = String::from_utf8_lossy(rank).parse::<usize>() => {
                let row = board.side().wrapping_sub(rank);
                let start = row.min(board.side()) * board.width();
                let is_named = |&square: &usize| self.coordinates(board.bit(square)) == (row, usize::from(file - b'A'));
                match (start..board.size()).take(board.width()).find(is_named) {
                    Some(square) => Ok(self.renumber(square)),
                    None if board.is_orthogonal() => {
                        refuse!("{} is off the board: {name} has squares a1 to h8", text.to_lowercase())
                    }
                    None => refuse!(
                        "{} is a light square or off the board: {name} is played on the dark ones",
                        text.to_lowercase()
                    ),
                }
            }
            [_, ..] if text.bytes().all(|byte| byte.is_ascii_digit()) => match text.parse::<usize>() {
                Ok(number) if (1..=board.size()).contains(&number) => Ok(number - 1),
                _ => refuse!("square {} is out of range: {name} has squares 1 to {}", quote(text), board.size()),
            },
            _ => refuse!(
                "{} is not a square: separate squares with commas, and mark kings with K, as in {EXAMPLE}",
                quote(text)
            ),
        }
    }

    /// The bit number of a square in either notation and case.
    pub(super) fn square_named(self, text: &str) -> Result<usize, InputError> {
        Ok(self.board().bit(self.renumber(self.parse_square(&text.to_ascii_uppercase())?)))
    }

    fn parse_pieces(self, list: &str) -> Result<Pieces, InputError> {
        let mut pieces = Pieces::default();
        for item in split(list, b',').filter(|item| !item.is_empty()) {
            let (range, is_king) = item.strip_prefix('K').map_or((item, false), |range| (range, true));
            let is_plain = range.bytes().all(|byte| byte.is_ascii_alphanumeric());
            let ends = if is_plain { None } else { range.split_once(['-', '–']) };
            let (first, last) = match ends {
                Some((first, last)) => {
                    let last = trim(last).strip_prefix('K').filter(|_| is_king).unwrap_or(last);
                    (self.parse_square(trim(first))?, self.parse_square(trim(last))?)
                }
                None => self.parse_square(trim(range)).map(|square| (square, square))?,
            };
            if last < first {
                refuse!("the range {} descends: write the lower square first", quote(item));
            }
            for bit in (first..last + 1).map(|number| self.board().bit(self.renumber(number))) {
                if pieces.all() >> bit & 1 == 1 {
                    return Err(self.used_twice(bit));
                }
                pieces = pieces.with(1 << bit, is_king);
            }
        }
        Ok(pieces)
    }
}

/// Lidraughts writes G for a man and P for a king that has been jumped in a move that is not over. Among numbers, `G7` is one
/// of those, and not the square g7.
fn ghost(fen: &str) -> Option<&str> {
    if !fen.bytes().any(|byte| matches!(byte, b'G' | b'P')) {
        return None;
    }
    let lists = fen.split(':').filter_map(|field| field.trim().strip_prefix(['W', 'B']));
    let mut items = lists.flat_map(|list| list.split(',')).map(|item| item.trim().trim_end_matches('.'));
    let is_number = |text: &str| text.parse::<u8>().is_ok();
    let has_numbers = items.clone().any(|item| is_number(item.trim_start_matches('K')));
    let is_ghost = |square: &str| match square.as_bytes() {
        [b'a'..=b'j', ..] => is_number(&square[1..]),
        _ => has_numbers && is_number(square),
    };
    items.find(|item| item.strip_prefix(['G', 'P']).is_some_and(is_ghost))
}

impl Situation {
    pub(super) fn from_bare_fen(variant: Variant, fen: &str) -> Result<Situation, InputError> {
        let text = untag(fen, "FEN");
        if let Some(ghost) = ghost(text) {
            let remedy = "copy the position when the move is over";
            refuse!("{} is one of lidraughts' ghosts, a piece captured in mid-move: {remedy}", quote(ghost));
        }
        // PDN allows one closing dot.
        let mut text = Cow::from(text.strip_suffix('.').unwrap_or(text).trim_end());
        if text.bytes().any(|byte| byte.is_ascii_lowercase()) {
            text.to_mut().make_ascii_uppercase();
        }
        let mut fields = split(&text, b':').peekable();
        let colour = |letter: &str| match letter {
            "B" => Some(Colour::Black),
            "W" => Some(Colour::White),
            _ => None,
        };
        let first = fields.next().unwrap_or_default();
        let mut mover = match (colour(first), fields.peek()) {
            (Some(mover), Some(_)) => mover,
            _ if first == "?" => refuse!("the side to move is unknown: put W or B in place of the question mark"),
            _ => {
                refuse!("{} is not a FEN: give the side to move, then each side's squares, as in {EXAMPLE}", quote(fen))
            }
        };
        if text.ends_with([',', '.', '…']) {
            refuse!("{} is cut short: copy the whole FEN, which ends in a square", quote(fen));
        }
        // Lidraughts adds the clock after H, the number of the move after F, and Frisian's streaks.
        let mut clock = Clock::default();
        let mut streaks = None;
        let mut lists = Vec::new();
        for field in fields.filter(|field| !field.is_empty()) {
            match field.split_at_checked(1) {
                Some(("H", counts)) if counts.starts_with(|c: char| c.is_ascii_digit()) => clock = counts.parse()?,
                Some(("F", number)) if number.parse::<u32>().is_ok() => {}
                Some(("+", _)) => streaks = Some(field),
                _ => lists.push(field),
            }
        }
        // One library wrote a `W:` of its own in front of the whole FEN.
        if lists.len() == 3
            && let Some(real) = colour(lists[0])
        {
            mover = real;
            lists.remove(0);
        }
        let mut sides = [None; 2];
        for list in lists {
            let Some((side, list)) = list.split_at_checked(1).and_then(|(side, list)| Some((colour(side)?, list)))
            else {
                refuse!("the list {} has no colour: start it with W or B, as in {EXAMPLE}", quote(list))
            };
            if sides[side as usize].replace(variant.parse_pieces(list)?).is_some() {
                refuse!("{}'s pieces are listed twice: give one list for W and one for B", side.name());
            }
        }
        let [Some(black), Some(white)] = sides else {
            let missing = if sides[Colour::Black as usize].is_none() { Colour::Black } else { Colour::White };
            refuse!(
                "{} is cut short, for it has no list of {}'s pieces: copy the whole FEN",
                quote(fen),
                missing.name()
            )
        };
        let position = Position::new(variant, mover, black, white)?;
        if position.pieces(!mover).all() == 0 {
            let remedy = "copy the whole FEN if it is cut short, or change the side to move";
            refuse!("{} has just moved, but has no piece: {remedy}", (!mover).name());
        }
        Ok(streaks.map_or(Ok(position), |field| position.with_streaks_field(field))?.with_clock(clock))
    }
}

impl Position {
    /// The [`notation`](Self::notation) of each of some moves that follow each other from here.
    pub fn line_notation(mut self, line: &[Move]) -> Vec<String> {
        let name = |played: &Move| {
            let next = self.play_unchecked(played);
            std::mem::replace(&mut self, next).notation(played)
        };
        line.iter().map(name).collect()
    }

    /// A move as it is written: `11-15` or `22x6`, with the squares between where another capture has the same ends.
    pub fn notation(&self, played: &Move) -> String {
        let mut route: Vec<String> = played.route().map(|bit| self.variant.square_name(bit)).collect();
        let has_same_ends = |other: &&Move| (other.from, other.to) == (played.from, played.to);
        if route.len() > 2 && self.moves().iter().filter(has_same_ends).count() < 2 {
            route.drain(1..route.len() - 1);
        }
        route.join(&if played.captured == 0 { '-' } else { self.variant.rules().capture_sign }.to_string())
    }
}

impl fmt::Display for Position {
    /// The standard FEN, with lidraughts' field for any streak.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let variant = self.variant;
        let board = self.variant.board();
        let mut fen = String::with_capacity(64);
        fen += &self.mover.name()[..1];
        for (colour, heading) in [(Colour::White, ":W"), (Colour::Black, ":B")] {
            fen += heading;
            let pieces = self.pieces(colour);
            let in_order = squares(variant.bitboard(pieces.all())).map(|number| board.bit(variant.renumber(number)));
            for (count, bit) in in_order.enumerate() {
                fen += if count == 0 { "" } else { "," };
                fen += if pieces.kings >> bit & 1 == 1 { "K" } else { "" };
                fen += &variant.square_name(bit);
            }
        }
        if let Some(field) = self.streaks_field() {
            fen.extend([":", &field]);
        }
        f.pad(&fen)
    }
}
