//! The paired difference of two methods' metrics, taken run by run, with a confidence interval for its mean.
//!
//! Within a run the methods share their data and initial weights, so pairing removes most of the spread between runs.
//!
//! A *cell* is one point of a sweep's grid of settings. A *record* is the measurement at one step of training.

use super::statistics::{mean, standard_deviation};
use crate::common::Metric;
use crate::experiment::{Method, Results};

/// Student's t for a 95% interval, from one degree of freedom up.
const STUDENTS_T: [f64; 9] = [12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262];

/// A caveat for captions. Photos have one test set for all runs, so the spread between runs leaves out its sampling
/// error.
pub const FIXED_TEST_SET: &str =
    "It covers the runs only: all are tested on the same images, whose own sampling error it leaves out.";

/// A paired comparison of two methods.
pub struct Difference {
    /// The difference in each run that both methods have finished.
    pub runs: Vec<f64>,
    /// The mean difference, which is NaN if any run diverged.
    pub mean: f64,
    /// The half-width of the mean's 95% confidence interval. `None` for one run, or if all the differences are equal.
    pub margin: Option<f64>,
}

impl Difference {
    /// A method's metric minus a baseline's. `None` until both have finished a run, or if the results are too large to
    /// keep each run's values.
    pub fn new(
        results: &Results,
        cell: usize,
        method: Method,
        baseline: Method,
        record: usize,
        metric: Metric,
    ) -> Option<Self> {
        let first = results.each_run(cell, method, record, metric)?;
        let second = results.each_run(cell, baseline, record, metric)?;
        Self::between(&first, &second)
    }

    fn between(first: &[f32], second: &[f32]) -> Option<Self> {
        let runs: Vec<f64> = first.iter().zip(second).map(|(&a, &b)| f64::from(a) - f64::from(b)).collect();
        if runs.is_empty() {
            return None;
        }
        let sd = standard_deviation(&runs);

        // 0.2505 − 0.25 and 0.1205 − 0.12 differ in single precision, but only by rounding, which is no spread.
        let largest = first.iter().chain(second).map(|value| value.abs()).fold(0.0, f32::max);
        let has_spread = sd > f64::from(2.0 * f32::EPSILON * largest);
        let margin = has_spread.then(|| students_t(runs.len() - 1) * sd / (runs.len() as f64).sqrt());
        Some(Self { mean: mean(&runs), runs, margin })
    }
}

/// The 97.5% quantile of Student's t distribution.
fn students_t(degrees_of_freedom: usize) -> f64 {
    let freedom = degrees_of_freedom as f64;
    // Beyond the table, the normal quantile 1.96 with two corrections in 1/freedom is right to three digits.
    let series = 1.96 + 2.372 / freedom + 3.1 / (freedom * freedom);
    STUDENTS_T.get(degrees_of_freedom - 1).copied().unwrap_or(series)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn margin(first: &[f32], second: &[f32]) -> Option<f64> {
        Difference::between(first, second).unwrap().margin
    }

    #[test]
    fn an_interval_needs_runs_that_differ() {
        assert_eq!(margin(&[0.3], &[0.2]), None);
        assert_eq!(margin(&[0.3, 0.4], &[0.3, 0.4]), None);
        assert_eq!(margin(&[0.2505, 0.1205], &[0.25, 0.12]), None);
        assert!((margin(&[1.0, 2.0, 6.0], &[0.0; 3]).unwrap() - 6.573).abs() < 1e-3);
        assert!((students_t(20) - 2.086).abs() < 1e-3);
    }
}
