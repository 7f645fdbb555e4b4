//! Tests that the URL always matches what the page shows, and that Back restores what was shown before.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use strum::VariantArray;

use super::page::{SMALL, TestPage, n, visit};
use crate::experiment::{Key, Method, View};
use crate::link::{self, LinkKey, Location, Mode, Talk};
use crate::ui::state::{Action, Event, Form, TimelineAction, edit};

const TINY: &str = "n=6&steps=20&test_points=10&runs=1&x=sigma_d:0.1:0.2:2&y=sigma_b:0.1:0.2:2";

/// A reader who does things at random, and remembers what each entry of the history showed.
struct Reader {
    page: TestPage,
    random: Xoshiro256PlusPlus,
    shown: Vec<Location>,
}

impl Reader {
    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.random.random_range(0..choices.len())].clone()
    }

    /// Lets up to three animation frames pass, and finishes the training half of the time.
    fn wait(&mut self) {
        for _ in 0..self.random.random_range(0..4) {
            self.page.browser.now += 100.0;
            if std::mem::take(&mut self.page.browser.awaits_frame) {
                self.page.send(Event::Frame(self.page.browser.now));
            }
        }
        if self.random.random_bool(0.5) {
            self.page.finish();
        }
    }

    fn drag(&mut self) {
        let mut value = 0;
        for _ in 0..3 {
            value = self.random.random_range(4..9);
            self.page.ask(Action::Drag(n(value)));
            self.wait();
        }
        self.page.ask(Action::Release(n(value)));
    }

    fn any_action(&mut self) -> Action {
        let view = self.pick(View::VARIANTS);
        let mode = self.pick(&[Mode::Page, Mode::Present]);
        let by = self.pick(&[-1, 1]);
        let typed = self.pick(&["0.1", "0.3", "abc"]);
        let methods = self.pick(&["erm", "erm,sam", "cutout,cutmix"]);
        let axis = self.pick(&["sigma_b:0.1:0.2:2", "eta:0.5:1:2"]);
        let is_pinned = self.random.random_bool(0.5);
        self.pick(&[
            edit(Key::Alpha, typed),
            edit(Key::Methods, methods),
            edit(LinkKey::X, axis),
            Action::SetView(view),
            Action::SetMode(mode),
            Action::Turn(by),
            Action::Pin(is_pinned),
            Action::OpenCell(0),
            Action::Timeline(TimelineAction::PlayOrPause),
            Action::Timeline(TimelineAction::Step(by)),
        ])
    }

    fn take_a_step(&mut self) {
        // Longer than `GESTURE_MS`, so that each move of the slider is a history entry of its own.
        self.page.browser.now += 1000.0;
        let cursor = self.page.browser.cursor;
        match self.random.random_range(0..6) {
            0 if cursor > 0 => {
                self.page.go_back();
                assert_eq!(self.page.state.location(), &self.shown[cursor - 1]);
                return self.check_and_remember();
            }
            1 => self.drag(),
            _ => {
                let action = self.any_action();
                self.page.ask(action);
            }
        }
        let has_new_plan = self.page.state.link().plan != self.shown[cursor].link.plan;
        assert!(!has_new_plan || self.page.browser.cursor > cursor, "Back cannot undo {}", self.page.browser.address());
        self.wait();
        self.check_and_remember();
    }

    fn check_and_remember(&mut self) {
        let location = self.page.state.location().clone();
        assert_eq!(link::parse(self.page.browser.address()).accepted(), Ok(location.clone()));
        if self.page.browser.job.is_none() {
            assert_eq!(self.page.state.picture().link, location.link);
        }
        self.shown.truncate(self.page.browser.cursor);
        self.shown.push(location);
    }
}

#[test]
fn the_address_reopens_what_is_shown_and_back_returns_to_what_was() {
    let curves = format!("#/curves?preset=oh-yun-1&{TINY}");
    let slides = vec![curves.clone(), format!("#/heatmaps?preset=oh-yun-1&{TINY}"), format!("{curves}&figure=loss")];
    let talk = Talk::new(slides).unwrap().link(Mode::Page, None);
    for seed in 0..60 {
        let page = TestPage::open(if seed % 2 == 0 { &curves } else { &talk });
        let shown = vec![page.state.location().clone()];
        let mut reader = Reader { page, random: Xoshiro256PlusPlus::seed_from_u64(seed), shown };
        for _ in 0..40 {
            reader.take_a_step();
        }
    }
}

#[test]
fn a_refused_value_that_is_mended_leaves_the_address() {
    let mut page = TestPage::open(&format!("{SMALL}&sigma_d=abc"));
    page.ask(edit(Key::SigmaD, 0.25));
    assert_eq!(page.browser.address(), SMALL);
}

#[test]
fn a_reload_in_an_aside_keeps_the_way_back() {
    let map = "#/heatmaps?preset=chen-2&runs=1&x=mu:0:1:2&y=d:9:9:1";
    let mut page = TestPage::open(map);
    page.ask(Action::OpenCell(1));
    let mut reloaded = TestPage::start(page.browser.history[1].clone());
    reloaded.ask(Action::EndAside);
    assert_eq!(reloaded.browser.address(), map);
}

#[test]
fn a_change_of_view_carries_only_the_readers_own_changes() {
    let mut page = TestPage::start(visit("#/heatmaps?preset=chen-4"));
    page.ask(Action::SetView(View::Lines));
    assert_eq!(page.state.link().values().methods, [Method::Erm, Method::Sam]);
    page.ask(Action::SetView(View::Heatmaps));
    assert_eq!(page.browser.address(), "#/heatmaps?preset=chen-4");

    page.navigate("#/lines?preset=chen-2&n=5");
    for axis in ["d:1000:2000:2", "mu:1:2:2"] {
        page.ask(edit(LinkKey::X, axis));
    }
    assert_eq!(Form::new(&page.state).reset.unwrap(), "#/lines?preset=chen-2");
    page.ask(Action::SetView(View::Heatmaps));
    assert_eq!(page.state.link().plan.view(), View::Heatmaps);
}

#[test]
fn passing_through_the_photos_keeps_the_settings() {
    let mut page = TestPage::open(SMALL);
    page.ask(edit(Key::Data, "photos"));
    page.ask(edit(Key::Data, "feature-noise"));
    assert_eq!(page.browser.address(), SMALL);
}
