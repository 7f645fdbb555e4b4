//! The browser's side: the address, timers, files, the keyboard, the screen and storage.

pub mod address;
pub mod canvas;
mod clipboard;
mod download;
mod focus;
pub mod keyboard;
mod offline;
mod photos;
mod png;
mod render;
mod screen;
mod scroll;
mod shell;
pub mod storage;
mod wake_lock;

pub use focus::FocusKeeper;
pub use screen::{Screen, prefers_reduced_motion};
pub use shell::Shell;
