//! The controls of a parameter sweep: its one or two axes, its *panels* (one chart for each value of a further
//! parameter), its metric, and the two methods whose difference is plotted.
//!
//! An axis is one string in the URL, `parameter:from:to:count:log`, such as `x=sigma_d:0.1:0.5:11`. Each field here
//! edits one part of that string. A [`Key`] names a parameter, and a [`LinkKey`] a field of the URL, such as `x`.

use std::rc::Rc;

use strum::VariantNames;
use yew::prelude::*;

use super::context::{Dispatch, dispatcher, use_dispatch};
use super::field::Field;
use super::inputs::{Choice, checkbox, named_menu};
use crate::content::{metric_name, parameter_name};
use crate::experiment::{Axis, Key, Method, OutputScale, Plan, Sweep, Value, Values};
use crate::link::{LinkKey, Query};
use crate::ui::state::{Action, AxesForm, FieldText, edit};

/// How many values a newly chosen axis has.
const NEW_AXIS_VALUES: u32 = 11;
/// New panels take the values at these fractions of their parameter's slider.
const NEW_PANEL_FRACTIONS: [f64; 2] = [0.25, 0.75];
/// What the URL says for no panels, or no difference.
const NONE: &str = "none";

/// The parts of an axis's string, in their order. An axis given as an explicit list has all its values in `From`.
#[derive(Clone, Copy)]
enum AxisPart {
    Parameter,
    From,
    To,
    Count,
    Spacing,
}
const PARTS: usize = 5;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub axes: Rc<AxesForm>,
}

/// What each part of the form needs.
struct SweepControls<'a> {
    dispatch: Dispatch,
    form: &'a AxesForm,
    plan: &'a Plan,
    sweep: &'a Sweep,
}

#[component]
pub fn AxesControls(Props { axes }: &Props) -> Html {
    let dispatch = use_dispatch();
    let Some(sweep) = axes.plan.sweep() else { return Html::default() };
    let controls = SweepControls { dispatch, form: axes, plan: &axes.plan, sweep };
    html! {
        <>
            { controls.axis(LinkKey::X, &sweep.x, sweep.y.as_ref()) }
            { sweep.y.as_ref().map(|y| controls.axis(LinkKey::Y, y, Some(&sweep.x))) }
            { controls.panels() }
            <div class="control">{ controls.metric_menu() }</div>
            if axes.plan.methods().len() > 1 {
                <div class="control">{ controls.difference_menu() }</div>
            }
        </>
    }
}

