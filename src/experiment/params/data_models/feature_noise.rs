//! The parameters of the feature-noise data in Definition 2.1 of Oh and Yun, "Provable Benefit of Cutout and CutMix for
//! Feature Learning" (2024). A point holds one of several features of unequal frequency, one patch of dominant noise,
//! and patches of background noise.

use super::spec::{DataModelSpec, NetworkKind};
use crate::experiment::params::table::Key::{self, *};
use crate::experiment::params::table::Values;
use crate::experiment::params::value::Value;

pub(super) static SPEC: DataModelSpec = DataModelSpec {
    network: NetworkKind::TwoLayer,
    #[rustfmt::skip]
    parameters: &[
        Data, Frequencies, D, N, Patches, SigmaD, SigmaB, Alpha,
        M, Beta, R, Scale, Sigma0,
        Methods, Eta, Momentum, Decay, Steps, Batch, Cut, Blend, Tau, SamFrom, SamUntil,
        Seed, Runs, TestPoints,
    ],
    // The table's sliders and help were written for this model.
    slider: |_, _| None,
    help: |_| None,
    is_plausible,
    // An axis is `parameter:from:to:count:spacing`.
    default_x: "sigma_d:0.03:0.48:9:log",
    default_y: "sigma_b:0.03:0.48:9:log",
    assets: &[],
    has_fixed_test_set: false,
    names_erm_by_optimiser: false,
};

/// The features of both labels are orthogonal, so each needs a dimension. Hence `d=2,000` parses as two thousand, and
/// not as 2 with a decimal comma.
fn is_plausible(values: &Values, key: Key, value: &Value) -> bool {
    match (key, value) {
        (D, Value::Number(d, _)) => *d >= 2.0 * values.frequencies.len() as f64,
        _ => true,
    }
}
