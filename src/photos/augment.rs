//! What is done to a batch before the network sees it.

use std::f64::consts::FRAC_PI_2;
use std::ops::Range;

use rand::RngExt;
use rand::seq::SliceRandom;

use super::image::{Image, SIDE};
use crate::common::random::Generator;

/// A method's way of changing images.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Augmentation {
    /// It leaves them.
    Plain,
    /// It blanks a square of this side in each.
    Cutout(usize),
    /// It pastes one box for the batch, from a permutation of it.
    CutMix,
    /// It blends each with another, with this weight on its own.
    Mixup(f32),
}

/// Every choice for one batch.
pub struct Changes {
    /// For each image, if they are moved at all.
    pub shifts: Vec<Shift>,
    /// What follows.
    pub mixing: Mixing,
}

/// A random crop.
#[derive(Clone, Copy)]
pub struct Shift {
    /// Whether left and right are exchanged first.
    pub is_mirrored: bool,
    /// The rows and the columns from each pixel to its source.
    pub by: [isize; 2],
}

/// An augmentation's choices. Each list has an entry for each image.
#[allow(missing_docs, reason = "see Augmentation")]
pub enum Mixing {
    Plain,
    Cutout(Vec<Square>),
    CutMix(Square, Vec<usize>),
    Mixup(f32, Vec<usize>),
}

/// Rows and columns within an image.
#[derive(Clone)]
pub struct Square(pub [Range<usize>; 2]);

impl Square {
    /// Around a row and a column, clipped at the edges.
    pub fn new(centre: [usize; 2], side: usize) -> Self {
        Self(centre.map(|centre| centre.saturating_sub(side / 2)..SIDE.min(centre + side - side / 2)))
    }

    /// How much of an image it covers.
    pub fn share(&self) -> f32 {
        (self.0[0].len() * self.0[1].len()) as f32 / (SIDE * SIDE) as f32
    }

    /// Copies what it covers from one image to another.
    pub fn paste(&self, source: &Image, target: &mut Image) {
        let [rows, columns] = self.0.clone();
        rows.for_each(|row| target.row_mut(row)[columns.clone()].copy_from_slice(&source.row(row)[columns.clone()]));
    }
}

impl Changes {
    /// Draws them for `count` images. The shifts have a generator of their own, so that all methods share them.
    pub(super) fn draw(
        augmentation: Augmentation,
        shift: usize,
        count: usize,
        [shifts, random]: &mut [Generator; 2],
    ) -> Self {
        let reach = shift as i32;
        let moved = |_| Shift {
            is_mirrored: shifts.random(),
            by: [(); 2].map(|()| shifts.random_range(-reach..=reach) as isize),
        };
        let square = |random: &mut Generator, side| Square::new([(); 2].map(|()| random.random_range(0..SIDE)), side);
        let others = |random: &mut Generator| {
            let mut others = Vec::from_iter(0..count);
            others.shuffle(random);
            others
        };
        let mixing = match augmentation {
            Augmentation::Plain => Mixing::Plain,
            Augmentation::Cutout(hole) => Mixing::Cutout((0..count).map(|_| square(random, hole)).collect()),
            Augmentation::CutMix => {
                // The squared sine of a uniform angle is Beta(0.5, 0.5).
                let side = (SIDE as f64 * (FRAC_PI_2 * random.random::<f64>()).sin()).round() as usize;
                Mixing::CutMix(square(random, side), others(random))
            }
            Augmentation::Mixup(blend) => Mixing::Mixup(blend, others(random)),
        };
        Self { shifts: (0..if shift > 0 { count } else { 0 }).map(moved).collect(), mixing }
    }

    /// The other image in one of the batch's, and its share of the label. Unmixed, that is itself.
    pub fn other(&self, index: usize) -> (usize, f32) {
        match &self.mixing {
            Mixing::Plain | Mixing::Cutout(_) => (index, 0.0),
            Mixing::CutMix(square, others) => (others[index], square.share()),
            Mixing::Mixup(blend, others) => (others[index], 1.0 - blend),
        }
    }

    /// Writes one of the batch's images, from itself and from its [`Self::other`] as they were.
    pub fn apply(&self, index: usize, [own, other]: [&Image; 2], image: &mut Image) {
        let (other_index, share) = self.other(index);
        match self.shifts.get(index) {
            Some(shift) => *image = shift.apply(own),
            None => *image = *own,
        }
        let shifted = self.shifts.get(other_index).filter(|_| share > 0.0).map(|shift| Box::new(shift.apply(other)));
        let other = shifted.as_deref().unwrap_or(other);
        match &self.mixing {
            Mixing::Plain => {}
            Mixing::Cutout(holes) => {
                let [rows, columns] = holes[index].0.clone();
                rows.for_each(|row| image.row_mut(row)[columns.clone()].fill(0.0));
            }
            Mixing::CutMix(square, _) => square.paste(other, image),
            Mixing::Mixup(..) => {
                let pixels = image.0.as_flattened_mut().iter_mut().zip(other.0.as_flattened());
                pixels.for_each(|(pixel, other)| *pixel += share * (other - *pixel));
            }
        }
    }
}

impl Shift {
    fn apply(self, source: &Image) -> Image {
        let (mut image, within) = (Image::zeros(), |at: usize, by| at.checked_add_signed(by).filter(|at| *at < SIDE));
        for row in 0..SIDE {
            let from = within(row, self.by[0]).map(|row| source.row(row));
            for (column, pixel) in image.row_mut(row).iter_mut().enumerate() {
                let column =
                    within(column, self.by[1]).map(|column| if self.is_mirrored { SIDE - 1 - column } else { column });
                *pixel = from.zip(column).map_or(Image::BLACK, |(from, column)| from[column]);
            }
        }
        image
    }
}
