//! One claim of a theorem: what it assumes, and a rule that tells whether a run shows its conclusion.
//!
//! The theorems are asymptotic and leave their constants open, so the tolerances are this project's.

use super::assumption::{Assumption, Check, PLAIN_STEPS};
use super::predictions::predicted_error;
use super::symbols::Symbols;
use crate::common::Metric;
use crate::experiment::method::Method;
use crate::text::readable;

const ERROR_TOLERANCE: f64 = 0.02;

/// One claim.
#[derive(Debug, PartialEq)]
pub struct Claim {
    /// The theorem.
    pub source: &'static str,
    /// The claim in plain words, with `{}` for the method's name.
    pub(super) sentence: &'static str,
    /// The method that it is about.
    pub method: Method,
    /// What is measured.
    pub metric: Metric,
    pub(super) conclusion: Conclusion,
    /// The assumption that picks the cells of a heatmap that it is about.
    pub(super) premise: Option<&'static Assumption>,
    /// The others, the likeliest cause of a miss first. One may stand in several lists.
    pub(super) assumptions: &'static [&'static [&'static Assumption]],
    /// A link to settings at which the conclusion is seen.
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
    /// Half the frequency of the features that the method does not learn.
    Guesses,
}

/// A conclusion at one cell's settings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Prediction {
    AtMost(f64),
    AtLeast(f64),
    Near(f64),
}

impl Claim {
    /// When its conclusion counts as seen, to follow "if".
    pub fn rule(&self) -> String {
        let what = match self.metric {
            Metric::TrainLoss => "the training loss",
            Metric::GradientNorm => "the gradient's length",
            Metric::TestError => "the test error",
            _ => "the share misclassified",
        };
        match self.conclusion {
            Conclusion::AtMost(0.0) => format!("{what} is 0."),
            Conclusion::AtMost(bound) => format!("{what} is at most {bound}."),
            Conclusion::NearBayesRisk(excess) => format!("{what} is at most the Bayes risk plus {excess}."),
            Conclusion::AboveBayesRisk(excess) => format!("{what} is at least the Bayes risk plus {excess}."),
            Conclusion::Guesses if self.method == Method::CutMix => format!("{what} is within {ERROR_TOLERANCE} of 0."),
            Conclusion::Guesses => format!("{what} is within {ERROR_TOLERANCE} of half those features' frequency."),
        }
    }

    pub(super) fn prediction(&self, symbols: &Symbols) -> Prediction {
        match self.conclusion {
            Conclusion::AtMost(bound) => Prediction::AtMost(bound),
            Conclusion::NearBayesRisk(excess) => Prediction::AtMost(symbols.data.flip() + excess),
            Conclusion::AboveBayesRisk(excess) => Prediction::AtLeast(symbols.data.flip() + excess),
            Conclusion::Guesses => Prediction::Near(predicted_error(&symbols.data, self.method).unwrap_or_default()),
        }
    }

    /// Each assumption that applies to these settings, once.
    pub(super) fn checks(&self, symbols: &Symbols) -> Vec<Check> {
        let mut checks: Vec<Check> = Vec::new();
        for assumption in self.all_assumptions() {
            if checks.iter().all(|check| check.assumption != assumption) {
                checks.extend(assumption.check(symbols));
            }
        }
        checks
    }

    /// Whether all of those hold.
    pub(super) fn covers(&self, symbols: &Symbols) -> bool {
        self.all_assumptions().filter_map(|assumption| assumption.check(symbols)).all(Check::holds)
    }

    fn all_assumptions(&self) -> impl Iterator<Item = &'static Assumption> {
        PLAIN_STEPS.iter().chain(self.premise).chain(self.assumptions.iter().copied().flatten().copied())
    }
}

impl Prediction {
    /// How far a value is from keeping it: at most 0 if it does, and infinite after a divergence.
    pub fn miss(self, value: f64) -> f64 {
        match self {
            _ if value.is_nan() => f64::INFINITY,
            Self::AtMost(bound) => value - bound,
            Self::AtLeast(bound) => bound - value,
            Self::Near(target) => (value - target).abs() - ERROR_TOLERANCE,
        }
    }

    pub fn text(self) -> String {
        match self {
            Self::AtMost(0.0) => "0".into(),
            Self::AtMost(bound) => format!("≤ {}", readable(bound, 3)),
            Self::AtLeast(bound) => format!("≥ {}", readable(bound, 3)),
            Self::Near(target) => format!("≈ {}", readable(target, 3)),
        }
    }
}
