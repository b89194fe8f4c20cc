//! Three men's morris. Each side places three men on a 3×3 board, and then slides them along its lines. Three in a line
//! win, and a side that cannot move loses.

use setrograde_builders::{Build, finite::Endings};
use setrograde_probe::{Tablebase, finite::Game};

const LINES: [[usize; 3]; 8] = [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

/// A bit for each point.
#[derive(Clone, Copy, Debug)]
struct Board {
    mover: u16,
    other: u16,
}

fn has_line(men: u16) -> bool {
    LINES.iter().any(|line| line.iter().all(|point| men >> point & 1 == 1))
}

fn touch(from: usize, to: usize) -> bool {
    LINES.iter().flat_map(|line| line.windows(2)).any(|pair| pair == [from, to] || pair == [to, from])
}

struct Morris;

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
        let (mover, other, placed) = ((index >> 9) as u16, index as u16 & 511, 6 - table as u32);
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

fn main() -> setrograde_probe::Result<()> {
    let dir = std::env::args().nth(1).unwrap_or_else(|| "tables".into());
    let outcome = Build::new(&dir).run(&Endings::new(Morris, [6])?, |_progress| ())?;
    println!("{} tables built and {} kept, in {} bytes", outcome.built, outcome.kept, outcome.bytes);

    let tables = Tablebase::open(&dir);
    for scored in tables.finite(&Morris).moves(&Board { mover: 0, other: 0 })? {
        println!("Starting on point {} is worth {}", scored.next.other.trailing_zeros(), scored.value);
    }

    let report = setrograde_verify::finite::prove(&tables, &Morris)?;
    println!("Every value is proved: {}", report.passed());
    Ok(())
}
