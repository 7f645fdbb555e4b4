//! The keys that can stand after a link's question mark.

use strum::IntoStaticStr;

use crate::experiment::{Key, Refusal};

/// One key. `docs/links.md` says what each allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum LinkKey {
    /// Where the values that are not given come from.
    Preset,
    /// A parameter of the experiment.
    Parameter(Key),
    /// The horizontal axis of lines and heatmaps.
    X,
    /// The vertical axis of heatmaps.
    Y,
    /// A few values of a third parameter.
    Panels,
    /// What lines and heatmaps show.
    Metric,
    /// The two methods of a difference.
    Diff,
    /// The timeline's step.
    At,
    /// Whether the step axis is logarithmic.
    Axis,
    /// The pinned run.
    Pin,
    /// How much of the page is shown.
    Mode,
    /// The figure that comes first or stands alone.
    Figure,
    /// The controls at hand.
    Sliders,
    /// Which training point or batch is shown.
    Point,
    /// An embed's theme.
    Theme,
    /// A heading.
    Title,
    /// A few sentences under the heading.
    Text,
    /// The two classes of photos that are mixed.
    Pair,
    /// The patches that the reader has blanked, in the figure of the methods.
    Blank,
    /// Those that the reader has swapped there.
    Swap,
    /// In a talk, how many slides its link was written with.
    Count,
    /// In a talk, one slide's link.
    Slide,
    /// In a talk, the slide that is shown.
    Number,
    /// In a talk, that slide as it has been changed since.
    Now,
    /// The last key of a talk, by which a link that was cut short is told from a whole one.
    End,
}

impl LinkKey {
    /// Those that choose what is swept.
    pub(super) const SWEEP: &[Self] = &[Self::X, Self::Y, Self::Panels];
    /// Those that choose what is shown, and never what is trained.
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
    /// Those of a talk's link.
    pub(super) const TALK: &[Self] = &[Self::Count, Self::Slide, Self::Number, Self::Now, Self::Mode, Self::End];

    /// Those of any other link.
    pub(super) fn of_a_link() -> Vec<Self> {
        let parameters: Vec<Self> = Key::ALL.iter().copied().map(Self::Parameter).collect();
        [&[Self::Preset], Self::SWEEP, &parameters, Self::VIEWING].concat()
    }

    /// The keys whose values could have caused a refusal, the likeliest first.
    pub(super) fn blamed_for(refusal: &Refusal) -> Vec<Self> {
        refusal.keys().into_iter().filter_map(Self::named).collect()
    }

    /// The key of an ordinary link that is written exactly so.
    pub fn named(id: &str) -> Option<Self> {
        Self::of_a_link().into_iter().find(|key| key.id() == id)
    }

    /// How it is written.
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
