//! The patch output at CutMix's global minimum (Oh and Yun, Section 4.2).

use nalgebra::{Matrix2, Vector2};

/// y·z* for the labels +1 and −1, when this share of the points is labelled +1.
///
/// With two patches or one label, larger outputs always lower the loss, and there is no minimum.
pub fn cutmix_optimum(patches: usize, positive_share: f64) -> Option<[f64; 2]> {
    if patches < 3 || positive_share <= 0.0 || positive_share >= 1.0 {
        return None;
    }
    let (p, positive, negative) = (patches as f64, positive_share, 1.0 - positive_share);
    // Each kind of mixed point: its probability, how many of its patches are positive, and so its soft label.
    let mixed = (0..=patches).map(|count| (2.0 * positive * negative / (p + 1.0), count as f64));
    let kinds = Vec::from_iter(mixed.chain([(positive * positive, p), (negative * negative, 0.0)]));
    let mut outputs = Vector2::zeros();
    for _ in 0..50 {
        let (mut gradient, mut hessian) = (Vector2::zeros(), Matrix2::zeros());
        for &(probability, count) in &kinds {
            let counts = Vector2::new(count, count - p);
            let predicted = 1.0 / (1.0 + (-counts.dot(&outputs)).exp());
            gradient += probability * (predicted - count / p) * counts;
            hessian += probability * predicted * (1.0 - predicted) * counts * counts.transpose();
        }
        outputs -= hessian.try_inverse()? * gradient;
    }
    Some(outputs.into())
}
