//! Training off the page's thread: the messages, the worker's loop, and the page's pool.

#[cfg(feature = "page")]
mod handle;
#[cfg(feature = "page")]
mod line;
mod messages;
#[cfg(feature = "page")]
mod pool;
#[cfg(feature = "page")]
mod schedule;
mod serve;

#[cfg(feature = "page")]
pub use line::Failure;
#[cfg(feature = "page")]
pub use pool::Pool;
pub use serve::serve;
