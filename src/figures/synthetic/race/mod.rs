//! The figure of the *race* between a point's feature and its noise to fit its label (Oh and Yun, Section 4.1). For
//! each method and kind of point, it shows which patch's output rises before the loss's gradient vanishes.
//! `synthetic/measure/race.rs` defines the measurements.

mod balance;
mod chart;
mod figure;
mod phases;

pub use figure::figure;
