//! The spelling of values and sections that every reader takes. `None` stands for what has no such spelling.

use crate::bridge::files::Board;
use crate::bridge::{Card, Contract, Seat, Vulnerability};

/// A tag's value, and the rows of its section.
#[derive(Clone, PartialEq, Eq)]
pub struct Content {
    pub value: String,
    pub rows: Vec<String>,
}

/// What a tag of this name should hold. It is as written, wherever that will do.
pub fn strict(name: &str, written: &Content, board: Option<&Board>) -> Option<Content> {
    let value = &written.value;
    let is_seat = value.parse::<Seat>().is_ok();
    let rows = match name {
        "auction" if is_seat || value.is_empty() => auction(&written.rows)?,
        "play" if is_seat => return play(written, board?),
        "auction" | "play" => return None,
        _ => written.rows.clone(),
    };
    Some(Content { value: strict_value(name, value, board)?, rows })
}

fn strict_value(name: &str, value: &str, board: Option<&Board>) -> Option<String> {
    let is_one_of = |words: &[&str]| words.iter().any(|word| value.eq_ignore_ascii_case(word));
    let is_number = value.parse::<u32>().is_ok() && !value.starts_with('+');
    let kept_if = |is_strict: bool| is_strict.then(|| value.to_string());
    match name {
        "board" => kept_if(is_number),
        "dealer" => kept_if(value.is_empty() || value.parse::<Seat>().is_ok()),
        "vulnerable" => kept_if(is_one_of(&["", "-", "None", "NS", "EW", "All", "Both"]))
            .or_else(|| Some(value.parse::<Vulnerability>().ok()?.to_string())),
        "deal" => kept_if(value.is_empty()).or_else(|| deal(value, board?)),
        "declarer" => kept_if(value.parse::<Seat>().is_ok())
            .or_else(|| Some(board?.declarer?.to_string()))
            .or_else(|| kept_if(is_one_of(&["", "?"]))),
        "contract" => match board.and_then(|board| board.contract).map(|contract| contract.to_string()) {
            Some(contract) => kept_if(is_one_of(&[&contract, &contract.replace("NT", "N")])).or(Some(contract)),
            None => kept_if(is_one_of(&["", "?", "Pass"])),
        },
        "result" => kept_if(is_number || is_one_of(&["", "?"])).or_else(|| Some(board?.result?.to_string())),
        "note" => kept_if(value.contains(':')),
        _ if name.ends_with("table") && name != "table" => columns(value),
        _ => kept_if(true),
    }
}

fn deal(value: &str, board: &Board) -> Option<String> {
    let deal = board.sketch.as_ref().ok()?.deal()?;
    let hands = |first: Seat| {
        let hand = |turn| Some(deal.hand(first.after(turn))).filter(|hand| !hand.is_empty());
        [0, 1, 2, 3].map(|turn| hand(turn).map_or("-".into(), |hand| hand.to_string())).join(" ")
    };
    // The ranks of a suit may come in any order.
    let sorted = |hands: &str| {
        let holdings = hands.split(['.', ' ']).map(|holding| Vec::from_iter(holding.bytes()));
        let mut holdings: Vec<Vec<u8>> = holdings.collect();
        holdings.iter_mut().for_each(|holding| holding.sort_unstable());
        holdings
    };
    let is_strict = Seat::ALL.into_iter().any(|first| {
        value.strip_prefix(&format!("{first}:")).is_some_and(|written| sorted(written) == sorted(&hands(first)))
    });
    Some(if is_strict { value.into() } else { format!("N:{}", hands(Seat::North)) })
}

/// The heading of a table.
fn columns(value: &str) -> Option<String> {
    let columns: Vec<&str> = value.split(';').map(str::trim).filter(|column| !column.is_empty()).collect();
    let has_name = |column: &&str| column.strip_prefix(['+', '-']).unwrap_or(column).starts_with(char::is_alphanumeric);
    (!columns.is_empty() && columns.iter().all(has_name)).then(|| columns.join(";"))
}

/// A word without its marks of judgement, and the reference to a note that it ends in.
fn bare(word: &str) -> (&str, Option<String>) {
    let note = word.split('=').nth(1).filter(|number| number.parse::<u8>().is_ok());
    (word.split(['!', '?', '=', '$']).next().unwrap_or_default(), note.map(|number| format!("={number}=")))
}

