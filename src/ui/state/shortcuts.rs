//! What the keyboard and presentation clickers ask for.

use super::action::{Action, Dialog, Transport};
use crate::link::{Link, Mode, Page};

/// The keys, with what they do.
pub const SHORTCUTS: [(&[&str], &str); 6] = [
    (&["→", "↓", "Page Down"], "Next figure or tour step"),
    (&["←", "↑", "Page Up"], "Previous figure or tour step"),
    (&["Space"], "Play or pause the timeline"),
    (&["Escape"], "Leave a field or slider, then present mode"),
    (&["Tab", "arrows", "Enter"], "Read a chart's values, and open a heatmap's cell"),
    (&["?"], "List these keys"),
];

/// A key that no field or dialog has taken.
pub struct Press {
    pub key: String,
    pub is_on_button: bool,
}

impl Press {
    pub fn action(&self, link: &Link) -> Option<Action> {
        let (is_presenting, is_touring) = (link.viewing.mode == Mode::Present, matches!(link.page, Page::Tour(_)));
        Some(match self.key.as_str() {
            "?" => Action::Dialog(Some(Dialog::Keys)),
            _ if !is_presenting && !is_touring => return None,
            "ArrowRight" | "PageDown" => Action::Turn(1),
            "ArrowLeft" | "PageUp" => Action::Turn(-1),
            // Outside present mode these scroll.
            _ if !is_presenting => return None,
            "ArrowDown" => Action::Turn(1),
            "ArrowUp" => Action::Turn(-1),
            "Escape" => Action::Mode(Mode::Page),
            " " if self.is_on_button => return None,
            " " if link.figure().follows_timeline(&link.plan) => Action::Timeline(Transport::Toggle),
            " " => Action::Turn(1),
            _ => return None,
        })
    }
}
