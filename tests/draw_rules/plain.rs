//! A plain solver with every counter in its state. It has its own statement of the rules, and no notion of a need or a mark.
//!
//! A position has a bit for each number of plies that the idle count may leave. Layer n of a table has those bits where the
//! material count leaves n plies, and follows from layer n - 1.

use rustc_hash::FxHashMap;
use setrograde_formats::draughts::{Lists, Slice, TableId};
use setrograde_probe::draughts::{Pieces, Position, Variant, Wdl};

/// What a material count runs on through, beside a man's step.
#[derive(Clone, Copy, PartialEq)]
enum Through {
    Nothing,
    Crownings,
    Everything,
}

pub fn idle_limit(variant: Variant) -> u16 {
    match variant {
        Variant::English | Variant::Italian => 80,
        Variant::International => 50,
        Variant::Russian | Variant::Brazilian => 30,
        Variant::Pool => 60,
        Variant::Spanish => 40,
        // No ending here comes near it.
        _ => 127,
    }
}

/// A count for certain pieces.
#[derive(Clone, Copy)]
pub struct MaterialRule {
    pub limit: u16,
    /// Whether it starts with them, rather than only running on into them.
    pub starts: bool,
    through: Through,
}

impl MaterialRule {
    /// Whether a game can reach a table with more plies counted by this rule than by the idle one.
    pub fn can_be_ahead(self, id: TableId) -> bool {
        self.through != Through::Nothing || id.first().mover.men + id.first().opponent.men > 0
    }
}

pub fn material_rule(id: TableId) -> Option<MaterialRule> {
    let Slice { mover: stronger, opponent: weaker } = id.first();
    let rule = |limit, starts, through| id.has_cycles().then_some(MaterialRule { limit, starts, through });
    let kings_against_one = weaker.pieces() == 1 && stronger.men == 0;
    match (id.variant(), stronger.pieces(), weaker.pieces()) {
        (Variant::International, 3, 1) => rule(32, true, Through::Crownings),
        (Variant::International, 1 | 2, 1) => rule(10, true, Through::Crownings),
        (Variant::Frisian, 2, 1) if kings_against_one => rule(14, true, Through::Nothing),
        (Variant::Frisian, 1, 1) => rule(4, true, Through::Nothing),
        (Variant::Turkish, 1, 1) => rule(4, true, Through::Crownings),
        (Variant::Pool, kings @ ..=3, _) if kings_against_one => rule(26, kings == 3, Through::Everything),
        (Variant::Russian | Variant::Brazilian, kings, _) if kings_against_one => {
            rule(30, kings >= 3, Through::Everything)
        }
        (Variant::Russian | Variant::Brazilian, ours, theirs) if (4..=5).contains(&(ours + theirs)) => {
            rule(60, true, Through::Nothing)
        }
        _ => None,
    }
}

/// The counts at which the side to move wins, and those at which it loses.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Bits {
    wins: u128,
    losses: u128,
}

impl Bits {
    pub fn at(self, left: u16) -> Wdl {
        Wdl::ALL[(1 + (self.wins >> left & 1) - (self.losses >> left & 1)) as usize]
    }

    fn always(value: Wdl) -> Bits {
        let all = |wanted| if value == wanted { u128::MAX } else { 0 };
        Bits { wins: all(Wdl::Win), losses: all(Wdl::Loss) }
    }
}

/// The replies at every count but 0, from a position's moves so far.
fn add_reply(so_far: &mut Bits, reply: Bits) {
    so_far.wins |= reply.losses << 1;
    so_far.losses &= reply.wins << 1;
}

/// The moves of a position that other tables do not settle once and for all.
struct Node {
    number: u32,
    by_exits: Bits,
    kings: Vec<u32>,
    men: Vec<u32>,
    /// Into other tables, by the plies that the material count leaves there.
    running_on: Vec<Bits>,
}

/// What later tables need of a solved one.
struct Solved {
    fresh: Vec<Wdl>,
    /// With the idle count at 0, by the plies that the material count leaves.
    by_material: Vec<Bits>,
}

pub struct Solver {
    lists: Lists,
    solved: FxHashMap<TableId, Solved>,
}

impl Solver {
    pub fn new(variant: Variant) -> Solver {
        Solver { lists: Lists::new(variant.board()), solved: FxHashMap::default() }
    }

