//! What every data model (dataset) must specify about its parameters and its training. No field has a default, so a new
//! data model cannot inherit another's by accident.

use crate::experiment::params::kind::Slider;
use crate::experiment::params::table::{Key, Values};
use crate::experiment::params::value::Value;

/// One data model's parameters, sliders, help, axes and assets.
#[derive(Debug)]
pub struct DataModelSpec {
    /// The network that is trained on this data.
    pub network: NetworkKind,
    /// The parameters that this data model has. Any other parameter gets no control, cannot be swept, and is not
    /// exported.
    pub parameters: &'static [Key],
    /// A parameter's slider, where the table's does not suit this model.
    pub slider: fn(&Values, Key) -> Option<Slider>,
    /// A parameter's line of help, where the table's does not suit this model.
    pub help: fn(Key) -> Option<&'static str>,
    /// Whether a value makes sense given the other parameters. It disambiguates a text such as `2,000` (2000 or 2).
    pub is_plausible: fn(&Values, Key, &Value) -> bool,
    /// The default horizontal axis of a sweep (a grid of settings), as `parameter:from:to:count` with an optional
    /// `:log`. So `mu:0:10:21` is 21 values of `mu` from 0 to 10.
    pub default_x: &'static str,
    /// The default vertical axis of a heatmap, in the same syntax.
    pub default_y: &'static str,
    /// The files that must be fetched before training.
    pub assets: &'static [Asset],
    /// Whether all runs are tested on the same points, so that the spread between runs leaves out their sampling error.
    pub has_fixed_test_set: bool,
    /// Whether ERM is always named after its optimiser, as GD or SGD. If not, it is named so only when compared with
    /// SAM.
    pub names_erm_by_optimiser: bool,
}

/// A network's architecture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NetworkKind {
    /// The papers' two-layer network on patches.
    TwoLayer,
    /// A small convolutional network on images.
    Convolutional,
}

/// A file that the page fetches only when an experiment needs it, and then sends to its workers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Asset {
    /// The images and labels from Fashion-MNIST.
    Photos,
}
