//! A small convolutional network on Fashion-MNIST. See `docs/method.md`.

mod augment;
mod block;
mod collection;
mod convolution;
mod feed;
mod first;
mod image;
mod layers;
mod measure;
mod network;
mod normalisation;
mod passes;
mod sample;
mod trainer;

pub use augment::{Augmentation, Changes, Mixing, Shift, Square};
pub use collection::{CLASSES, Collection, FILE, FILE_BYTES, JUDGES, POOL, TESTS, UNPACKED_BYTES};
pub use feed::Feed;
pub use image::{Image, SIDE};
pub use measure::{Examined, METRICS, Snapshot};
pub use network::{Logits, Network};
pub use sample::{Sample, Setup};
pub use trainer::Trainer;
