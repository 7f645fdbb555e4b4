//! What every data model must state about its parameters and its training. No field has a default, so a new model
//! inherits nothing from the others.

use crate::experiment::params::kind::Slider;
use crate::experiment::params::table::{Key, Values};
use crate::experiment::params::value::Value;

/// One data model's parameters, sliders, help, axes and assets.
#[derive(Debug)]
pub struct DataModelSpec {
    /// The network that is trained on it.
    pub network: NetworkKind,
    /// The rows of the parameter table that it has. The others get no control, cannot be swept, and are not exported.
    pub parameters: &'static [Key],
    /// A parameter's slider, where the table's does not suit this model.
    pub slider: fn(&Values, Key) -> Option<Slider>,
    /// A parameter's line of help, where the table's does not suit this model.
    pub help: fn(Key) -> Option<&'static str>,
    /// Whether a value makes sense beside the others. It decides between two readings of a text such as `2,000`.
    pub is_plausible: fn(&Values, Key, &Value) -> bool,
    /// The horizontal axis of lines and heatmaps, as a link writes it, unless a preset or the link gives another.
    pub default_x: &'static str,
    /// The vertical axis of heatmaps, likewise.
    pub default_y: &'static str,
    /// The files that must be fetched before it can be trained.
    pub assets: &'static [Asset],
    /// Whether all runs are tested on the same points, so that the spread between runs leaves out their sampling error.
    pub has_fixed_test_set: bool,
    /// Whether ERM is always named after its optimiser, as GD or SGD. Otherwise it is only when SAM is beside it.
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

/// A file that the page fetches only when a link needs it, and then sends to its workers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Asset {
    /// The images and labels from Fashion-MNIST.
    Photos,
}
