//! The 6,000 Fashion-MNIST images that ship with the lab, in a file that `data/make_photos.py` makes.
//!
//! Once unpacked, the file has three parts, with one byte for each entry. The training images come before the test
//! images.
//!
//! 1. Every image's pixels.
//! 2. Every image's label.
//! 3. For each test image, how many independently trained networks classify it correctly. As a fraction, that is its
//!    *consistency*, which stands in for the C-score of Oh and Yun's Table 1.
//!
//! A native program has the file built in. The page downloads it, and installs it in itself and in each worker.

use std::sync::OnceLock;

use super::image::{Image, SIDE};

/// The file's address, relative to the page.
pub const FILE: &str = "photos/fashion-mnist-1.bin";
/// The file's length.
pub const FILE_BYTES: usize = COMPRESSED.len();
/// Its length once unpacked.
pub const UNPACKED_BYTES: usize = CONSISTENCIES_OFFSET + TESTS;
/// The number of training images, from which each run draws its own.
pub const POOL: usize = 4000;
/// The number of test images.
pub const TESTS: usize = 2000;
/// The number of networks behind an image's consistency.
pub const JUDGES: u8 = 24;
/// The labels' names, as the data set gives them.
pub const CLASSES: [&str; 10] =
    ["T-shirt", "Trouser", "Pullover", "Dress", "Coat", "Sandal", "Shirt", "Sneaker", "Bag", "Ankle boot"];

const COMPRESSED: &[u8] = include_bytes!("../../static/photos/fashion-mnist-1.bin");
const IMAGE_BYTES: usize = SIDE * SIDE;
const LABELS_OFFSET: usize = (POOL + TESTS) * IMAGE_BYTES;
const CONSISTENCIES_OFFSET: usize = LABELS_OFFSET + POOL + TESTS;

static INSTALLED: OnceLock<Collection> = OnceLock::new();

/// The images, with their labels and consistencies.
pub struct Collection {
    bytes: Vec<u8>,
}

impl Collection {
    /// The program's one collection. In a browser it is `None` until [`Self::install`] has succeeded.
    pub fn get() -> Option<&'static Self> {
        #[cfg(not(target_arch = "wasm32"))]
        if INSTALLED.get().is_none() {
            let bytes = miniz_oxide::inflate::decompress_to_vec_zlib(COMPRESSED).ok()?;
            Self::install(bytes);
        }
        INSTALLED.get()
    }

    /// Takes the file's unpacked content, and tells whether it has the right length. If not, it is ignored.
    pub fn install(bytes: Vec<u8>) -> bool {
        let is_complete = bytes.len() == UNPACKED_BYTES;
        if is_complete {
            INSTALLED.get_or_init(|| Self { bytes });
        }
        is_complete
    }

    /// The file's unpacked content.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The fraction of independently trained networks that get the test image with this index right.
    pub fn consistency(&self, test: usize) -> f32 {
        f32::from(self.bytes[CONSISTENCIES_OFFSET + test]) / f32::from(JUDGES)
    }

    /// An image by its index in the file, where the test images start at [`POOL`].
    pub(super) fn image(&self, index: usize) -> Image {
        Image::from_bytes(&self.bytes[index * IMAGE_BYTES..][..IMAGE_BYTES])
    }

    /// A label, by the same index.
    pub(super) fn label(&self, index: usize) -> usize {
        self.bytes[LABELS_OFFSET + index].into()
    }
}
