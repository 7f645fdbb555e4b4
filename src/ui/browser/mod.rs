//! The browser's side: the address, timers, files, the keyboard, the screen and storage.

pub mod address;
pub mod canvas;
mod clipboard;
mod download;
pub mod keyboard;
mod offline;
mod photos;
mod png;
mod screen;
mod scroll;
mod shell;
pub mod storage;

pub use screen::Screen;
pub use shell::Shell;
