//! The matrix product for a left operand that is mostly zeros, as under a ReLU or in a small batch.

use wide::f32x4;

use super::matrix::{LANES, Matrix, TILE, Tile, ZERO_TILE, multiply_add};
use super::panels::Panels;

/// The whole tiles whose bits fit in a word.
const WORD_TILES: usize = u64::BITS as usize / TILE;

/// The product's working memory.
#[derive(Default)]
pub struct SparseProduct {
    /// Row by row, one bit for each entry of the left operand that is not zero.
    words: Vec<u64>,
}

impl SparseProduct {
    /// `out = left · right`, for a square `right`.
    pub fn multiply(&mut self, left: &Matrix, right: &Panels, out: &mut Matrix) {
        let panels = left.tiles(0).len();
        self.words.clear();
        for row in left.all().chunks_exact(panels) {
            self.words.extend(row.chunks(WORD_TILES).map(nonzero_bits));
        }
        for first in (0..panels).step_by(2) {
            // A last panel without a partner is paired with itself.
            let second = (first + 1).min(panels - 1);
            let pair = [right.panel(first), right.panel(second)];
            let rows = left.all().chunks_exact(panels).zip(self.words.chunks_exact(panels.div_ceil(WORD_TILES)));
            for ((row, words), out) in rows.zip(out.all_mut().chunks_exact_mut(panels)) {
                [out[first], out[second]] = two_panels(&bytemuck::cast_slice(row)[..right.rows()], words, pair);
            }
        }
    }
}

/// One bit for each number, the first lowest.
#[inline(always)]
fn nonzero_bits(tiles: &[Tile]) -> u64 {
    let bits =
        |tile: &Tile| tile.iter().rfold(0, |bits, lanes| bits << LANES | lanes.simd_ne(f32x4::ZERO).to_bitmask());
    tiles.iter().rfold(0, |word, tile| word << TILE | u64::from(bits(tile)))
}

/// One row times two panels, over the entries that `words` marks.
#[inline(always)]
fn two_panels(row: &[f32], words: &[u64], pair: [&[Tile]; 2]) -> [Tile; 2] {
    let mut sums = [ZERO_TILE; 2];
    for (start, &(mut word)) in (0..).step_by(WORD_TILES * TILE).zip(words) {
        while word != 0 {
            let k = start + word.trailing_zeros() as usize;
            let factor = f32x4::splat(row[k]);
            sums = [0, 1].map(|side| multiply_add(sums[side], factor, &pair[side][k]));
            word &= word - 1;
        }
    }
    sums
}
