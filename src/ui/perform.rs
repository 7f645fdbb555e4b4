//! Turns what the user asks for into new links, and new links into work.

use std::rc::Rc;

use gloo::utils::{document, document_element, window};
use yew::Context;

use super::action::{Action, Export};
use super::app::{App, Msg};
use super::playback::Playback;
use super::session::Halt;
use super::{address, download, theme};
use crate::experiment::{Link, Mode, Refusal, Viewing};
use crate::plot::Theme;

impl App {
    pub fn perform(&mut self, action: Action, context: &Context<Self>) {
        match action {
            Action::Open(text) => {
                self.address.push(&text);
                self.read(&text);
            }
            Action::Edit(changes) => self.go(self.link.with(&changes)),
            Action::Drag(changes) if self.session.awaits_first_picture() => self.dragged = Some(changes),
            Action::Drag(changes) => {
                self.open(self.link.with(&changes));
                self.motion.note_move();
            }
            Action::Release(changes) => {
                if self.open(self.link.with(&changes)) {
                    self.address.release(changes[0].0, &self.link.to_string());
                }
            }
            Action::View(page) => self.go(self.link.on_page(page)),
            // The cell is the picture's, which may still be that of earlier settings.
            Action::OpenCell(cell) => {
                let map = self.link.clone();
                self.go(self.session.picture.link.cell_curves(cell));
                self.map = Some(map);
            }
            Action::Reopen => {
                self.open(self.link.with(&[]));
                self.address.replace(&self.link.to_string());
            }
            Action::Stop => self.session.stop(Halt::Stopped),
            Action::Pin(wanted) => self.go(self.link.pinning(wanted)),
            Action::Timeline(transport) => {
                let results = self.session.picture.results.clone();
                self.review(|playback, viewing| playback.apply(transport, &results.borrow(), viewing));
            }
            Action::Turn(by) => {
                let back = self.map.as_deref().filter(|_| by < 0).cloned().map(Ok);
                self.link.turned(by).or(back).into_iter().for_each(|link| self.go(link));
            }
            Action::Mode(mode) if mode == self.link.viewing.mode => {}
            Action::Mode(mode) => {
                self.go(self.link.in_mode(mode));
                if mode == Mode::Present {
                    // Where full screen is refused, as on a phone, the window is filled instead.
                    document_element().request_fullscreen().ok();
                }
            }
            Action::Share => {
                self.address.replace(&self.link.to_string());
                self.perform(Action::Copy(format!("{}{}", address::page(), self.link), "Link"), context);
            }
            Action::Copy(text, what) => {
                context.link().send_future(async move { Msg::Toast(Some(download::copy(&text, what).await)) })
            }
            Action::Download(export) => self.download(export, context),
            Action::Dialog(dialog) => self.dialog = dialog,
            Action::SwitchTheme => {
                self.theme = theme::apply(Some(if self.theme == Theme::Dark { Theme::Light } else { Theme::Dark }))
            }
        }
    }

    fn download(&self, export: Export, context: &Context<Self>) {
        let outcome = match self.is_outdated() {
            true => Err("the picture is still that of earlier settings".into()),
            false => download::save(export, &self.session.picture),
        };
        if let Err(error) = outcome {
            context.link().send_message(Msg::Toast(Some(format!("The export failed: {error}"))));
        }
    }

    /// Follows a link as given. A refused one leaves the last good picture, and its other settings in the controls.
    pub fn read(&mut self, text: &str) {
        match Link::parse(text) {
            Ok(link) => drop(self.open(Ok(link))),
            Err(refused) => {
                (self.link, self.refusals, self.dragged) = (Rc::new(refused.repaired), refused.refusals, None)
            }
        }
    }

    fn go(&mut self, link: Result<Link, Refusal>) {
        if self.open(link) {
            self.address.push(&self.link.to_string());
        }
    }

    /// Tells whether the link keeps the rules.
    fn open(&mut self, link: Result<Link, Refusal>) -> bool {
        (self.is_done, self.dragged) = (false, None);
        self.motion.end_move();
        let link = match link {
            Ok(link) => Rc::new(link),
            Err(refusal) => {
                self.refusals = vec![refusal];
                return false;
            }
        };
        if (link.page, link.preset) != (self.link.page, self.link.preset) {
            self.playback.pause();
            self.map = None;
            window().scroll_to_with_x_and_y(0.0, 0.0);
        }
        if link.viewing.mode != Mode::Present && document().fullscreen_element().is_some() {
            document().exit_fullscreen();
        }
        document().set_title(&format!("{} · Feature Learning Lab", link.title()));
        (self.link, self.refusals) = (link.clone(), Vec::new());
        self.session.open(link);
        true
    }

    /// Changes how the results are shown, and tells whether anything did change.
    pub fn review(&mut self, change: impl FnOnce(&mut Playback, &mut Viewing)) -> bool {
        let mut viewing = self.link.viewing.clone();
        change(&mut self.playback, &mut viewing);
        if !self.refusals.is_empty() {
            self.playback.pause();
            return false;
        }
        if viewing == self.link.viewing {
            return false;
        }
        Rc::make_mut(&mut self.link).viewing = viewing;
        self.session.review(self.link.clone());
        self.address.replace_soon(self.link.to_string());
        self.motion.note_move();
        true
    }
}
