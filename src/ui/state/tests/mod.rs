//! Tests that drive the state as the browser would.

mod history;
mod page;
mod talks;
mod tour;
mod training;
