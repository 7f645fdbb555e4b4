//! What every data model must state about its place on the page. No field has a default, so a new model inherits
//! nothing from the others.
//!
//! A *data model* is either paper's distribution, or the photographs. A *preset* is a named experiment.

use crate::content::figure_id::FigureId;
use crate::content::presets::Paper;

/// One data model's default preset, figures and words.
#[derive(Debug)]
pub struct DataModelContent {
    /// The id of the preset that a link gets if it asks for this data, but names a preset of another network.
    pub default_preset: &'static str,
    /// Where the menus list its presets.
    pub listing: PresetListing,
    /// The paper whose theorems are about it, if there is one.
    pub theorems: Option<Paper>,
    /// Its figures in the page's order, each with the part of the papers that it shows. A plan has those whose needs it
    /// meets.
    pub figures: &'static [(FigureId, &'static str)],
    /// The figure that stands for its curves, as in an embed that names none.
    pub main_curves: FigureId,
    /// Whether the reader chooses the two classes that [`FigureId::Mixed`] mixes.
    pub has_class_menus: bool,
    /// The caption of [`FigureId::Loss`], which says what the training loss and error are measured on.
    pub loss_caption: &'static str,
    /// What each augmentation does to its points.
    pub gists: AugmentationGists,
}

/// Where the menus list a data model's presets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PresetListing {
    /// Each stands with the paper that it comes from.
    ByPaper,
    /// They stand together, apart from the papers.
    Apart {
        /// The masthead's entry that is marked while one is open.
        tab: &'static str,
        /// Their heading in the menu of presets.
        heading: &'static str,
    },
}

/// What each augmentation does, in a few words that follow its name.
#[derive(Debug)]
#[allow(missing_docs, reason = "the names are the methods'")]
pub struct AugmentationGists {
    pub cutout: &'static str,
    pub cutmix: &'static str,
    pub mixup: &'static str,
}
