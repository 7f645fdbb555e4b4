//! A worker as the schedule sees it: what can be sent to it, what it signals back, and how it can fail.

use thiserror::Error;

use super::messages::{Reply, Request};

/// The connection to one worker. Dropping it terminates the worker.
pub trait WorkerChannel {
    /// Sends a request.
    fn send(&self, request: &Request) -> Result<(), Failure>;
    /// Starts a short deadline for the worker to confirm a cancel, after which [`WorkerEvent::Stuck`] is signalled.
    /// A deadline that is already running is not extended.
    fn await_cancel(&mut self);
    /// Clears any deadline, because the worker has answered.
    fn clear_deadline(&mut self);
}

/// What the page hears of a worker.
pub enum WorkerEvent {
    /// It has loaded, and begins on its requests.
    Loaded,
    /// It has confirmed a new job, or trained for a slice of time.
    Replied(Reply),
    /// It has not confirmed a cancel in time.
    Stuck,
    /// It can do no more work.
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
    /// The photographs arrived, but not as they were published.
    #[error("The photos' file arrived cut off or damaged. Check the connection.")]
    DamagedPhotos,
    /// A message could not be sent or read.
    #[error("The page and a training worker could not understand each other.")]
    Garbled,
}
