//! Theorems 3.1 to 3.3 of Oh and Yun, "Provable Benefit of Cutout and CutMix for Feature Learning" (2024), as testable
//! claims. The assumptions are those of its Sections 2.2 to 2.4, without logarithmic factors.
//!
//! All three methods fit the training set. ERM's test error is then at chance on rare and extremely rare features,
//! Cutout's only on extremely rare ones, and CutMix's on none. The assumptions order the *speeds* at which patches are
//! learned: n·ρ/2 for a feature of frequency ρ, and σ²·d for noise. ρ_R is a rare feature's frequency, and ρ_E an
//! extremely rare one's.
//!
//! The data has n points of P patches in d dimensions. A point holds a feature, dominant noise of standard deviation
//! σ_d with a trace α of a feature in it, and background noise σ_b. The activation has the slope β below zero and a
//! bend of length r. Throughout, `s` is the [`Symbols`] of one experiment's settings, which defines the rest.
//!
//! An assumption evaluates to `None`, and is skipped, if the data lacks what it speaks of, such as a rare feature.

use super::assumption::Relation::{AtMost, Below, Equal, FarBelow};
use super::assumption::{Assumption, Comparison};
use super::claim::{Claim, Conclusion};
use super::predictions::Rarity::{self, ExtremelyRare, Rare};
use super::predictions::feature_speed;
use super::symbols::Symbols;
use crate::common::Metric;
use crate::experiment::method::Method;

/// This project's reading of "close to a stationary point", as a bound on the gradient's norm.
const SMALL_GRADIENT: f64 = 0.001;
/// This project's threshold for a test error that tends to 0.
const SMALL_ERROR: f64 = 0.02;
/// The paper's own lower bound on the number of patches P.
const MIN_PATCHES: f64 = 8.0;

/// The least frequency among the features of one rarity, or among all for `None`.
fn rarest(s: &Symbols, rarity: Option<Rarity>) -> Option<f64> {
    s.frequencies(rarity).reduce(f64::min)
}

/// The greatest frequency among the features of one rarity.
fn commonest(s: &Symbols, rarity: Rarity) -> Option<f64> {
    s.frequencies(Some(rarity)).reduce(f64::max)
}

/// The least learning speed of any patch.
fn slowest_speed(s: &Symbols) -> Option<f64> {
    let feature = feature_speed(s.n, rarest(s, None)?);
    Some(feature.min(s.dominant_speed()).min(s.background_speed().unwrap_or(f64::INFINITY)))
}

/// The steps that a patch of this speed takes to reach an output of about 1. The theorems only say that some number of
/// steps is enough, so this stands in as a lower bound.
fn steps_to_learn(speed: f64, s: &Symbols) -> f64 {
    s.n / (s.eta * s.beta * speed)
}

static LEAK: Assumption = Assumption {
    name: "an activation that leaks",
    left: "0",
    relation: Below,
    right: "β",
    evaluate: |s| Some(Comparison { left: 0.0, right: s.beta }),
};

static HIGH_DIMENSION: Assumption = Assumption {
    name: "a high dimension",
    left: "n",
    relation: FarBelow,
    right: "αβ(σ_b/σ_d)√d",
    evaluate: |s| {
        // Equal noises have a ratio of 1, even if both are 0.
        let noise_ratio = if s.sigma_b == s.sigma_d { 1.0 } else { s.sigma_b / s.sigma_d };
        Some(Comparison { left: s.n, right: s.alpha * s.beta * noise_ratio * s.d.sqrt() })
    },
};

static DOMINANT_BEATS_RARE: Assumption = Assumption {
    name: "dominant noise far faster than rare features",
    left: "ρ_R·n",
    relation: FarBelow,
    right: "α²σ_d²d",
    evaluate: |s| Some(Comparison { left: commonest(s, Rare)? * s.n, right: s.alpha.powi(2) * s.dominant_speed() }),
};

static RARE_BEATS_BACKGROUND: Assumption = Assumption {
    name: "rare features far faster than the background",
    left: "σ_b²d",
    relation: FarBelow,
    right: "βρ_R·n",
    evaluate: |s| Some(Comparison { left: s.background_speed()?, right: s.beta * rarest(s, Some(Rare))? * s.n }),
};

