//! A deal just as programs write it, which is read in one pass. Batches and files have millions of those.

use crate::bridge::{Deal, Seat};

/// What a letter stands for: a rank's bit, or else none.
const RANK_BITS: [u16; 256] = {
    let mut bits = [0; 256];
    let letters = b"23456789TJQKA";
    let mut place = 0;
    while place < letters.len() {
        bits[letters[place] as usize] = 4 << place;
        place += 1;
    }
    bits
};

/// What comes between the 16 holdings, in order.
const SEPARATORS: &[u8; 15] = b"... ... ... ...";

/// The deal of a text such as `N:KJ..5. QT...T 5..A.9 97.9..`, where no hand is empty. For any other text, right or wrong,
/// it gives `None`.
pub fn exact_pbn(text: &str) -> Option<Deal> {
    let [first, b':', letters @ ..] = text.as_bytes() else { return None };
    let first = Seat::ALL[b"NESW".iter().position(|seat| seat == first)?];
    if letters.len() > 52 + SEPARATORS.len() {
        return None;
    }

    // The loop has no branch, since holdings have all lengths. So what it finds is checked afterwards.
    let mut holdings = [0; 16];
    let mut separators = [0; 16];
    let mut count = 0;
    for &letter in letters {
        let bit = RANK_BITS[usize::from(letter)];
        holdings[count % 16] |= bit;
        separators[count % 16] = letter;
        count += usize::from(bit == 0);
    }
    let mut hands = [0; 4];
    for (place, suits) in holdings.as_chunks::<4>().0.iter().enumerate() {
        hands[first.after(place) as usize] = suits.iter().rfold(0, |hand, &holding| hand << 16 | u64::from(holding));
    }
    let cards = hands.iter().fold(0, |all, hand| all | hand).count_ones() as usize;
    let is_exact = count == SEPARATORS.len() && separators.starts_with(SEPARATORS) && count + cards == letters.len();
    if is_exact && !hands.contains(&0) { Deal::from_bits(hands).ok() } else { None }
}

#[cfg(test)]
mod tests {
    use super::super::read_hands;
    use super::*;
    use crate::bridge::Cards;

    #[test]
    fn it_agrees_with_the_reader_of_all_notations_on_deals_and_on_slips() {
        let random = &mut fastrand::Rng::with_seed(1);
        let mut pack: Vec<_> = Cards::PACK.iter().collect();
        let mut slips_read = 0;
        for _ in 0..3000 {
            random.shuffle(&mut pack);
            let tricks = random.usize(1..=13);
            let deal = Deal::new([0, 1, 2, 3].map(|seat| pack[13 * seat..][..tricks].iter().copied().collect()));
            let mut text = deal.as_ref().unwrap().to_string();
            assert_eq!(exact_pbn(&text), deal.ok());

            let place = random.usize(..text.len());
            let slip =
                random.choice([".", " ", "", "x", "A", "2", "10", "E", "W", "-", ":", "\t", "...", "♠"]).unwrap();
            text.replace_range(place..place + random.usize(..2), slip);
            if let Some(read) = exact_pbn(&text) {
                assert_eq!(read_hands(&text).unwrap().deal(), Some(read), "{text}");
                slips_read += 1;
            }
        }
        assert!(slips_read > 100, "{slips_read}");
    }
}
