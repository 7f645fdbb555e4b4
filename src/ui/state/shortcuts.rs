//! What the keyboard and presentation clickers ask for.

use super::action::{Action, Dialog, Transport};
use crate::link::{Link, Mode};

/// The keys, with what they do.
pub const SHORTCUTS: [(&[&str], &str); 7] = [
    (&["→", "↓", "Page Down"], "Next figure or slide"),
    (&["←", "↑", "Page Up"], "Previous figure or slide"),
    (&["Space"], "Play or pause the timeline"),
    (&["F"], "Return to full screen"),
    (&["Escape"], "Leave full screen, a field or slider, then present mode"),
    (&["Tab", "arrows", "Enter"], "Read a chart's values, and open a heatmap's cell"),
    (&["?"], "List these keys"),
];

/// A key, and what it was pressed on.
pub struct Press {
    pub key: String,
    pub focus: Focus,
}

/// What has the focus, by the keys that it needs for itself.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Focus {
    /// None. This includes a slider or chart that was last touched or clicked.
    Page,
    /// Space.
    Button,
    /// Space and Escape. It opens with Space, and only then needs the arrows.
    Menu,
    /// The arrows and Escape, since it was reached by keyboard.
    Steered,
    /// All but those that cannot move along a line.
    Text,
    /// All but Page Up and Page Down.
    Dialog,
}

impl Press {
    pub fn action(&self, link: &Link) -> Option<Action> {
        use Focus::{Button, Menu, Steered, Text};
        let (is_presenting, is_touring) = (link.viewing.mode == Mode::Present, link.deck().is_some());
        Some(match (self.key.as_str(), self.focus) {
            ("?", Focus::Page | Button | Steered) => Action::Dialog(Some(Dialog::Keys)),
            _ if !is_presenting && !is_touring => return None,
            ("PageDown", _) | ("ArrowRight", Focus::Page | Button | Menu) => Action::Turn(1),
            ("PageUp", _) | ("ArrowLeft", Focus::Page | Button | Menu) => Action::Turn(-1),
            // Outside present mode the other keys scroll.
            _ if !is_presenting => return None,
            ("ArrowDown", Focus::Page | Button | Menu | Text) => Action::Turn(1),
            ("ArrowUp", Focus::Page | Button | Menu | Text) => Action::Turn(-1),
            ("f" | "F", Focus::Page | Button | Menu | Steered) => Action::FullScreen,
            ("Escape", Focus::Page | Button) => Action::Mode(Mode::Page),
            (" ", Focus::Page | Steered) if link.figure().follows_timeline(&link.plan) => {
                Action::Timeline(Transport::Toggle)
            }
            (" ", Focus::Page | Steered) => Action::Turn(1),
            _ => return None,
        })
    }
}
