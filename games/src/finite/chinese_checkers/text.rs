//! Positions and moves as text.

use super::board::{Board, Cells, for_each_number, side};
use super::{ChineseCheckers, Position};
use crate::input::{InputError, quote, refuse};
use std::{fmt, str::FromStr};

impl Position {
    /// `A` or `B`.
    pub fn mover(&self) -> char {
        if self.is_b_to_move { 'B' } else { 'A' }
    }

    /// Whose piece is on a cell, by its letter and its number, each from 0.
    pub fn owner(&self, letter: u8, number: u8) -> Option<char> {
        let cell = (letter.max(number) < self.size).then(|| self.board().bit(number * self.size + letter))?;
        self.sides().into_iter().zip(['A', 'B']).find(|(side, _)| side & cell != 0).map(|(_, name)| name)
    }

    /// The name of the move that leads to `next`, such as `a1-c1`.
    pub fn notation(&self, next: &Position) -> String {
        let [before, after] = [self, next].map(|position| position.sides()[usize::from(self.is_b_to_move)]);
        format!("{}-{}", self.names(before & !after), self.names(after & !before))
    }

    /// A's pieces and B's, both as A sees them.
    fn sides(&self) -> [Cells; 2] {
        let (a, b) = if self.is_b_to_move { (self.other, self.mover) } else { (self.mover, self.other) };
        [self.board().cells(&a), self.board().turned_cells(b)]
    }

    fn names(&self, cells: Cells) -> String {
        let name = |cell: u8| format!("{}{}", char::from(b'a' + cell % self.size), cell / self.size + 1);
        let mut names = Vec::new();
        for_each_number(cells, |cell| names.push(name(cell)));
        names.join(",")
    }
}

impl fmt::Display for Position {
    /// The size, the side to move, A's cells and B's, such as `7:A:a1,a2:g6,g7`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [a, b] = self.sides().map(|side| self.names(side));
        f.pad(&format!("{}:{}:{a}:{b}", self.size, self.mover()))
    }
}

/// The letter and the number of each cell of a list, from 0.
fn read_cells(list: &str, size: u8) -> Result<Vec<[u8; 2]>, InputError> {
    let read = |word: &str| match *word.as_bytes() {
        [letter @ b'a'..=b'i', digit @ b'1'..=b'9'] if (letter - b'a').max(digit - b'1') < size => {
            Ok([letter - b'a', digit - b'1'])
        }
        _ => {
            refuse!("{} is not a cell of a board of size {size}: write a letter and a number, such as b3", quote(word))
        }
    };
    list.split([',', ' ']).filter(|word| !word.is_empty()).map(read).collect()
}

impl FromStr for Position {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Position, InputError> {
        let lower = text.to_lowercase();
        let parts: Vec<&str> = lower.split(':').map(str::trim).collect();
        let (Some(size), [_, mover @ ("a" | "b"), a, b]) = (parts[0].parse::<u8>().ok(), &parts[..]) else {
            refuse!(
                "{} is not a position: give the size, the side to move, A's cells and B's, as in 7:A:a1,a2:g6,g7",
                quote(text)
            )
        };
        let a = read_cells(a, size)?;
        let b = read_cells(b, size)?;
        let mut seen = Vec::new();
        for &[letter, number] in a.iter().chain(&b) {
            if seen.contains(&[letter, number]) {
                refuse!("{}{} has two pieces: remove or move one of them", char::from(b'a' + letter), number + 1);
            }
            seen.push([letter, number]);
        }
        if a.len() != b.len() {
            refuse!("A has {} pieces and B has {}: give each side the same number", a.len(), b.len());
        }
        let pieces = a.len() as u8;
        ChineseCheckers::table_of(size, pieces)?;

        let board = Board::of(size);
        let [a, b] = [a, b]
            .map(|cells| side(cells.iter().fold(0, |all, &[letter, number]| all | board.bit(number * size + letter))));
        let b = side(board.turned_cells(b));
        let is_b_to_move = *mover == "b";
        let position = Position::new(size, pieces, if is_b_to_move { [b, a] } else { [a, b] }, is_b_to_move);
        if !position.is_legal() {
            refuse!("{} has already won, so cannot be to move: change the side to move", position.mover());
        }
        Ok(position)
    }
}
