//! The dense `f32` matrix of both models, and the element-wise arithmetic on it.
//!
//! It is row-major, and each row is padded with zeros to a multiple of twelve numbers, which make one [`Tile`] of three
//! SIMD vectors. So no loop needs a scalar tail, and the padding adds nothing to a sum.

use nalgebra::DMatrix;
use wide::f32x4;

use super::simd::sum_lanes;

/// Numbers in one SIMD vector.
pub const LANES: usize = 4;
/// Numbers in one [`Tile`].
pub const TILE: usize = 3 * LANES;
/// Three SIMD vectors. The sums for two rows of a product, with their operands, then just fill wasm's registers on x86.
pub type Tile = [f32x4; 3];
/// A tile of zeros.
pub const ZERO_TILE: Tile = [f32x4::ZERO; 3];

/// [`Matrix::scale_and_add`] rounds smaller magnitudes to zero, well before they become subnormal.
const FLUSH_TO_ZERO_BELOW: f32 = 1e-30;

/// An `f32` matrix whose rows can be read as numbers, as SIMD vectors or as tiles.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Matrix {
    rows: usize,
    columns: usize,
    tiles_per_row: usize,
    tiles: Vec<Tile>,
}

fn tiles_to_hold(columns: usize) -> usize {
    columns.div_ceil(TILE).max(1)
}

impl Matrix {
    /// A matrix of zeros.
    pub fn zeros(rows: usize, columns: usize) -> Self {
        let tiles_per_row = tiles_to_hold(columns);
        Self { rows, columns, tiles_per_row, tiles: vec![ZERO_TILE; rows * tiles_per_row] }
    }

    /// A matrix whose rows `fill` writes. It is given each row's index, and the row as zeros.
    pub fn from_rows(rows: usize, columns: usize, mut fill: impl FnMut(usize, &mut [f32])) -> Self {
        let mut matrix = Self::zeros(rows, columns);
        for row in 0..rows {
            fill(row, matrix.row_mut(row));
        }
        matrix
    }

    /// A single row of ones. Its padding is zero, so it also serves as a mask of the real columns.
    pub(crate) fn row_of_ones(columns: usize) -> Self {
        Self::from_rows(1, columns, |_, row| row.fill(1.0))
    }

    /// Changes the shape and reuses the allocation. Every entry, the padding too, is then arbitrary.
    pub(crate) fn reshape(&mut self, rows: usize, columns: usize) {
        self.rows = rows;
        self.columns = columns;
        self.tiles_per_row = tiles_to_hold(columns);
        self.tiles.resize(rows * self.tiles_per_row, ZERO_TILE);
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns, without padding.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// One row, without padding.
    pub fn row(&self, row: usize) -> &[f32] {
        &bytemuck::cast_slice(self.simd_row(row))[..self.columns]
    }

    /// One row, without padding.
    pub fn row_mut(&mut self, row: usize) -> &mut [f32] {
        let columns = self.columns;
        &mut bytemuck::cast_slice_mut(self.simd_row_mut(row))[..columns]
    }

    pub(crate) fn tiles_per_row(&self) -> usize {
        self.tiles_per_row
    }

    /// One row as tiles, with its padding.
    pub(crate) fn tiles(&self, row: usize) -> &[Tile] {
        &self.tiles[row * self.tiles_per_row..][..self.tiles_per_row]
    }

    pub(crate) fn tiles_mut(&mut self, row: usize) -> &mut [Tile] {
        &mut self.tiles[row * self.tiles_per_row..][..self.tiles_per_row]
    }

    /// One row as SIMD vectors, with its padding.
    pub(crate) fn simd_row(&self, row: usize) -> &[f32x4] {
        self.tiles(row).as_flattened()
    }

    pub(crate) fn simd_row_mut(&mut self, row: usize) -> &mut [f32x4] {
        self.tiles_mut(row).as_flattened_mut()
    }

    /// Every tile, row after row.
    pub(crate) fn all_tiles(&self) -> &[Tile] {
        &self.tiles
    }

    pub(crate) fn all_tiles_mut(&mut self) -> &mut [Tile] {
        &mut self.tiles
    }

    /// Overwrites the padding of every row, for a loop in which zero is not the neutral value.
    pub(crate) fn fill_padding(&mut self, value: f32) {
        let columns = self.columns;
        for row in 0..self.rows {
            bytemuck::cast_slice_mut(self.simd_row_mut(row))[columns..].fill(value);
        }
    }

    /// Copies a matrix of the same shape, without allocating.
    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.tiles.copy_from_slice(&other.tiles);
    }

