//! What the page shows and says of Chen et al.'s signal-noise data.

use super::description::{DataModelContent, PresetListing};
use super::two_layer;
use crate::content::figure_id::FigureId::*;
use crate::content::presets::Paper;

pub(super) static CONTENT: DataModelContent = DataModelContent {
    default_preset: "chen-2",
    listing: PresetListing::ByPaper,
    theorems: Some(Paper::Chen),
    #[rustfmt::skip]
    figures: &[
        Map, Lines, Features, Errors, Loss, Sharpness,
        Weights, Data, Methods, Point, Network, Patches, Filters, Ascent, Mixed,
        Claims, Speeds,
    ],
    lead_in: two_layer::LEAD_IN,
    has_class_menus: false,
    loss_caption: two_layer::LOSS_CAPTION,
    gists: two_layer::GISTS,
};
