//! The default preset, figures and text for the signal-noise data of Chen et al., "Why Does Sharpness-Aware
//! Minimization Generalize Better Than SGD?" (2023).
//!
//! A *preset* is a named experiment. `main_curves` is the figure of training curves that is shown by default, and a
//! *gist* is a few words that follow an augmentation's name on the page.

use super::description::{DataModelContent, PresetListing};
use super::two_layer;
use crate::content::figure_id::FigureId::*;
use crate::content::presets::Paper;

pub(super) static CONTENT: DataModelContent = DataModelContent {
    default_preset: "chen-2",
    listing: PresetListing::ByPaper,
    theorems: Some(Paper::Chen),
    figures: &[
        // Each figure, with the part of the paper that it shows. An empty citation falls back to the preset's `source`.
        (Map, ""),
        (Lines, ""),
        (Data, "Definition 2.1"),
        (Weights, "Lemma 3.3"),
        (Features, "Section 4.1"),
        (Errors, "Theorems 3.2 and 4.1"),
        (Race, "Section 4.1 and equation 9"),
        (Methods, "Section 2.3"),
        (Ascent, "Lemma 4.3"),
        (Point, "Theorem 3.2"),
        (Network, "Section 2.2"),
        (Patches, "Theorem 3.2"),
        (Filters, "Lemmas 3.3 and 3.4"),
        (Mixed, "after Oh and Yun's Figure 2"),
        (Loss, "Theorems 3.2 and 4.1"),
        (Sharpness, "in neither paper"),
        (Claims, "Theorems 3.2 and 4.1"),
        (Speeds, "after Oh and Yun's Section 4.1"),
    ],
    main_curves: Features,
    // Only photos have classes to choose from for the `Mixed` figure.
    has_class_menus: false,
    loss_caption: two_layer::LOSS_CAPTION,
    gists: two_layer::GISTS,
};
