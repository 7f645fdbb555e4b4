//! The part of a link (the page's URL) that changes what is shown, and never what is trained.
//!
//! A [`LinkKey`] is a name in the URL's query, whereas a [`Key`] is a parameter of the experiment. A [`Refusal`] is a
//! validation error, and a *preset* is the named experiment that a link starts from.

use std::rc::Rc;

use strum::{IntoStaticStr, VariantArray};

use super::key::LinkKey;
use super::places::Places;
use super::query::Query;
use crate::common::Metric;
use crate::content::FigureId;
use crate::experiment::{Key, Method, Model, Plan, Refusal, Values, one_of, parse_integer, parse_methods};
use crate::photos::CLASSES;
use crate::synthetic::MAX_EXAMPLES;
use crate::text::{listed, normalised};

/// The default `pair`, as indices into Fashion-MNIST's [`CLASSES`].
const COAT_AND_PULLOVER: [usize; 2] = [4, 2];
const MAX_TITLE_CHARACTERS: usize = 200;
const MAX_TEXT_CHARACTERS: usize = 600;
/// The value of `figure` for a text-only slide.
const NO_FIGURE: &str = "none";
/// The limit of `at`. It may exceed the run's length, and then shows the last step.
const LATEST_STEP: u32 = 1_000_000_000;

/// A pinned run: its curves stay on the charts, for comparison with later runs.
#[derive(Debug, PartialEq)]
pub struct Pin {
    /// The query string that reproduces the run.
    pub query: String,
    /// What the run trains.
    pub plan: Plan,
}

impl Pin {
    /// The parameters that affect the pinned run and have different values in `now`.
    pub fn differences(&self, now: &Values) -> Vec<Key> {
        let then = self.plan.values();
        Key::ALL.iter().copied().filter(|&key| then.get(key) != now.get(key) && then.has_effect(key)).collect()
    }
}

/// How much of the page surrounds the figures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Mode {
    /// The whole page.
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

/// The theme that an embed's author asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum ThemeChoice {
    /// The reader's own theme.
    Auto,
    /// Dark on light.
    Light,
    /// Light on dark.
    Dark,
}

impl ThemeChoice {
    /// Parses a theme's name in links.
    pub fn parse(text: &str) -> Result<Self, Refusal> {
        one_of("theme", Self::VARIANTS, |theme| theme.id(), text).copied()
    }

    /// The name in links.
    pub fn id(self) -> &'static str {
        self.into()
    }
}

/// How the results are shown.
#[derive(Clone, Debug, PartialEq)]
pub struct Viewing {
    /// The metric that the sweep views (Lines and Heatmaps) plot.
    pub metric: Metric,
    /// The two methods of the difference panel: the first minus the second.
    pub difference: Option<[Method; 2]>,
    /// The training step that the timeline shows, or `None` for the last.
    pub at: Option<u32>,
    /// Whether the step axis is logarithmic.
    pub log_steps: bool,
    /// The run that is kept on the charts for comparison.
    pub pin: Option<Rc<Pin>>,
    /// How much of the page is shown.
    pub mode: Mode,
    /// The figure whose section is open, or the only figure shown in the tour, in a presentation or in an iframe.
    pub figure: Option<FigureId>,
    /// Whether a slide or an embed shows only its title and text, with no figure (`figure=none`).
    pub is_words_alone: bool,
    /// The parameters whose controls are featured: first on the page, and beside a slide's or an embed's figure.
    pub sliders: Vec<Key>,
    /// Which training point, or which batch of photographs, is shown, from 1. Without one, the figure chooses.
    pub point: Option<u32>,
    /// The theme of an embed.
    pub theme: ThemeChoice,
    /// A heading that overrides the preset's. Empty for no override.
    pub title: String,
    /// Plain text under the heading, which overrides the preset's or the tour's. Empty for no override.
    pub text: String,
    /// The two Fashion-MNIST classes in the figure of mixed photos: the second is pasted into the first.
    pub pair: [usize; 2],
    /// The patches that the reader has blanked in Cutout's example. With `None`, the figure chooses.
    pub blanked: Option<Places>,
    /// The patches that the reader has swapped in CutMix's example. With `None`, the figure chooses.
    pub swapped: Option<Places>,
}

