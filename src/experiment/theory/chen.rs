//! Chen et al.'s Theorems 3.2 and 4.1, and their Condition 3.1, without logarithms.

use super::assumption::Assumption;
use super::assumption::Relation::{About, AtMost, Equal, FarBelow};
use super::claim::{Claim, Conclusion};
use super::symbols::Symbols;
use crate::common::Metric;
use crate::experiment::method::Method;

/// Their ε, at the value that their experiments use for the loss.
const EPSILON: f64 = 0.05;
/// Overfitting is harmful where the test error exceeds the Bayes risk by this much, as in Theorem 3.2.
pub const HARMFUL_EXCESS: f64 = 0.1;
/// This project's value for their constant C₃.
const HARMFUL_RATIO: f64 = 0.02;

/// n‖μ‖⁴ and d·P⁴σ_p⁴, whose ratio decides between benign and harmful overfitting.
fn signal_and_noise(s: &Symbols) -> [f64; 2] {
    [s.n * s.mu.powi(4), s.d * s.noise().powi(4)]
}

/// n‖μ‖⁴ / (d·P⁴σ_p⁴), the ratio in Theorem 3.2.
pub fn signal_to_noise(symbols: &Symbols) -> f64 {
    let [signal, noise] = signal_and_noise(symbols);
    if signal == 0.0 { 0.0 } else { signal / noise }
}

/// m√B / (P·σ_p·√d), the order of SAM's radius in Theorem 4.1.
pub fn theorem_radius(s: &Symbols) -> f64 {
    s.m * (s.batch / s.d).sqrt() / s.noise()
}

/// The order of the number of steps that both theorems give plain descent.
fn descent_steps(s: &Symbols) -> f64 {
    s.m * s.n / (s.eta * EPSILON * s.d * s.noise().powi(2))
}

/// The reciprocal of the largest learning rate that Condition 3.1 allows.
fn stiffness(s: &Symbols) -> f64 {
    let bounds = [
        s.noise().powi(2) * s.d.powf(1.5) / (s.batch * s.m),
        s.noise().powi(2) * s.d / s.batch,
        s.n * s.mu / (s.sigma_0 * s.batch * s.d.sqrt() * s.m),
        s.n * s.noise() * s.mu / (s.batch.powi(2) * s.m * EPSILON),
    ];
    bounds.into_iter().fold(0.0, f64::max)
}

