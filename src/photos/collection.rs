//! The 6,000 images that ship with the page. `data/make_photos.py` gives the file's format.

use std::sync::OnceLock;

use super::image::{Image, SIDE};

/// Where the page finds them.
pub const FILE: &str = "photos/fashion-mnist-1.bin";
/// That file's length.
pub const FILE_BYTES: usize = PACKED.len();
/// The length of its content.
pub const UNPACKED_BYTES: usize = CONSISTENCIES + TESTS;
/// The training images that a run draws from. They come first.
pub const POOL: usize = 4000;
/// The test images.
pub const TESTS: usize = 2000;
/// The networks behind an image's consistency.
pub const JUDGES: u8 = 24;
/// The labels' names, as the data set gives them.
pub const CLASSES: [&str; 10] =
    ["T-shirt", "Trouser", "Pullover", "Dress", "Coat", "Sandal", "Shirt", "Sneaker", "Bag", "Ankle boot"];

const PACKED: &[u8] = include_bytes!("../../static/photos/fashion-mnist-1.bin");
const LABELS: usize = (POOL + TESTS) * SIDE * SIDE;
const CONSISTENCIES: usize = LABELS + POOL + TESTS;

static INSTALLED: OnceLock<Collection> = OnceLock::new();

/// The images, with their labels and consistencies.
pub struct Collection(Vec<u8>);

impl Collection {
    /// The collection, which in a browser is there only once it has been installed.
    pub fn get() -> Option<&'static Self> {
        #[cfg(not(target_arch = "wasm32"))]
        if INSTALLED.get().is_none() {
            Self::install(miniz_oxide::inflate::decompress_to_vec_zlib(PACKED).ok()?);
        }
        INSTALLED.get()
    }

    /// Takes the file's unpacked content, and tells whether that is whole.
    pub fn install(bytes: Vec<u8>) -> bool {
        (bytes.len() == UNPACKED_BYTES).then(|| INSTALLED.get_or_init(|| Self(bytes))).is_some()
    }

    /// All of it, unpacked.
    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    /// The share of independent networks that get a test image right.
    pub fn consistency(&self, test: usize) -> f32 {
        f32::from(self.0[CONSISTENCIES + test]) / f32::from(JUDGES)
    }

    pub(super) fn image(&self, index: usize) -> Image {
        Image::from_bytes(&self.0[index * SIDE * SIDE..][..SIDE * SIDE])
    }

    pub(super) fn label(&self, index: usize) -> usize {
        self.0[LABELS + index].into()
    }
}
