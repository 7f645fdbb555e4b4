//! Oh and Yun's Theorems 3.1 to 3.3, and the assumptions of their Sections 2.2 to 2.4, without logarithms.

use super::assumption::Assumption;
use super::assumption::Relation::{AtMost, Below, Equal, FarBelow};
use super::claim::{Claim, Conclusion};
use super::predictions::Rarity::{self, ExtremelyRare, Rare};
use super::predictions::feature_speed;
use super::symbols::Symbols;
use crate::common::Metric;
use crate::experiment::method::Method;

const SMALL_GRADIENT: f64 = 0.001;
const SMALL_ERROR: f64 = 0.02;
const LEAST_PATCHES: f64 = 8.0;

/// The least frequency in a class of features, or among all.
fn rarest(s: &Symbols, class: Option<Rarity>) -> Option<f64> {
    s.frequencies(class).reduce(f64::min)
}

/// The greatest frequency in a class.
fn commonest(s: &Symbols, class: Rarity) -> Option<f64> {
    s.frequencies(Some(class)).reduce(f64::max)
}

/// The least learning speed of any patch.
fn slowest_speed(s: &Symbols) -> Option<f64> {
    let feature = feature_speed(s.n, rarest(s, None)?);
    Some(feature.min(s.dominant()).min(s.background().unwrap_or(f64::INFINITY)))
}

/// The theorems only say that some number of steps is enough. Fewer than this cannot be: it is how long a
/// patch of this speed takes to reach an output of about 1.
fn time_for(speed: f64, s: &Symbols) -> Option<[f64; 2]> {
    Some([s.n / (s.eta * s.beta * speed), s.steps])
}

static LEAK: Assumption = Assumption {
    name: "an activation that leaks",
    sides: ["0", "β"],
    relation: Below,
    values: |s| Some([0.0, s.beta]),
};
static HIGH_DIMENSION: Assumption = Assumption {
    name: "a high dimension",
    sides: ["n", "αβ(σ_b/σ_d)√d"],
    relation: FarBelow,
    values: |s| {
        Some([s.n, s.alpha * s.beta * if s.sigma_b == s.sigma_d { 1.0 } else { s.sigma_b / s.sigma_d } * s.d.sqrt()])
    },
};
static DOMINANT_BEATS_RARE: Assumption = Assumption {
    name: "dominant noise far faster than rare features",
    sides: ["ρ_R·n", "α²σ_d²d"],
    relation: FarBelow,
    values: |s| Some([commonest(s, Rare)? * s.n, s.alpha.powi(2) * s.dominant()]),
};
static RARE_BEATS_BACKGROUND: Assumption = Assumption {
    name: "rare features far faster than the background",
    sides: ["σ_b²d", "βρ_R·n"],
    relation: FarBelow,
    values: |s| Some([s.background()?, s.beta * rarest(s, Some(Rare))? * s.n]),
};
static ENOUGH_POINTS: Assumption = Assumption {
    name: "many points with each feature",
    sides: ["√n", "ρ_k·n"],
    relation: FarBelow,
    values: |s| Some([s.n.sqrt(), rarest(s, None)? * s.n]),
};
static TIME_FOR_EVERY_PATCH: Assumption = Assumption {
    name: "enough steps for the slowest patch",
    sides: ["n/(ηβ·its speed)", "T"],
    relation: FarBelow,
    values: |s| time_for(slowest_speed(s)?, s),
};
static TIME_FOR_DOMINANT: Assumption = Assumption {
    name: "enough steps to memorise the dominant noise",
    sides: ["n/(ηβσ_d²d)", "T"],
    relation: FarBelow,
    values: |s| time_for(s.dominant(), s),
};
static TIME_FOR_BACKGROUND: Assumption = Assumption {
    name: "enough steps to memorise the background",
    sides: ["n/(ηβσ_b²d)", "T"],
    relation: FarBelow,
    values: |s| time_for(s.background()?, s),
};
static COMMON_BEATS_DOMINANT: Assumption = Assumption {
    name: "common features far faster than dominant noise",
    sides: ["σ_d²d", "βn"],
    relation: FarBelow,
    values: |s| Some([s.dominant(), s.beta * s.n]),
};
static BACKGROUND_BEATS_RAREST: Assumption = Assumption {
    name: "a background far faster than extremely rare features",
    sides: ["ρ_E·n", "α²σ_b²d"],
    relation: FarBelow,
    values: |s| Some([commonest(s, ExtremelyRare)? * s.n, s.alpha.powi(2) * s.background()?]),
};
static WEAK_FEATURE_NOISE: Assumption = Assumption {
    name: "weak feature noise",
    sides: ["α", "βσ_d²d/n"],
    relation: FarBelow,
    values: |s| Some([s.alpha, s.beta * s.dominant() / s.n]),
};
static SMALL_WEIGHTS: Assumption = Assumption {
    name: "small initial weights",
    sides: ["σ_0", "α"],
    relation: FarBelow,
    values: |s| Some([s.sigma_0, s.alpha]),
};
static SHORT_BEND: Assumption = Assumption {
    name: "a short bend in the activation",
    sides: ["r", "α"],
    relation: FarBelow,
    values: |s| Some([s.r, s.alpha]),
};
static SMALL_STEPS: Assumption = Assumption {
    name: "a small learning rate",
    sides: ["η", "r/(σ_d²d)"],
    relation: FarBelow,
    values: |s| Some([s.eta, s.r / s.dominant()]),
};
static MANY_PATCHES: Assumption = Assumption {
    name: "at least eight patches",
    sides: ["8", "P"],
    relation: AtMost(1.0),
    values: |s| Some([LEAST_PATCHES, s.patches]),
};
static FEW_CUT: Assumption = Assumption {
    name: "fewer than half of the patches cut",
    sides: ["C", "P/2"],
    relation: Below,
    values: |s| Some([s.cut, s.patches / 2.0]),
};
static ONE_FILTER: Assumption =
    Assumption { name: "one filter for each label", sides: ["m", "1"], relation: Equal, values: |s| Some([s.m, 1.0]) };
static PLAIN_SUM: Assumption =
    Assumption { name: "an output scale of 1", sides: ["c", "1"], relation: Equal, values: |s| Some([s.scale, 1.0]) };
static FULL_BATCH: Assumption =
    Assumption { name: "the full batch", sides: ["B", "n"], relation: Equal, values: |s| Some([s.batch, s.n]) };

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

const ERM: Claim = Claim {
    source: "Theorem 3.1",
    sentence: "{} fits every training point.",
    method: Method::Erm,
    metric: Metric::TrainError,
    conclusion: Conclusion::AtMost(0.0),
    premise: None,
    assumptions: &[&[&LEAK, &TIME_FOR_DOMINANT], SHARED],
    example: "#/curves?preset=oh-yun-theorems",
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
