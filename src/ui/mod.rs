//! The page: its state, the browser around it, and the Yew components that show it.

mod app;
mod browser;
mod pages;
mod start;
mod state;
mod widgets;

pub use start::start;
