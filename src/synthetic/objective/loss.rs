//! The choice of an objective, and the one interface to them all.

use super::batch::Batch;
use super::cutmix::CutMix;
use super::cutout::Cutout;
use super::mixup::Mixup;

/// What training minimises.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Objective {
    /// The plain logistic loss.
    Erm,
    /// The mean over every way to set this many patches to zero.
    Cutout(usize),
    /// The mean over every way to paste one point's patches into another.
    CutMix,
    /// The mean over every ordered pair of points, blended with this weight on the first.
    Mixup(f32),
}

/// An [`Objective`] for a given number of patches, with its working memory.
pub enum Criterion {
    /// One that sees only the patches' outputs.
    Outputs(Loss),
    /// Mixup blends before the activation.
    Blends(Mixup),
}

impl Criterion {
    pub fn new(objective: Objective, places: usize) -> Self {
        match objective {
            Objective::Erm => Self::Outputs(Loss::Cutout(Cutout::new(places, 0))),
            Objective::Cutout(cut) => Self::Outputs(Loss::Cutout(Cutout::new(places, cut))),
            Objective::CutMix => Self::Outputs(Loss::CutMix(Box::new(CutMix::new(places)))),
            Objective::Mixup(blend) => Self::Blends(Mixup::new(blend)),
        }
    }
}

pub enum Loss {
    Cutout(Cutout),
    CutMix(Box<CutMix>),
}

impl Loss {
    pub fn value(&mut self, batch: &Batch) -> f64 {
        match self {
            Self::Cutout(cutout) => cutout.value(batch),
            Self::CutMix(cutmix) => cutmix.value(batch),
        }
    }

    /// Adds ∂L/∂z to the batch's slopes.
    pub fn add_slopes(&mut self, batch: &mut Batch) {
        match self {
            Self::Cutout(cutout) => cutout.add_slopes(batch, 1.0, 0.0),
            Self::CutMix(cutmix) => cutmix.add_slopes(batch),
        }
    }

    /// Adds a positive multiple of ∂L/∂z that does not underflow at large margins, which CutMix does not seek.
    pub fn add_direction(&mut self, batch: &mut Batch) {
        match self {
            Self::Cutout(cutout) => cutout.add_direction(batch),
            Self::CutMix(cutmix) => cutmix.add_slopes(batch),
        }
    }
}
