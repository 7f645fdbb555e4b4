//! The closed-form quantities in the theorems and their assumptions.

use crate::engine::{Data, DataModel};
use crate::experiment::{Key, Method, Settings};

/// Oh and Yun's three classes of feature.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rarity {
    /// The most frequent.
    Common,
    /// Neither of the others.
    Rare,
    /// The least frequent, where some feature lies between it and the most frequent.
    ExtremelyRare,
}

impl Rarity {
    /// The class of one of these frequencies. It goes by rank, so that other settings can break the assumptions.
    pub fn of(frequencies: &[f64], kind: usize) -> Self {
        let (own, most) = (frequencies[kind], frequencies.iter().copied().fold(0.0, f64::max));
        if own == most {
            Self::Common
        } else if frequencies.iter().all(|&other| own <= other)
            && frequencies.iter().any(|&other| own < other && other < most)
        {
            Self::ExtremelyRare
        } else {
            Self::Rare
        }
    }

    /// The name of one feature, numbered if another shares its class.
    pub fn name(frequencies: &[f64], kind: usize) -> String {
        let class = Self::of(frequencies, kind);
        let name = ["Common", "Rare", "Extremely rare"][class as usize];
        let alike = (0..frequencies.len()).filter(|&other| Self::of(frequencies, other) == class).count();
        if alike > 1 { format!("{name} #{}", kind + 1) } else { name.into() }
    }
}

/// The test error of Oh and Yun's Theorems 3.1 to 3.3: half the frequency of the features that are not learned.
pub fn predicted_error(data: &Data, method: Method) -> Option<f64> {
    let DataModel::FeatureNoise { frequencies, .. } = &data.model else { return None };
    let learned = match method {
        Method::Erm => Rarity::Common,
        Method::Cutout => Rarity::Rare,
        Method::CutMix => Rarity::ExtremelyRare,
        _ => return None,
    };
    let missed = (0..frequencies.len()).filter(|&kind| Rarity::of(frequencies, kind) > learned);
    Some(missed.fold(0.0, |sum, kind| sum + frequencies[kind] / 2.0))
}

/// n·‖μ‖⁴ / (d·P⁴·σₚ⁴), the ratio in Chen et al.'s Theorem 3.2.
pub fn signal_to_noise(settings: &Settings) -> f64 {
    let [n, mu, d, patches, sigma] =
        [Key::N, Key::Mu, Key::D, Key::Patches, Key::SigmaP].map(|key| settings.number(key));
    if mu == 0.0 { 0.0 } else { n / d * (mu / (patches * sigma)).powi(4) }
}

/// m·√B / (P·σₚ·√d), to which Chen et al.'s Theorem 4.1 makes SAM's radius proportional.
pub fn theorem_radius(settings: &Settings) -> f64 {
    let [m, batch, n, d, patches, sigma] =
        [Key::M, Key::Batch, Key::N, Key::D, Key::Patches, Key::SigmaP].map(|key| settings.number(key));
    m * (batch.min(n) / d).sqrt() / (patches * sigma)
}

/// How fast one kind of patch is learned at first.
#[derive(Clone, Debug, PartialEq)]
pub struct Speed {
    /// What is learned.
    pub name: String,
    /// Its expected count in the training set times its squared length.
    pub value: f64,
    /// Whether it is noise.
    pub is_noise: bool,
    /// The earlier entries that the theory assumes to be faster, and that are not.
    pub overtakes: Vec<String>,
}

/// The learning speeds in the order that Oh and Yun's Section 4.1 assumes, fastest first.
/// Chen et al.'s Condition 3.1 assumes that noise is faster than the signal.
pub fn speeds(data: &Data) -> Vec<Speed> {
    let (n, frequencies) = (data.n as f64, data.frequencies());
    let noise = |index| data.strength(index).powi(2) * data.d;
    let mut ranked = Vec::new();
    if let DataModel::SignalNoise { mu, .. } = data.model {
        let copies = (data.patches - 1) as f64;
        ranked.extend([(1, "Noise".into(), copies * copies * noise(0)), (2, "Signal".into(), n * mu * mu)]);
    } else {
        let feature =
            |kind| (2 * Rarity::of(frequencies, kind) as u8, Rarity::name(frequencies, kind), n * frequencies[kind]);
        ranked.extend((0..data.kinds()).map(feature));
        ranked.push((1, "Dominant noise".into(), noise(0)));
        ranked.extend((data.noises() > 1).then(|| (3, "Background".into(), noise(1))));
    }
    ranked.sort_by_key(|(rank, ..)| *rank);
    let speed = |(rank, name, value): &(u8, String, f64)| {
        // A tie is no lead, however the last digit rounds.
        let overtaken = ranked.iter().filter(|(other, _, speed)| other < rank && *speed <= value * (1.0 + 1e-9));
        let overtakes = overtaken.map(|(_, name, _)| name.clone()).collect();
        Speed { name: name.clone(), value: *value, is_noise: rank % 2 == 1, overtakes }
    };
    ranked.iter().map(speed).collect()
}
