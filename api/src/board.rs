//! A position as the page draws it, or else the parameters that are at fault.

use crate::query::Query;
use setrograde_catalogue::answers::Board;
use setrograde_catalogue::{BridgeForm, Family, Fault, Game, Question};
use setrograde_probe::Error;

const HANDS: [&str; 4] = ["north", "east", "south", "west"];

fn bridge(query: &Query) -> Result<Board, Fault> {
    let mut form = BridgeForm::of(query.question());
    for (seat, name) in HANDS.into_iter().enumerate() {
        if let Some(hand) = query.text(name).map_err(Fault::of(name))? {
            form.hands.get_or_insert(["-"; 4])[seat] = hand;
        }
    }
    if form.hands.is_some() && !form.question.position.is_empty() {
        return Err(Fault::of("deal")(Error::input("both a deal and its hands are given: leave out one or the other")));
    }
    let given = query.list("given");
    form.given = &given;
    form.hidden = query.text("hidden").map_err(Fault::of("hidden"))?;
    form.board().map(Board::Bridge)
}

fn finite(game: &Game, question: &Question) -> Result<Board, Fault> {
    game.board(&Question::about(question.position)).map_err(Fault::of("position"))?;
    game.board(question).map_err(Fault::of("played"))
}

pub fn board(game: &Game, query: &Query) -> Result<Board, Fault> {
    let question = query.question();
    for option in question.options() {
        game.check_option_of_board(option).map_err(Fault::of(option))?;
    }
    match game.family() {
        Family::Bridge => bridge(query),
        Family::Draughts => game.board(&question).map_err(Fault::of("fen")),
        _ => finite(game, &question),
    }
}
