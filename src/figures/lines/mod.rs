//! A sweep over one parameter as line charts: a metric at the end of training against that parameter.

mod chart;
mod figure;
mod line;

pub use figure::figure;
