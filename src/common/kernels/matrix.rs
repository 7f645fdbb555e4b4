//! A row-major matrix whose rows are padded with zeros to whole SIMD tiles.

use nalgebra::DMatrix;
use wide::f32x4;

/// Numbers in one SIMD vector.
pub const LANES: usize = 4;
/// Numbers in one [`Tile`].
pub const TILE: usize = 3 * LANES;
/// Three vectors: two rows of these, with their operands, fill wasm's registers on x86.
pub type Tile = [f32x4; 3];
/// A tile of zeros.
pub const ZERO_TILE: Tile = [f32x4::ZERO; 3];

const LEAST_BLENDED: f32 = 1e-30;

/// An `f32` matrix that can be read by number, by vector or by tile.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Matrix {
    rows: usize,
    columns: usize,
    stride: usize,
    tiles: Vec<Tile>,
}

impl Matrix {
    /// A matrix of zeros.
    pub fn zeros(rows: usize, columns: usize) -> Self {
        let stride = columns.div_ceil(TILE).max(1);
        Self { rows, columns, stride, tiles: vec![ZERO_TILE; rows * stride] }
    }

    /// A matrix whose rows `fill` writes, starting from zeros.
    pub fn from_rows(rows: usize, columns: usize, mut fill: impl FnMut(usize, &mut [f32])) -> Self {
        let mut matrix = Self::zeros(rows, columns);
        (0..rows).for_each(|row| fill(row, matrix.row_mut(row)));
        matrix
    }

    /// Takes another shape, for working memory. What it then holds means nothing.
    pub(crate) fn reshape(&mut self, rows: usize, columns: usize) {
        (self.rows, self.columns, self.stride) = (rows, columns, columns.div_ceil(TILE).max(1));
        self.tiles.resize(rows * self.stride, ZERO_TILE);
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
        &bytemuck::cast_slice(self.lanes(row))[..self.columns]
    }

    /// One row, without padding.
    pub fn row_mut(&mut self, row: usize) -> &mut [f32] {
        let columns = self.columns;
        &mut bytemuck::cast_slice_mut(self.lanes_mut(row))[..columns]
    }

    /// The tiles in a row.
    pub(crate) fn stride(&self) -> usize {
        self.stride
    }

    pub(crate) fn tiles(&self, row: usize) -> &[Tile] {
        &self.tiles[row * self.stride..][..self.stride]
    }

    pub(crate) fn tiles_mut(&mut self, row: usize) -> &mut [Tile] {
        &mut self.tiles[row * self.stride..][..self.stride]
    }

    pub(crate) fn lanes(&self, row: usize) -> &[f32x4] {
        self.tiles(row).as_flattened()
    }

    pub(crate) fn lanes_mut(&mut self, row: usize) -> &mut [f32x4] {
        self.tiles_mut(row).as_flattened_mut()
    }

    /// Puts this in place of the zeros that pad each row.
    pub(crate) fn pad(&mut self, value: f32) {
        let columns = self.columns;
        (0..self.rows).for_each(|row| bytemuck::cast_slice_mut(self.lanes_mut(row))[columns..].fill(value));
    }

    pub(crate) fn all(&self) -> &[Tile] {
        &self.tiles
    }

    pub(crate) fn all_mut(&mut self) -> &mut [Tile] {
        &mut self.tiles
    }

    pub(crate) fn add(&mut self, other: &Self) {
        self.tiles.iter_mut().zip(&other.tiles).for_each(|(tile, &other)| add_tile(tile, other));
    }

    /// Becomes `own` times itself plus `factor` times another. What keeps shrinking ends at zero, since subnormal
    /// numbers are slow.
    pub(crate) fn blend(&mut self, own: f32, factor: f32, other: &Self) {
        let [own, factor, least] = [own, factor, LEAST_BLENDED].map(f32x4::splat);
        for (value, &other) in self.tiles.as_flattened_mut().iter_mut().zip(other.tiles.as_flattened()) {
            let sum = own * *value + factor * other;
            *value = sum.abs().simd_lt(least).select(f32x4::ZERO, sum);
        }
    }

    /// Adds this to a sum of the same shape that is kept in `f64`.
    pub(crate) fn add_to(&self, sum: &mut DMatrix<f64>) {
        // nalgebra stores columns.
        let sum = sum.as_mut_slice();
        for row in 0..self.rows {
            for (column, &value) in sum.chunks_exact_mut(self.rows).zip(self.row(row)) {
                column[row] += f64::from(value);
            }
        }
    }

    /// A plain `fill` becomes a call out of wasm, which costs more than a small matrix does.
    pub(crate) fn clear(&mut self) {
        let zero = std::hint::black_box(f32x4::ZERO);
        self.tiles.iter_mut().for_each(|tile| *tile = [zero; 3]);
    }
}

/// `tile += other`.
#[inline(always)]
pub fn add_tile(tile: &mut Tile, other: Tile) {
    *tile = std::array::from_fn(|lane| tile[lane] + other[lane]);
}

/// `sum + factor · tile`.
#[inline(always)]
pub fn multiply_add(sum: Tile, factor: f32x4, tile: &Tile) -> Tile {
    std::array::from_fn(|lane| sum[lane] + factor * tile[lane])
}

/// `target += factor · source`.
pub fn add_scaled(target: &mut [Tile], factor: f32, source: &[Tile]) {
    let factor = f32x4::splat(factor);
    for (target, source) in target.iter_mut().zip(source) {
        *target = multiply_add(*target, factor, source);
    }
}

/// Multiplies every number by `factor`.
pub fn scale(values: &mut [Tile], factor: f32) {
    let factor = f32x4::splat(factor);
    values.as_flattened_mut().iter_mut().for_each(|value| *value *= factor);
}

/// The inner product.
pub fn dot(left: &[Tile], right: &[Tile]) -> f32 {
    let mut sums = ZERO_TILE;
    for (left, right) in left.iter().zip(right) {
        sums = std::array::from_fn(|lane| sums[lane] + left[lane] * right[lane]);
    }
    total(sums[0] + sums[1] + sums[2])
}

/// The sum of a vector's lanes, in one fixed order on every platform.
pub fn total(lanes: f32x4) -> f32 {
    let [a, b, c, d] = lanes.to_array();
    (a + b) + (c + d)
}

/// The largest magnitude, or NaN if any number is not finite.
pub fn largest(values: &[f32x4]) -> f32 {
    let (mut most, mut poison) = (f32x4::ZERO, f32x4::ZERO);
    for &value in values {
        most = most.fast_max(value.abs());
        poison += value * f32x4::ZERO;
    }
    most.fast_reduce_max() + total(poison)
}
