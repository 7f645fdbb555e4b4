//! All the inner products between two sets of vectors, or within one set (its Gram matrix).
//!
//! The vectors are the rows of a [`RaggedMatrix`], whose trailing zeros are skipped. Twelve vectors at a time are
//! transposed into a panel, so that the ordinary matrix-product kernel can do the work.
//!
//! A *tile* is twelve neighbouring numbers of a matrix's row, as three SIMD vectors.

use std::ops::Range;

use super::matrix::{Matrix, TILE, Tile};
use super::panel_matrix::{PanelMatrix, two_rows_times_panel};
use super::ragged_matrix::RaggedMatrix;

/// `left · rightᵀ`, for a `left` with an even number of rows.
pub fn inner_products(left: &RaggedMatrix, right: &RaggedMatrix) -> Matrix {
    let mut products = Matrix::zeros(left.matrix().rows(), right.matrix().rows());
    for (tile, transposed) in transposed_panels(right).enumerate() {
        for row in (0..products.rows()).step_by(2) {
            let [upper, lower] = transposed.products_with_two_rows(left, row);
            products.tiles_mut(row)[tile] = upper;
            products.tiles_mut(row + 1)[tile] = lower;
        }
    }
    products
}

/// `vectors · vectorsᵀ`. It is symmetric, so one triangle is computed and then mirrored.
pub fn gram_matrix(vectors: &RaggedMatrix) -> PanelMatrix {
    let count = vectors.matrix().rows();
    let mut gram = PanelMatrix::zeros(count, count);
    for transposed in transposed_panels(vectors) {
        let end = transposed.source_rows.end;
        for upper_row in (0..end).step_by(2) {
            let tiles = transposed.products_with_two_rows(vectors, upper_row);
            for (row, tile) in (upper_row..end).zip(tiles) {
                let products: [f32; TILE] = bytemuck::cast(tile);
                for (column, product) in transposed.source_rows.clone().zip(products) {
                    gram.set(row, column, product);
                    gram.set(column, row, product);
                }
            }
        }
    }
    gram
}

/// Up to [`TILE`] consecutive rows of a matrix, stored as the columns of one panel.
struct TransposedPanel {
    source_rows: Range<usize>,
    columns: PanelMatrix,
}

fn transposed_panels(vectors: &RaggedMatrix) -> impl Iterator<Item = TransposedPanel> {
    let count = vectors.matrix().rows();
    (0..count).step_by(TILE).map(move |start| TransposedPanel::new(vectors, start..count.min(start + TILE)))
}

impl TransposedPanel {
    fn new(vectors: &RaggedMatrix, source_rows: Range<usize>) -> Self {
        let longest = source_rows.clone().map(|row| vectors.row(row).len()).max().unwrap_or_default();
        let mut columns = PanelMatrix::zeros(longest, TILE);
        for (column, source_row) in source_rows.clone().enumerate() {
            for (coordinate, &value) in vectors.row(source_row).iter().enumerate() {
                columns.set(coordinate, column, value);
            }
        }
        Self { source_rows, columns }
    }

    /// The panel's inner products with one row of `vectors` and with the next. The very last row is paired with itself.
    ///
    /// Browsers switch to a function's optimised code only between calls. Inlined into its long-running caller, this
    /// would run ten times slower in a new worker.
    #[inline(never)]
    fn products_with_two_rows(&self, vectors: &RaggedMatrix, upper_row: usize) -> [Tile; 2] {
        let matrix = vectors.matrix();
        let lower_row = (upper_row + 1).min(matrix.rows() - 1);
        let length = vectors.row(upper_row).len().max(vectors.row(lower_row).len());
        two_rows_times_panel(&matrix.row(upper_row)[..length], matrix.row(lower_row), self.columns.panel(0))
    }
}