    /// A position's number in its table.
    fn number(&self, id: TableId, sides: [Pieces; 2]) -> usize {
        let slice = Slice::of(sides);
        let lists = self.lists.of_slice(slice).unwrap();
        let lengths = lists.map(|list| list.bands() * list.band_len(0));
        let [row, column] = [0, 1].map(|side| {
            let place = lists[side].place(sides[side]);
            place.band * lists[side].band_len(0) + place.offset
        });
        (usize::from(slice != id.first()) * lengths[0] + row) * lengths[1] + column
    }

    /// The positions of a table with Black to move, each with its number.
    pub fn positions(&self, id: TableId) -> Vec<(usize, Position)> {
        let mut positions = Vec::new();
        for slice in id.slices() {
            let lists = self.lists.of_slice(slice).unwrap();
            let [ours, theirs] =
                lists.map(|list| (0..list.bands()).flat_map(|band| list.iter(band)).collect::<Vec<_>>());
            for (&black, &other) in ours.iter().flat_map(|black| theirs.iter().map(move |other| (black, other))) {
                let white = other.turned(id.variant().board());
                if black.all() & white.all() == 0 {
                    positions.push((
                        self.number(id, [black, other]),
                        Position::black_to_move_unchecked(id.variant(), black, white),
                    ));
                }
            }
        }
        positions
    }

    /// It is none if the game is over.
    fn node(&self, id: TableId, number: usize, position: &Position) -> Option<Node> {
        let by_exits = Bits { wins: 0, losses: u128::MAX };
        let mut node =
            Node { number: number as u32, by_exits, kings: Vec::new(), men: Vec::new(), running_on: Vec::new() };
        let through = material_rule(id).map_or(Through::Nothing, |rule| rule.through);
        let mut has_move = false;
        position.for_each_route(|played| {
            has_move = true;
            let sides = position.play_unchecked(played).sides();
            if sides[0].all() == 0 {
                return add_reply(&mut node.by_exits, Bits::always(without_a_move(id)));
            }
            let table = id.of_slice(Slice::of(sides));
            let next = self.number(table, sides);
            if table == id {
                if played.converts() { &mut node.men } else { &mut node.kings }.push(next as u32);
            } else if through == Through::Everything || through == Through::Crownings && played.captured() == 0 {
                node.running_on.push(self.solved[&table].by_material[next]);
            } else {
                add_reply(&mut node.by_exits, Bits::always(self.solved[&table].fresh[next]));
            }
        });
        has_move.then_some(node)
    }

    /// Solves a table whose inputs are solved. `check` is shown each layer, with the plies that the material count leaves; and
    /// the last with none, if the table's positions may have no such count.
    pub fn solve(&mut self, id: TableId, positions: &[(usize, Position)], mut check: impl FnMut(Option<u16>, &[Bits])) {
        let limit = idle_limit(id.variant());
        let mut layer = vec![Bits::default(); positions.iter().map(|&(number, _)| number + 1).max().unwrap()];
        let mut nodes = Vec::new();
        for (number, position) in positions {
            match self.node(id, *number, position) {
                Some(node) => nodes.push(node),
                None => layer[*number] = Bits::always(without_a_move(id)),
            }
        }
        let rule = material_rule(id);
        let mut by_material = vec![Bits::default(); if rule.is_some() { layer.len() } else { 0 }];
        let mut is_stable = false;
        for left in 0.. {
            if let Some(rule) = rule.filter(|rule| left <= rule.limit) {
                check(Some(left), &layer);
                for (by_material, bits) in by_material.iter_mut().zip(&layer) {
                    by_material.wins |= (bits.wins >> limit & 1) << left;
                    by_material.losses |= (bits.losses >> limit & 1) << left;
                }
                if rule.starts && left == rule.limit {
                    break;
                }
            } else if is_stable {
                check(None, &layer);
                break;
            }
            let before = layer.clone();
            let left_after = rule.map_or(0, |rule| left.min(rule.limit));
            nodes.retain(|node| {
                let mut bits = node.by_exits;
                node.kings.iter().for_each(|&next| add_reply(&mut bits, before[next as usize]));
                node.men.iter().for_each(|&next| add_reply(&mut bits, Bits::always(before[next as usize].at(limit))));
                node.running_on.iter().for_each(|next| add_reply(&mut bits, Bits::always(next.at(left_after))));
                layer[node.number as usize] = bits;
                // More plies cannot add to what holds with one.
                (bits.wins | bits.losses) >> 1 & 1 == 0
            });
            is_stable = layer == before;
        }
        self.solved.insert(id, Solved { fresh: layer.iter().map(|bits| bits.at(limit)).collect(), by_material });
    }
}

fn without_a_move(id: TableId) -> Wdl {
    if id.variant().rules().giveaway { Wdl::Win } else { Wdl::Loss }
}
