//! Support for talks (slide decks): editing, training slides ahead, printing, and keeping the screen awake.
//!
//! Each slide is a *link*: what to train, and how to show it. A *location* is a link with the talk that it is a slide
//! of. The *lookahead* trains slides in the background.

use super::action::{Dialog, SlideEdit};
use super::effect::{Effect, Effects, HistoryEntry};
use super::page_state::{State, Status};
use super::route::Move;
use crate::link::{Deck, LinkKey, Mode, Query, editing};

impl State {
    pub(super) fn edit_slides(&mut self, edit: SlideEdit, effects: &mut Effects) {
        let confirmation = match edit {
            SlideEdit::AddFigure(..) => Some(format!("Added as slide {} of your talk.", self.slides.links().len() + 1)),
            SlideEdit::SaveShown => Some(format!("Saved over slide {}.", self.location.position().index + 1)),
            SlideEdit::Remove(index) => Some(format!("Removed slide {}. Undo brings it back.", index + 1)),
            _ => None,
        };
        // Editing the current slide's title or text must not discard its other unsaved changes.
        let edit_of_shown: Option<(LinkKey, String)> = match &edit {
            SlideEdit::Set { index, key, text }
                if self.slides.is_shown_at(&self.location) && *index == self.location.position().index =>
            {
                Some((*key, text.clone()))
            }
            _ => None,
        };
        if let Err(refusal) = self.slides.apply(edit, &self.location) {
            return self.show_toast(refusal.to_string(), effects);
        }
        // A talk without slides is stored as the empty string.
        effects.push(Effect::StoreTalk(self.slides.link(0, Mode::Present).unwrap_or_default()));
        if let Some(confirmation) = confirmation {
            self.show_toast(confirmation, effects);
        }

        let mut location = self.slides.brought_up_to_date(self.location.clone());
        if let Some((key, text)) = edit_of_shown
            && let Ok(link) = editing::apply(self.link(), &Query::of(key, text))
        {
            location = location.with_link(link);
        }
        if location != self.location {
            self.open(location, Move::Onward, effects);
            self.write_address(HistoryEntry::Replace, effects);
        }
    }

    /// Loads the stored talk, which another tab may have changed while it is shown here.
    pub(super) fn load_slides(&mut self, address: &str, effects: &mut Effects) {
        self.slides.load(address);
        let location = self.slides.brought_up_to_date(self.location.clone());
        if location != self.location {
            self.open(location, Move::Onward, effects);
            self.write_address(HistoryEntry::Replace, effects);
        }
    }

    /// The slides to train ahead: those listed in the dialog, those being shown, or those that a detour will return to.
    fn deck(&self) -> Option<Deck> {
        if self.link().viewing.mode == Mode::Embed {
            return None;
        }
        let lists_other_slides = self.dialog == Some(Dialog::Slides) && !self.slides.is_shown_at(&self.location);
        if lists_other_slides && !self.slides.links().is_empty() {
            return Some(Deck { links: self.slides.links().clone(), index: 0 });
        }
        self.location.deck().or_else(|| self.route.origins().iter().find_map(|origin| origin.deck()))
    }

    /// Syncs the wake lock, background training and printing after any event. Returns whether to render the page.
    pub(super) fn attend_to_presenter(&mut self, effects: &mut Effects) -> bool {
        let needs_screen = self.link().viewing.mode == Mode::Present && !self.is_hidden;
        if needs_screen != self.keeps_awake {
            self.keeps_awake = needs_screen;
            effects.push(Effect::KeepAwake(needs_screen));
        }

        let deck = self.deck();
        let was_print_pending = self.is_print_pending;
        self.is_print_pending &= deck.is_some();
        // Dragging and playback take priority over background training, and a hidden tab does none.
        let must_pause = self.is_hidden || self.drag_start.is_some() || self.playback.is_playing();
        if must_pause {
            self.session.pause_ahead(effects);
        }
        let may_train = !must_pause && self.status() != Status::Running;
        let has_ended = |state: &Self| state.session.lookahead().is_some_and(|lookahead| lookahead.has_ended());
        let had_ended = has_ended(self);
        self.session.look_ahead(deck, self.is_print_pending, may_train, effects);

        if self.is_print_pending && has_ended(self) {
            self.is_print_pending = false;
            effects.push(Effect::Print);
        }
        // Only the notice about printing and an open dialog show how far the lookahead has got.
        was_print_pending != self.is_print_pending || (self.dialog.is_some() && had_ended != has_ended(self))
    }
}
