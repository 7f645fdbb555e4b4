//! Tests of the reader's own talk (slide deck): editing it, training it ahead, and printing it.

use super::page::{SMALL, TestPage, n, visit};
use crate::content::FigureId;
use crate::experiment::Key;
use crate::link::{LinkKey, Mode, Talk};
use crate::ui::state::page_state::Status;
use crate::ui::state::{Action, Dialog, Event, HandoutPage, SlideEdit, TalkList, edit};
use crate::worker::Failure;

/// A talk of three small runs, with 4, 5 and 6 training points.
fn talk() -> String {
    let slides = (4..7).map(|n| format!("#/curves?n={n}&steps=20&test_points=10"));
    Talk::new(slides.collect()).unwrap().link(Mode::Present, None)
}

fn job_points(page: &TestPage) -> Option<u32> {
    page.browser.job.as_ref().map(|(_, work)| work.plan.values().n)
}

fn with_own_talk() -> TestPage {
    let mut page = TestPage::open(SMALL);
    for figure in [FigureId::Loss, FigureId::Noise, FigureId::Errors] {
        page.ask(Action::EditSlides(SlideEdit::AddFigure(figure, figure.id().into())));
    }
    page.ask(Action::OpenTalk(page.browser.stored_talk.clone()));
    page
}

#[test]
fn slides_are_trained_ahead_so_that_a_turn_trains_nothing() {
    let mut page = TestPage::open(&talk());
    assert_eq!(page.browser.jobs_started, 3);
    for _ in 0..2 {
        page.ask(Action::Turn(1));
        assert_eq!(page.state.status(), Status::Done);
    }
    assert_eq!(page.browser.jobs_started, 3);
}

#[test]
fn the_readers_change_comes_first_and_a_hidden_tab_rests() {
    let mut page = TestPage::start(visit(&talk()));
    page.finish_job();
    assert_eq!(job_points(&page), Some(5));
    page.ask(edit(Key::N, 9));
    assert_eq!(job_points(&page), Some(9));
    page.finish_job();
    assert_eq!(job_points(&page), Some(5));
    assert!(page.browser.keeps_awake);

    page.send(Event::VisibilityChanged { is_hidden: true });
    assert_eq!(job_points(&page), None);
    page.send(Event::VisibilityChanged { is_hidden: false });
    assert_eq!(job_points(&page), Some(5));
    page.ask(Action::SetMode(Mode::Page));
    assert!(!page.browser.keeps_awake);
}

#[test]
fn printing_waits_for_every_slide() {
    let mut page = TestPage::start(visit(&talk()));
    page.ask(Action::Print);
    assert_eq!(page.browser.prints, 0);
    page.finish();
    assert_eq!(page.browser.prints, 1);
    let pages = HandoutPage::all(&page.state).unwrap();
    assert_eq!(pages.iter().filter(|page| matches!(page, HandoutPage::Slide { picture: Some(_), .. })).count(), 3);
}

#[test]
fn a_slider_that_is_held_at_a_turn_changes_only_its_own_slide() {
    let mut page = TestPage::open(&talk());
    page.ask(Action::Drag(n(8)));
    page.ask(Action::Drag(n(9)));
    page.ask(Action::Turn(1));
    page.finish();
    assert_eq!(page.state.link().values().n, 5);
    page.ask(Action::Turn(-1));
    assert_eq!(page.state.link().values().n, 9);
}

#[test]
fn the_talk_that_is_shown_follows_every_edit() {
    let mut page = with_own_talk();
    page.ask(Action::EditSlides(SlideEdit::Remove(1)));
    assert_eq!(page.browser.address(), page.browser.stored_talk);
    assert!(!TalkList::new(&page.state).can_add_open_talk);

    page.ask(Action::EditSlides(SlideEdit::Undo));
    page.ask(Action::EditSlides(SlideEdit::Set { index: 0, key: LinkKey::Text, text: "Mine".into() }));
    assert_eq!(page.browser.address(), page.browser.stored_talk);
    assert_eq!(page.state.location().position().count, 3);
    assert_eq!(page.state.link().viewing.text, "Mine");
}

#[test]
fn a_changed_slide_is_saved_over_the_old_one() {
    let mut page = with_own_talk();
    page.ask(edit(Key::N, 9));
    assert!(page.state.can_save_slide());
    page.ask(Action::EditSlides(SlideEdit::SaveShown));
    assert!(!page.state.can_save_slide());
    assert_eq!(TestPage::open(&page.browser.stored_talk).state.link().values().n, 9);
}

#[test]
fn taking_an_open_talk_adds_only_the_missing_slides() {
    let mut page = TestPage::open(&talk());
    for _ in 0..2 {
        page.ask(Action::EditSlides(SlideEdit::AddOpenTalk));
    }
    assert_eq!(TalkList::new(&page.state).links.len(), 3);
}

#[test]
fn the_list_says_when_the_talk_is_ready_and_when_it_is_not_stored() {
    let mut page = TestPage::open(SMALL);
    page.send(Event::TalkLoaded(talk()));
    page.send(Event::KeptOffline);
    page.ask(Action::ShowDialog(Some(Dialog::Slides)));
    assert!(TalkList::new(&page.state).readiness.starts_with("Training ahead"));
    page.finish();
    assert!(TalkList::new(&page.state).readiness.starts_with("Ready"));

    page.send(Event::TalkStored { has_succeeded: false });
    page.send(Event::TalkLoaded(String::new()));
    let list = TalkList::new(&page.state);
    assert!(list.is_unstored);
    assert_eq!(list.links.len(), 3);
}

#[test]
fn opening_the_list_again_retries_slides_that_failed() {
    let mut page = TestPage::start(visit(&talk()));
    page.send(Event::TalkLoaded(talk()));
    page.finish_job();
    let (job, _) = page.browser.job.take().unwrap();
    page.send(Event::Trained { job, news: Err(Failure::Load) });
    assert!(TalkList::new(&page.state).readiness.contains("open this list again"));

    page.ask(Action::ShowDialog(Some(Dialog::Slides)));
    page.finish();
    assert!(TalkList::new(&page.state).readiness.starts_with("Every slide is trained"));
}
