//! Tests of what is trained and shown after edits, drags, validation errors and stops.

use super::page::{SMALL, TestPage, n, trained, visit};
use crate::content::FigureId;
use crate::experiment::export::Format;
use crate::experiment::{Key, Runner};
use crate::link::LinkKey;
use crate::ui::state::page_state::Status;
use crate::ui::state::setting::Notch;
use crate::ui::state::{
    Action, Bar, Dialog, Event, Export, Focus, Form, Freshness, KeyPress, Notice, TimelineAction, Timer, edit,
};
use crate::worker::Failure;

#[test]
fn an_edit_keeps_the_old_picture_briefly_then_dims_it_and_ends_done() {
    let mut page = TestPage::open(SMALL);
    assert_eq!((page.state.status(), page.state.freshness()), (Status::Done, Freshness::Current));
    page.ask(edit(Key::N, 7));
    assert_eq!((page.state.status(), page.state.freshness()), (Status::Running, Freshness::Stale));
    let points_in = |figure| page.state.pictures().for_figure(figure).link.values().n;
    assert_eq!([FigureId::Features, FigureId::Data, FigureId::Methods].map(points_in), [6, 7, 7]);
    page.ask(Action::Download(Export::Table(Format::Csv)));
    page.elapse(Timer::Picture);
    assert_eq!((page.state.freshness(), page.browser.files_saved), (Freshness::Late, 0));
    page.finish();
    page.ask(Action::Download(Export::Table(Format::Csv)));
    assert_eq!(
        (page.state.status(), page.state.picture().link.values().n, page.browser.files_saved),
        (Status::Done, 7, 1)
    );
    assert_eq!(page.browser.addresses(), [SMALL, &SMALL.replace("n=6", "n=7")]);
}

#[test]
fn a_drag_trains_only_its_newest_value_and_makes_one_entry() {
    let mut page = TestPage::open(SMALL);
    (7..12).for_each(|value| page.ask(Action::Drag(n(value))));
    assert_eq!((page.browser.jobs_started, page.state.link().values().n), (2, 7));
    page.elapse(Timer::Picture);
    assert_eq!((page.browser.jobs_started, page.state.link().values().n, page.browser.history.len()), (3, 11, 1));
    for (time, value, entries) in [(1000.0, 11, 2), (1500.0, 12, 2), (3000.0, 13, 3)] {
        page.browser.now = time;
        page.ask(Action::Release(n(value)));
        assert_eq!(page.browser.history.len(), entries);
    }
    page.finish();
    assert_eq!(page.state.status(), Status::Done);
}

#[test]
fn news_of_a_replaced_job_is_ignored() {
    let mut page = TestPage::open(SMALL);
    page.ask(edit(Key::N, 7));
    let old = page.browser.job.take().unwrap();
    page.ask(edit(Key::N, 8));
    page.send(Event::Trained { job: old.0, news: Err(Failure::Load) });
    page.send(trained(old));
    assert_eq!((page.state.status(), page.state.freshness()), (Status::Running, Freshness::Stale));
}

#[test]
fn a_refusal_blames_its_field_and_loses_nothing() {
    let mut page = TestPage::open(SMALL);
    page.ask(edit(Key::N, "many"));
    let blamed = Form::new(&page.state).settings.into_iter().filter(|setting| setting.field.is_refused);
    assert_eq!(Vec::from_iter(blamed.map(|setting| setting.key)), [Key::N]);
    assert!(page.state.status() == Status::Error && !Bar::new(&page.state).can_save);
    assert_eq!(page.state.freshness(), Freshness::Late);
    page.send(Event::Navigated(visit("#/curves?n=9&steps=20&eta=fast")));
    assert!(page.state.freshness() == Freshness::Late && !Bar::new(&page.state).can_save);
    page.ask(Action::Resume);
    page.finish();
    assert_eq!((page.state.status(), page.notices().len()), (Status::Done, 0));
    assert_eq!(page.browser.addresses(), ["#/curves?preset=oh-yun-1&n=9&steps=20"]);
}

