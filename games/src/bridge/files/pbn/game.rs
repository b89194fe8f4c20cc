//! The tags of one game, and where it ends.

use super::tokens::{Token, Tokens};
use crate::bridge::files::field::Field;
use crate::bridge::files::notes::Notes;
use crate::input::quote;
use std::collections::HashMap;

/// The tags that are read, besides `Deal`. Names are in lower case.
pub const READ_TAGS: [&str; 10] = [
    "board",
    "dealer",
    "vulnerable",
    "declarer",
    "contract",
    "result",
    "auction",
    "play",
    "doubledummytricks",
    "optimumresulttable",
];

pub struct Tag {
    /// Its offset is the bracket's.
    pub value: Field,
    pub section: Vec<Field>,
    /// Otherwise it is taken over from an earlier game.
    pub is_written: bool,
}

#[derive(Default)]
pub struct Game {
    pub tags: HashMap<String, Tag>,
    /// How many bytes it has.
    pub length: usize,
    /// The tag that words belong to. There is none after one that is ignored.
    open_tag: Option<String>,
    /// Whether the words that come now are to be passed over without a new warning.
    is_ignoring: bool,
    /// The first empty line that did not end it.
    first_gap: Option<usize>,
}

pub fn has_section(name: &str) -> bool {
    ["auction", "play"].contains(&name) || name.ends_with("table")
}

impl Game {
    /// The game at the start of some text.
    pub fn read(text: &[u8], notes: &mut Notes) -> Game {
        let mut game = Game { length: text.len(), ..Game::default() };
        let mut tokens = Tokens::new(text);
        // A run of empty lines is judged once.
        let mut is_in_gap = false;
        while let Some((token, bytes)) = tokens.next() {
            let was_in_gap = std::mem::replace(&mut is_in_gap, matches!(token, Token::EmptyLine));
            match token {
                Token::EmptyLine if was_in_gap || game.goes_on(tokens.clone()) => {
                    game.first_gap.get_or_insert(bytes.start);
                }
                Token::EmptyLine => {
                    game.length = bytes.end;
                    break;
                }
                Token::Tag { name, .. } if game.is_followed_by(&name) => {
                    game.length = bytes.start;
                    break;
                }
                Token::Tag { name, value } => game.add_tag(name, Field { text: value, at: bytes.start }, notes),
                Token::Word(text) => game.add_word(Field { text, at: bytes.start }, notes),
                Token::OddComment(warning) => notes.warn(bytes.start, warning),
                Token::Comment => {}
            }
        }
        if let Some(gap) = game.first_gap.filter(|_| game.has("deal") && READ_TAGS.iter().any(|name| game.has(name))) {
            notes.warn(gap, "an empty line should end a game, but the tags around this one are read as one board");
        }
        game
    }

    pub fn has(&self, name: &str) -> bool {
        self.tags.contains_key(name)
    }

    /// Whether a tag starts the next game, in a file with no empty lines.
    fn is_followed_by(&self, name: &str) -> bool {
        ["deal", "board", "event", "dealer"].contains(&name) && self.has(name) && self.has("deal")
    }

    /// Whether what comes after an empty line is more of this game, as in a file that mail or an editor has double-spaced.
    fn goes_on(&self, after: Tokens) -> bool {
        if self.tags.is_empty() {
            return false;
        }
        let tokens =
            after.map(|(token, _)| token).skip_while(|token| !matches!(token, Token::Tag { .. } | Token::Word(_)));
        let mut paragraph = tokens.take_while(|token| !matches!(token, Token::EmptyLine)).peekable();
        let has_outcome = ["contract", "auction", "play"].iter().any(|name| self.has(name));
        let is_foreign = |name: &str| match name {
            "note" => false,
            "deal" => self.has("deal") || has_outcome,
            "event" | "board" => self.has("deal") || self.has(name),
            _ => self.has(name),
        };
        match paragraph.peek() {
            None => false,
            Some(Token::Word(_)) => {
                let tag = self.open_tag.as_ref().filter(|name| has_section(name)).and_then(|name| self.tags.get(name));
                tag.is_some_and(|tag| tag.section.is_empty() || self.first_gap.is_some())
            }
            Some(_) => !paragraph.any(|token| matches!(token, Token::Tag { name, .. } if is_foreign(&name))),
        }
    }

    fn add_tag(&mut self, name: String, value: Field, notes: &mut Notes) {
        self.is_ignoring = false;
        self.open_tag = None;
        let Some(first) = self.tags.get(&name) else {
            self.tags.insert(name.clone(), Tag { value, section: Vec::new(), is_written: true });
            self.open_tag = Some(name);
            return;
        };
        self.is_ignoring = has_section(&name);
        if READ_TAGS.contains(&name.as_str()) && (has_section(&name) || first.value.text != value.text) {
            notes.warn(value.at, format!("this second {name} tag is passed over, since the first stands"));
        }
    }

    fn add_word(&mut self, word: Field, notes: &mut Notes) {
        match self.open_tag.as_ref().filter(|name| has_section(name)).and_then(|name| self.tags.get_mut(name)) {
            Some(tag) => tag.section.push(word),
            None if self.is_ignoring => {}
            None => {
                self.is_ignoring = true;
                notes.warn(
                    word.at,
                    format!("text that is no tag or comment is passed over, from {}", quote(&word.text)),
                );
            }
        }
    }

    /// A tag's value, unless it says that it is not known.
    pub fn field(&self, name: &str) -> Option<&Field> {
        self.tags.get(name).map(|tag| &tag.value).filter(|value| !["", "?"].contains(&value.text.as_str()))
    }

    /// The words of an auction or a play, without notes and marks.
    pub fn actions(&self, name: &str) -> Vec<Field> {
        let words = self.tags.get(name).into_iter().flat_map(|tag| &tag.section);
        let bare = |word: &Field| {
            let text = word.text.split(['!', '?', '=', '$']).next().filter(|text| !text.is_empty())?;
            Some(Field { text: text.into(), at: word.at })
        };
        words.filter_map(bare).collect()
    }
}
