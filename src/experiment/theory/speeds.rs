//! How fast each kind of patch is learned at the start of training, and whether that is in the order that theory
//! assumes.
//!
//! A patch's output grows at a rate proportional to its squared norm times the number of times that it occurs in the
//! training set. That *speed* is n·ρ/2 for a unit feature of frequency ρ, and σ²·d for a patch of noise, which occurs
//! once. Oh and Yun's Section 4.1 assumes
//!
//! ```text
//! common features ≫ dominant noise ≫ rare features ≫ background noise ≫ extremely rare features,
//! ```
//!
//! and Chen et al.'s Condition 3.1 assumes that the noise is faster than the signal.
//!
//! The papers are Oh and Yun, "Provable Benefit of Cutout and CutMix for Feature Learning" (2024), and Chen et al.,
//! "Why Does Sharpness-Aware Minimization Generalize Better Than SGD?" (2023).

use super::predictions::{FAR, Rarity, feature_speed};
use crate::synthetic::{Data, DataModel};

/// One patch is faster than another only from this ratio of speeds on, so that rounding cannot break a tie.
const MIN_LEAD: f64 = 1.0 + 1e-9;

/// How fast one kind of patch is learned at first.
#[derive(Clone, Debug, PartialEq)]
pub struct Speed {
    /// What is learned.
    pub name: String,
    /// Its expected count in the training set times its squared norm. Chen et al.'s noise counts (P − 1)² times, where
    /// P is the number of patches in a point.
    pub value: f64,
    /// Whether the patch is noise.
    pub is_noise: bool,
    /// The names of the patches that the theory assumes to be far faster, and that are no faster at all.
    pub overtakes: Vec<String>,
    /// The names of the patches that the theory assumes to be far faster, and that are faster by less than the factor
    /// [`FAR`].
    pub nears: Vec<String>,
}

/// The order that the theory assumes, fastest first. Chen et al.'s noise and signal borrow `Dominant` and `Rare`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum AssumedRank {
    Common,
    Dominant,
    Rare,
    Background,
    ExtremelyRare,
}

struct RankedPatch {
    rank: AssumedRank,
    name: String,
    speed: f64,
}

/// The speed of each kind of patch, in the order that the theory assumes, fastest first.
pub fn speeds(data: &Data) -> Vec<Speed> {
    let mut patches = ranked_patches(data);
    patches.sort_by_key(|patch| patch.rank);
    patches.iter().map(|patch| compare(patch, &patches)).collect()
}

/// Compares a patch's speed with that of every patch that the theory assumes to be far faster.
fn compare(patch: &RankedPatch, all: &[RankedPatch]) -> Speed {
    let mut overtakes = Vec::new();
    let mut nears = Vec::new();
    for ahead in all.iter().filter(|other| other.rank < patch.rank) {
        // The tiny term makes two speeds of 0 a tie.
        let lead = (ahead.speed + f64::MIN_POSITIVE) / (patch.speed + f64::MIN_POSITIVE);
        if lead < MIN_LEAD {
            overtakes.push(ahead.name.clone());
        } else if lead < FAR {
            nears.push(ahead.name.clone());
        }
    }
    let is_noise = matches!(patch.rank, AssumedRank::Dominant | AssumedRank::Background);
    Speed { name: patch.name.clone(), value: patch.speed, is_noise, overtakes, nears }
}

fn ranked_patches(data: &Data) -> Vec<RankedPatch> {
    let n = data.n as f64;
    let noise_speed = |sigma: f64| sigma.powi(2) * data.d;
    let mut patches = Vec::new();
    let mut add = |rank, name: &str, speed| patches.push(RankedPatch { rank, name: name.into(), speed });
    match data.model {
        DataModel::SignalNoise { mu, sigma_p, .. } => {
            // The same noise fills P − 1 patches, which multiplies both its gradient and its part in the output.
            let copies = (data.patches - 1) as f64;
            add(AssumedRank::Dominant, "Noise", copies * copies * noise_speed(sigma_p));
            // Every point has the signal, so it is a feature of frequency 1 and squared norm ‖μ‖².
            add(AssumedRank::Rare, "Signal", feature_speed(n, 1.0) * mu * mu);
        }
        DataModel::FeatureNoise { ref frequencies, sigma_d, sigma_b, .. } => {
            for (feature, &frequency) in frequencies.iter().enumerate() {
                let rank = match Rarity::of(frequencies, feature) {
                    Rarity::Common => AssumedRank::Common,
                    Rarity::Rare => AssumedRank::Rare,
                    Rarity::ExtremelyRare => AssumedRank::ExtremelyRare,
                };
                add(rank, &Rarity::name(frequencies, feature), feature_speed(n, frequency));
            }
            add(AssumedRank::Dominant, "Dominant noise", noise_speed(sigma_d));
            // The feature and the dominant noise take two patches, and the background has the rest.
            if data.patches > 2 {
                add(AssumedRank::Background, "Background", noise_speed(sigma_b));
            }
        }
    }
    patches
}
