//! A sweep's axes, panels, metric and difference.

use std::rc::Rc;

use strum::VariantNames;
use yew::prelude::*;

use super::context::{Act, asks, use_act};
use super::inputs::{Choice, Field, checkbox, named_menu};
use crate::content::{metric_name, parameter_name};
use crate::experiment::{Axis, Key, OutputScale, Plan, Sweep, Value, Values};
use crate::ui::state::{Action, Axes, Typed, edit};

const NEW_AXIS_VALUES: u32 = 11;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub axes: Rc<Axes>,
}

/// What each part of the form needs.
struct Parts<'a> {
    act: Act,
    plan: &'a Plan,
    sweep: &'a Sweep,
}

#[component]
pub fn AxesControls(Props { axes }: &Props) -> Html {
    let (act, plan, [x, y, third]) = (use_act(), &axes.plan, &axes.typed);
    let Some(sweep) = plan.sweep() else { return Html::default() };
    let (form, model) = (Parts { act, plan, sweep }, plan.cell(0).model);
    let metrics = model.public_metrics().into_iter().map(|metric| (metric.to_string(), metric_name(metric, &model)));
    let pairs = plan.methods().iter().flat_map(|&first| {
        plan.methods().iter().filter(move |&&second| second != first).map(move |&second| [first, second])
    });
    let pair_id = |pair: [_; 2]| Value::Methods(pair.into()).to_string();
    let differences = [none()]
        .into_iter()
        .chain(pairs.map(|pair| (pair_id(pair), pair.map(|method| plan.method_name(method)).join(" − "))));
    let difference = axes.difference.map_or(none().0, pair_id);
    let sets = |key| form.act.reform(move |text: String| edit(key, text));
    html! {
        <>
            { axis(&form, x, ["x", "y"], "Horizontal axis", &sweep.x, sweep.y.as_ref()) }
            { sweep.y.as_ref().map(|own| axis(&form, y, ["y", "x"], "Vertical axis", own, Some(&sweep.x))) }
            { panels(&form, third) }
            <div class="control">
                { named_menu(if sweep.y.is_some() { "Colour" } else { "Metric" }, axes.metric, vec![("", metrics.collect())], sets("metric")) }
            </div>
            if plan.methods().len() > 1 {
                <div class="control">
                    { named_menu("Difference panel", difference, vec![("", differences.collect())], sets("diff")) }
                </div>
            }
        </>
    }
}

fn none() -> Choice {
    ("none".into(), "None".into())
}

/// The parameters that can be swept with an effect, or already are.
fn sweepable(form: &Parts) -> Vec<Key> {
    let offered = |key: &Key| {
        (key.param().kind.range().is_some() || *key == Key::Scale) && form.plan.is_adjustable(*key)
            || form.sweep.keys().contains(key)
    };
    Key::ALL.iter().copied().filter(offered).collect()
}

fn choices(keys: &[Key]) -> impl Iterator<Item = Choice> {
    keys.iter().map(|&key| (key.id().into(), parameter_name(key)))
}

fn along_slider(values: &Values, key: Key, share: f64) -> String {
    values.along_slider(key, share).unwrap_or_else(|| values.get(key)).to_string()
}

fn axis(
    form: &Parts,
    typed: &Typed,
    [name, other_name]: [&'static str; 2],
    label: &'static str,
    axis: &Axis,
    other: Option<&Axis>,
) -> Html {
    let (keys, values, swapped) = (
        sweepable(form),
        form.plan.values().clone(),
        vec![(name, other.unwrap_or(axis).to_string()), (other_name, axis.to_string())],
    );
    let (offered, other_key) =
        (Vec::from_iter(choices(&keys).filter(|(id, _)| id != Key::Scale.id())), other.map(|other| other.key));
    let choose =
        form.act.reform(move |id: String| match keys.iter().find(|key| key.id() == id && Some(**key) != other_key) {
            Some(&key) => {
                let [from, to] = [0.0, 1.0].map(|share| along_slider(&values, key, share));
                let spacing = if values.slider(key).is_some_and(|slider| slider.log) { ":log" } else { "" };
                edit(name, format!("{id}:{from}:{to}:{NEW_AXIS_VALUES}{spacing}"))
            }
            None => Action::Edit(swapped.clone()),
        });
    let parts: [String; 5] = std::array::from_fn(|index| typed.part(index, 5).text);
    let is_log = parts[4] == "log";
    let with_part = move |parts: &[String; 5], index: usize, text: String| {
        let mut parts = parts.clone();
        parts[index] = text;
        edit(name, parts.join(":").trim_end_matches(':'))
    };
    let field = |index: usize, what: &str| {
        let all = parts.clone();
        let oncommit = form.act.reform(move |text| with_part(&all, index, text));
        html! {
            <Field
                label={format!("{label} {what}")}
                typed={typed.part(index, 5)}
                {oncommit}
            />
        }
    };
    let toggle = asks(&form.act, with_part(&parts, 4, if is_log { "" } else { "log" }.into()));
    html! {
        <div class="control" role="group" aria-label={format!("The {name} axis")}>
            { named_menu(label, &parts[0], vec![("", offered)], choose) }
            if axis.count.is_none() && parts[2].is_empty() {
                <div class="row">{ field(1, "values") }</div>
            } else {
                <div class="row">{ field(1, "from") }{ "to" }{ field(2, "to") }</div>
                <div class="row">
                    { field(3, "count") }
                    { "values" }
                    <span class="gap" />
                    { checkbox("Logarithmic", is_log, false, toggle) }
                </div>
            }
        </div>
    }
}

fn panels(form: &Parts, typed: &Typed) -> Html {
    let (values, sweep) = (form.plan.values().clone(), form.sweep);
    let keys = Vec::from_iter(sweepable(form).into_iter().filter(|key| sweep.axes().all(|axis| axis.key != *key)));
    let offered = [none()].into_iter().chain(choices(&keys)).collect();
    let choose = form.act.reform(move |id: String| match keys.iter().find(|key| key.id() == id) {
        Some(Key::Scale) => edit("panels", format!("{id}:{}", OutputScale::VARIANTS.join(", "))),
        Some(&key) => {
            edit("panels", format!("{id}:{}", [0.25, 0.75].map(|share| along_slider(&values, key, share)).join("; ")))
        }
        None => edit("panels", id),
    });
    let id = typed.part(0, 2).text;
    let prefix = id.clone();
    let oncommit = form.act.reform(move |list| edit("panels", format!("{prefix}:{list}")));
    html! {
        <div class="control">
            { named_menu("Panels", &id, vec![("", offered)], choose) }
            if id != none().0 {
                <div class="row">
                    <Field
                        label="Panel values"
                        typed={typed.part(1, 2)}
                        {oncommit}
                    />
                </div>
            }
        </div>
    }
}
