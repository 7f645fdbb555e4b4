//! What the page shows and says of the photographs from Fashion-MNIST.
//!
//! `description.rs` explains each field, and `content/figure_id.rs` each of the figures that are named here.

use super::description::{AugmentationGists, DataModelContent, PresetListing};
use crate::content::figure_id::FigureId::*;

pub(super) static CONTENT: DataModelContent = DataModelContent {
    default_preset: "photos",
    listing: PresetListing::Apart { tab: "Photos", heading: "Real images" },
    theorems: None,
    figures: &[
        (Map, ""),
        (Lines, ""),
        (Batch, "both papers' Appendix A.1"),
        (Errors, "both papers' Appendix A.1"),
        (Memorised, "after both papers' Section 4.1"),
        (Mixed, "Oh and Yun, Figure 2"),
        (Scores, "Oh and Yun, Table 1"),
        (Rescued, "Oh and Yun, Figures 3 and 4"),
        (Loss, "in neither paper"),
    ],
    main_curves: Errors,
    has_class_menus: true,
    loss_caption: "The cross-entropy and the error on the training images as they are, against their labels as given.",
    gists: AugmentationGists {
        cutout: "blanks a random square",
        cutmix: "pastes in a box",
        mixup: "blends, by a fixed λ",
    },
};
