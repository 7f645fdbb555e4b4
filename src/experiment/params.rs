//! The one table behind the controls, the link, validation and the axis menus.

use serde::{Deserialize, Serialize};

/// One row of the table.
#[derive(Debug)]
pub struct Param {
    /// The key in links and exports.
    pub id: &'static str,
    /// A plain name.
    pub name: &'static str,
    /// The papers' symbol, with `_` before a subscript.
    pub symbol: &'static str,
    /// Where its control stands.
    pub group: Group,
    /// When it has an effect.
    pub used: Use,
    /// What it holds.
    pub kind: Kind,
    /// Its value unless a preset gives another.
    pub default: &'static str,
    /// One line of help.
    pub help: &'static str,
}

/// A section of the controls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names are the sections' titles")]
pub enum Group {
    Data,
    Network,
    Training,
    Sampling,
}

/// What a parameter belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Use {
    /// Every experiment.
    Always,
    /// Oh and Yun's data.
    FeatureNoise,
    /// Chen et al.'s data.
    SignalNoise,
    /// The methods that cut patches out.
    Cutout,
    /// The methods that use SAM.
    Sam,
}

/// A parameter's type. Numbers carry their limits, ends included, and their slider.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// A whole number.
    Whole([f64; 2], Slider),
    /// A whole number, or `all`.
    WholeOrAll([f64; 2], Slider),
    /// A number.
    Real([f64; 2], Slider),
    /// A number, alone or divided by d or √d.
    Scaled([f64; 2], Slider),
    /// One of these names.
    Choice(&'static [&'static str]),
    /// A list of relative frequencies.
    Shares,
    /// A list of methods.
    Methods,
}

/// The range that is worth dragging through, which is also a new axis's range.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slider {
    /// The left end.
    pub from: f64,
    /// The right end.
    pub to: f64,
    /// Whether equal moves multiply by equal factors.
    pub log: bool,
}

const fn linear(from: f64, to: f64) -> Slider {
    Slider { from, to, log: false }
}

const fn log(from: f64, to: f64) -> Slider {
    Slider { from, to, log: true }
}

macro_rules! table {
    ($($key:ident: $id:literal, $name:literal, $symbol:literal, $group:ident, $used:ident, $kind:expr, $default:literal, $help:literal;)*) => {
        /// A parameter.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub enum Key { $(#[doc = $help] $key),* }

        impl Key {
            /// Every parameter, in the table's order.
            pub const ALL: &[Self] = &[$(Self::$key),*];

            /// Its row.
            pub fn param(self) -> &'static Param {
                use Kind::*;
                static TABLE: &[Param] = &[$(Param {
                    id: $id, name: $name, symbol: $symbol, group: Group::$group, used: Use::$used, kind: $kind, default: $default, help: $help,
                }),*];
                &TABLE[self as usize]
            }
        }
    };
}

