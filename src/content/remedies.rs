//! Remedies for the table of claims: where a preset's run does not show a claim's conclusion, a change of settings with
//! which it does.
//!
//! A preset violates many assumptions at once, and their margins do not tell which of them matters. So the page names
//! only these changes, and `tests/model/claims.rs` trains each one.
//!
//! A *claim* is one conclusion of a theorem, and a *preset* is a named experiment.

use super::presets::Preset;
use crate::common::Metric::{self, GradientNorm, TestError, TrainLoss};
use crate::experiment::Method::{self, CutMix, Cutout, Erm, Sam};
use crate::experiment::View::{self, Curves, Heatmaps};
use crate::experiment::theory::Claim;

/// One change of one preset.
#[derive(Debug, PartialEq)]
pub struct Remedy {
    /// The preset's name in links.
    pub preset: &'static str,
    /// The view that the change was tested in: Curves for a single setting, or Heatmaps for a grid.
    pub view: View,
    /// The claims whose conclusions hold after the change, by their method and metric.
    pub claims: &'static [(Method, Metric)],
    /// The change as a phrase that can follow "with", such as "300 training points".
    pub words: &'static str,
    /// The change as a URL query string.
    query: &'static str,
}

/// Noise is learned at a speed of σ²d, so these remedies keep the preset's σ√d: 11.2 is 0.25·√2000, for example.
const HIGHER_DIMENSION: &str = "d = 10⁶, at the same learning speeds";

/// Every remedy.
pub static REMEDIES: &[Remedy] = &[
    Remedy {
        preset: "oh-yun-1",
        view: Curves,
        claims: &[(CutMix, TestError)],
        words: HIGHER_DIMENSION,
        query: "d=1e6&sigma_d=11.2/sqrt(d)&sigma_b=6.7/sqrt(d)",
    },
    Remedy {
        preset: "oh-yun-5",
        view: Curves,
        claims: &[(CutMix, TestError)],
        words: HIGHER_DIMENSION,
        query: "d=1e6&sigma_d=11.2/sqrt(d)&sigma_b=5.4/sqrt(d)",
    },
    Remedy {
        preset: "oh-yun-6",
        view: Curves,
        claims: &[(Erm, TestError), (Cutout, TestError)],
        words: "a leak of 0.1",
        query: "beta=0.1",
    },
    Remedy {
        preset: "augmentation-map",
        view: Curves,
        claims: &[(Erm, TestError)],
        words: "300 training points",
        query: "n=300",
    },
    Remedy {
        preset: "augmentation-map",
        view: Curves,
        claims: &[(CutMix, GradientNorm), (CutMix, TestError)],
        words: "5,000 steps",
        query: "steps=5000",
    },
    Remedy {
        preset: "chen-2",
        view: Curves,
        claims: &[(Sam, TestError)],
        words: "a radius of 20/√d",
        query: "tau=20/sqrt(d)",
    },
    Remedy {
        preset: "chen-2",
        view: Heatmaps,
        claims: &[(Sam, TestError)],
        words: "a radius of 20/√d",
        query: "tau=20/sqrt(d)",
    },
    Remedy {
        preset: "chen-3",
        view: Curves,
        claims: &[(Sam, TestError)],
        words: "a radius of 16/√d",
        query: "tau=16/sqrt(d)",
    },
    Remedy {
        preset: "chen-3",
        view: Heatmaps,
        claims: &[(Sam, TestError)],
        words: "a radius of 16/√d",
        query: "tau=16/sqrt(d)",
    },
    Remedy {
        preset: "chen-4",
        view: Heatmaps,
        claims: &[(Erm, TestError)],
        words: "initial weights of 1/d",
        query: "sigma_0=1/d",
    },
    Remedy {
        preset: "sam-noise",
        view: Heatmaps,
        claims: &[(Sam, TrainLoss)],
        words: "400 steps of plain descent after SAM",
        query: "sam_until=100&steps=500",
    },
    Remedy {
        preset: "sam-noise",
        view: Heatmaps,
        claims: &[(Sam, TestError)],
        words: "initial weights of 0.2/√d",
        query: "sigma_0=0.2/sqrt(d)",
    },
    Remedy {
        preset: "wrong-labels",
        view: Curves,
        claims: &[(Sam, TestError)],
        words: "a smaller radius, 0.03",
        query: "tau=0.03",
    },
];

impl Remedy {
    /// The remedy for a claim whose conclusion a preset does not show in this view, if any.
    pub fn find(preset: &Preset, view: View, claim: &Claim) -> Option<&'static Self> {
        let is_about_claim = |remedy: &Self| remedy.claims.contains(&(claim.method, claim.metric));
        REMEDIES.iter().find(|remedy| remedy.preset == preset.id && remedy.view == view && is_about_claim(remedy))
    }

    /// The link of the preset without the change.
    pub fn preset_link(&self) -> String {
        format!("#/{}?preset={}", self.view.id(), self.preset)
    }

    /// The link of the preset with the change.
    pub fn link(&self) -> String {
        format!("{}&{}&figure=claims", self.preset_link(), self.query)
    }
}
