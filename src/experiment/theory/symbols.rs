//! One experiment's settings in the notation of Oh and Yun (2024) and Chen et al. (2023), so that their theorems can be
//! written as they are printed.
//!
//! A patch's *learning speed* is its squared norm times its count in the training set, which for noise is 1.

use super::predictions::Rarity;
use crate::experiment::models::Synthetic;
use crate::experiment::run::Settings;
use crate::synthetic::{Data, DataModel};

/// The quantities in the theorems. A parameter that only the other paper's data has is zero.
#[derive(Clone, Debug)]
pub struct Symbols {
    /// The distribution, for its features' frequencies ρ and its chance p of a flipped label.
    pub data: Data,
    /// The size of the training set.
    pub n: f64,
    /// The dimension of a patch.
    pub d: f64,
    /// P, the patches in a point.
    pub patches: f64,
    /// The standard deviation of Oh and Yun's dominant noise.
    pub sigma_d: f64,
    /// The standard deviation of Oh and Yun's background noise.
    pub sigma_b: f64,
    /// The strength of Oh and Yun's feature noise.
    pub alpha: f64,
    /// ‖μ‖, the norm of Chen et al.'s signal.
    pub mu: f64,
    /// The standard deviation of Chen et al.'s noise.
    pub sigma_p: f64,
    /// The number of filters for each label.
    pub m: f64,
    /// The activation's slope below zero.
    pub beta: f64,
    /// The length of the activation's smooth bend.
    pub r: f64,
    /// c, the second layer's fixed weight.
    pub scale: f64,
    /// The standard deviation of the initial weights.
    pub sigma_0: f64,
    /// The learning rate.
    pub eta: f64,
    /// The momentum.
    pub momentum: f64,
    /// The weight decay.
    pub decay: f64,
    /// T, the number of updates.
    pub steps: f64,
    /// B, the batch size.
    pub batch: f64,
    /// C, the patches that Cutout removes.
    pub cut: f64,
    /// SAM's radius.
    pub tau: f64,
    /// The first step that uses SAM, or T if none does.
    pub sam_from: f64,
    /// The first step from `sam_from` on that does not use SAM, or T.
    pub sam_until: f64,
}

impl Symbols {
    /// The symbols of these settings, or `None` for real images, which no theorem covers.
    pub fn new(settings: &Settings) -> Option<Self> {
        let Synthetic { setup, cut } = settings.model.synthetic()?;
        let sam_from = settings.sam_steps.start.min(settings.steps);
        let sam_until = settings.sam_steps.end.clamp(sam_from, settings.steps);
        let shared = Self {
            data: setup.data.clone(),
            n: setup.data.n as f64,
            d: setup.data.d,
            patches: setup.data.patches as f64,
            sigma_d: 0.0,
            sigma_b: 0.0,
            alpha: 0.0,
            mu: 0.0,
            sigma_p: 0.0,
            m: setup.network.m as f64,
            beta: setup.network.beta.into(),
            r: setup.network.r.into(),
            scale: setup.network.scale.into(),
            sigma_0: setup.sigma_0,
            eta: settings.eta,
            momentum: settings.momentum,
            decay: settings.decay,
            steps: settings.steps.into(),
            batch: settings.batch as f64,
            cut: *cut as f64,
            tau: settings.tau,
            sam_from: sam_from.into(),
            sam_until: sam_until.into(),
        };
        Some(match setup.data.model {
            DataModel::FeatureNoise { sigma_d, sigma_b, alpha, .. } => Self { sigma_d, sigma_b, alpha, ..shared },
            DataModel::SignalNoise { mu, sigma_p, .. } => Self { mu, sigma_p, ..shared },
        })
    }

    /// The dominant noise's learning speed, σ_d²·d.
    pub(super) fn dominant_speed(&self) -> f64 {
        self.sigma_d.powi(2) * self.d
    }

    /// The background's learning speed, σ_b²·d. A point of two patches has no background.
    pub(super) fn background_speed(&self) -> Option<f64> {
        (self.patches > 2.0).then(|| self.sigma_b.powi(2) * self.d)
    }

    /// The frequencies ρ of the features of one rarity, or of all for `None`, without any that never appear.
    pub(super) fn frequencies(&self, rarity: Option<Rarity>) -> impl Iterator<Item = f64> {
        let frequencies = self.data.frequencies();
        let is_wanted = move |&feature: &usize| rarity.is_none_or(|rarity| Rarity::of(frequencies, feature) == rarity);
        (0..frequencies.len()).filter(is_wanted).map(|feature| frequencies[feature]).filter(|&rho| rho > 0.0)
    }

    /// P·σ_p, the scale of Chen et al.'s noise.
    pub(super) fn noise_scale(&self) -> f64 {
        self.patches * self.sigma_p
    }
}
