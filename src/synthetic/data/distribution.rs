//! The two papers' data distributions, and the numbering of a training set's distinct patches.
//!
//! A point has a label ±1 and P patches, each a vector in d dimensions. One patch is a feature of its label, and the
//! others are noise. Many points hold the same feature, so the engine stores each *distinct patch* once. With K
//! features for each label, the distinct patches are numbered:
//!
//! ```text
//! 0 .. K      the features of the label +1
//! K .. 2K     the features of the label −1
//! 2K ..       the noise vectors of the first point, then those of the second, and so on
//! ```
//!
//! Chen et al.'s signal is the case K = 1, with the features μ and −μ.

use std::ops::Range;

/// What a point's patches hold.
#[derive(Clone, Debug, PartialEq)]
pub enum DataModel {
    /// Oh and Yun, Definition 2.1: one of several orthonormal features, one dominant noise patch, and background noise.
    /// The Gaussian noise is orthogonal to all the features.
    FeatureNoise {
        /// Each feature's probability; they sum to 1.
        frequencies: Vec<f64>,
        /// The dominant noise's standard deviation.
        sigma_d: f64,
        /// The background noise's standard deviation.
        sigma_b: f64,
        /// How much of a random label's first feature leaks into the dominant noise.
        alpha: f64,
    },
    /// Chen et al., Definition 2.1: one signal patch, and one noise vector repeated in all the others.
    SignalNoise {
        /// The signal's norm.
        mu: f64,
        /// The noise's standard deviation.
        sigma_p: f64,
        /// The probability that the observed label is wrong.
        flip: f64,
    },
}

/// A distribution of points, and the size of the training set.
#[derive(Clone, Debug, PartialEq)]
pub struct Data {
    /// What the patches hold.
    pub model: DataModel,
    /// The dimension of a patch. It can be too large for a `usize` in wasm.
    pub d: f64,
    /// Training points.
    pub n: usize,
    /// Patches in a point, P.
    pub patches: usize,
}

impl Data {
    /// The number K of features for each label; the signal counts as one.
    pub fn features_per_label(&self) -> usize {
        self.frequencies().len()
    }

    /// Each feature's probability.
    pub fn frequencies(&self) -> &[f64] {
        match &self.model {
            DataModel::FeatureNoise { frequencies, .. } => frequencies,
            DataModel::SignalNoise { .. } => &[1.0],
        }
    }

    /// The probability that a label is flipped.
    pub fn flip(&self) -> f64 {
        match self.model {
            DataModel::FeatureNoise { .. } => 0.0,
            DataModel::SignalNoise { flip, .. } => flip,
        }
    }

    /// The dimension of the features' span. The basis is chosen so that these are the leading coordinates.
    pub fn feature_dimensions(&self) -> usize {
        match self.model {
            DataModel::FeatureNoise { .. } => 2 * self.features_per_label(),
            DataModel::SignalNoise { .. } => 1,
        }
    }

    /// How many of the leading coordinates have no Gaussian noise.
    pub fn noiseless_dimensions(&self) -> usize {
        match self.model {
            DataModel::FeatureNoise { .. } => self.feature_dimensions(),
            DataModel::SignalNoise { .. } => 0,
        }
    }

    /// The distinct noise vectors in a point.
    pub fn noises_per_point(&self) -> usize {
        match self.model {
            DataModel::FeatureNoise { .. } => self.patches - 1,
            DataModel::SignalNoise { .. } => 1,
        }
    }

    /// How many of a point's patches hold each of its noise vectors.
    pub(crate) fn copies_of_each_noise(&self) -> usize {
        (self.patches - 1) / self.noises_per_point()
    }

    /// The standard deviation of a point's noise vector with this index. The dominant noise has the index 0.
    pub fn noise_sd(&self, noise: usize) -> f64 {
        match self.model {
            DataModel::FeatureNoise { sigma_d, .. } if noise == 0 => sigma_d,
            DataModel::FeatureNoise { sigma_b, .. } => sigma_b,
            DataModel::SignalNoise { sigma_p, .. } => sigma_p,
        }
    }

    /// How much of a random label's first feature leaks into a point's noise vector with this index, if any can.
    pub(crate) fn leak(&self, noise: usize) -> Option<f32> {
        match self.model {
            DataModel::FeatureNoise { alpha, .. } if noise == 0 => Some(alpha as f32),
            _ => None,
        }
    }

    /// The number of distinct patches in the training set.
    pub fn distinct_patches(&self) -> usize {
        2 * self.features_per_label() + self.n * self.noises_per_point()
    }

    /// The index among the distinct patches of one of a label's features.
    pub fn feature_patch(&self, label: f32, feature: usize) -> usize {
        if label > 0.0 { feature } else { self.features_per_label() + feature }
    }

    /// The index among the distinct patches of one of a point's noise vectors.
    pub fn noise_patch(&self, point: usize, noise: usize) -> usize {
        2 * self.features_per_label() + point * self.noises_per_point() + noise
    }

    /// The indices of all of a point's noise vectors.
    pub fn noise_patches(&self, point: usize) -> Range<usize> {
        self.noise_patch(point, 0)..self.noise_patch(point + 1, 0)
    }
}
