//! The whole command line of setrograde, with every chess ending of up to four men.
//!
//! The men attack as `cozy-chess` says, and the tests compare every move with its own. There is no castling, and no rule of fifty moves.

mod index;
mod material;
mod moves;
mod position;
#[cfg(test)]
mod tests;
mod text;

use material::MATERIALS;
use position::Position;
use setrograde::catalogue::Catalogue;
use setrograde::finite::Game;
use std::process::ExitCode;

/// A table has one material, with either colour having either part of it, and either to move.
#[derive(Clone)]
struct Chess;

impl Game for Chess {
    type Position = Position;
    const NAME: &'static str = "chess";
    const UNMOVES: bool = true;

    fn tables(&self) -> usize {
        MATERIALS.len()
    }

    fn table_name(&self, table: usize) -> String {
        MATERIALS[table].name()
    }

    fn size(&self, table: usize) -> u64 {
        index::size(MATERIALS[table])
    }

    fn inputs(&self, table: usize) -> Vec<usize> {
        let after = MATERIALS[table].successors();
        (0..table).filter(|&earlier| after.contains(&MATERIALS[earlier])).collect()
    }

    #[inline(always)]
    fn position(&self, table: usize, index: u64) -> Option<Position> {
        index::position(table, index)
    }

    #[inline]
    fn table(&self, position: &Position) -> usize {
        position.table.into()
    }

    #[inline]
    fn index(&self, position: &Position) -> u64 {
        position.entry.into()
    }

    #[inline(always)]
    fn moves(&self, position: &Position, mut each: impl FnMut(Position, i8)) {
        position.for_each_move(
            #[inline(always)]
            |_, next| each(next, 0),
        );
    }

    /// Mate loses, and stalemate draws.
    fn terminal(&self, position: &Position) -> i8 {
        -i8::from(position.is_in_check(position.mover))
    }

    #[inline(always)]
    fn unmoves(&self, position: &Position, each: impl FnMut(Position)) {
        position.for_each_unmove(each);
    }

    fn describe(&self, position: &Position) -> String {
        position.to_string()
    }
}

fn main() -> setrograde::Result<ExitCode> {
    Ok(setrograde::run_command_line("chess", Catalogue::standard().with(Chess)?))
}
