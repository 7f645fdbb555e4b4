//! Carries out the state's effects, and turns what comes of them into events.

use gloo::render::{AnimationFrame, request_animation_frame};
use gloo::timers::callback::Timeout;
use gloo::utils::{document, document_element, window};
use web_sys::AbortController;
use yew::Callback;

use super::address::{self, Address};
use super::screen::Watcher;
use super::scroll::Scroller;
use super::{clipboard, download, offline, photos, storage};
use crate::ui::state::{Effect, Event, Timer};
use crate::worker::Pool;

pub struct Shell {
    events: Callback<Event>,
    pool: Pool,
    address: Address,
    timers: Vec<(Timer, Timeout)>,
    frame: Option<AnimationFrame>,
    scroller: Scroller,
    photo_fetch: Option<AbortController>,
    pub watcher: Watcher,
}

impl Shell {
    pub fn new(events: Callback<Event>, screen_changed: Callback<String>) -> Self {
        Self {
            events,
            pool: Pool::default(),
            address: Address::default(),
            timers: Vec::new(),
            frame: None,
            scroller: Scroller::new(),
            photo_fetch: None,
            watcher: Watcher::new(screen_changed),
        }
    }

    pub fn run(&mut self, effect: Effect) {
        let events = self.events.clone();
        match effect {
            Effect::Train(job, work) => self.pool.start(*work, move |news| events.emit(Event::Trained(job, news))),
            Effect::FetchPhotos(attempt) => {
                let Ok(stop) = AbortController::new() else { return };
                self.photo_fetch.replace(stop.clone()).inspect(AbortController::abort);
                wasm_bindgen_futures::spawn_local(async move {
                    let outcome =
                        photos::install(&stop, |share| events.emit(Event::Fetched(attempt, Ok(Some(share))))).await;
                    events.emit(Event::Fetched(attempt, outcome.map(|()| None)));
                });
            }
            Effect::Cancel => self.pool.cancel(),
            Effect::Wait(timer, milliseconds) => {
                self.run(Effect::Forget(timer));
                self.timers.push((timer, Timeout::new(milliseconds, move || events.emit(Event::Elapsed(timer)))));
            }
            Effect::Forget(timer) => self.timers.retain(|(running, _)| *running != timer),
            Effect::AwaitFrame => {
                self.frame = Some(request_animation_frame(move |time| events.emit(Event::Frame(time))))
            }
            Effect::Address(entry, link) => self.address.write(entry, link),
            Effect::Title(title) => document().set_title(&title),
            Effect::Scroll { from, back_to } => self.scroller.go(from, back_to),
            // Where full screen is refused, as on a phone, the window is filled instead.
            Effect::FullScreen(true) => drop(document_element().request_fullscreen()),
            Effect::FullScreen(false) if document().fullscreen_element().is_some() => document().exit_fullscreen(),
            Effect::FullScreen(false) => {}
            Effect::Share(link) => self.run(Effect::Copy(address::page() + &link, "Link")),
            Effect::Copy(text, what) => {
                wasm_bindgen_futures::spawn_local(async move {
                    events.emit(Event::Told(clipboard::copy(&text, what).await))
                });
            }
            Effect::Save(export, scene) => wasm_bindgen_futures::spawn_local(async move {
                if let Err(error) = download::save(export, scene).await {
                    events.emit(Event::Told(format!("The export failed: {error}")));
                }
            }),
            Effect::Store(link) if storage::keep(storage::TALK, Some(&link)) => {}
            Effect::Store(_) => {
                events.emit(Event::Told("The browser will not store the talk. Copy its link before you leave.".into()))
            }
            Effect::SwitchTheme => self.watcher.switch_theme(),
            Effect::ImposeTheme(is_dark) => self.watcher.impose_theme(is_dark),
            Effect::KeepOffline => offline::register(),
            Effect::Reload => drop(window().location().reload()),
        }
    }
}
