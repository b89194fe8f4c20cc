//! One line of a diagram, as the names and the holdings in it.

use crate::bridge::sketch::is_void;
use crate::bridge::{Card, Seat, Strain, Suit};

pub enum Item {
    Name(Seat),
    Holding(Suit, String),
}

#[derive(Clone, Copy)]
pub struct Word<'a> {
    pub text: &'a str,
    /// Whether only one space comes before it.
    pub is_close: bool,
}

fn symbol(letter: char) -> Option<Suit> {
    Suit::from_char(letter).filter(|_| !letter.is_ascii())
}

pub fn has_symbols(text: &str) -> bool {
    text.chars().any(|letter| symbol(letter).is_some())
}

/// Whether some text is ranks, or a sign for a void.
pub fn is_holding(text: &str) -> bool {
    let is_rank = |letter| Card::of_letter(Suit::Spades, letter).is_some() || "xX×".contains(letter);
    !text.is_empty() && (is_void(text) || text.replace("10", "T").chars().all(is_rank))
}

/// Whether a line is a sentence, which may well name some cards.
pub fn is_prose(line: &str) -> bool {
    let is_plain_word = |word: &&str| {
        let is_small = word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_lowercase());
        is_small && word.parse::<Seat>().is_err() && !is_holding(word.trim_start_matches(['s', 'h', 'd', 'c']))
    };
    line.split([' ', ',', '.']).filter(is_plain_word).count() >= 3
}

/// The length of the heading or the row of a table of tricks that these words start with. Hand records print one by each deal.
fn grid_length(words: &[Word]) -> Option<usize> {
    let strain = |word: &Word| word.text.parse::<Strain>().ok();
    if let Some(five) = words.get(..5)
        && [&five[0], &five[4]].into_iter().any(|end| strain(end) == Some(Strain::NoTrump))
        && Strain::ALL.into_iter().all(|wanted| five.iter().any(|word| strain(word) == Some(wanted)))
        && !words.get(5).is_some_and(|next| is_holding(next.text))
    {
        return Some(5);
    }
    let is_cell = |word: &&Word| word.text == "-" || word.text.parse::<u8>().is_ok_and(|tricks| tricks <= 13);
    let (label, after) = words.split_first()?;
    let cells: Vec<&str> = after.iter().take(6).take_while(is_cell).map(|word| word.text).collect();
    let is_row = match cells.len() {
        4 => strain(label).is_some(),
        5 => label.text.parse::<Seat>().is_ok(),
        _ => false,
    };
    let is_no_rank = |(place, cell): (usize, &&str)| !is_holding(cell) || cells[..place].contains(cell);
    (is_row && cells.iter().enumerate().any(is_no_rank)).then_some(1 + cells.len())
}

/// A word that starts with a suit's symbol is cut before each such symbol. Any other, such as the bid `1♠`, is left whole.
pub fn words(line: &str) -> Vec<Word<'_>> {
    let mut words = Vec::new();
    for field in line.split(['\t', '|']).flat_map(|field| field.split("  ")) {
        for (place, mut text) in field.split([' ', ':', ',', '*']).filter(|text| !text.is_empty()).enumerate() {
            while text.starts_with(|letter| symbol(letter).is_some())
                && let Some((next, _)) = text.char_indices().skip(1).find(|&(_, letter)| symbol(letter).is_some())
            {
                words.push(Word { text: text[..next].trim_end_matches('.'), is_close: false });
                text = &text[next..];
            }
            words.push(Word { text, is_close: place > 0 });
        }
    }
    words
}

/// The suit that a word marks, with any ranks that are joined to it, perhaps by a hyphen.
fn mark(text: &str, by_symbols: bool) -> Option<(Suit, &str)> {
    let first = text.chars().next()?;
    let joined = &text[first.len_utf8()..];
    let ranks = joined.strip_prefix(['-', '–', '—']).filter(|ranks| !ranks.is_empty()).unwrap_or(joined);
    let suit = if by_symbols { symbol(first) } else { Suit::from_char(first) };
    // A letter starts many words that are no holdings, such as "Hex".
    let has_rank = !joined.starts_with(char::is_lowercase) || first.is_lowercase() || joined.starts_with('x');
    suit.filter(|_| by_symbols || ranks.is_empty() || is_holding(ranks) && has_rank).map(|suit| (suit, ranks))
}

