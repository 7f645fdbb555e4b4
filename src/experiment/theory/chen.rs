//! Theorems 3.2 and 4.1 of Chen et al., "Why Does Sharpness-Aware Minimization Generalize Better Than SGD?" (2023), as
//! testable claims. The assumptions are those of its Condition 3.1, without logarithmic factors.
//!
//! Theorem 3.2: gradient descent drives the training loss below ε. Its test error is then within ε of the Bayes risk if
//! n‖μ‖⁴ ≫ d·P⁴σ_p⁴, and at least 0.1 above that risk if n‖μ‖⁴ ≤ C₃·d·P⁴σ_p⁴.
//!
//! Theorem 4.1: SAM with a radius of order m√B/(Pσ_p√d), followed by gradient descent, comes within ε of the Bayes risk
//! as soon as ‖μ‖ ≫ Pσ_p, whatever the dimension.
//!
//! The data has n points of P patches in d dimensions, a signal μ, noise of standard deviation σ_p, and labels that are
//! flipped with probability p, which is the Bayes risk. There are m filters for each label, and B is the batch size.
//! Throughout, `s` is the [`Symbols`] of one experiment's settings, which defines the rest of the notation.

use super::assumption::Relation::{About, AtMost, Equal, FarBelow};
use super::assumption::{Assumption, Comparison};
use super::claim::{Claim, Conclusion};
use super::symbols::Symbols;
use crate::common::Metric;
use crate::experiment::method::Method;

/// The paper's ε, at the value that its experiments use for the loss.
const EPSILON: f64 = 0.05;
/// Overfitting is harmful where the test error exceeds the Bayes risk by this much, as in Theorem 3.2.
pub const HARMFUL_EXCESS: f64 = 0.1;
/// This project's value for the paper's constant C₃.
const HARMFUL_RATIO: f64 = 0.02;

/// n‖μ‖⁴, the signal's side of the boundary between benign and harmful overfitting.
fn signal_term(s: &Symbols) -> f64 {
    s.n * s.mu.powi(4)
}

/// d·P⁴σ_p⁴, the noise's side.
fn noise_term(s: &Symbols) -> f64 {
    s.d * s.noise_scale().powi(4)
}

/// n‖μ‖⁴ / (d·P⁴σ_p⁴), the ratio in Theorem 3.2. It is 0 without a signal, even if there is no noise either.
pub fn signal_to_noise(s: &Symbols) -> f64 {
    let signal = signal_term(s);
    if signal == 0.0 { 0.0 } else { signal / noise_term(s) }
}

/// m√B / (P·σ_p·√d), the order of SAM's radius in Theorem 4.1.
pub fn theorem_radius(s: &Symbols) -> f64 {
    s.m * (s.batch / s.d).sqrt() / s.noise_scale()
}

/// The order of the number of steps that both theorems give plain descent.
fn descent_steps(s: &Symbols) -> f64 {
    s.m * s.n / (s.eta * EPSILON * s.d * s.noise_scale().powi(2))
}

/// The reciprocal of the largest learning rate that Condition 3.1 allows.
fn inverse_largest_eta(s: &Symbols) -> f64 {
    let bounds = [
        s.noise_scale().powi(2) * s.d.powf(1.5) / (s.batch * s.m),
        s.noise_scale().powi(2) * s.d / s.batch,
        s.n * s.mu / (s.sigma_0 * s.batch * s.d.sqrt() * s.m),
        s.n * s.noise_scale() * s.mu / (s.batch.powi(2) * s.m * EPSILON),
    ];
    bounds.into_iter().fold(0.0, f64::max)
}

static STRONG_SIGNAL: Assumption = Assumption {
    name: "a signal that is strong for the dimension",
    left: "d·P⁴σ_p⁴",
    relation: FarBelow,
    right: "n‖μ‖⁴",
    evaluate: |s| Some(Comparison { left: noise_term(s), right: signal_term(s) }),
};

