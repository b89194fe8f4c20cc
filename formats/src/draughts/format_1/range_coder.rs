//! Binary arithmetic decoding with odds that learn.

/// The chance of a 1 in 4096ths, with four more bits, and how many decisions it has seen.
#[derive(Clone, Copy)]
pub struct Odds {
    chance: u16,
    seen: u8,
}

impl Odds {
    pub const EVEN: Odds = Odds { chance: 1 << 15, seen: 0 };

    /// The first decisions teach the most.
    #[inline(always)]
    fn learn(&mut self, bit: bool) {
        let rate = (self.seen + 2).ilog2();
        self.chance = if bit { self.chance + (!self.chance >> rate) } else { self.chance - (self.chance >> rate) };
        self.seen = (self.seen + 1).min(62);
    }
}

pub struct Decoder<'a> {
    low: u32,
    high: u32,
    number: u32,
    bytes: std::slice::Iter<'a, u8>,
}

impl Decoder<'_> {
    pub fn new(bytes: &[u8]) -> Decoder<'_> {
        let mut bytes = bytes.iter();
        let number = u32::from_be_bytes([(); 4].map(|()| bytes.next().copied().unwrap_or(0)));
        Decoder { low: 0, high: u32::MAX, number, bytes }
    }

    #[inline(always)]
    pub fn bit(&mut self, odds: &mut Odds) -> bool {
        // The last number of the range that stands for a 1.
        let split = self.low + ((u64::from(self.high - self.low) * u64::from(odds.chance >> 4 | 1)) >> 12) as u32;
        let bit = self.number <= split;
        if bit {
            self.high = split;
        } else {
            self.low = split + 1;
        }
        while (self.low ^ self.high) >> 24 == 0 {
            self.number = self.number << 8 | self.bytes.next().map_or(0, |&byte| byte.into());
            self.low <<= 8;
            self.high = self.high << 8 | 255;
        }
        odds.learn(bit);
        bit
    }
}
