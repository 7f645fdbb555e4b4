//! The choice of a training objective, and the dispatch to the code that evaluates it.

use super::batch::SimdBatch;
use super::cutmix::CutMixLoss;
use super::cutout::CutoutLoss;
use super::mixup::MixupLoss;

/// What training on synthetic data minimises.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SyntheticObjective {
    /// The plain logistic loss.
    Erm,
    /// Its mean over every way to set this many patches to zero.
    Cutout(usize),
    /// Its mean over every way to paste one point's patches into another.
    CutMix,
    /// Its mean over the convex combination of every ordered pair of points, with this weight on the first.
    Mixup(f32),
}

/// A [`SyntheticObjective`] that is ready to evaluate, with its working memory.
pub enum Loss {
    /// One that depends only on the patch outputs z.
    OfOutputs(OutputLoss),
    /// Mixup mixes before the activation, so it needs the pre-activations.
    Mixup(Box<MixupLoss>),
}

impl Loss {
    /// For points with this many places.
    pub fn new(objective: SyntheticObjective, places: usize) -> Self {
        match objective {
            SyntheticObjective::Erm => Self::OfOutputs(OutputLoss::Cutout(CutoutLoss::new(places, 0))),
            SyntheticObjective::Cutout(cut) => Self::OfOutputs(OutputLoss::Cutout(CutoutLoss::new(places, cut))),
            SyntheticObjective::CutMix => Self::OfOutputs(OutputLoss::CutMix(Box::new(CutMixLoss::new(places)))),
            SyntheticObjective::Mixup(lambda) => Self::Mixup(Box::new(MixupLoss::new(lambda))),
        }
    }

    /// Must be called whenever the batch gets other points.
    pub fn forget_batch(&mut self) {
        if let Self::Mixup(mixup) = self {
            mixup.forget_batch();
        }
    }
}

/// A loss of the patch outputs that a batch has gathered.
pub enum OutputLoss {
    Cutout(CutoutLoss),
    CutMix(Box<CutMixLoss>),
}

impl OutputLoss {
    pub fn value(&mut self, batch: &SimdBatch) -> f64 {
        match self {
            Self::Cutout(cutout) => cutout.value(batch),
            Self::CutMix(cutmix) => cutmix.value(batch),
        }
    }

    /// Adds ∂L/∂z to the batch's gradients.
    pub fn add_gradients(&mut self, batch: &mut SimdBatch) {
        match self {
            Self::Cutout(cutout) => cutout.add_gradients(batch, 1.0),
            Self::CutMix(cutmix) => cutmix.add_gradients(batch),
        }
    }

    /// Adds some positive multiple of ∂L/∂z that does not underflow at large margins. SAM's ascent needs no more.
    pub fn add_gradient_direction(&mut self, batch: &mut SimdBatch) {
        match self {
            Self::Cutout(cutout) => cutout.add_gradient_direction(batch),
            // Its soft labels penalise large margins, so its gradient does not vanish there.
            Self::CutMix(cutmix) => cutmix.add_gradients(batch),
        }
    }
}
