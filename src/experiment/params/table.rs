//! The one table behind the controls, the link, validation and the axis menus.

use serde::{Deserialize, Serialize};
use strum::VariantNames;

use super::choice::{DataKind, OutputScale};
use super::kind::{Kind, linear, log};
use super::value::{Amount, Typed, Value};
use crate::experiment::method::Method;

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
    /// Either of those.
    Synthetic,
    /// Photographs.
    Photos,
    /// Data whose labels can be wrong.
    Flips,
    /// The methods that cut patches out.
    Cutout,
    /// The same methods on photographs.
    Hole,
    /// The methods that blend points.
    Mixup,
    /// The methods that use SAM.
    Sam,
}

macro_rules! table {
    ($($key:ident $field:ident: $type:ty, $name:literal, $symbol:literal, $group:ident, $used:ident, $kind:expr, $default:literal, $help:literal;)*) => {
        /// A parameter.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub enum Key { $(#[doc = $help] $key),* }

        /// A value for every parameter, each within its own limits. Only a [`Plan`](crate::experiment::Plan)
        /// vouches for the rules between them.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[non_exhaustive]
        pub struct Values { $(#[doc = $help] pub $field: $type),* }

        impl Key {
            /// Every parameter, in the table's order.
            pub const ALL: &[Self] = &[$(Self::$key),*];

            /// Its row.
            pub fn param(self) -> &'static Param {
                use Kind::*;
                match self { $(Self::$key => &const { Param {
                    id: stringify!($field), name: $name, symbol: $symbol, group: Group::$group, used: Use::$used,
                    kind: $kind, default: $default, help: $help,
                } }),* }
            }
        }

        impl Values {
            pub(super) fn from_fn<E>(value: impl Fn(Key) -> Result<Value, E>) -> Result<Self, E> {
                Ok(Self { $($field: value(Key::$key)?.typed()),* })
            }

            /// Any parameter's value.
            pub fn get(&self, key: Key) -> Value {
                match key { $(Key::$key => self.$field.value()),* }
            }

            /// Sets a parameter to a value that was read for it.
            pub(crate) fn set(&mut self, key: Key, value: Value) {
                match key { $(Key::$key => self.$field = value.typed()),* }
            }
        }
    };
}

table! {
    Data data: DataKind, "Data model", "", Data, Always, Choice(DataKind::VARIANTS), "feature-noise",
        "Oh and Yun's features of unequal frequency, Chen et al.'s single signal, or photos of clothes.";
    Frequencies frequencies: Vec<f64>, "Feature frequencies", "ρ", Data, FeatureNoise, Shares, "0.8,0.15,0.05",
        "How often each feature appears, divided by the sum.";
    D d: f64, "Dimension", "d", Data, Synthetic, Whole([1.0, 1e12], log(100.0, 1e7)), "2000",
        "Coordinates in a patch. At a fixed strength, more makes noise easier to memorise.";
    N n: u32, "Training points", "n", Data, Always, Whole([1.0, 1e4], log(4.0, 1000.0)), "300",
        "More points show each feature more often.";
    Patches patches: u32, "Patches", "P", Data, Synthetic, Whole([2.0, 16.0], linear(2.0, 8.0)), "3",
        "One patch of a point carries its label. The rest are noise.";
    SigmaD sigma_d: Amount, "Dominant noise", "σ_d", Data, FeatureNoise, Scaled([0.0, 1e6], log(0.02, 1.0)), "0.25",
        "The strength of one noise patch in each point, meant to be the loud one.";
    SigmaB sigma_b: Amount, "Background noise", "σ_b", Data, FeatureNoise, Scaled([0.0, 1e6], log(0.02, 1.0)), "0.15",
        "The strength of the other noise patches.";
    Alpha alpha: f64, "Feature noise", "α", Data, FeatureNoise, Real([0.0, 1e3], log(0.001, 1.0)), "0.005",
        "A trace of either label's first feature in the dominant noise.";
    Mu mu: f64, "Signal strength", "‖μ‖", Data, SignalNoise, Real([0.0, 1e6], linear(0.0, 10.0)), "5",
        "The length of the vector that carries the label.";
    SigmaP sigma_p: Amount, "Noise strength", "σ_p", Data, SignalNoise, Scaled([0.0, 1e6], log(0.1, 4.0)), "1",
        "The standard deviation of each noise coordinate.";
    Flip flip: f64, "Label flips", "p", Data, Flips, Real([0.0, 0.5], linear(0.0, 0.5)), "0",
        "The chance that a label is wrong, in training and in testing.";
    PixelNoise pixel_noise: f64, "Pixel noise", "", Data, Photos, Real([0.0, 100.0], linear(0.0, 1.0)), "0",
        "The variance of noise added once to every image. The pixels' own is about 1.";
    M m: u32, "Filters", "m", Network, Always, Whole([1.0, 256.0], log(1.0, 40.0)), "1",
        "Filters for each label.";
    Beta beta: f64, "Leak", "β", Network, Synthetic, Real([0.0, 1.0], linear(0.0, 1.0)), "0.1",
        "The activation's slope below zero.";
    R r: f64, "Smoothing", "r", Network, Synthetic, Real([0.0, 1e6], linear(0.0, 2.0)), "1",
        "The length of the activation's bend. With no leak, 0 gives the ReLU.";
    Scale scale: OutputScale, "Output scale", "c", Network, Synthetic, Choice(OutputScale::VARIANTS), "sum",
        "The second layer's fixed weight: 1, 1/P or 1/m.";
    Sigma0 sigma_0: Amount, "Initial weights", "σ_0", Network, Synthetic, Scaled([0.0, 1e6], log(1e-4, 1.0)), "0.01",
        "The standard deviation of each weight at the start.";
    Methods methods: Vec<Method>, "Methods", "", Training, Always, Methods, "erm,cutout,cutmix",
        "All start from the same weights and see the same data.";
    Eta eta: Amount, "Learning rate", "η", Training, Always, Scaled([0.0, 1e38], log(0.001, 10.0)), "1",
        "The size of each step.";
    Momentum momentum: f64, "Momentum", "", Training, Always, Real([0.0, 0.999], linear(0.0, 0.99)), "0",
        "The share of each step that carries over into the next.";
    Decay decay: f64, "Weight decay", "", Training, Always, Real([0.0, 1e6], log(1e-5, 0.1)), "0",
        "How strongly every weight is pulled towards zero.";
    Steps steps: u32, "Steps", "T", Training, Always, Whole([0.0, 1e7], log(10.0, 2e4)), "5000",
        "How many updates to make.";
    Batch batch: Option<u32>, "Batch size", "B", Training, Always, WholeOrAll([1.0, 1e9], log(1.0, 300.0)), "all",
        "Points in each update. Every epoch is reshuffled.";
    Cut cut: u32, "Patches cut", "C", Training, Cutout, Whole([1.0, 15.0], linear(1.0, 7.0)), "1",
        "How many patches Cutout removes. The theorem needs fewer than half.";
    Hole hole: u32, "Cutout's square", "", Training, Hole, Whole([0.0, 56.0], linear(0.0, 28.0)), "14",
        "Its side, in an image of 28 pixels.";
    Shift shift: u32, "Random shift", "", Training, Photos, Whole([0.0, 27.0], linear(0.0, 4.0)), "0",
        "Above 0, images move by up to this many pixels, and half are mirrored.";
    Blend blend: f64, "Blend", "λ", Training, Mixup, Real([0.0, 1.0], linear(0.5, 1.0)), "0.75",
        "Mixup's weight on the first of two points. At 1 nothing is mixed.";
    Tau tau: Amount, "SAM radius", "τ", Training, Sam, Scaled([0.0, 1e6], log(0.003, 5.0)), "2",
        "How far SAM climbs before it measures the gradient.";
    SamFrom sam_from: u32, "SAM from step", "", Training, Sam, Whole([0.0, 1e9], linear(0.0, 100.0)), "0",
        "Earlier steps use plain descent.";
    SamUntil sam_until: Option<u32>, "SAM until step", "", Training, Sam, WholeOrAll([0.0, 1e9], log(1.0, 5000.0)), "all",
        "This step and later ones use plain descent.";
    Seed seed: u64, "Seed", "", Sampling, Always, Whole([0.0, 1e15], linear(0.0, 100.0)), "0",
        "Fixes the data, the initial weights and the batches.";
    Runs runs: u32, "Runs", "", Sampling, Always, Whole([1.0, 1000.0], log(1.0, 50.0)), "1",
        "Independent repeats to average.";
    TestPoints test_points: u32, "Test points", "", Sampling, Always, Whole([1.0, 1e6], log(100.0, 2e4)), "2000",
        "Fresh points for each feature, behind each test error.";
}

impl Key {
    /// The key in links and exports.
    pub fn id(self) -> &'static str {
        self.param().id
    }

    /// Its plain name, without the capital that only starts a label.
    pub fn name_in_sentence(self) -> String {
        self.param().name.to_ascii_lowercase().replace("sam", "SAM").replace("cutout's", "Cutout")
    }
}
