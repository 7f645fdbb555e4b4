//! Text shared by the two synthetic data models, which train the same two-layer network on patches. A *gist* is a few
//! words that follow an augmentation's name on the page.

use super::description::AugmentationGists;

pub(super) const LOSS_CAPTION: &str =
    "Each method's own objective, and its error without augmentation, on the whole training set.";

pub(super) const GISTS: AugmentationGists = AugmentationGists {
    cutout: "blanks random patches",
    cutmix: "swaps patches between points",
    mixup: "blends whole points",
};
