//! The heatmaps' axes, panels, metric and difference.

use yew::prelude::*;

use super::action::{Action, asks, edit};
use super::app::App;
use super::inputs::{Choice, Field, checkbox, named_menu};
use crate::engine::Metric;
use crate::experiment::format::exact;
use crate::experiment::{Axis, Key, Settings, Value};
use crate::plot::{metric_name, parameter_name};

const NEW_AXIS_VALUES: u32 = 11;

pub fn view(app: &App) -> Html {
    let (settings, sweep, viewing) = (app.link.settings(), &app.link.sweep, &app.link.viewing);
    let data = settings.data();
    let metrics = Metric::public(&data).into_iter().map(|metric| (metric.to_string(), metric_name(metric, &data)));
    let pairs = settings.methods().iter().flat_map(|&first| {
        settings.methods().iter().filter(move |&&second| second != first).map(move |&second| [first, second])
    });
    let pair_id = |pair: [_; 2]| Value::Methods(pair.into()).to_string();
    let differences = [none()]
        .into_iter()
        .chain(pairs.map(|pair| (pair_id(pair), pair.map(|method| app.link.plan.method_name(method)).join(" − "))));
    let difference = viewing.difference.map_or(none().0, pair_id);
    let sets = |key| app.act.reform(move |text: String| edit(key, text));
    html! {
        <>
            { axis(app, ["x", "y"], "Horizontal axis", &sweep.x, &sweep.y) }
            { axis(app, ["y", "x"], "Vertical axis", &sweep.y, &sweep.x) }
            { panels(app) }
            <div class="control">
                { named_menu("Colour", viewing.metric, vec![("", metrics.collect())], sets("metric")) }
            </div>
            if settings.methods().len() > 1 {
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
fn sweepable(app: &App) -> Vec<Key> {
    let offered = |key: &Key| {
        key.param().kind.range().is_some() && app.link.plan.is_adjustable(*key) || app.link.sweep.keys().contains(key)
    };
    Key::ALL.iter().copied().filter(offered).collect()
}

fn choices(keys: &[Key]) -> impl Iterator<Item = Choice> {
    keys.iter().map(|&key| (key.id().into(), parameter_name(key)))
}

fn along_slider(settings: &Settings, key: Key, share: f64) -> String {
    settings.along_slider(key, share).unwrap_or_else(|| settings.get(key).clone()).to_string()
}

fn axis(app: &App, [name, other_name]: [&'static str; 2], label: &'static str, axis: &Axis, other: &Axis) -> Html {
    let (keys, settings, swapped) =
        (sweepable(app), app.link.settings().clone(), vec![(name, other.to_string()), (other_name, axis.to_string())]);
    let (offered, other_key) = (Vec::from_iter(choices(&keys).filter(|(id, _)| id != Key::Scale.id())), other.key);
    let choose = app.act.reform(move |id: String| match keys.iter().find(|key| key.id() == id && **key != other_key) {
        Some(&key) => {
            let [from, to] = [0.0, 1.0].map(|share| along_slider(&settings, key, share));
            let spacing = if settings.slider(key).is_some_and(|slider| slider.log) { ":log" } else { "" };
            edit(name, format!("{id}:{from}:{to}:{NEW_AXIS_VALUES}{spacing}"))
        }
        None => Action::Edit(swapped.clone()),
    });
    let [from, to] = axis.ends.map(|end| Value::Number(end, axis.per).to_string());
    let parts =
        [axis.key.id().into(), from, to, exact(axis.count.into()), if axis.log { "log" } else { "linear" }.to_owned()];
    let with_part = move |parts: &[String; 5], index: usize, text: String| {
        let mut parts = parts.clone();
        parts[index] = text;
        edit(name, parts.join(":"))
    };
    let field = |index: usize, what: &str| {
        let all = parts.clone();
        let oncommit = app.act.reform(move |text| with_part(&all, index, text));
        html! {
            <Field
                label={format!("{label} {what}")}
                value={parts[index].clone()}
                standing={app.standing(name)}
                {oncommit}
            />
        }
    };
    let toggle = asks(&app.act, with_part(&parts, 4, if axis.log { "linear" } else { "log" }.into()));
    html! {
        <div class="control" role="group" aria-label={format!("The {name} axis")}>
            { named_menu(label, axis.key.id(), vec![("", offered)], choose) }
            <div class="row">{ field(1, "from") }{ "to" }{ field(2, "to") }</div>
            <div class="row">
                { field(3, "count") }
                { "values" }
                <span class="gap" />
                { checkbox("Logarithmic", axis.log, false, toggle) }
            </div>
        </div>
    }
}

fn panels(app: &App) -> Html {
    let (settings, sweep) = (app.link.settings().clone(), &app.link.sweep);
    let keys = Vec::from_iter(sweepable(app).into_iter().filter(|key| ![sweep.x.key, sweep.y.key].contains(key)));
    let offered = [none()].into_iter().chain(choices(&keys)).collect();
    let choose = app.act.reform(move |id: String| match keys.iter().find(|key| key.id() == id) {
        Some(&key) => {
            edit("panels", format!("{id}:{}", [0.25, 0.75].map(|share| along_slider(&settings, key, share)).join(",")))
        }
        None => edit("panels", id),
    });
    let text = sweep.panels.as_ref().map_or(none().0, ToString::to_string);
    let (id, values) = text.split_once(':').unwrap_or((&text, ""));
    let prefix = id.to_owned();
    let oncommit = app.act.reform(move |values| edit("panels", format!("{prefix}:{values}")));
    html! {
        <div class="control">
            { named_menu("Panels", id, vec![("", offered)], choose) }
            if sweep.panels.is_some() {
                <div class="row">
                    <Field
                        label="Panel values"
                        value={values.replace(',', ", ")}
                        standing={app.standing("panels")}
                        {oncommit}
                    />
                </div>
            }
        </div>
    }
}
