//! The closed-form quantities in the theorems and their assumptions.

use crate::engine::{Data, DataModel};
use crate::experiment::Method;

/// The papers leave their constants open. This project reads "far less" as less by this factor, and "about" as
/// within it.
pub const FAR: f64 = 2.0;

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

    /// The feature among `others` that has this one's class, and its place within that class.
    pub fn counterpart(frequencies: &[f64], kind: usize, others: &[f64]) -> Option<usize> {
        let class = Self::of(frequencies, kind);
        let place = (0..kind).filter(|&earlier| Self::of(frequencies, earlier) == class).count();
        (0..others.len()).filter(|&other| Self::of(others, other) == class).nth(place)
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
        let leading_by = |least: f64, most: f64| {
            let ahead = ranked.iter().filter(|(other, _, speed)| {
                other < rank && (least..most).contains(&((speed + f64::MIN_POSITIVE) / (value + f64::MIN_POSITIVE)))
            });
            ahead.map(|(_, name, _)| name.clone()).collect()
        };
        // A tie is no lead, however the last digit rounds.
        let (overtakes, nears) = (leading_by(0.0, 1.0 + 1e-9), leading_by(1.0 + 1e-9, FAR));
        Speed { name: name.clone(), value: *value, is_noise: rank % 2 == 1, overtakes, nears }
    };
    ranked.iter().map(speed).collect()
}
