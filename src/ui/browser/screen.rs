//! Tracks the display: its light or dark theme, its device pixel ratio, and whether the page is being printed.

use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::{document_element, window};
use web_sys::EventTarget;
use yew::Callback;

use super::render::render_now;
use super::storage;
use crate::link::ThemeChoice;
use crate::plot::Theme;

const PREFERS_DARK: &str = "(prefers-color-scheme: dark)";

/// All that a canvas's pixels depend on, besides its chart and its size.
#[derive(Clone, Copy, PartialEq)]
pub struct Screen {
    pub theme: Theme,
    /// Device pixels to a CSS pixel.
    pub density: f64,
    pub is_print: bool,
    /// How often the browser has cleared the canvases, as it does after losing the GPU context.
    wipes: u32,
}

impl Screen {
    /// Three device pixels to a CSS pixel are 288 dots an inch.
    const PRINT: Self = Self { theme: Theme::Light, density: 3.0, is_print: true, wipes: 0 };
}

/// Watches the screen, and keeps the document's `data-theme` and `data-paper` (set while printing) in sync with it.
pub struct ScreenWatcher {
    screen: Screen,
    readers_choice: ThemeChoice,
    /// The theme set by an embed's author, which overrides the reader's.
    authors_choice: ThemeChoice,
    is_printing: bool,
    changed: Callback<String>,
    listeners: Vec<EventListener>,
    _print_listener: EventListener,
}

impl ScreenWatcher {
    /// `changed` is given the type of each event that may change the screen, and must lead to [`Self::on_event`].
    pub fn new(changed: Callback<String>) -> Self {
        let stored = storage::read(storage::THEME).and_then(|name| ThemeChoice::parse(&name).ok());
        let mut watcher = Self {
            // A placeholder, until `read_screen` below.
            screen: Screen::PRINT,
            readers_choice: stored.unwrap_or(ThemeChoice::Auto),
            authors_choice: ThemeChoice::Auto,
            is_printing: false,
            _print_listener: print_listener(changed.clone()),
            changed,
            listeners: Vec::new(),
        };
        watcher.read_screen();
        watcher
    }

    pub fn screen(&self) -> Screen {
        self.screen
    }

    pub fn on_event(&mut self, event_type: &str) {
        match event_type {
            "beforeprint" => self.is_printing = true,
            "afterprint" => self.is_printing = false,
            "contextrestored" => self.screen.wipes += 1,
            _ => {}
        }
        self.read_screen();
    }

    /// Toggles the theme. The choice is stored, unless it equals the system's theme, which is then followed again.
    pub fn switch_theme(&mut self) {
        let other = if self.screen.theme == Theme::Light { ThemeChoice::Dark } else { ThemeChoice::Light };
        let is_system_theme = other == system_theme();
        self.readers_choice = if is_system_theme { ThemeChoice::Auto } else { other };
        storage::write(storage::THEME, (!is_system_theme).then(|| other.id()));
        self.read_screen();
    }

    pub fn impose_theme(&mut self, choice: ThemeChoice) {
        if self.authors_choice != choice {
            self.authors_choice = choice;
            self.read_screen();
        }
    }

    fn read_screen(&mut self) {
        let is_print = self.is_printing || matches("print");
        let chosen = [self.authors_choice, self.readers_choice].into_iter().find(|&choice| choice != ThemeChoice::Auto);
        let theme = if is_print { ThemeChoice::Light } else { chosen.unwrap_or_else(system_theme) };
        self.screen.theme = if theme == ThemeChoice::Dark { Theme::Dark } else { Theme::Light };
        self.screen.density = if is_print { Screen::PRINT.density } else { window().device_pixel_ratio() };
        self.screen.is_print = is_print;
        document_element().set_attribute("data-theme", theme.id()).ok();
        document_element().toggle_attribute_with_force("data-paper", is_print).ok();
        self.listen();
    }

    /// Registers the listeners anew after each change, since a media query only detects leaving one given pixel ratio.
    fn listen(&mut self) {
        let listener = |target: &EventTarget, event_type| {
            let changed = self.changed.clone();
            // A canvas's `contextrestored` does not bubble.
            let options = EventListenerOptions::run_in_capture_phase();
            EventListener::new_with_options(target, event_type, options, move |event| changed.emit(event.type_()))
        };
        let mut listeners = Vec::new();
        for query in [PREFERS_DARK, "print", &format!("(resolution: {}dppx)", window().device_pixel_ratio())] {
            if let Ok(Some(list)) = window().match_media(query) {
                listeners.push(listener(&list, "change"));
            }
        }
        for event_type in ["resize", "afterprint", "contextrestored"] {
            listeners.push(listener(&window(), event_type));
        }
        self.listeners = listeners;
    }
}

/// The browser prints as soon as `beforeprint` returns, so the print layout must be rendered synchronously within it.
fn print_listener(changed: Callback<String>) -> EventListener {
    EventListener::new(&window(), "beforeprint", move |event| {
        changed.emit(event.type_());
        render_now();
    })
}

pub fn prefers_reduced_motion() -> bool {
    matches("(prefers-reduced-motion: reduce)")
}

fn matches(query: &str) -> bool {
    window().match_media(query).ok().flatten().is_some_and(|list| list.matches())
}

fn system_theme() -> ThemeChoice {
    if matches(PREFERS_DARK) { ThemeChoice::Dark } else { ThemeChoice::Light }
}
