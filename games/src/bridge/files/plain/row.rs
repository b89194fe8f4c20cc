//! A board on one line: a deal or a link, a line of the robot BEN, or a row of a spreadsheet.

use super::fact::{Topic, apply};
use super::heading::Heading;
use crate::bridge::files::notes::Notes;
use crate::bridge::files::{Board, lin};
use crate::bridge::notation::{
    ben_line_of_link, clockwise, is_deal_line, is_holding, is_link, lin_of_link, plain, read_hands,
};
use crate::bridge::sketch::Holdings;
use crate::bridge::{Cards, Seat, Sketch, Vulnerability};
use crate::input::{InputError, untag};

/// A cell for each suit of each hand.
const HOLDINGS: usize = 16;
/// Room for a number, the conditions and a few names.
const MOST_CELLS_BEFORE: usize = 8;

/// No holding, number or condition has any of these signs in it. A holding that was taken for a number may end in `.0`.
fn cells(line: &str) -> Vec<&str> {
    line.split([',', ';', '\t']).map(|cell| cell.trim().trim_matches('"').trim().trim_end_matches(".0")).collect()
}

/// Where 16 cells in turn may be the holdings of a deal. One of them may have a slip in it.
fn holding_starts(cells: &[&str]) -> Vec<usize> {
    let is_deal = |cells: &[&str]| {
        let slips = cells.iter().filter(|cell| !(cell.is_empty() || is_holding(cell))).count();
        slips <= 1 && cells.iter().filter(|cell| cell.contains(char::is_alphabetic)).count() >= 4
    };
    let runs = cells.windows(HOLDINGS).take(MOST_CELLS_BEFORE + 1);
    runs.enumerate().filter(|(_, cells)| is_deal(cells)).map(|(start, _)| start).collect()
}

/// Whose hands the columns have, if a line names them with cells such as `West spades` or `WS`.
pub fn named_hands(line: &str) -> Option<[Seat; 4]> {
    let initials: Vec<Option<Seat>> = cells(line).iter().map(|cell| cell.get(..1)?.parse().ok()).collect();
    initials.windows(HOLDINGS).find_map(|initials| {
        let seats = initials.chunks(4).map(|hand| hand[0].filter(|_| hand == [hand[0]; 4]));
        let seats: Vec<Seat> = seats.collect::<Option<_>>()?;
        Seat::ALL.iter().all(|seat| seats.contains(seat)).then_some(seats)?.try_into().ok()
    })
}

/// Perhaps a number; then the dealer, the vulnerability, and the hands from North. An auction may follow.
fn ben_board(line: &str, at: usize) -> Option<Board> {
    let words: Vec<&str> = line.split_whitespace().take(7).collect();
    let number = words.first()?.parse::<u32>().ok();
    let [dealer, sides, hands @ ..] = &words[usize::from(number.is_some())..] else { return None };
    let dealer = dealer.parse().ok()?;
    let sides = sides.parse().ok().filter(|_| sides.len() > 1)?;
    let hands = hands.get(..4).filter(|hands| hands.iter().all(|hand| hand.contains('.')))?;
    let mut board = Board::new(clockwise(Seat::North, &plain(&hands.join(" "))), at);
    board.name = number.map(|number| number.to_string());
    board.dealer = Some(dealer);
    board.vulnerability = Some(sides);
    Some(board)
}

/// Whether a line has the look of a whole deal by itself, even with a slip in it.
pub fn is_deal(line: &str) -> bool {
    is_deal_line(line) || !holding_starts(&cells(line)).is_empty()
}

fn board_of_link(link: &str, at: usize, notes: &mut Notes) -> Board {
    if let Some(board) = ben_line_of_link(link).and_then(|line| ben_board(&line, at)) {
        return board;
    }
    let mut in_link = Notes::new();
    let board = lin_of_link(link).and_then(|lin| {
        let record = lin::record(lin.as_bytes(), &mut in_link);
        if record.text.len() < lin.trim_end().len() {
            in_link.warn(0, "only the link's first board is read");
        }
        record.board.ok_or_else(|| InputError::new("the link's LIN has no deal: copy the whole link"))
    });
    notes.adopt(in_link, at);
    Board { line: at, ..board.unwrap_or_else(|error| Board::new(Err(error), at)) }
}