#[test]
fn a_stop_or_a_failure_is_an_error_until_it_is_retried() {
    let mut page = TestPage::open("#/heatmaps?x=mu:0:1:2&y=d:9:9:1&runs=1");
    page.ask(edit(Key::N, 7));
    page.ask(Action::Stop);
    assert_eq!((page.state.status(), Bar::new(&page.state).work.as_str()), (Status::Error, "0 of 4 networks trained"));
    page.ask(Action::Resume);
    let (job, _) = page.browser.job.take().unwrap();
    page.send(Event::Trained { job, news: Err(Failure::Load) });
    assert!(page.browser.job.is_none() && page.notices()[0].contains("failed to load"));
    page.ask(Action::Resume);
    page.finish();
    assert_eq!(Bar::new(&page.state).work, "4 networks trained");
}

#[test]
fn playing_runs_to_the_end_and_neither_it_nor_pinning_trains() {
    let mut page = TestPage::open(SMALL);
    page.ask(Action::Pin(true));
    page.ask(Action::Timeline(TimelineAction::PlayOrPause));
    let mut steps = Vec::new();
    let mut time = 0.0;
    while std::mem::take(&mut page.browser.awaits_frame) {
        steps.push(page.state.picture().record());
        time += 100.0;
        page.send(Event::Frame(time));
    }
    steps.dedup();
    assert_eq!((steps, page.state.link().viewing.at, page.browser.jobs_started), (Vec::from_iter(0..20), None, 1));
}

#[test]
fn only_the_moved_slider_and_those_that_depend_on_it_change() {
    let mut page = TestPage::open(SMALL);
    let before = Form::new(&page.state);
    page.ask(Action::Timeline(TimelineAction::Step(-1)));
    assert!(Form::new(&page.state) == before);
    page.ask(Action::Drag(n(9)));
    let changed = Form::new(&page.state).settings.into_iter().filter(|setting| !before.settings.contains(setting));
    assert_eq!(Vec::from_iter(changed.map(|setting| setting.key)), [Key::N, Key::Batch]);
}

#[test]
fn a_clicker_returns_from_a_cell_to_its_map() {
    let map = "#/heatmaps?preset=chen-2&runs=1&mode=present&x=mu:0:1:2&y=d:9:9:1";
    let mut page = TestPage::open(map);
    page.ask(Action::OpenCell(1));
    assert_eq!(page.state.link().values().mu, 1.0);
    let back = KeyPress { key: "PageUp".into(), focus: Focus::Page }.action(page.state.location());
    page.ask(back.unwrap());
    assert_eq!(page.browser.address(), map);
}

#[test]
fn only_what_has_changed_is_trained() {
    let map = "#/heatmaps?x=tau:0.1:1:4&y=mu:1:2:2&runs=2&steps=3&n=4&test_points=9";
    let mut page = TestPage::open(map);
    let mut trained_by = |event| {
        page.send(event);
        page.finish();
        std::mem::take(&mut page.browser.tasks_started)
    };
    assert_eq!(trained_by(Event::Drawn { milliseconds: 1.0 }), (2 + 8) * 2, "GD is the same along the τ axis");
    assert_eq!(trained_by(Event::Action(edit(Key::Runs, 3))), 2 + 8);
    assert_eq!(trained_by(Event::Action(Action::OpenCell(0))), 2 * 3);
    assert_eq!(trained_by(Event::Action(edit(Key::Tau, 0.3))), 3);
    assert_eq!(trained_by(Event::Action(edit(Key::Methods, "erm,sam,cutmix"))), 3);
    assert_eq!(trained_by(Event::Navigated(visit("#/method"))), 0);
    assert_eq!(trained_by(Event::Navigated(visit(map))), 0);
}

#[test]
fn stopped_work_stays_stopped_while_only_the_view_changes() {
    let mut page = TestPage::open("#/heatmaps?x=mu:0:1:2&y=d:9:9:1&runs=1");
    page.ask(edit(Key::N, 7));
    page.ask(Action::Stop);
    page.ask(edit(LinkKey::Metric, "train_loss"));
    assert!(page.browser.job.is_none() && page.state.picture().link.viewing == page.state.link().viewing);
    page.ask(edit(Key::N, 8));
    assert!(page.browser.job.is_some());
}

#[test]
fn edits_are_held_until_they_are_valid_together() {
    let mut page = TestPage::open(SMALL);
    for (key, text) in [(Key::N, "8000"), (Key::Beta, "7"), (Key::Steps, "0")] {
        page.ask(edit(key, text));
    }
    assert!(page.notices().len() == 2 && page.notices().iter().any(|line| line.starts_with("Leak (beta) must be")));
    page.ask(edit(Key::Patches, 2));
    let values = page.state.link().values();
    assert_eq!(
        (values.n, values.patches, values.steps, page.state.held.text(Key::Beta.into())),
        (8000, 2, 0, Some("7"))
    );

    page.send(Event::Navigated(visit("#/curves?n=8000&mode=what")));
    page.ask(edit(Key::Patches, 2));
    assert_eq!((page.state.link().values().n, page.notices().len()), (8000, 0));
}

