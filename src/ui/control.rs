//! One parameter's control, made from its row of the table.

use yew::prelude::*;

use super::action::{Action, Changes, asks, edit};
use super::app::App;
use super::inputs::{Field, Menu, Range, checkbox};
use super::parts::{icon_button, icons, typeset};
use crate::experiment::{Key, Kind, Method, Value};

const NOTCHES: u32 = 100;

pub fn view(app: &App, key: Key) -> Html {
    let (param, settings) = (key.param(), app.link.settings());
    let (text, oncommit) = (settings.get(key).to_string(), app.act.reform(move |text: String| edit(param.id, text)));
    let is_choice = app.link.preset.choices.contains(&key);
    let inherited = app.link.inherited(param.id);
    let reset_label = format!("Changed: reset {} to {inherited}", param.id);
    let field = |class: Classes, value: String| {
        html! {
            <Field
                {class}
                label={param.name}
                {value}
                standing={app.standing(param.id)}
                oncommit={&oncommit}
            />
        }
    };
    let input = match param.kind {
        Kind::Choice(names) => {
            let choices = names.iter().map(|&name| (name.into(), name.into())).collect();
            html! { <Menu label={param.name} value={text} groups={vec![("", choices)]} onchoose={&oncommit} /> }
        }
        Kind::Methods => methods(app),
        Kind::Shares => field(Classes::new(), text.replace(',', ", ")),
        _ => {
            html! {
                <>
                    { field(classes!("number", (text.len() > 9).then_some("long")), text) }
                    if key != Key::Seed { { slider(app, key) } }
                </>
            }
        }
    };
    html! {
        <div class="control" key={param.id}>
            <div class="name">
                <span>
                    { param.name }
                    { " " }
                    <var>{ typeset(&italic(param.symbol)) }</var>
                    if is_choice {
                        <abbr title="The preset's value is this project's choice, not the paper's">{ " †" }</abbr>
                    }
                </span>
                if app.link.is_changed(key) {
                    { icon_button(&app.act, "quiet reset", &reset_label, icons::RESET, edit(param.id, inherited)) }
                }
            </div>
            { input }
            if key != Key::Seed { <p class="help">{ param.help }</p> }
        </div>
    }
}

/// Letters as Unicode's mathematical italics, which the maths font holds.
fn italic(symbol: &str) -> String {
    let alphabets = [('A'..='Z', '𝐴'), ('a'..='z', '𝑎'), ('α'..='ω', '𝛼')];
    let slanted = |sign: char| {
        let (letters, first) = alphabets.iter().find(|(letters, _)| letters.contains(&sign))?;
        char::from_u32(*first as u32 + (sign as u32 - *letters.start() as u32))
    };
    symbol.chars().map(|sign| slanted(sign).unwrap_or(sign)).collect()
}

fn methods(app: &App) -> Html {
    let chosen = app.link.settings().methods();
    let toggle = |method: Method| {
        let toggled = Method::ALL.into_iter().filter(|other| chosen.contains(other) != (*other == method));
        let action = edit(Key::Methods.id(), Value::Methods(toggled.collect()));
        checkbox(
            app.link.plan.method_name(method),
            chosen.contains(&method),
            chosen == [method],
            asks(&app.act, action),
        )
    };
    html! { <fieldset class="checks" aria-label="Methods">{ for Method::ALL.map(toggle) }</fieldset> }
}

fn slider(app: &App, key: Key) -> Html {
    let (link, kind) = (app.link.clone(), key.param().kind);
    let (Some(slider), &Value::Number(amount, _)) = (link.settings().slider(key), link.settings().get(key)) else {
        return Html::default();
    };
    let notches = if kind.is_whole() && !slider.log { NOTCHES.min((slider.to - slider.from) as u32) } else { NOTCHES };
    let notch = (slider.share_of(amount).clamp(0.0, 1.0) * f64::from(notches)).round() as u32;
    let text = link.settings().get(key).to_string();
    let text_at = Callback::from(move |notch: u32| {
        let value = link.settings().along_slider(key, f64::from(notch) / f64::from(notches.max(1)));
        let is_open_end = notch == notches && matches!(kind, Kind::WholeOrAll(..));
        value.filter(|_| !is_open_end).map_or("all".into(), |value| value.to_string())
    });
    let moves = |action: fn(Changes) -> Action| {
        let text_at = text_at.clone();
        app.act.reform(move |notch| action(vec![(key.id(), text_at.emit(notch))]))
    };
    let (ondrag, onrelease) = (moves(Action::Drag), moves(Action::Release));
    // While a move waits its turn, the thumb is ahead of the link.
    let (present, is_ahead) = (text.clone(), app.is_dragging());
    let matches = Callback::from(move |notch| is_ahead || text_at.emit(notch) == present);
    let label = format!("{} slider", key.param().name);
    html! { <Range {label} {text} {notches} {notch} {matches} {ondrag} {onrelease} /> }
}