/// The deal of 16 cells, and the text of the others. A number just before or after the hands is the board's.
fn deal_of_cells(cells: &[&str], seats: [Seat; 4]) -> Option<(Result<Sketch, InputError>, String)> {
    let read = |start: usize| {
        let mut holdings = Holdings::default();
        for (seat, hand) in seats.into_iter().zip(cells[start..].chunks_exact(4)) {
            holdings[seat as usize] = std::array::from_fn(|suit| hand[suit].replace(' ', "").into());
        }
        Sketch::of(&holdings)
    };
    let is_whole = |&start: &usize| {
        let deal = read(start).and_then(|sketch| sketch.example(Cards::NONE));
        deal.is_ok_and(|deal| Seat::ALL.into_iter().all(|seat| deal.hand(seat).len() == 13))
    };
    let starts = holding_starts(cells);
    let start = starts.iter().copied().find(is_whole).or(starts.first().copied())?;
    let before = &cells[..start];
    let after = &cells[start + HOLDINGS..];
    let number = before.iter().chain(after.first()).find(|cell| cell.parse::<u32>().is_ok());
    Some((read(start), others(number, before, after)))
}

/// The cells around a deal, as a heading.
fn others(number: Option<&&str>, before: &[&str], after: &[&str]) -> String {
    let number = number.map(|number| format!("Board {number}"));
    number.into_iter().chain([before.join(", "), after.join(", ")]).collect::<Vec<_>>().join("; ")
}

/// The deal of the one cell that has a whole one, and the text of the others. A number before it is the board's.
fn deal_in_cell(cells: &[&str]) -> Option<(Result<Sketch, InputError>, String)> {
    let place = cells.iter().position(|cell| is_deal_line(cell)).filter(|_| cells.len() > 1)?;
    let number = cells[..place].iter().find(|cell| cell.parse::<u32>().is_ok());
    Some((read_hands(untag(cells[place], "Deal")), others(number, &cells[..place], &cells[place + 1..])))
}

/// The board of a line that [is a deal](is_deal), and whether the line has nothing more. `seats` are those of a row's hands.
pub fn board(line: &str, at: usize, seats: [Seat; 4], notes: &mut Notes) -> (Board, bool) {
    let first_column = untag(line.trim_start().split('\t').next().unwrap_or(line), "Deal");
    if is_link(first_column) {
        return (board_of_link(first_column, at, notes), false);
    }
    if let Some(board) = ben_board(untag(line, "Deal"), at) {
        return (board, false);
    }
    let whole = read_hands(untag(line, "Deal"));
    // Hands that are found by their names and marks may have anything between them.
    if whole.is_ok() && line.split_whitespace().count() <= 4 {
        return (Board::new(whole, at), true);
    }
    let cells = cells(line);
    let in_cells = deal_in_cell(&cells).or_else(|| deal_of_cells(&cells, seats));
    let (sketch, heading) = match in_cells {
        Some((Ok(sketch), others)) => (Ok(sketch), Heading::of(&others)),
        in_cells => {
            let heading = Heading::of(&plain(line));
            let rest = read_hands(untag(heading.rest.trim_end_matches([' ', ',', ';']), "Deal"));
            (rest.or_else(|error| whole.or_else(|_| in_cells.map_or(Err(error), |(refusal, _)| refusal))), heading)
        }
    };
    let mut board = Board::new(sketch, at);
    heading.facts.iter().for_each(|&fact| apply(fact, &mut board));
    // By itself, a cell such as `NS` may as well say who declares.
    let may_be_sides = |cell: &&str| cell.len() > 1 && !is_holding(cell) && cell.parse::<Vulnerability>().is_ok();
    let in_doubt = cells.iter().any(may_be_sides).then_some(Topic::Vulnerability).filter(|_| board.name.is_none());
    if let Some(topic) = heading.unread.into_iter().chain(in_doubt).find(|topic| !topic.is_known(&board)) {
        notes.warn(at, topic.refusal(line));
    }
    (board, false)
}
