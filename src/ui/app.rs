//! The root component: it owns the link, and lays out the page that the link asks for.

use std::rc::Rc;

use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use gloo::utils::window;
use js_sys::Date;
use yew::prelude::*;

use super::action::{Act, Action, Changes, Dialog};
use super::address::{self, Address};
use super::inputs::Standing;
use super::motion::Motion;
use super::playback::Playback;
use super::session::{self, Session};
use super::{dialogs, dock, header, keys, lab, messages, offline, stage, theme};
use crate::experiment::{Key, Link, Mode, Page, Refusal};
use crate::plot::Theme;

const TOAST_MS: u32 = 3000;

pub enum Msg {
    Act(Action),
    AddressChanged,
    SystemThemeChanged,
    KeyDown(KeyboardEvent),
    Session(session::Event),
    Frame(f64),
    Rested,
    /// The picture with this version is on the canvases.
    Drawn(u64),
    Toast(Option<String>),
}

pub struct App {
    /// The last link that kept the rules, or a refused one's repair.
    pub link: Rc<Link>,
    /// The heatmap whose cell these curves are. A clicker or an iframe has no Back button to return there.
    pub map: Option<Rc<Link>>,
    pub refusals: Vec<Refusal>,
    pub session: Session,
    pub playback: Playback,
    pub theme: Theme,
    pub dialog: Option<Dialog>,
    pub toast: Option<(String, Timeout)>,
    pub act: Act,
    pub address: Address,
    /// A slider's newest value, which waits until the last one has had its chance to be seen.
    pub dragged: Option<Changes>,
    pub motion: Motion,
    /// Whether the link's final picture is on the canvases.
    pub is_done: bool,
    render_start: f64,
    _listeners: Vec<EventListener>,
}

impl Component for App {
    type Message = Msg;
    type Properties = ();

    fn create(context: &Context<Self>) -> Self {
        let scope = context.link();
        let (act, on_address) = (scope.callback(Msg::Act), scope.callback(|()| Msg::AddressChanged));
        let mut listeners = keys::listeners(&act, scope.callback(Msg::KeyDown));
        listeners.push(EventListener::new(&window(), "hashchange", move |_| on_address.emit(())));
        listeners.extend(theme::listener(scope.callback(|()| Msg::SystemThemeChanged)));
        let link = Rc::new(Link::parse(&address::fragment()).unwrap_or_else(|refused| refused.repaired));
        let mut app = Self {
            session: Session::new(link.clone(), scope.callback(Msg::Session)),
            playback: Playback::new(scope.callback(Msg::Frame)),
            theme: theme::apply(None),
            link,
            act,
            refusals: Vec::new(),
            map: None,
            dialog: None,
            toast: None,
            address: Address::default(),
            dragged: None,
            motion: Motion::new(scope.callback(|()| Msg::Rested)),
            is_done: false,
            render_start: Date::now(),
            _listeners: listeners,
        };
        app.read(&address::fragment());
        app
    }

    fn update(&mut self, context: &Context<Self>, message: Msg) -> bool {
        self.render_start = Date::now();
        match message {
            Msg::Act(action) => self.perform(action, context),
            Msg::AddressChanged => {
                self.address.reset();
                self.read(&address::fragment());
            }
            Msg::SystemThemeChanged => self.theme = theme::apply(None),
            Msg::KeyDown(event) => {
                keys::action(&event, &self.link).into_iter().for_each(|action| self.act.emit(action));
                return false;
            }
            Msg::Session(event) => return self.session.handle(event),
            Msg::Frame(time) => {
                let results = self.session.picture.results.clone();
                return self.review(|playback, viewing| playback.advance(time, &results.borrow(), viewing))
                    || !self.playback.is_playing();
            }
            Msg::Rested => self.motion.advance(),
            Msg::Drawn(version) => {
                self.is_done = version == self.session.picture.version && self.is_final();
                offline::register();
            }
            Msg::Toast(text) => {
                let hide = context.link().callback(Msg::Toast);
                self.toast = text.map(|text| (text, Timeout::new(TOAST_MS, move || hide.emit(None))));
            }
        }
        true
    }

    fn view(&self, _: &Context<Self>) -> Html {
        let status = match (self.refusals.is_empty() && self.session.halt.is_none(), self.is_done) {
            (false, _) => "error",
            (true, false) => "running",
            (true, true) => "done",
        };
        let mode = self.link.viewing.mode;
        let age =
            self.is_outdated().then_some(if self.session.awaits_first_picture() { "stale" } else { "stale late" });
        let class = classes!(mode.id(), (mode != Mode::Page).then_some("alone"), age);
        let content = match (self.link.page, mode) {
            (Page::Method, _) => {
                html! {
                    <article class="method">
                        { Html::from_html_unchecked(include_str!(concat!(env!("OUT_DIR"), "/method.html")).into()) }
                    </article>
                }
            }
            (Page::Curves | Page::Heatmaps, Mode::Page) => lab::view(self),
            _ => stage::view(self),
        };
        html! {
            <>
                if mode == Mode::Page { { header::view(self) } }
                <main
                    data-status={status}
                    {class}
                >
                    { content }
                    <div class="dock">
                        { messages::view(self) }
                        if self.link.page != Page::Method { { dock::view(self) } }
                    </div>
                </main>
                { dialogs::view(self) }
            </>
        }
    }

    fn rendered(&mut self, context: &Context<Self>, _: bool) {
        self.session.drawing_ms = Date::now() - self.render_start;
        if let Some(changes) = self.dragged.take_if(|_| !self.session.awaits_first_picture()) {
            context.link().send_message(Msg::Act(Action::Drag(changes)));
        } else if self.is_settled() && self.motion.note_drawn() && !self.is_done && self.is_final() {
            context.link().send_message(Msg::Drawn(self.session.picture.version));
        }
    }
}

impl App {
    /// Whether nothing is training, or waiting to.
    pub fn is_settled(&self) -> bool {
        self.session.progress().is_none() && self.dragged.is_none()
    }

    fn is_final(&self) -> bool {
        self.is_settled() && self.session.halt.is_none() && self.refusals.is_empty()
    }

    /// Whether the picture is of other settings than the controls show, as after a refused link with other changes.
    pub fn is_outdated(&self) -> bool {
        self.session.is_stale() || self.session.picture.link.plan != self.link.plan
    }

    /// Whether a slider has moved further than the link.
    pub fn is_dragging(&self) -> bool {
        self.dragged.is_some()
    }

    /// How a key's field stands to the refusals.
    pub fn standing(&self, key: &str) -> Standing {
        match self.refusals.iter().any(|refusal| refusal.keys().first() == Some(&key)) {
            true => Standing::Blamed,
            false if self.refusals.is_empty() => Standing::Accepted,
            false => Standing::Waiting,
        }
    }

    /// The controls that stay at hand: those that the link names, if they have an effect.
    pub fn sliders(&self) -> impl Iterator<Item = Key> {
        self.link.viewing.sliders.iter().copied().filter(|&key| self.link.plan.is_adjustable(key))
    }
}
