//! Training curves: metrics against the step, with a panel for each metric and a line for each method.
//!
//! Several figures are built from such panels. *Pinned* results, which the reader has kept from other settings for
//! comparison, are drawn too, in thin lines with rings.

mod chart;
mod curve;
mod figure;
mod legend;
mod panel;
mod tooltip;

pub use figure::figure;
pub use panel::{MetricPanel, ReferenceLine};
