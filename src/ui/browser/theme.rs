//! Light or dark: the system's choice, until the reader makes another.

use gloo::events::EventListener;
use gloo::utils::{document_element, window};
use web_sys::MediaQueryList;
use yew::Callback;

use crate::plot::Theme;

const STORED: &str = "featurelab-theme";

fn system() -> Option<MediaQueryList> {
    window().match_media("(prefers-color-scheme: dark)").ok().flatten()
}

fn name(theme: Theme) -> &'static str {
    match theme {
        Theme::Light => "light",
        Theme::Dark => "dark",
    }
}

pub fn listener(changed: Callback<()>) -> Option<EventListener> {
    Some(EventListener::new(system()?.as_ref(), "change", move |_| changed.emit(())))
}

/// Sets the page's theme. A choice is remembered; choosing the system's own theme follows the system again.
pub fn apply(choice: Option<Theme>) -> Theme {
    let system = if system().is_some_and(|query| query.matches()) { Theme::Dark } else { Theme::Light };
    // A sandboxed iframe has no storage.
    let storage = window().local_storage().ok().flatten();
    if let (Some(choice), Some(storage)) = (choice, &storage) {
        if choice == system { storage.remove_item(STORED) } else { storage.set_item(STORED, name(choice)) }.ok();
    }
    let stored = storage.and_then(|storage| storage.get_item(STORED).ok()?);
    let stored = [Theme::Light, Theme::Dark].into_iter().find(|&theme| stored.as_deref() == Some(name(theme)));
    let theme = choice.or(stored).unwrap_or(system);
    document_element().set_attribute("data-theme", name(theme)).ok();
    theme
}