table! {
    Data: "data", "Data model", "", Data, Always, Choice(&["feature-noise", "signal-noise"]), "feature-noise",
        "Oh and Yun's features of unequal frequency, or Chen et al.'s single signal.";
    Frequencies: "frequencies", "Feature frequencies", "ρ", Data, FeatureNoise, Shares, "0.8,0.15,0.05",
        "How often each feature appears, divided by the sum.";
    D: "d", "Dimension", "d", Data, Always, Whole([1.0, 1e12], log(100.0, 1e7)), "2000",
        "Coordinates in a patch. At a fixed strength, more makes noise easier to memorise.";
    N: "n", "Training points", "n", Data, Always, Whole([1.0, 1e4], log(4.0, 1000.0)), "300",
        "More points show each feature more often.";
    Patches: "patches", "Patches", "P", Data, Always, Whole([2.0, 16.0], linear(2.0, 8.0)), "3",
        "One patch of a point carries its label. The rest are noise.";
    SigmaD: "sigma_d", "Dominant noise", "σ_d", Data, FeatureNoise, Scaled([0.0, 1e6], log(0.02, 1.0)), "0.25",
        "The strength of one noise patch in each point, meant to be the loud one.";
    SigmaB: "sigma_b", "Background noise", "σ_b", Data, FeatureNoise, Scaled([0.0, 1e6], log(0.02, 1.0)), "0.15",
        "The strength of the other noise patches.";
    Alpha: "alpha", "Feature noise", "α", Data, FeatureNoise, Real([0.0, 1e3], log(0.001, 1.0)), "0.005",
        "A trace of either label's first feature in the dominant noise.";
    Mu: "mu", "Signal strength", "‖μ‖", Data, SignalNoise, Real([0.0, 1e6], linear(0.0, 10.0)), "5",
        "The length of the vector that carries the label.";
    SigmaP: "sigma_p", "Noise strength", "σ_p", Data, SignalNoise, Scaled([0.0, 1e6], log(0.1, 4.0)), "1",
        "The standard deviation of each noise coordinate.";
    Flip: "flip", "Label flips", "p", Data, SignalNoise, Real([0.0, 0.5], linear(0.0, 0.5)), "0",
        "The chance that a label is wrong, in training and in testing.";
    M: "m", "Filters", "m", Network, Always, Whole([1.0, 256.0], log(1.0, 40.0)), "1",
        "Filters for each label.";
    Beta: "beta", "Leak", "β", Network, Always, Real([0.0, 1.0], linear(0.0, 1.0)), "0.1",
        "The activation's slope below zero.";
    R: "r", "Smoothing", "r", Network, Always, Real([0.0, 1e6], linear(0.0, 2.0)), "1",
        "The length of the activation's bend. With no leak, 0 gives the ReLU.";
    Scale: "scale", "Output scale", "c", Network, Always, Choice(&["sum", "patch-mean", "filter-mean"]), "sum",
        "The second layer's fixed weight: 1, 1/P or 1/m.";
    Sigma0: "sigma_0", "Initial weights", "σ_0", Network, Always, Scaled([0.0, 1e6], log(1e-4, 1.0)), "0.01",
        "The standard deviation of each weight at the start.";
    Methods: "methods", "Methods", "", Training, Always, Methods, "erm,cutout,cutmix",
        "All start from the same weights and see the same data.";
    Eta: "eta", "Learning rate", "η", Training, Always, Scaled([0.0, 1e38], log(0.001, 10.0)), "1",
        "The size of each step.";
    Steps: "steps", "Steps", "T", Training, Always, Whole([0.0, 1e7], log(10.0, 2e4)), "5000",
        "How many updates to make.";
    Batch: "batch", "Batch size", "B", Training, Always, WholeOrAll([1.0, 1e9], log(1.0, 300.0)), "all",
        "Points in each update. Every epoch is reshuffled.";
    Cut: "cut", "Patches cut", "C", Training, Cutout, Whole([1.0, 15.0], linear(1.0, 7.0)), "1",
        "How many patches Cutout removes. The theorem needs fewer than half.";
    Tau: "tau", "SAM radius", "τ", Training, Sam, Scaled([0.0, 1e6], log(0.003, 5.0)), "2",
        "How far SAM climbs before it measures the gradient.";
    SamFrom: "sam_from", "SAM from step", "", Training, Sam, Whole([0.0, 1e9], linear(0.0, 100.0)), "0",
        "Earlier steps use plain descent.";
    SamUntil: "sam_until", "SAM until step", "", Training, Sam, WholeOrAll([0.0, 1e9], log(1.0, 5000.0)), "all",
        "This step and later ones use plain descent.";
    Seed: "seed", "Seed", "", Sampling, Always, Whole([0.0, 1e15], linear(0.0, 100.0)), "0",
        "Fixes the data, the initial weights and the batches.";
    Runs: "runs", "Runs", "", Sampling, Always, Whole([1.0, 1000.0], log(1.0, 50.0)), "1",
        "Independent repeats to average.";
    TestPoints: "test_points", "Test points", "", Sampling, Always, Whole([1.0, 1e6], log(100.0, 2e4)), "2000",
        "Fresh points for each feature, behind each test error.";
}

impl Key {
    /// The key in links and exports.
    pub fn id(self) -> &'static str {
        self.param().id
    }

    /// Its plain name, without the capital that only starts a label.
    pub fn name_in_sentence(self) -> String {
        self.param().name.to_lowercase().replace("sam", "SAM")
    }
}

impl Kind {
    /// The limits and the slider, if it holds one number.
    pub fn range(self) -> Option<([f64; 2], Slider)> {
        match self {
            Self::Whole(limits, slider)
            | Self::WholeOrAll(limits, slider)
            | Self::Real(limits, slider)
            | Self::Scaled(limits, slider) => Some((limits, slider)),
            Self::Choice(_) | Self::Shares | Self::Methods => None,
        }
    }

    /// Whether its numbers are whole.
    pub fn is_whole(self) -> bool {
        matches!(self, Self::Whole(..) | Self::WholeOrAll(..))
    }
}

impl Slider {
    /// The value this far along, from 0 to 1.
    pub fn value_at(self, share: f64) -> f64 {
        if self.log { self.from * (self.to / self.from).powf(share) } else { self.from + (self.to - self.from) * share }
    }

    /// How far along a value is; the inverse of [`Self::value_at`].
    pub fn share_of(self, value: f64) -> f64 {
        if self.log {
            (value / self.from).ln() / (self.to / self.from).ln()
        } else {
            (value - self.from) / (self.to - self.from)
        }
    }
}
