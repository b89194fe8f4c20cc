//! From the outcomes of a block to its bytes.

use super::ans::{Steps, Writer};
use super::model::Model;
use super::scale::{OutcomeBits, Scale};
use super::symbols::{Guess, Token};
use super::{FIRST_CELL, Numbers, PLOT_ROWS, QUARTER, cells_of};
use setrograde_games::draughts::squares;

/// One for each cell of a plot, and one to start each row.
const MOST_TOKENS: usize = 65 * PLOT_ROWS;

/// Appends a plot's tokens, from its numbers and the stored cells of each row.
#[inline(always)]
fn add_tokens(numbers: &Numbers, stored: &[u64; PLOT_ROWS], tokens: &mut Vec<Token>) {
    let mut found = [Token::default(); MOST_TOKENS.next_power_of_two()];
    let mut count = 0;
    let mut last_quarters = 0;
    for (row, &stored) in stored.iter().enumerate().filter(|(_, stored)| **stored != 0) {
        let near = &numbers[FIRST_CELL + 64 * row - 65..][..65 + 64];
        let mut quarters = 0;
        for quarter in 0..4 {
            let differs = near[65 + QUARTER * quarter..][..QUARTER] != near[1 + QUARTER * quarter..][..QUARTER];
            quarters |= usize::from(differs) << quarter;
        }
        found[count % found.len()] = Token::of_row(last_quarters, quarters);
        count += 1;
        last_quarters = quarters;
        if quarters != 0 {
            let mut of_row = [Token::default(); 64];
            for (cell, token) in of_row.iter_mut().enumerate() {
                *token = Guess::new(near[cell + 64], near[cell + 1], near[cell]).token(near[cell + 65]);
            }
            for cell in squares(stored & cells_of(quarters)) {
                found[count % found.len()] = of_row[cell % 64];
                count += 1;
            }
        }
    }
    tokens.extend_from_slice(&found[..count]);
}

/// Appends two plots. Each symbol waits for the one before, so the processor has room to write both at once.
#[inline(always)]
fn write_pair(steps: &Steps, [first, second]: [&[Token]; 2], out: &mut Vec<u8>) {
    let [first_words, second_words] = &mut [[0; MOST_TOKENS + 1]; 2];
    let mut first_writer = Writer::new(first_words);
    let mut second_writer = Writer::new(second_words);
    let both = first.len().min(second.len());
    first[both..].iter().rev().for_each(|&token| first_writer.put(steps, token));
    second[both..].iter().rev().for_each(|&token| second_writer.put(steps, token));
    for (&one, &other) in first[..both].iter().zip(&second[..both]).rev() {
        first_writer.put(steps, one);
        second_writer.put(steps, other);
    }
    first_writer.finish(out);
    second_writer.finish(out);
}

/// The block for some cells, in rows of `width` words and a multiple of 64 rows. `stored` must have just those in which the
/// mover need not capture, and `words` has the outcomes of each of its words.
#[inline(always)]
pub fn pack_distances(width: usize, stored: &[u64], words: &[OutcomeBits]) -> Vec<u8> {
    let Some(first) = stored.iter().position(|&cells| cells != 0) else { return Vec::new() };
    let scale = Scale::suiting(words.iter().copied().zip(stored.iter().copied()));
    let background = scale.numbers(&words[first], u64::MAX, &[0; 64])[stored[first].trailing_zeros() as usize];

    let plots = stored.len() / PLOT_ROWS;
    let mut tokens = Vec::with_capacity(plots * MOST_TOKENS);
    let mut ends = vec![0];
    let mut numbers: Numbers = [background; _];
    for plot in 0..plots {
        let corner = plot / width * PLOT_ROWS * width + plot % width;
        let stored: [u64; PLOT_ROWS] = std::array::from_fn(|row| stored[corner + row * width]);
        let mut above = [background; 64];
        for (row, numbers) in numbers[FIRST_CELL..].as_chunks_mut().0.iter_mut().enumerate() {
            above = scale.numbers(&words[corner + row * width], stored[row], &above);
            *numbers = above;
        }
        add_tokens(&numbers, &stored, &mut tokens);
        ends.push(tokens.len());
    }

    let mut counts = [0; Token::SLOTS];
    tokens.iter().for_each(|token| counts[token.slot()] += 1);
    let mut block = Vec::with_capacity(tokens.len() / 2 + 256);
    block.push(scale as u8);
    block.extend(background.to_le_bytes());
    let steps = Steps::new(&Model::fit(&counts, &mut block), &counts);
    for ends in ends.windows(3).step_by(2) {
        write_pair(&steps, [&tokens[ends[0]..ends[1]], &tokens[ends[1]..ends[2]]], &mut block);
    }
    block.shrink_to_fit();
    block
}
