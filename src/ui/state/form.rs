//! What the controls show.

use std::rc::Rc;

use super::lab::State;
use crate::common::Metric;
use crate::content::Preset;
use crate::experiment::{Key, Kind, Method, Plan, Slider, Value};
use crate::link::Page;

const NOTCHES: u32 = 100;

#[derive(PartialEq)]
pub struct Form {
    pub preset: &'static Preset,
    pub page: Page,
    /// The parameters that have an effect, in the table's order.
    pub settings: Vec<Rc<Setting>>,
    /// Those of them that the link wants at hand, in its order.
    pub at_hand: Vec<Rc<Setting>>,
    pub axes: Option<Rc<Axes>>,
}

/// One parameter.
#[derive(Debug, PartialEq)]
pub struct Setting {
    pub key: Key,
    pub value: Value,
    pub inherited: Value,
    pub slider: Option<Slider>,
    /// Whether the preset's value is this project's choice.
    pub is_choice: bool,
    pub standing: Standing,
    /// Whether its slider has moved further than the link, while that move waits its turn.
    pub is_ahead: bool,
    /// For the list of methods, each one's name.
    pub methods: Vec<(Method, &'static str)>,
}

/// How a field stands to the refusals.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Standing {
    /// While anything is refused, what was typed stays, to be mended.
    pub is_held: bool,
    /// Whether a refusal names this field.
    pub is_blamed: bool,
}

/// The heatmaps' axes, panels, metric and difference.
#[derive(PartialEq)]
pub struct Axes {
    pub plan: Plan,
    pub metric: Metric,
    pub difference: Option<[Method; 2]>,
    /// Of x, y and the panels.
    pub standings: [Standing; 3],
}

impl Form {
    pub fn new(state: &State) -> Self {
        let link = state.link();
        let keys = Key::ALL.iter().copied().filter(|&key| link.plan.is_adjustable(key));
        let settings = Vec::from_iter(keys.map(|key| Rc::new(Setting::new(state, key))));
        let at_hand = link
            .viewing
            .sliders
            .iter()
            .filter_map(|&key| settings.iter().find(|setting| setting.key == key))
            .cloned()
            .collect();
        let axes = link.plan.sweep().map(|_| {
            let standings = ["x", "y", "panels"].map(|key| Standing::new(state, key));
            Rc::new(Axes {
                plan: link.plan.clone(),
                metric: link.viewing.metric,
                difference: link.viewing.difference,
                standings,
            })
        });
        Self { preset: link.preset, page: link.page, settings, at_hand, axes }
    }
}

impl Standing {
    fn new(state: &State, key: &str) -> Self {
        let is_blamed = state.refusals().iter().any(|refusal| refusal.keys().first() == Some(&key));
        Self { is_held: !state.refusals().is_empty(), is_blamed }
    }
}

impl Setting {
    fn new(state: &State, key: Key) -> Self {
        let link = state.link();
        let methods = Method::ALL.iter().filter(|_| key == Key::Methods);
        Self {
            key,
            value: link.values().get(key),
            inherited: link.inherited().get(key),
            slider: link.values().slider(key).filter(|_| key != Key::Seed),
            is_choice: link.preset.choices.contains(&key),
            standing: Standing::new(state, key.id()),
            is_ahead: state.dragged_key() == Some(key.id()),
            methods: methods.map(|&method| (method, link.plan.method_name(method))).collect(),
        }
    }

    pub fn is_changed(&self) -> bool {
        self.value != self.inherited
    }

    /// The notch that its slider's thumb belongs on, and the last notch.
    pub fn notches(&self) -> Option<[u32; 2]> {
        let (slider, &Value::Number(amount, _)) = (self.slider?, &self.value) else { return None };
        let is_stepped = self.key.param().kind.is_whole() && !slider.log;
        let last = if is_stepped { NOTCHES.min((slider.to - slider.from) as u32) } else { NOTCHES };
        Some([(slider.share_of(amount).clamp(0.0, 1.0) * f64::from(last)).round() as u32, last])
    }

    /// The value that a notch of its slider gives.
    pub fn at_notch(&self, notch: u32) -> Value {
        match (self.slider.zip(self.notches()), self.key.param().kind, &self.value) {
            (Some((_, [_, last])), Kind::WholeOrAll(..), &Value::Number(_, per)) if notch == last => {
                Value::Number(f64::INFINITY, per)
            }
            (Some((slider, [_, last])), kind, &Value::Number(_, per)) => {
                kind.along(slider, f64::from(notch) / f64::from(last.max(1)), per)
            }
            _ => self.value.clone(),
        }
    }
}
