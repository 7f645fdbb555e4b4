//! The words that both papers' data models choose, because they train the same two-layer network on patches.

use super::description::AugmentationGists;

pub(super) const LOSS_CAPTION: &str =
    "Each method's own objective, and its error without augmentation, on the whole training set.";

pub(super) const GISTS: AugmentationGists = AugmentationGists {
    cutout: "blanks random patches",
    cutmix: "swaps patches between points",
    mixup: "blends whole points",
};
