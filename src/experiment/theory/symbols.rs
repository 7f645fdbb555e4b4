//! One cell's settings under the papers' own symbols, so that the theorems can be written as they are printed.

use crate::engine::{Data, DataModel};
use crate::experiment::{Key, Settings};

use super::predictions::Rarity;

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
    pub steps: f64,
    pub batch: f64,
    pub cut: f64,
    pub tau: f64,
    /// The first step that uses SAM, and the first after it that does not, both within the run.
    pub sam: [f64; 2],
}

impl Symbols {
    /// The symbols of these settings.
    pub fn new(settings: &Settings) -> Self {
        let (setup, number) = (settings.setup(), |key| settings.number(key));
        let [sigma_d, sigma_b, alpha, mu, sigma_p] = match setup.data.model {
            DataModel::FeatureNoise { sigma_d, sigma_b, alpha, .. } => [sigma_d, sigma_b, alpha, 0.0, 0.0],
            DataModel::SignalNoise { mu, sigma_p, .. } => [0.0, 0.0, 0.0, mu, sigma_p],
        };
        let (n, steps) = (setup.data.n as f64, number(Key::Steps));
        let sam_from = number(Key::SamFrom).min(steps);
        Self {
            n,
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
            eta: number(Key::Eta),
            steps,
            batch: number(Key::Batch).min(n),
            cut: number(Key::Cut),
            tau: number(Key::Tau),
            sam: [sam_from, number(Key::SamUntil).clamp(sam_from, steps)],
            data: setup.data,
        }
    }

    /// The dominant noise's learning speed, σ_d²·d.
    pub fn dominant(&self) -> f64 {
        self.sigma_d.powi(2) * self.d
    }

    /// The background's learning speed, σ_b²·d, if a point has any.
    pub fn background(&self) -> Option<f64> {
        (self.patches > 2.0).then(|| self.sigma_b.powi(2) * self.d)
    }

    /// The learning speeds ρ·n of the features in one class, or in all. One that never appears has none.
    pub fn speeds(&self, class: Option<Rarity>) -> impl Iterator<Item = f64> {
        let frequencies = self.data.frequencies();
        let kinds =
            (0..frequencies.len()).filter(move |&kind| class.is_none_or(|of| Rarity::of(frequencies, kind) == of));
        kinds.map(|kind| frequencies[kind] * self.n).filter(|speed| *speed > 0.0)
    }

    /// P·σ_p, the scale of Chen et al.'s noise.
    pub fn noise(&self) -> f64 {
        self.patches * self.sigma_p
    }
}