impl Default for Viewing {
    fn default() -> Self {
        Self {
            metric: Metric::TestError,
            difference: None,
            at: None,
            log_steps: false,
            pin: None,
            mode: Mode::Page,
            figure: None,
            is_words_alone: false,
            sliders: Vec::new(),
            point: None,
            theme: ThemeChoice::Auto,
            title: String::new(),
            text: String::new(),
            pair: COAT_AND_PULLOVER,
            blanked: None,
            swapped: None,
        }
    }
}

impl Viewing {
    /// Falls back to the test error if an experiment with these values lacks the metric, and drops the difference if it
    /// does not train both methods.
    pub(super) fn fit_to(&mut self, values: &Values) {
        if !Model::new(values).public_metrics().contains(&self.metric) {
            self.metric = Metric::TestError;
        }
        self.difference.take_if(|pair| !pair.iter().all(|method| values.methods.contains(method)));
    }

    /// Applies a query's display keys, except for `pin`, which holds a link of its own and is read by `Link::build`.
    pub(super) fn read(&mut self, query: &Query, values: &Values) -> Result<(), Refusal> {
        self.fit_to(values);
        query.read_into(LinkKey::Metric, &mut self.metric, |text| parse_metric(text, values))?;
        query.read_into(LinkKey::Diff, &mut self.difference, |text| parse_difference(text, values))?;
        query.read_into(LinkKey::At, &mut self.at, |text| parse_integer("at", text, 0..=LATEST_STEP).map(Some))?;
        query.read_into(LinkKey::Axis, &mut self.log_steps, parse_is_logarithmic)?;
        query.read_into(LinkKey::Theme, &mut self.theme, ThemeChoice::parse)?;
        query.read_into(LinkKey::Title, &mut self.title, parse_title)?;
        query.read_into(LinkKey::Text, &mut self.text, parse_text)?;
        query.read_into(LinkKey::Pair, &mut self.pair, parse_pair)?;
        query.read_into(LinkKey::Point, &mut self.point, parse_point)?;
        query.read_into(LinkKey::Blank, &mut self.blanked, |text| Places::parse("blank", text).map(Some))?;
        query.read_into(LinkKey::Swap, &mut self.swapped, |text| Places::parse("swap", text).map(Some))?;
        query.read_into(LinkKey::Mode, &mut self.mode, Mode::parse)?;
        if let Some(figure) = query.get(LinkKey::Figure, parse_figure)? {
            self.figure = figure;
            self.is_words_alone = figure.is_none();
        }
        query.read_into(LinkKey::Sliders, &mut self.sliders, parse_sliders)
    }

    /// Each display key with its value as a URL writes it. An unset key has an empty text, except for `diff`, which
    /// has "none" so that a link can switch off its preset's.
    pub(super) fn texts(&self) -> Vec<(LinkKey, String)> {
        let sliders: Vec<&str> = self.sliders.iter().map(|key| key.id()).collect();
        let classes = self.pair.map(|class| CLASSES[class].to_ascii_lowercase().replace(' ', "-"));
        let figure = if self.is_words_alone { Some(NO_FIGURE) } else { self.figure.map(FigureId::id) };
        vec![
            (LinkKey::Metric, self.metric.to_string()),
            (LinkKey::Diff, self.difference.map_or("none".into(), |pair| pair.map(Method::id).join(","))),
            (LinkKey::At, text_of(self.at)),
            (LinkKey::Axis, if self.log_steps { "log" } else { "linear" }.into()),
            (LinkKey::Pin, self.pin.as_ref().map(|pin| pin.query.clone()).unwrap_or_default()),
            (LinkKey::Mode, self.mode.id().into()),
            (LinkKey::Figure, figure.unwrap_or_default().into()),
            (LinkKey::Sliders, sliders.join(",")),
            (LinkKey::Point, text_of(self.point)),
            (LinkKey::Theme, self.theme.id().into()),
            (LinkKey::Title, self.title.clone()),
            (LinkKey::Text, self.text.clone()),
            (LinkKey::Pair, classes.join(",")),
            (LinkKey::Blank, text_of(self.blanked)),
            (LinkKey::Swap, text_of(self.swapped)),
        ]
    }
}

