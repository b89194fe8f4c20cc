//! Three men's morris. Each side places three men on a 3×3 board, and then slides them along its lines. Three in a line
//! win, and a side that cannot move loses.

use setrograde::catalogue::Presented;
use setrograde::finite::Game;
use std::fmt;
use std::str::FromStr;

const LINES: [[usize; 3]; 8] = [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

/// A bit for each point, row by row.
#[derive(Clone, Copy, Debug, Default)]
pub struct Board {
    mover: u16,
    other: u16,
}

fn has_line(men: u16) -> bool {
    LINES.iter().any(|line| line.iter().all(|point| men >> point & 1 == 1))
}

fn touch(from: usize, to: usize) -> bool {
    LINES.iter().flat_map(|line| line.windows(2)).any(|pair| pair == [from, to] || pair == [to, from])
}

#[derive(Clone)]
pub struct Morris;

impl Game for Morris {
    type Position = Board;
    const NAME: &'static str = "morris";

    // Table n has n men still to be placed, so a move goes to the same table or the one before.
    fn tables(&self) -> usize {
        7
    }

    fn inputs(&self, table: usize) -> Vec<usize> {
        table.checked_sub(1).into_iter().collect()
    }

    fn table(&self, board: &Board) -> usize {
        6 - (board.mover | board.other).count_ones() as usize
    }

    // The simplest index will do. Most of its entries are illegal, and those take almost no room in a file.
    fn size(&self, _: usize) -> u64 {
        1 << 18
    }

    fn index(&self, board: &Board) -> u64 {
        u64::from(board.mover) << 9 | u64::from(board.other)
    }

    fn position(&self, table: usize, index: u64) -> Option<Board> {
        let mover = (index >> 9) as u16;
        let other = index as u16 & 511;
        let placed = 6 - table as u32;
        let is_legal = mover & other == 0 && [mover, other].map(u16::count_ones) == [placed / 2, placed.div_ceil(2)];
        is_legal.then_some(Board { mover, other })
    }

    fn moves(&self, board: &Board, mut each: impl FnMut(Board, i8)) {
        let is_empty = |&point: &usize| (board.mover | board.other) >> point & 1 == 0;
        for to in (0..9).filter(is_empty).filter(|_| !has_line(board.other)) {
            let mut play = |men: u16| each(Board { mover: board.other, other: men | 1 << to }, 0);
            if board.mover.count_ones() < 3 {
                play(board.mover);
            } else {
                let men = (0..9).filter(|&from| board.mover >> from & 1 == 1 && touch(from, to));
                men.for_each(|from| play(board.mover ^ 1 << from));
            }
        }
    }

    // With no move, the mover has lost. Endless play is worth 0 unless `endless` says otherwise.
    fn terminal(&self, _: &Board) -> i8 {
        -1
    }
}

// Every item of this trait has a default.
impl Presented for Morris {
    const TITLE: &'static str = "Three men's morris";
    const WIN_DRAW_LOSS: bool = true;

    fn diagram(&self, board: &Board) -> Vec<String> {
        board.to_string().split('/').map(String::from).collect()
    }
}

/// Three rows, such as `x../.o./...`: `x` is the side to move, and `o` the other.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let sign = |point: usize| match (self.mover >> point & 1, self.other >> point & 1) {
            (1, _) => 'x',
            (_, 1) => 'o',
            _ => '.',
        };
        let rows = [0..3, 3..6, 6..9].map(|row| row.map(sign).collect::<String>());
        f.write_str(&rows.join("/"))
    }
}

impl FromStr for Board {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Board, Self::Err> {
        const FORM: &str = "that is no board: give three rows with up to three of x and of o, such as x../.o./...";
        if !text.split('/').map(str::len).eq([3, 3, 3]) {
            return Err(FORM);
        }
        let mut board = Board::default();
        for (point, sign) in text.replace('/', "").chars().enumerate() {
            match sign {
                'x' if board.mover.count_ones() < 3 => board.mover |= 1 << point,
                'o' if board.other.count_ones() < 3 => board.other |= 1 << point,
                '.' => {}
                _ => return Err(FORM),
            }
        }
        Ok(board)
    }
}
