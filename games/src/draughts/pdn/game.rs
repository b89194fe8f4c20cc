//! What a record means: its first position, and its moves.

use crate::draughts::{Colour, Move, Numbering, Position, Variant, fen_warning};
use crate::input::{InputError, quote, refuse};

/// The most readings of ambiguous captures that are followed at once.
const MOST_READINGS: usize = 16;

/// One game or problem of a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Game {
    /// Its place among the file's games, from 1.
    pub number: usize,
    /// The line that it starts on, from 1.
    pub line: usize,
    /// The name and value of each tag.
    pub tags: Vec<(String, String)>,
    /// Its first position, or what is wrong with the record.
    pub start: Result<Position, InputError>,
    /// Its moves, which are all legal. Variations are passed over.
    pub moves: Vec<Move>,
    /// What was passed over or guessed.
    pub warnings: Vec<String>,
}

/// One way to read the moves so far.
#[derive(Clone)]
struct Line {
    position: Position,
    moves: Vec<Move>,
}

impl Game {
    pub(super) fn new(variant: Variant, line: usize) -> Game {
        let start = Ok(Position::opening(variant));
        Game { number: 0, line, tags: Vec::new(), start, moves: Vec::new(), warnings: Vec::new() }
    }

    /// The value of the tag of this name, in any case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }

    pub(super) fn refuse(&mut self, cause: InputError) {
        self.start = Err(cause);
        self.moves.clear();
    }

    /// Sets up the first position by the tags, and plays these moves from it.
    pub(super) fn play(&mut self, variant: Variant, written: impl Iterator<Item = String>) {
        self.start = self.first_position(variant).and_then(|start| self.follow(start, written).map(|()| start));
    }

    fn first_position(&mut self, variant: Variant) -> Result<Position, InputError> {
        let game_type = self.tag("GameType").unwrap_or_default();
        let attributes: Vec<&str> = game_type.split(',').map(str::trim).collect();
        check_game_type(variant, game_type, &attributes)?;
        let Some(fen) = self.tag("FEN").filter(|fen| !fen.trim().is_empty()) else {
            if self.tag("SetUp") == Some("1") {
                refuse!("it has a SetUp tag and no position: add its FEN tag");
            }
            // Where pool is written in algebraic notation, White starts.
            let opening = Position::opening(variant);
            let is_swapped = variant == Variant::Pool && attributes.get(1) == Some(&&Colour::White.name()[..1]);
            return Ok(if is_swapped { opening.colours_swapped() } else { opening });
        };
        let position = Position::from_bare_fen(variant, fen)?;
        self.warnings.extend(fen_warning(fen));
        Ok(position)
    }

    /// A short capture may have two meanings. Both are followed, until a later move shows which was meant.
    fn follow(&mut self, start: Position, written: impl Iterator<Item = String>) -> Result<(), InputError> {
        let mut lines = vec![Line { position: start, moves: Vec::new() }];
        for (ply, text) in (1..).zip(written) {
            let mut longer = Vec::new();
            let mut fault = None;
            for line in lines {
                match line.position.meanings(&text) {
                    Ok(meanings) => {
                        for (mut line, played) in std::iter::repeat_n(line, meanings.len()).zip(meanings) {
                            line.position = line.position.play_unchecked(&played);
                            line.moves.push(played);
                            longer.push(line);
                        }
                    }
                    Err(error) => fault = fault.or(Some(error)),
                }
            }
            match fault {
                Some(fault) if longer.is_empty() => refuse!("at ply {ply}, {fault}"),
                _ if longer.len() > MOST_READINGS => {
                    refuse!("by ply {ply}, too many captures are ambiguous: write their routes")
                }
                _ => lines = longer,
            }
        }
        let is_certain = |&ply: &usize| lines.iter().all(|line| line.moves[ply] == lines[0].moves[ply]);
        let plies = lines[0].moves.len();
        let certain = (0..plies).take_while(is_certain).count();
        if certain < plies {
            let remedy = "write the squares that it passes";
            self.warnings
                .push(format!("the moves are followed only to an ambiguous capture at ply {}: {remedy}", certain + 1));
        }
        self.moves = lines[0].moves[..certain].into();
        Ok(())
    }
}

/// The attributes are the game's number, who starts, the board's width and height, the notation, and whether the board is
/// mirrored. Programs disagree about the notation's digit, and the squares show the rest of it, so that is not checked.
fn check_game_type(variant: Variant, game_type: &str, attributes: &[&str]) -> Result<(), InputError> {
    if game_type.trim().is_empty() {
        return Ok(());
    }
    let own = variant.pdn_type().or(Variant::English.pdn_type());
    let number = attributes[0].parse().ok();
    if number != own {
        match Variant::ALL.iter().find(|other| number.is_some() && other.pdn_type() == number) {
            Some(other) => refuse!("its GameType is that of {}, not {}: name that game", other.name(), variant.name()),
            None => {
                refuse!("its GameType {} is no game that is solved here: correct or remove the tag", quote(game_type))
            }
        }
    }
    let side = (2 * variant.board().width()).to_string();
    let mirrored = if variant.rules().numbering == Numbering::Mirrored { "1" } else { "0" };
    let differs = |(place, own): (usize, &str)| attributes.get(place).is_some_and(|&given| given != own);
    if [(2, &side[..]), (3, &side[..]), (5, mirrored)].into_iter().any(differs) {
        refuse!(
            "its GameType {} has another board than {}: correct or remove the tag",
            quote(game_type),
            variant.name()
        );
    }
    Ok(())
}
