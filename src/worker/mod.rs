//! Training off the page's thread: the messages, the worker's loop, and the page's pool.

#[cfg(feature = "page")]
mod handle;
mod messages;
#[cfg(feature = "page")]
mod pool;
mod serve;

#[cfg(feature = "page")]
pub use pool::{Failure, Pool};
pub use serve::serve;

/// A hash of the sources. It tells a worker or a cached file of this build from one of another.
pub const BUILD_ID: &str = env!("BUILD_ID");
