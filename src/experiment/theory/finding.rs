//! Judges the papers' claims against results, for the table in the page's Theorems section.
//!
//! A claim is tested in each cell that meets its *premise*, such as a strong signal, and agrees if enough of those
//! cells show its conclusion. A theorem gives only sufficient conditions, so it is contradicted only by cells in which
//! all of its assumptions hold.
//!
//! A *claim* is one conclusion of a theorem, and a [`Check`] is one of its assumptions evaluated in one cell. A *cell*
//! is one point of a sweep's grid of settings; without a sweep there is only cell 0. A *record* is the measurement at
//! one step of training, and `record` is the index of the one on show.

use super::assumption::Check;
use super::claim::Claim;
use super::symbols::Symbols;
use super::{chen, oh_yun};
use crate::common::Metric;
use crate::experiment::params::Values;
use crate::experiment::run::{Plan, Results, Settings};
use crate::synthetic::DataModel;
use crate::text::{count, nearest_thousandth, readable};

/// A sweep shows a conclusion when at least this fraction of the cells that the claim is about do.
pub const AGREEING_FRACTION: f64 = 0.9;
/// An assumption's margin is the factor by which it holds, which is below 1 if it fails. One that shrinks by less than
/// this factor has only been rounded differently.
const MIN_CHANGE: f64 = 1.001;

/// The outcome of testing a claim on an experiment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Verdict {
    /// The conclusion is seen.
    Agrees,
    /// The conclusion is not seen, although every assumption holds.
    Differs,
    /// The conclusion is not seen, and an assumption fails.
    Outside,
    /// Training has not ended, or an earlier step is on show.
    Pending,
}

impl Verdict {
    /// The name in the page's `data-verdict`.
    pub fn id(self) -> &'static str {
        self.into()
    }
}

/// A claim tested on an experiment.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    /// The claim.
    pub claim: &'static Claim,
    /// What the theorem concludes here.
    pub predicted: String,
    /// What training gave.
    pub measured: String,
    /// Whether the measurement agrees with the prediction.
    pub verdict: Verdict,
    /// The cell that the checks are about: one of those that decide the verdict.
    pub cell: usize,
    /// The assumptions, evaluated in that cell.
    pub checks: Vec<Check>,
}

/// A claim's failing assumptions, compared with baseline settings. It says nothing of which assumption matters.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct NewFailures {
    /// The assumptions that fail now, and did not at the baseline.
    pub broken: Vec<Check>,
    /// The assumptions that failed at the baseline too, but by less.
    pub worsened: Vec<Check>,
}

/// One claim in one cell.
#[derive(Clone, Copy)]
struct Trial {
    cell: usize,
    /// How far the cell is from showing the conclusion: at most 0 if it does.
    miss: f64,
    /// Whether the cell is one that the claim is about.
    meets_premise: bool,
}

impl Finding {
    /// Tests each claim about an experiment's data and methods. All are pending until training is complete, and at any
    /// record but the last.
    pub fn all(results: &Results, record: usize) -> Vec<Self> {
        let plan = results.plan();
        // A pending claim is shown for the first cell only.
        let cells = if results.is_complete() { plan.cells() } else { 1 };
        let mut symbols = Vec::with_capacity(cells);
        symbols.extend(plan.each_cell(0..cells).filter_map(|settings| Symbols::new(&settings)));
        let claims: &[Claim] = match symbols.first().map(|symbols| &symbols.data.model) {
            Some(DataModel::FeatureNoise { .. }) => &oh_yun::CLAIMS,
            Some(DataModel::SignalNoise { .. }) => &chen::CLAIMS,
            // Photos have no symbols, since no theorem covers them.
            None => &[],
        };
        let relevant = claims.iter().filter(|claim| plan.methods().contains(&claim.method));
        relevant.map(|claim| Self::new(claim, results, record, &symbols)).collect()
    }

    /// Judges one claim. `symbols` has an entry for each cell, or only for the first while training goes on.
    fn new(claim: &'static Claim, results: &Results, record: usize, symbols: &[Symbols]) -> Self {
        // These depend only on the features' frequencies, which cannot be swept.
        let metrics = claim.judged_metrics(&symbols[0]);
        let trials = trials(claim, &metrics, results, symbols);
        let has_ended = results.is_complete() && record + 1 == results.steps().len();
        let is_covered = |trial: &Trial| claim.covers(&symbols[trial.cell]);
        let (verdict, cell) = if has_ended { judge(&trials, is_covered) } else { (Verdict::Pending, 0) };

        let predictions = |cell: usize| metrics.iter().map(move |&metric| claim.prediction(&symbols[cell], metric));
        let is_same_in_every_cell = trials.iter().all(|trial| predictions(trial.cell).eq(predictions(cell)));
        let predicted = if is_same_in_every_cell {
            predictions(cell).map(|prediction| prediction.text()).collect::<Vec<_>>().join(", ")
        } else {
            "by cell".into()
        };

        let measured = if results.plan().sweep().is_none() {
            measured_in_curves(claim, &metrics, results, record)
        } else if has_ended {
            format!("{} of {} cells", count(seen(&trials)), count(trials.len() as u64))
        } else {
            "…".into()
        };
        Self { claim, predicted, measured, verdict, cell, checks: claim.checks(&symbols[cell]) }
    }