static ENOUGH_POINTS: Assumption = Assumption {
    name: "many points with each feature",
    left: "√n",
    relation: FarBelow,
    right: "ρ_k·n",
    evaluate: |s| Some(Comparison { left: s.n.sqrt(), right: rarest(s, None)? * s.n }),
};

static TIME_FOR_EVERY_PATCH: Assumption = Assumption {
    name: "enough steps for the slowest patch",
    left: "n/(ηβ·its speed)",
    relation: FarBelow,
    right: "T",
    evaluate: |s| Some(Comparison { left: steps_to_learn(slowest_speed(s)?, s), right: s.steps }),
};

static TIME_FOR_DOMINANT: Assumption = Assumption {
    name: "enough steps to memorise the dominant noise",
    left: "n/(ηβσ_d²d)",
    relation: FarBelow,
    right: "T",
    evaluate: |s| Some(Comparison { left: steps_to_learn(s.dominant_speed(), s), right: s.steps }),
};

static TIME_FOR_BACKGROUND: Assumption = Assumption {
    name: "enough steps to memorise the background",
    left: "n/(ηβσ_b²d)",
    relation: FarBelow,
    right: "T",
    evaluate: |s| Some(Comparison { left: steps_to_learn(s.background_speed()?, s), right: s.steps }),
};

static COMMON_BEATS_DOMINANT: Assumption = Assumption {
    name: "common features far faster than dominant noise",
    left: "σ_d²d",
    relation: FarBelow,
    right: "βn",
    evaluate: |s| Some(Comparison { left: s.dominant_speed(), right: s.beta * s.n }),
};

static BACKGROUND_BEATS_RAREST: Assumption = Assumption {
    name: "a background far faster than extremely rare features",
    left: "ρ_E·n",
    relation: FarBelow,
    right: "α²σ_b²d",
    evaluate: |s| {
        Some(Comparison { left: commonest(s, ExtremelyRare)? * s.n, right: s.alpha.powi(2) * s.background_speed()? })
    },
};

static WEAK_FEATURE_NOISE: Assumption = Assumption {
    name: "weak feature noise",
    left: "α",
    relation: FarBelow,
    right: "βσ_d²d/n",
    evaluate: |s| Some(Comparison { left: s.alpha, right: s.beta * s.dominant_speed() / s.n }),
};

static SMALL_WEIGHTS: Assumption = Assumption {
    name: "small initial weights",
    left: "σ_0",
    relation: FarBelow,
    right: "α",
    evaluate: |s| Some(Comparison { left: s.sigma_0, right: s.alpha }),
};

static SHORT_BEND: Assumption = Assumption {
    name: "a short bend in the activation",
    left: "r",
    relation: FarBelow,
    right: "α",
    evaluate: |s| Some(Comparison { left: s.r, right: s.alpha }),
};

static SMALL_STEPS: Assumption = Assumption {
    name: "a small learning rate",
    left: "η",
    relation: FarBelow,
    right: "r/(σ_d²d)",
    evaluate: |s| Some(Comparison { left: s.eta, right: s.r / s.dominant_speed() }),
};

static MANY_PATCHES: Assumption = Assumption {
    name: "at least eight patches",
    left: "8",
    relation: AtMost(1.0),
    right: "P",
    evaluate: |s| Some(Comparison { left: MIN_PATCHES, right: s.patches }),
};

static FEW_CUT: Assumption = Assumption {
    name: "fewer than half of the patches cut",
    left: "C",
    relation: Below,
    right: "P/2",
    evaluate: |s| Some(Comparison { left: s.cut, right: s.patches / 2.0 }),
};

static ONE_FILTER: Assumption = Assumption {
    name: "one filter for each label",
    left: "m",
    relation: Equal,
    right: "1",
    evaluate: |s| Some(Comparison { left: s.m, right: 1.0 }),
};

