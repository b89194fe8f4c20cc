//! All that differs from one draughts game to another.

use super::{Board, Colour, DrawRules};

/// Which of several captures a player may make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// Any.
    Free,
    /// One that takes the most pieces.
    MostPieces,
    /// The most pieces; then with a king; then the most kings; then the route that meets kings earliest.
    Italian,
    /// The most pieces, and then the most kings.
    Spanish,
    /// Any, but with a king if one can capture.
    ByAKing,
    /// The greatest worth, where n kings are worth just less than 2n men; and then with a king.
    Frisian,
}

/// What happens to a man that reaches the far row during a capture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Crowning {
    /// It jumps on as a man if it can, and is crowned only if it stops there. A man that captures only forward stops.
    AtTheEnd,
    /// It is crowned, and jumps on as a king.
    AtOnce,
    /// It jumps on as a man if it can. To stop there wins the game, so no king ever moves.
    Wins,
}

/// How squares are named.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numbering {
    /// From 1, left to right from Black's side.
    Numbers,
    /// The same, on a board whose dark corners are on the players' right.
    Mirrored,
    /// On such a board, from 1, right to left from White's side.
    FromWhite,
    /// As in chess.
    Algebraic,
}

impl Numbering {
    /// Whether the dark corners are on the players' right.
    #[inline]
    pub const fn is_mirrored(self) -> bool {
        matches!(self, Numbering::Mirrored | Numbering::FromWhite)
    }
}

/// The rules of a variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// Its name on the command line.
    pub name: &'static str,
    /// Its other names there.
    pub aliases: &'static [&'static str],
    /// Its number in PDN's `GameType` tag, if it has one.
    pub pdn_type: Option<u8>,
    /// Its board.
    pub board: Board,
    /// The pieces that a side starts with.
    pub men: u8,
    /// Who moves first.
    pub starts: Colour,
    /// Whether men capture backward too.
    pub men_capture_backward: bool,
    /// Whether men may capture kings.
    pub men_capture_kings: bool,
    /// Whether kings move and capture at any distance.
    pub flying_kings: bool,
    /// Whether a king that takes a king last must stop just behind it.
    pub stops_behind_kings: bool,
    /// Whether a piece leaves the board as it is jumped, and not when the move ends. No jump may then go straight back.
    pub lifts_at_once: bool,
    /// Which captures are allowed.
    pub choice: Choice,
    /// When a capturing man is crowned.
    pub crowning: Crowning,
    /// Whether the side with no move wins.
    pub giveaway: bool,
    /// How squares are written.
    pub numbering: Numbering,
    /// What stands between the squares of a capture.
    pub capture_sign: char,
    /// The rules that draw a game by counting moves.
    pub draw_rules: DrawRules,
    /// How large its tables turn out.
    pub table_sizes: TableSizes,
}

/// The bytes that a million cells of a table take, in the largest whole builds that have been made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TableSizes {
    /// Of values, at 8 pieces: where the sides have as many, where one has a piece more, and where it has more still.
    pub values: [u32; 3],
    /// With each further piece, values take so many hundredths as much. It is 100 where too few sizes have been built to tell.
    pub trend: u32,
    /// Of distances to a conversion.
    pub to_conversion: u32,
    /// Of distances to the end.
    pub to_end: u32,
}

/// How a piece captures. Move generation, the builders and the index of a table each walk the board in the way that is
/// quickest for them, and all ask here what a piece may do.
impl Rules {
    /// The set of directions in which a side's king, or man, may jump.
    #[inline(always)]
    pub fn jumps(&self, colour: Colour, is_king: bool) -> u64 {
        if is_king || self.men_capture_backward {
            (1 << self.board.directions()) - 1
        } else {
            self.board.forward(colour) | self.board.sideways()
        }
    }

    /// Whether it may cross empty squares, in a step or on either side of a jump.
    #[inline(always)]
    pub fn flies(&self, is_king: bool) -> bool {
        is_king && self.flying_kings
    }

    /// Whether it may end a capture further on than just behind the last piece that it takes.
    #[inline(always)]
    pub fn stops_anywhere(&self, is_king: bool, last_was_king: bool) -> bool {
        self.flies(is_king) && !(last_was_king && self.stops_behind_kings)
    }

    /// Whether the game goes on after a man is crowned.
    #[inline(always)]
    pub fn has_kings(&self) -> bool {
        self.crowning != Crowning::Wins
    }

    /// Whether it may jump a king.
    #[inline(always)]
    pub fn takes_kings(&self, is_king: bool) -> bool {
        is_king || self.men_capture_kings
    }

    /// Whether a man that passes through the far row jumps on as a king.
    #[inline(always)]
    pub fn crowns_on_the_way(&self) -> bool {
        self.crowning == Crowning::AtOnce
    }

    /// The rank of a capture that takes so many pieces. Only those of the highest rank are legal. `kings_taken` has a bit
    /// for each piece, set for a king, the last lowest.
    #[inline(always)]
    pub fn precedence(&self, taken: u32, by_a_king: bool, kings_taken: u32) -> u32 {
        match self.choice {
            Choice::Free => 0,
            Choice::MostPieces => taken - 1,
            // A piece that does not fly can reach only nine others on 8×8, so each count has room.
            Choice::Italian => taken << 14 | u32::from(by_a_king) << 13 | kings_taken.count_ones() << 9 | kings_taken,
            // Each number of pieces has a rank for each number of kings among them.
            Choice::Spanish => taken * (taken + 1) / 2 - 1 + kings_taken.count_ones(),
            Choice::ByAKing => by_a_king.into(),
            Choice::Frisian => {
                // Each worth in whole men has a rank for each number of kings that it can have, the most first.
                let kings = kings_taken.count_ones();
                let worth = taken + kings;
                let below = (worth + 1).pow(2) / 4 - 1;
                2 * (below + worth / 2 - kings) + u32::from(by_a_king)
            }
        }
    }
}
