//! A small convolutional network on Fashion-MNIST, which asks the papers' questions of real images.
//!
//! It follows PyTorch's conventions, and is tested against PyTorch. The layers are written here because no library was
//! fast enough in WebAssembly. `docs/method.md` describes the experiments.
//!
//! - The data: `collection`, `sample`, `image`, `augment` and `loader`.
//! - The network: `architecture` and `network`, over the kernels in `input_convolution`, `convolution` and
//!   `batch_norm`. `tensor` describes the memory layout that they share.
//! - Training: `backprop`, `trainer` and `measure`. Start at [`PhotoTrainer`], which has an example.
//! - Afterwards: `mixing` runs the trained networks on mixed images.

mod architecture;
mod augment;
mod backprop;
mod batch_norm;
mod collection;
mod convolution;
mod image;
mod input_convolution;
mod loader;
mod measure;
mod mixing;
mod network;
mod sample;
mod tensor;
mod trainer;

pub use augment::{Augmentation, BatchAugmentation, MethodChoices, Partner, Shift, Square};
pub use collection::{CLASSES, Collection, FILE, FILE_BYTES, JUDGES, POOL, TESTS, UNPACKED_BYTES};
pub use image::{Image, SIDE};
pub use loader::BatchLoader;
pub use measure::{Dataset, Evaluation, METRICS, PhotoSnapshot, Predictions};
pub use mixing::{LAMBDAS, MIXES, MixRequest, MixedOutputs, pasted_side};
pub use network::{ConvNet, Logits};
pub use sample::{PhotoSetup, Sample};
pub use trainer::PhotoTrainer;
