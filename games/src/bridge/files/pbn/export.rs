//! A game written again, for readers that go line by line and take only the usual spelling.
//!
//! Such a reader wants a tag or a comment on each line, no comment inside a section, and the contract before the play. It
//! reads only the first tag of a line. So a tag that it would refuse, such as an ending's `[Contract "NT"]`, is put second on
//! a line, where it is still a tag for a reader of the whole standard.

use super::game::{READ_TAGS, has_section};
use super::spelling::{Content, strict, tag_pair};
use super::tokens::{Token, Tokens};
use crate::bridge::files::Board;
use crate::bridge::files::record::Inherited;
use crate::bridge::files::stated::{DECLARERS, STRAINS};
use crate::bridge::{Seat, TrickTable};
use std::collections::HashSet;

const LINE_ENDS: [char; 2] = ['\r', '\n'];

struct Tag<'a> {
    /// In lower case.
    name: String,
    /// From bracket to bracket.
    text: &'a str,
    content: Content,
}

enum Piece<'a> {
    Tag(Tag<'a>),
    Comment {
        text: String,
        /// The spaces before it, if it is not the first thing on its line.
        indent: Option<&'a str>,
    },
    /// Words that belong to no section.
    Stray(String),
}

/// Any text as comments, a line each.
pub fn comment_lines(text: &str) -> Vec<String> {
    let lines = text.split(LINE_ENDS).map(|line| line.replace(['\u{feff}', '\u{1a}', '\0'], ""));
    lines.filter(|line| !line.trim().is_empty()).map(|line| format!("; {}", line.trim_end())).collect()
}

fn takes_rows(name: &str) -> bool {
    has_section(name) && name != "table"
}

fn closed(comment: &str, line_end: &str) -> String {
    let Some(inside) = comment.strip_prefix('{') else { return comment.into() };
    let inside = inside.strip_suffix('}').unwrap_or(inside);
    // A line that starts with % is skipped, and a brace with it.
    let is_skipped = inside.rsplit_once(LINE_ENDS).is_some_and(|(_, last)| last.trim_start().starts_with('%'));
    format!("{{{inside}{}}}", if is_skipped { line_end } else { "" })
}

fn pieces<'a>(text: &'a str, line_end: &str) -> Vec<Piece<'a>> {
    let mut pieces = Vec::new();
    let mut tokens = Tokens::new(text.as_bytes());
    let mut open_section = None;
    let mut last_end = 0;
    while let Some((token, bytes)) = tokens.next_of_all() {
        let gap = text.get(last_end..bytes.start).unwrap_or_default();
        let spaces = gap.rsplit(['\r', '\n', '\u{feff}']).next().unwrap_or_default();
        let starts_line =
            last_end == 0 || text.get(..bytes.start - spaces.len()).is_some_and(|before| before.ends_with(LINE_ENDS));
        last_end = bytes.end;
        let written = text.get(bytes).unwrap_or_default();
        match token {
            Token::EmptyLine => {}
            Token::Tag { name, value } if !name.is_empty() => {
                open_section = takes_rows(&name).then_some(pieces.len());
                pieces.push(Piece::Tag(Tag { name, text: written, content: Content { value, rows: Vec::new() } }));
            }
            Token::Comment | Token::OddComment(_) if !written.starts_with('\u{1a}') => {
                pieces
                    .push(Piece::Comment { text: closed(written, line_end), indent: (!starts_line).then_some(spaces) });
            }
            Token::Word(_) if open_section.is_some() => {
                let Some(Piece::Tag(tag)) = open_section.and_then(|place| pieces.get_mut(place)) else { continue };
                match tag.content.rows.last_mut() {
                    Some(row) if !starts_line => {
                        *row += &format!("{}{written}", if spaces.is_empty() { " " } else { spaces })
                    }
                    _ => tag.content.rows.push(format!("{}{written}", if starts_line { spaces } else { "" })),
                }
                open_section = open_section.filter(|_| written != "*" || tag.name.ends_with("table"));
            }
            _ => match pieces.last_mut() {
                Some(Piece::Stray(stray)) if !starts_line => *stray += &format!("{spaces}{written}"),
                _ => pieces.push(Piece::Stray(written.into())),
            },
        }
    }
    pieces
}

impl Tag<'_> {
    /// With another value, and its name as it was written.
    fn with_value(&self, value: &str) -> String {
        let name = self.text.trim_start_matches('[').trim_start().get(..self.name.len()).unwrap_or(&self.name);
        let is_usual = self.text.starts_with(&format!("[{name} \"")) && self.text.ends_with("\"]");
        let is_kept =
            is_usual && self.text.get(name.len() + 3..self.text.len() - 2) == Some(value) && !value.contains('"');
        if is_kept { self.text.into() } else { tag_pair(name, value) }
    }

    fn as_comments(&self) -> Vec<String> {
        comment_lines(&format!("{}\n{}", self.text, self.content.rows.join("\n")))
    }
}

/// The lines of a game so far.
#[derive(Default)]
struct Page {
    /// Those before the first section.
    head: Vec<String>,
    tail: Vec<String>,
    is_in_section: bool,
    /// The first tag of the head: its line, and its length there.
    first_tag: Option<(usize, usize)>,
    /// The tags that go after that one, on its line.
    tucked: String,
}

impl Page {
    /// Where a comment may go now.
    fn open_lines(&mut self) -> &mut Vec<String> {
        if self.tail.is_empty() || self.is_in_section { &mut self.head } else { &mut self.tail }
    }