    /// The assumptions that fail.
    pub fn failures(&self) -> impl Iterator<Item = Check> {
        self.checks.iter().copied().filter(|check| !check.holds())
    }

    /// The premise, if it fails.
    pub fn failed_premise(&self) -> Option<Check> {
        self.failures().find(|check| self.claim.premise == Some(check.assumption))
    }

    /// The assumptions that fail where they did not `before`, or by more.
    pub fn failures_since(&self, before: &Values) -> NewFailures {
        let mut failures = NewFailures::default();
        let Some(before) = Symbols::new(&Settings::new(before)) else { return failures };
        for check in self.failures() {
            match check.assumption.check(&before).filter(|earlier| !earlier.holds()) {
                None => failures.broken.push(check),
                Some(earlier) if earlier.margin() > MIN_CHANGE * check.margin() => failures.worsened.push(check),
                Some(_) => {}
            }
        }
        failures
    }

    /// The claim in plain words, with its method named as in the legends.
    pub fn sentence(&self, plan: &Plan) -> String {
        self.claim.sentence.replace("{}", plan.method_name(self.claim.method))
    }
}

/// A trial for each cell that meets the claim's premise, or for all if none does.
fn trials(claim: &Claim, metrics: &[Metric], results: &Results, symbols: &[Symbols]) -> Vec<Trial> {
    let means_of = |&metric: &Metric| results.settled_means(0..symbols.len(), claim.method, metric);
    let means: Vec<Vec<Option<f64>>> = metrics.iter().map(means_of).collect();
    let mut trials = Vec::with_capacity(symbols.len());
    for (cell, symbols) in symbols.iter().enumerate() {
        let misses = (metrics.iter().zip(&means))
            .map(|(&metric, means)| claim.prediction(symbols, metric).miss(means[cell].unwrap_or(f64::NAN)));
        let meets_premise = claim.premise.and_then(|premise| premise.check(symbols)).is_none_or(Check::holds);
        trials.push(Trial { cell, miss: misses.fold(f64::NEG_INFINITY, f64::max), meets_premise });
    }
    if trials.iter().any(|trial| trial.meets_premise) {
        trials.retain(|trial| trial.meets_premise);
    }
    trials
}

/// The metrics' means at one record of an experiment without a sweep, as text, or why they are missing.
fn measured_in_curves(claim: &Claim, metrics: &[Metric], results: &Results, record: usize) -> String {
    let means: Option<Vec<f64>> = metrics.iter().map(|&metric| results.mean(0, claim.method, record, metric)).collect();
    let Some(means) = means else {
        let step = results.steps()[record];
        let has_diverged = results.divergence(0, claim.method).is_some_and(|divergence| divergence.step <= step);
        return if has_diverged { "diverged" } else { "…" }.into();
    };
    let text = |&mean: &f64| {
        // An error on a feature is compared with 0 or ½, so a tiny one prints as 0 and not as a power of ten.
        let shown = if claim.is_about_features() { nearest_thousandth(mean) } else { mean };
        readable(shown, 3)
    };
    means.iter().map(text).collect::<Vec<_>>().join(", ")
}

/// How many trials show the conclusion.
fn seen(trials: &[Trial]) -> u64 {
    trials.iter().filter(|trial| trial.miss <= 0.0).count() as u64
}

/// The verdict, and the cell to show with it, which is usually the worst of those that decide it. A trial is *covered*
/// if every assumption holds in its cell.
fn judge(trials: &[Trial], is_covered: impl Fn(&Trial) -> bool) -> (Verdict, usize) {
    let agrees = |trials: &[Trial]| seen(trials) as f64 >= AGREEING_FRACTION * trials.len() as f64;
    let worst = |trials: &[Trial]| trials.iter().max_by(|a, b| a.miss.total_cmp(&b.miss)).map_or(0, |trial| trial.cell);
    if agrees(trials) {
        return (Verdict::Agrees, worst(trials));
    }
    let (covered, others): (Vec<_>, Vec<_>) = trials.iter().partition(|trial| is_covered(trial));
    // An empty list agrees, so a theorem that covers no cell is not contradicted.
    if !agrees(&covered) {
        return (Verdict::Differs, worst(&covered));
    }
    // Where no cell meets the premise, the nearest miss tells more than the furthest.
    let misses = others.iter().filter(|trial| trial.miss > 0.0 && !trial.meets_premise);
    let nearest = misses.min_by(|a, b| a.miss.total_cmp(&b.miss));
    (Verdict::Outside, nearest.map_or(worst(&others), |trial| trial.cell))
}
