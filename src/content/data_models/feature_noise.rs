//! What the page shows and says of Oh and Yun's feature-noise data.

use super::description::{DataModelContent, PresetListing};
use super::two_layer;
use crate::content::figure_id::FigureId::*;
use crate::content::presets::Paper;

pub(super) static CONTENT: DataModelContent = DataModelContent {
    default_preset: "oh-yun-1",
    listing: PresetListing::ByPaper,
    theorems: Some(Paper::OhYun),
    #[rustfmt::skip]
    figures: &[
        Map, Lines, Features, Errors, Noise, Loss, Sharpness,
        Weights, Data, Methods, Point, Network, Patches, Filters, Ascent, Mixed,
        Claims, Speeds,
    ],
    lead_in: two_layer::LEAD_IN,
    has_class_menus: false,
    loss_caption: two_layer::LOSS_CAPTION,
    gists: two_layer::GISTS,
};
