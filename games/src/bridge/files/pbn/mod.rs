//! Portable Bridge Notation 2.1, in its import format. Sections of the standard are cited as §.

mod export;
mod game;
mod spelling;
mod tokens;

pub use export::{comment_lines, export};
pub use spelling::{play_section, tag_pair};

use super::auction::Auction;
use super::board::read_tricks;
use super::field::Field;
use super::notes::Notes;
use super::play::{Order, is_gap};
use super::record::{Inherited, Source};
use super::{Board, Record, stated};
use crate::bridge::notation::read_hands;
use crate::bridge::{Cards, Contract, Seat};
use crate::input::{InputError, quote};
use game::{Game, READ_TAGS, Tag};
use std::collections::{HashMap, HashSet};

/// The tags that belong to a board, whichever table plays it.
const OF_THE_BOARD: [&str; 4] = ["deal", "board", "dealer", "vulnerable"];

/// What a later game may take over from the earlier ones (§4.8).
#[derive(Default)]
pub struct Previous {
    /// Each tag's last value, which `#` stands for.
    last: HashMap<&'static str, String>,
    /// The values that began with `##`, which hold until the tag comes again.
    standing: HashMap<&'static str, String>,
    /// The tags [of the last board](OF_THE_BOARD).
    board: HashMap<&'static str, String>,
    /// The names of the last game's tags.
    names: HashSet<String>,
}

/// The game at the start of some text.
pub fn record(text: &[u8], previous: &mut Previous, notes: &mut Notes) -> Record {
    let mut game = Game::read(text, notes);
    let inherited = previous.fill_in(&mut game, notes);
    Record { board: board(&game, notes), ..Record::new(&text[..game.length], Source::Pbn(inherited)) }
}

impl Previous {
    fn fill_in(&mut self, game: &mut Game, notes: &mut Notes) -> Inherited {
        let mut inherited = Inherited::new();
        let first_read = READ_TAGS.iter().filter_map(|name| game.field(name)).map(|field| field.at).min();
        // A `#` with nothing before it stands for nothing.
        let orphans = game.tags.iter().filter(|(name, tag)| tag.value.text == "#" && !self.names.contains(*name));
        inherited.extend(orphans.map(|(name, _)| (name.clone(), String::new())));
        if !game.tags.is_empty() {
            self.names = game.tags.keys().cloned().collect();
        }
        let add = |game: &mut Game, name: &str, text: &String| {
            let value = Field { text: text.clone(), at: first_read.unwrap_or(0) };
            game.tags.entry(name.into()).or_insert(Tag { value, section: Vec::new(), is_written: false });
        };

        for name in ["deal", "board", "dealer", "vulnerable", "contract", "declarer", "result"] {
            let Some(Tag { value, .. }) = game.tags.get_mut(name) else { continue };
            self.standing.remove(name);
            let is_inherited = value.text.starts_with('#');
            if let Some(standing) = value.text.strip_prefix("##") {
                value.text = standing.into();
                self.standing.insert(name, value.text.clone());
            } else if value.text == "#" {
                value.text = self.last.get(name).cloned().unwrap_or_default();
            }
            self.last.insert(name, value.text.clone());
            inherited.extend(is_inherited.then(|| (name.into(), value.text.clone())));
        }
        if game.has("deal") || first_read.is_some() {
            self.standing.iter().for_each(|(name, text)| add(game, name, text));
        }

        if let (false, Some(at)) = (game.has("deal"), first_read) {
            let name = game.field("board").map(|name| &name.text);
            let is_same_board = name == self.board.get("board");
            let has_play = !game.actions("play").iter().all(is_gap);
            let is_next_table = has_play && name.is_none() || is_same_board && (has_play || name.is_some());
            if is_next_table && self.board.contains_key("deal") {
                notes.warn(at, "this game has no Deal tag, and is taken for another table of the board before it");
                self.board.iter().for_each(|(name, text)| add(game, name, text));
            } else {
                notes.warn(at, "this game has no Deal tag, and is passed over");
            }
        }
        if game.has("deal") {
            self.board =
                OF_THE_BOARD.into_iter().filter_map(|name| Some((name, game.field(name)?.text.clone()))).collect();
        }
        let added = game.tags.iter().filter(|(_, tag)| !tag.is_written);
        inherited.extend(added.map(|(name, tag)| (name.clone(), tag.value.text.clone())));
        inherited
    }
}

fn board(game: &Game, notes: &mut Notes) -> Option<Board> {
    let at = game.tags.get("deal")?.value.at;
    let empty = || Err(InputError::new("its Deal tag is empty: fill it in, or remove the board"));
    let mut board = Board::new(game.field("deal").map_or_else(empty, |deal| read_hands(&deal.text)), at);
    board.name = game.field("board").map(|name| name.text.clone());
    board.dealer = seat(game, "dealer", notes);
    board.vulnerability = notes.read(game.field("vulnerable"), str::parse);
    board.imply_conditions();

    let mut words = game.actions("play");
    words.truncate(words.iter().position(|word| word.text == "*").unwrap_or(words.len()));
    let first_column = seat(game, "play", notes);
    read_contract(game, &mut board, first_column.filter(|_| !words.iter().all(is_gap)), notes);
    // With a `+`, the result is only that of the tricks so far (§3.4.15).
    let is_unfinished = words.iter().any(|word| word.text == "+");
    read_play(&mut board, words, first_column, notes);
    let result = game.field("result").filter(|result| !is_unfinished && result.text != "-");
    let tricks = board.declarer.and_then(|declarer| notes.read(result, |text| declarers_tricks(text, declarer)));
    board.settle_result(tricks.zip(result.map(|result| result.at)), notes);

    board.stated.extend(notes.read(game.field("doubledummytricks"), stated::digits));
    if let Some(tag) = game.tags.get("optimumresulttable") {
        board.stated.extend(notes.read(Some(&tag.value), |heading| stated::rows(heading, &tag.section)));
    }
    Some(board)
}

