//! What the controls show. Components compare these values, and render again only where they have changed.
//!
//! A *link* is one configuration, as the URL encodes it: what to train, and how to show it. A [`Key`] names a
//! parameter, and a [`LinkKey`] any field of the URL. Typed text that is invalid is *held*: it stays in its field, but
//! out of the link.

use std::rc::Rc;

use super::page_state::State;
use super::setting::{FieldText, Setting};
use crate::common::Metric;
use crate::content::Preset;
use crate::experiment::{Key, Method, Plan, Sweep, Values, View};
use crate::link::{Departure, LinkKey, Mode};

#[derive(PartialEq)]
pub struct Form {
    pub preset: &'static Preset,
    pub view: View,
    /// The link that undoes every change, or `None` if nothing is changed.
    pub reset: Option<String>,
    /// The parameters that have an effect, in the table's order.
    pub settings: Vec<Rc<Setting>>,
    /// The settings that the link's `sliders` key features, in that key's order.
    pub main_sliders: Vec<Rc<Setting>>,
    pub axes: Option<Rc<AxesForm>>,
}

/// A sweep's axes, panels, metric and difference.
#[derive(PartialEq)]
pub struct AxesForm {
    pub plan: Plan,
    pub metric: Metric,
    pub difference: Option<[Method; 2]>,
    pub x: FieldText,
    pub y: FieldText,
    pub panels: FieldText,
}

impl Form {
    pub fn new(state: &State) -> Self {
        let link = state.link();
        let baseline = baseline(state);
        let adjustable = Key::ALL.iter().copied().filter(|&key| link.plan.is_adjustable(key));
        let settings: Vec<Rc<Setting>> = adjustable.map(|key| Rc::new(setting(state, key, &baseline))).collect();
        let setting_of = |&key: &Key| settings.iter().find(|setting| setting.key == key).cloned();
        let main_sliders = link.viewing.sliders.iter().filter_map(setting_of).collect();

        let departure = Departure::of(link);
        // `Departure`, the list of changes from the preset, leaves the seed out.
        let has_new_seed = link.values().seed != link.inherited().seed;
        let has_changes = departure.changes_training() || departure.has_new_metric || has_new_seed;
        Self {
            preset: link.preset,
            view: link.plan.view(),
            reset: has_changes.then(|| state.location.without_changes()),
            settings,
            main_sliders,
            axes: link.plan.sweep().map(|sweep| Rc::new(AxesForm::new(state, sweep))),
        }
    }
}

/// The values that a reset restores: the saved slide's, the embed author's, or else the preset's.
fn baseline(state: &State) -> Values {
    let link = state.link();
    if let Some(written) = state.location.written_slide() {
        written.values().clone()
    } else if link.viewing.mode == Mode::Embed && link.preset == state.authored.preset {
        state.authored.values().clone()
    } else {
        link.inherited().clone()
    }
}

fn setting(state: &State, key: Key, baseline: &Values) -> Setting {
    let link = state.link();
    let values = link.values();
    // A value within its own limits may still violate a constraint between parameters. The slider shows it anyway.
    let held = state.held.text(key.into()).and_then(|text| values.parse(key, text).ok());
    let methods = if key == Key::Methods { Method::ALL } else { &[] };
    Setting {
        key,
        value: held.unwrap_or_else(|| values.get(key)),
        baseline: baseline.get(key),
        help: values.help(key),
        // Seeds have no order, so a slider would mean nothing.
        slider: values.slider(key).filter(|_| key != Key::Seed),
        is_projects_choice: link.preset.choices.contains(&key),
        field: field_text(state, key.into(), values.get(key).to_string().replace(',', ", ")),
        has_waiting_drag: state.waiting_drag.as_ref().is_some_and(|drag| drag.key == key.into()),
        method_names: methods.iter().map(|&method| (method, link.plan.method_name(method))).collect(),
    }
}

impl AxesForm {
    fn new(state: &State, sweep: &Sweep) -> Self {
        let link = state.link();
        let y = sweep.y.as_ref().map(|y| y.text(", "));
        let panels = sweep.panels.as_ref().map(|panels| format!("{}:{}", panels.key.id(), panels.list(", ")));
        Self {
            plan: link.plan.clone(),
            metric: link.viewing.metric,
            difference: link.viewing.difference,
            x: field_text(state, LinkKey::X, sweep.x.text(", ")),
            y: field_text(state, LinkKey::Y, y.unwrap_or_default()),
            panels: field_text(state, LinkKey::Panels, panels.unwrap_or("none".into())),
        }
    }
}

fn field_text(state: &State, key: LinkKey, accepted: String) -> FieldText {
    let held = state.held.text(key);
    FieldText { text: held.unwrap_or(&accepted).into(), is_refused: held.is_some(), accepted }
}
