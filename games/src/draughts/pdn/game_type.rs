//! Which game a record is of, by its `GameType` and `Variant` tags.

use crate::draughts::Variant;
use crate::input::{InputError, quote, refuse};

/// Lidraughts' number for International from a set position.
const FROM_POSITION: u8 = 99;

/// Portuguese draughts has the rules of Spanish.
const PORTUGUESE: u8 = 28;

/// Lidraughts' number for Frysk!, which is Frisian from another opening.
const FRYSK: u8 = 97;

/// The games that have a number and are not solved here.
const OTHER_GAMES: [(u8, &str); 6] = [
    (0, "chess"),
    (1, "Chinese chess"),
    (27, "Canadian draughts"),
    (31, "Thai draughts"),
    (41, "Spantsiretti"),
    (50, "Othello"),
];

/// PlayStrategy has numbers of its own, which only its `Variant` tag tells from the standard's.
const PLAYSTRATEGY: [(u8, Variant); 2] = [(27, Variant::Pool), (32, Variant::English)];

/// What a tag says.
#[derive(Clone, Copy)]
enum Named {
    Game(Variant),
    /// Such as `Standard`: International, unless the other tag names a game.
    Usual,
}

fn not_solved(game: &str) -> InputError {
    let names: Vec<&str> = Variant::ALL.iter().map(|variant| variant.name()).collect();
    InputError::new(format!("it is a game of {game}, which is not solved here: give games of {}", names.join(", ")))
}

fn by_name(name: &str) -> Result<Named, InputError> {
    let letters = name.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "");
    let before_noun = ["checkers", "draughts"].into_iter().find_map(|noun| letters.strip_suffix(noun));
    Ok(match before_noun.filter(|word| !word.is_empty()).unwrap_or(&letters) {
        "standard" | "normal" | "fromposition" => Named::Usual,
        "anti" => Named::Game(Variant::Antidraughts),
        "americanenglish" | "englishamerican" => Named::Game(Variant::English),
        "americanpool" => Named::Game(Variant::Pool),
        "suicide" => Named::Game(Variant::Giveaway),
        word => {
            let is_named_so = |variant: &&Variant| variant.name() == word || variant.rules().aliases.contains(&word);
            Named::Game(*Variant::ALL.iter().find(is_named_so).ok_or_else(|| not_solved(&quote(name)))?)
        }
    })
}

fn by_number(number: u8) -> Result<Named, InputError> {
    if let Some(&variant) = Variant::ALL.iter().find(|variant| variant.rules().pdn_type == Some(number)) {
        return Ok(Named::Game(variant));
    }
    match OTHER_GAMES.iter().find(|(own, _)| *own == number) {
        Some((_, name)) => Err(not_solved(name)),
        None if number == PORTUGUESE => Ok(Named::Game(Variant::Spanish)),
        None if number == FRYSK => Ok(Named::Game(Variant::Frisian)),
        None if number == FROM_POSITION => Ok(Named::Usual),
        None => Err(not_solved(&format!("GameType {number}"))),
    }
}

/// A `GameType`: the game's number, who starts, the board's width and height, the notation, and whether the board is mirrored.
pub struct GameType<'a>(pub &'a str);

impl GameType<'_> {
    fn attribute(&self, place: usize) -> Option<&str> {
        self.0.split(',').nth(place).map(str::trim)
    }

    pub fn says_white_starts(&self) -> bool {
        self.attribute(1) == Some("W")
    }

    fn game(&self, by_variant_tag: Option<Named>) -> Result<Named, InputError> {
        match (self.attribute(0).unwrap_or_default().parse(), by_variant_tag) {
            (Ok(number), Some(Named::Game(variant))) if PLAYSTRATEGY.contains(&(number, variant)) => {
                Ok(Named::Game(variant))
            }
            (Ok(number), _) => by_number(number),
            (Err(_), _) => by_name(self.0),
        }
    }

    /// Programs disagree about the notation's digit, and the squares show the rest of it, so that is not checked.
    fn check_board(&self, variant: Variant) -> Result<(), InputError> {
        let side = variant.board().side().to_string();
        let mirrored = if variant.rules().numbering.is_mirrored() { "1" } else { "0" };
        let differs = |(place, own): (usize, &str)| self.attribute(place).is_some_and(|given| given != own);
        if [(2, &side[..]), (3, &side[..]), (5, mirrored)].into_iter().any(differs) {
            return Err(not_solved(&format!("{} on another board, GameType {}", variant.name(), quote(self.0))));
        }
        Ok(())
    }
}

/// Whether either tag says Frysk!.
pub fn is_frysk(game_type: Option<&GameType>, variant_tag: Option<&str>) -> bool {
    let number = game_type.and_then(|game_type| game_type.attribute(0));
    number.into_iter().chain(variant_tag).any(|tag| tag.parse() == Ok(FRYSK) || tag.to_lowercase().starts_with("frysk"))
}

/// The game with the same board and opening, whose number a record of this one may have.
pub fn parent(variant: Variant) -> Option<Variant> {
    match variant {
        Variant::Giveaway => Some(Variant::English),
        Variant::Antidraughts | Variant::Killer | Variant::Breakthrough | Variant::Frisian => {
            Some(Variant::International)
        }
        _ => None,
    }
}

/// The game that the tags name, if they name one. One with no number of its own must be named or `asked` for.
pub fn tagged_variant(
    game_type: Option<&GameType>,
    variant_tag: Option<&str>,
    asked: Option<Variant>,
) -> Result<Option<Variant>, InputError> {
    use Named::{Game, Usual};
    let unnumbered = asked.filter(|asked| asked.rules().pdn_type.is_none());
    let named = variant_tag.map(by_name).transpose()?;
    let numbered = game_type.map(|game_type| game_type.game(named)).transpose()?;
    let variant = match (numbered, named) {
        (None, None) => return Ok(None),
        (Some(Game(numbered)), Some(Game(named))) if parent(named) == Some(numbered) => named,
        (Some(Game(numbered)), None | Some(Usual))
            if let Some(asked) = unnumbered
                && parent(asked) == Some(numbered) =>
        {
            asked
        }
        (Some(Game(first)), Some(Game(second))) if first != second => {
            refuse!("its GameType is {}, but its Variant is {}: correct one of them", first.name(), second.name())
        }
        (Some(Game(variant)), _) | (_, Some(Game(variant))) => variant,
        _ => Variant::International,
    };
    game_type.map_or(Ok(()), |game_type| game_type.check_board(variant))?;
    Ok(Some(variant))
}
