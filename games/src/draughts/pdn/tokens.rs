//! The words of PDN: those of the standard's reading grammar, and a few that people type.

use std::ops::Range;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// `[Name "value"]`.
    Tag,
    /// `{…}`.
    Comment,
    /// `/FEN "…"/`, which sets up a new position in the middle of a game.
    Setup,
    Move,
    /// A move's number, or the dots that stand for White's move before Black's.
    Number,
    /// A move's strength, or a glyph such as `$1`.
    Mark,
    StartOfVariation,
    EndOfVariation,
    /// A result, or `*`.
    End,
    /// It has no place in PDN, for this reason.
    Fault(&'static str),
}

#[derive(Clone)]
pub struct Token {
    pub kind: Kind,
    pub bytes: Range<usize>,
}

pub const LONGEST_TAG: usize = 1 << 13;
/// A byte-order mark is found in the middle of files that were joined, and Ctrl-Z at the end of DOS files.
const SPACES: [&str; 8] = [" ", "\t", "\r", "\n", "\x0c", "\x1a", "\u{a0}", "\u{feff}"];
const SEPARATORS: [&str; 6] = ["-", "x", "X", ":", "×", "–"];
const DOTS: [&str; 2] = [".", "…"];
const STRENGTHS: [&str; 2] = ["!", "?"];
/// The results that do not look like moves: draws, plus draws, and those of Delft and Goes. `#` is any digit.
const DRAWS: [&str; 13] = [
    "1/2-1/2",
    "½-½",
    "1+-1-",
    "1--1+",
    "1+-1",
    "11/2-1/2",
    "1/2-11/2",
    "1½-½",
    "½-1½",
    "0.##-1.##",
    "1.##-0.##",
    "-0.##-1.##",
    "0.5-0.5",
];

/// The length of whichever word the text starts with.
fn one_of(words: &[&str], text: &[u8]) -> Option<usize> {
    words.iter().find(|word| text.starts_with(word.as_bytes())).map(|word| word.len())
}

/// The length of a run of such words, which may be none.
fn run_of(words: &[&str], text: &[u8]) -> usize {
    let mut length = 0;
    while let Some(more) = one_of(words, &text[length..]) {
        length += more;
    }
    length
}

/// The length of one of the [`DRAWS`], which may have spaces within it, and dashes for its hyphens.
fn draw(text: &[u8]) -> Option<usize> {
    let length_of = |pattern: &&str| {
        pattern.chars().try_fold(0, |at, sign| {
            let at = at + run_of(&[" "], &text[at..]);
            let length = match sign {
                '#' => text.get(at)?.is_ascii_digit().then_some(1),
                '-' => one_of(&["-", "–"], &text[at..]),
                _ => one_of(&[sign.encode_utf8(&mut [0; 4])], &text[at..]),
            };
            Some(at + length?)
        })
    };
    DRAWS.iter().find_map(length_of)
}

fn digits(text: &[u8]) -> usize {
    text.iter().take_while(|byte| byte.is_ascii_digit()).count()
}

fn rest_of_line(text: &[u8]) -> usize {
    text.iter().take_while(|byte| !matches!(byte, b'\r' | b'\n')).count()
}

/// The length of `18` or `d4`.
fn square(text: &[u8]) -> Option<usize> {
    let letter = usize::from(matches!(text.first()?.to_ascii_lowercase(), b'a'..=b'j'));
    Some(digits(&text[letter..])).filter(|&digits| digits > 0).map(|digits| letter + digits)
}

/// Whether it starts with a move whose first square is only a file, as Russians write `ef4` and `e:g5`.
fn starts_with_a_file(text: &[u8]) -> bool {
    let [b'a'..=b'j' | b'A'..=b'J', rest @ ..] = text else { return false };
    let goal = &rest[one_of(&SEPARATORS, rest).unwrap_or(0)..];
    goal.first().is_some_and(u8::is_ascii_alphabetic) && square(goal).is_some()
}

/// The places of the squares of the move that the text starts with. Old files pad with spaces, as in `1- 5`, and algebraic
/// squares need no separator.
pub fn squares_of_move(text: &[u8]) -> Vec<Range<usize>> {
    let mut squares = Vec::new();
    let mut start = 0;
    while let Some(length) = square(&text[start..]).or_else(|| (start == 0 && starts_with_a_file(text)).then_some(1)) {
        let end = start + length;
        squares.push(start..end);
        let after_spaces = end + run_of(&SPACES, &text[end..]);
        start = match one_of(&SEPARATORS, &text[after_spaces..]) {
            Some(separator) => after_spaces + separator + run_of(&SPACES, &text[after_spaces + separator..]),
            None => end,
        };
    }
    squares
}

/// Whether a line starts as a tag does: `[Name "`.
fn starts_a_tag(line: &[u8]) -> bool {
    let Some(inside) = line.strip_prefix(b"[") else { return false };
    let name = inside.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
    name > 0 && inside[name..].starts_with(b" \"")
}

