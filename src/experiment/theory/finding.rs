//! Judges the claims against a run. A theorem is only ever contradicted where all of its assumptions hold.

use super::assumption::Check;
use super::claim::Claim;
use super::symbols::Symbols;
use super::{chen, oh_yun};
use crate::experiment::params::Values;
use crate::experiment::run::{Plan, Results, Settings};
use crate::synthetic::DataModel;
use crate::text::{count, readable};

/// A heatmap shows a conclusion when this share of the cells that the claim is about do.
pub const AGREEING_SHARE: f64 = 0.9;
/// Margins that shrink by less than this factor have only been rounded differently.
const LEAST_STRAIN: f64 = 1.001;

/// How a run stands to a claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Verdict {
    /// The conclusion is seen.
    Agrees,
    /// It is not seen, although every assumption holds.
    Differs,
    /// It is not seen, and an assumption fails.
    Outside,
    /// Training has not ended.
    Pending,
}

impl Verdict {
    /// The name in the page's `data-verdict`.
    pub fn id(self) -> &'static str {
        self.into()
    }
}

/// A claim tested on a run.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    /// The claim.
    pub claim: &'static Claim,
    /// What the theorem concludes here.
    pub predicted: String,
    /// What the run gave.
    pub measured: String,
    /// How the two stand.
    pub verdict: Verdict,
    /// The cell that the checks are about: one of those that decide the verdict.
    pub cell: usize,
    /// The assumptions there, the likeliest cause of a miss first.
    pub checks: Vec<Check>,
}

/// One claim in one cell.
#[derive(Clone, Copy)]
struct Trial {
    cell: usize,
    miss: f64,
    meets_premise: bool,
}

impl Finding {
    /// Tests each claim about a run's data and methods. Before the last record, all are pending.
    pub fn all(results: &Results, record: usize) -> Vec<Self> {
        let plan = results.plan();
        let cells = if results.is_complete() { plan.cells() } else { 1 };
        let mut symbols = Vec::with_capacity(cells);
        symbols.extend(plan.each_cell(0..cells).filter_map(|settings| Symbols::new(&settings)));
        let claims: &[Claim] = match symbols.first().map(|symbols| &symbols.data.model) {
            Some(DataModel::FeatureNoise { .. }) => &oh_yun::CLAIMS,
            Some(DataModel::SignalNoise { .. }) => &chen::CLAIMS,
            None => &[],
        };
        let relevant = claims.iter().filter(|claim| plan.methods().contains(&claim.method));
        relevant.map(|claim| Self::new(claim, results, record, &symbols)).collect()
    }

    fn new(claim: &'static Claim, results: &Results, record: usize, symbols: &[Symbols]) -> Self {
        let last_means = results.settled_means(0..symbols.len(), claim.method, claim.metric);
        let shown = results.summary(0, claim.method, record, claim.metric).map(|summary| summary.mean);
        let mut trials = Vec::from_iter(symbols.iter().enumerate().map(|(cell, symbols)| Trial {
            cell,
            miss: claim.prediction(symbols).miss(last_means[cell].unwrap_or(f64::NAN)),
            meets_premise: claim.premise.and_then(|premise| premise.check(symbols)).is_none_or(Check::holds),
        }));
        if trials.iter().any(|trial| trial.meets_premise) {
            trials.retain(|trial| trial.meets_premise);
        }
        let has_ended = results.is_complete() && record + 1 == results.steps().len();
        let is_covered = |trial: &Trial| claim.covers(&symbols[trial.cell]);
        let (verdict, cell) = if has_ended { judge(&trials, is_covered) } else { (Verdict::Pending, 0) };

        let prediction = claim.prediction(&symbols[cell]);
        let is_uniform = trials.iter().all(|trial| claim.prediction(&symbols[trial.cell]) == prediction);
        let measured = match (results.plan().sweep(), shown) {
            (Some(_), _) if has_ended => format!("{} of {} cells", count(seen(&trials)), count(trials.len() as u64)),
            (None, Some(mean)) if !mean.is_nan() => readable(mean, 3),
            (None, Some(_)) if has_ended => "diverged".into(),
            _ => "…".into(),
        };
        let predicted = if is_uniform { prediction.text() } else { "by cell".into() };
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

    /// Of the assumptions that fail, the one whose margin has shrunk most since `before`, if any has.
    pub fn most_strained(&self, before: &Values) -> Option<Check> {
        let before = Symbols::new(&Settings::new(before))?;
        let strain = |check: Check| match check.assumption.check(&before) {
            Some(earlier) if earlier.holds() => {
                (earlier.margin().min(1.0 / f64::EPSILON) / check.margin()).max(LEAST_STRAIN)
            }
            Some(earlier) => earlier.margin() / check.margin(),
            None => f64::INFINITY,
        };
        let strained =
            self.failures().map(|check| (check, strain(check))).filter(|(_, strain)| *strain >= LEAST_STRAIN);
        strained.reduce(|most, next| if next.1 > most.1 * LEAST_STRAIN { next } else { most }).map(|(check, _)| check)
    }

    /// The claim in plain words, with its method named as in the legends.
    pub fn sentence(&self, plan: &Plan) -> String {
        self.claim.sentence.replace("{}", plan.method_name(self.claim.method))
    }
}

fn seen(trials: &[Trial]) -> u64 {
    trials.iter().filter(|trial| trial.miss <= 0.0).count() as u64
}

/// The verdict, and the cell that stands for it. A trial is covered where every assumption holds.
fn judge(trials: &[Trial], is_covered: impl Fn(&Trial) -> bool) -> (Verdict, usize) {
    let agrees = |trials: &[Trial]| seen(trials) as f64 >= AGREEING_SHARE * trials.len() as f64;
    let worst = |trials: &[Trial]| trials.iter().max_by(|a, b| a.miss.total_cmp(&b.miss)).map_or(0, |trial| trial.cell);
    if agrees(trials) {
        return (Verdict::Agrees, worst(trials));
    }
    let (covered, others): (Vec<_>, Vec<_>) = trials.iter().partition(|trial| is_covered(trial));
    if !agrees(&covered) {
        return (Verdict::Differs, worst(&covered));
    }
    // Where no cell meets the premise, the nearest miss tells more than the furthest.
    let misses = others.iter().filter(|trial| trial.miss > 0.0 && !trial.meets_premise);
    (Verdict::Outside, misses.min_by(|a, b| a.miss.total_cmp(&b.miss)).map_or(worst(&others), |trial| trial.cell))
}
