//! Carries out the state's effects in the browser, and turns their outcomes into events.

use gloo::render::{AnimationFrame, request_animation_frame};
use gloo::timers::callback::Timeout;
use gloo::utils::{document, document_element, window};
use wasm_bindgen_futures::spawn_local;
use web_sys::AbortController;
use yew::Callback;

use super::address::{self, AddressBar};
use super::screen::ScreenWatcher;
use super::scroll::Scroller;
use super::wake_lock::AwakeScreen;
use super::{clipboard, download, offline, photos, storage};
use crate::ui::state::{DownloadNews, Effect, Event, Timer};
use crate::worker::{Mixer, Pool};

/// Dropping a timer or a frame request cancels it, so the shell holds those that are running.
pub struct Shell {
    events: Callback<Event>,
    /// The workers that train.
    pool: Pool,
    /// The worker that runs trained networks on photos mixed as in CutMix.
    mixer: Mixer,
    address_bar: AddressBar,
    timers: Vec<(Timer, Timeout)>,
    frame: Option<AnimationFrame>,
    scroller: Scroller,
    photo_download: Option<AbortController>,
    awake_screen: Option<AwakeScreen>,
    pub screen_watcher: ScreenWatcher,
}

impl Shell {
    pub fn new(events: Callback<Event>, screen_changed: Callback<String>) -> Self {
        let on_mixed = events.reform(Event::Mixed);
        Self {
            events,
            pool: Pool::default(),
            mixer: Mixer::new(move |answer| on_mixed.emit(answer)),
            address_bar: AddressBar::default(),
            timers: Vec::new(),
            frame: None,
            scroller: Scroller::new(),
            photo_download: None,
            awake_screen: None,
            screen_watcher: ScreenWatcher::new(screen_changed),
        }
    }

    pub fn run(&mut self, effect: Effect) {
        let events = self.events.clone();
        match effect {
            Effect::Train { job, work } => {
                self.pool.start(*work, move |news| events.emit(Event::Trained { job, news }))
            }
            Effect::CancelTraining => self.pool.cancel(),
            Effect::Mix(request) => self.mixer.ask(request),
            Effect::FetchPhotos { job } => self.fetch_photos(job),
            Effect::CancelDownload => {
                if let Some(download) = self.photo_download.take() {
                    download.abort();
                }
            }
            Effect::StartTimer(timer, milliseconds) => {
                self.run(Effect::CancelTimer(timer));
                self.timers.push((timer, Timeout::new(milliseconds, move || events.emit(Event::Elapsed(timer)))));
            }
            Effect::CancelTimer(timer) => self.timers.retain(|(running, _)| *running != timer),
            Effect::AwaitFrame => {
                self.frame = Some(request_animation_frame(move |time| events.emit(Event::Frame(time))));
            }
            Effect::WriteAddress(entry, visit) => self.address_bar.write(entry, visit),
            Effect::SetTitle(title) => document().set_title(&title),
            Effect::Scroll { from, back_to } => self.scroller.go(from, back_to),
            Effect::FullScreen(is_wanted) => set_full_screen(is_wanted),
            Effect::Share(link) => self.run(Effect::Copy { text: address::page() + &link, noun: "Link" }),
            Effect::Copy { text, noun } => spawn_local(async move {
                let is_copied = clipboard::copy(&text).await;
                events.emit(if is_copied {
                    Event::ShowToast(format!("{noun} copied."))
                } else {
                    Event::CopyRefused(text)
                });
            }),
            Effect::Save(export, scene) => spawn_local(async move {
                if let Err(error) = download::save(export, scene).await {
                    events.emit(Event::ShowToast(format!("The export failed: {error}")));
                }
            }),
            Effect::StoreTalk(link) => {
                events.emit(Event::TalkStored { has_succeeded: storage::write(storage::TALK, Some(&link)) });
            }
            Effect::SaveTalk(link) => download::save_talk(&link),
            Effect::Print => {
                // Printing renders the print layout synchronously, which Yew cannot do from within this update.
                Timeout::new(0, || drop(window().print())).forget();
            }
            Effect::KeepAwake(is_wanted) => self.awake_screen = if is_wanted { AwakeScreen::request() } else { None },
            Effect::SwitchTheme => self.screen_watcher.switch_theme(),
            Effect::ImposeTheme(choice) => self.screen_watcher.impose_theme(choice),
            Effect::KeepOffline => offline::register(move || events.emit(Event::KeptOffline)),
            Effect::Reload => {
                window().location().reload().ok();
            }
        }
    }

    fn fetch_photos(&mut self, job: u32) {
        let Ok(controller) = AbortController::new() else { return };
        self.run(Effect::CancelDownload);
        self.photo_download = Some(controller.clone());
        let report = self.events.reform(move |news| Event::Downloaded { job, news });
        spawn_local(async move {
            match photos::install(&controller, |fraction| report.emit(DownloadNews::Progress(fraction))).await {
                Ok(()) => report.emit(DownloadNews::Installed),
                Err(failure) => report.emit(DownloadNews::Failed(failure)),
            }
        });
    }
}

fn set_full_screen(is_wanted: bool) {
    if is_wanted {
        // Where full screen is refused, as on a phone, the page fills the window instead.
        document_element().request_fullscreen().ok();
    } else if document().fullscreen_element().is_some() {
        document().exit_fullscreen();
    }
}
