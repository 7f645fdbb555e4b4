//! The part of a link that changes what is shown, and never what is trained.

use std::rc::Rc;

use strum::{IntoStaticStr, VariantArray};

use super::keys;
use super::query::Query;
use crate::common::Metric;
use crate::content::FigureId;
use crate::experiment::{Key, Method, Model, Plan, Refusal, Values, methods, one_of, whole};
use crate::photos::CLASSES;
use crate::synthetic::MAX_EXAMPLES;
use crate::text::{listed, normalised};

const COAT_AND_PULLOVER: [usize; 2] = [4, 2];
const LONGEST_TITLE: usize = 200;
/// The values of `theme`, and whether each is dark.
pub const THEMES: [(&str, Option<bool>); 3] = [("auto", None), ("light", Some(false)), ("dark", Some(true))];

/// A run that stays under later ones.
#[derive(Debug, PartialEq)]
pub struct Pin {
    /// The query of its curves.
    pub query: String,
    /// What it trains.
    pub plan: Plan,
}

impl Pin {
    /// The parameters that it trained with and that have other values now.
    pub fn differences(&self, now: &Values) -> Vec<Key> {
        let then = self.plan.values();
        Key::ALL.iter().copied().filter(|&key| then.get(key) != now.get(key) && then.has_effect(key)).collect()
    }
}

/// How much of the page surrounds the figures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Mode {
    /// All of it.
    Page,
    /// One large figure at a time.
    Present,
    /// One figure and a few sliders, for an iframe.
    Embed,
}

impl Mode {
    pub(super) fn parse(text: &str) -> Result<Self, Refusal> {
        one_of("mode", Self::VARIANTS, |mode| mode.id(), text).copied()
    }

    /// The name in links.
    pub fn id(self) -> &'static str {
        self.into()
    }
}

/// How the results are shown.
#[derive(Clone, Debug, PartialEq)]
pub struct Viewing {
    /// What lines and heatmaps show.
    pub metric: Metric,
    /// The two methods of the difference panel: the first minus the second.
    pub difference: Option<[Method; 2]>,
    /// The timeline's step; the end without one.
    pub at: Option<u32>,
    /// Whether the step axis is logarithmic.
    pub log_steps: bool,
    /// The curves that stay under later runs.
    pub pin: Option<Rc<Pin>>,
    /// How much of the page is shown.
    pub mode: Mode,
    /// The figure that stands alone in the tour, in a presentation or in an iframe.
    pub figure: Option<FigureId>,
    /// The controls that are always at hand.
    pub sliders: Vec<Key>,
    /// Which training point, or which batch of photographs, is shown, from 1.
    pub point: u32,
    /// The theme of an embed; its reader's without one.
    pub is_dark: Option<bool>,
    /// A heading in place of the preset's, unless it is empty.
    pub title: String,
    /// The two classes of photographs that are mixed: the second is pasted into the first.
    pub pair: [usize; 2],
}

impl Viewing {
    pub(super) fn plain() -> Self {
        let (metric, mode) = (Metric::TestError, Mode::Page);
        Self {
            metric,
            difference: None,
            at: None,
            log_steps: false,
            pin: None,
            mode,
            figure: None,
            sliders: Vec::new(),
            point: 1,
            is_dark: None,
            title: String::new(),
            pair: COAT_AND_PULLOVER,
        }
    }

    /// Applies every key but the pin, which holds a link of its own.
    pub(super) fn read(&mut self, query: &Query, values: &Values) -> Result<(), Refusal> {
        let metrics = Model::new(values).public_metrics();
        if !metrics.contains(&self.metric) {
            self.metric = Metric::TestError;
        }
        self.difference.take_if(|pair| !pair.iter().all(|method| values.methods.contains(method)));

        query.read("metric", &mut self.metric, |text| one_of("metric", &metrics, Metric::to_string, text).copied())?;
        query.read("diff", &mut self.difference, |text| difference(text, values))?;
        query.read("at", &mut self.at, |text| whole("at", text, [0, 1_000_000_000]).map(Some))?;
        query.read("axis", &mut self.log_steps, |text| {
            Ok(*one_of("axis", &["linear", "log"], |name| name, text)? == "log")
        })?;
        query.read("theme", &mut self.is_dark, |text| Ok(one_of("theme", &THEMES, |theme| theme.0, text)?.1))?;
        query.read("title", &mut self.title, |text| match text.trim() {
            title if title.chars().count() <= LONGEST_TITLE => Ok(title.replace(char::is_control, " ").trim().into()),
            _ => Err(Refusal::not_allowed("title", text, format!("at most {LONGEST_TITLE} characters long"))),
        })?;
        query.read("pair", &mut self.pair, pair)?;
        query.read("point", &mut self.point, |text| whole("point", text, [1, MAX_EXAMPLES as u32]))?;
        query.read("mode", &mut self.mode, Mode::parse)?;
        query.read("figure", &mut self.figure, |text| {
            one_of("figure", FigureId::ALL, |figure| figure.id(), text).copied().map(Some)
        })?;
        query.read("sliders", &mut self.sliders, |text| {
            let names = text.split(',').filter(|name| !name.trim().is_empty());
            let mut keys = Vec::new();
            for name in names {
                let key = *one_of("sliders", Key::ALL, |key| key.id(), name)?;
                keys.extend((!keys.contains(&key)).then_some(key));
            }
            Ok(keys)
        })
    }

    /// The text of each of [`keys::VIEWING`].
    pub(super) fn texts(&self) -> [String; keys::VIEWING.len()] {
        [
            self.metric.to_string(),
            self.difference.map_or("none".into(), |pair| pair.map(Method::id).join(",")),
            self.at.map(|step| step.to_string()).unwrap_or_default(),
            if self.log_steps { "log" } else { "linear" }.into(),
            self.pin.as_ref().map(|pin| pin.query.clone()).unwrap_or_default(),
            self.mode.id().into(),
            self.figure.map(FigureId::id).unwrap_or_default().into(),
            Vec::from_iter(self.sliders.iter().map(|key| key.id())).join(","),
            self.point.to_string(),
            String::from_iter(THEMES.into_iter().filter(|theme| theme.1 == self.is_dark).map(|theme| theme.0)),
            self.title.clone(),
            self.pair.map(|class| CLASSES[class].to_ascii_lowercase().replace(' ', "-")).join(","),
        ]
    }
}

fn difference(text: &str, values: &Values) -> Result<Option<[Method; 2]>, Refusal> {
    match methods(text).as_deref() {
        Some(&[a, b]) if values.methods.contains(&a) && values.methods.contains(&b) => Ok(Some([a, b])),
        _ if text.trim().eq_ignore_ascii_case("none") => Ok(None),
        _ => Err(Refusal::not_allowed("diff", text, "two of the link's methods with a comma between them, or none")),
    }
}

fn pair(text: &str) -> Result<[usize; 2], Refusal> {
    let class = |name| CLASSES.iter().position(|class| normalised(class) == normalised(name));
    match text.split_once([',', ';']).map(|(first, second)| [first, second].map(class)) {
        Some([Some(first), Some(second)]) if first != second => Ok([first, second]),
        _ => Err(Refusal::not_allowed(
            "pair",
            text,
            format!("two of {}, with a comma between them", listed(CLASSES, "and")),
        )),
    }
}
