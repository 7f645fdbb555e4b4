//! The training methods that a link can compare.

use serde::{Deserialize, Serialize};

use crate::engine::Objective;

/// An objective with an optimiser.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Method {
    /// Plain descent on the plain loss.
    Erm,
    /// Plain descent with Cutout.
    Cutout,
    /// Plain descent with CutMix.
    CutMix,
    /// SAM on the plain loss.
    Sam,
    /// SAM with Cutout.
    CutoutSam,
    /// SAM with CutMix.
    CutMixSam,
}

impl Method {
    /// Every method, in the order of menus.
    pub const ALL: [Self; 6] = [Self::Erm, Self::Cutout, Self::CutMix, Self::Sam, Self::CutoutSam, Self::CutMixSam];

    /// The name in links and exports.
    pub fn id(self) -> &'static str {
        ["erm", "cutout", "cutmix", "sam", "cutout-sam", "cutmix-sam"][self as usize]
    }

    /// The name on the page; see also [`Plan::method_name`](super::Plan::method_name).
    pub fn name(self) -> &'static str {
        ["ERM", "Cutout", "CutMix", "SAM", "Cutout + SAM", "CutMix + SAM"][self as usize]
    }

    /// The same objective without SAM.
    pub fn plain(self) -> Self {
        Self::ALL[self as usize % 3]
    }

    /// Whether the optimiser is SAM.
    pub fn uses_sam(self) -> bool {
        self != self.plain()
    }

    /// What it minimises, when Cutout removes `cut` patches.
    pub fn objective(self, cut: usize) -> Objective {
        match self.plain() {
            Self::Cutout => Objective::Cutout(cut),
            Self::CutMix => Objective::CutMix,
            _ => Objective::Erm,
        }
    }
}
