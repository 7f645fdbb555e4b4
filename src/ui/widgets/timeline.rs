//! The timeline that replays a run's training steps: play, pause, step, speed and the scrubber.

use yew::prelude::*;

use super::context::{dispatcher, use_dispatch};
use super::inputs::{Choice, Menu};
use super::parts::{icon_button, icons};
use super::range::{Arrow, Range};
use crate::ui::state::{Action, TimelineAction, TimelineState};

/// How many intervals the scrubber has.
const NOTCHES: u32 = 1000;
const SPEEDS: [f64; 5] = [0.2, 0.5, 1.0, 2.0, 4.0];

#[derive(PartialEq, Properties)]
pub struct Props {
    pub timeline: TimelineState,
}

#[component]
pub fn Timeline(Props { timeline }: &Props) -> Html {
    let dispatch = use_dispatch();
    let on_timeline = dispatch.reform(Action::Timeline);
    let notch = (timeline.position * f64::from(NOTCHES)).round() as u32;
    let button = |class, label, path, action| icon_button(&dispatch, class, label, path, Action::Timeline(action));
    let seek = on_timeline.reform(|notch| TimelineAction::Seek(f64::from(notch) / f64::from(NOTCHES)));
    // The recorded steps are unevenly spaced, so the arrow keys move by recorded steps and not by the slider's notches.
    let onarrow = on_timeline.reform(|Arrow { event, is_up }| {
        event.prevent_default();
        TimelineAction::Step(if is_up { 1 } else { -1 })
    });
    let (label, path) = if timeline.is_playing { ("Pause", icons::PAUSE) } else { ("Play", icons::PLAY) };
    let speeds = SPEEDS.map(|speed| Choice::new(speed, format!("{speed}×")));
    html! {
        <fieldset class="timeline" aria-label="Timeline" disabled={timeline.is_disabled}>
            { button("quiet roomy", "First step", icons::START, TimelineAction::Seek(0.0)) }
            { button("quiet", "Step back", icons::BACK, TimelineAction::Step(-1)) }
            { button("primary", label, path, TimelineAction::PlayOrPause) }
            { button("quiet", "Step forward", icons::FORWARD, TimelineAction::Step(1)) }
            <Range
                label="Training step"
                text={timeline.step.clone()}
                last_notch={NOTCHES}
                {notch}
                matches={Callback::from(move |other| other == notch)}
                ondrag={&seek}
                onrelease={&seek}
                {onarrow}
            />
            <output aria-live="off">
                { format!("Step {}", timeline.step) }
                <span class="roomy">{ format!(" of {}", timeline.last_step) }</span>
            </output>
            if timeline.has_options {
                <div class="options">
                    <Menu
                        label="Speed"
                        value={timeline.speed.to_string()}
                        choices={speeds.to_vec()}
                        onchoose={on_timeline.reform(|speed: String| TimelineAction::SetSpeed(speed.parse().unwrap_or(1.0)))}
                    />
                    <button
                        type="button"
                        class="quiet"
                        aria-pressed={timeline.is_logarithmic.to_string()}
                        onclick={dispatcher(&dispatch, Action::Timeline(TimelineAction::SwitchAxis))}
                    >
                        { "Log" }
                        <span class="roomy">{ " steps" }</span>
                    </button>
                </div>
            }
        </fieldset>
    }
}
