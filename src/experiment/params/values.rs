//! What the parameters' values mean to each other: which have an effect, and where their sliders end.

use super::choice::DataKind;
use super::kind::Slider;
use super::reading::read;
use super::refusal::Refusal;
use super::table::{Key, Use, Values};
use super::value::{Per, Value};
use crate::experiment::method::Objective;
use crate::photos::{POOL, TESTS};

impl Values {
    /// The table's defaults.
    pub(crate) fn defaults() -> Result<Self, Refusal> {
        Self::from_fn(|key| read(key, key.param().default, |_| true))
    }

    /// Reads a value as typed, letting the other values decide between two readings where they can.
    pub(crate) fn parse(&self, key: Key, text: &str) -> Result<Value, Refusal> {
        read(key, text, |value| match (key, self.data, value) {
            (Key::D, DataKind::FeatureNoise, Value::Number(d, _)) => *d >= 2.0 * self.frequencies.len() as f64,
            _ => true,
        })
    }

    /// Whether a parameter belongs to this data model, whatever the methods.
    pub fn fits_data(&self, key: Key) -> bool {
        match key.param().used {
            Use::Always | Use::Mixup | Use::Sam => true,
            Use::FeatureNoise => self.data == DataKind::FeatureNoise,
            Use::SignalNoise => self.data == DataKind::SignalNoise,
            Use::Synthetic | Use::Cutout => !self.has_photos(),
            Use::Photos | Use::Hole => self.has_photos(),
            Use::Flips => self.data != DataKind::FeatureNoise,
        }
    }

    /// Whether a parameter has an effect on this data with these methods.
    pub fn has_effect(&self, key: Key) -> bool {
        self.fits_data(key)
            && match key.param().used {
                Use::Cutout | Use::Hole => self.has_objective(Objective::Cutout),
                Use::Mixup => self.has_objective(Objective::Mixup),
                Use::Sam => self.has_sam(),
                _ => true,
            }
    }

    /// Whether the data is photographs.
    pub fn has_photos(&self) -> bool {
        self.data == DataKind::Photos
    }

    /// A parameter's line of help, for this data.
    pub fn help(&self, key: Key) -> &'static str {
        match key {
            _ if !self.has_photos() => key.param().help,
            Key::N => "Images to train on, drawn from a pool of 4,000.",
            Key::Flip => "The chance that a training label is replaced by another class.",
            Key::M => "Filters in the first of three blocks. Each later one has twice as many.",
            Key::Eta => "The size of the first step. Later ones shrink to zero along a cosine.",
            Key::TestPoints => "Unseen images behind each test error.",
            _ => key.param().help,
        }
    }

    /// Whether some method minimises this objective, with or without SAM.
    pub fn has_objective(&self, objective: Objective) -> bool {
        self.methods.iter().any(|method| method.objective() == objective)
    }

    /// Whether some method uses SAM.
    pub fn has_sam(&self) -> bool {
        self.methods.iter().any(|method| method.uses_sam())
    }

    /// A numeric parameter's slider, with its ends moved to where the other values make it useful and valid.
    pub fn slider(&self, key: Key) -> Option<Slider> {
        let (_, slider) = key.param().kind.range()?;
        let [from, to] = match key {
            Key::Cut => [1.0, f64::from(self.patches - 1)],
            Key::Patches if self.has_effect(Key::Cut) => {
                [f64::from(self.cut + 1), slider.to.max(f64::from(self.cut + 1))]
            }
            // The map of Chen et al.'s data trains thousands of networks, each at a cost of n².
            Key::N if self.data == DataKind::SignalNoise => [slider.from, 100.0],
            Key::N if self.has_photos() => [50.0, POOL as f64],
            Key::M if self.has_photos() => [1.0, 16.0],
            Key::Steps if self.has_photos() => [10.0, 4000.0],
            Key::Batch if self.has_photos() => [slider.from, self.n.clamp(2, 200).into()],
            Key::Eta if self.has_photos() => [0.003, 1.0],
            Key::Tau if self.has_photos() => [0.03, 3.0],
            Key::Runs if self.has_photos() => [1.0, 12.0],
            Key::TestPoints if self.has_photos() => [100.0, TESTS as f64],
            // Wrong labels take a stronger signal to overcome.
            Key::Mu if self.flip > 0.0 => [slider.from, 2.0 * slider.to],
            Key::Batch => [slider.from, self.n.max(2).into()],
            Key::SamFrom | Key::SamUntil => [slider.from, self.steps.max(2).into()],
            // The slider of a value per d or √d moves the number before the slash.
            _ if matches!(self.get(key), Value::Number(_, Per::RootD | Per::D)) => [0.1, 100.0],
            _ => [slider.from, slider.to],
        };
        Some(Slider { from, to, ..slider })
    }

    /// A round value this far along a parameter's slider, in the form that its value has now.
    pub fn along_slider(&self, key: Key, share: f64) -> Option<Value> {
        let (slider, Value::Number(_, per)) = (self.slider(key)?, self.get(key)) else { return None };
        Some(key.param().kind.along(slider, share, per))
    }
}
