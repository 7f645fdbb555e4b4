//! The matrix product for a left operand that is mostly zeros, as under a ReLU or in a small batch.

use std::array::from_fn;

use wide::f32x4;

use super::lanes::set_bits;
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
    /// Gives `store` each tile of `out` with that of `left · right`, for a square `right`.
    pub fn multiply(&mut self, left: &Matrix, right: &Panels, out: &mut Matrix, store: impl Fn(&mut Tile, Tile)) {
        if left.stride() == 2 {
            // So few patches are Chen et al.'s own case. One pass takes them all, and any bookkeeping would show.
            let pair = [right.panel(0), right.panel(1)];
            for (row, [first, second]) in left.all().as_chunks::<2>().0.iter().zip(out.all_mut().as_chunks_mut().0) {
                let sums = add_rows([ZERO_TILE; 2], bytemuck::cast_slice(row), nonzero_bits(row), pair);
                store(first, sums[0]);
                store(second, sums[1]);
            }
            return;
        }
        self.words.clear();
        for row in left.all().chunks_exact(left.stride()) {
            self.words.extend(row.chunks(WORD_TILES).map(nonzero_bits));
        }
        for first in (0..left.stride()).step_by(3) {
            match left.stride() - first {
                1 => self.multiply_panels::<1>(left, right, first, out, &store),
                2 => self.multiply_panels::<2>(left, right, first, out, &store),
                _ => self.multiply_panels::<3>(left, right, first, out, &store),
            }
        }
    }

    /// How many entries of the last long operand were not zero.
    pub fn entries(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    fn multiply_panels<const N: usize>(
        &self,
        left: &Matrix,
        right: &Panels,
        first: usize,
        out: &mut Matrix,
        store: impl Fn(&mut Tile, Tile),
    ) {
        let panels: [_; N] = from_fn(|index| right.panel(first + index));
        for (row, words) in self.words.chunks_exact(left.stride().div_ceil(WORD_TILES)).enumerate() {
            let (mut sums, factors) = ([ZERO_TILE; N], left.row(row));
            for (start, &word) in (0..).step_by(WORD_TILES * TILE).zip(words).filter(|(_, word)| **word != 0) {
                sums = add_rows(sums, &factors[start..], word, panels.map(|panel| &panel[start..]));
            }
            out.tiles_mut(row)[first..][..N].iter_mut().zip(sums).for_each(|(out, sum)| store(out, sum));
        }
    }
}

/// One bit for each number that is not zero, the first lowest.
#[inline(always)]
fn nonzero_bits(tiles: &[Tile]) -> u64 {
    let bits =
        |tile: &Tile| tile.iter().rfold(0, |bits, &lanes| bits << LANES | lanes.simd_ne(f32x4::ZERO).to_bitmask());
    tiles.iter().rfold(0, |word, tile| word << TILE | u64::from(bits(tile)))
}

/// Adds the panels' rows that `word` marks, each times its factor.
#[inline(always)]
fn add_rows<const N: usize>(sums: [Tile; N], factors: &[f32], word: u64, panels: [&[Tile]; N]) -> [Tile; N] {
    // With one length, one check of the index serves them all.
    let length = panels[0].len();
    let (factors, panels) = (&factors[..length], panels.map(|panel| &panel[..length]));
    set_bits(word).fold(sums, |sums, row| {
        from_fn(|panel| multiply_add(sums[panel], f32x4::splat(factors[row]), &panels[panel][row]))
    })
}
