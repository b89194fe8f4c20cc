//! A hash index over items kept elsewhere. Unlike a general map it can be emptied at a cost that follows its next use,
//! not its largest one, which matters when millions of tiny operations follow a huge one.

/// Mixes one more word into a hash.
#[inline(always)]
pub fn mix(hash: u64, word: u64) -> u64 {
    let product = u128::from(hash ^ word ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}

/// The hash of some numbers.
#[inline(always)]
pub fn mix_all(hash: u64, numbers: &[u32]) -> u64 {
    let (pairs, rest) = numbers.as_chunks();
    let hash = pairs.iter().fold(hash, |hash, &[a, b]| mix(hash, u64::from(a) << 32 | u64::from(b)));
    rest.iter().fold(hash, |hash, &last| mix(hash, last.into()))
}

/// Numbers items from 0 as they are first seen. Hashes only guide the search: items are always compared.
pub struct Slots {
    /// Half of an item's hash above its number plus one; 0 where empty.
    slots: Vec<u64>,
    items: u32,
}

impl Default for Slots {
    fn default() -> Slots {
        Slots { slots: vec![0; 16], items: 0 }
    }
}

impl Slots {
    /// Forgets every item, and makes room for about so many.
    #[inline]
    pub fn reset(&mut self, expected: usize) {
        self.slots.clear();
        self.slots.resize((4 * expected).clamp(16, 1 << 16).next_power_of_two(), 0);
        self.items = 0;
    }

    pub fn bytes(&self) -> usize {
        8 * self.slots.len()
    }

    /// `Ok` with the number of the item for which `is` holds, or `Err` with the number that a new one now has.
    #[inline(always)]
    pub fn find(&mut self, hash: u64, is: impl Fn(usize) -> bool) -> Result<u32, u32> {
        let hash = hash >> 32;
        let mask = self.slots.len() - 1;
        let mut place = hash as usize & mask;
        while self.slots[place] != 0 {
            let number = self.slots[place] as u32 - 1;
            if self.slots[place] >> 32 == hash && is(number as usize) {
                return Ok(number);
            }
            place = (place + 1) & mask;
        }
        self.items += 1;
        self.slots[place] = hash << 32 | u64::from(self.items);
        if self.items as usize * 2 > mask {
            self.grow();
        }
        Err(self.items - 1)
    }

    #[cold]
    fn grow(&mut self) {
        let mut slots = vec![0; self.slots.len() * if self.slots.len() < 1 << 16 { 4 } else { 2 }];
        let mask = slots.len() - 1;
        for &slot in self.slots.iter().filter(|&&slot| slot != 0) {
            let mut place = (slot >> 32) as usize & mask;
            while slots[place] != 0 {
                place = (place + 1) & mask;
            }
            slots[place] = slot;
        }
        self.slots = slots;
    }
}
