//! The table of parameters, from which the controls, the keys of links, validation and the axis menus are all made.
//!
//! A row `Eta => eta: Amount { … }` makes the variant [`Key::Eta`], the field [`Values::eta`] of type `Amount`, the key
//! `eta` in links and exports, and a [`Param`] with the rest. The files in `data_models/` say which parameters each
//! data model (dataset) has.
//!
//! A *link* is the URL that encodes an experiment, such as `#/curves?eta=0.1&steps=500`. A `Scaled` parameter, whose
//! field is an [`Amount`], may be given relative to the dimension, as in `sigma_0=0.577/sqrt(d)`.

use serde::{Deserialize, Serialize};
use strum::VariantNames;

use super::choice::{DataKind, OutputScale};
use super::kind::{NumberRange, ParamKind, linear, log};
use super::value::{Amount, FieldType, Value};
use crate::experiment::method::Method;

/// One row of the table.
#[derive(Debug)]
pub struct Param {
    /// The key in links and exports.
    pub id: &'static str,
    /// The parameter's name on the page.
    pub name: &'static str,
    /// The papers' symbol, with `_` before a subscript. It is empty if they have none.
    pub symbol: &'static str,
    /// The section of the controls that contains the parameter.
    pub group: ParamGroup,
    /// The methods whose training depends on the parameter.
    pub read_by: MethodFamily,
    /// The parameter's type and limits.
    pub kind: ParamKind,
    /// The default value, in a link's syntax. A preset may override it.
    pub default: &'static str,
    /// One line of help, unless the data model has its own.
    pub help: &'static str,
}

/// A section of the controls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names are the sections' titles")]
pub enum ParamGroup {
    Data,
    Network,
    Training,
    Sampling,
}

/// The methods that read a parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MethodFamily {
    /// Every method.
    All,
    /// Cutout, with or without SAM.
    Cutout,
    /// Mixup, with or without SAM.
    Mixup,
    /// SAM, with any objective.
    Sam,
}

/// Defines [`Key`] and [`Values`] from the rows below, so that the two cannot disagree.
macro_rules! parameters {
    ($(
        $key:ident => $field:ident: $type:ty {
            name: $name:literal,
            symbol: $symbol:literal,
            group: $group:ident,
            read_by: $read_by:ident,
            kind: $kind:expr,
            default: $default:literal,
            help: $help:literal,
        }
    )*) => {
        /// A parameter.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub enum Key {
            $(#[doc = $help] $key),*
        }

        /// A value for every parameter, each within its own limits. The rules between parameters are checked only when
        /// a [`Plan`](crate::experiment::Plan) is made.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[non_exhaustive]
        pub struct Values {
            $(#[doc = $help] pub $field: $type),*
        }

        impl Key {
            /// Every parameter, in the table's order.
            pub const ALL: &[Self] = &[$(Self::$key),*];

            /// This parameter's row of the table.
            pub fn param(self) -> &'static Param {
                use ParamKind::*;
                match self {
                    $(Self::$key => &const {
                        Param {
                            id: stringify!($field),
                            name: $name,
                            symbol: $symbol,
                            group: ParamGroup::$group,
                            read_by: MethodFamily::$read_by,
                            kind: $kind,
                            default: $default,
                            help: $help,
                        }
                    }),*
                }
            }
        }

        impl Values {
            /// Asks `value_of` for each parameter's value, and stops at the first error.
            pub(super) fn from_fn<E>(value_of: impl Fn(Key) -> Result<Value, E>) -> Result<Self, E> {
                Ok(Self { $($field: value_of(Key::$key)?.into_field()),* })
            }

            /// Any parameter's value.
            pub fn get(&self, key: Key) -> Value {
                match key {
                    $(Key::$key => self.$field.to_value()),*
                }
            }

            /// Sets a parameter to a value that was parsed for it.
            pub(crate) fn set(&mut self, key: Key, value: Value) {
                match key {
                    $(Key::$key => self.$field = value.into_field()),*
                }
            }
        }
    };
}