    /// `self += other`.
    pub(crate) fn add(&mut self, other: &Self) {
        for (tile, &other) in self.tiles.iter_mut().zip(&other.tiles) {
            add_tile(tile, other);
        }
    }

    /// `self = own_factor · self + other_factor · other`, as in momentum and weight decay.
    ///
    /// Under those an entry can shrink for ever, and subnormal numbers are slow. So tiny results become zero.
    pub(crate) fn scale_and_add(&mut self, own_factor: f32, other_factor: f32, other: &Self) {
        let own_factor = f32x4::splat(own_factor);
        let other_factor = f32x4::splat(other_factor);
        let threshold = f32x4::splat(FLUSH_TO_ZERO_BELOW);
        for (value, &other) in self.tiles.as_flattened_mut().iter_mut().zip(other.tiles.as_flattened()) {
            let sum = own_factor * *value + other_factor * other;
            *value = sum.abs().simd_lt(threshold).select(f32x4::ZERO, sum);
        }
    }

    /// `sum += self`, for a sum of the same shape in double precision.
    pub(crate) fn add_to(&self, sum: &mut DMatrix<f64>) {
        let column_major = sum.as_mut_slice();
        for row in 0..self.rows {
            for (column, &value) in column_major.chunks_exact_mut(self.rows).zip(self.row(row)) {
                column[row] += f64::from(value);
            }
        }
    }

    /// Sets every entry to zero.
    pub(crate) fn clear(&mut self) {
        // A visible zero would become a `memset`, and that call out of wasm costs more than a small matrix does.
        let zero = std::hint::black_box(f32x4::ZERO);
        for tile in &mut self.tiles {
            *tile = [zero; 3];
        }
    }
}

/// `tile += other`.
#[inline(always)]
pub fn add_tile(tile: &mut Tile, other: Tile) {
    *tile = std::array::from_fn(|k| tile[k] + other[k]);
}

/// `sum + factor · tile`.
#[inline(always)]
pub fn multiply_add(sum: Tile, factor: f32x4, tile: &Tile) -> Tile {
    std::array::from_fn(|k| sum[k] + factor * tile[k])
}

/// `target += factor · source`.
pub fn add_scaled(target: &mut [Tile], factor: f32, source: &[Tile]) {
    let factor = f32x4::splat(factor);
    for (target, source) in target.iter_mut().zip(source) {
        *target = multiply_add(*target, factor, source);
    }
}

/// `values *= factor`.
pub fn scale(values: &mut [Tile], factor: f32) {
    let factor = f32x4::splat(factor);
    for value in values.as_flattened_mut() {
        *value *= factor;
    }
}

/// The inner product, over the length of the shorter operand.
pub fn dot(left: &[Tile], right: &[Tile]) -> f32 {
    let mut sums = ZERO_TILE;
    for (left, right) in left.iter().zip(right) {
        sums = std::array::from_fn(|k| sums[k] + left[k] * right[k]);
    }
    sum_lanes(sums[0] + sums[1] + sums[2])
}

/// The largest magnitude, or NaN if any number is not finite.
pub fn max_abs(values: &[f32x4]) -> f32 {
    let mut largest = f32x4::ZERO;
    // `fast_max` can drop a NaN. But x·0 is NaN for an infinite or NaN x, and 0 for any other.
    let mut nan_or_zero = f32x4::ZERO;
    for &value in values {
        largest = largest.fast_max(value.abs());
        nan_or_zero += value * f32x4::ZERO;
    }
    largest.fast_reduce_max() + sum_lanes(nan_or_zero)
}
