//! Tests of autoplay, in which a step of the guided tour plays its timeline once.

use super::page::{TestPage, visit};
use crate::ui::state::{Action, Event, TimelineAction};

const STEP: &str = "#/tour/erm-race?n=6&steps=20&test_points=10";

fn with_motion(address: &str) -> TestPage {
    let mut page = TestPage::start(visit(address));
    page.send(Event::MotionAllowed);
    page.finish_job();
    page
}

fn pass_frames(page: &mut TestPage, frames: usize) {
    for _ in 0..frames {
        page.browser.now += 100.0;
        page.send(Event::Frame(page.browser.now));
    }
}

#[test]
fn a_step_plays_once_and_leaves_the_address_alone() {
    let mut page = with_motion(STEP);
    assert_eq!(page.state.picture().record(), 0);
    pass_frames(&mut page, 20);
    assert!(page.state.playback.is_playing());
    assert_eq!(page.browser.addresses(), [STEP]);

    page.ask(Action::Turn(-1));
    page.ask(Action::Turn(1));
    assert!(!page.state.playback.is_playing());
    assert_eq!((page.browser.address(), page.state.picture().record()), (STEP, 20));
}

#[test]
fn a_reader_who_pauses_it_gets_that_step_in_the_address() {
    let mut page = with_motion(STEP);
    pass_frames(&mut page, 20);
    page.ask(Action::Timeline(TimelineAction::PlayOrPause));
    assert!(page.browser.address().contains("&at="));
    assert_eq!(page.browser.address(), page.state.location().to_string());
}

#[test]
fn it_does_not_play_on_a_slide_at_a_chosen_step_or_with_reduced_motion() {
    let on_a_slide = with_motion(&format!("{STEP}&mode=present"));
    assert!(!on_a_slide.state.playback.is_playing());

    let at_a_chosen_step = with_motion(&format!("{STEP}&at=3"));
    assert!(!at_a_chosen_step.state.playback.is_playing());

    // Only this step is trained: `finish` would train the rest of the tour too.
    let mut with_reduced_motion = TestPage::start(visit(STEP));
    with_reduced_motion.finish_job();
    assert_eq!(with_reduced_motion.state.picture().record(), 20);
    assert!(!with_reduced_motion.state.playback.is_playing());
}
