//! The dock, a bar that stays in view: messages, progress, the timeline, downloads, and the button that *pins* a run,
//! which keeps its curves on the charts for comparison with later runs.

use yew::prelude::*;

use crate::experiment::export::Format;
use crate::ui::state::{Action, Bar, Export, Notice};
use crate::ui::widgets::{
    Dispatch, DropdownItem, Timeline, button, dispatcher, dropdown, icons, selectable, use_dispatch,
};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub notices: Vec<Notice>,
    pub bar: Option<Bar>,
}

/// The messages float, so that no figure shifts.
#[component]
pub fn Dock(props: &Props) -> Html {
    let dispatch = use_dispatch();
    html! {
        <div class="dock">
            <div class="messages">{ for props.notices.iter().map(|notice| message(notice, &dispatch)) }</div>
            { props.bar.as_ref().map(|shown| bar(shown, &dispatch)).unwrap_or_default() }
        </div>
    }
}

fn message(notice: &Notice, dispatch: &Dispatch) -> Html {
    html! {
        <div key={notice.topic} class={classes!("message", notice.is_fault.then_some("fault"))}>
            <div role={if notice.is_timer { "timer" } else { "alert" }}>
                for line in &notice.lines { <p>{ line }</p> }
                { notice.selectable.as_deref().map(selectable) }
            </div>
            { notice.offer.clone().map(|offer| button(dispatch, "", offer.label, offer.action)) }
        </div>
    }
}

fn bar(bar: &Bar, dispatch: &Dispatch) -> Html {
    let download = |format| Action::Download(Export::Table(format));
    let other_format = |&format: &Format| DropdownItem {
        label: if format == Format::Json { "JSON, with the settings" } else { "CSV of each run's own values" },
        action: download(format),
        is_enabled: bar.can_save,
    };
    html! {
        <div class="bar">
            if let Some(fraction) = bar.progress {
                <div
                    class="progress"
                    role="progressbar"
                    aria-label="Progress"
                    aria-valuenow={format!("{:.0}", 100.0 * fraction)}
                    style={format!("transform:scaleX({fraction})")}
                />
            }
            if let Some(timeline) = bar.timeline.clone() {
                <Timeline {timeline} />
            } else if !bar.work.is_empty() {
                <p class="state">{ &bar.work }</p>
            }
            if bar.offers_pin { { button(dispatch, "quiet", "Pin run", Action::Pin(true)) } }
            if bar.offers_csv {
                <div class="downloads">
                    <button type="button" disabled={!bar.can_save} onclick={dispatcher(dispatch, download(Format::Csv))}>
                        <span><span class="verb">{ "Download " }</span>{ "CSV" }</span>
                    </button>
                    if !bar.other_formats.is_empty() {
                        { dropdown(dispatch, "formats", "Other formats", icons::DOWN, bar.other_formats.iter().map(other_format).collect()) }
                    }
                </div>
            }
        </div>
    }
}
