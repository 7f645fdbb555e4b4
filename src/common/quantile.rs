//! Quantiles of a sample.

/// The quantile of ascending values at a `level` from 0 to 1, interpolated linearly. It is `None` if there are no
/// values.
pub fn quantile(sorted: &[f64], level: f64) -> Option<f64> {
    let last_index = sorted.len().checked_sub(1)?;
    let position = level * last_index as f64;
    let below = sorted[position.floor() as usize];
    let above = sorted[position.ceil() as usize];
    Some(below + position.fract() * (above - below))
}