static WEAK_SIGNAL: Assumption = Assumption {
    name: "a signal that is weak for the dimension",
    left: "n‖μ‖⁴",
    relation: AtMost(HARMFUL_RATIO),
    right: "d·P⁴σ_p⁴",
    evaluate: |s| Some(Comparison { left: signal_term(s), right: noise_term(s) }),
};

static SMALL_WEIGHTS: Assumption = Assumption {
    name: "small initial weights",
    left: "σ_0",
    relation: FarBelow,
    right: "1/max(Pσ_p·d/√n, ‖μ‖)",
    evaluate: |s| Some(Comparison { left: s.sigma_0, right: 1.0 / (s.noise_scale() * s.d / s.n.sqrt()).max(s.mu) }),
};

static RADIUS: Assumption = Assumption {
    name: "a radius of the right size",
    left: "τ",
    relation: About,
    right: "m√B/(Pσ_p√d)",
    evaluate: |s| Some(Comparison { left: s.tau, right: theorem_radius(s) }),
};

static SAM_FIRST: Assumption = Assumption {
    name: "SAM from the first step",
    left: "steps before SAM",
    relation: Equal,
    right: "0",
    evaluate: |s| Some(Comparison { left: s.sam_from, right: 0.0 }),
};

static DESCENT_AFTER_SAM: Assumption = Assumption {
    name: "plain descent after SAM",
    left: "mn/(ηε·d·P²σ_p²)",
    relation: FarBelow,
    right: "steps after SAM",
    evaluate: |s| Some(Comparison { left: descent_steps(s), right: s.steps - s.sam_until }),
};

static TIME_FOR_DESCENT: Assumption = Assumption {
    name: "enough steps",
    left: "mn/(ηε·d·P²σ_p²)",
    relation: FarBelow,
    right: "T",
    evaluate: |s| Some(Comparison { left: descent_steps(s), right: s.steps }),
};

static TIME_FOR_SAM: Assumption = Assumption {
    name: "enough steps of SAM",
    left: "mB/(ηε·n‖μ‖²)",
    relation: FarBelow,
    right: "steps of SAM",
    evaluate: |s| {
        Some(Comparison {
            left: s.m * s.batch / (s.eta * EPSILON * s.n * s.mu.powi(2)),
            right: s.sam_until - s.sam_from,
        })
    },
};

static SAM_WEIGHTS: Assumption = Assumption {
    name: "initial weights of the right size",
    left: "σ_0",
    relation: About,
    right: "1/(Pσ_p√d)",
    evaluate: |s| Some(Comparison { left: s.sigma_0, right: 1.0 / (s.noise_scale() * s.d.sqrt()) }),
};

static SIGNAL_ABOVE_NOISE: Assumption = Assumption {
    name: "a signal well above one coordinate's noise",
    left: "Pσ_p",
    relation: FarBelow,
    right: "‖μ‖",
    evaluate: |s| Some(Comparison { left: s.noise_scale(), right: s.mu }),
};

static HIGH_DIMENSION: Assumption = Assumption {
    name: "a high dimension",
    left: "max(n², n‖μ‖²/(Pσ_p)², Bm/(Pσ_p)²)",
    relation: FarBelow,
    right: "d",
    evaluate: |s| {
        let noise_variance = s.noise_scale().powi(2);
        let for_signal = s.n * s.mu.powi(2) / noise_variance;
        let for_batch = s.batch * s.m / noise_variance;
        Some(Comparison { left: s.n.powi(2).max(for_signal).max(for_batch), right: s.d })
    },
};

static SMALL_STEPS: Assumption = Assumption {
    name: "a small learning rate",
    left: "η",
    relation: FarBelow,
    right: "Bm/(P²σ_p²d√d), and three more bounds",
    evaluate: |s| Some(Comparison { left: s.eta, right: 1.0 / inverse_largest_eta(s) }),
};

