//! Everything that a user can ask of the page.

use crate::content::FigureId;
use crate::link::{Changes, Mode, Page};

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// Go to one of the page's own links, with the pinned run and in the present mode.
    Open(String),
    /// The same as an aside, from which there is a way back.
    Visit(String),
    /// End an aside.
    Return,
    Edit(Changes),
    /// A slider moves. The address waits until it is let go.
    Drag(Changes),
    Release(Changes),
    /// The same settings in another view.
    View(Page),
    OpenCell(usize),
    /// Go on with the working settings, without any others: after a refusal, a failure or a stop.
    Reopen,
    Stop,
    /// Pin the present run, or unpin.
    Pin(bool),
    Timeline(Transport),
    /// Move through the tour or the figures.
    Turn(isize),
    Mode(Mode),
    FullScreen,
    Share,
    Copy(String, &'static str),
    Download(Export),
    Dialog(Option<Dialog>),
    SwitchTheme,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Transport {
    Toggle,
    /// Go to this share of the step axis.
    Seek(f64),
    /// Move by this many records.
    Step(isize),
    Speed(f64),
    SwitchAxis,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Export {
    Csv,
    Json,
    Svg(FigureId),
    Png(FigureId),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dialog {
    Keys,
    Embed(FigureId),
}

/// The action that sets one key.
pub fn edit(key: &'static str, text: impl ToString) -> Action {
    Action::Edit(vec![(key, text.to_string())])
}
