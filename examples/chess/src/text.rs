//! Positions as FEN, moves as SAN, and what else the command line shows.

use crate::Chess;
use crate::material::{Kind, MATERIALS};
use crate::position::{Man, Position};
use cozy_chess::{Board, CastleRights, Color, File, Piece, Rank, Square, util::display_san_move};
use setrograde::catalogue::{Presented, SizeOption, Sizes};
use setrograde::finite::Game;
use std::{fmt, str::FromStr};

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.board().fmt(f)
    }
}

impl FromStr for Position {
    type Err = String;

    /// The fields after the side to move may be left out. The counts of moves make no difference.
    fn from_str(text: &str) -> Result<Position, String> {
        const FORM: &str = "give a FEN of a legal position, such as \"8/8/8/4k3/8/8/8/KQ6 w\"";
        let fields: Vec<&str> = text.split_whitespace().collect();
        let is_count = |field: &&str| field.parse::<u32>().is_ok();
        if !(2..=6).contains(&fields.len()) || fields[0].split('/').count() != 8 || !fields.iter().skip(4).all(is_count)
        {
            return Err(format!("that is no FEN: {FORM}"));
        }
        let fen: Vec<&str> = fields.into_iter().chain(["-", "-"]).take(4).chain(["0", "1"]).collect();
        let board = Board::from_fen(&fen.join(" "), false).map_err(|error| format!("{error} Please {FORM}"))?;
        if Color::ALL.into_iter().any(|color| *board.castle_rights(color) != CastleRights::EMPTY) {
            return Err("the tables have no castling: write - for the rights".into());
        }
        if board.occupied().len() > 4 {
            return Err(format!("it has {} men: give a position of at most 4", board.occupied().len()));
        }
        let man = |square| {
            Some(Man { kind: Kind { piece: board.piece_on(square)?, color: board.color_on(square)? }, square })
        };
        let mut men = (board.occupied() - board.pieces(Piece::King)).into_iter().map(man);
        let men = [(); 2].map(|()| men.next().flatten());
        let position = Position::new(Color::ALL.map(|color| board.king(color)), men, board.side_to_move());
        // Many programs name the square after every double step, even if no pawn can take there.
        let en_passant = position.exposed_pawn().is_some_and(|pawn| Some(pawn.square.file()) == board.en_passant());
        Ok(Position { en_passant, ..position }.numbered())
    }
}

impl Presented for Chess {
    const TITLE: &'static str = "Chess";
    const WIN_DRAW_LOSS: bool = true;
    const SIDES: [&'static str; 2] = ["White", "Black"];
    const SIZES: &'static [SizeOption] = &[SizeOption::new("men", "endings of up to this many men, with the kings")];

    fn wanted(&self, sizes: &Sizes) -> setrograde::Result<Vec<usize>> {
        let Some(men @ 2..=4) = sizes.get("men") else {
            return Err(setrograde::Error::input("say how large a build is, from --men 2 to --men 4"));
        };
        Ok((0..self.tables()).filter(|&table| MATERIALS[table].men() <= men as usize).collect())
    }

    fn is_second_to_move(&self, position: &Position) -> bool {
        position.mover == Color::Black
    }

    fn sizes(&self, table: usize) -> Sizes {
        Sizes::default().with("men", MATERIALS[table].men() as u32)
    }

    /// The first entries have every man in one corner.
    fn example(&self, table: usize) -> Option<Position> {
        (self.size(table) / 7..self.size(table)).find_map(|index| self.position(table, index))
    }

    fn diagram(&self, position: &Position) -> Vec<String> {
        let board = position.board();
        let sign = |square| match (board.piece_on(square).map(char::from), board.color_on(square)) {
            (Some(letter), Some(Color::White)) => letter.to_ascii_uppercase(),
            (letter, _) => letter.unwrap_or('.'),
        };
        let row = |rank| {
            File::ALL
                .into_iter()
                .fold(format!("{rank} "), |row, file| format!("{row} {}", sign(Square::new(file, rank))))
        };
        Rank::ALL.into_iter().rev().map(row).chain(["   a b c d e f g h".into()]).collect()
    }

    fn notation(&self, position: &Position, next: &Position) -> String {
        let mut name = String::new();
        position.for_each_move(|played, after| {
            if after == *next {
                name = display_san_move(&position.board(), played).to_string();
            }
        });
        name
    }
}
