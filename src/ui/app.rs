//! The root component: it passes events to the state and effects to the browser, and lays out the page.

use std::rc::Rc;

use gloo::events::EventListener;
use gloo::utils::window;
use js_sys::Date;
use yew::prelude::*;

use super::browser::{Shell, address, keyboard, storage};
use super::pages::{Dock, Lab, Masthead, Stage, dialog};
use super::state::{Bar, Effects, Event, Form, Freshness, KeyPress, Notice, Refresh, State};
use super::widgets::{Act, Surroundings};
use crate::link::{Mode, Page};

const METHOD: &str = include_str!(concat!(env!("OUT_DIR"), "/method.html"));

pub enum Message {
    Event(Event),
    KeyDown((KeyPress, KeyboardEvent)),
    /// With the type of the event that tells of it.
    ScreenChanged(String),
    Render,
}

pub struct App {
    state: State,
    shell: Shell,
    act: Act,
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
        let navigated = events.reform(|()| Event::Navigated(address::link()));
        let load_talk = events.reform(|()| Event::TalkLoaded(storage::read(storage::TALK).unwrap_or_default()));
        load_talk.emit(());

        let mut listeners = Vec::from(keyboard::listeners(scope.callback(Message::KeyDown)));
        listeners.push(EventListener::new(&window(), "popstate", move |_| navigated.emit(())));
        // Another tab may change the stored talk.
        listeners.push(EventListener::new(&window(), "storage", move |_| load_talk.emit(())));

        let mut effects = Effects::at(Date::now());
        let mut app = Self {
            state: State::new(&address::link(), &mut effects),
            act: events.reform(Event::Action),
            shell: Shell::new(events, scope.callback(Message::ScreenChanged)),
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
        let has_slides = !state.slides().all().is_empty() || state.location().talk.is_some();
        let bar = (link.page != Page::Method).then(|| Bar::new(state));
        let freshness = match state.freshness() {
            Freshness::Current => "",
            Freshness::Stale => "stale",
            Freshness::Late => "stale late",
        };
        let class = classes!(mode.id(), (mode != Mode::Page).then_some("alone"), freshness);
        html! {
            <ContextProvider<Surroundings> context={Surroundings { act: self.act.clone(), screen }}>
                if mode == Mode::Page {
                    <Masthead page={link.page} preset={link.preset} theme={screen.theme} {has_slides} />
                }
                <main data-status={<&str>::from(state.status())} {class}>
                    // It is drawn last, but Tab reaches it first.
                    <Dock notices={Notice::all(state)} {bar} />
                    { self.content() }
                </main>
                { state.dialog().map(|open| dialog(open, state, &self.act)) }
            </ContextProvider<Surroundings>>
        }
    }

    fn rendered(&mut self, context: &Context<Self>, _: bool) {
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
        let location = state.location().clone();
        let picture = state.picture().clone();
        let form = Form::new(state);
        let origin = state.origin().cloned();
        if location.is_lab() {
            let refresh = if self.shell.screen_watcher.screen().is_paper { Refresh::All } else { state.refresh() };
            html! { <Lab link={location.link} {picture} form={Rc::new(form)} {refresh} {origin} /> }
        } else {
            html! { <Stage {location} {picture} sliders={form.at_hand} {origin} /> }
        }
    }
}
