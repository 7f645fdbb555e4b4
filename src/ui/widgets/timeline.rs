//! Play, pause, step, speed and the scrubber.

use yew::prelude::*;

use super::context::{asks, use_act};
use super::inputs::Menu;
use super::parts::{icon_button, icons};
use super::range::Range;
use crate::ui::state::{Action, Clock, Transport};

const NOTCHES: u32 = 1000;
const SPEEDS: [(f64, &str); 5] = [(0.2, "0.2×"), (0.5, "0.5×"), (1.0, "1×"), (2.0, "2×"), (4.0, "4×")];

#[derive(PartialEq, Properties)]
pub struct Props {
    pub clock: Clock,
}

#[component]
pub fn Timeline(Props { clock }: &Props) -> Html {
    let page = use_act();
    let (act, notch) = (page.reform(Action::Timeline), (clock.position * f64::from(NOTCHES)).round() as u32);
    let button = |class, label, path, transport| icon_button(&page, class, label, path, Action::Timeline(transport));
    let seek = act.reform(|notch| Transport::Seek(f64::from(notch) / f64::from(NOTCHES)));
    // Records are unevenly spaced, so the arrow keys move by records and not by notches.
    let onarrow = act.reform(|(event, is_up): (KeyboardEvent, bool)| {
        event.prevent_default();
        Transport::Step(if is_up { 1 } else { -1 })
    });
    let (label, path) = if clock.is_playing { ("Pause", icons::PAUSE) } else { ("Play", icons::PLAY) };
    let speeds = SPEEDS.map(|(speed, name)| (speed.to_string(), name.into()));
    html! {
        <fieldset class="timeline" aria-label="Timeline" disabled={clock.is_disabled}>
            { button("quiet roomy", "First step", icons::START, Transport::Seek(0.0)) }
            { button("quiet", "Step back", icons::BACK, Transport::Step(-1)) }
            { button("primary", label, path, Transport::Toggle) }
            { button("quiet", "Step forward", icons::FORWARD, Transport::Step(1)) }
            <Range
                label="Training step"
                text={clock.step.clone()}
                notches={NOTCHES}
                {notch}
                matches={Callback::from(move |other| other == notch)}
                ondrag={&seek}
                onrelease={&seek}
                {onarrow}
            />
            <output aria-live="off">
                { format!("Step {}", clock.step) }
                <span class="roomy">{ format!(" of {}", clock.last_step) }</span>
            </output>
            <div class="options">
                <Menu
                    label="Speed"
                    value={clock.speed.to_string()}
                    groups={vec![("", speeds.into())]}
                    onchoose={act.reform(|speed: String| Transport::Speed(speed.parse().unwrap_or(1.0)))}
                />
                <button
                    type="button"
                    class="quiet"
                    aria-pressed={clock.is_logarithmic.to_string()}
                    onclick={asks(&page, Action::Timeline(Transport::SwitchAxis))}
                >
                    { "Log" }
                    <span class="roomy">{ " steps" }</span>
                </button>
            </div>
        </fieldset>
    }
}
