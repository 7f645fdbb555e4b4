//! The two data models, and the numbering of a training set's distinct patches.

use std::ops::Range;

/// What a point's patches hold.
#[derive(Clone, Debug, PartialEq)]
pub enum DataModel {
    /// Oh and Yun, Definition 2.1: one feature, one dominant noise patch, and background noise.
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
        /// The signal's length.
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
    /// The dimension of a patch.
    pub d: f64,
    /// Training points.
    pub n: usize,
    /// Patches in a point.
    pub patches: usize,
}

impl Data {
    /// Features for each label; the signal counts as one.
    pub fn kinds(&self) -> usize {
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

    /// The leading coordinates of the basis: each feature's, or the signal's.
    pub fn named(&self) -> usize {
        match self.model {
            DataModel::FeatureNoise { .. } => 2 * self.kinds(),
            DataModel::SignalNoise { .. } => 1,
        }
    }

    /// Those of them that noise does not reach.
    pub fn noiseless(&self) -> usize {
        match self.model {
            DataModel::FeatureNoise { .. } => self.named(),
            DataModel::SignalNoise { .. } => 0,
        }
    }

    /// Distinct noise vectors in a point.
    pub fn noises(&self) -> usize {
        match self.model {
            DataModel::FeatureNoise { .. } => self.patches - 1,
            DataModel::SignalNoise { .. } => 1,
        }
    }

    /// The standard deviation of a point's noise vector with this index; the dominant one comes first.
    pub fn strength(&self, noise: usize) -> f64 {
        match self.model {
            DataModel::FeatureNoise { sigma_d, .. } if noise == 0 => sigma_d,
            DataModel::FeatureNoise { sigma_b, .. } => sigma_b,
            DataModel::SignalNoise { sigma_p, .. } => sigma_p,
        }
    }

    /// Distinct patches in the training set: the features of both labels, then each point's noise.
    pub fn distinct_patches(&self) -> usize {
        self.noise_patch(self.n, 0)
    }

    /// The index among the distinct patches of a label's feature.
    pub fn feature_patch(&self, label: f32, kind: usize) -> usize {
        kind + if label > 0.0 { 0 } else { self.kinds() }
    }

    /// The index among the distinct patches of a point's noise vector.
    pub fn noise_patch(&self, point: usize, noise: usize) -> usize {
        2 * self.kinds() + point * self.noises() + noise
    }

    /// The indices of all of a point's noise vectors.
    pub fn noise_patches(&self, point: usize) -> Range<usize> {
        self.noise_patch(point, 0)..self.noise_patch(point + 1, 0)
    }
}
