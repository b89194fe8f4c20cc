//! The structures of DDS's `dll.h`. Strains count from spades and seats from North; a holding has bit 2 for the deuce.

use std::mem::MaybeUninit;

pub const MOST_BOARDS: usize = 200;
pub const MOST_PARS: usize = 40;

pub type Holdings = [[u32; 4]; 4];
pub type Pbn = [u8; 80];

/// `deal` or `dealPBN`.
#[repr(C)]
pub struct Deal<Hands> {
    pub trump: i32,
    pub first: i32,
    pub trick_suits: [i32; 3],
    pub trick_ranks: [i32; 3],
    pub hands: Hands,
}

/// `ddTableDeal` or `ddTableDealPBN`.
#[repr(C)]
pub struct TableDeal<Hands>(pub Hands);

/// A count, and room for the most.
#[repr(C)]
pub struct Many<T> {
    pub count: i32,
    pub items: [T; MOST_BOARDS],
}

impl<T> Many<T> {
    /// Writes the first items, and a count of so many for each. The rest of the room is left alone.
    pub fn fill(out: &mut MaybeUninit<Many<T>>, items: Vec<T>, count_each: usize) {
        let out = out.as_mut_ptr();
        // SAFETY: these are fields of a place that we may write, the index is within the room, and nothing is read.
        unsafe {
            (&raw mut (*out).count).write((items.len() * count_each) as i32);
            (0..MOST_BOARDS).zip(items).for_each(|(number, item)| (&raw mut (*out).items[number]).write(item));
        }
    }
}

/// `boards` or `boardsPBN`.
#[repr(C)]
pub struct Boards<Hands> {
    pub deals: Many<Deal<Hands>>,
    pub target: [i32; MOST_BOARDS],
    pub solutions: [i32; MOST_BOARDS],
    pub mode: [i32; MOST_BOARDS],
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct FutureTricks {
    pub nodes: i32,
    pub cards: i32,
    pub suit: [i32; 13],
    pub rank: [i32; 13],
    pub equals: [i32; 13],
    pub score: [i32; 13],
}

/// `ddTableResults`.
pub type TableResults = [[i32; 4]; 5];

#[repr(C)]
pub struct ParResults {
    pub scores: [[u8; 16]; 2],
    pub contracts: [[u8; 128]; 2],
}

#[repr(C)]
pub struct DealerParResults {
    pub number: i32,
    pub score: i32,
    pub contracts: [[u8; 10]; 10],
}

/// `contractType`.
#[repr(C)]
#[derive(Default, PartialEq)]
pub struct Contract {
    pub undertricks: i32,
    pub overtricks: i32,
    pub level: i32,
    /// Here no-trump is 0, and spades are 1.
    pub strain: i32,
    /// A seat, or 4 for North-South and 5 for East-West.
    pub declarers: i32,
}

/// `parResultsMaster`.
#[repr(C)]
pub struct MasterPar {
    pub score: i32,
    pub number: i32,
    pub contracts: [Contract; 10],
}

/// `parTextResults`.
#[repr(C)]
pub struct ParText {
    pub texts: [[u8; 128]; 2],
    /// Whether it makes no difference which side bids first.
    pub is_equal: bool,
}

/// `playTraceBin`.
#[repr(C)]
pub struct PlayBin {
    pub number: i32,
    pub suit: [i32; 52],
    pub rank: [i32; 52],
}

/// `playTracePBN`.
#[repr(C)]
pub struct PlayPbn {
    pub number: i32,
    pub cards: [u8; 106],
}

#[repr(C)]
pub struct SolvedPlay {
    pub number: i32,
    pub tricks: [i32; 53],
}

/// `DDSInfo`.
#[repr(C)]
pub struct Info {
    pub version: [i32; 3],
    pub version_text: [u8; 10],
    pub system: i32,
    pub bits: i32,
    pub compiler: i32,
    pub constructor: i32,
    pub cores: i32,
    pub threading: i32,
    pub threads: i32,
    pub thread_sizes: [u8; 128],
    pub description: [u8; 1024],
}

/// Text as a C string, cut to fit.
pub fn c_text<const N: usize>(text: &str) -> [u8; N] {
    std::array::from_fn(|at| text.as_bytes().get(at).copied().filter(|_| at + 1 < N).unwrap_or(0))
}

/// The text of a C string, which need not end in a zero if it fills its room.
pub fn text_of(bytes: &[u8]) -> Option<&str> {
    str::from_utf8(bytes.split(|&byte| byte == 0).next()?).ok()
}
