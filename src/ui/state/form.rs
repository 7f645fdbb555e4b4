//! What the controls show.

use std::iter::successors;
use std::rc::Rc;

use super::lab::State;
use crate::common::Metric;
use crate::content::Preset;
use crate::experiment::{Key, Kind, Method, Per, Plan, Slider, Value, Values, View};

const NOTCHES: u32 = 100;

#[derive(PartialEq)]
pub struct Form {
    pub preset: &'static Preset,
    pub view: View,
    /// The link that undoes every change, if there is any.
    pub reset: Option<String>,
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
    pub help: &'static str,
    pub slider: Option<Slider>,
    /// Whether the preset's value is this project's choice.
    pub is_choice: bool,
    pub typed: Typed,
    /// Whether its slider has moved further than the link, while that move waits its turn.
    pub is_ahead: bool,
    /// For the list of methods, each one's name.
    pub methods: Vec<(Method, &'static str)>,
}

/// What a field holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Typed {
    /// What was typed, while that is refused, and otherwise the link's text.
    pub text: String,
    pub accepted: String,
    pub is_refused: bool,
}

/// A sweep's axes, panels, metric and difference.
#[derive(PartialEq)]
pub struct Axes {
    pub plan: Plan,
    pub metric: Metric,
    pub difference: Option<[Method; 2]>,
    /// Of x, y and the panels.
    pub typed: [Typed; 3],
}

impl Form {
    pub fn new(state: &State) -> Self {
        let link = state.link();
        let baseline = state.baseline();
        let keys = Key::ALL.iter().copied().filter(|&key| link.plan.is_adjustable(key));
        let settings = Vec::from_iter(keys.map(|key| Rc::new(Setting::new(state, key, &baseline))));
        let at_hand = link
            .viewing
            .sliders
            .iter()
            .filter_map(|&key| settings.iter().find(|setting| setting.key == key))
            .cloned()
            .collect();
        let axes = link.plan.sweep().map(|sweep| {
            let panels = sweep.panels.as_ref().map(|panels| format!("{}:{}", panels.key.id(), panels.list(", ")));
            let texts = [
                ("x", sweep.x.text(", ")),
                ("y", sweep.y.as_ref().map(|y| y.text(", ")).unwrap_or_default()),
                ("panels", panels.unwrap_or("none".into())),
            ];
            Rc::new(Axes {
                plan: link.plan.clone(),
                metric: link.viewing.metric,
                difference: link.viewing.difference,
                typed: texts.map(|(key, text)| Typed::new(state, key, text)),
            })
        });
        let has_changes = link.has_changes() || link.has_new_colour() || link.is_changed(Key::Seed);
        Self {
            preset: link.preset,
            view: link.plan.view(),
            reset: has_changes.then(|| link.pristine()),
            settings,
            at_hand,
            axes,
        }
    }
}

impl Typed {
    fn new(state: &State, key: &str, accepted: String) -> Self {
        let held = state.held(key);
        Self { text: held.unwrap_or(&accepted).into(), is_refused: held.is_some(), accepted }
    }

    /// One of the parts that colons divide it into, of which there are at most `count`.
    pub fn part(&self, index: usize, count: usize) -> Self {
        let [text, accepted] = [&self.text, &self.accepted]
            .map(|whole| whole.splitn(count, ':').nth(index).unwrap_or_default().to_owned());
        Self { is_refused: self.is_refused && text != accepted, text, accepted }
    }
}

impl Setting {
    fn new(state: &State, key: Key, baseline: &Values) -> Self {
        let link = state.link();
        let (value, held) =
            (link.values().get(key), state.held(key.id()).and_then(|text| link.values().parse(key, text).ok()));
        let accepted = value.to_string().replace(',', ", ");
        let methods = Method::ALL.iter().filter(|_| key == Key::Methods);
        Self {
            key,
            help: link.values().help(key),
            inherited: baseline.get(key),
            slider: link.values().slider(key).filter(|_| key != Key::Seed),
            is_choice: link.preset.choices.contains(&key),
            typed: Typed::new(state, key.id(), accepted),
            value: held.unwrap_or(value),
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

    /// The furthest notch from one, up or down, that still gives the present value. A key steps on from there.
    pub fn last_alike(&self, notch: u32, is_up: bool) -> u32 {
        let last = self.notches().map_or(0, |[_, last]| last);
        let onwards =
            successors(Some(notch), |at| at.checked_add_signed(if is_up { 1 } else { -1 }).filter(|at| *at <= last));
        onwards.skip(1).take_while(|&at| self.at_notch(at) == self.value).last().unwrap_or(notch)
    }

    /// The value that a notch of its slider gives.
    pub fn at_notch(&self, notch: u32) -> Value {
        match (self.slider.zip(self.notches()), self.key.param().kind, &self.value) {
            (Some((_, [_, last])), Kind::WholeOrAll(..), &Value::Number(_, per)) if notch == last => {
                Value::Number(f64::INFINITY, per)
            }
            // A logarithmic slider must still reach the value that turns its parameter off.
            (_, Kind::Real(..), _) if notch == 0 && self.key.param().default == "0" => Value::Number(0.0, Per::One),
            (Some((slider, [_, last])), kind, &Value::Number(_, per)) => {
                kind.along(slider, f64::from(notch) / f64::from(last.max(1)), per)
            }
            _ => self.value.clone(),
        }
    }
}
