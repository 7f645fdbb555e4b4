//! The figure that explains the selected methods: what Cutout, CutMix and Mixup do to a training point, and what SAM
//! does in a step. The reader chooses the patches that are masked or swapped, and sees each trained network's output.

mod augmentations;
mod figure;
mod outputs;
mod panel;
mod sam_sketch;

pub use figure::figure;
