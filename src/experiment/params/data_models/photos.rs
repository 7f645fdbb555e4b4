//! The parameters of training a small convolutional network on photographs from Fashion-MNIST.

use super::spec::{Asset, DataModelSpec, NetworkKind};
use crate::experiment::params::kind::{Slider, log};
use crate::experiment::params::table::Key::{self, *};
use crate::experiment::params::table::Values;
use crate::photos::{POOL as TRAINING_IMAGES, TESTS as TEST_IMAGES};

pub(super) static SPEC: DataModelSpec = DataModelSpec {
    network: NetworkKind::Convolutional,
    #[rustfmt::skip]
    parameters: &[
        Data, N, Flip, PixelNoise,
        M,
        Methods, Eta, Momentum, Decay, Steps, Batch, Hole, Shift, Blend, Tau, SamFrom, SamUntil,
        Seed, Runs, TestPoints,
    ],
    slider,
    help,
    // No reading of an ambiguous number, such as `2,000`, is ruled out by the other parameters.
    is_plausible: |_, _, _| true,
    // An axis is `parameter:from:to:count`. Each grid point takes seconds to train, so the grid is small.
    default_x: "pixel_noise:0:1:3",
    default_y: "flip:0:0.4:3",
    assets: &[Asset::Photos],
    has_fixed_test_set: true,
    names_erm_by_optimiser: false,
};

/// The sliders' ranges are limited to where this network trains well and in reasonable time, and to the dataset's size.
fn slider(values: &Values, key: Key) -> Option<Slider> {
    match key {
        N => Some(log(50.0, TRAINING_IMAGES as f64)),
        M => Some(log(1.0, 16.0)),
        Steps => Some(log(10.0, 4000.0)),
        // A batch is at most the training set, but a slider from 1 to 1 would have no length.
        Batch => Some(log(1.0, values.n.clamp(2, 200).into())),
        Eta => Some(log(0.003, 1.0)),
        Tau => Some(log(0.03, 3.0)),
        Runs => Some(log(1.0, 12.0)),
        TestPoints => Some(log(100.0, TEST_IMAGES as f64)),
        _ => None,
    }
}

/// The lines of help that differ from those in the table of parameters.
fn help(key: Key) -> Option<&'static str> {
    match key {
        N => Some("Images to train on, drawn from a pool of 4,000."),
        Flip => Some("The chance that a training label is replaced by another class."),
        M => Some("Filters in the first of three blocks. Each later one has twice as many."),
        Eta => Some("The size of the first step. Later ones shrink to zero along a cosine."),
        TestPoints => Some("Unseen images behind each test error."),
        _ => None,
    }
}