#[test]
fn a_setting_with_no_effect_blocks_nothing() {
    let mut page = TestPage::open(&format!("{SMALL}&cut=2&methods=erm,sam"));
    for (key, text) in [(Key::Tau, "wide"), (Key::Patches, "2"), (Key::Methods, "erm"), (Key::Methods, "erm,cutout")] {
        page.ask(edit(key, text));
    }
    let values = page.state.link().values();
    assert_eq!((values.patches, values.cut, values.methods.len(), page.notices().len()), (2, 1, 2, 0));
}

#[test]
fn every_arrow_press_changes_a_sliders_value() {
    for setting in Form::new(&TestPage::open(SMALL).state).settings {
        let Some(Notch { index: notch, last }) = setting.notch() else { continue };
        let (up, down) = (setting.furthest_alike(notch, true), setting.furthest_alike(notch, false));
        assert!(up == last || setting.value_at(up + 1) != setting.value, "{:?}", setting.key);
        assert!(down == 0 || setting.value_at(down - 1) != setting.value, "{:?}", setting.key);
    }
}

#[test]
fn a_dialog_closes_when_the_address_changes() {
    let mut page = TestPage::open(&format!("{SMALL}&methods=sam"));
    page.ask(Action::ShowDialog(Some(Dialog::Embed(FigureId::Ascent))));
    page.send(Event::Navigated(visit(SMALL)));
    assert_eq!(page.state.dialog(), None);
}

#[test]
fn dismissing_an_unknown_key_leaves_stopped_work_stopped() {
    let mut page = TestPage::open(SMALL);
    page.send(Event::Navigated(visit(&format!("{SMALL}&seed=1&colour=red"))));
    page.ask(Action::Stop);
    let dismiss = Notice::all(&page.state).into_iter().find(|notice| notice.topic == "keys").unwrap().offer.unwrap();
    page.ask(dismiss.action);
    assert!(page.browser.job.is_none() && page.state.warnings.is_empty());
}

#[test]
fn stop_ends_the_download_and_outlasts_a_visit_to_the_method_page() {
    let mut page = TestPage::open(SMALL);
    page.ask(edit(Key::N, 7));
    page.browser.is_downloading = true;
    page.ask(Action::Stop);
    assert!(!page.browser.is_downloading);
    page.ask(Action::Open("#/method".into()));
    page.go_back();
    assert!(page.browser.job.is_none());
    assert_eq!(page.state.status(), Status::Error);
}

#[test]
fn the_page_is_stored_once_its_workers_are_in_a_long_run_and_no_sooner() {
    let mut page = TestPage::start(visit("#/curves?n=6&steps=1e6&test_points=10"));
    page.browser.now = 5000.0;
    page.elapse(Timer::Tick);
    assert!(!page.browser.keeps_offline, "the workers may still be loading");

    let (job, work) = page.browser.job.take().unwrap();
    let mut runner = Runner::new(work.plan);
    runner.enqueue(work.tasks);
    let reports = (0..3).flat_map(|_| runner.advance(|| true)).collect();
    page.send(Event::Trained { job, news: Ok(reports) });
    page.elapse(Timer::Tick);
    assert!(page.browser.keeps_offline);
    assert_eq!(page.state.status(), Status::Running);
}

#[test]
fn a_later_run_is_drawn_only_once_it_has_ended() {
    let mut page = TestPage::start(visit("#/curves?n=6&steps=20&test_points=10&methods=erm&runs=3"));
    let (job, work) = page.browser.job.take().unwrap();
    let mut runner = Runner::new(work.plan);
    runner.enqueue(work.tasks);
    let mut redraws_by_run = [0; 3];
    while !runner.is_idle() {
        let before = page.state.picture().clone();
        // A slice whose time is up from the start makes one record.
        let reports = runner.advance(|| true);
        let run = reports[0].task.run as usize;
        page.send(Event::Trained { job, news: Ok(reports) });
        page.elapse(Timer::Picture);
        redraws_by_run[run] += usize::from(*page.state.picture() != before);
    }
    assert_eq!(redraws_by_run, [21, 1, 1]);
}
