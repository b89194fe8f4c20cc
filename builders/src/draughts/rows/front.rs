//! One side's part in finding the positions that an attacker wins.
//!
//! A cell is *decided* once the attacker is known to win it, whoever is to move. Each side keeps its own *open* cells,
//! and what it has *heard* of the other side's decided ones. In a *step* it decides what follows from that, and the
//! other side then hears the news. The attacker needs one move to a decided cell. The defender is decided when it has no
//! move to any other.
//!
//! # Example
//!
//! A row is open in eight columns. It has a move to row 1, by square s, and one to row 2, by square t:
//!
//! ```text
//! the opponent's placement     a b c d e f g h
//! heard of row 1               0 1 1 0 1 0 0 1
//! s is free                    1 1 0 1 1 1 0 1
//! heard of row 2               0 0 1 0 1 1 0 0
//! t is free                    1 0 1 1 1 1 0 1
//!
//! decided, for an attacker     0 1 1 0 1 1 0 1     some move is free, and leads to a 1
//! decided, for a defender      0 1 1 0 1 0 1 0     no move is free and leads to a 0; in g there is none at all
//! ```
//!
//! A face is cut into [`Panel`]s of 256 columns, which threads take apart. [`panel`](super::panel) has the kernel of a
//! step, and [`news`](super::news) that of hearing, each beside its plain twin.

use super::columns::Columns;
use super::news::hear;
use super::panel::{Panel, Role};
use super::steps::Steps;
use crate::Cpu;
use crate::draughts::bits::LANE_WORDS;
use rayon::prelude::*;
use setrograde_games::draughts::Rules;

/// A thread takes at least so many lanes at a time.
const LEAST_SHARE: usize = 1 << 16;

/// One face of a tile during an attack.
pub struct Front<'a> {
    cpu: Cpu,
    steps: &'a Steps,
    flying_kings: bool,
    pub role: Role,
    pub panels: Vec<Panel>,
}

impl<'a> Front<'a> {
    /// With no open cell yet. `steps` are those of its rows, and its columns are one band of `columns`.
    pub fn new(cpu: Cpu, rules: &Rules, role: Role, steps: &'a Steps, columns: &Columns, band: usize) -> Front<'a> {
        let words = columns.band(band);
        let panel = |first_word| Panel::new(steps.forward.rows(), columns.free(rules.board, band, first_word));
        let panels = (0..words.len()).step_by(LANE_WORDS).map(panel).collect();
        Front { cpu, steps, flying_kings: rules.flying_kings, role, panels }
    }

    /// The same front, which leaves this one with no panels.
    pub fn take(&mut self) -> Front<'a> {
        Front { panels: std::mem::take(&mut self.panels), ..*self }
    }

    /// Shows `work` each panel and its number, on several threads if there is enough to do. Returns the sum.
    fn for_each_panel(&mut self, work: &(dyn Fn(usize, &mut Panel) -> u64 + Sync)) -> u64 {
        let share = LEAST_SHARE.div_ceil(self.steps.forward.rows());
        if self.panels.len() < 2 * share {
            return self.panels.iter_mut().enumerate().map(|(number, panel)| work(number, panel)).sum();
        }
        self.panels.par_iter_mut().enumerate().with_min_len(share).map(|(number, panel)| work(number, panel)).sum()
    }

    /// Has the next step look at every row.
    pub fn look_at_all(&mut self) {
        self.panels.iter_mut().for_each(|panel| panel.stale.fill(u64::MAX));
    }

    /// Decides what can be decided from what it has heard. Returns how many rows of panels it looked at.
    pub fn step(&mut self) -> u64 {
        let Front { cpu, steps, flying_kings, role, .. } = *self;
        self.for_each_panel(&|_, panel| panel.step(cpu, &steps.forward, flying_kings, role))
    }

    /// Whether the last step decided anything.
    pub fn has_news(&self) -> bool {
        self.panels.iter().any(|panel| !panel.news.is_empty())
    }

    /// Takes in what the other side's last step decided.
    pub fn hear(&mut self, other: &Front) {
        let Front { cpu, steps, .. } = *self;
        if other.has_news() {
            self.for_each_panel(&|number, panel| {
                hear(cpu, panel, number, &other.panels, steps.backward());
                0
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draughts::bits::NO_BITS;
    use crate::draughts::rows::steps::{Step, StepLists};

    #[test]
    fn the_example_decides_differently_for_each_role() {
        // Written as above, with column a first.
        let lane = |columns: u8| [columns.reverse_bits().into(), 0, 0, 0];
        let mut free = Box::new([NO_BITS; 64]);
        free[0] = lane(0b1101_1101);
        free[1] = lane(0b1011_1101);
        let steps = StepLists::of_rows([vec![Step::new(1, 0, false), Step::new(2, 1, false)], vec![], vec![]]);
        for (role, decided) in [(Role::Attacker, 0b0110_1101), (Role::Defender, 0b0110_1010)] {
            let mut panel = Panel::new(3, free.clone());
            panel.open[0] = lane(0b1111_1111);
            panel.heard[1] = lane(0b0110_1001);
            panel.heard[2] = lane(0b0010_1100);
            panel.look_again(0);
            panel.step(Cpu::detect(), &steps, false, role);
            assert_eq!(panel.news[0].cells, lane(decided));
            assert_eq!(panel.open[0], lane(!decided));
        }
    }
}
