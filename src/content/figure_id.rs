//! The figures that a link can name.

use strum::{IntoStaticStr, VariantArray};

use crate::experiment::{DataKind, Plan};

/// One figure of the page. The variants stand in the page's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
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
    /// Every figure.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// The name in links and file names.
    pub fn id(self) -> &'static str {
        self.into()
    }

    /// Whether the timeline changes this figure of a plan.
    pub fn follows_timeline(self, plan: &Plan) -> bool {
        plan.sweep().is_none() && !matches!(self, Self::Speeds | Self::Data)
    }

    /// The figures that a plan has; never none.
    pub fn of(plan: &Plan) -> Vec<Self> {
        let is_curves = plan.sweep().is_none();
        let shown = |figure: &Self| match figure {
            Self::Claims | Self::Data => true,
            Self::Map => !is_curves,
            Self::Noise => is_curves && plan.values().data == DataKind::FeatureNoise,
            Self::Ascent => is_curves && plan.values().has_sam(),
            Self::Features | Self::Errors | Self::Loss | Self::Speeds | Self::Patches | Self::Filters | Self::Mixed => {
                is_curves
            }
        };
        Self::ALL.iter().copied().filter(shown).collect()
    }
}
