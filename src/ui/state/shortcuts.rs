//! Keyboard shortcuts, which also serve presentation clickers.

use super::action::{Action, Dialog, TimelineAction};
use crate::link::{Location, Mode};

/// One line of the list of keys.
pub struct Shortcut {
    pub keys: &'static [&'static str],
    pub effect: &'static str,
}

pub const SHORTCUTS: [Shortcut; 7] = [
    Shortcut { keys: &["→", "↓", "Page Down"], effect: "Next figure or slide" },
    Shortcut { keys: &["←", "↑", "Page Up"], effect: "Previous figure or slide" },
    Shortcut { keys: &["Space"], effect: "Play or pause the timeline" },
    Shortcut { keys: &["F"], effect: "Return to full screen" },
    Shortcut { keys: &["Escape"], effect: "Leave full screen, a field or slider, then present mode" },
    Shortcut { keys: &["Tab", "arrows", "Enter"], effect: "Read a chart's values, and open a heatmap's cell" },
    Shortcut { keys: &["?"], effect: "List these keys" },
];

/// The key name that represents Ctrl+P and ⌘P, the only shortcuts with a modifier.
pub const PRINT_KEYS: &str = "Ctrl+P";

/// A key, and what it was pressed on.
pub struct KeyPress {
    /// As `KeyboardEvent.key` names it.
    pub key: String,
    pub focus: Focus,
}

/// The kind of element that has the focus. Keys that the element needs are not treated as shortcuts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Focus {
    /// Needs no key. A slider or chart that was touched or clicked counts as this.
    Page,
    /// Needs Space.
    Button,
    /// A `<select>`. Needs Space and Escape, and the arrows only once Space has opened it.
    Menu,
    /// A slider or chart that was reached by keyboard, and needs the arrows and Escape.
    SliderOrChart,
    /// Needs all but the keys that move up and down.
    Text,
    /// Needs all but Page Up and Page Down.
    Dialog,
}

impl KeyPress {
    /// What the key asks for here, if it is a shortcut.
    pub fn action(&self, location: &Location) -> Option<Action> {
        use Focus::{Button, Menu, Page, SliderOrChart, Text};
        let link = &location.link;
        let is_presenting = link.viewing.mode == Mode::Present;
        let action = match (self.key.as_str(), self.focus) {
            ("?", Page | Button | SliderOrChart) => Action::ShowDialog(Some(Dialog::Keys)),
            (PRINT_KEYS, _) if location.is_slide() && link.viewing.mode != Mode::Embed => Action::Print,
            // The keys below need a presentation, a talk or the tour.
            _ if !is_presenting && !location.is_slide() => return None,
            ("PageDown", _) | ("ArrowRight", Page | Button | Menu) => Action::Turn(1),
            ("PageUp", _) | ("ArrowLeft", Page | Button | Menu) => Action::Turn(-1),
            // Outside present mode the other keys scroll.
            _ if !is_presenting => return None,
            ("ArrowDown", Page | Button | Menu | Text) => Action::Turn(1),
            ("ArrowUp", Page | Button | Menu | Text) => Action::Turn(-1),
            ("f" | "F", Page | Button | Menu | SliderOrChart) => Action::FullScreen,
            ("Escape", Page | Button) => Action::SetMode(Mode::Page),
            (" ", Page | SliderOrChart) if location.has_figures() && link.figure().follows_timeline(&link.plan) => {
                Action::Timeline(TimelineAction::PlayOrPause)
            }
            // With nothing to play, Space goes on to the next slide.
            (" ", Page | SliderOrChart) => Action::Turn(1),
            _ => return None,
        };
        Some(action)
    }
}
