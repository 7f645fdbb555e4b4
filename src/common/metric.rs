//! The quantities that are measured during training, and their names in links and exports.
//!
//! Each model measures its own subset. On synthetic data, z(x) is what one patch x adds to the network's output, and y
//! is the label of the point that holds the patch.

use std::fmt;

/// One number that describes a network. Features are numbered from 0 here, and from 1 in the names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Metric {
    /// On the whole training set: the method's own objective, or for photos the plain loss.
    TrainLoss,
    /// The fraction of training points misclassified.
    TrainError,
    /// The fraction of test points misclassified.
    TestError,
    /// The output z on one feature of the label +1.
    Output(usize),
    /// The test error on points with one feature.
    TestErrorOn(usize),
    /// The mean of y·z over the training set's dominant noise.
    DominantOutput,
    /// The mean of y·z over the training set's background noise.
    BackgroundOutput,
    /// The output on the signal μ: (z(μ) − z(−μ))/2.
    SignalOutput,
    /// The mean of y·z over the training set's noise.
    NoiseOutput,
    /// The trace of the plain loss's Gauss–Newton matrix.
    Sharpness,
    /// The mean consistency of the misclassified test images. An image's consistency is the fraction of independently
    /// trained networks that get it right.
    Consistency,
    /// The first, second or third quartile of those consistencies.
    ConsistencyQuartile(u8),
    /// The fraction of the training images misclassified, against their given labels, with their pixel noise drawn again.
    FreshNoiseError,
    /// The fraction of the wrongly labelled training images that are given their wrong label.
    WrongLabelsFitted,
    /// The mean over the filters of Chen et al.'s signal coefficient γ.
    SignalCoefficient,
    /// The mean over the filters of their noise coefficient ρ, on the points of each one's own label.
    NoiseCoefficient,
    /// The largest such ρ, over all filters and noise vectors.
    LargestNoiseCoefficient,
    /// Among the pre-activations of each point's noise on the filters of its own label, the fraction that are positive.
    Activated,
    /// The fraction of Cutout's augmented training points misclassified.
    AugmentedError,
    /// The norm of CutMix's gradient on the whole training set.
    GradientNorm,
    /// Among the pre-activations of a batch point's noise on the filters of its own label, the fraction of the
    /// non-negative ones that SAM's ascent makes negative.
    SwitchedOff,
}

/// Which of the [`Metric::PROBES`] a measurement is to take. The others are NaN.
#[derive(Clone, Copy, Debug, Default)]
pub struct Probes {
    /// Those in Chen et al.'s lemmas, which only curves over the steps and snapshots need.
    pub for_lemmas: bool,
    /// Those that check the theorems' conclusions, which concern only the last step.
    pub for_claims: bool,
}

impl Metric {
    /// Measurements that serve the papers' claims and lemmas, and that links and exports do not name.
    pub const PROBES: [Self; 7] = [
        Self::SignalCoefficient,
        Self::NoiseCoefficient,
        Self::LargestNoiseCoefficient,
        Self::Activated,
        Self::AugmentedError,
        Self::GradientNorm,
        Self::SwitchedOff,
    ];

    /// Whether this is a fraction of misclassified points.
    pub fn is_error(self) -> bool {
        matches!(
            self,
            Self::TrainError | Self::TestError | Self::TestErrorOn(_) | Self::AugmentedError | Self::FreshNoiseError
        )
    }
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let name = match self {
            Self::Output(feature) => return write!(f, "output_{}", feature + 1),
            Self::TestErrorOn(feature) => return write!(f, "test_error_{}", feature + 1),
            Self::ConsistencyQuartile(quartile) => return write!(f, "consistency_q{quartile}"),
            Self::Consistency => "consistency",
            Self::FreshNoiseError => "fresh_noise_error",
            Self::WrongLabelsFitted => "wrong_labels_fitted",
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
            Self::LargestNoiseCoefficient => "largest_noise_coefficient",
            Self::Activated => "activated",
            Self::AugmentedError => "augmented_error",
            Self::GradientNorm => "gradient_norm",
            Self::SwitchedOff => "switched_off",
        };
        f.write_str(name)
    }
}
