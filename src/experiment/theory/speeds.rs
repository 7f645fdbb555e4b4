//! The race between features and noise.

use super::predictions::{FAR, Rarity, feature_speed};
use crate::common::ascending;
use crate::synthetic::{Data, DataModel};

/// How fast one kind of patch is learned at first.
#[derive(Clone, Debug, PartialEq)]
pub struct Speed {
    /// What is learned.
    pub name: String,
    /// Its expected count in the training set times its squared length.
    pub value: f64,
    /// Whether it is noise.
    pub is_noise: bool,
    /// The earlier entries that the theory assumes to be far faster, and that are no faster at all.
    pub overtakes: Vec<String>,
    /// Those that are faster, but not [`FAR`] times.
    pub nears: Vec<String>,
}

/// The order that the theory assumes, fastest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Common,
    Dominant,
    Rare,
    Background,
    ExtremelyRare,
}

/// The learning speeds in the order that Oh and Yun's Section 4.1 assumes, fastest first.
/// Chen et al.'s Condition 3.1 assumes that noise is faster than the signal.
pub fn speeds(data: &Data) -> Vec<Speed> {
    let ranked = ascending(ranked(data), |(rank, ..)| f64::from(*rank as u8));
    let speed = |(rank, name, value): &(Rank, String, f64)| {
        let leading_by = |least: f64, most: f64| {
            let lead = |speed: f64| (speed + f64::MIN_POSITIVE) / (value + f64::MIN_POSITIVE);
            let ahead = ranked.iter().filter(|(other, _, speed)| other < rank && (least..most).contains(&lead(*speed)));
            ahead.map(|(_, name, _)| name.clone()).collect()
        };
        // A tie is no lead, however the last digit rounds.
        let (overtakes, nears) = (leading_by(0.0, 1.0 + 1e-9), leading_by(1.0 + 1e-9, FAR));
        let is_noise = matches!(rank, Rank::Dominant | Rank::Background);
        Speed { name: name.clone(), value: *value, is_noise, overtakes, nears }
    };
    ranked.iter().map(speed).collect()
}

fn ranked(data: &Data) -> Vec<(Rank, String, f64)> {
    let (n, noise) = (data.n as f64, |index| data.noise_sd(index).powi(2) * data.d);
    match &data.model {
        DataModel::SignalNoise { mu, .. } => {
            let copies = (data.patches - 1) as f64;
            vec![
                (Rank::Dominant, "Noise".into(), copies * copies * noise(0)),
                (Rank::Rare, "Signal".into(), feature_speed(n, 1.0) * mu * mu),
            ]
        }
        DataModel::FeatureNoise { frequencies, .. } => {
            let rank = |kind| match Rarity::of(frequencies, kind) {
                Rarity::Common => Rank::Common,
                Rarity::Rare => Rank::Rare,
                Rarity::ExtremelyRare => Rank::ExtremelyRare,
            };
            let features = (0..data.features_per_label())
                .map(|kind| (rank(kind), Rarity::name(frequencies, kind), feature_speed(n, frequencies[kind])));
            let background = (data.noises_per_point() > 1).then(|| (Rank::Background, "Background".into(), noise(1)));
            features.chain([(Rank::Dominant, "Dominant noise".into(), noise(0))]).chain(background).collect()
        }
    }
}