/// A caret says that declarer and dummy changed places.
fn seat(game: &Game, name: &str, notes: &mut Notes) -> Option<Seat> {
    notes.read(game.field(name).filter(|seat| seat.text != "-"), |seat| seat.trim_start_matches('^').parse())
}

fn is_ending(board: &Board) -> bool {
    board.deal.as_ref().is_ok_and(|deal| deal.cards() != Cards::PACK)
}

/// From its tags, or else from the auction. `leader` is given if cards were played.
fn read_contract(game: &Game, board: &mut Board, leader: Option<Seat>, notes: &mut Notes) {
    let first_caller = seat(game, "auction", notes).or(board.dealer);
    let auction =
        first_caller.and_then(|first| Auction::read(first, &game.actions("auction"), notes)).unwrap_or_default();
    let by_auction = auction.contract();
    let declarer = seat(game, "declarer", notes);
    let declarer = declarer.or(by_auction.map(|contract| contract.declarer)).or(leader.map(|leader| leader.after(3)));

    let tag = game.field("contract").filter(|tag| !["-", "pass", "ap"].contains(&tag.text.to_lowercase().as_str()));
    if let Some(tag) = tag {
        if let Some(contract) = declarer.and_then(|declarer| Contract::parse(&tag.text, declarer)) {
            let is_swapped = game.field("declarer").is_some_and(|seat| seat.text.starts_with('^'));
            if let Some(other) = by_auction.filter(|&other| other != contract && !is_swapped) {
                notes.warn(tag.at, format!("the auction gives {other} by {}, but the tags stand", other.declarer));
            }
            return board.set_contract(Some(contract));
        }
        // An ending's contract is a strain (§3.10).
        if let Ok(strain) = tag.text.parse() {
            board.strain = Some(strain);
            board.declarer = declarer;
            return;
        }
        let cause = if declarer.is_none() { "has no declarer" } else { "is not such as 3NT, 4HX or Pass" };
        notes.warn(tag.at, format!("the contract {} {cause}, and is passed over", quote(&tag.text)));
    }
    board.set_contract(auction.likely_contract(leader.is_some(), notes));
}

fn read_play(board: &mut Board, words: Vec<Field>, first_column: Option<Seat>, notes: &mut Notes) {
    let Some(first_card) = words.iter().find(|word| !is_gap(word)).map(|word| word.at) else {
        board.leader = first_column.filter(|_| is_ending(board));
        return;
    };
    let usual_leader = board.declarer.map(|declarer| declarer.after(1));
    let Some(first_column) = first_column.or(usual_leader) else {
        board.stop = Some("nothing says who leads".into());
        return notes.warn(first_card, "the play is passed over, since nothing says who leads");
    };
    if is_ending(board) {
        board.leader = Some(first_column);
    } else if let Some(leader) = usual_leader.filter(|&leader| leader != first_column) {
        notes.warn(
            first_card,
            format!("the play starts in {}'s column, but {} is to lead", first_column.name(), leader.name()),
        );
    }

    // `^L` marks a lead out of turn, and `^R` a revoke (§3.9).
    let mut cards = Vec::new();
    for word in words {
        if word.text.eq_ignore_ascii_case("^L") && cards.len() < 4 {
            let leader = first_column.after(cards.len());
            notes.warn(word.at, format!("{} leads out of turn, so the play is followed from that lead", leader.name()));
            board.leader = Some(leader);
        } else if word.text.eq_ignore_ascii_case("^L") {
            notes.warn(word.at, "the play is not followed from this trick on, since it is led out of turn");
            board.stop = Some("this trick is led out of turn".into());
            cards.truncate(cards.len() / 4 * 4);
            break;
        } else if !word.text.eq_ignore_ascii_case("^R") {
            cards.push(word);
        }
    }
    board.follow(&cards, Order::BySeat(first_column), notes);
}

/// From `9`, `EW 4` or `NS 9 EW 4`. A caret says that the players agreed on a wrong number, which is then the result.
fn declarers_tricks(text: &str, declarer: Seat) -> Result<u8, InputError> {
    let text = text.trim_start_matches('^').to_uppercase();
    let own_side = if declarer.sides_with(Seat::North) { "NS" } else { "EW" };
    match text.split_whitespace().collect::<Vec<_>>()[..] {
        [side, tricks] | [side, tricks, _, _] | [_, _, side, tricks] if side == own_side => read_tricks(tricks),
        ["NS" | "EW", tricks] => Ok(13 - read_tricks(tricks)?),
        _ => read_tricks(&text),
    }
}
