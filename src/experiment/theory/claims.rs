//! The theorems' claims as rules that a run can pass or fail.
//!
//! The theorems are asymptotic and leave their constants open, so the tolerances here are this project's.
//! Each `rule` states its constants to the reader, and must change with them.

use super::boundary::HARMFUL_EXCESS;
use super::predictions::{predicted_error, signal_to_noise};
use crate::engine::Metric;
use crate::experiment::format::readable;
use crate::experiment::{Key, Method, Results, Settings, Use};

const ERROR_TOLERANCE: f64 = 0.02;
const SMALL_GRADIENT: f64 = 0.001;
/// Chen et al.'s ε, at the value that their experiments use for the loss.
const EPSILON: f64 = 0.05;
const BENIGN_RATIO: f64 = 1.0;
const HARMFUL_RATIO: f64 = 0.02;
const SAM_SIGNAL: f64 = 2.0;
/// A heatmap agrees when this share of the cells with a prediction do.
const AGREEING_SHARE: f64 = 0.9;

/// One claim of a theorem.
pub struct Claim {
    /// The theorem.
    pub source: &'static str,
    /// The claim in plain words.
    pub sentence: &'static str,
    /// When a run counts as agreeing.
    pub rule: &'static str,
    /// The method that it is about.
    pub method: Method,
    /// What is compared.
    pub metric: Metric,
    data: Use,
    predict: fn(&Settings, Method) -> Option<Prediction>,
}

#[derive(Clone, Copy, PartialEq)]
enum Prediction {
    AtMost(f64),
    AtLeast(f64),
    Near(f64),
}

/// How a run stands to a claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It keeps the rule.
    Agrees,
    /// It breaks the rule, or diverged.
    Fails,
    /// The claim says nothing of these settings.
    Silent,
    /// The run has not got this far.
    Pending,
}

/// A claim tested on a run.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    /// What the theorem predicts here.
    pub predicted: String,
    /// What the run gave.
    pub measured: String,
    /// Whether they agree.
    pub verdict: Verdict,
}

const fn fits(source: &'static str, method: Method, metric: Metric, sentence: &'static str) -> Claim {
    let (rule, data) = ("The share misclassified is 0.", Use::FeatureNoise);
    Claim { source, sentence, rule, method, metric, data, predict: |_, _| Some(Prediction::AtMost(0.0)) }
}

const fn generalises(source: &'static str, method: Method, sentence: &'static str) -> Claim {
    let rule = "The test error is within 0.02 of half the frequency of the features not learned.";
    let predict = |settings: &Settings, method| predicted_error(&settings.data(), method).map(Prediction::Near);
    Claim { source, sentence, rule, method, metric: Metric::TestError, data: Use::FeatureNoise, predict }
}

const fn converges(source: &'static str, method: Method, sentence: &'static str) -> Claim {
    let (rule, metric, data) = ("The training loss is at most 0.05.", Metric::TrainLoss, Use::SignalNoise);
    Claim { source, sentence, rule, method, metric, data, predict: |_, _| Some(Prediction::AtMost(EPSILON)) }
}

fn near_bayes_risk(settings: &Settings) -> Prediction {
    Prediction::AtMost(settings.number(Key::Flip) + EPSILON)
}

static CLAIMS: [Claim; 13] = [
    fits("Theorem 3.1", Method::Erm, Metric::TrainError, "ERM fits every training point."),
    generalises("Theorem 3.1", Method::Erm, "ERM guesses on rare and extremely rare features."),
    fits("Theorem 3.2", Method::Cutout, Metric::AugmentedError, "Cutout fits every point with any patches cut."),
    fits("Theorem 3.2", Method::Cutout, Metric::TrainError, "Cutout fits every original training point."),
    generalises("Theorem 3.2", Method::Cutout, "Cutout guesses only on extremely rare features."),
    Claim {
        source: "Theorem 3.3",
        sentence: "CutMix comes close to a stationary point.",
        rule: "The gradient's length is at most 0.001.",
        method: Method::CutMix,
        metric: Metric::GradientNorm,
        data: Use::FeatureNoise,
        predict: |_, _| Some(Prediction::AtMost(SMALL_GRADIENT)),
    },
    fits("Theorem 3.3", Method::CutMix, Metric::TrainError, "CutMix fits every original training point."),
    generalises("Theorem 3.3", Method::CutMix, "CutMix gets almost every new point right."),
    converges("Theorem 3.2", Method::Erm, "Gradient descent drives the training loss down."),
    Claim {
        source: "Theorem 3.2",
        sentence: "With a strong signal and small initial weights, its overfitting is benign.",
        rule: "Where n‖μ‖⁴ ≥ d·P⁴σ_p⁴, the test error is at most the Bayes risk plus 0.05.",
        method: Method::Erm,
        metric: Metric::TestError,
        data: Use::SignalNoise,
        predict: |settings, _| (signal_to_noise(settings) >= BENIGN_RATIO).then(|| near_bayes_risk(settings)),
    },
    Claim {
        source: "Theorem 3.2",
        sentence: "With a weak signal, its overfitting is harmful.",
        rule: "Where n‖μ‖⁴ ≤ 0.02·d·P⁴σ_p⁴, the test error is at least the Bayes risk plus 0.1.",
        method: Method::Erm,
        metric: Metric::TestError,
        data: Use::SignalNoise,
        predict: |settings, _| {
            (signal_to_noise(settings) <= HARMFUL_RATIO)
                .then(|| Prediction::AtLeast(settings.number(Key::Flip) + HARMFUL_EXCESS))
        },
    },
    converges("Theorem 4.1", Method::Sam, "SAM drives the training loss down."),
    Claim {
        source: "Theorem 4.1",
        sentence: "At a large enough radius, SAM's overfitting is benign whatever the dimension.",
        rule: "Where ‖μ‖ ≥ 2·P·σ_p, the test error is at most the Bayes risk plus 0.05.",
        method: Method::Sam,
        metric: Metric::TestError,
        data: Use::SignalNoise,
        predict: |settings, _| {
            let needed = SAM_SIGNAL * settings.number(Key::Patches) * settings.number(Key::SigmaP);
            (settings.number(Key::Mu) >= needed).then(|| near_bayes_risk(settings))
        },
    },
];