static STRONG_SIGNAL: Assumption = Assumption {
    name: "a signal that is strong for the dimension",
    sides: ["d·P⁴σ_p⁴", "n‖μ‖⁴"],
    relation: FarBelow,
    values: |s| Some(signal_and_noise(s)).map(|[signal, noise]| [noise, signal]),
};
static WEAK_SIGNAL: Assumption = Assumption {
    name: "a signal that is weak for the dimension",
    sides: ["n‖μ‖⁴", "d·P⁴σ_p⁴"],
    relation: AtMost(HARMFUL_RATIO),
    values: |s| Some(signal_and_noise(s)),
};
static SMALL_WEIGHTS: Assumption = Assumption {
    name: "small initial weights",
    sides: ["σ_0", "1/max(Pσ_p·d/√n, ‖μ‖)"],
    relation: FarBelow,
    values: |s| Some([s.sigma_0, 1.0 / (s.noise() * s.d / s.n.sqrt()).max(s.mu)]),
};
static RADIUS: Assumption = Assumption {
    name: "a radius of the right size",
    sides: ["τ", "m√B/(Pσ_p√d)"],
    relation: About,
    values: |s| Some([s.tau, theorem_radius(s)]),
};
static SAM_FIRST: Assumption = Assumption {
    name: "SAM from the first step",
    sides: ["steps before SAM", "0"],
    relation: Equal,
    values: |s| Some([s.sam[0], 0.0]),
};
static DESCENT_AFTER_SAM: Assumption = Assumption {
    name: "plain descent after SAM",
    sides: ["mn/(ηε·d·P²σ_p²)", "steps after SAM"],
    relation: FarBelow,
    values: |s| Some([descent_steps(s), s.steps - s.sam[1]]),
};
static TIME_FOR_DESCENT: Assumption = Assumption {
    name: "enough steps",
    sides: ["mn/(ηε·d·P²σ_p²)", "T"],
    relation: FarBelow,
    values: |s| Some([descent_steps(s), s.steps]),
};
static TIME_FOR_SAM: Assumption = Assumption {
    name: "enough steps of SAM",
    sides: ["mB/(ηε·n‖μ‖²)", "steps of SAM"],
    relation: FarBelow,
    values: |s| Some([s.m * s.batch / (s.eta * EPSILON * s.n * s.mu.powi(2)), s.sam[1] - s.sam[0]]),
};
static SAM_WEIGHTS: Assumption = Assumption {
    name: "initial weights of the right size",
    sides: ["σ_0", "1/(Pσ_p√d)"],
    relation: About,
    values: |s| Some([s.sigma_0, 1.0 / (s.noise() * s.d.sqrt())]),
};
static SIGNAL_ABOVE_NOISE: Assumption = Assumption {
    name: "a signal well above one coordinate's noise",
    sides: ["Pσ_p", "‖μ‖"],
    relation: FarBelow,
    values: |s| Some([s.noise(), s.mu]),
};
static HIGH_DIMENSION: Assumption = Assumption {
    name: "a high dimension",
    sides: ["max(n², n‖μ‖²/(Pσ_p)², Bm/(Pσ_p)²)", "d"],
    relation: FarBelow,
    values: |s| Some([s.n.powi(2).max((s.n * s.mu.powi(2)).max(s.batch * s.m) / s.noise().powi(2)), s.d]),
};
static SMALL_STEPS: Assumption = Assumption {
    name: "a small learning rate",
    sides: ["η", "Bm/(P²σ_p²d√d), and three more bounds"],
    relation: FarBelow,
    values: |s| Some([s.eta, 1.0 / stiffness(s)]),
};
static FEW_FLIPS: Assumption = Assumption {
    name: "few wrong labels",
    sides: ["p", "1/2"],
    relation: FarBelow,
    values: |s| Some([s.data.flip(), 0.5]),
};
static SEVERAL_OF_EACH: Assumption = Assumption {
    name: "several filters and points",
    sides: ["1", "min(m, B)"],
    relation: FarBelow,
    values: |s| Some([1.0, s.m.min(s.batch)]),
};
static RELU: Assumption = Assumption {
    name: "the plain ReLU",
    sides: ["β + r", "0"],
    relation: Equal,
    values: |s| Some([s.beta + s.r, 0.0]),
};
static FILTER_MEAN: Assumption = Assumption {
    name: "an output that is the mean over filters",
    sides: ["c", "1/m"],
    relation: Equal,
    values: |s| Some([s.scale, 1.0 / s.m]),
};

static SHARED: &[&Assumption] =
    &[&SIGNAL_ABOVE_NOISE, &HIGH_DIMENSION, &FEW_FLIPS, &SEVERAL_OF_EACH, &RELU, &SMALL_STEPS, &FILTER_MEAN];

const DESCENT: Claim = Claim {
    source: "Theorem 3.2",
    sentence: "{} drives the training loss down.",
    method: Method::Erm,
    metric: Metric::TrainLoss,
    conclusion: Conclusion::AtMost(EPSILON),
    premise: None,
    assumptions: &[&[&TIME_FOR_DESCENT, &SMALL_WEIGHTS], SHARED],
    example: "#/heatmaps?preset=chen-theorem-sgd",
};
const SAM: Claim = Claim {
    source: "Theorem 4.1",
    sentence: "SAM, followed by plain descent, drives the training loss down.",
    method: Method::Sam,
    assumptions: &[&[&DESCENT_AFTER_SAM, &SAM_FIRST, &RADIUS, &SAM_WEIGHTS, &TIME_FOR_SAM], SHARED],
    example: "#/heatmaps?preset=chen-theorem-sam",
    ..DESCENT
};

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
