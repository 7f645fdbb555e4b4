//! Turns results into each of the page's figures.

mod coefficients;
mod curves;
mod heatmaps;
mod mixed;
mod patches;
mod sketches;
mod speeds;

use std::cell::{Ref, RefCell};
use std::rc::Rc;

pub use heatmaps::cell_name;

use super::chart::{Align, Figure, Key as LegendKey, Mark};
use super::style::{Ink, Stroke, Swatch};
use crate::engine::{Data, Interior, Layout, Metric};
use crate::experiment::format::{count, readable};
use crate::experiment::theory::{Rarity, cutmix_optimum};
use crate::experiment::{FigureId, Key, Link, Method, Results, Settings, Summary, Use};

/// The line of a value that theory gives.
const THEORY: Stroke = Stroke::solid(Ink::Muted, 0.08);

/// Results, with the link that they belong to.
#[derive(Clone)]
pub struct Picture {
    /// What to show of them.
    pub link: Rc<Link>,
    /// The results, which may still be growing.
    pub results: Rc<RefCell<Results>>,
    /// The pinned run's.
    pub pinned: Option<Rc<RefCell<Results>>>,
    /// The last complete results, whose axes are kept until these are complete.
    pub earlier: Option<Rc<RefCell<Results>>>,
    /// Changes whenever anything above does.
    pub version: u64,
}

impl PartialEq for Picture {
    fn eq(&self, other: &Self) -> bool {
        self.version == other.version
    }
}

impl Picture {
    /// One figure. The claims are a table, and have none.
    pub fn figure(&self, id: FigureId) -> Option<Figure> {
        Some(match id {
            FigureId::Map => heatmaps::figure(self, self.link.plan.sweep()?),
            FigureId::Features => curves::features(self),
            FigureId::Errors => curves::errors(self),
            FigureId::Noise => curves::noise(self),
            FigureId::Loss => curves::loss(self),
            FigureId::Ascent => curves::ascent(self),
            FigureId::Speeds => speeds::figure(self.settings()),
            FigureId::Data => sketches::figure(self),
            FigureId::Patches => patches::figure(self),
            FigureId::Filters => coefficients::figure(self),
            FigureId::Mixed => mixed::figure(self),
            FigureId::Claims => return None,
        })
    }

    /// The record that the timeline stands at.
    pub fn record(&self) -> usize {
        self.results.borrow().record_at(self.link.viewing.at)
    }

    /// That record's step, as text.
    pub fn step(&self) -> String {
        readable(self.results.borrow().steps()[self.record()].into(), 8)
    }

    fn settings(&self) -> &Settings {
        self.link.settings()
    }

    /// The first run's training set.
    fn layout(&self) -> Layout {
        let settings = self.link.plan.cell(0);
        Layout::sample(&settings.data(), settings.seed(0))
    }

    /// The first run's inside at the timeline's step, once it is known.
    fn interior(&self, method: Method) -> Option<Ref<'_, Interior>> {
        Ref::filter_map(self.results.borrow(), |results| results.interiors(method).get(self.record())).ok()
    }

    /// Why a method has no inside to show at the timeline's step, if it has none.
    fn absence(&self, method: Method) -> Option<String> {
        let results = self.results.borrow();
        let has_diverged = results.whole_runs(0, method) > 0;
        let why = if has_diverged { "Diverged before this step" } else { "Not trained this far" };
        self.interior(method).is_none().then(|| why.into())
    }

    /// The same, as a note in the middle of the method's panel.
    fn absence_note(&self, method: Method) -> Option<Mark> {
        self.absence(method).map(|why| Mark::Text([0.5, 0.6], why, Ink::Muted, Align::Centre))
    }

    /// The same for every method, as sentences that can end a caption.
    fn absences(&self) -> String {
        let sentence = |&method| Some(format!(" {}: {}.", self.name(method), self.absence(method)?.to_lowercase()));
        self.settings().methods().iter().filter_map(sentence).collect()
    }

    fn name(&self, method: Method) -> &'static str {
        self.link.plan.method_name(method)
    }

    /// The insides that axes must hold: a few through the run, so that they stand still in play, and the present one.
    fn sample_interiors<T>(&self, read: impl Fn(&Interior) -> T) -> Vec<T> {
        let (results, record) = (self.results.borrow(), self.record());
        let all = self.settings().methods().iter().map(|&method| results.interiors(method));
        all.flat_map(|interiors| interiors.iter().rev().step_by(16).chain(interiors.get(record))).map(read).collect()
    }

    /// y·z* for each label, if a method mixes points and the optimum exists. A wrong label shares its signal with the
    /// right ones, and then it does not.
    fn optimum(&self, positive_share: f64) -> Option<[f64; 2]> {
        let mixes = self.settings().has_objective(Method::CutMix) && self.settings().data().flip() == 0.0;
        cutmix_optimum(self.settings().data().patches, positive_share).filter(|_| mixes)
    }

    fn method_keys(&self) -> Vec<LegendKey> {
        let key = |&method| LegendKey(Swatch::Line(Stroke::of(method)), self.name(method).into());
        self.settings().methods().iter().map(key).collect()
    }
}

/// A metric's name on the page.
pub fn metric_name(metric: Metric, data: &Data) -> String {
    let feature = |kind| Rarity::name(data.frequencies(), kind).to_lowercase();
    match metric {
        Metric::Output(kind) => return format!("Feature output: {}", feature(kind)),
        Metric::TestErrorOn(kind) => return format!("Test error: {}", feature(kind)),
        Metric::TrainLoss => "Training loss",
        Metric::TrainError => "Training error",
        Metric::TestError => "Test error",
        Metric::DominantOutput => "Dominant noise output",
        Metric::BackgroundOutput => "Background output",
        Metric::SignalOutput => "Signal output",
        Metric::NoiseOutput => "Noise output",
        Metric::AugmentedError => "Error with patches cut",
        Metric::GradientNorm => "Gradient length",
        Metric::SwitchedOff => "Share switched off",
    }
    .into()
}

/// A parameter's name with its symbol, where that needs no subscript.
pub fn parameter_name(key: Key) -> String {
    plain_symbol(key).map_or(key.param().name.into(), |symbol| format!("{} {symbol}", key.param().name))
}

fn plain_symbol(key: Key) -> Option<&'static str> {
    Some(key.param().symbol).filter(|symbol| !symbol.is_empty() && !symbol.contains('_'))
}

fn short_feature_name(settings: &Settings, kind: usize) -> String {
    feature_name(settings, kind).replace("Extremely", "Extr.")
}

fn feature_name(settings: &Settings, kind: usize) -> String {
    if settings.has(Use::FeatureNoise) { Rarity::name(settings.data().frequencies(), kind) } else { "Signal".into() }
}

/// A mean with its spread, or why there is none.
fn value_text(results: &Results, cell: usize, method: Method, summary: Option<Summary>) -> String {
    match (summary, results.divergence(cell, method)) {
        (None, _) => "…".into(),
        (Some(Summary { mean, .. }), Some(divergence)) if mean.is_nan() => {
            format!("diverged at step {}", count(divergence.step.into()))
        }
        (Some(Summary { mean, sd }), _) if sd.is_finite() => format!("{} ± {}", readable(mean, 4), readable(sd, 2)),
        (Some(Summary { mean, .. }), _) => readable(mean, 4),
    }
}
