//! Where one record ends, and how it is written back.

use super::Game;
use super::movetext::{Movetext, Step};
use super::tokens::{Kind, Token, tokens};
use crate::draughts::Variant;
use crate::window::{decode, lines};
use crate::{InputError, quote};
use std::ops::Range;

const MOST_TAGS: usize = 200;
/// The comments that [`Record::with_comments`] writes start so.
const OWN_COMMENT: &str = "{setrograde: ";

/// A stretch of a file: one game or problem, or text that holds none. The records of a file, in order, are all of it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record {
    /// Its bytes.
    pub text: Vec<u8>,
    /// Its game, unless it has only spaces and comments, or is the rest of a record that is too long.
    pub game: Option<Game>,
    /// Where a comment goes after so many plies. The first place is before the moves.
    after_plies: Vec<usize>,
    own_comments: Vec<Range<usize>>,
}

/// The name and value of a tag or a setup, from between its brackets.
fn name_and_value(token: &[u8]) -> (String, String) {
    let inside = decode(&token[1..token.len() - 1]);
    let inside = inside.trim();
    let (name, value) =
        inside.split_at(inside.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(inside.len()));
    let value = value.trim();
    let unquoted = value.strip_prefix(['"', '“']).and_then(|rest| rest.strip_suffix(['"', '”'])).unwrap_or(value);
    (name.into(), unquoted.replace("\\\"", "\""))
}

/// A record as it is read, token by token.
struct Reading<'a> {
    text: &'a [u8],
    first_line: usize,
    game: Game,
    /// Where its first token starts and its last tag ends, apart from comments.
    start: Option<usize>,
    end_of_tags: Option<usize>,
    is_past_tags: bool,
    /// How many variations are open, and the start of the outermost.
    depth: usize,
    variation: Option<Token>,
    /// What is outside variations.
    movetext: Movetext,
    own_comments: Vec<Range<usize>>,
}

impl Reading<'_> {
    fn line_at(&self, byte: usize) -> usize {
        self.first_line + lines(&self.text[..byte])
    }

    fn blame(&mut self, token: &Token, cause: &str) {
        if !self.movetext.is_broken() {
            let word = quote(&decode(&self.text[token.bytes.clone()]));
            let line = self.line_at(token.bytes.start);
            self.movetext.steps.push(Step::Fault(InputError::new(format!("{word} on line {line} {cause}"))));
        }
    }

    /// Takes a token in, unless it starts the next record. Records need not end in a result.
    fn take(&mut self, token: &Token) -> bool {
        let bytes = &self.text[token.bytes.clone()];
        match token.kind {
            Kind::Comment => {
                self.own_comments.extend(bytes.starts_with(OWN_COMMENT.as_bytes()).then(|| token.bytes.clone()));
                return true;
            }
            Kind::Tag if self.game.tags.len() >= MOST_TAGS && !self.is_past_tags => {
                self.blame(token, &format!("is past the limit of {MOST_TAGS} tags: remove some"));
            }
            Kind::Tag => {
                let (name, value) = name_and_value(bytes);
                if self.is_past_tags || self.game.tag(&name).is_some() {
                    return false;
                }
                self.game.tags.push((name, value));
                self.end_of_tags = Some(token.bytes.end);
            }
            Kind::StartOfVariation => {
                self.variation.get_or_insert_with(|| token.clone());
                self.depth += 1;
            }
            Kind::EndOfVariation if self.depth == 0 => self.blame(token, "ends no variation: remove it, or add its ("),
            Kind::EndOfVariation => {
                self.depth -= 1;
                self.variation.take_if(|_| self.depth == 0);
            }
            // A comment that is left open takes the end of its variation with it.
            Kind::Fault(cause) if self.depth == 0 || bytes.starts_with(b"{") => self.blame(token, cause),
            _ if self.depth > 0 || self.movetext.is_broken() => {}
            Kind::Number => self.movetext.add_number(&decode(bytes)),
            Kind::Move => self.movetext.add_move(decode(bytes), token.bytes.end),
            Kind::Setup if !name_and_value(bytes).0.eq_ignore_ascii_case("FEN") => {
                self.blame(token, "is not a move or a new position: correct it, or put it in braces as a comment");
            }
            Kind::Setup if self.movetext.steps.is_empty() => {
                self.game.tags.retain(|(name, _)| !name.eq_ignore_ascii_case("FEN"));
                self.game.tags.push(("FEN".into(), name_and_value(bytes).1));
            }
            Kind::Setup => self.movetext.add_setup(name_and_value(bytes).1),
            Kind::Mark | Kind::End | Kind::Fault(_) => {}
        }
        // A broken tag is still among the tags.
        self.is_past_tags |= !bytes.starts_with(b"[");
        // A result by itself is no game.
        if token.kind != Kind::End {
            self.start.get_or_insert(token.bytes.start);
        }
        true
    }
}