fn text_of(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

fn parse_metric(text: &str, values: &Values) -> Result<Metric, Refusal> {
    one_of("metric", &Model::new(values).public_metrics(), Metric::to_string, text).copied()
}

fn parse_difference(text: &str, values: &Values) -> Result<Option<[Method; 2]>, Refusal> {
    if text.trim().eq_ignore_ascii_case("none") {
        return Ok(None);
    }
    let is_trained = |method| values.methods.contains(&method);
    match parse_methods(text).as_deref() {
        Some(&[first, second]) if is_trained(first) && is_trained(second) => Ok(Some([first, second])),
        _ => Err(Refusal::not_allowed("diff", text, "two of the link's methods with a comma between them, or none")),
    }
}

fn parse_is_logarithmic(text: &str) -> Result<bool, Refusal> {
    Ok(*one_of("axis", &["linear", "log"], |name| name, text)? == "log")
}

fn parse_point(text: &str) -> Result<Option<u32>, Refusal> {
    parse_integer("point", text, 1..=MAX_EXAMPLES as u32).map(Some)
}

fn parse_title(text: &str) -> Result<String, Refusal> {
    within_length("title", text, MAX_TITLE_CHARACTERS)?;
    Ok(text.replace(char::is_control, " ").trim().into())
}

/// Parses the `text` key, which keeps its line breaks, unlike a title.
fn parse_text(text: &str) -> Result<String, Refusal> {
    within_length("text", text, MAX_TEXT_CHARACTERS)?;
    let lines: Vec<String> = text.trim().lines().map(|line| line.replace(char::is_control, " ")).collect();
    Ok(lines.join("\n").trim().into())
}

fn within_length(key: &'static str, text: &str, longest: usize) -> Result<(), Refusal> {
    if text.trim().chars().count() > longest {
        return Err(Refusal::not_allowed(key, text, format!("at most {longest} characters long")));
    }
    Ok(())
}

/// Parses two different classes, such as `coat,pullover`, into their indices.
fn parse_pair(text: &str) -> Result<[usize; 2], Refusal> {
    let class = |name| CLASSES.iter().position(|class| normalised(class) == normalised(name));
    if let Some((first, second)) = text.split_once([',', ';'])
        && let (Some(first), Some(second)) = (class(first), class(second))
        && first != second
    {
        return Ok([first, second]);
    }
    Err(Refusal::not_allowed("pair", text, format!("two of {}, with a comma between them", listed(CLASSES, "and"))))
}

/// Gives `None` for `figure=none`, a slide of text alone.
fn parse_figure(text: &str) -> Result<Option<FigureId>, Refusal> {
    let choices: Vec<Option<FigureId>> = FigureId::ALL.iter().copied().map(Some).chain([None]).collect();
    one_of("figure", &choices, |figure| figure.map_or(NO_FIGURE, FigureId::id), text).copied()
}

fn parse_sliders(text: &str) -> Result<Vec<Key>, Refusal> {
    let mut keys = Vec::new();
    for name in text.split(',').filter(|name| !name.trim().is_empty()) {
        let key = *one_of("sliders", Key::ALL, |key| key.id(), name)?;
        if !keys.contains(&key) {
            keys.push(key);
        }
    }
    Ok(keys)
}