static FEW_FLIPS: Assumption = Assumption {
    name: "few wrong labels",
    left: "p",
    relation: FarBelow,
    right: "1/2",
    evaluate: |s| Some(Comparison { left: s.data.flip(), right: 0.5 }),
};

static SEVERAL_OF_EACH: Assumption = Assumption {
    name: "several filters and points",
    left: "1",
    relation: FarBelow,
    right: "min(m, B)",
    evaluate: |s| Some(Comparison { left: 1.0, right: s.m.min(s.batch) }),
};

static RELU: Assumption = Assumption {
    name: "the plain ReLU",
    left: "β + r",
    relation: Equal,
    right: "0",
    evaluate: |s| Some(Comparison { left: s.beta + s.r, right: 0.0 }),
};

static FILTER_MEAN: Assumption = Assumption {
    name: "an output that is the mean over filters",
    left: "c",
    relation: Equal,
    right: "1/m",
    evaluate: |s| Some(Comparison { left: s.scale, right: 1.0 / s.m }),
};

/// What both theorems assume.
static SHARED: &[&Assumption] =
    &[&SIGNAL_ABOVE_NOISE, &HIGH_DIMENSION, &FEW_FLIPS, &SEVERAL_OF_EACH, &RELU, &SMALL_STEPS, &FILTER_MEAN];

/// The first claim of Theorem 3.2. `SAM` is the first of Theorem 4.1, and the remaining claims override fields of these
/// two.
///
/// `{}` stands for the method's name. A claim's `premise` selects the settings of a heatmap on which it is judged, and
/// its `example` is the URL of an experiment that shows it.
const DESCENT: Claim = Claim {
    source: "Theorem 3.2",
    sentence: "{} drives the training loss down.",
    method: Method::Erm,
    metric: Metric::TrainLoss,
    conclusion: Conclusion::AtMost(EPSILON),
    premise: None,
    assumptions: &[&[&TIME_FOR_DESCENT, &SMALL_WEIGHTS], SHARED],
    example: "#/heatmaps?preset=chen-theorem-sgd&figure=claims",
};
const SAM: Claim = Claim {
    source: "Theorem 4.1",
    sentence: "SAM, followed by plain descent, drives the training loss down.",
    method: Method::Sam,
    assumptions: &[&[&DESCENT_AFTER_SAM, &SAM_FIRST, &RADIUS, &SAM_WEIGHTS, &TIME_FOR_SAM], SHARED],
    example: "#/heatmaps?preset=chen-theorem-sam&figure=claims",
    ..DESCENT
};

/// The claims, in the page's order.
pub(super) static CLAIMS: [Claim; 5] = [
    DESCENT,
    Claim {
        sentence: "With a strong signal, {}'s overfitting is benign.",
        metric: Metric::TestError,
        conclusion: Conclusion::NearBayesRisk(EPSILON),
        premise: Some(&STRONG_SIGNAL),
        assumptions: &[&[&SMALL_WEIGHTS, &TIME_FOR_DESCENT], SHARED],
        ..DESCENT
    },
    Claim {
        sentence: "With a weak signal, {}'s overfitting is harmful.",
        metric: Metric::TestError,
        conclusion: Conclusion::AboveBayesRisk(HARMFUL_EXCESS),
        premise: Some(&WEAK_SIGNAL),
        ..DESCENT
    },
    SAM,
    Claim {
        sentence: "SAM, followed by plain descent, overfits benignly at almost any dimension.",
        metric: Metric::TestError,
        conclusion: Conclusion::NearBayesRisk(EPSILON),
        premise: Some(&SIGNAL_ABOVE_NOISE),
        assumptions: &[&[&SAM_FIRST, &RADIUS, &SAM_WEIGHTS, &DESCENT_AFTER_SAM, &TIME_FOR_SAM], SHARED],
        ..SAM
    },
];
