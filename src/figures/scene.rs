//! What figures are drawn from.

use std::cell::Ref;
use std::rc::Rc;

use super::style::{DIVERGED, line_of};
use crate::experiment::{Method, Results, SharedResults, Snapshot, Summary};
use crate::link::Link;
use crate::photos::Collection;
use crate::plot::{Label, LegendKey, Mark, Swatch};
use crate::text::{count, readable};

/// Results, with the link that says how to show them.
#[derive(Clone)]
pub struct Scene {
    /// What to show of them.
    pub link: Rc<Link>,
    /// The link's own results.
    pub results: SharedResults,
    /// The pinned run's.
    pub pinned: Option<SharedResults>,
    /// Results that are not drawn, but that the axes must hold, so that those stand still while new ones come in.
    pub earlier: Option<SharedResults>,
    /// The photographs, once they are there and wanted.
    pub photos: Option<&'static Collection>,
}

impl Scene {
    /// The record that the timeline stands at.
    pub fn record(&self) -> usize {
        self.results.borrow().record_at(self.link.viewing.at)
    }

    /// That record's step, as text.
    pub fn step(&self) -> String {
        count(self.link.plan.recorded_steps(self.link.plan.marked_cell())[self.record()].into())
    }

    pub(super) fn methods(&self) -> &[Method] {
        self.link.plan.methods()
    }

    pub(super) fn name(&self, method: Method) -> &'static str {
        self.link.plan.method_name(method)
    }

    pub(super) fn method_keys(&self) -> Vec<LegendKey> {
        self.methods()
            .iter()
            .map(|&method| LegendKey(Swatch::Line(line_of(method)), self.name(method).into()))
            .collect()
    }

    pub(super) fn divergence_key(&self) -> Option<LegendKey> {
        self.results.borrow().has_diverged().then(|| LegendKey(DIVERGED, "Diverged".into()))
    }

    /// Whether one of a method's curves has diverged by the timeline's step.
    pub(super) fn has_diverged(&self, method: Method) -> bool {
        let results = self.results.borrow();
        results.divergence(0, method).is_some_and(|divergence| divergence.step <= results.steps()[self.record()])
    }

    /// The first run's inside at the timeline's step, once it is known.
    pub(super) fn inside(&self, method: Method) -> Option<Ref<'_, Snapshot>> {
        Ref::filter_map(self.results.borrow(), |results| results.snapshots(method).get(self.record())).ok()
    }

    /// Why a method has no inside to show at the timeline's step, if it has none.
    pub(super) fn absence(&self, method: Method) -> Option<String> {
        let has_diverged = self.results.borrow().completed_runs(self.link.plan.marked_cell(), method) > 0;
        let why = if has_diverged { "Diverged before this step" } else { "Not trained this far" };
        self.inside(method).is_none().then(|| why.into())
    }

    /// The same, as a note in the middle of the method's panel.
    pub(super) fn absence_note(&self, method: Method) -> Option<Mark> {
        self.absence(method).map(|why| Label::new([0.5, 0.6], why).within(0.95, &[]).muted().into())
    }

    /// The same for every method, as sentences that can end a caption.
    pub(super) fn absences(&self) -> String {
        let sentence =
            |&method| Some(format!(" {}: {}.", self.name(method), self.absence(method)?.to_ascii_lowercase()));
        self.methods().iter().filter_map(sentence).collect()
    }
}

/// A mean with its spread, or why there is none.
pub(super) fn value_text(results: &Results, cell: usize, method: Method, summary: Option<Summary>) -> String {
    match (summary, results.divergence(cell, method)) {
        (None, _) => "…".into(),
        (Some(Summary { mean, .. }), Some(divergence)) if mean.is_nan() => {
            format!("diverged at step {}", count(divergence.step.into()))
        }
        (Some(Summary { mean, sd }), _) if sd.is_finite() => format!("{} ± {}", readable(mean, 4), readable(sd, 2)),
        (Some(Summary { mean, .. }), _) => readable(mean, 4),
    }
}
