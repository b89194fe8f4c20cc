//! Holds the moments of a trick in `docs/tour.md` true.

use super::*;
use crate::bridge::sets::long_suits::OnDemand;

/// Adds a row of the page's table for a moment, and for each that can follow it.
fn add_rows(solver: &mut ShapeSolver, smaller: &OnDemand, moment: Moment, played: &str, rows: &mut Vec<String>) {
    let place = solver.grid(moment, smaller).unwrap();
    let Grid { trees, tricks, .. } = solver.grids[place];
    let name = if played.is_empty() { " nothing" } else { played };
    let [spades, hearts, ..] = trees.map(Tree::classes);
    rows.push(format!("|{name} | {spades} × {hearts} | {} to {} |", tricks.fewest, tricks.most));
    for (suit, symbol) in [(0, '♠'), (1, '♥')] {
        let zones = if moment.is_over() { &[] } else { moment.zones(suit) };
        for &zone in zones {
            let arrow = match zone {
                Zone::Any => "",
                Zone::Above => "↑",
                Zone::Below => "↓",
            };
            add_rows(solver, smaller, moment.after(suit, zone), &format!("{played} {symbol}{arrow}"), rows);
        }
    }
}

#[test]
fn the_tour_has_the_real_grids_of_its_moments() {
    let start = Moment::start(&crate::tour::SHAPE.parse().unwrap());
    let mut real = Vec::new();
    add_rows(&mut ShapeSolver::new(Cpu::detect()), &OnDemand::new(Cpu::detect()), start, "", &mut real);

    let page = crate::tour::page();
    let table = page.lines().skip_while(|line| !line.starts_with("| Played |")).skip(2);
    let shown: Vec<&str> = table.take_while(|line| line.starts_with('|')).collect();
    assert!(shown.len() > 5, "the table is gone; its rows may be:\n{}", real.join("\n"));
    for row in shown {
        assert!(real.iter().any(|real| row.starts_with(real)), "{row} is not among:\n{}", real.join("\n"));
    }
}
