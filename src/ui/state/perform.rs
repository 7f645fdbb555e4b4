//! What each of the reader's actions does to the state.
//!
//! A *link* is one configuration, as the URL encodes it: what to train, and how to show it. A *location* is a link with
//! the talk that it is a slide of, and the *address* is a location as a URL. The *picture* is the results on screen. An
//! *aside* is a detour to another run, with a way back to its *origin*.

use super::action::{Action, Dialog, Export, SliderMove};
use super::effect::{Effect, Effects, HistoryEntry};
use super::gesture::Gesture;
use super::page_state::{Freshness, State};
use super::route::{Move, Route};
use super::session::Halt;
use crate::figures::Scene;
use crate::link::{self, Link, Location, Mode, Query, navigation};

impl State {
    pub(super) fn perform(&mut self, action: Action, effects: &mut Effects) {
        // A presentation clicker may be pressed during a drag. The drag applies to the slide that is being left.
        if !matches!(action, Action::Drag(_) | Action::Release(_) | Action::Timeline(_)) {
            self.end_drag(effects);
        }
        let link = self.link().clone();
        match action {
            Action::Open(address) => self.follow_link(&address, Move::Onward, effects),
            Action::OpenAside(address) => self.follow_link(&address, Move::IntoAside, effects),
            Action::EndAside => self.end_aside(effects),
            Action::Edit(edits) => self.commit(edits, effects),
            Action::Drag(drag) => self.drag(drag, effects),
            Action::Release(release) => self.release(release, effects),
            Action::SetView(view) => {
                self.go(navigation::in_view(&link, view).map(Location::from), Move::Onward, effects)
            }
            Action::OpenCell(cell) => {
                // The cell belongs to the heatmap on screen, which may still be that of earlier settings.
                let curves = navigation::cell_curves(&self.picture().link, cell);
                self.go(curves.map(Location::from), Move::IntoAside, effects);
            }
            Action::Resume => {
                self.session.resume();
                self.held = Query::default();
                self.perform(Action::DismissWarnings, effects);
            }
            Action::Reload => {
                self.write_address(HistoryEntry::Replace, effects);
                effects.push(Effect::Reload);
            }
            Action::DismissWarnings => {
                // One warning is about the slides that a truncated URL lost.
                if let Some(talk) = &mut self.location.talk {
                    talk.missing = 0;
                }
                // An empty edit opens the same link again, which clears the warnings.
                self.edit(Query::default(), effects);
                self.write_address(HistoryEntry::Replace, effects);
            }
            Action::DismissDivergences(sentences) => self.dismissed_divergences = sentences,
            Action::Stop => self.session.stop(Halt::Stopped, effects),
            Action::Pin(is_pinned) => {
                let changed = navigation::with_pin(&link, is_pinned).map(|link| self.location.with_link(link));
                self.go(changed, Move::Onward, effects);
            }
            Action::Timeline(action) => {
                self.move_timeline(|playback, results, viewing| playback.apply(action, results, viewing), effects);
            }
            // A cell's curves open at their main figure, from which Previous must lead straight back to the heatmap.
            Action::Turn(-1) if self.origin().is_some() && link.viewing.figure.is_none() => self.end_aside(effects),
            Action::Turn(by) => match self.location.turned(by) {
                Some(address) => self.turn_to(address, effects),
                // Past the first or the last one, an aside returns to its origin, and anything else stays.
                None => self.end_aside(effects),
            },
            Action::OpenTalk(address) => {
                self.route = Route::default();
                self.turn_to(address, effects);
                effects.push(Effect::FullScreen(self.link().viewing.mode == Mode::Present));
            }
            Action::EditSlides(edit) => self.edit_slides(edit, effects),
            Action::SetMode(mode) if mode == link.viewing.mode => {}
            Action::SetMode(mode) => {
                self.go(navigation::in_mode(&self.location, mode), Move::Onward, effects);
                effects.push(Effect::FullScreen(mode == Mode::Present));
            }
            Action::SaveTalk => effects.list.extend(self.slides.link(0, Mode::Present).map(Effect::SaveTalk)),
            Action::Print => {
                self.dialog = None;
                self.playback.pause();
                self.is_print_pending = true;
                // Printing waits for every slide, so stopped training must go on.
                if self.session.halt().is_some() {
                    self.perform(Action::Resume, effects);
                }
            }
            Action::PrintOwnTalk => {
                if !self.slides.is_shown_at(&self.location)
                    && let Some(address) = self.slides.link(0, Mode::Page)
                {
                    self.turn_to(address, effects);
                }
                self.perform(Action::Print, effects);
            }
            Action::CancelPrint => self.is_print_pending = false,
            Action::DismissUncopied => self.uncopied = None,
            Action::FullScreen => effects.push(Effect::FullScreen(true)),
            Action::Share(Some(address)) => effects.push(Effect::Share(address)),
            Action::Share(None) => {
                self.write_address(HistoryEntry::Replace, effects);
                effects.push(Effect::Share(self.location.to_string()));
            }
            Action::Copy { text, noun } => effects.push(Effect::Copy { text, noun }),
            Action::Download(export) => self.download(export, effects),
            Action::ShowDialog(dialog) => {
                if dialog == Some(Dialog::Slides) {
                    self.session.retry_ahead();
                }
                self.dialog = dialog;
                self.uncopied = None;
            }
            Action::SwitchTheme => effects.push(Effect::SwitchTheme),
        }
    }

