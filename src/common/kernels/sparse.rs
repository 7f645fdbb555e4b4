//! The matrix product for a left operand that is mostly zeros, as a gradient is under a ReLU or on a small batch.
//!
//! The operand stays dense in memory. One pass makes bit masks of its nonzero entries. Each row of the product is then
//! the sum of only those rows of the right operand that the masks select.
//!
//! A *tile* is twelve neighbouring numbers of a matrix's row, as three SIMD vectors.

use std::array::from_fn;

use wide::f32x4;

use super::matrix::{LANES, Matrix, TILE, Tile, ZERO_TILE, multiply_add};
use super::panel_matrix::PanelMatrix;
use super::simd::set_bits;

/// How many tiles one `u64` mask can cover.
const TILES_PER_MASK: usize = u64::BITS as usize / TILE;

/// The working memory of the product.
#[derive(Default)]
pub struct SparseProduct {
    /// Row by row, one bit for each entry of the left operand, which is set if the entry is not zero.
    masks: Vec<u64>,
}

impl SparseProduct {
    /// Computes `left · right`, for a square `right`. `store` gets each tile of `out` and that of the product, so that
    /// it can assign or accumulate.
    pub fn multiply(&mut self, left: &Matrix, right: &PanelMatrix, out: &mut Matrix, store: impl Fn(&mut Tile, Tile)) {
        if left.tiles_per_row() == 2 {
            // Chen et al.'s heatmaps have this size. A row's sums fit in the registers, and storing masks would show.
            let panels = [right.panel(0), right.panel(1)];
            let (left_rows, _) = left.all_tiles().as_chunks::<2>();
            let (out_rows, _) = out.all_tiles_mut().as_chunks_mut();
            for (row, [first_tile, second_tile]) in left_rows.iter().zip(out_rows) {
                let sums = add_selected_rows([ZERO_TILE; 2], bytemuck::cast_slice(row), nonzero_mask(row), panels);
                store(first_tile, sums[0]);
                store(second_tile, sums[1]);
            }
            return;
        }

        self.masks.clear();
        for row in left.all_tiles().chunks_exact(left.tiles_per_row()) {
            self.masks.extend(row.chunks(TILES_PER_MASK).map(nonzero_mask));
        }
        // Three panels at a time, whose sums fill the registers, share each scan of the masks.
        for first_panel in (0..left.tiles_per_row()).step_by(3) {
            match left.tiles_per_row() - first_panel {
                1 => self.multiply_panels::<1>(left, right, first_panel, out, &store),
                2 => self.multiply_panels::<2>(left, right, first_panel, out, &store),
                _ => self.multiply_panels::<3>(left, right, first_panel, out, &store),
            }
        }
    }

    /// The nonzero entries of the last left operand, counted from its masks. It must have had over two tiles in a row.
    pub fn nonzero_count(&self) -> usize {
        self.masks.iter().map(|mask| mask.count_ones() as usize).sum()
    }

    /// The product's columns in `N` consecutive panels.
    fn multiply_panels<const N: usize>(
        &self,
        left: &Matrix,
        right: &PanelMatrix,
        first_panel: usize,
        out: &mut Matrix,
        store: impl Fn(&mut Tile, Tile),
    ) {
        let panels: [_; N] = from_fn(|index| right.panel(first_panel + index));
        let masks_per_row = left.tiles_per_row().div_ceil(TILES_PER_MASK);
        for (row, masks) in self.masks.chunks_exact(masks_per_row).enumerate() {
            let factors = left.row(row);
            let mut sums = [ZERO_TILE; N];
            let mask_starts = (0..).step_by(TILES_PER_MASK * TILE);
            for (start, &mask) in mask_starts.zip(masks).filter(|(_, mask)| **mask != 0) {
                sums = add_selected_rows(sums, &factors[start..], mask, panels.map(|panel| &panel[start..]));
            }
            let out_tiles = &mut out.tiles_mut(row)[first_panel..][..N];
            for (tile, sum) in out_tiles.iter_mut().zip(sums) {
                store(tile, sum);
            }
        }
    }
}

/// A mask whose bit k is set if the k-th number of these tiles is not zero.
#[inline(always)]
fn nonzero_mask(tiles: &[Tile]) -> u64 {
    let tile_mask =
        |tile: &Tile| tile.iter().rfold(0, |mask, &vector| mask << LANES | vector.simd_ne(f32x4::ZERO).to_bitmask());
    tiles.iter().rfold(0, |mask, tile| mask << TILE | u64::from(tile_mask(tile)))
}

/// For each set bit k of the mask, adds `factors[k]` times row k of each panel to that panel's sum.
#[inline(always)]
fn add_selected_rows<const N: usize>(sums: [Tile; N], factors: &[f32], mask: u64, panels: [&[Tile]; N]) -> [Tile; N] {
    // Once all the slices visibly have one length, a single bounds check serves them all.
    let length = panels[0].len();
    let factors = &factors[..length];
    let panels = panels.map(|panel| &panel[..length]);
    set_bits(mask).fold(sums, |sums, row| {
        from_fn(|panel| multiply_add(sums[panel], f32x4::splat(factors[row]), &panels[panel][row]))
    })
}
