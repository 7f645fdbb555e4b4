//! The table of figures: each one's name in links, its section of the page, and what it needs.
//!
//! Each *data model* (dataset) lists the figures that it has, and their order, in its file in `data_models/`.
//! `figures/catalogue.rs` says which function draws each.
//!
//! A *plan* is a validated experiment. Its *view* is Curves (metrics over the training steps), Lines (a final metric
//! against one swept parameter) or Heatmaps (against two).

use strum::VariantArray;

use crate::experiment::{Method, Plan, View};

/// One figure of the page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum FigureId {
    /// The heatmaps.
    Map,
    /// A metric against one parameter.
    Lines,
    /// The network's output on each feature, or on the signal.
    Features,
    /// Test error.
    Errors,
    /// How much of the training noise is memorised.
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
    /// The race between a point's feature and its noise: which is learned before the loss gradient vanishes.
    Race,
    /// One training point's patch outputs, beside the outputs on resampled noise.
    Point,
    /// The forward pass of one training point.
    Network,
    /// The outputs on the training set's patches, grouped by the kind of patch.
    Patches,
    /// Each filter's signal and noise coefficients.
    Filters,
    /// The noise activations that SAM's ascent switches off.
    Ascent,
    /// Outputs on CutMix-style mixtures of two points.
    Mixed,
    /// Training photographs whose noise or wrong label is memorised.
    Memorised,
    /// The consistency scores (a stand-in for the C-score) of the test images that each method misclassifies.
    Scores,
    /// Photographs that one method gets right and another does not.
    Rescued,
    /// The theorems beside the run.
    Claims,
    /// The learning speeds that the theorems assume.
    Speeds,
}

/// One row of the table.
struct FigureRow {
    /// The name in links and file names.
    id: &'static str,
    section: PageSection,
    source: FigureSource,
    /// The only view that shows the figure, or `None` if every view does.
    only_in: Option<View>,
    methods: MethodsNeeded,
}

/// A group of figures, of which the page shows one at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum PageSection {
    /// The data, and each method's results on it.
    Results,
    /// The mechanisms.
    Why,
    /// Finer views of the trained networks.
    Network,
    /// What the papers predict.
    Theory,
}

/// What a figure is drawn from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum FigureSource {
    /// The settings alone, so the figure can be drawn before any training.
    Settings,
    /// The settings, with a few numbers from training added once they are known.
    SettingsAndTraining,
    /// What training gave at one step.
    Training,
    /// Metrics at every recorded step, drawn as curves.
    Curves,
}

/// The methods without which a figure has nothing to show.
#[derive(Clone, Copy)]
enum MethodsNeeded {
    Any,
    /// A method that uses SAM.
    Sam,
    /// Two methods to compare.
    AtLeastTwo,
    /// A method other than ERM.
    MoreThanErm,
}

impl FigureId {
    /// Every figure.
    pub const ALL: &[Self] = Self::VARIANTS;

