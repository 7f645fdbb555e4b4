//! The training methods that an experiment can compare. Each is an objective together with an optimiser.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

/// An objective with an optimiser. Menus list the methods in this order.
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

/// The loss that is minimised. The variants are ordered by the cost of a step, so that the slowest can start first.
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

/// The update rule. The variants are ordered by the cost of a step, so that the slowest can start first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Optimiser {
    /// Gradient descent, on the full batch or a mini-batch: W ← W − η·∇L(W).
    Descent,
    /// Sharpness-aware minimisation with the radius τ: W ← W − η·∇L(W + τ·∇L(W)/‖∇L(W)‖).
    Sam,
}

/// What defines one method.
struct MethodRow {
    id: &'static str,
    name: &'static str,
    objective: Objective,
    optimiser: Optimiser,
}

impl Method {
    /// Every method.
    pub const ALL: &[Self] = Self::VARIANTS;

    fn row(self) -> MethodRow {
        use Objective::{CutMix, Cutout, Mixup, Plain};
        use Optimiser::{Descent, Sam};
        match self {
            Self::Erm => MethodRow { id: "erm", name: "ERM", objective: Plain, optimiser: Descent },
            Self::Cutout => MethodRow { id: "cutout", name: "Cutout", objective: Cutout, optimiser: Descent },
            Self::CutMix => MethodRow { id: "cutmix", name: "CutMix", objective: CutMix, optimiser: Descent },
            Self::Sam => MethodRow { id: "sam", name: "SAM", objective: Plain, optimiser: Sam },
            Self::CutoutSam => MethodRow { id: "cutout-sam", name: "Cutout + SAM", objective: Cutout, optimiser: Sam },
            Self::CutMixSam => MethodRow { id: "cutmix-sam", name: "CutMix + SAM", objective: CutMix, optimiser: Sam },
            Self::Mixup => MethodRow { id: "mixup", name: "Mixup", objective: Mixup, optimiser: Descent },
            Self::MixupSam => MethodRow { id: "mixup-sam", name: "Mixup + SAM", objective: Mixup, optimiser: Sam },
        }
    }

    /// The name in URLs and exported files.
    pub fn id(self) -> &'static str {
        self.row().id
    }

    /// Its general name. Figures use [`Plan::method_name`](super::Plan::method_name), which calls ERM GD or SGD beside SAM.
    pub fn name(self) -> &'static str {
        self.row().name
    }

    /// The loss that it minimises.
    pub fn objective(self) -> Objective {
        self.row().objective
    }

    /// Its update rule.
    pub fn optimiser(self) -> Optimiser {
        self.row().optimiser
    }

    /// Whether the optimiser is SAM.
    pub fn uses_sam(self) -> bool {
        self.optimiser() == Optimiser::Sam
    }
}
