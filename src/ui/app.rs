//! The root component: it passes events to the state and effects to the browser, and lays out the page.

use std::rc::Rc;

use gloo::events::EventListener;
use gloo::utils::window;
use js_sys::Date;
use yew::prelude::*;

use super::browser::{Shell, address, keyboard, storage};
use super::pages::{Dock, Lab, Masthead, Stage, dialog};
use super::state::{Age, Bar, Effects, Event, Form, Notice, Press, Reach, State};
use super::widgets::{Act, Surroundings};
use crate::link::{Mode, Page};

const METHOD: &str = include_str!(concat!(env!("OUT_DIR"), "/method.html"));

pub enum Msg {
    Event(Event),
    KeyDown((Press, KeyboardEvent)),
    /// With the type of the event that tells of it.
    ScreenChanged(String),
    Render,
}

pub struct App {
    state: State,
    shell: Shell,
    act: Act,
    render_start: f64,
    _listeners: Vec<EventListener>,
}

impl Component for App {
    type Message = Msg;
    type Properties = ();

    fn create(context: &Context<Self>) -> Self {
        let scope = context.link();
        let events = scope.callback(Msg::Event);
        let (act, arrived) = (events.reform(Event::Asked), events.reform(Event::Arrived));
        let mut listeners = Vec::from(keyboard::listeners(scope.callback(Msg::KeyDown)));
        listeners.push(EventListener::new(&window(), "popstate", move |_| arrived.emit(address::link())));
        let recall = events.reform(|()| Event::Recalled(storage::recall(storage::TALK).unwrap_or_default()));
        recall.emit(());
        listeners.push(EventListener::new(&window(), "storage", move |_| recall.emit(())));

        let (mut shell, mut effects) =
            (Shell::new(events, scope.callback(Msg::ScreenChanged)), Effects::at(Date::now()));
        let (state, render_start) = (State::new(&address::link(), &mut effects), effects.now);
        effects.list.into_iter().for_each(|effect| shell.run(effect));
        Self { state, shell, act, render_start, _listeners: listeners }
    }

    fn update(&mut self, _: &Context<Self>, message: Msg) -> bool {
        self.render_start = Date::now();
        match message {
            Msg::Event(event) => return self.apply(event),
            Msg::KeyDown((press, event)) => {
                let Some(action) = press.action(self.state.link()) else { return false };
                event.prevent_default();
                event.stop_propagation();
                return self.apply(Event::Asked(action));
            }
            Msg::ScreenChanged(event) => self.shell.watcher.follow(&event),
            Msg::Render => {}
        }
        true
    }

    fn view(&self, _: &Context<Self>) -> Html {
        let (state, screen) = (&self.state, self.shell.watcher.screen());
        let (link, page, mode) = (state.link(), state.link().page, state.link().viewing.mode);
        let has_slides = !state.slides().all().is_empty() || link.talk.is_some();
        let age = match state.age() {
            Age::Current => "",
            Age::Stale => "stale",
            Age::Late => "stale late",
        };
        html! {
            <ContextProvider<Surroundings> context={Surroundings { act: self.act.clone(), screen }}>
                if mode == Mode::Page { <Masthead {page} preset={link.preset} theme={screen.theme} {has_slides} /> }
                <main data-status={<&str>::from(state.status())} class={classes!(mode.id(), (mode != Mode::Page).then_some("alone"), age)}>
                    // It is drawn last, but Tab reaches it first.
                    <Dock notices={Notice::all(state)} bar={(page != Page::Method).then(|| Bar::new(state))} />
                    { self.content() }
                </main>
                { state.dialog().map(|open| dialog(open, state, &self.act)) }
            </ContextProvider<Surroundings>>
        }
    }

    fn rendered(&mut self, context: &Context<Self>, _: bool) {
        if self.apply(Event::Drawn(Date::now() - self.render_start)) {
            context.link().send_message(Msg::Render);
        }
    }
}

impl App {
    /// Tells whether the page must be rendered.
    fn apply(&mut self, event: Event) -> bool {
        let mut effects = Effects::at(Date::now());
        let has_changed = self.state.update(event, &mut effects);
        effects.list.into_iter().for_each(|effect| self.shell.run(effect));
        has_changed
    }

    fn content(&self) -> Html {
        let state = &self.state;
        let (link, picture, form) = (state.link().clone(), state.picture().clone(), Form::new(state));
        let reach = if self.shell.watcher.screen().is_paper { Reach::All } else { state.reach() };
        let origin = state.origin().cloned();
        match link.page {
            Page::Method => {
                html! { <article class="method">{ Html::from_html_unchecked(METHOD.into()) }</article> }
            }
            _ if link.is_lab() => {
                html! { <Lab {link} {picture} form={Rc::new(form)} {reach} {origin} /> }
            }
            _ => html! { <Stage {link} {picture} sliders={form.at_hand} {origin} /> },
        }
    }
}
