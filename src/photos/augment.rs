//! Data augmentation for photos: random crops and mirrorings, followed by Cutout, CutMix or Mixup.
//!
//! Drawing a batch's random choices is kept apart from applying them. So a figure can draw the choices again to show
//! what the network saw, and a test can replay those of PyTorch.

use std::f64::consts::FRAC_PI_2;
use std::ops::Range;

use rand::RngExt;
use rand::seq::SliceRandom;

use super::image::{Image, SIDE};
use crate::common::random::Generator;

/// A training method's way of changing images.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Augmentation {
    /// It leaves them as they are.
    Plain,
    /// It sets a square of this side to zero in each.
    Cutout(usize),
    /// It pastes a square into each from another of the batch. The whole batch has the same square.
    CutMix,
    /// It takes a convex combination of each with another of the batch, with this weight on its own.
    Mixup(f32),
}

/// All the random choices for one batch.
pub struct BatchAugmentation {
    /// Each image's shift. It is empty if images are not shifted.
    pub shifts: Vec<Shift>,
    /// What the method does after the shifts.
    pub mixing: MethodChoices,
}

/// A random crop of an image that is padded with black, perhaps after mirroring it.
#[derive(Clone, Copy)]
pub struct Shift {
    /// Whether left and right are exchanged first.
    pub is_mirrored: bool,
    /// How many rows below each pixel its source is.
    pub down: isize,
    /// How many columns to the right of each pixel its source is.
    pub right: isize,
}

/// An [`Augmentation`]'s choices for one batch. Each list has an entry for each image.
pub enum MethodChoices {
    /// There are none.
    Plain,
    /// Each image's hole.
    Cutout(Vec<Square>),
    /// One square for the batch.
    CutMix {
        /// What is pasted.
        square: Square,
        /// The index in the batch of the image that each takes it from.
        partners: Vec<usize>,
    },
    /// One weight for the batch.
    Mixup {
        /// The weight on each image itself.
        lambda: f32,
        /// The index in the batch of the image that each is mixed with.
        partners: Vec<usize>,
    },
}

/// The image that another is mixed with.
#[derive(Clone, Copy)]
pub struct Partner {
    /// Its index in the batch.
    pub index: usize,
    /// The weight of its label.
    pub weight: f32,
}

/// A square of pixels, clipped to the image.
#[derive(Clone)]
pub struct Square {
    /// From the top.
    pub rows: Range<usize>,
    /// From the left.
    pub columns: Range<usize>,
}

impl Square {
    /// The square of this side around a pixel.
    pub fn around(row: usize, column: usize, side: usize) -> Self {
        let clipped = |centre: usize| centre.saturating_sub(side / 2)..SIDE.min(centre + side - side / 2);
        Self { rows: clipped(row), columns: clipped(column) }
    }

    fn random(side: usize, generator: &mut Generator) -> Self {
        let row = generator.random_range(0..SIDE);
        let column = generator.random_range(0..SIDE);
        Self::around(row, column, side)
    }

    /// The fraction of an image that it covers.
    pub fn area_fraction(&self) -> f32 {
        (self.rows.len() * self.columns.len()) as f32 / (SIDE * SIDE) as f32
    }

    /// Copies what it covers from one image to another.
    pub fn paste(&self, source: &Image, target: &mut Image) {
        for row in self.rows.clone() {
            target.row_mut(row)[self.columns.clone()].copy_from_slice(&source.row(row)[self.columns.clone()]);
        }
    }

    /// Sets what it covers to zero, which is the data set's mean brightness.
    fn erase(&self, image: &mut Image) {
        for row in self.rows.clone() {
            image.row_mut(row)[self.columns.clone()].fill(0.0);
        }
    }
}

