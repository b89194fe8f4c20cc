//! The value of an unstored position whose search has grown too long. It takes no stack, and remembers each position.
//!
//! It asks "can this side force a win?" of each side in turn. Every position is taken not to be won until that is shown, so
//! endless play is a draw. Where the *attacker* moves, all moves are followed, and one that is won will do. Where the
//! *defender* moves, one move is followed, and the next is tried only if that proves to be lost. When nothing is left to
//! look at, the defender can stay for ever among the positions that are not won.
//!
//! Each unstored position is looked at once, and once more for each of its moves that proves to be won.

use super::stored::{Kind, without_a_move};
use super::{Colour, Draughts, Position, Wdl};
use crate::Result;
use std::cell::Cell;
use std::collections::{HashMap, VecDeque};

struct Node {
    position: Position,
    is_won: bool,
    /// The latest of the edges that lead to it.
    last_edge: Option<usize>,
}

/// That a node waits to hear whether another is won.
struct Edge {
    from: usize,
    /// The edge to the same node that was added before it.
    earlier: Option<usize>,
}

#[derive(Default)]
struct Graph {
    numbers: HashMap<Position, usize>,
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    to_look_at: VecDeque<usize>,
    /// The unstored successors of the node in hand that are not yet won.
    open: Vec<Position>,
}

thread_local! {
    /// Kept for its memory, so that a warm thread does not allocate.
    static GRAPH: Cell<Graph> = Cell::default();
}

/// The exact value. `reads` counts the stored values that it reads.
#[cold]
pub(super) fn value(tables: Draughts, position: &Position, reads: &Cell<u32>) -> Result<Wdl> {
    let mut graph = GRAPH.try_with(Cell::take).unwrap_or_default();
    let mut is_won_by = |attacker| graph.is_won(&Question { tables, attacker, reads }, position);
    let value = match is_won_by(position.mover()) {
        Ok(false) => is_won_by(!position.mover()).map(|is_lost| if is_lost { Wdl::Loss } else { Wdl::Draw }),
        won => won.map(|_| Wdl::Win),
    };
    let _ = GRAPH.try_with(|kept| kept.set(graph));
    value
}

struct Question<'a> {
    tables: Draughts<'a>,
    attacker: Colour,
    reads: &'a Cell<u32>,
}

impl Question<'_> {
    /// Whether a value for the side to move is a win for the attacker.
    fn is_won(&self, position: &Position, value: Wdl) -> bool {
        value == if position.mover() == self.attacker { Wdl::Win } else { Wdl::Loss }
    }

    /// Whether the attacker wins, if the position is stored.
    fn stored(&self, position: &Position) -> Result<Option<bool>> {
        let value = self.tables.stored(position, Kind::of(position))?;
        self.reads.set(self.reads.get().saturating_add(value.is_some().into()));
        Ok(value.map(|value| self.is_won(position, value)))
    }
}

impl Graph {
    fn is_won(&mut self, question: &Question, root: &Position) -> Result<bool> {
        self.numbers.clear();
        self.nodes.clear();
        self.edges.clear();
        self.to_look_at.clear();
        self.number_of(*root);
        while !self.nodes[0].is_won
            && let Some(number) = self.to_look_at.pop_front()
        {
            if !self.nodes[number].is_won && self.look_at(question, number)? {
                self.nodes[number].is_won = true;
                let edges = std::iter::successors(self.nodes[number].last_edge, |&edge| self.edges[edge].earlier);
                self.to_look_at.extend(edges.map(|edge| self.edges[edge].from));
            }
        }
        Ok(self.nodes[0].is_won)
    }

    /// A position that is new is added, to be looked at.
    fn number_of(&mut self, position: Position) -> usize {
        *self.numbers.entry(position).or_insert_with(|| {
            self.to_look_at.push_back(self.nodes.len());
            self.nodes.push(Node { position, is_won: false, last_edge: None });
            self.nodes.len() - 1
        })
    }

    /// Whether a node is won by what is known now. If it may yet be, it waits for the successors that could make it so.
    fn look_at(&mut self, question: &Question, number: usize) -> Result<bool> {
        let position = self.nodes[number].position;
        let is_attackers = position.mover() == question.attacker;
        let mut has_move = false;
        // Whether some move gives the mover what it wants: the attacker a win, or the defender anything else.
        let mut is_decided = Ok(false);
        self.open.clear();
        position.for_each_route(|played| {
            has_move = true;
            if !matches!(is_decided, Ok(false)) {
                return;
            }
            let next = position.play_unchecked(played);
            is_decided = question.stored(&next).map(|stored| match stored {
                Some(is_won) => is_won == is_attackers,
                None if self.numbers.get(&next).is_some_and(|&known| self.nodes[known].is_won) => is_attackers,
                None => {
                    self.open.push(next);
                    false
                }
            });
        });
        if !has_move {
            return Ok(question.is_won(&position, without_a_move(&position)));
        } else if is_decided? {
            return Ok(is_attackers);
        }
        let followed = if is_attackers { self.open.len() } else { self.open.len().min(1) };
        for successor in 0..followed {
            let next = self.number_of(self.open[successor]);
            let earlier = self.nodes[next].last_edge.replace(self.edges.len());
            self.edges.push(Edge { from: number, earlier });
        }
        Ok(!is_attackers && self.open.is_empty())
    }
}
