//! One cell's settings under the papers' own symbols, so that the theorems can be written as they are printed.

use super::predictions::Rarity;
use crate::experiment::models::Synthetic;
use crate::experiment::run::Settings;
use crate::synthetic::{Data, DataModel};

/// The numbers that the theorems speak of. Those of the other data model are zero.
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "the names are the papers' symbols")]
pub struct Symbols {
    pub data: Data,
    pub n: f64,
    pub d: f64,
    pub patches: f64,
    pub sigma_d: f64,
    pub sigma_b: f64,
    pub alpha: f64,
    pub mu: f64,
    pub sigma_p: f64,
    pub m: f64,
    pub beta: f64,
    pub r: f64,
    pub scale: f64,
    pub sigma_0: f64,
    pub eta: f64,
    pub momentum: f64,
    pub decay: f64,
    pub steps: f64,
    pub batch: f64,
    pub cut: f64,
    pub tau: f64,
    /// The first step that uses SAM, and the first after it that does not, both within the run.
    pub sam: [f64; 2],
}

impl Symbols {
    /// The symbols of these settings, if the theorems are about their model.
    pub fn new(settings: &Settings) -> Option<Self> {
        let Synthetic { setup, cut } = settings.model.synthetic()?;
        let [sigma_d, sigma_b, alpha, mu, sigma_p] = match setup.data.model {
            DataModel::FeatureNoise { sigma_d, sigma_b, alpha, .. } => [sigma_d, sigma_b, alpha, 0.0, 0.0],
            DataModel::SignalNoise { mu, sigma_p, .. } => [0.0, 0.0, 0.0, mu, sigma_p],
        };
        let sam_from = settings.sam_steps.start.min(settings.steps);
        Some(Self {
            n: setup.data.n as f64,
            d: setup.data.d,
            patches: setup.data.patches as f64,
            sigma_d,
            sigma_b,
            alpha,
            mu,
            sigma_p,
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
            sam: [sam_from, settings.sam_steps.end.clamp(sam_from, settings.steps)].map(f64::from),
            data: setup.data.clone(),
        })
    }

    /// The dominant noise's learning speed, σ_d²·d.
    pub(super) fn dominant(&self) -> f64 {
        self.sigma_d.powi(2) * self.d
    }

    /// The background's learning speed, σ_b²·d, if a point has any.
    pub(super) fn background(&self) -> Option<f64> {
        (self.patches > 2.0).then(|| self.sigma_b.powi(2) * self.d)
    }

    /// The frequencies ρ of the features in one class, or in all, without any that never appear.
    pub(super) fn frequencies(&self, class: Option<Rarity>) -> impl Iterator<Item = f64> {
        let frequencies = self.data.frequencies();
        let is_in_class = move |&feature: &usize| class.is_none_or(|class| Rarity::of(frequencies, feature) == class);
        (0..frequencies.len()).filter(is_in_class).map(|feature| frequencies[feature]).filter(|&rho| rho > 0.0)
    }

    /// P·σ_p, the scale of Chen et al.'s noise.
    pub(super) fn noise(&self) -> f64 {
        self.patches * self.sigma_p
    }
}