impl Record {
    /// Text in which no moves were looked for.
    pub(super) fn unread(text: &[u8], game: Option<Game>) -> Record {
        Record { text: text.into(), game, after_plies: Vec::new(), own_comments: Vec::new() }
    }

    /// The first record of some text, which starts on this line.
    pub(super) fn read(variant: Option<Variant>, text: &[u8], first_line: usize) -> Record {
        let mut reading = Reading {
            text,
            first_line,
            game: Game::new(first_line),
            start: None,
            end_of_tags: None,
            is_past_tags: false,
            depth: 0,
            variation: None,
            movetext: Movetext::default(),
            own_comments: Vec::new(),
        };
        let mut end = text.len();
        let mut has_end = false;
        for token in tokens(text) {
            if !reading.take(&token) {
                end = token.bytes.start;
                break;
            } else if token.kind == Kind::End && reading.depth == 0 {
                end = token.bytes.end;
                has_end = true;
                break;
            }
        }
        let start = reading.start;
        reading.game.line = reading.line_at(start.unwrap_or(0));
        if let Some(open) = reading.variation.take() {
            reading.blame(&open, "starts a variation that is not closed: end it with )");
        }
        let Reading { mut game, mut movetext, own_comments, end_of_tags, .. } = reading;
        match movetext.steps.first() {
            Some(Step::Fault(cause)) => game.refuse(cause.clone()),
            _ => game.play(variant, &mut movetext, has_end),
        }
        let after_plies =
            end_of_tags.or(start).into_iter().chain(movetext.moves().map(|written| written.end)).collect();
        Record { text: text[..end].into(), game: start.map(|_| game), after_plies, own_comments }
    }

    /// Its text, with comments added after so many plies each. They replace those that an earlier call added, and every
    /// other byte is kept. A comment loses its braces, and one past the last move is left out.
    pub fn with_comments(&self, comments: &[(usize, String)]) -> Vec<u8> {
        // An edit puts some text in place of some bytes. Each comment has one space before it.
        let with_space = |old: &Range<usize>| old.start - usize::from(self.text[..old.start].ends_with(b" "))..old.end;
        let removed = self.own_comments.iter().map(|old| (with_space(old), String::new()));
        let added = comments.iter().filter_map(|(plies, comment)| {
            let &place = self.after_plies.get(*plies)?;
            // A strength in parentheses belongs to its move.
            let strength =
                tokens(&self.text[place..]).next().filter(|next| next.kind == Kind::Mark && next.bytes.start == 0);
            let place = place + strength.filter(|_| self.text[place] == b'(').map_or(0, |strength| strength.bytes.end);
            Some((place..place, format!(" {OWN_COMMENT}{}}}", comment.replace(['{', '}'], ""))))
        });
        let mut edits: Vec<(Range<usize>, String)> = added.chain(removed).collect();
        edits.sort_by_key(|(bytes, _)| (bytes.start, bytes.end));
        let mut text = Vec::new();
        let mut copied = 0;
        for (bytes, new) in edits {
            text.extend(&self.text[copied..bytes.start.max(copied)]);
            text.extend(new.bytes());
            copied = bytes.end.max(copied);
        }
        text.extend(&self.text[copied..]);
        text
    }
}
