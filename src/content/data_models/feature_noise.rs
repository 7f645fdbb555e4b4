//! The default preset, figures and text for the feature-noise data of Oh and Yun, "Provable Benefit of Cutout and
//! CutMix for Feature Learning" (2024).
//!
//! A *preset* is a named experiment. `main_curves` is the figure of training curves that is shown by default, and a
//! *gist* is a few words that follow an augmentation's name on the page.

use super::description::{DataModelContent, PresetListing};
use super::two_layer;
use crate::content::figure_id::FigureId::*;
use crate::content::presets::Paper;

pub(super) static CONTENT: DataModelContent = DataModelContent {
    default_preset: "oh-yun-1",
    listing: PresetListing::ByPaper,
    theorems: Some(Paper::OhYun),
    figures: &[
        // Each figure, with the part of the paper that it shows. An empty citation falls back to the preset's `source`.
        (Map, ""),
        (Lines, ""),
        (Data, "Definition 2.1"),
        (Weights, "Theorems 3.1 to 3.3"),
        (Features, "Figure 1"),
        (Errors, "Theorems 3.1 to 3.3"),
        (Race, "Section 4"),
        (Methods, "Section 2.3"),
        (Ascent, "Chen et al., Lemma 4.3"),
        (Point, "Theorem 3.1"),
        (Noise, "Section 4.1"),
        (Network, "Definition 2.2"),
        (Patches, "Section 4.2"),
        (Filters, "Chen et al., Lemmas 3.3 and 3.4"),
        (Mixed, "after Figure 2"),
        (Loss, "Theorems 3.1 to 3.3"),
        (Sharpness, "in neither paper"),
        (Claims, "Theorems 3.1 to 3.3"),
        (Speeds, "Sections 2.4 and 4.1"),
    ],
    main_curves: Features,
    // Only photos have classes to choose from for the `Mixed` figure.
    has_class_menus: false,
    loss_caption: two_layer::LOSS_CAPTION,
    gists: two_layer::GISTS,
};
