//! A value for every parameter, the rules between them, and their meaning to the engine.

use serde::{Deserialize, Serialize};

use super::format::rounded;
use super::method::Method;
use super::params::{Key, Slider, Use};
use super::refusal::Refusal;
use super::value::{Per, Value};
use crate::engine::{Data, DataModel, Network, Optimiser, RunSeed, Setup};

/// The most that one run may need, in megabytes.
const MEMORY_LIMIT: f64 = 1000.0;
/// Training squares these in single precision, which a smaller value than this, other than 0, does not survive.
const LEAST_MAGNITUDE: f64 = 1e-15;
const MAGNITUDES: [Key; 6] = [Key::SigmaD, Key::SigmaB, Key::Mu, Key::SigmaP, Key::Sigma0, Key::Eta];

/// One value for each [`Key`]. Only a [`Plan`](super::Plan) vouches for the rules between them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings(Vec<Value>);

impl Settings {
    /// The table's defaults.
    pub(super) fn defaults() -> Result<Self, Refusal> {
        Key::ALL.iter().map(|&key| Value::parse(key, key.param().default)).collect::<Result<_, _>>().map(Self)
    }

    /// A parameter's value as given.
    pub fn get(&self, key: Key) -> &Value {
        &self.0[key as usize]
    }

    pub(super) fn set(&mut self, key: Key, value: Value) {
        self.0[key as usize] = value;
    }

    /// Reads a value as typed, letting the other settings decide between two readings where they can.
    pub(super) fn parse(&self, key: Key, text: &str) -> Result<Value, Refusal> {
        Value::parse_preferring(key, text, |value| match (key, value) {
            (Key::D, Value::Number(d, _)) => *d >= self.feature_dimensions() as f64,
            _ => true,
        })
    }

    /// A numeric parameter, after any division by d.
    pub fn number(&self, key: Key) -> f64 {
        match (self.get(key), self.get(Key::D)) {
            (Value::Number(number, per), Value::Number(d, _)) => number / per.divisor(*d),
            _ => f64::NAN,
        }
    }

    /// A whole parameter; `all` gives the largest value.
    pub fn whole(&self, key: Key) -> u32 {
        self.number(key) as u32
    }

    fn size(&self, key: Key) -> usize {
        self.whole(key) as usize
    }

    fn is(&self, key: Key, name: &str) -> bool {
        matches!(self.get(key), Value::Choice(chosen) if chosen == name)
    }

    /// The methods to compare.
    pub fn methods(&self) -> &[Method] {
        if let Value::Methods(methods) = self.get(Key::Methods) { methods } else { &[] }
    }

    /// Whether these settings include a data model or a kind of method.
    pub fn has(&self, part: Use) -> bool {
        match part {
            Use::Always => true,
            Use::FeatureNoise => self.is(Key::Data, "feature-noise"),
            Use::SignalNoise => !self.has(Use::FeatureNoise),
            Use::Cutout => self.has_objective(Method::Cutout),
            Use::Sam => self.methods().iter().any(|method| method.uses_sam()),
        }
    }

    /// Whether some method is this one, with or without SAM.
    pub fn has_objective(&self, plain: Method) -> bool {
        self.methods().iter().any(|method| method.plain() == plain)
    }

    /// Whether a parameter belongs to this data model, whatever the methods.
    pub fn fits_data(&self, key: Key) -> bool {
        matches!(key.param().used, Use::Cutout | Use::Sam) || self.has(key.param().used)
    }

    /// A numeric parameter's slider, with its ends moved to where the other settings make it useful and valid.
    pub fn slider(&self, key: Key) -> Option<Slider> {
        let (_, slider) = key.param().kind.range()?;
        let [from, to] = match key {
            Key::Cut => [1.0, self.number(Key::Patches) - 1.0],
            Key::Patches => [self.number(Key::Cut) + 1.0, slider.to.max(self.number(Key::Cut) + 1.0)],
            // The map of Chen et al.'s data trains thousands of networks, each at a cost of n².
            Key::N if self.has(Use::SignalNoise) => [slider.from, 100.0],
            Key::Batch => [slider.from, self.number(Key::N).max(2.0)],
            Key::SamFrom | Key::SamUntil => [slider.from, self.number(Key::Steps).max(2.0)],
            // The slider of a value per d or √d moves the number before the slash.
            _ if matches!(self.get(key), Value::Number(_, Per::RootD | Per::D)) => [0.1, 100.0],
            _ => [slider.from, slider.to],
        };
        Some(Slider { from, to, ..slider })
    }

