//! Statistics for captions and tooltips.

use crate::common::{ascending, quantile};

/// The median, if there are any values.
pub fn median(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    quantile(&ascending(values, |value| *value), 0.5)
}

/// NaN without any values.
pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// The sample's, which is NaN for one value.
pub fn standard_deviation(values: &[f64]) -> f64 {
    let centre = mean(values);
    let squares: f64 = values.iter().map(|value| (value - centre).powi(2)).sum();
    (squares / (values.len() as f64 - 1.0)).sqrt()
}
