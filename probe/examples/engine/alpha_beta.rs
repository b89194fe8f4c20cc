//! Alpha-beta that stops wherever the tables know the value.

use setrograde_probe::Result;
use setrograde_probe::draughts::{Draughts, Move, Position};

const WIN: i32 = 10_000;

fn material(position: &Position) -> i32 {
    let [ours, theirs] =
        position.sides().map(|side| (100 * side.men.count_ones() + 130 * side.kings.count_ones()) as i32);
    ours - theirs
}

fn search(tables: Draughts, position: &Position, depth: u32, mut alpha: i32, beta: i32) -> Result<i32> {
    if let Some(value) = crate::probe(tables, position)? {
        return Ok((value as i32 - 1) * WIN);
    } else if depth == 0 && !position.must_capture() {
        return Ok(material(position));
    }
    for played in position.moves() {
        alpha = alpha.max(-search(tables, &position.play_unchecked(&played), depth.saturating_sub(1), -beta, -alpha)?);
        if alpha >= beta {
            break;
        }
    }
    Ok(alpha)
}

pub fn best_move(tables: Draughts, position: &Position, depth: u32) -> Result<Option<(Move, i32)>> {
    let mut best: Option<(Move, i32)> = None;
    for played in position.moves() {
        let score = -search(tables, &position.play_unchecked(&played), depth, -WIN, -best.map_or(-WIN, |best| best.1))?;
        best = best.filter(|best| best.1 >= score).or(Some((played, score)));
    }
    Ok(best)
}
