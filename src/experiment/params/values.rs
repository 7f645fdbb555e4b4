//! What depends on several parameters at once: which have an effect, where their sliders end, and their help.
//!
//! The rules here hold for every data model (dataset). Rules specific to one come from its file in `data_models/`.

use super::data_models::Asset;
use super::kind::Slider;
use super::reading::parse_value;
use super::refusal::Refusal;
use super::table::{Key, MethodFamily, Values};
use super::value::{Per, Value};
use crate::experiment::method::{Method, Objective};

/// A slider that ends at n or at the number of steps ends at least here, so that one that starts at 1 has some length.
const MIN_SLIDER_END: u32 = 2;

impl Values {
    /// The table's defaults.
    pub(crate) fn defaults() -> Result<Self, Refusal> {
        // There are no other values yet to rule out a reading of the text.
        let is_plausible = |_: &Value| true;
        Self::from_fn(|key| parse_value(key, key.param().default, is_plausible))
    }

    /// Parses a typed value, using the other parameters to disambiguate a text such as `2,000` where they can.
    pub(crate) fn parse(&self, key: Key, text: &str) -> Result<Value, Refusal> {
        let is_plausible = self.data.spec().is_plausible;
        parse_value(key, text, |value| is_plausible(self, key, value))
    }

    /// The same values, with one method in place of the list.
    pub(crate) fn with_only(&self, method: Method) -> Self {
        Self { methods: vec![method], ..self.clone() }
    }

    /// Whether the data model has this parameter, whatever the methods.
    pub fn fits_data(&self, key: Key) -> bool {
        self.data.spec().parameters.contains(&key)
    }

    /// Whether the data model has this parameter, and one of the methods reads it.
    pub fn has_effect(&self, key: Key) -> bool {
        let is_read = match key.param().read_by {
            MethodFamily::All => true,
            MethodFamily::Cutout => self.has_objective(Objective::Cutout),
            MethodFamily::Mixup => self.has_objective(Objective::Mixup),
            MethodFamily::Sam => self.has_sam(),
        };
        is_read && self.fits_data(key)
    }

    /// The batch size, with `all` resolved. It is at most the size of the training set.
    pub(crate) fn batch_size(&self) -> usize {
        self.batch.unwrap_or(self.n).min(self.n) as usize
    }

    /// Whether training needs this file.
    pub fn needs(&self, asset: Asset) -> bool {
        self.data.spec().assets.contains(&asset)
    }

    /// A parameter's line of help: the data model's own, or else the table's.
    pub fn help(&self, key: Key) -> &'static str {
        (self.data.spec().help)(key).unwrap_or(key.param().help)
    }

    /// Whether some method minimises this objective, with or without SAM.
    pub fn has_objective(&self, objective: Objective) -> bool {
        self.methods.iter().any(|method| method.objective() == objective)
    }

    /// Whether some method uses SAM.
    pub fn has_sam(&self) -> bool {
        self.methods.iter().any(|method| method.uses_sam())
    }

    /// A numeric parameter's slider: the data model's own, or else the table's, with its ends moved to where the other
    /// values make it useful and valid.
    pub fn slider(&self, key: Key) -> Option<Slider> {
        if let Some(slider) = (self.data.spec().slider)(self, key) {
            return Some(slider);
        }
        let mut slider = key.param().kind.range()?.slider;
        match key {
            // Cutout must leave a patch, which bounds each of these two by the other.
            Key::Cut => slider.to = f64::from(self.patches - 1),
            Key::Patches if self.has_effect(Key::Cut) => {
                slider.from = f64::from(self.cut + 1);
                slider.to = slider.to.max(slider.from);
            }
            Key::Batch => slider.to = f64::from(self.n.max(MIN_SLIDER_END)),
            Key::SamFrom | Key::SamUntil => slider.to = f64::from(self.steps.max(MIN_SLIDER_END)),
            // For a value such as `0.5/sqrt(d)`, the slider moves the number before the slash, which is of order 1.
            _ if matches!(self.get(key), Value::Number(_, Per::RootD | Per::D)) => {
                slider.from = 0.1;
                slider.to = 100.0;
            }
            _ => {}
        }
        Some(slider)
    }

    /// A round value at this fraction of the way along a parameter's slider. It keeps the present value's `/d`, if any.
    pub fn along_slider(&self, key: Key, fraction: f64) -> Option<Value> {
        let slider = self.slider(key)?;
        let Value::Number(_, per) = self.get(key) else { return None };
        Some(key.param().kind.along(slider, fraction, per))
    }
}
