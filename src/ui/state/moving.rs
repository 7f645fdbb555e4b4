//! Navigation: how the state goes from one link to the next, and keeps the URL and the shown results in sync.
//!
//! A *link* is one configuration, as the URL encodes it: what to train, and how to show it. A *location* is a link with
//! the talk that it is a slide of, and the *address* is a location as a URL. A *refusal* is a validation error, and the
//! edits that caused it are *held* in their fields.

use std::rc::Rc;

use super::effect::{Effect, Effects, HistoryEntry, Visit};
use super::page_state::State;
use super::playback::Playback;
use super::route::Move;
use crate::experiment::{DataKind, Key, Refusal, Results};
use crate::link::{self, Link, Location, Mode, Parsed, Query, ThemeChoice, Viewing, editing, navigation};

impl State {
    /// Navigates to a parsed URL. An invalid one leaves the last valid results on screen, and its own settings in the
    /// controls. `origins` are the URLs to return to, if it is an *aside* (a detour to another run).
    pub(super) fn arrive(&mut self, parsed: Parsed, origins: &[String], effects: &mut Effects) {
        self.gesture = None;
        self.drag_start = None;
        // An open dialog refers to the previous location.
        self.dialog = None;
        if parsed.refusals.is_empty() {
            let origins = origins.iter().map(|origin| link::parse(origin).location).collect();
            let location = self.slides.brought_up_to_date(parsed.location.clone());
            self.open(location, Move::InHistory(origins), effects);
            if self.location != parsed.location {
                self.write_address(HistoryEntry::Replace, effects);
            }
        } else {
            let link = &parsed.location.link;
            let in_fields = parsed.withheld.keys().filter(|&key| editing::has_field(link, key));
            self.held = in_fields.filter_map(|key| Some((key, parsed.withheld.text(key)?.into()))).collect();
            self.location = parsed.location;
            self.refusals = parsed.refusals;
            self.waiting_drag = None;
        }
        self.warnings = parsed.warnings;
        self.authored = self.link().clone();
    }

    /// Goes to a slide or a figure. An invalid slide opens too, so that it shows its error and Next still works.
    pub(super) fn turn_to(&mut self, address: String, effects: &mut Effects) {
        self.dialog = None;
        let parsed = link::parse(&address);
        if parsed.refusals.is_empty() {
            self.go(Ok(self.route.as_left(parsed.location)), Move::Onward, effects);
            self.warnings = parsed.warnings;
            return;
        }
        self.route.on_leaving(&self.location);
        self.arrive(parsed, &[], effects);
        if self.link().viewing.mode != Mode::Embed {
            effects.push(Effect::WriteAddress(HistoryEntry::New, Visit { address, origins: Vec::new() }));
        }
    }

    /// Merges `edits` with the invalid edits held from before, applies those that are valid, and holds the rest.
    pub(super) fn edit(&mut self, edits: Query, effects: &mut Effects) {
        let mut all = std::mem::take(&mut self.held);
        all.overlay(edits);
        let start = self.start_of_edit(&all);
        let amended = editing::amend(&start, all);
        self.open(self.location.with_link(amended.link), Move::Onward, effects);
        self.refusals = amended.refusals;
        self.held = amended.withheld;
    }

    /// The link that edits apply to. Switching back between synthetic data and photos restores the earlier settings.
    fn start_of_edit(&mut self, edits: &Query) -> Rc<Link> {
        let link = self.link().clone();
        let has_same_network = |data: DataKind, link: &Link| data.has_same_network(link.values().data);
        let new_data = edits.text(Key::Data.into()).and_then(DataKind::named);
        let Some(data) = new_data.filter(|&data| self.location.is_lab() && !has_same_network(data, &link)) else {
            return link;
        };
        self.other_networks.retain(|earlier| !has_same_network(link.values().data, earlier));
        self.other_networks.push(link.clone());
        let earlier = self.other_networks.iter().find(|earlier| has_same_network(data, earlier));
        match earlier {
            Some(earlier) if earlier.page == link.page => earlier.clone(),
            // They were left in another view, such as Heatmaps, and the present view is kept.
            Some(earlier) => navigation::in_view(earlier, link.plan.view()).map_or(link, Rc::new),
            None => link,
        }
    }

    /// Moves to a location as a new history entry, or shows the validation error.
    pub(super) fn go(&mut self, location: Result<Location, Refusal>, how: Move, effects: &mut Effects) {
        match location {
            Ok(location) => {
                self.open(self.slides.brought_up_to_date(location), how, effects);
                self.gesture = None;
                self.write_address(HistoryEntry::New, effects);
            }
            Err(refusal) => self.refusals = vec![refusal],
        }
    }

    /// Writes the URL, except in an embed: an iframe shares its host page's history, and its author sets its URL.
    pub(super) fn write_address(&self, entry: HistoryEntry, effects: &mut Effects) {
        if self.link().viewing.mode != Mode::Embed {
            let origins = self.route.origins().iter().map(Location::to_string).collect();
            effects.push(Effect::WriteAddress(entry, Visit { address: self.location.to_string(), origins }));
        }
    }

    /// Shows a valid location, and starts its training. The caller must write the URL.
    pub(super) fn open(&mut self, location: Location, how: Move, effects: &mut Effects) {
        self.is_done = false;
        self.waiting_drag = None;
        let is_return = matches!(how, Move::OutOfAside | Move::InHistory(_));
        let is_elsewhere = self.route.on_move(&self.location, &location, how);
        if is_elsewhere {
            self.playback.pause();
            let back_to = is_return.then(|| location.to_string());
            effects.push(Effect::Scroll { from: self.location.to_string(), back_to });
        }

        let viewing = &location.link.viewing;
        if viewing.mode != Mode::Present {
            effects.push(Effect::FullScreen(false));
        }
        effects.push(Effect::ImposeTheme(if viewing.mode == Mode::Embed { viewing.theme } else { ThemeChoice::Auto }));
        effects.push(Effect::SetTitle(format!("{} · Feature Learning Lab", location.link.title())));

        self.location = location;
        self.warnings.clear();
        self.refusals.clear();
        self.held = Query::default();
        self.session.open(self.location.clone(), effects);
    }

    /// Applies `change` to the playback and the [`Viewing`] (display settings, such as the training step that is
    /// shown), and returns whether those settings changed.
    pub(super) fn move_timeline(
        &mut self,
        change: impl FnOnce(&mut Playback, &Results, &mut Viewing),
        effects: &mut Effects,
    ) -> bool {
        let was_automatic = self.playback.is_automatic();
        let mut viewing = self.link().viewing.clone();
        change(&mut self.playback, &self.session.picture().results.borrow(), &mut viewing);
        // Rewriting the URL would lose the invalid value in it.
        if !self.refusals.is_empty() {
            self.playback.pause();
            return false;
        }
        if self.playback.is_playing() {
            effects.push(Effect::AwaitFrame);
        }
        let has_moved = viewing != self.link().viewing;
        if has_moved {
            Rc::make_mut(&mut self.location.link).viewing = viewing;
            self.session.set_viewing(self.location.clone());
        }
        // During a drag the current history entry still holds the settings from before it, which Back must restore.
        let is_recorded = self.drag_start.is_none() && !self.playback.is_automatic();
        if is_recorded && (has_moved || was_automatic) {
            self.write_address(HistoryEntry::ReplaceSoon, effects);
        }
        has_moved
    }
}