/// Adds the words that go on a holding, and gives those that are left.
fn add_ranks<'a>(ranks: &mut String, mut rest: &'a [Word<'a>], by_symbols: bool) -> &'a [Word<'a>] {
    while let [next, after @ ..] = rest {
        // A first word is taken even with a slip in it, so that the error can name it.
        let is_other = mark(next.text, by_symbols).is_some() || next.text.parse::<Seat>().is_ok();
        let is_first = ranks.is_empty() && (is_holding(next.text) || next.is_close && by_symbols && !is_other);
        if !(is_first || next.is_close && is_holding(next.text) && !is_void(next.text)) {
            break;
        }
        // A dash with ranks after it is no void.
        if is_void(ranks) {
            ranks.clear();
        }
        *ranks += next.text;
        rest = after;
    }
    rest
}

/// With `by_symbols`, a letter marks no suit.
pub fn items(line: &str, by_symbols: bool) -> Vec<Item> {
    let words = words(line);
    let is_dotted = |text: &str| text.matches('.').count() == 3 && text.chars().any(char::is_alphanumeric);
    let starts_hand =
        |word: &Word| is_dotted(word.text) || matches!(mark(word.text, by_symbols), Some((Suit::Spades, _)));
    let mut items = Vec::new();
    // The letters that had no ranks after them.
    let mut bare_letters = Vec::new();
    let mut rest = &words[..];
    while let [word, after @ ..] = rest {
        if let Some(length) = grid_length(rest) {
            rest = &rest[length..];
            continue;
        }
        rest = after;
        let lowercase = word.text.to_lowercase();
        // An S is South only before a hand.
        let is_name = by_symbols || lowercase != "s" || after.first().is_some_and(starts_hand) && words.len() > 2;
        let is_name = is_name || lowercase == "s" && after.first().is_some_and(|next| is_dotted(next.text));
        if ["dealer", "dlr", "declarer", "lead", "leads", "led"].contains(&lowercase.as_str()) {
            // The seat or the card that comes next is no part of a hand.
            let next = after.iter().position(|word| !is_void(word.text)).unwrap_or(after.len());
            rest = after.get(next + 1..).unwrap_or_default();
        } else if let (true, Ok(seat)) = (is_name, word.text.parse()) {
            items.push(Item::Name(seat));
        } else if is_dotted(word.text) {
            let unmarked = |part: &str| part.trim_start_matches(|letter| Suit::from_char(letter).is_some()).to_string();
            items.extend(
                Suit::ALL.into_iter().zip(word.text.split('.')).map(|(suit, part)| Item::Holding(suit, unmarked(part))),
            );
        } else if let Some((suit, joined)) = mark(word.text, by_symbols) {
            let mut ranks = joined.to_string();
            rest = add_ranks(&mut ranks, rest, by_symbols);
            bare_letters.extend((!by_symbols && ranks.is_empty()).then_some(items.len()));
            items.push(Item::Holding(suit, ranks));
        }
    }

    // A bare S in a row of another suit is a point of the compass, and no void.
    let has = |wanted: Suit| items.iter().any(|item| matches!(item, Item::Holding(suit, _) if *suit == wanted));
    if Suit::ALL.into_iter().filter(|&suit| has(suit)).count() == 2 {
        bare_letters.retain(|&place| matches!(items[place], Item::Holding(Suit::Spades, _)));
        bare_letters.into_iter().rev().for_each(|place| drop(items.remove(place)));
    }
    items
}

/// The holdings among a line's [`items`].
pub fn holdings(line: &str, by_symbols: bool) -> Vec<(Suit, String)> {
    let holding = |item| match item {
        Item::Holding(suit, ranks) => Some((suit, ranks)),
        Item::Name(_) => None,
    };
    items(line, by_symbols).into_iter().filter_map(holding).collect()
}