static PLAIN_SUM: Assumption = Assumption {
    name: "an output scale of 1",
    left: "c",
    relation: Equal,
    right: "1",
    evaluate: |s| Some(Comparison { left: s.scale, right: 1.0 }),
};

static FULL_BATCH: Assumption = Assumption {
    name: "the full batch",
    left: "B",
    relation: Equal,
    right: "n",
    evaluate: |s| Some(Comparison { left: s.batch, right: s.n }),
};

/// What all three theorems assume.
static SHARED: &[&Assumption] = &[
    &LEAK,
    &HIGH_DIMENSION,
    &COMMON_BEATS_DOMINANT,
    &DOMINANT_BEATS_RARE,
    &RARE_BEATS_BACKGROUND,
    &BACKGROUND_BEATS_RAREST,
    &ENOUGH_POINTS,
    &WEAK_FEATURE_NOISE,
    &SMALL_WEIGHTS,
    &SHORT_BEND,
    &SMALL_STEPS,
    &MANY_PATCHES,
    &ONE_FILTER,
    &PLAIN_SUM,
    &FULL_BATCH,
];

/// The first claim of Theorem 3.1. `CUTOUT` and `CUTMIX` are its counterparts in Theorems 3.2 and 3.3, and the
/// remaining claims override fields of these three.
///
/// `{}` stands for the method's name, and `example` is the URL of an experiment that shows the claim. A claim repeats
/// some of `SHARED` in its own list of assumptions so that the page lists them first.
const ERM: Claim = Claim {
    source: "Theorem 3.1",
    sentence: "{} fits every training point.",
    method: Method::Erm,
    metric: Metric::TrainError,
    conclusion: Conclusion::AtMost(0.0),
    premise: None,
    assumptions: &[&[&LEAK, &TIME_FOR_DOMINANT], SHARED],
    example: "#/curves?preset=oh-yun-theorems&figure=claims",
};
const CUTOUT: Claim = Claim {
    source: "Theorem 3.2",
    sentence: "{} fits every original training point.",
    method: Method::Cutout,
    assumptions: &[&[&LEAK, &FEW_CUT, &TIME_FOR_BACKGROUND], SHARED],
    ..ERM
};
const CUTMIX: Claim = Claim {
    source: "Theorem 3.3",
    method: Method::CutMix,
    assumptions: &[&[&LEAK, &TIME_FOR_EVERY_PATCH], SHARED],
    ..CUTOUT
};

/// The claims, in the page's order.
pub(super) static CLAIMS: [Claim; 8] = [
    ERM,
    Claim {
        sentence: "{} guesses on rare and extremely rare features.",
        metric: Metric::TestError,
        conclusion: Conclusion::GuessesOnUnlearnedFeatures,
        assumptions: &[&[&LEAK, &DOMINANT_BEATS_RARE, &TIME_FOR_DOMINANT], SHARED],
        ..ERM
    },
    Claim { sentence: "{} fits every point with any patches cut.", metric: Metric::AugmentedError, ..CUTOUT },
    CUTOUT,
    Claim {
        sentence: "{} guesses only on extremely rare features.",
        metric: Metric::TestError,
        conclusion: Conclusion::GuessesOnUnlearnedFeatures,
        assumptions: &[&[&LEAK, &FEW_CUT, &RARE_BEATS_BACKGROUND, &TIME_FOR_BACKGROUND], SHARED],
        ..CUTOUT
    },
    Claim {
        sentence: "{} comes close to a stationary point.",
        metric: Metric::GradientNorm,
        conclusion: Conclusion::AtMost(SMALL_GRADIENT),
        assumptions: &[&[&LEAK, &TIME_FOR_EVERY_PATCH, &SMALL_STEPS], SHARED],
        ..CUTMIX
    },
    CUTMIX,
    Claim {
        sentence: "{} gets almost every new point right.",
        metric: Metric::TestError,
        conclusion: Conclusion::AtMost(SMALL_ERROR),
        assumptions: &[&[&LEAK, &HIGH_DIMENSION, &TIME_FOR_EVERY_PATCH], SHARED],
        ..CUTMIX
    },
];
