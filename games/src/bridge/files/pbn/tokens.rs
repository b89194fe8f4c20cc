//! The pieces of PBN text: tags, the words of their sections, and the empty lines between games.

use crate::window::decode;
use std::ops::Range;

/// A closing quote is looked for no further than a line of the export format goes.
const LONGEST_LINE: usize = 255;

pub enum Token {
    Tag {
        name: String,
        value: String,
    },
    Word(String),
    EmptyLine,
    Comment,
    /// A comment in braces that calls for a warning.
    OddComment(&'static str),
}

/// Gives each token with its bytes. Comments that call for no warning are passed over.
#[derive(Clone)]
pub struct Tokens<'a> {
    text: &'a [u8],
    at: usize,
    /// Whether the line so far has only spaces.
    is_blank: bool,
}

fn is_line_end(byte: u8) -> bool {
    byte == b'\n' || byte == b'\r'
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a [u8]) -> Tokens<'a> {
        Tokens { text, at: 0, is_blank: true }
    }

    fn take(&mut self, goes_on: impl Fn(u8) -> bool) -> &'a [u8] {
        let rest = &self.text[self.at..];
        let length = rest.iter().position(|&byte| !goes_on(byte)).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    fn skip(&mut self, bytes: &[u8]) -> bool {
        let is_there = self.text[self.at..].starts_with(bytes);
        self.at += if is_there { bytes.len() } else { 0 };
        is_there
    }

    /// Skips spaces and lines only if this byte comes after them.
    fn skip_to(&mut self, byte: u8) -> bool {
        let start = self.at;
        self.take(|byte| byte.is_ascii_whitespace());
        self.skip(&[byte]) || {
            self.at = start;
            false
        }
    }

    /// After the brace. Gives a warning, if one is due.
    fn comment(&mut self) -> Option<&'static str> {
        let rest = &self.text[self.at..];
        let end = rest.iter().position(|&byte| byte == b'}');
        let inside = &rest[..end.unwrap_or(rest.len())];
        let first_tag = inside.windows(2).position(|pair| is_line_end(pair[0]) && pair[1] == b'[');
        // Braces do not nest. But with tags and then another brace inside it, the end that was found is a later comment's.
        if end.is_some() && !first_tag.is_some_and(|tag| inside[tag..].contains(&b'{')) {
            self.at += inside.len() + 1;
            let has_deal = inside.windows(6).any(|bytes| bytes.eq_ignore_ascii_case(b"[Deal "));
            return has_deal.then_some("a Deal tag inside this comment is passed over");
        }
        // The lines before the next tag are kept, since an empty one among them ends the game.
        let length = inside[..first_tag.unwrap_or(inside.len())].trim_ascii_end().len();
        self.at += length;
        Some("this comment is never closed, and is taken to end before the next tag: add its }")
    }

    /// Whether this is a quote that lacks its backslash: the value goes on to another, which has the closing bracket.
    fn is_at_inner_quote(&self) -> bool {
        let Some(rest) = self.text[self.at..].strip_prefix(b"\"") else { return false };
        let end = rest.iter().take(LONGEST_LINE).position(|&byte| is_line_end(byte) || b"[]".contains(&byte));
        end.is_some_and(|end| rest[end] == b']' && rest[..end].ends_with(b"\""))
    }

    /// After the bracket. A value never goes past its line, so a slip spoils one tag alone.
    fn tag(&mut self) -> Token {
        self.take(|byte| byte.is_ascii_whitespace());
        let name = decode(self.take(|byte| byte.is_ascii_alphanumeric() || byte == b'_')).to_lowercase();
        let mut value = Vec::new();
        if self.skip_to(b'"') {
            loop {
                value.extend(self.take(|byte| !is_line_end(byte) && byte != b'"' && byte != b'\\'));
                if self.is_at_inner_quote() {
                    self.at += 1;
                    value.push(b'"');
                    continue;
                }
                if !self.skip(b"\\") {
                    break;
                }
                // Before any other byte, a backslash stands for itself.
                value.push([b'"', b'\\'].into_iter().find(|&byte| self.skip(&[byte])).unwrap_or(b'\\'));
            }
            self.skip(b"\"");
        } else {
            value.extend(self.take(|byte| !is_line_end(byte) && byte != b']'));
        }
        self.skip_to(b']');
        Token::Tag { name, value: decode(&value).trim().trim_matches(['“', '”', '\'']).into() }
    }

    /// The next token, though it be a comment.
    pub fn next_of_all(&mut self) -> Option<(Token, Range<usize>)> {
        loop {
            while self.skip("\u{feff}".as_bytes()) || self.skip(b" ") || self.skip(b"\t") {}
            let start = self.at;
            let byte = *self.text.get(self.at)?;
            let was_blank = std::mem::replace(&mut self.is_blank, is_line_end(byte));
            self.at += 1;
            let token = match byte {
                b'\r' | b'\n' => {
                    // A file that was converted to CRLF twice has CR CR LF.
                    let _ = byte == b'\r' && (self.skip(b"\n") || self.skip(b"\r\n"));
                    if was_blank { Token::EmptyLine } else { continue }
                }
                b'[' => self.tag(),
                b'{' => self.comment().map_or(Token::Comment, Token::OddComment),
                // The second is the mark with which DOS ends a file.
                b';' | b'\x1a' | b'%' if byte != b'%' || was_blank => {
                    self.take(|byte| !is_line_end(byte));
                    Token::Comment
                }
                _ => {
                    // A cell of a table may be a string, with any signs in it.
                    let line = self.text[self.at..].iter().take(LONGEST_LINE).take_while(|&&byte| !is_line_end(byte));
                    if byte == b'"' {
                        self.at += line.take_while(|&&byte| byte != b'[').position(|&byte| byte == b'"').unwrap_or(0);
                    }
                    self.take(|byte| !byte.is_ascii_whitespace() && !b"[{;".contains(&byte));
                    Token::Word(decode(&self.text[start..self.at]))
                }
            };
            return Some((token, start..self.at));
        }
    }
}

impl Iterator for Tokens<'_> {
    type Item = (Token, Range<usize>);

    fn next(&mut self) -> Option<Self::Item> {
        std::iter::from_fn(|| self.next_of_all()).find(|(token, _)| !matches!(token, Token::Comment))
    }
}
