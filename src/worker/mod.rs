//! Training in web workers, off the page's thread.
//!
//! A worker runs [`serve`]. On the page, a `Pool` holds the workers, and its `Schedule` deals tasks out to them. The
//! schedule knows a worker only as a `WorkerChannel`, so it is tested without a browser. The two sides exchange `messages`.

#[cfg(feature = "page")]
mod channel;
#[cfg(feature = "page")]
mod handle;
mod messages;
#[cfg(feature = "page")]
mod mixer;
#[cfg(feature = "page")]
mod pool;
#[cfg(feature = "page")]
mod schedule;
mod serve;

#[cfg(feature = "page")]
pub use channel::Failure;
#[cfg(feature = "page")]
pub use mixer::Mixer;
#[cfg(feature = "page")]
pub use pool::Pool;
pub use serve::serve;
