//! Everything that a reader can ask of the page.

use crate::content::FigureId;
use crate::experiment::View;
use crate::experiment::export::Format;
use crate::link::{LinkKey, Mode, Query};
use crate::plot::Medium;

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// Go to one of the page's own links, with the pinned run and in the present mode.
    Open(String),
    /// The same as an aside, from which there is a way back.
    OpenAside(String),
    /// Go back from an aside.
    EndAside,
    /// Set keys to texts as typed.
    Edit(Query),
    /// A slider moves. The address waits until it is let go.
    Drag(SliderMove),
    /// A slider is let go.
    Release(SliderMove),
    /// Show the same settings in another view.
    SetView(View),
    /// Open the curves of one cell of a sweep, as an aside.
    OpenCell(usize),
    /// Go on with the working settings, without any others: after a refusal, a failure or a stop.
    Resume,
    /// Load the page afresh, to get the newest release.
    Reload,
    /// Drop the keys that the link does not use.
    DismissWarnings,
    /// Stop training.
    Stop,
    /// Pin the present run, or unpin.
    Pin(bool),
    Timeline(TimelineAction),
    /// Move this far through the slides or the figures.
    Turn(isize),
    EditSlides(SlideEdit),
    SetMode(Mode),
    /// Show the talk with this link.
    OpenTalk(String),
    /// Save the reader's own talk as a file that opens it.
    SaveTalk,
    /// Print the talk or the tour that is shown, once all its slides are trained.
    Print,
    /// Show the reader's own talk, and print that.
    PrintOwnTalk,
    CancelPrint,
    /// Put away a text that could not be copied.
    DismissUncopied,
    FullScreen,
    /// Copy this link as a whole address, or else the present one.
    Share(Option<String>),
    /// Copy a text, which the confirmation calls by this noun.
    Copy {
        text: String,
        noun: &'static str,
    },
    Download(Export),
    /// Open a dialog, or close it.
    ShowDialog(Option<Dialog>),
    SwitchTheme,
}

/// A slider's key, with the text of its new value.
#[derive(Clone, Debug, PartialEq)]
pub struct SliderMove {
    pub key: LinkKey,
    pub text: String,
}

/// A change to the reader's own talk. Slides count from 0.
#[derive(Clone, Debug, PartialEq)]
pub enum SlideEdit {
    /// Keep a figure of the present picture, which has this title.
    AddFigure(FigureId, String),
    /// Add a slide without a figure.
    AddWords,
    /// Keep those slides of the open talk that are not kept yet.
    AddOpenTalk,
    /// Keep the slide that is shown, as it has been changed, in place of the one that was written.
    SaveShown,
    /// Set one key of a slide's link.
    Set {
        index: usize,
        key: LinkKey,
        text: String,
    },
    /// Take the last change back.
    Undo,
    SwapWithNext(usize),
    Remove(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TimelineAction {
    PlayOrPause,
    /// Go to this fraction of the step axis.
    Seek(f64),
    /// Move by this many records.
    Step(isize),
    SetSpeed(f64),
    /// Make the step axis logarithmic, or linear again.
    SwitchAxis,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Export {
    Table(Format),
    Svg(FigureId, Medium),
    Png(FigureId, Medium),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dialog {
    Keys,
    Embed(FigureId),
    Contents,
    Slides,
}

/// The action that sets one key.
pub fn edit(key: impl Into<LinkKey>, text: impl ToString) -> Action {
    Action::Edit(Query::of(key, text))
}