parameters! {
    Data => data: DataKind {
        name: "Data model",
        symbol: "",
        group: Data,
        read_by: All,
        kind: Choice(DataKind::VARIANTS),
        default: "feature-noise",
        help: "Oh and Yun's features of unequal frequency, Chen et al.'s single signal, or photos of clothes.",
    }
    Frequencies => frequencies: Vec<f64> {
        name: "Feature frequencies",
        symbol: "ρ",
        group: Data,
        read_by: All,
        kind: Frequencies,
        default: "0.8,0.15,0.05",
        help: "How often each feature appears, divided by the sum.",
    }
    D => d: f64 {
        name: "Dimension",
        symbol: "d",
        group: Data,
        read_by: All,
        kind: Integer(NumberRange { min: 1.0, max: 1e12, slider: log(100.0, 1e7) }),
        default: "2000",
        help: "Coordinates in a patch. At a fixed strength, more makes noise easier to memorise.",
    }
    N => n: u32 {
        name: "Training points",
        symbol: "n",
        group: Data,
        read_by: All,
        kind: Integer(NumberRange { min: 1.0, max: 1e4, slider: log(4.0, 1000.0) }),
        default: "300",
        help: "More points show each feature more often.",
    }
    Patches => patches: u32 {
        name: "Patches",
        symbol: "P",
        group: Data,
        read_by: All,
        kind: Integer(NumberRange { min: 2.0, max: 16.0, slider: linear(2.0, 8.0) }),
        default: "3",
        help: "One patch of a point carries its label. The rest are noise.",
    }
    SigmaD => sigma_d: Amount {
        name: "Dominant noise",
        symbol: "σ_d",
        group: Data,
        read_by: All,
        kind: Scaled(NumberRange { min: 0.0, max: 1e6, slider: log(0.02, 1.0) }),
        default: "0.25",
        help: "The strength of one noise patch in each point, meant to be the loud one.",
    }
    SigmaB => sigma_b: Amount {
        name: "Background noise",
        symbol: "σ_b",
        group: Data,
        read_by: All,
        kind: Scaled(NumberRange { min: 0.0, max: 1e6, slider: log(0.02, 1.0) }),
        default: "0.15",
        help: "The strength of the other noise patches.",
    }
    Alpha => alpha: f64 {
        name: "Feature noise",
        symbol: "α",
        group: Data,
        read_by: All,
        kind: Real(NumberRange { min: 0.0, max: 1e3, slider: log(0.001, 1.0) }),
        default: "0.005",
        help: "A trace of either label's first feature in the dominant noise.",
    }
    Mu => mu: f64 {
        name: "Signal strength",
        symbol: "‖μ‖",
        group: Data,
        read_by: All,
        kind: Real(NumberRange { min: 0.0, max: 1e6, slider: linear(0.0, 10.0) }),
        default: "5",
        help: "The length of the vector that carries the label.",
    }
    SigmaP => sigma_p: Amount {
        name: "Noise strength",
        symbol: "σ_p",
        group: Data,
        read_by: All,
        kind: Scaled(NumberRange { min: 0.0, max: 1e6, slider: log(0.1, 4.0) }),
        default: "1",
        help: "The standard deviation of each noise coordinate.",
    }
    Flip => flip: f64 {
        name: "Label flips",
        symbol: "p",
        group: Data,
        read_by: All,
        kind: Real(NumberRange { min: 0.0, max: 0.5, slider: linear(0.0, 0.5) }),
        default: "0",
        help: "The chance that a label is wrong, in training and in testing.",
    }
    PixelNoise => pixel_noise: f64 {
        name: "Pixel noise",
        symbol: "",
        group: Data,
        read_by: All,
        kind: Real(NumberRange { min: 0.0, max: 100.0, slider: linear(0.0, 1.0) }),
        default: "0",
        help: "The variance of noise added once to every image. The pixels' own is about 1.",
    }
    M => m: u32 {
        name: "Filters",
        symbol: "m",
        group: Network,
        read_by: All,
        kind: Integer(NumberRange { min: 1.0, max: 256.0, slider: log(1.0, 40.0) }),
        default: "1",
        help: "Filters for each label.",
    }
    Beta => beta: f64 {
        name: "Leak",
        symbol: "β",
        group: Network,
        read_by: All,
        kind: Real(NumberRange { min: 0.0, max: 1.0, slider: linear(0.0, 1.0) }),
        default: "0.1",
        help: "The activation's slope below zero.",
    }
    R => r: f64 {
        name: "Smoothing",
        symbol: "r",
        group: Network,
        read_by: All,
        kind: Real(NumberRange { min: 0.0, max: 1e6, slider: linear(0.0, 2.0) }),
        default: "1",
        help: "The length of the activation's bend. With no leak, 0 gives the ReLU.",
    }
    Scale => scale: OutputScale {
        name: "Output scale",
        symbol: "c",
        group: Network,
        read_by: All,
        kind: Choice(OutputScale::VARIANTS),
        default: "sum",
        help: "The second layer's fixed weight: 1, 1/P or 1/m.",
    }
    Sigma0 => sigma_0: Amount {
        name: "Initial weights",
        symbol: "σ_0",
        group: Network,
        read_by: All,
        kind: Scaled(NumberRange { min: 0.0, max: 1e6, slider: log(1e-4, 1.0) }),
        default: "0.01",
        help: "The standard deviation of each weight at the start.",
    }
    Methods => methods: Vec<Method> {
        name: "Methods",
        symbol: "",
        group: Training,
        read_by: All,
        kind: Methods,
        default: "erm,cutout,cutmix",
        help: "All start from the same weights and see the same data.",
    }
    Eta => eta: Amount {
        name: "Learning rate",
        symbol: "η",
        group: Training,
        read_by: All,
        kind: Scaled(NumberRange { min: 0.0, max: 1e38, slider: log(0.001, 10.0) }),
        default: "1",
        help: "The size of each step.",
    }
    Momentum => momentum: f64 {
        name: "Momentum",
        symbol: "",
        group: Training,
        read_by: All,
        kind: Real(NumberRange { min: 0.0, max: 0.999, slider: linear(0.0, 0.99) }),
        default: "0",
        help: "The share of each step that carries over into the next.",
    }
    Decay => decay: f64 {
        name: "Weight decay",
        symbol: "",
        group: Training,
        read_by: All,
        kind: Real(NumberRange { min: 0.0, max: 1e6, slider: log(1e-5, 0.1) }),
        default: "0",
        help: "How strongly every weight is pulled towards zero.",
    }
    Steps => steps: u32 {
        name: "Steps",
        symbol: "T",
        group: Training,
        read_by: All,
        kind: Integer(NumberRange { min: 0.0, max: 1e7, slider: log(10.0, 2e4) }),
        default: "5000",
        help: "How many updates to make.",
    }
    Batch => batch: Option<u32> {
        name: "Batch size",
        symbol: "B",
        group: Training,
        read_by: All,
        kind: IntegerOrAll(NumberRange { min: 1.0, max: 1e9, slider: log(1.0, 300.0) }),
        default: "all",
        help: "Points in each update. Every epoch is reshuffled.",
    }
    Cut => cut: u32 {
        name: "Patches cut",
        symbol: "C",
        group: Training,
        read_by: Cutout,
        kind: Integer(NumberRange { min: 1.0, max: 15.0, slider: linear(1.0, 7.0) }),
        default: "1",
        help: "How many patches Cutout removes. The theorem needs fewer than half.",
    }
    Hole => hole: u32 {
        name: "Cutout's square",
        symbol: "",
        group: Training,
        read_by: Cutout,
        kind: Integer(NumberRange { min: 0.0, max: 56.0, slider: linear(0.0, 28.0) }),
        default: "14",
        help: "Its side, in an image of 28 pixels.",
    }
    Shift => shift: u32 {
        name: "Random shift",
        symbol: "",
        group: Training,
        read_by: All,
        kind: Integer(NumberRange { min: 0.0, max: 27.0, slider: linear(0.0, 4.0) }),
        default: "0",
        help: "Above 0, images move by up to this many pixels, and half are mirrored.",
    }
    Blend => blend: f64 {
        name: "Blend",
        symbol: "λ",
        group: Training,
        read_by: Mixup,
        kind: Real(NumberRange { min: 0.0, max: 1.0, slider: linear(0.5, 1.0) }),
        default: "0.75",
        help: "Mixup's weight on the first of two points. At 1 nothing is mixed.",
    }
    Tau => tau: Amount {
        name: "SAM radius",
        symbol: "τ",
        group: Training,
        read_by: Sam,
        kind: Scaled(NumberRange { min: 0.0, max: 1e6, slider: log(0.003, 5.0) }),
        default: "2",
        help: "How far SAM climbs before it measures the gradient.",
    }
    SamFrom => sam_from: u32 {
        name: "SAM from step",
        symbol: "",
        group: Training,
        read_by: Sam,
        kind: Integer(NumberRange { min: 0.0, max: 1e9, slider: linear(0.0, 100.0) }),
        default: "0",
        help: "Earlier steps use plain descent.",
    }
    SamUntil => sam_until: Option<u32> {
        name: "SAM until step",
        symbol: "",
        group: Training,
        read_by: Sam,
        kind: IntegerOrAll(NumberRange { min: 0.0, max: 1e9, slider: log(1.0, 5000.0) }),
        default: "all",
        help: "This step and later ones use plain descent.",
    }
    Seed => seed: u64 {
        name: "Seed",
        symbol: "",
        group: Sampling,
        read_by: All,
        kind: Integer(NumberRange { min: 0.0, max: 1e15, slider: linear(0.0, 100.0) }),
        default: "0",
        help: "Fixes the data, the initial weights and the batches.",
    }
    Runs => runs: u32 {
        name: "Runs",
        symbol: "",
        group: Sampling,
        read_by: All,
        kind: Integer(NumberRange { min: 1.0, max: 1000.0, slider: log(1.0, 50.0) }),
        default: "1",
        help: "Independent repeats to average.",
    }
    TestPoints => test_points: u32 {
        name: "Test points",
        symbol: "",
        group: Sampling,
        read_by: All,
        kind: Integer(NumberRange { min: 1.0, max: 1e6, slider: log(100.0, 2e4) }),
        default: "2000",
        help: "Fresh points for each feature, behind each test error.",
    }
}

impl Key {
    /// The key in links and exports.
    pub fn id(self) -> &'static str {
        self.param().id
    }

    /// The parameter's name as it reads within a sentence: in lower case, except for the names of methods.
    /// "Cutout's square" becomes "Cutout square", which can follow "the".
    pub fn name_in_sentence(self) -> String {
        self.param().name.to_ascii_lowercase().replace("sam", "SAM").replace("cutout's", "Cutout")
    }
}
