//! The browser's side: the address, timers, files, the keyboard, the theme and storage.

pub mod address;
pub mod canvas;
mod download;
pub mod keyboard;
mod offline;
mod shell;
pub mod theme;

pub use shell::Shell;
