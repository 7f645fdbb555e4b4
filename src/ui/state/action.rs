//! Everything that a user can ask of the page.

use crate::content::FigureId;
use crate::experiment::View;
use crate::experiment::export::Format;
use crate::link::{Changes, Mode};
use crate::plot::Size;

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
    View(View),
    OpenCell(usize),
    /// Go on with the working settings, without any others: after a refusal, a failure or a stop.
    Reopen,
    /// Load the page afresh, to get the newest release.
    Reload,
    /// Drop the keys that the link does not use.
    Dismiss,
    Stop,
    /// Pin the present run, or unpin.
    Pin(bool),
    Timeline(Transport),
    /// Move through the slides or the figures.
    Turn(isize),
    Slides(Revision),
    Mode(Mode),
    /// Present the talk with this link.
    Give(String),
    FullScreen,
    /// Copy this link, or else the present one.
    Share(Option<String>),
    Copy(String, &'static str),
    Download(Export),
    Dialog(Option<Dialog>),
    SwitchTheme,
}

/// A change to the reader's own talk. Slides count from 0.
#[derive(Clone, Debug, PartialEq)]
pub enum Revision {
    /// Keep a figure of the present picture, which has this title.
    Add(FigureId, String),
    /// Keep those slides of the open talk that are not kept yet.
    Take,
    Retitle(usize, String),
    /// Swap a slide with the next.
    Swap(usize),
    Remove(usize),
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
    Table(Format),
    Svg(FigureId, Size),
    Png(FigureId, Size),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dialog {
    Keys,
    Embed(FigureId),
    Paper(FigureId),
    Slides,
}

/// The action that sets one key.
pub fn edit(key: &'static str, text: impl ToString) -> Action {
    Action::Edit(vec![(key, text.to_string())])
}
