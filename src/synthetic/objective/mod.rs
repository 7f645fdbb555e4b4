//! The training losses, as exact means over all augmentations. They see patch outputs, never the network.

pub mod batch;
mod bend;
mod blends;
mod chebyshev;
mod class;
mod cutmix;
pub mod cutout;
pub mod loss;
mod mixup;
mod pairs;
mod window;