    fn row(self) -> FigureRow {
        match self {
            Self::Map => FigureRow {
                id: "map",
                section: PageSection::Results,
                source: FigureSource::Training,
                only_in: Some(View::Heatmaps),
                methods: MethodsNeeded::Any,
            },
            Self::Lines => FigureRow {
                id: "lines",
                section: PageSection::Results,
                source: FigureSource::Training,
                only_in: Some(View::Lines),
                methods: MethodsNeeded::Any,
            },
            Self::Features => FigureRow {
                id: "features",
                section: PageSection::Results,
                source: FigureSource::Curves,
                only_in: Some(View::Curves),
                methods: MethodsNeeded::Any,
            },
            Self::Errors => FigureRow {
                id: "errors",
                section: PageSection::Results,
                source: FigureSource::Curves,
                only_in: Some(View::Curves),
                methods: MethodsNeeded::Any,
            },
            Self::Noise => FigureRow {
                id: "noise",
                section: PageSection::Why,
                source: FigureSource::Curves,
                only_in: Some(View::Curves),
                methods: MethodsNeeded::Any,
            },
            Self::Loss => FigureRow {
                id: "loss",
                section: PageSection::Network,
                source: FigureSource::Curves,
                only_in: Some(View::Curves),
                methods: MethodsNeeded::Any,
            },
            Self::Sharpness => FigureRow {
                id: "sharpness",
                section: PageSection::Network,
                source: FigureSource::Curves,
                only_in: Some(View::Curves),
                methods: MethodsNeeded::Sam,
            },
            Self::Weights => FigureRow {
                id: "weights",
                section: PageSection::Results,
                source: FigureSource::Training,
                only_in: None,
                methods: MethodsNeeded::Any,
            },
            Self::Data => FigureRow {
                id: "data",
                section: PageSection::Results,
                source: FigureSource::Settings,
                only_in: None,
                methods: MethodsNeeded::Any,
            },
            Self::Batch => FigureRow {
                id: "batch",
                section: PageSection::Results,
                source: FigureSource::Settings,
                only_in: None,
                methods: MethodsNeeded::Any,
            },
            Self::Methods => FigureRow {
                id: "methods",
                section: PageSection::Why,
                source: FigureSource::SettingsAndTraining,
                only_in: None,
                methods: MethodsNeeded::MoreThanErm,
            },
            Self::Race => FigureRow {
                id: "race",
                section: PageSection::Why,
                source: FigureSource::Training,
                only_in: Some(View::Curves),
                methods: MethodsNeeded::Any,
            },
            Self::Point => FigureRow {
                id: "point",
                section: PageSection::Why,
                source: FigureSource::Training,
                only_in: Some(View::Curves),
                methods: MethodsNeeded::Any,
            },
            Self::Network => FigureRow {
                id: "network",
                section: PageSection::Network,
                source: FigureSource::Training,
                only_in: Some(View::Curves),
                methods: MethodsNeeded::Any,
            },
            Self::Patches => FigureRow {
                id: "patches",
                section: PageSection::Network,
                source: FigureSource::Training,
                only_in: Some(View::Curves),
                methods: MethodsNeeded::Any,
            },
            Self::Filters => FigureRow {
                id: "filters",
                section: PageSection::Network,
                source: FigureSource::Curves,
                only_in: Some(View::Curves),
                methods: MethodsNeeded::Any,
            },
            Self::Ascent => FigureRow {
                id: "ascent",
                section: PageSection::Why,
                source: FigureSource::Curves,
                only_in: Some(View::Curves),
                methods: MethodsNeeded::Sam,
            },
            Self::Mixed => FigureRow {
                id: "mixed",
                section: PageSection::Network,
                source: FigureSource::Training,
                only_in: Some(View::Curves),
                methods: MethodsNeeded::Any,
            },
            Self::Memorised => FigureRow {
                id: "memorised",
                section: PageSection::Why,
                source: FigureSource::Training,
                only_in: Some(View::Curves),
                methods: MethodsNeeded::Any,
            },
            Self::Scores => FigureRow {
                id: "scores",
                section: PageSection::Network,
                source: FigureSource::Training,
                only_in: Some(View::Curves),
                methods: MethodsNeeded::Any,
            },
            Self::Rescued => FigureRow {
                id: "rescued",
                section: PageSection::Network,
                source: FigureSource::Training,
                only_in: Some(View::Curves),
                methods: MethodsNeeded::AtLeastTwo,
            },
            Self::Claims => FigureRow {
                id: "claims",
                section: PageSection::Theory,
                source: FigureSource::Training,
                only_in: None,
                methods: MethodsNeeded::Any,
            },
            Self::Speeds => FigureRow {
                id: "speeds",
                section: PageSection::Theory,
                source: FigureSource::Settings,
                only_in: Some(View::Curves),
                methods: MethodsNeeded::Any,
            },
        }
    }

    /// The name in links and file names.
    pub fn id(self) -> &'static str {
        self.row().id
    }

    /// The section of the page that contains this figure.
    pub fn section(self) -> PageSection {
        self.row().section
    }

    /// Whether this figure shows training results, and not only the settings.
    pub fn needs_training(self) -> bool {
        self.row().source != FigureSource::Settings
    }

    /// Whether this figure is drawn for new settings at once, without waiting for training.
    pub fn precedes_training(self) -> bool {
        matches!(self.row().source, FigureSource::Settings | FigureSource::SettingsAndTraining)
    }

    /// Whether this figure has training curves, and so can overlay a *pinned* run: one that the reader kept for
    /// comparison.
    pub fn has_curves(self) -> bool {
        self.row().source == FigureSource::Curves
    }

    /// Whether moving the *timeline*, the slider over training steps, changes this figure. A sweep records only its
    /// last step, so it has no timeline.
    pub fn follows_timeline(self, plan: &Plan) -> bool {
        plan.sweep().is_none() && plan.values().steps > 0 && self.needs_training()
    }

    /// Whether a plan has the view and the methods that this figure needs.
    pub(super) fn has_its_needs_met(self, plan: &Plan) -> bool {
        let row = self.row();
        let has_view = row.only_in.is_none_or(|view| view == plan.view());
        let has_methods = match row.methods {
            MethodsNeeded::Any => true,
            MethodsNeeded::Sam => plan.values().has_sam(),
            MethodsNeeded::AtLeastTwo => plan.methods().len() >= 2,
            MethodsNeeded::MoreThanErm => plan.methods() != [Method::Erm],
        };
        has_view && has_methods
    }
}

impl PageSection {
    /// The section's name on the page.
    pub fn heading(self) -> &'static str {
        match self {
            Self::Results => "Result",
            Self::Why => "Why",
            Self::Network => "Inside the network",
            Self::Theory => "Theorems",
        }
    }
}
