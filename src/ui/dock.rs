//! The bar that stays in view: progress, the timeline, pinning and downloads.

use yew::prelude::*;

use super::action::{Action, Export, asks};
use super::app::App;
use super::parts::button;
use super::timeline;
use crate::experiment::format::count;
use crate::experiment::{Mode, Page};

pub fn view(app: &App) -> Html {
    let (picture, mode) = (&app.session.picture, app.link.viewing.mode);
    let (link, progress) = (&picture.link, app.session.progress());
    let is_lab = mode == Mode::Page && !matches!(link.page, Page::Tour(_));
    let has_timeline = if is_lab { link.plan.sweep().is_none() } else { link.figure().follows_timeline(&link.plan) };
    // What is saved must be what the controls show.
    let disabled = !picture.results.borrow().is_complete() || app.is_outdated() || app.is_dragging();
    let download = |label, class: &'static str, export| {
        html! {
            <button type="button" {class} {disabled} onclick={asks(&app.act, Action::Download(export))}>
                { label }
            </button>
        }
    };
    html! {
        <div class="bar">
            if let Some((share, _)) = progress {
                <div
                    class="progress"
                    role="progressbar"
                    aria-label="Training"
                    aria-valuenow={format!("{:.0}", 100.0 * share)}
                    style={format!("transform:scaleX({share})")}
                />
            }
            if has_timeline {
                { timeline::view(app) }
            } else {
                <p class="state">{ state(app) }</p>
            }
            if has_timeline && mode != Mode::Embed { { button(&app.act, "quiet", "Pin run", Action::Pin(true)) } }
            if is_lab { { download("JSON", "quiet", Export::Json) } }
            { download("Download CSV", "", Export::Csv) }
        </div>
    }
}

fn state(app: &App) -> String {
    let results = app.session.picture.results.borrow();
    let networks = results.plan().unit_count();
    let networks = format!("{} network{}", count(networks), if networks == 1 { "" } else { "s" });
    match app.session.progress() {
        Some(_) => "Training…".into(),
        None if app.is_outdated() => "Not trained".into(),
        None if results.is_complete() => format!("{networks} trained"),
        None => format!("{} of {networks} trained", count(results.finished_units())),
    }
}
