//! The sets of a shape, as text.

use crate::jobs::Lines;
use crate::requests::DumpRequest;
use setrograde_formats::bridge::{Ending, Lengths, Level, Shape, Solution, Tables};
use setrograde_formats::{Error, Result};

const HEADING: &str = "\
# shape  each suit's lengths, from the leader clockwise; * marks trumps
# class  suit, class, and the ways to hold it: four hands from the leader, with relative ranks and x for a low card
# set    the class of each suit, tricks for the leader's side, and the number of endings";

/// Four holdings, such as `AQx Kx - x`, from the seats that hold the top cards.
fn holdings(lengths: Lengths, holders: &[u8]) -> String {
    let holding = |seat: usize| {
        let ranks = holders.iter().zip("AKQJT98765432".chars());
        let top_cards = ranks.filter(|(holder, _)| usize::from(**holder) == seat).map(|(_, rank)| rank);
        let cards: String = top_cards.chain(std::iter::repeat('x')).take(lengths.of(seat).into()).collect();
        if cards.is_empty() { "-".into() } else { cards }
    };
    [0, 1, 2, 3].map(holding).join(" ")
}

fn write(solution: &Solution, line: Lines) -> Result<()> {
    line(format_args!("shape\t{}", solution.shape))?;
    for (suit, classifier) in solution.classifiers.iter().enumerate() {
        for (class, patterns) in classifier.patterns().iter().enumerate() {
            let ways: Vec<String> = patterns.iter().map(|holders| holdings(classifier.lengths, holders)).collect();
            line(format_args!("class\t{suit}\t{class}\t{}", ways.join(" | ")))?;
        }
    }
    let sizes = solution.classifiers.map(|classifier| classifier.sizes());
    for classes in solution.cells() {
        let Some(tricks) = solution.cell(classes) else { continue };
        let endings: u128 = sizes.iter().zip(classes).map(|(sizes, class)| u128::from(sizes[class])).product();
        let [a, b, c, d] = classes;
        line(format_args!("set\t{a} {b} {c} {d}\t{tricks}\t{endings}"))?;
    }
    Ok(())
}

pub fn dump(tables: &Tables, request: &DumpRequest, line: Lines) -> Result<()> {
    // The heading waits for the first shape, so that a dump which fails at once writes nothing.
    let mut heading = Some(HEADING);
    let mut write_shape = |shape: &Shape| {
        tables.with_solution(shape, |solution| {
            if let Some(heading) = heading.take() {
                line(format_args!("{heading}"))?;
            }
            write(&solution, line)
        })?
    };
    match request.tricks {
        Some(tricks @ 1..=13) => {
            for level in [false, true].map(|trumps| Level { tricks, trumps }) {
                for shard in 0..level.prefixes().len() {
                    level.shapes(shard).iter().try_for_each(&mut write_shape)?;
                }
            }
            Ok(())
        }
        Some(tricks) => Err(Error::input(format!("a deal has no ending of {tricks} tricks: choose from 1 to 13"))),
        // A deal has dots between its suits, and a shape has none.
        None if request.part.position.contains('.') => {
            let ending = Ending::of(&request.part.bridge_position()?);
            write_shape(&ending.ok_or_else(|| Error::input("a trick is in progress"))?.shape())
        }
        None => write_shape(&request.part.position.parse()?),
    }
}