    /// A round value this far along a parameter's slider, in the form that its value has now.
    pub fn along_slider(&self, key: Key, share: f64) -> Option<Value> {
        let (slider, &Value::Number(_, per)) = (self.slider(key)?, self.get(key)) else { return None };
        let value = rounded(slider.value_at(share), if slider.log { 2 } else { 8 });
        Some(Value::Number(if key.param().kind.is_whole() { value.round() } else { value }, per))
    }

    /// The data distribution.
    pub fn data(&self) -> Data {
        let model = match self.get(Key::Frequencies) {
            Value::Shares(shares) if self.has(Use::FeatureNoise) => {
                let sum: f64 = shares.iter().sum();
                let [sigma_d, sigma_b, alpha] = [Key::SigmaD, Key::SigmaB, Key::Alpha].map(|key| self.number(key));
                let frequencies = shares.iter().map(|share| share / sum).collect();
                DataModel::FeatureNoise { frequencies, sigma_d, sigma_b, alpha }
            }
            _ => {
                let [mu, sigma_p, flip] = [Key::Mu, Key::SigmaP, Key::Flip].map(|key| self.number(key));
                DataModel::SignalNoise { mu, sigma_p, flip }
            }
        };
        Data { model, d: self.number(Key::D), n: self.size(Key::N), patches: self.size(Key::Patches) }
    }

    /// What the methods share.
    pub fn setup(&self) -> Setup {
        let mean_over = [("patch-mean", Key::Patches), ("filter-mean", Key::M)]
            .into_iter()
            .find(|(name, _)| self.is(Key::Scale, name));
        let scale = mean_over.map_or(1.0, |(_, key)| 1.0 / self.number(key) as f32);
        let network =
            Network { m: self.size(Key::M), beta: self.number(Key::Beta) as f32, r: self.number(Key::R) as f32, scale };
        Setup { data: self.data(), network, sigma_0: self.number(Key::Sigma0), test_points: self.size(Key::TestPoints) }
    }

    /// A method's optimiser.
    pub fn optimiser(&self, method: Method) -> Optimiser {
        let tau = if method.uses_sam() { self.number(Key::Tau) as f32 } else { 0.0 };
        Optimiser {
            eta: self.number(Key::Eta) as f32,
            tau,
            sam_steps: self.whole(Key::SamFrom)..self.whole(Key::SamUntil),
        }
    }

    /// The seed of one of the runs.
    pub fn seed(&self, run: u32) -> RunSeed {
        RunSeed { seed: self.number(Key::Seed) as u64, run }
    }

    /// Estimated megabytes for one run: to train, and to test.
    pub(super) fn megabytes(&self) -> [f64; 2] {
        let Setup { data, network, test_points, .. } = self.setup();
        let (patches, filters) = (data.distinct_patches() as f64, 2.0 * network.m as f64);
        let training = patches * (patches + (patches + filters).min(data.d) + 36.0 * filters);
        let testing = test_points as f64 * (filters * (data.noises() + 1) as f64 + 4.0);
        [training, testing].map(|numbers| 4.0 * numbers / 1e6)
    }

    fn feature_dimensions(&self) -> usize {
        if self.has(Use::FeatureNoise) { 2 * self.data().kinds() } else { 1 }
    }

    /// Checks the rules between parameters. Each is monotonic in every parameter above 0, which sweeps rely on.
    pub(super) fn check(&self) -> Result<(), Refusal> {
        let (cut, patches, d) = (self.size(Key::Cut), self.size(Key::Patches), self.number(Key::D));
        let (features, [training, testing]) = (self.feature_dimensions(), self.megabytes());
        let underflows =
            |&key: &Key| self.fits_data(key) && self.number(key) > 0.0 && self.number(key) < LEAST_MAGNITUDE;
        if let Some(key) = MAGNITUDES.into_iter().find(underflows) {
            Err(Refusal::TooSmall { key: key.id(), value: self.number(key), least: LEAST_MAGNITUDE })
        } else if cut >= patches {
            Err(Refusal::CutsEverything { cut, patches })
        } else if d < features as f64 {
            Err(Refusal::NoRoomForFeatures { d, features })
        } else if training + testing > MEMORY_LIMIT {
            let keys = if training > testing { &["n", "patches", "m"] } else { &["test_points", "m", "patches"] };
            Err(Refusal::TooMuchMemory { needed: training + testing, limit: MEMORY_LIMIT, keys })
        } else {
            Ok(())
        }
    }
}
