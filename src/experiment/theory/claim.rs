//! One claim of a theorem: what it assumes, and a rule that tells whether a run shows its conclusion.
//!
//! The theorems are asymptotic and leave their constants open, so the tolerances are this project's.
//!
//! A *cell* is one grid point of a sweep, or the only setting if there is no sweep. The *Bayes risk* is the least
//! possible test error, which here is the chance that a label is flipped.

use super::assumption::{Assumption, Check, PLAIN_STEPS};
use super::predictions::is_learned;
use super::symbols::Symbols;
use crate::common::Metric;
use crate::experiment::method::Method;
use crate::text::readable;

/// How far the test error on one feature may be from 0 if the feature is learned, or from ½ (chance) if it is not.
const FEATURE_TOLERANCE: f64 = 0.1;

/// One conclusion of a theorem, with its assumptions.
#[derive(Debug, PartialEq)]
pub struct Claim {
    /// The theorem's name in its paper, such as "Theorem 3.2".
    pub source: &'static str,
    /// The claim in plain words, with `{}` for the method's name.
    pub(super) sentence: &'static str,
    /// The method that the claim is about.
    pub method: Method,
    /// What is measured.
    pub metric: Metric,
    pub(super) conclusion: Conclusion,
    /// The assumption that selects the cells of a sweep on which the claim is judged, such as a strong signal.
    pub(super) premise: Option<&'static Assumption>,
    /// The assumptions besides the premise, in two lists: the claim's own, and then those that it shares with the
    /// paper's other claims. One that is in both is checked once, and listed at its earlier place.
    pub(super) assumptions: &'static [&'static [&'static Assumption]],
    /// The URL of an experiment in which the conclusion is seen.
    pub example: &'static str,
}

/// What the measured value must be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Conclusion {
    AtMost(f64),
    /// No more than this above the Bayes risk.
    NearBayesRisk(f64),
    /// At least this much above the Bayes risk.
    AboveBayesRisk(f64),
    /// The test error is 0 on each feature that the method should learn, and ½ on each of the others. The overall
    /// error would not do: a feature that is rare enough hardly moves it.
    GuessesOnUnlearnedFeatures,
}

/// A conclusion about one metric at one cell's settings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Prediction {
    AtMost(f64),
    AtLeast(f64),
    /// Within [`FEATURE_TOLERANCE`] of this.
    Near(f64),
}

impl Claim {
    /// The criterion for the conclusion, as a clause that follows "The conclusion counts as seen if". An example is
    /// "the training loss is at most 0.05."
    pub fn rule(&self) -> String {
        let what = match self.metric {
            Metric::TrainLoss => "the training loss",
            Metric::GradientNorm => "the gradient's norm",
            Metric::TestError => "the test error",
            // The remaining claims are about the error on the training set, with or without Cutout's cuts.
            _ => "the share misclassified",
        };
        match self.conclusion {
            Conclusion::AtMost(0.0) => format!("{what} is 0."),
            Conclusion::AtMost(bound) => format!("{what} is at most {bound}."),
            Conclusion::NearBayesRisk(excess) => format!("{what} is at most the Bayes risk plus {excess}."),
            Conclusion::AboveBayesRisk(excess) => format!("{what} is at least the Bayes risk plus {excess}."),
            Conclusion::GuessesOnUnlearnedFeatures => {
                format!("{what} on each feature is within {FEATURE_TOLERANCE} of its prediction. Guessing gives 0.5.")
            }
        }
    }

    /// Whether the claim is judged on each feature's own test error.
    pub fn is_about_features(&self) -> bool {
        self.conclusion == Conclusion::GuessesOnUnlearnedFeatures
    }

    /// The metrics that the claim is judged on. A feature of frequency 0 is left out.
    pub(super) fn judged_metrics(&self, symbols: &Symbols) -> Vec<Metric> {
        if !self.is_about_features() {
            return vec![self.metric];
        }
        let frequencies = symbols.data.frequencies();
        (0..frequencies.len()).filter(|&feature| frequencies[feature] > 0.0).map(Metric::TestErrorOn).collect()
    }

    /// What the claim predicts for one of [`Self::judged_metrics`].
    pub(super) fn prediction(&self, symbols: &Symbols, metric: Metric) -> Prediction {
        let bayes_risk = symbols.data.flip();
        match self.conclusion {
            Conclusion::AtMost(bound) => Prediction::AtMost(bound),
            Conclusion::NearBayesRisk(excess) => Prediction::AtMost(bayes_risk + excess),
            Conclusion::AboveBayesRisk(excess) => Prediction::AtLeast(bayes_risk + excess),
            Conclusion::GuessesOnUnlearnedFeatures => {
                let is_guessed = matches!(metric, Metric::TestErrorOn(feature)
                    if is_learned(symbols.data.frequencies(), feature, self.method) == Some(false));
                Prediction::Near(if is_guessed { 0.5 } else { 0.0 })
            }
        }
    }

    /// Evaluates each assumption that applies to these settings, without duplicates.
    pub(super) fn checks(&self, symbols: &Symbols) -> Vec<Check> {
        let mut checks: Vec<Check> = Vec::new();
        for assumption in self.all_assumptions() {
            if checks.iter().all(|check| check.assumption != assumption) {
                checks.extend(assumption.check(symbols));
            }
        }
        checks
    }

    /// Whether every assumption that applies to these settings holds.
    pub(super) fn covers(&self, symbols: &Symbols) -> bool {
        self.all_assumptions().filter_map(|assumption| assumption.check(symbols)).all(Check::holds)
    }

    /// [`PLAIN_STEPS`] (no momentum and no weight decay, which every theorem assumes), then the premise, then the
    /// claim's listed assumptions.
    fn all_assumptions(&self) -> impl Iterator<Item = &'static Assumption> {
        PLAIN_STEPS.iter().chain(self.premise).chain(self.assumptions.iter().copied().flatten().copied())
    }
}

impl Prediction {
    /// How far a value is from satisfying the prediction: at most 0 if it satisfies it, and infinite for NaN, as after
    /// a divergence.
    pub fn miss(self, value: f64) -> f64 {
        match self {
            _ if value.is_nan() => f64::INFINITY,
            Self::AtMost(bound) => value - bound,
            Self::AtLeast(bound) => bound - value,
            Self::Near(target) => (value - target).abs() - FEATURE_TOLERANCE,
        }
    }

    pub fn text(self) -> String {
        match self {
            Self::AtMost(0.0) => "0".into(),
            Self::AtMost(bound) => format!("≤ {}", readable(bound, 3)),
            Self::AtLeast(bound) => format!("≥ {}", readable(bound, 3)),
            Self::Near(target) => readable(target, 3),
        }
    }
}
