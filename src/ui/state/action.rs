//! Everything that a reader can ask of the page.
//!
//! A *link* is one configuration, as the URL encodes it: what to train, and how to show it. Its *keys* are the URL's
//! fields, such as `n` in `n=300`. A *cell* is one setting of a parameter sweep.

use crate::content::FigureId;
use crate::experiment::View;
use crate::experiment::export::Format;
use crate::link::{LinkKey, Mode, Query};
use crate::plot::Medium;

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// Go to an internal link, keeping the pinned run (one kept on the charts for comparison) and the current mode.
    Open(String),
    /// Like `Open`, but as an *aside*: a detour with its own way back to the current location.
    OpenAside(String),
    /// Return from an aside to where it was opened.
    EndAside,
    /// Set link keys to the raw strings that the reader typed.
    Edit(Query),
    /// A slider is being dragged. The URL is not updated until it is released.
    Drag(SliderMove),
    /// A slider is released.
    Release(SliderMove),
    /// Show the same settings in another view: Curves (over training), Lines (a 1-D sweep) or Heatmaps (a 2-D sweep).
    SetView(View),
    /// Open the curves of one cell of a sweep, as an aside.
    OpenCell(usize),
    /// Discard invalid edits and resume training, after a validation error, a failure or a stop.
    Resume,
    /// Reload the page, to get the newest release.
    Reload,
    /// Dismiss the warnings about the URL, by rewriting it without the keys that are not used.
    DismissWarnings,
    /// Hide the message about diverged runs, which has these sentences.
    DismissDivergences(Vec<String>),
    /// Stop training.
    Stop,
    /// Pin the current run for comparison with later ones, or unpin.
    Pin(bool),
    Timeline(TimelineAction),
    /// Move this far through the slides or the figures.
    Turn(isize),
    EditSlides(SlideEdit),
    SetMode(Mode),
    /// Show the talk (slide deck) with this link.
    OpenTalk(String),
    /// Save the reader's own talk as a file that opens it.
    SaveTalk,
    /// Print the talk or the tour that is shown, once all its slides are trained.
    Print,
    /// Open the reader's own talk, and print it.
    PrintOwnTalk,
    CancelPrint,
    /// Dismiss the text that is shown for manual copying after the clipboard refused it.
    DismissUncopied,
    FullScreen,
    /// Copy this link, or else the current one, as an absolute URL.
    Share(Option<String>),
    /// Copy `text`. The confirmation reads "{noun} copied."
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
    /// Add a slide with this figure at the current settings, under this title.
    AddFigure(FigureId, String),
    /// Add a slide without a figure.
    AddWords,
    /// Add those slides of the open talk that the reader's own talk lacks.
    AddOpenTalk,
    /// Overwrite the current slide with its changed version.
    SaveShown,
    /// Set one key of a slide's link.
    Set {
        index: usize,
        key: LinkKey,
        text: String,
    },
    /// Undo the last change.
    Undo,
    SwapWithNext(usize),
    Remove(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TimelineAction {
    PlayOrPause,
    /// Go to this fraction of the step axis.
    Seek(f64),
    /// Move by this many records, which are the training steps at which metrics were measured.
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
