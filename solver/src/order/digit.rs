//! The small facts that a feature is made of.

/// One small fact, as a number below `base`.
#[derive(Clone, Copy)]
pub struct Digit {
    pub value: usize,
    pub base: usize,
}

impl Digit {
    #[inline(always)]
    pub fn new(value: usize, base: usize) -> Digit {
        Digit { value, base }
    }
}

#[inline(always)]
pub fn flag(is: bool) -> Digit {
    Digit::new(usize::from(is), 2)
}

/// Several facts as the bits of one digit, the first highest.
#[inline(always)]
pub fn flags<const N: usize>(facts: [bool; N]) -> Digit {
    Digit::new(facts.iter().fold(0, |bits, &is| 2 * bits + usize::from(is)), 1 << N)
}

#[inline(always)]
pub fn capped(count: i32, most: i32) -> Digit {
    Digit::new(count.min(most) as usize, most as usize + 1)
}
