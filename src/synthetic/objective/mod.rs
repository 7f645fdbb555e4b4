//! The training objectives. Each is the exact mean of the logistic loss over all augmentations of a batch.
//!
//! `loss` chooses among them. ERM, Cutout and CutMix only select and add patch outputs, so they never see the network.
//! Mixup mixes its inputs before the activation, so it works on the pre-activations.

pub mod batch;
mod cutmix;
pub mod cutout;
pub mod loss;
mod mixup;
