//! The figure of the race as it is run: for each method and kind of point, which patch's output rises before the loss
//! has no slope left. `synthetic/measure/race.rs` defines what it shows.

mod balance;
mod chart;
mod figure;
mod phases;

pub use figure::figure;
