//! The default preset, figures and text for experiments on Fashion-MNIST, which stand in for the CIFAR and ImageNet
//! experiments of Oh and Yun (2024) and Chen et al. (2023).
//!
//! Neither paper has a theorem about this data. `has_class_menus` lets the reader choose the two classes whose images
//! are mixed in the `Mixed` figure. A *gist* is a few words that follow an augmentation's name on the page.

use super::description::{AugmentationGists, DataModelContent, PresetListing};
use crate::content::figure_id::FigureId::*;

pub(super) static CONTENT: DataModelContent = DataModelContent {
    default_preset: "photos",
    listing: PresetListing::Apart { tab: "Photos", heading: "Real images" },
    theorems: None,
    figures: &[
        // Each figure in the page's order, with the part of the papers that it shows. The heatmaps and line charts have
        // an empty citation because theirs depends on the preset, whose `source` is cited instead.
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