impl Claim {
    /// The claims about these settings' data and methods.
    pub fn about(settings: &Settings) -> Vec<&'static Self> {
        CLAIMS.iter().filter(|claim| settings.has(claim.data) && settings.methods().contains(&claim.method)).collect()
    }

    /// Tests each claim about a run at one record: on the curves' means, or cell by cell on finished heatmaps.
    pub fn test_all(results: &Results, record: usize) -> Vec<(&'static Self, Finding)> {
        let plan = results.plan();
        let claims = Self::about(plan.settings());
        let mut outcomes = vec![Vec::new(); claims.len()];
        let cells = if plan.sweep().is_none() || results.is_complete() { plan.cells() } else { 0 };
        for cell in 0..cells {
            let settings = plan.cell(cell);
            for (claim, outcomes) in claims.iter().zip(&mut outcomes) {
                let mean = results.summary(cell, claim.method, record, claim.metric).map(|summary| summary.mean);
                outcomes.push(((claim.predict)(&settings, claim.method), mean));
            }
        }
        let finding =
            |outcomes: Vec<_>| if plan.sweep().is_some() { over_cells(&outcomes) } else { single(outcomes[0]) };
        claims.into_iter().zip(outcomes.into_iter().map(finding)).collect()
    }
}

type Outcome = (Option<Prediction>, Option<f64>);

fn single((prediction, mean): Outcome) -> Finding {
    let verdict = match (prediction, mean) {
        (None, _) => Verdict::Silent,
        (_, None) => Verdict::Pending,
        (Some(prediction), Some(mean)) if prediction.holds(mean) => Verdict::Agrees,
        _ => Verdict::Fails,
    };
    let measured = mean.map_or("…".into(), |mean| if mean.is_nan() { "diverged".into() } else { readable(mean, 3) });
    Finding { predicted: prediction.map_or("–".into(), Prediction::text), measured, verdict }
}

fn over_cells(outcomes: &[Outcome]) -> Finding {
    let predicted = Vec::from_iter(outcomes.iter().filter_map(|&(prediction, mean)| prediction.zip(mean)));
    let Some(&(first, _)) = predicted.first() else {
        let (text, verdict) = if outcomes.is_empty() { ("…", Verdict::Pending) } else { ("–", Verdict::Silent) };
        return Finding { predicted: text.into(), measured: text.into(), verdict };
    };
    let agreeing = predicted.iter().filter(|(prediction, mean)| prediction.holds(*mean)).count();
    Finding {
        predicted: if predicted.iter().all(|(other, _)| *other == first) { first.text() } else { "by cell".into() },
        measured: format!("{agreeing} of {} cells", predicted.len()),
        verdict: if agreeing as f64 >= AGREEING_SHARE * predicted.len() as f64 {
            Verdict::Agrees
        } else {
            Verdict::Fails
        },
    }
}

impl Prediction {
    fn holds(self, value: f64) -> bool {
        match self {
            Self::AtMost(bound) => value <= bound,
            Self::AtLeast(bound) => value >= bound,
            Self::Near(target) => (value - target).abs() <= ERROR_TOLERANCE,
        }
    }

    fn text(self) -> String {
        match self {
            Self::AtMost(0.0) => "0".into(),
            Self::AtMost(bound) => format!("≤ {}", readable(bound, 3)),
            Self::AtLeast(bound) => format!("≥ {}", readable(bound, 3)),
            Self::Near(target) => format!("≈ {}", readable(target, 3)),
        }
    }
}
