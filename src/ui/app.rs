//! The root component: it passes events to the state and effects to the browser, and lays out the page.
//!
//! A *link* is one configuration, as the URL encodes it: what to train, and how to show it. The *lab* is the main page
//! with all the controls, and the *stage* shows one figure at a time.

use std::rc::Rc;

use gloo::events::EventListener;
use gloo::utils::{document, window};
use js_sys::Date;
use yew::prelude::*;

use super::browser::{FocusKeeper, Shell, address, keyboard, prefers_reduced_motion, storage};
use super::pages::{Dock, Lab, Masthead, Stage, dialog, handout, papers};
use super::state::{Bar, Effects, Event, Form, Freshness, HandoutPage, KeyPress, Notice, State};
use super::widgets::{Dispatch, Surroundings};
use crate::link::{Mode, Page};

const METHOD: &str = include_str!(concat!(env!("OUT_DIR"), "/method.html"));

pub enum Message {
    Event(Event),
    KeyDown((KeyPress, KeyboardEvent)),
    /// The theme, the pixel ratio or printing may have changed. Holds the DOM event's type, such as "resize".
    ScreenChanged(String),
    /// The state changed in answer to the last render, and so needs another.
    Render,
}

pub struct App {
    state: State,
    shell: Shell,
    dispatch: Dispatch,
    focus_keeper: FocusKeeper,
    /// When the present render began, in milliseconds.
    render_start: f64,
    _listeners: Vec<EventListener>,
}

impl Component for App {
    type Message = Message;
    type Properties = ();

    fn create(context: &Context<Self>) -> Self {
        let scope = context.link();
        let events = scope.callback(Message::Event);
        let navigated = events.reform(|()| Event::Navigated(address::visit()));
        let load_talk = events.reform(|()| Event::TalkLoaded(storage::read(storage::TALK).unwrap_or_default()));
        load_talk.emit(());
        let tell_visibility = events.reform(|()| Event::VisibilityChanged { is_hidden: document().hidden() });
        tell_visibility.emit(());
        if !prefers_reduced_motion() {
            events.emit(Event::MotionAllowed);
        }

        let mut listeners = Vec::from(keyboard::listeners(scope.callback(Message::KeyDown)));
        listeners.push(EventListener::new(&window(), "popstate", move |_| navigated.emit(())));
        listeners.push(EventListener::new(&document(), "visibilitychange", move |_| tell_visibility.emit(())));
        // Another tab may change the stored talk.
        listeners.push(EventListener::new(&window(), "storage", move |_| load_talk.emit(())));

        let mut effects = Effects::at(Date::now());
        let mut app = Self {
            state: State::new(address::visit(), &mut effects),
            dispatch: events.reform(Event::Action),
            shell: Shell::new(events, scope.callback(Message::ScreenChanged)),
            focus_keeper: FocusKeeper::new(),
            render_start: effects.now,
            _listeners: listeners,
        };
        app.run(effects);
        app
    }

    fn update(&mut self, _: &Context<Self>, message: Message) -> bool {
        self.render_start = Date::now();
        match message {
            Message::Event(event) => self.apply(event),
            Message::KeyDown((press, event)) => {
                let Some(action) = press.action(self.state.location()) else { return false };
                event.prevent_default();
                event.stop_propagation();
                self.apply(Event::Action(action))
            }
            Message::ScreenChanged(event_type) => {
                self.shell.screen_watcher.on_event(&event_type);
                true
            }
            Message::Render => true,
        }
    }

    fn view(&self, _: &Context<Self>) -> Html {
        let state = &self.state;
        let screen = self.shell.screen_watcher.screen();
        let link = state.link();
        let mode = link.viewing.mode;
        let has_slides = state.has_talk();
        let is_slide = state.location().is_slide();
        let bar = state.location().has_figures().then(|| Bar::new(state));
        let handout_pages = if screen.is_print { HandoutPage::all(state) } else { None };
        let freshness = match state.freshness() {
            Freshness::Current => "",
            Freshness::Stale => "stale",
            Freshness::Late => "stale late",
        };
        let (class, content) = match handout_pages {
            // A printed talk or tour shows all of its slides.
            Some(pages) => (classes!("page"), handout(&pages, &self.dispatch)),
            None => (classes!(mode.id(), (mode != Mode::Page).then_some("alone"), freshness), self.content()),
        };
        html! {
            <ContextProvider<Surroundings> context={Surroundings { dispatch: self.dispatch.clone(), screen }}>
                if mode == Mode::Page {
                    <Masthead page={link.page} preset={link.preset} theme={screen.theme} {has_slides} {is_slide} />
                }
                <main data-status={<&str>::from(state.status())} {class}>
                    // It is drawn last, but Tab reaches it first.
                    <Dock notices={Notice::all(state)} {bar} />
                    { content }
                </main>
                // Yew matches children by their places, so without a node of its own here it would rebuild all the others.
                { state.dialog().map(|open| dialog(open, state, &self.dispatch)).unwrap_or_default() }
            </ContextProvider<Surroundings>>
        }
    }

    fn rendered(&mut self, context: &Context<Self>, _: bool) {
        self.focus_keeper.restore();
        if self.apply(Event::Drawn { milliseconds: Date::now() - self.render_start }) {
            context.link().send_message(Message::Render);
        }
    }
}

impl App {
    /// Passes an event to the state, and tells whether the page must be rendered.
    fn apply(&mut self, event: Event) -> bool {
        let mut effects = Effects::at(Date::now());
        let has_changed = self.state.update(event, &mut effects);
        self.run(effects);
        has_changed
    }

    fn run(&mut self, effects: Effects) {
        for effect in effects.list {
            self.shell.run(effect);
        }
    }

    /// What stands between the masthead and the dock.
    fn content(&self) -> Html {
        let state = &self.state;
        if state.link().page == Page::Method {
            return html! { <article class="method">{ Html::from_html_unchecked(METHOD.into()) }</article> };
        }
        if state.link().page == Page::Papers {
            return papers(&self.dispatch);
        }
        let location = state.location().clone();
        let pictures = state.pictures();
        let form = Form::new(state);
        let origin = state.origin().cloned();
        if location.is_lab() {
            html! { <Lab link={location.link} {pictures} form={Rc::new(form)} {origin} /> }
        } else {
            html! { <Stage {location} {pictures} sliders={form.main_sliders} {origin} can_save={state.can_save_slide()} /> }
        }
    }
}
