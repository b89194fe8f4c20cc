//! What a file says, by the rules alone. A record that cannot be used has `error` in place of its contents.

use super::board::{failed, heading, stop};
use super::bridge::names;
use super::draughts::{drawn_move, pdn};
use super::ruling::clock;
use setrograde_games::InputError;
use setrograde_probe::bridge::{Cards, Seat, Sketch, Suit};
use setrograde_probe::draughts::{Situation, Variant};
use setrograde_schema as schema;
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

/// What a Bridge file says of a board.
pub fn board_record(board: &Board) -> schema::BoardRecord {
    let deal = match board.sketch.clone().and_then(|sketch| deal_text(&sketch)) {
        Ok(deal) => deal,
        Err(error) => return schema::BoardRecord::Failed(failed(board, error)),
    };
    let leader = board.leader.or(board.declarer.map(|declarer| declarer.after(1)));
    schema::BoardRecord::Read(Box::new(schema::RecordedBoard {
        heading: heading(board),
        deal,
        dealer: board.dealer.map(|seat| seat.to_string()),
        vulnerable: board.vulnerability.map(|sides| sides.to_string()),
        contract: board.contract.map(|contract| contract.to_string()),
        declarer: board.declarer.map(|seat| seat.to_string()),
        strain: board.strain.map(|strain| strain.to_string()),
        leader: leader.map(|seat| seat.to_string()),
        play: names(board.play.iter().copied()),
        stop: stop(board.play.len(), board.stop.as_deref()),
    }))
}

fn with_play(
    heading: schema::RecordHeading,
    start: Result<Situation, InputError>,
    plies: &[Ply],
) -> schema::GameRecord {
    let too_long = || InputError::new(format!("it has more than {MOST_PLIES} plies: cut it short"));
    let start = match start.and_then(|start| if plies.len() > MOST_PLIES { Err(too_long()) } else { Ok(start) }) {
        Ok(start) => start,
        Err(error) => return schema::GameRecord::Failed(schema::UnreadGame { heading, error: error.to_string() }),
    };
    let step = |(place, ply): (usize, &Ply)| {
        let drawn = drawn_move(&ply.before(), &ply.played);
        match plies.get(place + 1).filter(|next| next.before() != ply.after()) {
            Some(next) => schema::DrawnMove {
                fen: next.position.to_string(),
                clock: clock(next.clock),
                set_up: Some(true),
                ..drawn
            },
            None => drawn,
        }
    };
    schema::GameRecord::Read(schema::RecordedGame {
        heading,
        game: start.position.variant().name().into(),
        fen: start.position.to_string(),
        clock: clock(start.clock),
        moves: plies.iter().enumerate().map(step).collect(),
        move_numbers: plies.iter().map(|ply| ply.number.to_string()).collect(),
        pdn: pdn(&start, plies),
    })
}

/// What a PDN file says of a game.
pub fn game_record(game: &Game) -> schema::GameRecord {
    let heading = schema::RecordHeading {
        number: game.number,
        tags: game.tags.iter().cloned().collect(),
        warnings: game.warnings.clone(),
        stopped: game.stop.as_ref().map(ToString::to_string),
    };
    with_play(heading, game.situation(), &game.plies)
}

/// A FEN by itself, as such a game with no moves.
pub fn fen_record(variant: Variant, number: usize, fen: &str) -> schema::GameRecord {
    let heading = schema::RecordHeading { number, tags: Default::default(), warnings: Vec::new(), stopped: None };
    with_play(heading, Situation::from_fen(variant, fen), &[])
}
