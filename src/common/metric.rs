//! The quantities measured in a run.

use std::fmt;

/// One number that describes a network. Features count from 0 here, and from 1 in names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Metric {
    /// On the whole training set: the method's own objective, or for photos the plain loss.
    TrainLoss,
    /// The share of training points misclassified.
    TrainError,
    /// The share of fresh points misclassified.
    TestError,
    /// The output of one feature of the label +1.
    Output(usize),
    /// The test error on points with one feature.
    TestErrorOn(usize),
    /// The mean of y·z over the training set's dominant noise.
    DominantOutput,
    /// The mean of y·z over the training set's background noise.
    BackgroundOutput,
    /// (z(μ) − z(−μ))/2.
    SignalOutput,
    /// The mean of y·z over the training set's noise.
    NoiseOutput,
    /// The trace of the plain loss's Gauss–Newton matrix.
    Sharpness,
    /// The mean consistency of the test images that it gets wrong.
    Consistency,
    /// Their first, second or third quartile.
    ConsistencyQuartile(u8),
    /// The mean over the filters of Chen et al.'s γ.
    SignalCoefficient,
    /// The mean over the filters of their ρ, on the points of each one's own label.
    NoiseCoefficient,
    /// The share of Cutout's augmented training points misclassified.
    AugmentedError,
    /// The length of CutMix's full gradient.
    GradientNorm,
    /// Of the filters that a batch point's noise switches on for its own label, the share that SAM's ascent switches off.
    SwitchedOff,
}

impl Metric {
    /// Measurements that serve the papers' claims and lemmas, and that links and exports do not name.
    pub const PROBES: [Self; 5] =
        [Self::SignalCoefficient, Self::NoiseCoefficient, Self::AugmentedError, Self::GradientNorm, Self::SwitchedOff];

    /// Whether this is a share of misclassified points.
    pub fn is_error(self) -> bool {
        matches!(self, Self::TrainError | Self::TestError | Self::TestErrorOn(_) | Self::AugmentedError)
    }
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Output(kind) => return write!(f, "output_{}", kind + 1),
            Self::TestErrorOn(kind) => return write!(f, "test_error_{}", kind + 1),
            Self::ConsistencyQuartile(quartile) => return write!(f, "consistency_q{quartile}"),
            Self::Consistency => "consistency",
            Self::TrainLoss => "train_loss",
            Self::TrainError => "train_error",
            Self::TestError => "test_error",
            Self::DominantOutput => "dominant_output",
            Self::BackgroundOutput => "background_output",
            Self::SignalOutput => "signal_output",
            Self::NoiseOutput => "noise_output",
            Self::Sharpness => "sharpness",
            Self::SignalCoefficient => "signal_coefficient",
            Self::NoiseCoefficient => "noise_coefficient",
            Self::AugmentedError => "augmented_error",
            Self::GradientNorm => "gradient_norm",
            Self::SwitchedOff => "switched_off",
        })
    }
}
