//! What one line says of a board's number, dealer and vulnerability, as books, hand records and forums put it.

use super::fact::{Fact, Topic};
use crate::bridge::Vulnerability;
use crate::bridge::notation::is_prose;
use std::ops::Range;

const DASHES: [char; 3] = ['-', '–', '—'];
/// Two words that make one value.
const SIDES: [[&str; 2]; 4] = [["n", "s"], ["e", "w"], ["north", "south"], ["east", "west"]];
const PHRASES: [[&str; 2]; 4] = [["love", "all"], ["game", "all"], ["all", "white"], ["all", "red"]];
/// Words that may number a board, in several languages, but have other uses too.
const HEADINGS: [&str; 9] = ["deal", "hand", "no", "nr", "donne", "mano", "rozdanie", "spel", "spiel"];
const VULNERABLE: [&str; 5] = ["vul", "vuln", "vulnerable", "vulnerability", "vuls"];
/// These depend on which side is speaking.
const RELATIVE: [&str; 4] = ["favourable", "favorable", "unfavourable", "unfavorable"];
/// As in "neither side is vulnerable".
const FILLERS: [&str; 7] = ["side", "sides", "one", "is", "are", "was", "were"];

#[derive(Default)]
pub struct Heading {
    /// From left to right.
    pub facts: Vec<Fact>,
    /// What it speaks of in words that cannot be read.
    pub unread: Vec<Topic>,
    pub is_prose: bool,
    /// The line without the words that give the facts.
    pub rest: String,
}

struct Word<'a> {
    /// In lower case.
    text: String,
    bytes: Range<usize>,
    /// What stands between it and the word before.
    gap: &'a str,
    is_used: bool,
    /// What the phrase that ends with it says.
    facts: Vec<Fact>,
}

struct Sentence<'a> {
    line: &'a str,
    words: Vec<Word<'a>>,
    unread: Vec<Topic>,
}

fn is_vulnerable(word: &str) -> bool {
    VULNERABLE.contains(&word)
}

/// The runs of letters, and of digits.
fn runs(line: &str) -> Vec<Word<'_>> {
    let mut words: Vec<Word> = Vec::new();
    for (at, letter) in line.char_indices().filter(|(_, letter)| letter.is_alphanumeric()) {
        let last_end = words.last().map_or(0, |last| last.bytes.end);
        let goes_on = |last: &&mut Word| last_end == at && last.text.ends_with(char::is_numeric) == letter.is_numeric();
        if let Some(last) = words.last_mut().filter(goes_on) {
            last.text.extend(letter.to_lowercase());
            last.bytes.end = at + letter.len_utf8();
        } else {
            let text = letter.to_lowercase().collect();
            words.push(Word {
                text,
                bytes: at..at + letter.len_utf8(),
                gap: &line[last_end..at],
                is_used: false,
                facts: Vec::new(),
            });
        }
    }
    words
}

/// The runs, with `N-S`, `game all` and `N-S and E-W` as one word each.
fn words(line: &str) -> Vec<Word<'_>> {
    let mut words: Vec<Word> = Vec::new();
    let mut runs = runs(line).into_iter().peekable();
    while let Some(word) = runs.next() {
        let is_by_keyword =
            runs.peek().into_iter().chain(words.iter().rev().nth(1)).any(|other| is_vulnerable(&other.text));
        let is_joined = ["-", "–", "—", "/", "&", "+"].contains(&word.gap.trim()) && word.gap.chars().count() <= 3;
        let makes_pair = |last: &&mut Word| {
            let pair = [last.text.as_str(), word.text.as_str()];
            let is_close = word.gap == " ";
            SIDES.contains(&pair) && (is_joined || is_close && is_by_keyword)
                || PHRASES.contains(&pair) && (is_joined || is_close)
        };
        if let Some(last) = words.last_mut().filter(makes_pair) {
            last.text += &word.text;
            last.bytes.end = word.bytes.end;
        } else {
            words.push(word);
        }
        if let [.., first, and, last] = &mut words[..]
            && and.text == "and"
            && [&first.text, &last.text].iter().all(|word| SIDES.iter().any(|side| side.concat() == **word))
        {
            first.text = "both".into();
            first.bytes.end = last.bytes.end;
            words.truncate(words.len() - 2);
        }
    }
    words
}