    fn follow_link(&mut self, address: &str, how: Move, effects: &mut Effects) {
        self.dialog = None;
        let target = link::parse(address).accepted();
        self.go(target.map(|target| navigation::followed(self.link(), &target)), how, effects);
    }

    fn end_aside(&mut self, effects: &mut Effects) {
        if let Some(origin) = self.origin() {
            let framed = navigation::in_frame_of(self.link(), Link::clone(&origin.link));
            self.go(Ok(origin.with_link(framed)), Move::OutOfAside, effects);
        }
    }

    /// Applies an edit of a field or a menu, as a new history entry if it changes anything.
    fn commit(&mut self, edits: Query, effects: &mut Effects) {
        let before = self.location.to_string();
        self.edit(edits, effects);
        self.gesture = None;
        // Without a change, the URL may still hold an invalid value that this edit has fixed.
        let entry = if self.location.to_string() == before { HistoryEntry::Replace } else { HistoryEntry::New };
        self.write_address(entry, effects);
    }

    fn drag(&mut self, drag: SliderMove, effects: &mut Effects) {
        if self.drag_start.is_none() {
            self.drag_start = Some(self.location.to_string());
        }
        // Restarting training at every move of the slider would never let a result be drawn.
        if self.session.awaits_first_picture() {
            self.waiting_drag = Some(drag);
            return;
        }
        self.edit(Query::of(drag.key, drag.text), effects);
        self.session.hurry(effects);
    }

    fn release(&mut self, release: SliderMove, effects: &mut Effects) {
        let before = self.drag_start.take().unwrap_or_else(|| self.location.to_string());
        self.edit(Query::of(release.key, release.text), effects);
        if self.location.to_string() == before {
            return self.write_address(HistoryEntry::Replace, effects);
        }
        let gesture = Gesture { slider: release.key, time: effects.now };
        let entry = gesture.entry_after(self.gesture.replace(gesture));
        self.write_address(entry, effects);
    }

    /// Commits a drag that is still in progress, as if its slider had been released.
    fn end_drag(&mut self, effects: &mut Effects) {
        if self.drag_start.take().is_some() {
            let last_move = self.waiting_drag.take().map(|drag| Query::of(drag.key, drag.text));
            self.edit(last_move.unwrap_or_default(), effects);
            self.gesture = None;
            self.write_address(HistoryEntry::New, effects);
        }
    }

    fn download(&mut self, export: Export, effects: &mut Effects) {
        if self.freshness() == Freshness::Current {
            effects.push(Effect::Save(export, Scene::clone(self.picture())));
        } else {
            self.show_toast("The export failed: the picture is still that of earlier settings.".into(), effects);
        }
    }
}
