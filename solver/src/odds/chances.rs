//! From a count of layouts to chances, with their error bars.

/// So many standard errors on each side hold the truth 95 times in 100.
const SPREAD: f64 = 1.96;

/// How many layouts give each number of tricks, from none.
pub type Histogram = [u64; 14];

/// The double-dummy chances of one side. Each list is for at least 1 trick, at least 2, and so on to all that are left.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Chances {
    /// In how many of the layouts, or of the samples.
    pub counts: Vec<u64>,
    /// The same as a fraction.
    pub at_least: Vec<f64>,
    /// The ends of each fraction's 95% interval, by Wilson's formula. Both are the fraction itself where that is exact.
    pub intervals: Vec<[f64; 2]>,
    /// The mean of the tricks.
    pub mean: f64,
    /// The mean's 95% interval reaches so far to each side. It is 0 where the mean is exact.
    pub mean_error: f64,
}

/// Unlike a standard error, this does not shrink to nothing when every sample agrees.
fn wilson_interval(fraction: f64, samples: f64) -> [f64; 2] {
    let pull = SPREAD * SPREAD / samples;
    let middle = (fraction + pull / 2.0) / (1.0 + pull);
    let reach = (pull * fraction * (1.0 - fraction) + pull * pull / 4.0).sqrt() / (1.0 + pull);
    [(middle - reach).clamp(0.0, fraction), (middle + reach).clamp(fraction, 1.0)]
}

impl Chances {
    pub(super) fn new(histogram: &Histogram, tricks: u8, is_exact: bool) -> Chances {
        let total = histogram.iter().sum::<u64>() as f64;
        let counts: Vec<u64> = (1..=usize::from(tricks)).map(|least| histogram[least..].iter().sum()).collect();
        let at_least: Vec<f64> = counts.iter().map(|&count| count as f64 / total).collect();
        let interval = |&fraction: &f64| if is_exact { [fraction; 2] } else { wilson_interval(fraction, total) };
        let intervals = at_least.iter().map(interval).collect();

        let mean = counts.iter().sum::<u64>() as f64 / total;
        let square = |(tricks, &count): (usize, &u64)| count as f64 * (tricks as f64 - mean).powi(2);
        let squares: f64 = histogram.iter().enumerate().map(square).sum();
        let mean_error = match total {
            _ if is_exact => 0.0,
            // One sample says nothing of the spread.
            ..2.0 => tricks.into(),
            _ => SPREAD * (squares / (total - 1.0) / total).sqrt(),
        };
        Chances { counts, at_least, intervals, mean, mean_error }
    }
}