impl Sentence<'_> {
    /// A word that gives no fact yet, or else nothing.
    fn free(&self, place: usize) -> &str {
        self.words.get(place).filter(|word| !word.is_used).map_or("", |word| &word.text)
    }

    fn gap(&self, place: usize) -> &str {
        let after_last = || &self.line[self.words.last().map_or(0, |last| last.bytes.end)..];
        self.words.get(place).map_or_else(after_last, |word| word.gap)
    }

    /// Whether only spaces and punctuation come before a word. A suit's symbol parts it from the one before.
    fn is_linked(&self, place: usize) -> bool {
        self.gap(place)
            .chars()
            .all(|sign| sign.is_whitespace() || DASHES.contains(&sign) || ":=#.,;/|*\"°".contains(sign))
    }

    /// Whether a phrase may end just before a word.
    fn is_break(&self, place: usize) -> bool {
        let is_used = |place: usize| self.words.get(place).is_none_or(|word| word.is_used);
        is_used(place) || is_used(place.wrapping_sub(1)) || !["", " "].contains(&self.gap(place))
    }

    fn seat(&self, place: usize) -> Option<Fact> {
        Some(Fact::Dealer(self.free(place).parse().ok()?))
    }

    /// A single letter is a vulnerability only after a colon.
    fn sides(&self, place: usize) -> Option<Fact> {
        let word = self.free(place);
        let is_plain = word.len() > 1 || !word.is_empty() && self.gap(place).contains([':', '=']);
        let sides = if word == "no" { Ok(Vulnerability::Neither) } else { word.parse() };
        sides.ok().filter(|_| is_plain).map(Fact::Vulnerability)
    }

    fn take(&mut self, first: usize, last: usize, fact: Fact) {
        self.words[first..=last].iter_mut().for_each(|word| word.is_used = true);
        self.words[last].facts.push(fact);
    }

    /// Takes the dash that comes just after a word, which says that nobody is vulnerable.
    fn take_dash(&mut self, place: usize) -> bool {
        let after = self.gap(place + 1);
        let dash = after.trim_start_matches([':', '.', '/', '=']);
        let Some(rest) = dash.strip_prefix(' ').unwrap_or(dash).strip_prefix(DASHES) else { return false };
        let ends_phrase = rest.starts_with([' ', ',', '\t', '"']) || rest.is_empty() && place + 1 == self.words.len();
        let length = after.len() - rest.len();
        self.words[place].bytes.end += if ends_phrase && place + 1 < self.words.len() { length } else { 0 };
        ends_phrase
    }

    /// `Board 7`, `Bd. no. 7` or `Deal #7`.
    fn read_number(&mut self, keyword: usize) {
        let is_board = ["board", "bd", "brd"].contains(&self.free(keyword));
        let is_heading = HEADINGS.contains(&self.free(keyword)) && self.is_break(keyword);
        let place = keyword + 1 + usize::from(["no", "nr", "num", "number"].contains(&self.free(keyword + 1)));
        let number = self.free(place).parse().ok().filter(|&number| number > 0 && self.is_linked(place));
        let is_whole = place + 1 == self.words.len() || !self.gap(place + 1).is_empty();
        if let Some(number) = number.filter(|_| is_whole && (is_board || is_heading && self.is_break(place + 1))) {
            self.take(keyword, place, Fact::Number(number));
        }
    }

    /// The value before a keyword or after it, as in `South dealer` and `Dealer: South`.
    fn read_beside(&mut self, keyword: usize, value: fn(&Self, usize) -> Option<Fact>) -> bool {
        let first = (0..keyword).rev().take(3).find(|&place| !FILLERS.contains(&self.free(place)));
        let is_close = |place: &usize| (place + 1..=keyword).all(|next| [" ", "-"].contains(&self.gap(next)));
        let before = first.filter(is_close).and_then(|place| Some((place, value(self, place)?)));
        let last = keyword + 1 + usize::from(["by", "is", "was"].contains(&self.free(keyword + 1)));
        let after = value(self, last).filter(|_| self.is_linked(last));
        let is_capital = self.line[self.words[keyword].bytes.start..].starts_with(char::is_uppercase);
        let looks_ahead = self.gap(last).contains([':', '=']) || self.gap(last) == " " && is_capital;
        match (before, after) {
            (Some((first, fact)), after) if after.is_none() || !looks_ahead => self.take(first, keyword, fact),
            (_, Some(fact)) => self.take(keyword, last, fact),
            _ => return false,
        }
        true
    }

    fn read_keyword(&mut self, place: usize) {
        match self.free(place) {
            "dealer" | "dlr" => {
                let is_read = self.read_beside(place, Self::seat);
                self.unread.extend((!is_read).then_some(Topic::Dealer));
            }
            "deals" | "dealt" => drop(self.read_beside(place, Self::seat)),
            word if RELATIVE.contains(&word) => self.unread.push(Topic::Vulnerability),
            word if is_vulnerable(word) => {
                if self.read_beside(place, Self::sides) {
                    return;
                }
                match self.take_dash(place) {
                    true => self.take(place, place, Fact::Vulnerability(Vulnerability::Neither)),
                    false => self.unread.push(Topic::Vulnerability),
                }
            }
            _ => self.read_number(place),
        }
    }

    /// A vulnerability with no keyword: `Game all`, `N-S game`, or `Both` after the dealer.
    fn read_sides(&mut self, place: usize) {
        let Some(fact) = self.sides(place).filter(|_| self.free(place).len() > 1 && self.free(place) != "no") else {
            return;
        };
        let before = place.wrapping_sub(1);
        // `S None` is a void in spades.
        let is_void = self.free(before) == "s" && self.free(place) == "none";
        let follows_seat =
            self.seat(before).is_some() && (self.gap(place).trim() == "/" || self.is_break(before) && !is_void);
        let follows_dealer = self.words.get(before).is_some_and(|word| matches!(word.facts[..], [Fact::Dealer(_)]));
        let ends_phrase =
            self.is_break(place + 1) && !self.gap(place + 1).contains(':') || self.gap(place).trim() == "/";
        if self.free(place + 1) == "game" && self.is_break(place) && self.is_break(place + 2) {
            self.take(place, place + 1, fact);
        } else if self.free(before) == "game" && self.is_break(before) && ends_phrase {
            self.take(before, place, fact);
        } else if PHRASES.iter().any(|phrase| phrase.concat() == self.free(place)) {
            self.take(place, place, fact);
        } else if (follows_seat || follows_dealer) && self.is_linked(place) && ends_phrase {
            self.take(place, place, fact);
            self.seat(before).into_iter().for_each(|dealer| self.take(before, before, dealer));
        } else if self.words.len() == 1 && self.is_linked(0) && self.free(place) != "none" {
            self.unread.push(Topic::Vulnerability);
        }
    }

    /// A dealer with no keyword: `South / N-S vul`, or `N/-`.
    fn read_seat(&mut self, place: usize) {
        let Some(dealer) = self.seat(place).filter(|_| self.is_break(place)) else { return };
        let next_fact =
            self.words[place + 1..].iter().take(4).take_while(|word| word.is_used).find_map(|word| word.facts.first());
        let gap = self.gap(place + 1).trim();
        if ["/", ","].contains(&gap) && matches!(next_fact, Some(Fact::Vulnerability(_))) {
            self.take(place, place, dealer);
        } else if gap.starts_with('/') && self.take_dash(place) {
            self.take(place, place, dealer);
            self.take(place, place, Fact::Vulnerability(Vulnerability::Neither));
        }
    }

    /// `7.` or `#7`, before anything but more of a heading.
    fn read_first_number(&mut self) {
        let Ok(number @ 1..) = self.free(0).parse() else { return };
        let is_alone = self.words[1..].iter().all(|word| word.is_used && !matches!(word.facts[..], [Fact::Number(_)]));
        let is_marked =
            self.gap(0).trim() == "#" || self.gap(0).trim().is_empty() && [".", ")"].contains(&self.gap(1).trim());
        if is_alone && (is_marked || self.words.len() > 1 && self.gap(0).is_empty() && self.gap(1) == " ") {
            self.take(0, 0, Fact::Number(number));
        } else if self.line == self.free(0) {
            self.unread.push(Topic::Number);
        }
    }

    fn rest(&self) -> String {
        let mut rest = String::new();
        let mut at = 0;
        for (place, word) in self.words.iter().enumerate().filter(|(_, word)| word.is_used) {
            let is_in_phrase =
                self.words.get(place.wrapping_sub(1)).is_some_and(|before| before.is_used) && self.is_linked(place);
            rest += if is_in_phrase { "" } else { self.line.get(at..word.bytes.start).unwrap_or_default() };
            rest += "  ";
            at = self.line.len() - self.line[word.bytes.end..].trim_start_matches([':', ',', ';', '.', ')']).len();
        }
        rest += &self.line[at..];
        let is_spent =
            self.words.iter().all(|word| word.is_used) && (0..=self.words.len()).all(|place| self.is_linked(place));
        if is_spent && !self.words.is_empty() { String::new() } else { rest }
    }
}

impl Heading {
    pub fn of(line: &str) -> Heading {
        let mut sentence = Sentence { line, words: words(line), unread: Vec::new() };
        for read in [Sentence::read_keyword, Sentence::read_sides, Sentence::read_seat] {
            (0..sentence.words.len()).for_each(|place| read(&mut sentence, place));
        }
        sentence.read_first_number();
        let rest = sentence.rest();
        let facts = sentence.words.iter().flat_map(|word| word.facts.clone()).collect();
        Heading { facts, unread: sentence.unread, is_prose: is_prose(&rest), rest }
    }

    pub fn tells(&self, topic: Topic) -> bool {
        !self.is_prose && self.facts.iter().any(|fact| fact.topic() == topic)
    }
}