impl MethodChoices {
    /// Draws the choices for a batch of this size.
    pub(super) fn draw(augmentation: Augmentation, batch_size: usize, generator: &mut Generator) -> Self {
        match augmentation {
            Augmentation::Plain => Self::Plain,
            Augmentation::Cutout(side) => {
                Self::Cutout((0..batch_size).map(|_| Square::random(side, generator)).collect())
            }
            Augmentation::CutMix => {
                // The squared sine of a uniform angle is Beta(½, ½), so the square's area before clipping is too.
                let angle = FRAC_PI_2 * generator.random::<f64>();
                let side = (SIDE as f64 * angle.sin()).round() as usize;
                let square = Square::random(side, generator);
                Self::CutMix { square, partners: random_permutation(batch_size, generator) }
            }
            Augmentation::Mixup(lambda) => Self::Mixup { lambda, partners: random_permutation(batch_size, generator) },
        }
    }
}

fn random_permutation(length: usize, generator: &mut Generator) -> Vec<usize> {
    let mut permutation: Vec<usize> = (0..length).collect();
    permutation.shuffle(generator);
    permutation
}

impl BatchAugmentation {
    /// The partner of the batch's image with this index. An image that is not mixed is its own, with a weight of zero.
    pub fn partner(&self, index: usize) -> Partner {
        match &self.mixing {
            MethodChoices::Plain | MethodChoices::Cutout(_) => Partner { index, weight: 0.0 },
            MethodChoices::CutMix { square, partners } => {
                Partner { index: partners[index], weight: square.area_fraction() }
            }
            MethodChoices::Mixup { lambda, partners } => Partner { index: partners[index], weight: 1.0 - lambda },
        }
    }

    /// Writes the batch's augmented image with this index, from the originals of itself and of its [`Self::partner`].
    pub fn apply(&self, index: usize, original: &Image, partner_original: &Image, image: &mut Image) {
        match self.shifts.get(index) {
            Some(shift) => *image = shift.apply(original),
            None => *image = *original,
        }

        let partner = self.partner(index);
        let shifted_partner;
        let partner_image = match self.shifts.get(partner.index) {
            Some(shift) if partner.weight > 0.0 => {
                shifted_partner = shift.apply(partner_original);
                &shifted_partner
            }
            _ => partner_original,
        };

        match &self.mixing {
            MethodChoices::Plain => {}
            MethodChoices::Cutout(holes) => holes[index].erase(image),
            MethodChoices::CutMix { square, .. } => square.paste(partner_image, image),
            MethodChoices::Mixup { .. } => {
                let pixels = image.padded.as_flattened_mut().iter_mut();
                for (pixel, partner_pixel) in pixels.zip(partner_image.padded.as_flattened()) {
                    *pixel += partner.weight * (partner_pixel - *pixel);
                }
            }
        }
    }
}

impl Shift {
    /// A shift of up to `max_shift` pixels along each axis, mirrored half of the time.
    pub(super) fn draw(max_shift: usize, generator: &mut Generator) -> Self {
        let max_shift = max_shift as i32;
        let is_mirrored = generator.random();
        let down = generator.random_range(-max_shift..=max_shift) as isize;
        let right = generator.random_range(-max_shift..=max_shift) as isize;
        Self { is_mirrored, down, right }
    }

    fn apply(self, source: &Image) -> Image {
        let moved = |index: usize, offset: isize| index.checked_add_signed(offset).filter(|&moved| moved < SIDE);
        let mut image = Image::zeros();
        for row in 0..SIDE {
            let Some(source_row) = moved(row, self.down) else {
                image.row_mut(row).fill(Image::BLACK);
                continue;
            };
            let source_pixels = source.row(source_row);
            for (column, pixel) in image.row_mut(row).iter_mut().enumerate() {
                *pixel = match moved(column, self.right) {
                    Some(source_column) if self.is_mirrored => source_pixels[SIDE - 1 - source_column],
                    Some(source_column) => source_pixels[source_column],
                    None => Image::BLACK,
                };
            }
        }
        image
    }
}
