//! From a count of layouts to chances, with their error bars.

/// So many standard errors on each side hold the truth 95 times in 100.
const SPREAD: f64 = 1.96;
/// Weights are added in an order that depends on the threads and the tables, which must not show in an answer.
const PRECISION: f64 = 1e12;

/// The layouts that give each number of tricks, from none.
#[derive(Clone, Copy, Default)]
pub struct Histogram {
    counts: [u64; 14],
    weights: [f64; 14],
}

impl Histogram {
    pub fn add(&mut self, tricks: u8, count: u64, weight: f64) {
        self.counts[usize::from(tricks)] += count;
        self.weights[usize::from(tricks)] += weight;
    }

    pub fn merge(&mut self, other: &Histogram) {
        (0..14).for_each(|tricks| self.add(tricks as u8, other.counts[tricks], other.weights[tricks]));
    }
}

/// The double-dummy chances of one side. Each list is for at least 1 trick, at least 2, and so on to all that are left.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Chances {
    /// In how many of the layouts, or of the samples.
    pub counts: Vec<u64>,
    /// The chance of that. It is their share, unless restricted choice makes some layouts likelier than others.
    pub at_least: Vec<f64>,
    /// The ends of each chance's 95% interval, by Wilson's formula. Both are the chance itself where that is exact.
    pub intervals: Vec<[f64; 2]>,
    /// The mean of the tricks.
    pub mean: f64,
    /// The mean's 95% interval reaches so far to each side. It is 0 where the mean is exact.
    pub mean_error: f64,
}

/// A mean over layouts.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mean {
    /// The mean.
    pub value: f64,
    /// Its 95% interval reaches so far to each side. It is 0 where the mean is exact.
    pub error: f64,
}

/// One sum of weights over another.
pub fn ratio(part: f64, whole: f64) -> f64 {
    let are_counts = part.fract() == 0.0 && whole.fract() == 0.0;
    if are_counts { part / whole } else { (part / whole * PRECISION).round() / PRECISION }
}

/// Unlike a standard error, this does not shrink to nothing when every sample agrees.
pub fn wilson_interval(fraction: f64, samples: f64) -> [f64; 2] {
    let pull = SPREAD * SPREAD / samples;
    let middle = (fraction + pull / 2.0) / (1.0 + pull);
    let reach = (pull * fraction * (1.0 - fraction) + pull * pull / 4.0).sqrt() / (1.0 + pull);
    [(middle - reach).clamp(0.0, fraction), (middle + reach).clamp(fraction, 1.0)]
}

impl Mean {
    /// Of values, each with its weight. A sample weighs 1. `range` is the error of a single sample, which says nothing of
    /// the spread.
    pub(super) fn new(weighted: impl Iterator<Item = (f64, f64)> + Clone, is_exact: bool, range: f64) -> Mean {
        let sum = |term: &dyn Fn(f64) -> f64| weighted.clone().map(|(value, weight)| weight * term(value)).sum::<f64>();
        let total = sum(&|_| 1.0);
        let mean = ratio(sum(&|value| value), total);
        let error = match total {
            _ if is_exact => 0.0,
            ..2.0 => range,
            _ => SPREAD * (sum(&|value| (value - mean).powi(2)) / (total - 1.0) / total).sqrt(),
        };
        Mean { value: mean, error }
    }
}

impl Chances {
    pub(super) fn new(histogram: &Histogram, tricks: u8, is_exact: bool) -> Chances {
        let Histogram { counts, weights } = histogram;
        let total = weights.iter().sum::<f64>();
        let each_number = || 1..=usize::from(tricks);
        let at_least: Vec<f64> = each_number().map(|least| ratio(weights[least..].iter().sum(), total)).collect();
        let interval = |&fraction: &f64| if is_exact { [fraction; 2] } else { wilson_interval(fraction, total) };
        let mean = Mean::new((0..14).map(|tricks| (tricks as f64, weights[tricks])), is_exact, tricks.into());
        Chances {
            counts: each_number().map(|least| counts[least..].iter().sum()).collect(),
            intervals: at_least.iter().map(interval).collect(),
            at_least,
            mean: mean.value,
            mean_error: mean.error,
        }
    }
}
