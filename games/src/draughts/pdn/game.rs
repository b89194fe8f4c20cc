//! What a record means: its game, its first position, and its moves.

use super::follow::{Followed, follow};
use super::game_type::{GameType, is_frysk, parent, tagged_variant};
use super::movetext::{Movetext, Step, scores};
use super::written_move::View;
use super::{Ply, Stop};
use crate::draughts::{Clock, Position, Situation, Variant};
use crate::input::{InputError, refuse};

/// What the players of International share between them in some clubs, as in `4-6`.
const POINTS_OUT_OF_TEN: u32 = 10;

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
    /// The clock there, which a FEN may give.
    pub clock: Clock,
    /// Its moves, which are all legal. Variations are passed over.
    pub plies: Vec<Ply>,
    /// Why the `plies` are not all of its moves, if they are not.
    pub stop: Option<Stop>,
    /// What was not as the caller expected.
    pub warnings: Vec<String>,
}

impl Game {
    pub(super) fn new(line: usize) -> Game {
        let start = Err(InputError::new("the record is empty: give moves or a FEN tag"));
        Game {
            number: 0,
            line,
            tags: Vec::new(),
            start,
            clock: Clock::default(),
            plies: Vec::new(),
            stop: None,
            warnings: Vec::new(),
        }
    }

    /// Its first position with the clock.
    ///
    /// # Errors
    /// As [`start`](Self::start).
    pub fn situation(&self) -> Result<Situation, InputError> {
        Ok(self.start.clone()?.with_clock(self.clock))
    }

    /// The value of the tag of this name, in any case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }

    /// The same, unless the value stands for none.
    fn known_tag(&self, name: &str) -> Option<&str> {
        self.tag(name).map(str::trim).filter(|value| !matches!(*value, "" | "?" | "-"))
    }

    /// Whether it has a `GameType` or a `Variant`.
    pub fn names_its_game(&self) -> bool {
        self.known_tag("GameType").or(self.known_tag("Variant")).is_some()
    }

    pub(super) fn refuse(&mut self, cause: InputError) {
        self.start = Err(cause);
        self.plies.clear();
        self.stop = None;
    }

    /// Sets up the first position by the tags, and plays the moves from it. `has_end` is whether they end in a result or `*`.
    pub(super) fn play(&mut self, asked: Option<Variant>, movetext: &mut Movetext, has_end: bool) {
        let last = movetext.last_as_scores().filter(|_| !has_end);
        let is_result = last.is_some() && last == self.tag("Result").and_then(scores);
        if is_result {
            movetext.steps.pop();
        }
        let may_be_result = |[first, second]: [u32; 2]| !is_result && first.saturating_add(second) == POINTS_OUT_OF_TEN;
        self.start = self.play_steps(asked, &movetext.steps, last.is_some_and(may_be_result));
    }

    fn play_steps(
        &mut self,
        asked: Option<Variant>,
        steps: &[Step],
        may_end_in_result: bool,
    ) -> Result<Position, InputError> {
        let tagged = tagged_variant(self.game_type().as_ref(), self.known_tag("Variant"), asked)?;
        let play_as = |variant| self.play_as(variant, steps, may_end_in_result);
        let is_legal = |attempt: &Result<(Situation, Followed), _>| matches!(attempt, Ok((_, it)) if !it.breaks_rules);
        // A record that is legal in a game mostly is in those made from it too.
        let legal_in = || {
            let others = Variant::ALL.iter().filter(|&&other| parent(other).is_none() && is_legal(&play_as(other)));
            let names: Vec<&str> = others.map(|other| other.name()).collect();
            (!names.is_empty()).then(|| names.join(" or "))
        };
        let Some(variant) = tagged.or(asked) else {
            let hint = legal_in().map(|names| format!(", which may be {names}")).unwrap_or_default();
            refuse!("no GameType or Variant tag names its game{hint}: name the game, or add such a tag");
        };
        let attempt = play_as(variant);
        let elsewhere = (tagged.is_none() && !is_legal(&attempt)).then(legal_in).flatten();
        let fault = match attempt {
            Err(cause) => cause.to_string(),
            Ok((start, Followed { plies, stop, breaks_rules })) => match stop {
                // A wrong first move casts doubt on the position too.
                Some(stop) if elsewhere.is_some() || breaks_rules && plies.is_empty() => stop.to_string(),
                stop => {
                    if let Some(asked) = asked.filter(|&asked| asked != variant) {
                        self.warnings.push(format!("by its tags it is {}, and not {}", variant.name(), asked.name()));
                    }
                    self.plies = plies;
                    self.stop = stop;
                    self.clock = start.clock;
                    return Ok(start.position);
                }
            },
        };
        match elsewhere {
            Some(names) => refuse!("{fault}. The record is legal in {names}: if it is of that game, choose it"),
            None => refuse!("{fault}"),
        }
    }

    fn game_type(&self) -> Option<GameType<'_>> {
        self.known_tag("GameType").map(GameType)
    }

    fn play_as(
        &self,
        variant: Variant,
        steps: &[Step],
        may_end_in_result: bool,
    ) -> Result<(Situation, Followed), InputError> {
        let (start, view) = self.first_position(variant, steps)?;
        let followed = follow(start, view, steps);
        let ends_in_result = may_end_in_result && variant == Variant::International && followed.breaks_rules;
        Ok((start, if ends_in_result { follow(start, view, &steps[..steps.len() - 1]) } else { followed }))
    }

    fn first_position(&self, variant: Variant, steps: &[Step]) -> Result<(Situation, View), InputError> {
        if let Some(fen) = self.known_tag("FEN") {
            return Ok((Situation::from_bare_fen(variant, fen)?, View::Usual));
        } else if self.tag("SetUp") == Some("1") {
            refuse!("it has a SetUp tag and no position: add its FEN tag");
        }
        let opening = Position::opening(variant);
        let starts_from_the_bottom = matches!(steps.first(), Some(Step::Move(first))
            if first.text.starts_with(char::is_alphabetic) && opening.meanings(&first.text, View::Turned).is_ok());
        let white_starts = starts_from_the_bottom || self.game_type().is_some_and(|tag| tag.says_white_starts());
        let (start, view) = match variant {
            // Where pool is written in algebraic notation, White starts.
            Variant::Pool if white_starts => (opening.colours_swapped(), View::Usual),
            Variant::Frisian if is_frysk(self.game_type().as_ref(), self.known_tag("Variant")) => {
                (Position::lined_up(variant, (1 << variant.board().width()) - 1), View::Usual)
            }
            // With no tag, such moves are far more likely to be Russian.
            Variant::English | Variant::Giveaway if starts_from_the_bottom && self.names_its_game() => {
                (opening, View::Turned)
            }
            _ => (opening, View::Usual),
        };
        Ok((Situation::from(&start), view))
    }
}