/// How much text there is before the next line that is a tag. Whatever is left open ends there.
pub fn before_next_tag(text: &[u8]) -> usize {
    (1..text.len()).find(|&at| matches!(text[at - 1], b'\r' | b'\n') && starts_a_tag(&text[at..])).unwrap_or(text.len())
}

fn tag(text: &[u8]) -> (Kind, usize) {
    // A value may hold brackets, and people do not escape its quotes.
    let is_closed = |&at: &usize| text[at] == b']' && text[..at].trim_ascii_end().ends_with(b"\"");
    let line = rest_of_line(text);
    let unquoted = || text[..line].iter().position(|&byte| byte == b']');
    let over_lines = || (line..before_next_tag(text)).find(is_closed);
    match (0..line).find(is_closed).or_else(unquoted).or_else(over_lines) {
        Some(bracket) => (Kind::Tag, bracket + 1),
        None => (Kind::Fault("starts a tag that is not closed: end it with \"]"), line),
    }
}

fn comment(text: &[u8]) -> (Kind, usize) {
    let next = |wanted: &[u8]| text[1..].iter().position(|byte| wanted.contains(byte)).map_or(text.len(), |at| at + 1);
    // If another comment opens first, and in a later game, the next closing brace is that one's.
    let next_brace = next(b"{}");
    let reaches_a_tag = text.get(next_brace) != Some(&b'}') && before_next_tag(&text[..next_brace]) < next_brace;
    let end = if reaches_a_tag { text.len() } else { next(b"}") };
    if end == text.len() {
        return (Kind::Fault("starts a comment that is not closed: add its closing brace"), before_next_tag(text));
    }
    (Kind::Comment, end + 1)
}

/// A move, a result, or a move's number.
fn starting_with_a_square(text: &[u8]) -> Option<(Kind, usize)> {
    let squares = squares_of_move(text);
    let end = squares.last()?.end;
    let score = |square: &Range<usize>| &text[square.clone()];
    match &squares[..] {
        [_] => Some(run_of(&DOTS, &text[end..])).filter(|&dots| dots > 0).map(|dots| (Kind::Number, end + dots)),
        [first, second]
            if matches!(
                (score(first), score(second)),
                (b"1" | b"2" | b"0", b"0") | (b"0", b"1" | b"2") | (b"1", b"1")
            ) =>
        {
            Some((Kind::End, end))
        }
        // In books on checkers, a star after a move says that no other will do.
        _ => Some((Kind::Move, end + run_of(&["!", "?", "*"], &text[end..]))),
    }
}

/// The kind and length of the token that some text starts with.
fn first_token(text: &[u8]) -> (Kind, usize) {
    let after = &text[1..];
    let short = &text[..text.len().min(LONGEST_TAG)];
    let strength = run_of(&STRENGTHS, after);
    let known = match text[0] {
        b'[' => Some(tag(short)),
        b'{' => Some(comment(text)),
        b'(' if strength > 0 && after.get(strength) == Some(&b')') => Some((Kind::Mark, strength + 2)),
        b'(' => Some((Kind::StartOfVariation, 1)),
        b')' => Some((Kind::EndOfVariation, 1)),
        b'*' => Some((Kind::End, 1)),
        b'!' | b'?' => Some((Kind::Mark, 1 + strength)),
        b'$' if digits(after) > 0 => Some((Kind::Mark, 1 + digits(after))),
        b'/' => short[1..rest_of_line(short)].iter().position(|&byte| byte == b'/').map(|end| (Kind::Setup, end + 2)),
        b'W' | b'B' if after.starts_with(b":") => {
            let remedy = "is a FEN with no tag: write [FEN \"…\"], or use --batch for a position on each line";
            Some((Kind::Fault(remedy), rest_of_line(short)))
        }
        _ if let Some(length) = draw(text) => Some((Kind::End, length)),
        _ if one_of(&DOTS, text).is_some() => Some((Kind::Number, run_of(&DOTS, text))),
        _ => starting_with_a_square(text),
    };
    let word = || 1 + after.iter().take_while(|byte| !byte.is_ascii_whitespace() && !b"(){[".contains(byte)).count();
    known.unwrap_or_else(|| (Kind::Fault("is not a move: correct it, or put it in braces as a comment"), word()))
}

/// The tokens of some text, less spaces and `%` comments.
pub fn tokens(text: &[u8]) -> impl Iterator<Item = Token> {
    let mut at = 0;
    std::iter::from_fn(move || {
        at += run_of(&SPACES, &text[at..]);
        while *text.get(at)? == b'%' {
            at += rest_of_line(&text[at..]);
            at += run_of(&SPACES, &text[at..]);
        }
        let (kind, length) = first_token(&text[at..]);
        at += length;
        Some(Token { kind, bytes: at - length..at })
    })
}
