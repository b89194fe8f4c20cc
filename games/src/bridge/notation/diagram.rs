//! Hands around a compass, or under their seats' names.
//!
//! Forums squeeze out spaces, so columns count for nothing. What counts is the order of reading, in which each suit comes
//! once for each hand:
//!
//! ```text
//!              ♠ K J            the first spades are North's,
//!              ♥ —
//!  ♠ 9 7                ♠ Q 10      the next two are West's and East's,
//!  ♥ 9                  ♥ —
//!              ♠ 5              and the last are South's, unless every hand has its name
//! ```

use super::Holdings;
use crate::bridge::sketch::is_void;
use crate::bridge::{Card, Seat, Suit};
use crate::input::{InputError, refuse};

const COMPASS: [Seat; 4] = [Seat::North, Seat::West, Seat::East, Seat::South];

enum Item {
    Name(Seat),
    Holding(Suit, String),
}

#[derive(Clone, Copy)]
struct Word<'a> {
    text: &'a str,
    /// Whether only one space comes before it.
    is_close: bool,
}

fn symbol(letter: char) -> Option<Suit> {
    Suit::from_char(letter).filter(|_| !letter.is_ascii())
}

fn is_holding(text: &str) -> bool {
    let is_rank = |letter| Card::of_letter(Suit::Spades, letter).is_some() || "xX×".contains(letter);
    !text.is_empty() && (is_void(text) || text.replace("10", "T").chars().all(is_rank))
}

/// A word that starts with a suit's symbol is cut before each such symbol. Any other, such as the bid `1♠`, is left whole.
fn words(line: &str) -> Vec<Word<'_>> {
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

/// The suit that a word marks, with any ranks that are joined to it.
fn mark(text: &str, by_symbols: bool) -> Option<(Suit, &str)> {
    let first = text.chars().next()?;
    let ranks = &text[first.len_utf8()..];
    let suit = if by_symbols { symbol(first) } else { Suit::from_char(first) };
    // A letter starts many words that are no holdings, such as "Hex".
    let has_rank =
        |ranks: &str| !ranks.starts_with(char::is_lowercase) || first.is_lowercase() || ranks.starts_with('x');
    suit.filter(|_| by_symbols || ranks.is_empty() || is_holding(ranks) && has_rank(ranks)).map(|suit| (suit, ranks))
}

