//! The default preset, figures and text that every data model must provide. No field has a default, so a new data model
//! cannot inherit another's by accident.
//!
//! A *data model* is a dataset: either paper's synthetic distribution, or Fashion-MNIST. A *preset* is a named
//! experiment.

use crate::content::figure_id::FigureId;
use crate::content::presets::Paper;

/// One data model's default preset, figures and words.
#[derive(Debug)]
pub struct DataModelContent {
    /// The id of the preset to start from when a URL asks for this data but its preset trains another network, as in
    /// `preset=chen-2&data=photos`.
    pub default_preset: &'static str,
    /// Where the menus list this data model's presets.
    pub listing: PresetListing,
    /// The paper whose theorems cover this data model, if any.
    pub theorems: Option<Paper>,
    /// The figures in the page's order, each with a citation of the part of the papers that it shows. An empty citation
    /// means that the preset's `source` is cited. An experiment shows only the figures that suit its view and methods.
    pub figures: &'static [(FigureId, &'static str)],
    /// The default figure of training curves, used when a link or an embed names no figure.
    pub main_curves: FigureId,
    /// Whether the reader chooses the two classes that [`FigureId::Mixed`] mixes.
    pub has_class_menus: bool,
    /// The caption of [`FigureId::Loss`], which says what the training loss and error are measured on.
    pub loss_caption: &'static str,
    /// A short description of each augmentation on this data.
    pub gists: AugmentationGists,
}

/// Where the menus list a data model's presets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PresetListing {
    /// Each preset is listed under the paper that it comes from.
    ByPaper,
    /// The presets form a group of their own.
    Apart {
        /// The navigation tab that is highlighted while one of these presets is open.
        tab: &'static str,
        /// The group's heading in the menu of presets.
        heading: &'static str,
    },
}

/// Each augmentation's *gist*: a few words that follow its name on the page and say what it does.
#[derive(Debug)]
#[allow(missing_docs, reason = "the names are the methods'")]
pub struct AugmentationGists {
    pub cutout: &'static str,
    pub cutmix: &'static str,
    pub mixup: &'static str,
}
