//! What the schedule needs of a worker, and what it hears back.

use thiserror::Error;

use super::messages::{Reply, Request};

/// The way to one worker, which ends when this is dropped.
pub trait Line {
    fn send(&self, request: &Request) -> Result<(), Failure>;
    /// Expects an answer soon, or else signals [`Signal::Stuck`]. A later cancel does not extend the wait.
    fn await_cancel(&mut self);
    fn answered(&mut self);
}

/// What a worker does.
pub enum Signal {
    Loaded,
    Replied(Reply),
    /// It has not dropped its old work in time.
    Stuck,
    Failed(Failure),
}

/// Why work could not be finished.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub enum Failure {
    /// A worker's files did not load.
    #[error("A training worker failed to load. Check the connection.")]
    Load,
    /// A worker came from another build.
    #[error("A training worker comes from another release of this page. Reload the page to get matching files.")]
    OtherBuild,
    /// A worker panicked or ran out of memory.
    #[error("A training worker crashed twice, perhaps for lack of memory ({0}).")]
    Crash(String),
    /// The photographs did not arrive.
    #[error("The photos could not be downloaded. Check the connection.")]
    NoPhotos,
    /// They arrived changed.
    #[error("The photos' file arrived cut off or damaged. Check the connection.")]
    DamagedPhotos,
    /// A message could not be sent or read.
    #[error("The page and a training worker could not understand each other.")]
    Garbled,
}