impl SweepControls<'_> {
    fn key_setter(&self, key: LinkKey) -> Callback<String> {
        self.dispatch.reform(move |text| edit(key, text))
    }

    fn metric_menu(&self) -> Html {
        // The first setting of the sweep stands for them all.
        let model = self.plan.cell(0).model;
        let metrics = model.public_metrics().into_iter().map(|metric| Choice::new(metric, metric_name(metric, &model)));
        let label = if self.sweep.y.is_some() { "Colour" } else { "Metric" };
        named_menu(label, self.form.metric, metrics.collect(), self.key_setter(LinkKey::Metric))
    }

    fn difference_menu(&self) -> Html {
        let text_of = |pair: [Method; 2]| Value::Methods(pair.into()).to_string();
        let mut choices = vec![Choice::new(NONE, "None")];
        for &first in self.plan.methods() {
            for &second in self.plan.methods().iter().filter(|&&second| second != first) {
                let name = format!("{} − {}", self.plan.method_name(first), self.plan.method_name(second));
                choices.push(Choice::new(text_of([first, second]), name));
            }
        }
        let chosen = self.form.difference.map_or(NONE.into(), text_of);
        named_menu("Difference panel", chosen, choices, self.key_setter(LinkKey::Diff))
    }

    /// The parameters that can be swept with an effect, or already are.
    fn sweepable(&self) -> Vec<Key> {
        // Any number can be swept, and so can the output scale, which is a choice of names.
        let can_be_swept = |key: Key| key.param().kind.range().is_some() || key == Key::Scale;
        let is_offered =
            |&key: &Key| (can_be_swept(key) && self.plan.is_adjustable(key)) || self.sweep.keys().contains(&key);
        Key::ALL.iter().copied().filter(is_offered).collect()
    }

    /// The menu and the fields of one axis. `name` is [`LinkKey::X`] or [`LinkKey::Y`].
    fn axis(&self, name: LinkKey, axis: &Axis, other: Option<&Axis>) -> Html {
        let (label, text) =
            if name == LinkKey::X { ("Horizontal axis", &self.form.x) } else { ("Vertical axis", &self.form.y) };
        let part = |part: AxisPart| text.part(part as usize, PARTS);
        let field = |edited: AxisPart, noun: &str| {
            let whole = text.clone();
            let oncommit = self.dispatch.reform(move |typed: String| edit(name, with_part(&whole, edited, &typed)));
            html! { <Field label={format!("{label} {noun}")} content={part(edited)} {oncommit} /> }
        };
        let is_listed = axis.count.is_none() && part(AxisPart::To).text.is_empty();
        let is_log = part(AxisPart::Spacing).text == "log";
        let switch_spacing = edit(name, with_part(text, AxisPart::Spacing, if is_log { "" } else { "log" }));

        // The output scale is no number, so only panels can sweep it.
        let keys: Vec<Key> = self.sweepable().into_iter().filter(|&key| key != Key::Scale).collect();
        let choices = keys.iter().copied().map(parameter_choice).collect();
        html! {
            <div class="control" role="group" aria-label={format!("The {} axis", name.id())}>
                { named_menu(label, part(AxisPart::Parameter).text, choices, self.on_axis_parameter(name, axis, other, keys)) }
                if is_listed {
                    <div class="row">{ field(AxisPart::From, "values") }</div>
                } else {
                    <div class="row">{ field(AxisPart::From, "from") }{ "to" }{ field(AxisPart::To, "to") }</div>
                    <div class="row">
                        { field(AxisPart::Count, "count") }
                        { "values" }
                        <span class="gap" />
                        { checkbox("Logarithmic", is_log, false, dispatcher(&self.dispatch, switch_spacing)) }
                    </div>
                }
            </div>
        }
    }

    /// A newly chosen parameter gets its slider's range. Choosing the other axis's parameter swaps the two axes.
    fn on_axis_parameter(&self, name: LinkKey, axis: &Axis, other: Option<&Axis>, keys: Vec<Key>) -> Callback<String> {
        let values = self.plan.values().clone();
        let other_key = other.map(|other| other.key);
        let mut swap = Query::of(name, other.unwrap_or(axis));
        swap.set(if name == LinkKey::X { LinkKey::Y } else { LinkKey::X }, axis.to_string());
        self.dispatch.reform(move |id: String| match keys.iter().find(|key| key.id() == id) {
            Some(&key) if Some(key) != other_key => edit(name, new_axis(&values, key)),
            _ => Action::Edit(swap.clone()),
        })
    }

    fn panels(&self) -> Html {
        let is_on_no_axis = |&key: &Key| self.sweep.axes().all(|axis| axis.key != key);
        let keys: Vec<Key> = self.sweepable().into_iter().filter(is_on_no_axis).collect();
        let mut choices = vec![Choice::new(NONE, "None")];
        choices.extend(keys.iter().copied().map(parameter_choice));
        let values = self.plan.values().clone();
        let onchoose = self.key_setter(LinkKey::Panels).reform(move |id: String| {
            let key = keys.iter().find(|key| key.id() == id);
            key.map_or(NONE.into(), |&key| new_panels(&values, key))
        });

        // The text is `parameter:a,b,c`.
        let parameter = self.form.panels.part(0, 2).text;
        let list = self.form.panels.part(1, 2);
        let oncommit = self.key_setter(LinkKey::Panels).reform({
            let parameter = parameter.clone();
            move |list: String| format!("{parameter}:{list}")
        });
        html! {
            <div class="control">
                { named_menu("Panels", &parameter, choices, onchoose) }
                if parameter != NONE {
                    <div class="row"><Field label="Panel values" content={list} {oncommit} /></div>
                }
            </div>
        }
    }
}

fn parameter_choice(key: Key) -> Choice {
    Choice::new(key.id(), parameter_name(key))
}

/// An axis's text with one part replaced.
fn with_part(axis: &FieldText, part: AxisPart, text: &str) -> String {
    let mut parts: Vec<String> = (0..PARTS).map(|index| axis.part(index, PARTS).text).collect();
    parts[part as usize] = text.into();
    parts.join(":").trim_end_matches(':').into()
}

/// The value at this fraction of a parameter's slider, or its present value if it has no slider.
fn along_slider(values: &Values, key: Key, fraction: f64) -> String {
    values.along_slider(key, fraction).unwrap_or_else(|| values.get(key)).to_string()
}

fn new_axis(values: &Values, key: Key) -> String {
    let from = along_slider(values, key, 0.0);
    let to = along_slider(values, key, 1.0);
    let spacing = if values.slider(key).is_some_and(|slider| slider.log) { ":log" } else { "" };
    format!("{}:{from}:{to}:{NEW_AXIS_VALUES}{spacing}", key.id())
}

fn new_panels(values: &Values, key: Key) -> String {
    let list = if key == Key::Scale {
        OutputScale::VARIANTS.join(", ")
    } else {
        // Semicolons, unlike commas, cannot be mistaken for decimal commas.
        NEW_PANEL_FRACTIONS.map(|fraction| along_slider(values, key, fraction)).join("; ")
    };
    format!("{}:{list}", key.id())
}
