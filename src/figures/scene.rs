//! Everything that a figure is drawn from: the results so far, and the link that says how to show them.
//!
//! A *link* is one valid configuration of the page, as its URL encodes it: a *plan* of what to train, and the `viewing`
//! choices of how to show it. A *run* is one repeat of training, with its own random draws. Results hold metrics at a
//! few *recorded steps* of training, and the page's timeline chooses one of those *records*. For the first run they
//! also hold a *snapshot* of each method's network at each record. A sweep has a *cell* for each point of its grid of
//! settings, and snapshots only in the *marked cell*, which is nearest the controls' settings.

use std::cell::Ref;
use std::rc::Rc;

use super::style::line_of;
use crate::common::Metric;
use crate::experiment::{Method, Model, Results, Settings, SharedResults, Snapshot, Summary};
use crate::link::Link;
use crate::photos::{Collection, MixedOutputs};
use crate::plot::{Label, LegendEntry, Mark, Swatch};
use crate::text::{count, readable};

/// Results are kept for each cell of a sweep. Training curves sweep no parameter, and have only this cell.
pub(super) const ONLY_CELL: usize = 0;
/// A sweep records only the end of training.
pub(super) const ONLY_RECORD: usize = 0;

/// Results, with the link that says how to show them.
#[derive(Clone)]
pub struct Scene {
    /// The settings, and the choices of view such as the timeline's step.
    pub link: Rc<Link>,
    /// The link's own results, which may be unfinished.
    pub results: SharedResults,
    /// The results of other settings, which the reader has *pinned* to keep them on the charts for comparison.
    pub pinned: Option<SharedResults>,
    /// The previous settings' results. They are not drawn, but the axes cover them, so as not to jump while the new
    /// ones come in.
    pub earlier: Option<SharedResults>,
    /// The photographs, if the link needs them and they have been loaded.
    pub photos: Option<&'static Collection>,
    /// The networks' outputs on photographs mixed as in CutMix, once the [request](super::mix_request) for them has
    /// been answered. They may still be those of an earlier step or pair of classes, which they name.
    pub mixed: Option<Rc<MixedOutputs>>,
}

impl Scene {
    /// The index of the record that the timeline has selected.
    pub fn record(&self) -> usize {
        self.results.borrow().record_at(self.link.viewing.at)
    }

    /// The selected record's step, as text.
    pub fn step(&self) -> String {
        let plan = &self.link.plan;
        let steps = plan.recorded_steps(plan.marked_cell());
        count(steps[self.record()].into())
    }

    /// The model, with the first cell's settings. Every cell has the same kind of model and the same metrics.
    pub(super) fn model(&self) -> Model {
        self.link.plan.cell(0).model
    }

    /// The settings of the networks that have snapshots: those of the one configuration that is trained, or of a
    /// sweep's marked cell.
    pub(super) fn marked_settings(&self) -> Settings {
        self.link.plan.cell(self.link.plan.marked_cell())
    }

    pub(super) fn methods(&self) -> &[Method] {
        self.link.plan.methods()
    }

    pub(super) fn method_name(&self, method: Method) -> &'static str {
        self.link.plan.method_name(method)
    }

    /// A legend's entry for a method's line.
    pub(super) fn legend_entry(&self, method: Method) -> LegendEntry {
        LegendEntry::new(Swatch::Line(line_of(method)), self.method_name(method))
    }

    /// A legend entry for each method.
    pub(super) fn method_legend(&self) -> Vec<LegendEntry> {
        self.methods().iter().map(|&method| self.legend_entry(method)).collect()
    }

    /// A curve's mean over the runs at the timeline's step, if it is finite. Not for sweeps.
    pub(super) fn mean(&self, method: Method, metric: Metric) -> Option<f64> {
        self.results.borrow().mean(ONLY_CELL, method, self.record(), metric)
    }

    /// Whether one of a method's runs has diverged by the timeline's step. Not for sweeps.
    pub(super) fn has_diverged(&self, method: Method) -> bool {
        let results = self.results.borrow();
        let step = results.steps()[self.record()];
        results.divergence(ONLY_CELL, method).is_some_and(|divergence| divergence.step <= step)
    }

    /// The snapshot of the first run's network at the timeline's step, once it is known. It may be of either model.
    pub(super) fn any_snapshot(&self, method: Method) -> Option<Ref<'_, Snapshot>> {
        Ref::filter_map(self.results.borrow(), |results| results.snapshots(method).get(self.record())).ok()
    }

    /// Why a method has no snapshot at the timeline's step, if it has none.
    pub(super) fn why_no_snapshot(&self, method: Method) -> Option<&'static str> {
        if self.any_snapshot(method).is_some() {
            return None;
        }
        // A run that has ended lacks a snapshot only if it diverged first.
        let has_first_run_ended = self.results.borrow().completed_runs(self.link.plan.marked_cell(), method) > 0;
        Some(if has_first_run_ended { "Diverged before this step" } else { "Not trained this far" })
    }

    /// A sentence for each method that has no snapshot, to end a caption with. Each starts with a space.
    pub(super) fn missing_snapshots_in_words(&self) -> String {
        let mut sentences = String::new();
        for &method in self.methods() {
            if let Some(why) = self.why_no_snapshot(method) {
                sentences += &format!(" {}: {}.", self.method_name(method), why.to_ascii_lowercase());
            }
        }
        sentences
    }
}

/// A note in the middle of a panel that has nothing else to show.
pub(super) fn empty_panel_note(why: &str) -> Mark {
    Label::new([0.5, 0.6], why).max_width(0.95).muted().into()
}

/// A method's mean ± its spread in one cell, for a tooltip. It is "…" while there is no `summary`, and names the step
/// if a run diverged.
pub(super) fn value_text(results: &Results, cell: usize, method: Method, summary: Option<Summary>) -> String {
    let Some(Summary { mean, sd }) = summary else { return "…".into() };
    if mean.is_nan()
        && let Some(divergence) = results.divergence(cell, method)
    {
        format!("diverged at step {}", count(divergence.step.into()))
    } else if sd.is_finite() {
        format!("{} ± {}", readable(mean, 4), readable(sd, 2))
    } else {
        readable(mean, 4)
    }
}
