//! What the page is shown on: its theme, its density, and whether it is paper.

use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::{document_element, window};
use yew::Callback;

use super::storage;
use crate::plot::Theme;

const DARK: &str = "(prefers-color-scheme: dark)";

/// All that a canvas's pixels depend on, besides its chart and its size.
#[derive(Clone, Copy, PartialEq)]
pub struct Screen {
    pub theme: Theme,
    /// Device pixels to a CSS pixel.
    pub density: f64,
    pub is_paper: bool,
    /// How often the browser has wiped the canvases, as it does when it loses the graphics card.
    wipes: u32,
}

impl Screen {
    pub const PAPER: Self = Self { theme: Theme::Light, density: 3.0, is_paper: true, wipes: 0 };
}

/// Follows the screen, and keeps the document's own theme in step.
pub struct Watcher {
    screen: Screen,
    reader_chose_dark: Option<bool>,
    /// An embed's author overrules the reader.
    author_chose_dark: Option<bool>,
    is_printing: bool,
    changed: Callback<String>,
    listeners: Vec<EventListener>,
}

fn matches(query: &str) -> bool {
    window().match_media(query).ok().flatten().is_some_and(|list| list.matches())
}

fn name(is_dark: bool) -> &'static str {
    if is_dark { "dark" } else { "light" }
}

impl Watcher {
    /// `changed` must lead to [`Self::follow`].
    pub fn new(changed: Callback<String>) -> Self {
        let stored = storage::recall(storage::THEME);
        let screen = Screen::PAPER;
        let (reader_chose_dark, author_chose_dark) = (stored.map(|stored| stored == name(true)), None);
        let mut watcher =
            Self { screen, reader_chose_dark, author_chose_dark, is_printing: false, changed, listeners: Vec::new() };
        watcher.follow("");
        watcher
    }

    pub fn screen(&self) -> Screen {
        self.screen
    }

    /// Looks at the screen again, after an event of this type.
    pub fn follow(&mut self, event: &str) {
        self.is_printing = event == "beforeprint" || self.is_printing && event != "afterprint";
        let is_paper = self.is_printing || matches("print");
        let is_dark = !is_paper && self.author_chose_dark.or(self.reader_chose_dark).unwrap_or(matches(DARK));
        self.screen = Screen {
            theme: if is_dark { Theme::Dark } else { Theme::Light },
            density: if is_paper { Screen::PAPER.density } else { window().device_pixel_ratio() },
            is_paper,
            wipes: self.screen.wipes + u32::from(event == "contextrestored"),
        };
        document_element().set_attribute("data-theme", name(is_dark)).ok();
        document_element().toggle_attribute_with_force("data-paper", is_paper).ok();
        self.listen();
    }

    /// The choice is remembered, unless it is the system's own, which is then followed again.
    pub fn switch_theme(&mut self) {
        self.reader_chose_dark = Some(self.screen.theme == Theme::Light).filter(|is_dark| *is_dark != matches(DARK));
        storage::keep(storage::THEME, self.reader_chose_dark.map(name));
        self.follow("");
    }

    pub fn impose_theme(&mut self, is_dark: Option<bool>) {
        if std::mem::replace(&mut self.author_chose_dark, is_dark) != is_dark {
            self.follow("");
        }
    }

    /// A query can only tell that the density is no longer what it was, so this is done anew after each change.
    fn listen(&mut self) {
        let listener = |target: &web_sys::EventTarget, event| {
            let (changed, options) = (self.changed.clone(), EventListenerOptions::run_in_capture_phase());
            EventListener::new_with_options(target, event, options, move |event| changed.emit(event.type_()))
        };
        let queries = [DARK, "print", &format!("(resolution: {}dppx)", window().device_pixel_ratio())];
        let lists = queries.into_iter().filter_map(|query| window().match_media(query).ok()?);
        let events = ["resize", "beforeprint", "afterprint", "contextrestored"].map(|event| listener(&window(), event));
        self.listeners = lists.map(|list| listener(&list, "change")).chain(events).collect();
    }
}
