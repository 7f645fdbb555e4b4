//! The parameters of the signal-noise data in Definition 2.1 of Chen et al., "Why Does Sharpness-Aware Minimization
//! Generalize Better Than SGD?" (2023). A point holds the signal ±μ in one patch and the same noise in all the others,
//! and its label may be flipped.

use super::spec::{DataModelSpec, NetworkKind};
use crate::experiment::params::kind::{Slider, linear, log};
use crate::experiment::params::table::Key::{self, *};
use crate::experiment::params::table::Values;

pub(super) static SPEC: DataModelSpec = DataModelSpec {
    network: NetworkKind::TwoLayer,
    #[rustfmt::skip]
    parameters: &[
        Data, D, N, Patches, Mu, SigmaP, Flip,
        M, Beta, R, Scale, Sigma0,
        Methods, Eta, Momentum, Decay, Steps, Batch, Cut, Blend, Tau, SamFrom, SamUntil,
        Seed, Runs, TestPoints,
    ],
    slider,
    // The table's help suits this model.
    help: |_| None,
    // No reading of an ambiguous number, such as `2,000`, is ruled out by the other parameters.
    is_plausible: |_, _, _| true,
    // An axis is `parameter:from:to:count`.
    default_x: "mu:0:10:21",
    default_y: "d:1000:20000:20",
    assets: &[],
    has_fixed_test_set: false,
    // The paper compares optimisers, and never says "ERM".
    names_erm_by_optimiser: true,
};

/// The sliders that differ from those in the table of parameters.
fn slider(values: &Values, key: Key) -> Option<Slider> {
    match key {
        // This data's heatmap trains thousands of networks, each at a cost of n².
        N => Some(log(4.0, 100.0)),
        // Wrong labels take a stronger signal to overcome.
        Mu if values.flip > 0.0 => Some(linear(0.0, 20.0)),
        _ => None,
    }
}
