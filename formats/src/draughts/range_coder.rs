//! Binary arithmetic coding with odds that learn.

/// The chance of a 1 in 4096ths, with four more bits, and how many decisions it has seen.
#[derive(Clone, Copy)]
pub struct Odds(u16, u8);

impl Odds {
    pub const EVEN: Odds = Odds(1 << 15, 0);

    /// The last number of the range that stands for a 1.
    #[inline(always)]
    fn split(self, low: u32, high: u32) -> u32 {
        low + ((u64::from(high - low) * u64::from(self.0 >> 4 | 1)) >> 12) as u32
    }

    /// The first decisions teach the most.
    #[inline(always)]
    fn learn(&mut self, bit: bool) {
        let rate = (self.1 + 2).ilog2();
        let chance = if bit { self.0 + (!self.0 >> rate) } else { self.0 - (self.0 >> rate) };
        *self = Odds(chance, (self.1 + 1).min(62));
    }
}

/// Writes or reads decisions, so that one model serves both ways.
pub trait Coder {
    /// The decision: `wanted` when writing.
    fn bit(&mut self, odds: &mut Odds, wanted: bool) -> bool;
}

pub struct Encoder {
    range: (u32, u32),
    bytes: Vec<u8>,
}

#[inline(always)]
fn narrow((low, high): &mut (u32, u32), split: u32, bit: bool, mut shift_out: impl FnMut(u8)) {
    (*low, *high) = if bit { (*low, split) } else { (split + 1, *high) };
    while (*low ^ *high) >> 24 == 0 {
        shift_out((*low >> 24) as u8);
        (*low, *high) = (*low << 8, *high << 8 | 255);
    }
}

impl Encoder {
    pub fn new() -> Encoder {
        Encoder { range: (0, u32::MAX), bytes: Vec::new() }
    }

    pub fn finish(mut self) -> Vec<u8> {
        // Followed by zeros, this byte lies in the range.
        self.bytes.push((self.range.1 >> 24) as u8);
        self.bytes.shrink_to_fit();
        self.bytes
    }
}

impl Coder for Encoder {
    #[inline(always)]
    fn bit(&mut self, odds: &mut Odds, wanted: bool) -> bool {
        let split = odds.split(self.range.0, self.range.1);
        narrow(&mut self.range, split, wanted, |byte| self.bytes.push(byte));
        odds.learn(wanted);
        wanted
    }
}

pub struct Decoder<'a> {
    range: (u32, u32),
    number: u32,
    bytes: std::slice::Iter<'a, u8>,
}

impl Decoder<'_> {
    pub fn new(bytes: &[u8]) -> Decoder<'_> {
        let mut bytes = bytes.iter();
        let number = u32::from_be_bytes([(); 4].map(|()| bytes.next().copied().unwrap_or(0)));
        Decoder { range: (0, u32::MAX), number, bytes }
    }
}

impl Coder for Decoder<'_> {
    #[inline(always)]
    fn bit(&mut self, odds: &mut Odds, _: bool) -> bool {
        let split = odds.split(self.range.0, self.range.1);
        let bit = self.number <= split;
        narrow(&mut self.range, split, bit, |_| {
            self.number = self.number << 8 | self.bytes.next().map_or(0, |&byte| byte.into())
        });
        odds.learn(bit);
        bit
    }
}