    fn add_to_head(&mut self, tag: String) {
        self.first_tag.get_or_insert((self.head.len(), tag.len()));
        self.head.push(tag);
    }

    fn add_section(&mut self, tag: String, rows: Vec<String>) {
        self.tail.push(tag);
        self.tail.extend(rows);
        self.is_in_section = true;
    }

    fn add_table(&mut self, table: &TrickTable) {
        let row = |seat: Seat| STRAINS.map(|strain| format!("{seat} {strain:>2} {:2}", table.tricks(strain, seat)));
        let heading = r#"[OptimumResultTable "Declarer;Denomination\2R;Result\2R"]"#;
        self.add_section(heading.into(), DECLARERS.into_iter().flat_map(row).collect());
    }

    /// Gives whether it is now the last of the [open lines](Self::open_lines).
    fn add_tag(&mut self, tag: &Tag, meant: &Content, board: Option<&Board>) -> bool {
        let Some(content) = strict(&tag.name, meant, board) else {
            self.tucked += &format!(" {}", tag.with_value(&meant.value));
            self.tucked.extend(meant.rows.iter().map(|row| format!(" {}", row.trim())));
            return false;
        };
        if content != *meant {
            self.open_lines().extend(tag.as_comments());
        }
        let line = tag.with_value(&content.value);
        if takes_rows(&tag.name) {
            self.add_section(line, content.rows);
            return false;
        }
        if self.tail.is_empty() || tag.name == "contract" {
            self.add_to_head(line);
            return self.tail.is_empty();
        }
        self.tail.push(line);
        self.is_in_section = false;
        true
    }

    /// Adds a tag that the game has only by implication.
    fn imply(&mut self, name: &str, value: &str, board: Option<&Board>) {
        let (initial, rest) = name.split_at_checked(1).unwrap_or_default();
        let name_as_written = initial.to_uppercase() + rest;
        match strict(name, &Content { value: value.into(), rows: Vec::new() }, board) {
            Some(content) => self.add_to_head(tag_pair(&name_as_written, &content.value)),
            None => self.tucked += &format!(" {}", tag_pair(&name_as_written, value)),
        }
    }

    fn into_lines(mut self) -> Vec<String> {
        match self.first_tag {
            Some((line, length)) => self.head[line].insert_str(length, &self.tucked),
            None if self.tucked.is_empty() => {}
            // A tag that may come any number of times, and says nothing.
            None => self.head.push(format!("[Note \":\"]{}", self.tucked)),
        }
        self.head.append(&mut self.tail);
        self.head
    }
}

/// The text of one record, with a new table if one is given. Text that is in the usual spelling stays as it is.
pub fn export(text: &str, inherited: &Inherited, board: Option<&Board>, mut table: Option<&TrickTable>) -> String {
    let line_end = ["\r\n", "\n", "\r"].into_iter().find(|end| text.contains(end)).unwrap_or("\n");
    let mut page = Page::default();
    let mut seen = HashSet::new();
    let mut is_after_tag = false;
    table = table.filter(|_| board.is_some());
    for piece in pieces(text, line_end) {
        let was_after_tag = std::mem::take(&mut is_after_tag);
        match piece {
            Piece::Stray(stray) => page.open_lines().extend(comment_lines(&stray)),
            Piece::Comment { text, indent } => match (indent, page.open_lines().last_mut()) {
                (Some(indent), Some(line)) if was_after_tag && !text.contains(LINE_ENDS) => {
                    *line += &format!("{indent}{text}")
                }
                _ => page.open_lines().push(text),
            },
            Piece::Tag(tag) => {
                let is_single = tag.name == "deal" || READ_TAGS.contains(&tag.name.as_str()) || takes_rows(&tag.name);
                if !seen.insert(tag.name.clone()) && is_single {
                    page.open_lines().extend(tag.as_comments());
                } else if let Some(table) = table.take_if(|_| tag.name == "optimumresulttable") {
                    let is_stray = |row: &&String| {
                        !row.split_whitespace().any(|word| word.trim_matches('"').parse::<Seat>().is_ok())
                            || row.split_whitespace().count() > 3
                    };
                    page.open_lines()
                        .extend(tag.content.rows.iter().filter(is_stray).flat_map(|row| comment_lines(row)));
                    page.add_table(table);
                } else {
                    let value = inherited.get(&tag.name).unwrap_or(&tag.content.value).clone();
                    is_after_tag = page.add_tag(&tag, &Content { value, rows: tag.content.rows.clone() }, board);
                }
            }
        }
    }

    let mut implied = inherited.clone();
    if let Some(contract) = board.and_then(|board| board.contract).filter(|_| seen.contains("play")) {
        implied.entry("contract".into()).or_insert(contract.to_string());
        implied.entry("declarer".into()).or_insert(contract.declarer.to_string());
    }
    implied.iter().filter(|(name, _)| !seen.contains(*name)).for_each(|(name, value)| page.imply(name, value, board));
    table.into_iter().for_each(|table| page.add_table(table));

    let mut lines = page.into_lines();
    let last_line = text.strip_suffix(line_end).map(|before| before.rsplit(LINE_ENDS).next().unwrap_or_default());
    if !seen.is_empty() || last_line.is_some_and(|line| line.trim().is_empty()) {
        lines.push(String::new());
    }
    lines.into_iter().map(|line| line + line_end).collect()
}
