//! The *keys* of a link (the page's URL): the names in its query, such as `preset` and `n` in
//! `#/curves?preset=oh-yun-1&n=50`.
//!
//! A [`LinkKey`] is any of them, whereas a [`Key`] is only a parameter of the experiment. An *embed* is one figure in
//! another site's iframe, and a *talk* is a slide deck written as one link.

use strum::IntoStaticStr;

use crate::experiment::{Key, Refusal};

/// One key. `docs/links.md` says what each allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum LinkKey {
    /// The named experiment that supplies the values that the link omits.
    Preset,
    /// A parameter of the experiment.
    Parameter(Key),
    /// The horizontal axis of the Lines and Heatmaps views, which sweep one and two parameters.
    X,
    /// The vertical axis of heatmaps.
    Y,
    /// A further swept parameter, with one panel for each of a few values.
    Panels,
    /// The metric that the Lines and Heatmaps views plot.
    Metric,
    /// The two methods whose difference is plotted.
    Diff,
    /// The training step that the timeline shows.
    At,
    /// Whether the step axis is logarithmic.
    Axis,
    /// The pinned run: an earlier run whose curves stay on the charts for comparison.
    Pin,
    /// How much of the page is shown.
    Mode,
    /// The figure that comes first on the page, or the only one on a slide or in an embed.
    Figure,
    /// The parameters whose controls are featured: first on the page, and beside a slide's or an embed's figure.
    Sliders,
    /// Which training point or batch is shown.
    Point,
    /// An embed's theme.
    Theme,
    /// A heading.
    Title,
    /// A few sentences under the heading.
    Text,
    /// The two Fashion-MNIST classes in the figure of mixed photos.
    Pair,
    /// The patches that the reader has blanked, in the figure that explains Cutout.
    Blank,
    /// The patches that the reader has swapped, in the figure that explains CutMix.
    Swap,
    /// In a talk, the number of slides before any truncation of its link.
    Count,
    /// In a talk, one slide's link.
    Slide,
    /// In a talk, the number of the slide that is shown, from 1.
    Number,
    /// In a talk, the current slide's link with its unsaved changes.
    Now,
    /// The last key of a talk. Its absence reveals a truncated link.
    End,
}

impl LinkKey {
    /// The keys that choose what is swept.
    pub(super) const SWEEP: &[Self] = &[Self::X, Self::Y, Self::Panels];
    /// The keys that choose what is shown, and never what is trained.
    pub(super) const VIEWING: &[Self] = &[
        Self::Metric,
        Self::Diff,
        Self::At,
        Self::Axis,
        Self::Pin,
        Self::Mode,
        Self::Figure,
        Self::Sliders,
        Self::Point,
        Self::Theme,
        Self::Title,
        Self::Text,
        Self::Pair,
        Self::Blank,
        Self::Swap,
    ];
    /// The keys of a talk's link.
    pub(super) const TALK: &[Self] = &[Self::Count, Self::Slide, Self::Number, Self::Now, Self::Mode, Self::End];

    /// The keys of any link but a talk's.
    pub(super) fn of_a_link() -> Vec<Self> {
        let parameters: Vec<Self> = Key::ALL.iter().copied().map(Self::Parameter).collect();
        [&[Self::Preset], Self::SWEEP, &parameters, Self::VIEWING].concat()
    }

    /// The keys whose values could have caused a validation error, the likeliest first.
    pub(super) fn blamed_for(refusal: &Refusal) -> Vec<Self> {
        refusal.keys().into_iter().filter_map(Self::named).collect()
    }

    /// The key whose name is exactly `id`. Keys that only a talk has are not found.
    pub fn named(id: &str) -> Option<Self> {
        Self::of_a_link().into_iter().find(|key| key.id() == id)
    }

    /// The key's name in a URL.
    pub fn id(self) -> &'static str {
        match self {
            Self::Parameter(key) => key.id(),
            _ => self.into(),
        }
    }
}

impl From<Key> for LinkKey {
    fn from(key: Key) -> Self {
        Self::Parameter(key)
    }
}
