//! Why a run misses a theorem's conclusion, and where to see it hold.

use super::presets::Preset;
use crate::common::Metric::{self, GradientNorm, TestError, TrainLoss};
use crate::experiment::Method::{self, CutMix, Cutout, Erm, Sam};
use crate::experiment::Values;
use crate::experiment::theory::{Assumption, Check, Finding, chen, oh_yun};

/// The assumption to name first for a claim that a run is outside of.
#[derive(Clone, Debug, PartialEq)]
pub struct Cause {
    /// The assumption, which fails.
    pub check: Check,
    /// Whether the reader's changes made it fail, or fail by more.
    pub is_strained: bool,
    /// The label and target of a link to settings at which the conclusion is seen.
    pub example: [&'static str; 2],
}

/// A preset breaks many assumptions at once. This is one whose mending alone brings a conclusion about.
struct Known {
    preset: &'static str,
    claims: &'static [(Method, Metric)],
    assumption: &'static Assumption,
    example: [&'static str; 2],
}

const HIGHER_DIMENSION: &str = "See it at d = 10⁶, with the same speeds";
const THEOREM_RADIUS: &str = "See it at the theorem's radius";

static KNOWN: &[Known] = &[
    Known {
        preset: "oh-yun-1",
        claims: &[(Cutout, TestError), (CutMix, TestError)],
        assumption: &oh_yun::HIGH_DIMENSION,
        example: [HIGHER_DIMENSION, "#/curves?preset=oh-yun-theorems"],
    },
    Known {
        preset: "oh-yun-5",
        claims: &[(CutMix, TestError)],
        assumption: &oh_yun::HIGH_DIMENSION,
        example: [HIGHER_DIMENSION, "#/curves?preset=oh-yun-5&d=1e6&sigma_d=11.2/sqrt(d)&sigma_b=5.4/sqrt(d)"],
    },
    Known {
        preset: "oh-yun-6",
        claims: &[(CutMix, TestError)],
        assumption: &oh_yun::HIGH_DIMENSION,
        example: [HIGHER_DIMENSION, "#/curves?preset=oh-yun-6&d=1e6&sigma_d=11.2/sqrt(d)&sigma_b=5.4/sqrt(d)"],
    },
    Known {
        preset: "augmentation-map",
        claims: &[(Erm, TestError), (Cutout, TestError)],
        assumption: &oh_yun::COMMON_BEATS_DOMINANT,
        example: ["See it with 300 points and moderate noise", "#/curves?preset=augmentation-map&n=300&steps=5000"],
    },
    Known {
        preset: "augmentation-map",
        claims: &[(CutMix, GradientNorm)],
        assumption: &oh_yun::TIME_FOR_EVERY_PATCH,
        example: ["See it after 5,000 steps", "#/curves?preset=augmentation-map&steps=5000"],
    },
    Known {
        preset: "chen-2",
        claims: &[(Sam, TestError)],
        assumption: &chen::RADIUS,
        example: [THEOREM_RADIUS, "#/heatmaps?preset=chen-theorem-sam"],
    },
    Known {
        preset: "chen-3",
        claims: &[(Sam, TestError)],
        assumption: &chen::RADIUS,
        example: [THEOREM_RADIUS, "#/heatmaps?preset=chen-3&tau=16/sqrt(d)"],
    },
    Known {
        preset: "chen-4",
        claims: &[(Erm, TestError)],
        assumption: &chen::SMALL_WEIGHTS,
        example: ["See it with smaller initial weights", "#/heatmaps?preset=chen-4&sigma_0=1/d"],
    },
    Known {
        preset: "sam-noise",
        claims: &[(Sam, TrainLoss)],
        assumption: &chen::DESCENT_AFTER_SAM,
        example: ["See it with descent afterwards", "#/heatmaps?preset=sam-noise&sam_until=100&steps=500"],
    },
    Known {
        preset: "sam-noise",
        claims: &[(Sam, TestError)],
        assumption: &chen::SAM_WEIGHTS,
        example: ["See it with smaller initial weights", "#/heatmaps?preset=sam-noise&sigma_0=0.2/sqrt(d)"],
    },
];

impl Cause {
    /// The failing assumption that has been strained most since `before`. Without one, it is the claim's premise, or
    /// what is known to hold an `untouched` preset back, or the likeliest.
    pub fn of(finding: &Finding, before: Option<&Values>, untouched: Option<&Preset>) -> Option<Self> {
        let claim = finding.claim;
        let general = |check, is_strained| Self { check, is_strained, example: ["See where it holds", claim.example] };
        let known = || {
            let about = |known: &&Known| {
                untouched.is_some_and(|preset| preset.id == known.preset)
                    && known.claims.contains(&(claim.method, claim.metric))
            };
            let known = KNOWN.iter().find(about)?;
            let check = finding.failures().find(|check| check.assumption == known.assumption)?;
            Some(Self { check, is_strained: false, example: known.example })
        };
        let strained = before.and_then(|before| finding.most_strained(before));
        strained
            .map(|check| general(check, true))
            .or(finding.failed_premise().map(|check| general(check, false)))
            .or_else(known)
            .or(finding.failures().next().map(|check| general(check, false)))
    }
}
