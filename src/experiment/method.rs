//! The training methods that a link can compare.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

/// An objective with an optimiser. The variants stand in the order of menus.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, VariantArray)]
#[allow(missing_docs, reason = "each has its row below")]
pub enum Method {
    Erm,
    Cutout,
    CutMix,
    Sam,
    CutoutSam,
    CutMixSam,
    Mixup,
    MixupSam,
}

/// What is minimised, from the cheapest to the dearest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Objective {
    /// The loss on the points as they are.
    Plain,
    /// The loss on points with a part blanked.
    Cutout,
    /// The loss on points with a part of another pasted in.
    CutMix,
    /// The loss on blends of two points.
    Mixup,
}

/// How the weights move, from the cheapest to the dearest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Optimiser {
    /// Down the gradient.
    Descent,
    /// Down the gradient found a little way uphill.
    Sam,
}

impl Method {
    /// Every method.
    pub const ALL: &[Self] = Self::VARIANTS;

    fn row(self) -> (&'static str, &'static str, Objective, Optimiser) {
        match self {
            Self::Erm => ("erm", "ERM", Objective::Plain, Optimiser::Descent),
            Self::Cutout => ("cutout", "Cutout", Objective::Cutout, Optimiser::Descent),
            Self::CutMix => ("cutmix", "CutMix", Objective::CutMix, Optimiser::Descent),
            Self::Sam => ("sam", "SAM", Objective::Plain, Optimiser::Sam),
            Self::CutoutSam => ("cutout-sam", "Cutout + SAM", Objective::Cutout, Optimiser::Sam),
            Self::CutMixSam => ("cutmix-sam", "CutMix + SAM", Objective::CutMix, Optimiser::Sam),
            Self::Mixup => ("mixup", "Mixup", Objective::Mixup, Optimiser::Descent),
            Self::MixupSam => ("mixup-sam", "Mixup + SAM", Objective::Mixup, Optimiser::Sam),
        }
    }

    /// The name in links and exports.
    pub fn id(self) -> &'static str {
        self.row().0
    }

    /// The name on the page; see also [`Plan::method_name`](super::Plan::method_name).
    pub fn name(self) -> &'static str {
        self.row().1
    }

    /// What it minimises.
    pub fn objective(self) -> Objective {
        self.row().2
    }

    /// How it moves.
    pub fn optimiser(self) -> Optimiser {
        self.row().3
    }

    /// Whether the optimiser is SAM.
    pub fn uses_sam(self) -> bool {
        self.optimiser() == Optimiser::Sam
    }
}
