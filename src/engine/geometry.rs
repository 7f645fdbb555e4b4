//! The inner products of the patches and the initial filters: all that training needs to know of them.

use nalgebra::DMatrix;

use super::matrix::{Matrix, TILE, Tile};
use super::product::{Panels, two_rows};

/// A problem's vectors, reduced to their inner products.
#[derive(Clone, Debug)]
pub struct Geometry {
    /// G = X·Xᵀ.
    pub(super) gram: Panels,
    /// Z₀ = W₀·Xᵀ.
    pub(super) start: Matrix,
    /// W₀·W₀ᵀ, over the coordinates that noise reaches.
    pub(super) filter_gram: DMatrix<f64>,
    /// The leading patches that are unit vectors orthogonal to all noise.
    pub(super) noiseless: usize,
}

impl Geometry {
    /// Reduces explicit vectors, one a row. The first `noiseless` patches must be the first unit vectors.
    ///
    /// Trailing zeros are skipped, so triangular input costs a third as much.
    pub fn new(filters: &Matrix, patches: &Matrix, noiseless: usize) -> Self {
        let count = patches.rows();
        let rows: Vec<&[f32]> = (0..count).map(|row| trimmed(patches.row(row))).collect();
        let mut gram = Panels::zeros(count, count);
        let mut start = Matrix::zeros(filters.rows(), count);
        for (index, group) in rows.chunks(TILE).enumerate() {
            let mut packed = Panels::zeros(longest(group), TILE);
            for (column, vector) in group.iter().enumerate() {
                vector.iter().enumerate().for_each(|(row, &value)| packed.set(row, column, value));
            }
            let times_group = |matrix: &Matrix, row: usize, length: usize| {
                let next = (row + 1).min(matrix.rows() - 1);
                two_rows(&matrix.row(row)[..length], matrix.row(next), packed.panel(0))
            };
            for row in (0..filters.rows()).step_by(2) {
                let length = longest(&[trimmed(filters.row(row)), trimmed(filters.row(row + 1))]);
                let [first, second] = times_group(filters, row, length);
                start.tiles_mut(row)[index] = first;
                start.tiles_mut(row + 1)[index] = second;
            }
            let columns = index * TILE..index * TILE + group.len();
            for (pair, vectors) in rows[..columns.end].chunks(2).enumerate() {
                let products = times_group(patches, 2 * pair, longest(vectors));
                for (row, tile) in (2 * pair..columns.end).zip(products) {
                    for (column, value) in columns.clone().zip(bytemuck::cast::<Tile, [f32; TILE]>(tile)) {
                        gram.set(row, column, value);
                        gram.set(column, row, value);
                    }
                }
            }
        }
        let reach = (0..filters.rows()).map(|row| trimmed(filters.row(row)).len()).max().unwrap_or_default();
        let noisy = DMatrix::from_fn(filters.rows(), reach.saturating_sub(noiseless), |row, column| {
            f64::from(filters.row(row)[noiseless + column])
        });
        Self { gram, start, filter_gram: &noisy * noisy.transpose(), noiseless }
    }

    /// The number of distinct patches.
    pub fn patches(&self) -> usize {
        self.start.columns()
    }

    /// The inner product of two patches.
    pub fn product(&self, first: usize, second: usize) -> f32 {
        self.gram.get(first, second)
    }

    /// One panel of G, row by row, with zeros on the diagonal.
    pub(super) fn off_diagonal(&self, panel: usize) -> impl Iterator<Item = Tile> {
        self.gram.panel(panel).iter().enumerate().map(move |(row, &tile)| {
            let mut tile = tile;
            if row / TILE == panel {
                bytemuck::cast_mut::<Tile, [f32; TILE]>(&mut tile)[row % TILE] = 0.0;
            }
            tile
        })
    }
}

fn trimmed(vector: &[f32]) -> &[f32] {
    &vector[..vector.iter().rposition(|&value| value != 0.0).map_or(0, |last| last + 1)]
}

fn longest(vectors: &[&[f32]]) -> usize {
    vectors.iter().map(|vector| vector.len()).max().unwrap_or_default()
}