fn items(line: &str, by_symbols: bool) -> Vec<Item> {
    let words = words(line);
    let is_dotted = |text: &str| text.matches('.').count() == 3 && text.chars().any(char::is_alphanumeric);
    let starts_hand =
        |word: &Word| is_dotted(word.text) || matches!(mark(word.text, by_symbols), Some((Suit::Spades, _)));
    let mut items = Vec::new();
    // The letters that had no ranks after them.
    let mut bare_letters = Vec::new();
    let mut rest = &words[..];
    while let [word, after @ ..] = rest {
        rest = after;
        let lowercase = word.text.to_lowercase();
        // An S is South only before a hand.
        let is_name = by_symbols || lowercase != "s" || after.first().is_some_and(starts_hand) && words.len() > 2;
        let is_name = is_name || lowercase == "s" && after.first().is_some_and(|next| is_dotted(next.text));
        if ["dealer", "dlr", "declarer", "lead", "leads", "led"].contains(&lowercase.as_str()) {
            // The seat or the card that comes next is no part of a hand.
            rest = after.get(1..).unwrap_or_default();
        } else if let (true, Ok(seat)) = (is_name, word.text.parse()) {
            items.push(Item::Name(seat));
        } else if is_dotted(word.text) {
            let unmarked = |part: &str| part.trim_start_matches(|letter| Suit::from_char(letter).is_some()).to_string();
            items.extend(
                Suit::ALL.into_iter().zip(word.text.split('.')).map(|(suit, part)| Item::Holding(suit, unmarked(part))),
            );
        } else if let Some((suit, joined)) = mark(word.text, by_symbols) {
            let mut ranks = joined.to_string();
            while let [next, after @ ..] = rest {
                // A first word is taken even with a slip in it, so that the error can name it.
                let is_other = mark(next.text, by_symbols).is_some() || next.text.parse::<Seat>().is_ok();
                let is_first = ranks.is_empty() && (is_holding(next.text) || next.is_close && by_symbols && !is_other);
                if !(is_first || next.is_close && is_holding(next.text) && !is_void(next.text) && !is_void(&ranks)) {
                    break;
                }
                ranks += next.text;
                rest = after;
            }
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

fn has_symbols(text: &str) -> bool {
    text.chars().any(|letter| symbol(letter).is_some())
}

/// A line's holdings, where the suits have no marks. Spaced ranks are one holding, unless a pair is `wanted`.
fn unmarked_holdings(line: &str, wanted: usize) -> Vec<String> {
    let mut words = words(line);
    words.retain(|word| word.text.parse::<Seat>().is_err());
    if !words.iter().all(|word| is_holding(word.text)) {
        return Vec::new();
    }
    let is_pair = wanted == 2 && words.len() == 2;
    let runs = words.chunk_by(|_, next| next.is_close && !is_pair);
    runs.map(|run| run.iter().map(|word| word.text).collect()).collect()
}

/// About how many holdings a line has. It serves to find where a diagram ends.
pub fn holdings_in_line(line: &str) -> usize {
    let line = super::plain(line);
    let marked = items(&line, has_symbols(&line)).iter().filter(|item| matches!(item, Item::Holding(..))).count();
    if marked > 0 { marked } else { unmarked_holdings(&line, 1).len() }
}

/// Twelve rows with no marks: four for North, four for West and East, and four for South.
pub fn read_unmarked(text: &str) -> Option<Holdings<'static>> {
    let mut holdings = Holdings::default();
    let mut rows = text.split(['\n', '\r']).filter(|line| !unmarked_holdings(line, 1).is_empty());
    for seats in [&COMPASS[..1], &COMPASS[1..3], &COMPASS[3..]] {
        for suit in Suit::ALL {
            let row = Some(unmarked_holdings(rows.next()?, seats.len())).filter(|row| row.len() == seats.len())?;
            seats.iter().zip(row).for_each(|(&seat, holding)| holdings[seat as usize][suit as usize] = holding.into());
        }
    }
    rows.next().is_none().then_some(holdings)
}

/// `None` if the text is no diagram.
pub fn read(text: &str) -> Result<Option<Holdings<'static>>, InputError> {
    let by_symbols = has_symbols(text);
    if let Some(holdings) = read_unmarked(text) {
        return Ok(Some(holdings));
    }
    let mut by_suit = <[Vec<String>; 4]>::default();
    // Each hand has the name that was last given for its place in its row.
    let mut seats = Vec::new();
    let mut names = Vec::new();
    let mut hands_a_row = Vec::new();
    for line in text.split(['\n', '\r']) {
        let items = items(line, by_symbols);
        let hands = items.iter().filter(|item| matches!(item, Item::Holding(Suit::Spades, _))).count();
        for item in items {
            match item {
                Item::Name(seat) => names.push(seat),
                Item::Holding(suit, ranks) => by_suit[suit as usize].push(ranks),
            }
        }
        if hands > 0 {
            seats.extend(names.drain(names.len().saturating_sub(hands)..));
            names.clear();
            hands_a_row.push(hands);
        }
    }

    let hands = by_suit[0].len();
    if by_suit.iter().all(Vec::is_empty) {
        return Ok(None);
    }
    if hands > 4 || by_suit.iter().any(|holdings| holdings.len() != hands) {
        let counts = Suit::ALL.map(|suit| format!("{} of {}", by_suit[suit as usize].len(), suit.name())).join(", ");
        refuse!("the diagram's holdings are {counts}: give one deal, and each hand all four suits, with - for a void");
    }
    let is_named = seats.len() == hands && COMPASS.iter().filter(|seat| seats.contains(seat)).count() == hands;
    if !is_named && hands_a_row != [1, 2, 1] {
        let remedy = "put West and East side by side between North and South, or start each hand with its seat";
        refuse!("the deal does not say whose hand is first, or whose the others are: {remedy}");
    }
    let mut holdings = Holdings::default();
    for (place, &seat) in if is_named { &seats[..] } else { &COMPASS }.iter().enumerate() {
        holdings[seat as usize] = by_suit.each_mut().map(|suit| std::mem::take(&mut suit[place]).into());
    }
    Ok(Some(holdings))
}
