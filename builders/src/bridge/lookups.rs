//! The operations of a setrograde build, counted so that threads, memory and restarts make no difference.
//!
//! An operation is a look-up in the tables of one trick fewer. Retrograde analysis makes one for each trick that its search
//! of an ending plays out. Setrograde makes one for each way that a trick of a shape can end, and it serves every ending of
//! the shape. Whether the solver remembers it from another shape is a matter of luck, so it counts either way.

use setrograde_formats::bridge::Shape;

/// The ways that a trick can end: which suit each seat plays, and who wins.
pub(super) fn of_shape(shape: &Shape) -> u64 {
    let suits = shape.suits();
    let suits_held = [0, 1, 2, 3].map(|seat| suits.iter().filter(|suit| suit.of(seat) > 0).count() as u64);
    let can_ruff = |seat: usize| shape.trumps().is_some_and(|trumps| suits[trumps].of(seat) > 0);
    let mut ways = 0;
    for led in suits.iter().filter(|suit| suit.of(0) > 0) {
        let void = || (1..4).filter(|&seat| led.of(seat) == 0);
        // If nobody ruffs, any seat that follows may win.
        let discards: u64 = void().map(|seat| suits_held[seat] - u64::from(can_ruff(seat))).product();
        ways += discards * (4 - void().count() as u64);
        // Any seat that ruffs may win, whatever the others play.
        for winner in void().filter(|&seat| can_ruff(seat)) {
            ways += void().filter(|&seat| seat != winner).map(|seat| suits_held[seat]).product::<u64>();
        }
    }
    ways
}

#[cfg(test)]
mod tests {
    use super::*;
    use setrograde_formats::bridge::Level;

    fn by_listing(shape: &Shape) -> u64 {
        let suits = shape.suits();
        let mut ways = 0;
        for played in (0..256).map(|trick: usize| [0, 2, 4, 6].map(|shift| trick >> shift & 3)) {
            let led = played[0];
            let is_legal =
                |seat: usize| suits[played[seat]].of(seat) > 0 && (played[seat] == led || suits[led].of(seat) == 0);
            if (0..4).all(is_legal) {
                let winning = shape.trumps().filter(|trumps| played.contains(trumps)).unwrap_or(led);
                ways += played.iter().filter(|&&suit| suit == winning).count() as u64;
            }
        }
        ways
    }

    #[test]
    fn the_count_is_that_of_a_list_of_every_trick() {
        for level in Level::up_to(3) {
            for shape in (0..level.prefixes().len()).flat_map(|shard| level.shapes(shard)) {
                assert_eq!(of_shape(&shape), by_listing(&shape), "{shape}");
            }
        }
    }
}
