//! The system's DDS, `libdds.so.0`, on one thread.

#![allow(dead_code, reason = "each benchmark makes only some of these calls")]

use libloading::Library;
use setrograde::bridge::{Deal, Position, Seat, Suit};

/// The most boards of one call.
pub const MOST_BOARDS: usize = 200;

type Holdings = [[u32; 4]; 4];

#[repr(C)]
struct TableDeal(Holdings);

#[repr(C)]
#[derive(Clone, Copy)]
struct Board<Hands> {
    strain: i32,
    leader: i32,
    /// The suits and the ranks of the cards on the table.
    trick: [i32; 6],
    hands: Hands,
}

#[repr(C)]
struct Boards {
    count: i32,
    boards: [Board<[u8; 80]>; MOST_BOARDS],
    targets: [i32; MOST_BOARDS],
    solutions: [i32; MOST_BOARDS],
    modes: [i32; MOST_BOARDS],
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct FutureTricks {
    pub nodes: i32,
    cards: i32,
    suits: [i32; 13],
    ranks: [i32; 13],
    equals: [i32; 13],
    pub scores: [i32; 13],
}

impl FutureTricks {
    /// Every card's score, the best first.
    pub fn each_score(&self) -> Vec<u8> {
        let with_equals = |card: usize| vec![self.scores[card] as u8; 1 + self.equals[card].count_ones() as usize];
        (0..self.cards as usize).flat_map(with_equals).collect()
    }
}

#[repr(C)]
struct SolvedBoards {
    count: i32,
    boards: [FutureTricks; MOST_BOARDS],
}

// SAFETY: this is its type in POSIX, and it has no conditions.
unsafe extern "C" {
    safe fn _exit(status: i32) -> !;
}

/// DDS crashes in its own destructor when it is unloaded, as it is at an ordinary exit.
pub fn exit() -> ! {
    _exit(0)
}

fn holdings(deal: &Deal) -> Holdings {
    Seat::ALL.map(|seat| Suit::ALL.map(|suit| deal.hand(seat).holding(suit).into()))
}

/// At the start of a trick.
fn board<Hands>(position: &Position, hands: Hands) -> Board<Hands> {
    Board { strain: position.strain() as i32, leader: position.leader() as i32, trick: [0; 6], hands }
}

pub struct Dds(&'static Library);

impl Dds {
    pub fn open() -> Dds {
        // SAFETY: DDS starts up without conditions, and this is the type in its header.
        unsafe {
            let library = Library::new("libdds.so.0").expect("install DDS, such as Debian's libdds0");
            library.get::<extern "C" fn(i32)>(b"SetMaxThreads").unwrap()(1);
            Dds(Box::leak(Box::new(library)))
        }
    }

    /// With 1 for `solutions`, a best card; with 3, every card.
    pub fn solve(&self, position: &Position, solutions: i32) -> FutureTricks {
        type Solve = extern "C" fn(Board<Holdings>, i32, i32, i32, &mut FutureTricks, i32) -> i32;
        // SAFETY: this is the type in DDS's header.
        let solve = unsafe { self.0.get::<Solve>(b"SolveBoard").unwrap() };
        let mut found = FutureTricks::default();
        assert_eq!(solve(board(position, holdings(position.deal())), -1, solutions, 1, &mut found, 0), 1);
        found
    }

    /// Every card of each.
    pub fn solve_all(&self, positions: &[Position; MOST_BOARDS]) -> [FutureTricks; MOST_BOARDS] {
        // SAFETY: this is the type in DDS's header.
        let solve =
            unsafe { self.0.get::<extern "C" fn(&Boards, &mut SolvedBoards) -> i32>(b"SolveAllBoards").unwrap() };
        let as_text = |position: Position| {
            let text = position.deal().to_string();
            board(&position, std::array::from_fn(|at| text.as_bytes().get(at).copied().unwrap_or(0)))
        };
        let boards = Boards {
            count: MOST_BOARDS as i32,
            boards: positions.map(as_text),
            targets: [-1; MOST_BOARDS],
            solutions: [3; MOST_BOARDS],
            modes: [1; MOST_BOARDS],
        };
        let mut solved = SolvedBoards { count: 0, boards: [FutureTricks::default(); MOST_BOARDS] };
        assert_eq!(solve(&boards, &mut solved), 1);
        solved.boards
    }

    pub fn table(&self, deal: &Deal) -> [u8; 20] {
        // SAFETY: this is the type in DDS's header.
        let solve = unsafe { self.0.get::<extern "C" fn(TableDeal, &mut [i32; 20]) -> i32>(b"CalcDDtable").unwrap() };
        let mut table = [0; 20];
        assert_eq!(solve(TableDeal(holdings(deal)), &mut table), 1);
        table.map(|tricks| tricks as u8)
    }
}
