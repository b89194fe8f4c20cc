//! The sets of a shape, as text.

use crate::commands::dump::Arguments;
use crate::output::Output;
use setrograde::formats::bridge::{Ending, Lengths, Level, Shape, Solution, Tables};
use setrograde::{Error, Result};

const HEADING: &str = "\
# shape  each suit's lengths, from the leader clockwise; * marks trumps
# class  suit, class, and the ways to hold it: four hands from the leader, with relative ranks and x for a low card
# set    the class of each suit, tricks for the leader's side, and the number of endings";

/// Four holdings, such as `AQx Kx - x`, from the holders of the top cards.
fn holdings(lengths: Lengths, top: &[u8]) -> String {
    let holding = |seat: usize| {
        let held = top.iter().zip("AKQJT98765432".chars()).filter(|(holder, _)| usize::from(**holder) == seat);
        let cards: String =
            held.map(|(_, rank)| rank).chain(std::iter::repeat('x')).take(lengths.of(seat).into()).collect();
        if cards.is_empty() { "-".into() } else { cards }
    };
    [0, 1, 2, 3].map(holding).join(" ")
}

fn write(solution: &Solution, output: &mut Output) -> Result<()> {
    output.line(format_args!("shape\t{}", solution.shape))?;
    for (suit, classifier) in solution.classifiers.iter().enumerate() {
        for (class, patterns) in classifier.patterns().iter().enumerate() {
            let ways: Vec<String> = patterns.iter().map(|top| holdings(classifier.lengths, top)).collect();
            output.line(format_args!("class\t{suit}\t{class}\t{}", ways.join(" | ")))?;
        }
    }
    let sizes = solution.classifiers.map(|classifier| classifier.sizes());
    for (classes @ [a, b, c, d], tricks) in solution.cells().filter_map(|cell| Some((cell, solution.cell(cell)?))) {
        let endings: u128 = sizes.iter().zip(classes).map(|(sizes, class)| u128::from(sizes[class])).product();
        output.line(format_args!("set\t{a} {b} {c} {d}\t{tricks}\t{endings}"))?;
    }
    Ok(())
}

pub fn dump(tables: &Tables, arguments: &Arguments, output: &mut Output) -> Result<()> {
    let mut heading = Some(HEADING);
    let mut write_shape = |shape: &Shape| {
        tables.with_solution(shape, |solution| {
            heading.take().into_iter().try_for_each(|heading| output.line(heading))?;
            write(&solution, output)
        })?
    };
    let Arguments { part, tricks, strain, leader, .. } = arguments;
    match (part.as_deref().unwrap_or_default(), *tricks) {
        (_, Some(tricks)) => [false, true].map(|trumps| Level { tricks, trumps }).into_iter().try_for_each(|level| {
            (0..level.prefixes().len()).try_for_each(|shard| level.shapes(shard).iter().try_for_each(&mut write_shape))
        }),
        (deal, None) if deal.contains('.') => {
            let ending = Ending::of(&super::position(deal, strain.as_deref(), leader.as_deref(), None)?);
            write_shape(&ending.ok_or_else(|| Error::input("a trick is in progress"))?.shape())
        }
        (shape, None) => write_shape(&shape.parse()?),
    }
}
