//! What a file says, by the rules alone. A record that cannot be used has `error` in place of its contents.

use super::board::stop_to_json;
use super::bridge::names;
use super::draughts::{move_to_json, pdn};
use serde_json::{Value, json};
use setrograde_games::InputError;
use setrograde_probe::bridge::{Cards, Seat, Sketch, Suit};
use setrograde_probe::draughts::{Position, Variant};
use setrograde_solver::draughts::pdn::{Game, Ply};
use setrograde_solver::files::Board;

/// No real game comes near, and each ply makes some 200 bytes of JSON.
const MOST_PLIES: usize = 5000;

/// A deal in PBN, with `-` for each hand that is left out. The others must be of one length.
fn deal_text(sketch: &Sketch) -> Result<String, InputError> {
    let example = sketch.example(Cards::NONE)?;
    let length = |seat: Seat| example.hand(seat).len();
    let seen: Vec<Seat> = Seat::ALL.into_iter().filter(|&seat| length(seat) > 0).collect();
    let Some(&first) = seen.first() else { return Err(InputError::new("the deal has no cards: give some")) };
    if length(first) > 13 || seen.iter().any(|&seat| length(seat) != length(first)) {
        let lengths: Vec<String> = seen.iter().map(|&seat| format!("{} {}", seat.name(), length(seat))).collect();
        let remedy = "give each the same number, at most 13";
        return Err(InputError::new(format!(
            "the hands are unequal or too long ({} cards): {remedy}",
            lengths.join(", ")
        )));
    }
    let hand =
        |seat| if length(seat) == 0 { "-".into() } else { Suit::ALL.map(|suit| sketch.holding(seat, suit)).join(".") };
    Ok(format!("N:{}", Seat::ALL.map(hand).join(" ")))
}

/// A board of a Bridge file, as the server's `read` gives it.
pub fn board_record_to_json(board: &Board) -> Value {
    let mut object =
        json!({"number": board.number, "board": board.name, "line": board.line, "warnings": board.warnings});
    match board.sketch.clone().and_then(|sketch| deal_text(&sketch)) {
        Err(error) => object["error"] = error.to_string().into(),
        Ok(deal) => {
            let leader = board.leader.or(board.declarer.map(|declarer| declarer.after(1)));
            object["deal"] = deal.into();
            object["dealer"] = board.dealer.map(|seat| seat.to_string()).into();
            object["vulnerable"] = board.vulnerability.map(|sides| sides.to_string()).into();
            object["contract"] = board.contract.map(|contract| contract.to_string()).into();
            object["declarer"] = board.declarer.map(|seat| seat.to_string()).into();
            object["strain"] = board.strain.map(|strain| strain.to_string()).into();
            object["leader"] = leader.map(|seat| seat.to_string()).into();
            object["play"] = names(board.play.iter().copied()).into();
            object["stop"] = stop_to_json(board.play.len(), board.stop.as_deref());
        }
    }
    object
}

/// Adds a first position and its legal moves to a record.
fn with_play(mut object: Value, start: Result<Position, InputError>, plies: &[Ply]) -> Value {
    match start {
        Err(error) => object["error"] = error.to_string().into(),
        Ok(_) if plies.len() > MOST_PLIES => {
            object["error"] = format!("it has more than {MOST_PLIES} plies: cut it short").into();
        }
        Ok(start) => {
            let step = |(place, ply): (usize, &Ply)| {
                let mut drawn = move_to_json(&ply.position, &ply.played);
                if let Some(next) = plies.get(place + 1).filter(|next| next.position != ply.after()) {
                    drawn["fen"] = next.position.to_string().into();
                    drawn["set_up"] = true.into();
                }
                drawn
            };
            object["game"] = start.variant().name().into();
            object["fen"] = start.to_string().into();
            object["moves"] = plies.iter().enumerate().map(step).collect();
            object["move_numbers"] = plies.iter().map(|ply| ply.number.to_string()).collect();
            object["pdn"] = pdn(&start, plies).into();
        }
    }
    object
}

/// A game of a PDN file, as the server's `read` gives it.
pub fn game_record_to_json(game: &Game) -> Value {
    let tags: Value = game.tags.iter().cloned().collect();
    let stopped = game.stop.as_ref().map(ToString::to_string);
    let object = json!({"number": game.number, "tags": tags, "warnings": game.warnings, "stopped": stopped});
    with_play(object, game.start.clone(), &game.plies)
}

/// A FEN by itself, as such a game with no moves.
pub fn fen_record_to_json(variant: Variant, number: usize, fen: &str) -> Value {
    let object = json!({"number": number, "tags": {}, "warnings": [], "stopped": null});
    with_play(object, Position::from_fen(variant, fen), &[])
}
