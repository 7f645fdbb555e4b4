//! The patch output at CutMix's global minimum, from Section 4.2 of Oh and Yun, "Provable Benefit of Cutout and CutMix
//! for Feature Learning" (2024).
//!
//! At that minimum, every patch of a point labelled +1 has one output z₊, and every patch of a point labelled −1 has
//! the output −z₋. A mixed point with k of its P patches from the label +1 then has the output and the soft label
//!
//! ```text
//! f = k·z₊ − (P − k)·z₋,    λ = k/P,
//! ```
//!
//! and the loss λ·ℓ(f) + (1 − λ)·ℓ(−f), where ℓ is the logistic loss. With a = (k, k − P) and σ the sigmoid, its
//! gradient in (z₊, z₋) is (σ(f) − λ)·a, and its Hessian is σ(f)(1 − σ(f))·aaᵀ. The expected loss is convex, and
//! Newton's method minimises it.

use nalgebra::{Matrix2, Vector2};

/// Far more than Newton's method needs to converge to the last digit.
const NEWTON_STEPS: usize = 50;

/// y·z*, the output of a patch times its label, at CutMix's minimum. z₊ and z₋ are equal if the labels are balanced.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CutMixOptimum {
    /// z₊, for the label +1.
    pub positive: f64,
    /// z₋, for the label −1.
    pub negative: f64,
}

impl CutMixOptimum {
    /// The weighted mean of z₊ and z₋, with this weight on the label +1.
    pub fn mean(&self, positive_weight: f64) -> f64 {
        positive_weight * self.positive + (1.0 - positive_weight) * self.negative
    }
}

/// One kind of point that CutMix makes.
struct MixedPoint {
    probability: f64,
    /// k, the number of patches from the label +1.
    positive_patches: f64,
}

/// The optimum when this fraction of the points is labelled +1.
///
/// With two patches or one label, larger outputs always lower the loss, and there is no minimum.
pub fn cutmix_optimum(patches: usize, positive_fraction: f64) -> Option<CutMixOptimum> {
    if patches < 3 || positive_fraction <= 0.0 || positive_fraction >= 1.0 {
        return None;
    }
    let points = mixed_points(patches, positive_fraction);
    let patches = patches as f64;
    let mut outputs = Vector2::zeros();
    for _ in 0..NEWTON_STEPS {
        let mut gradient = Vector2::zeros();
        let mut hessian = Matrix2::zeros();
        for &MixedPoint { probability, positive_patches } in &points {
            let signed_counts = Vector2::new(positive_patches, positive_patches - patches);
            let soft_label = positive_patches / patches;
            let sigmoid = 1.0 / (1.0 + (-signed_counts.dot(&outputs)).exp());
            gradient += probability * (sigmoid - soft_label) * signed_counts;
            hessian += probability * sigmoid * (1.0 - sigmoid) * signed_counts * signed_counts.transpose();
        }
        outputs -= hessian.try_inverse()? * gradient;
    }
    Some(CutMixOptimum { positive: outputs[0], negative: outputs[1] })
}

/// The distribution of k. It is uniform on 0 to P for two points of different labels, and P or 0 for two of the same.
fn mixed_points(patches: usize, positive_fraction: f64) -> Vec<MixedPoint> {
    let negative_fraction = 1.0 - positive_fraction;
    let labels_differ = 2.0 * positive_fraction * negative_fraction;
    let mut points = Vec::new();
    for k in 0..=patches {
        points.push(MixedPoint { probability: labels_differ / (patches + 1) as f64, positive_patches: k as f64 });
    }
    points.push(MixedPoint { probability: positive_fraction * positive_fraction, positive_patches: patches as f64 });
    points.push(MixedPoint { probability: negative_fraction * negative_fraction, positive_patches: 0.0 });
    points
}