/// The row as it was written, if the other has the same words.
fn kept_row(written: Option<&String>, strict: String) -> String {
    let is_same = |row: &&String| row.split_whitespace().collect::<Vec<_>>().join(" ").eq_ignore_ascii_case(&strict);
    written.filter(is_same).cloned().unwrap_or(strict)
}

fn call(text: &str) -> Option<String> {
    Some(match text.to_lowercase().as_str() {
        "p" | "pass" => "Pass".into(),
        "a" | "ap" => "AP".into(),
        "x" | "d" | "dbl" => "X".into(),
        "xx" | "r" | "rdbl" => "XX".into(),
        "-" | "*" | "+" => text.into(),
        _ => {
            let bid = Contract::parse(text, Seat::North).filter(|bid| bid.doubles == 0)?.to_string();
            if text == bid.replace("NT", "N") { text.into() } else { bid }
        }
    })
}

fn auction(rows: &[String]) -> Option<Vec<String>> {
    let mut has_call = false;
    let mut strict_rows = Vec::new();
    for row in rows {
        let mut words = Vec::new();
        for (text, note) in row.split_whitespace().map(bare) {
            if !(text.is_empty() || text.eq_ignore_ascii_case("^I")) {
                words.push(call(text)?);
                has_call = true;
            }
            words.extend(note.filter(|_| has_call));
        }
        strict_rows.extend((!words.is_empty()).then(|| kept_row(Some(row), words.join(" "))));
    }
    Some(strict_rows)
}

fn cards(rows: &[String]) -> Vec<Card> {
    rows.iter().flat_map(|row| row.split_whitespace()).filter_map(|word| word.parse().ok()).collect()
}

/// A trick on each row, with a column for each seat. A reader needs the contract to tell who wins them.
fn play(written: &Content, board: &Board) -> Option<Content> {
    board.contract?;
    let mut cells: Vec<String> = Vec::new();
    let mut has_end = false;
    for (text, note) in written.rows.iter().flat_map(|row| row.split_whitespace()).map(bare) {
        match text {
            "" | "^R" => {}
            "*" => has_end = true,
            "-" | "+" => cells.push(text.into()),
            _ => cells.push(text.parse::<Card>().ok()?.to_string()),
        }
        if let Some((cell, note)) = cells.last_mut().zip(note) {
            *cell += &format!(" {note}");
        }
    }
    cells.resize(cells.len().next_multiple_of(4), "-".into());
    let rows = cells.chunks(4).map(|trick| trick.join(" ")).chain(has_end.then(|| "*".into()));
    let rows: Vec<String> = rows.enumerate().map(|(place, row)| kept_row(written.rows.get(place), row)).collect();
    Some(match play_section(board).filter(|_| board.stop.is_none()) {
        Some((first, by_seat)) if cards(&by_seat) != cards(&rows) => {
            Content { value: first.to_string(), rows: by_seat }
        }
        _ => Content { value: written.value.clone(), rows },
    })
}

/// A tag, in the spelling of the export format.
pub fn tag_pair(name: &str, value: &str) -> String {
    let escaped = value.replace(char::is_control, " ").replace('\\', r"\\").replace('"', "\\\"");
    format!("[{name} \"{escaped}\"]")
}

/// The seat of the first column, and a row for each trick, if any cards were followed.
pub fn play_section(board: &Board) -> Option<(Seat, Vec<String>)> {
    let mut position = board.opening().filter(|_| !board.play.is_empty())?;
    let leader = position.leader();
    let usual_leader = board.declarer.filter(|_| position.tricks() == 13).map(|declarer| declarer.after(1));
    let first_column = usual_leader.unwrap_or(leader);
    let mut rows = Vec::new();
    let mut mark = if leader == first_column { "" } else { "^L " };
    for trick in board.play.chunks(4) {
        let mut row = ["-"; 4].map(String::from);
        for &card in trick {
            row[(position.mover() as usize + 4 - first_column as usize) % 4] =
                format!("{}{card}", std::mem::take(&mut mark));
            position = position.play(card).unwrap_or(position);
        }
        rows.push(row.join(" "));
    }
    rows.extend((position.tricks() > 0).then(|| "*".into()));
    Some((first_column, rows))
}
