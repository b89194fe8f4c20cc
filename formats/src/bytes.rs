//! Numbers and strings as they are stored. Every read is checked, since every stored number is untrusted.

use crate::error::{Malformed, ensure};

const SHORT: Malformed = Malformed("the data ends too soon");

/// Appends a number, seven bits a byte, lowest first.
#[inline]
pub fn put_number(out: &mut Vec<u8>, number: u64) {
    if number < 128 { out.push(number as u8) } else { put_wide(out, number.into()) }
}

/// As [`put_number`], for counts that can pass 64 bits.
pub fn put_wide(out: &mut Vec<u8>, mut number: u128) {
    while number >= 128 {
        out.push(number as u8 | 128);
        number >>= 7;
    }
    out.push(number as u8);
}

/// Appends a length and that many bytes.
pub fn put_string(out: &mut Vec<u8>, bytes: &[u8]) {
    put_number(out, bytes.len() as u64);
    out.extend_from_slice(bytes);
}

/// The bytes not yet read.
#[derive(Clone, Copy, Debug)]
pub struct Cursor<'a>(pub &'a [u8]);

/// Each method fails if the bytes run out or the number is out of range.
#[allow(missing_docs)]
impl<'a> Cursor<'a> {
    #[inline]
    pub fn take(&mut self, count: usize) -> Result<&'a [u8], Malformed> {
        self.0.split_off(..count).ok_or(SHORT)
    }

    #[inline]
    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], Malformed> {
        self.take(N)?.try_into().map_err(|_| SHORT)
    }

    #[inline]
    pub fn number(&mut self) -> Result<u64, Malformed> {
        if let [byte @ 0..128, rest @ ..] = self.0 {
            self.0 = rest;
            return Ok(u64::from(*byte));
        }
        self.wide()?.try_into().map_err(|_| Malformed("a number is too large"))
    }

    /// At most 112 bits, so that sums of many such numbers cannot overflow.
    pub fn wide(&mut self) -> Result<u128, Malformed> {
        let mut number = 0;
        for shift in (0..112).step_by(7) {
            let [byte] = self.array()?;
            number |= u128::from(byte & 127) << shift;
            if byte < 128 {
                return Ok(number);
            }
        }
        Err(Malformed("a number is too long"))
    }

    #[inline]
    pub fn at_most(&mut self, limit: usize) -> Result<usize, Malformed> {
        let number = self.number()?;
        ensure(number <= limit as u64, "a number is out of range")?;
        Ok(number as usize)
    }

    /// A count of things that each take at least a byte of what follows, so it is safe to allocate from.
    #[inline]
    pub fn count(&mut self) -> Result<usize, Malformed> {
        self.at_most(self.0.len())
    }

    pub fn string(&mut self) -> Result<&'a [u8], Malformed> {
        let length = self.count()?;
        self.take(length)
    }

    pub fn text(&mut self) -> Result<&'a str, Malformed> {
        std::str::from_utf8(self.string()?).map_err(|_| Malformed("a name is not UTF-8"))
    }

    pub fn end(&self) -> Result<(), Malformed> {
        ensure(self.0.is_empty(), "there are bytes left over")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_come_back_and_bad_ones_are_refused() {
        for number in [0, 127, 128, 300, u64::MAX] {
            let mut bytes = Vec::new();
            put_number(&mut bytes, number);
            assert_eq!(Cursor(&bytes).number(), Ok(number));
            assert!(Cursor(&bytes[..bytes.len() - 1]).number().is_err());
        }
        assert!(Cursor(&[255; 40]).wide().is_err());
        assert!(Cursor(&[9, 1, 2]).string().is_err());
    }
}
