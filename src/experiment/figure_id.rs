//! The figures that a link can name.

use super::params::Use;
use super::plan::Plan;

/// One figure of the page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FigureId {
    /// The heatmaps.
    Map,
    /// The features' or the signal's output.
    Features,
    /// Test error.
    Errors,
    /// Noise memorised.
    Noise,
    /// Training loss and error.
    Loss,
    /// The theorems beside the run.
    Claims,
    /// The learning speeds that the theorems assume.
    Speeds,
    /// A picture of the data and the methods.
    Data,
    /// Patch outputs by kind.
    Patches,
    /// Each filter's signal and noise coefficients.
    Filters,
    /// The noise activations that SAM's ascent switches off.
    Ascent,
    /// Outputs on mixed points.
    Mixed,
}

impl FigureId {
    /// Every figure, in the page's order.
    pub const ALL: [Self; 12] = {
        use FigureId::*;
        [Map, Features, Errors, Noise, Loss, Claims, Speeds, Data, Patches, Filters, Ascent, Mixed]
    };

    /// The name in links and file names.
    pub fn id(self) -> &'static str {
        [
            "map", "features", "errors", "noise", "loss", "claims", "speeds", "data", "patches", "filters", "ascent",
            "mixed",
        ][self as usize]
    }

    /// Whether the timeline changes this figure of a plan.
    pub fn follows_timeline(self, plan: &Plan) -> bool {
        plan.sweep().is_none() && !matches!(self, Self::Speeds | Self::Data)
    }

    /// The figures that a plan has; never none.
    pub fn of(plan: &Plan) -> Vec<Self> {
        let shown = |figure: &Self| match figure {
            Self::Claims | Self::Data => true,
            Self::Map => plan.sweep().is_some(),
            _ if plan.sweep().is_some() => false,
            Self::Noise => plan.settings().has(Use::FeatureNoise),
            Self::Ascent => plan.settings().has(Use::Sam),
            _ => true,
        };
        Self::ALL.into_iter().filter(shown).collect()
    }
}
