//! Statistics for captions and tooltips.

use crate::common::{ascending, quantile};

/// The median, if there are any values.
pub fn median(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    quantile(&ascending(values, |value| *value), 0.5)
}

/// How far a 95% confidence interval reaches either way from a mean of this many values, by Student's t.
pub fn margin(sd: f64, count: usize) -> f64 {
    const FEW: [f64; 9] = [12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262];
    let freedom = count as f64 - 1.0;
    let many = 1.96 + 2.372 / freedom + 3.1 / (freedom * freedom);
    FEW.get(count.saturating_sub(2)).unwrap_or(&many) * sd / (count as f64).sqrt()
}
