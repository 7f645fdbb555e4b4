//! The figures that a link can name.

use strum::{IntoStaticStr, VariantArray};

use crate::experiment::{DataKind, Method, Plan, View};

/// One figure of the page. The variants stand in the page's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum FigureId {
    /// The heatmaps.
    Map,
    /// A metric against one parameter.
    Lines,
    /// The features' or the signal's output.
    Features,
    /// Test error.
    Errors,
    /// Noise memorised.
    Noise,
    /// Training loss and error.
    Loss,
    /// Sharpness beside the loss and the test error.
    Sharpness,
    /// The trained filters as images.
    Weights,
    /// Training points as images.
    Data,
    /// Photographs as each method sees them.
    Batch,
    /// What the augmentations and SAM do.
    Methods,
    /// One point's patch outputs, beside fresh noise's.
    Point,
    /// One point on its way through the network.
    Network,
    /// Patch outputs by kind.
    Patches,
    /// Each filter's signal and noise coefficients.
    Filters,
    /// The noise activations that SAM's ascent switches off.
    Ascent,
    /// Outputs on mixed points.
    Mixed,
    /// The consistency of the photographs that each method gets wrong.
    Scores,
    /// Photographs that one method gets right and another does not.
    Rescued,
    /// The theorems beside the run.
    Claims,
    /// The learning speeds that the theorems assume.
    Speeds,
}

impl FigureId {
    /// Every figure.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// The name in links and file names.
    pub fn id(self) -> &'static str {
        self.into()
    }

    /// The heading of the part of the page that it stands in, after the first.
    pub fn part(self) -> Option<&'static str> {
        match self {
            Self::Batch => None,
            _ if self >= Self::Claims => Some("Theory beside the run"),
            _ if self >= Self::Weights => Some("Inside the network"),
            _ => None,
        }
    }

    /// Whether it shows anything that training gives, and not only the settings.
    pub fn needs_training(self) -> bool {
        !matches!(self, Self::Speeds | Self::Data | Self::Batch | Self::Methods)
    }

    /// Whether it has lines over training, among which a pinned run is drawn.
    pub fn has_curves(self) -> bool {
        (Self::Features..=Self::Sharpness).contains(&self) || matches!(self, Self::Filters | Self::Ascent)
    }

    /// Whether the timeline changes this figure of a plan.
    pub fn follows_timeline(self, plan: &Plan) -> bool {
        plan.sweep().is_none() && self.needs_training()
    }

    /// The figures that a plan has; never none.
    pub fn of(plan: &Plan) -> Vec<Self> {
        let (is_curves, has_photos) = (plan.sweep().is_none(), plan.values().has_photos());
        let shown = |figure: &Self| match figure {
            Self::Map => plan.view() == View::Heatmaps,
            Self::Lines => plan.view() == View::Lines,
            Self::Errors | Self::Loss | Self::Mixed => is_curves,
            Self::Batch => has_photos,
            Self::Scores => has_photos && is_curves,
            Self::Rescued => has_photos && is_curves && plan.methods().len() > 1,
            _ if has_photos => false,
            Self::Claims | Self::Data | Self::Weights => true,
            Self::Methods => plan.methods() != [Method::Erm],
            Self::Noise => is_curves && plan.values().data == DataKind::FeatureNoise,
            Self::Ascent | Self::Sharpness => is_curves && plan.values().has_sam(),
            Self::Features | Self::Speeds | Self::Patches | Self::Filters | Self::Point | Self::Network => is_curves,
        };
        Self::ALL.iter().copied().filter(shown).collect()
    }
}
