//! How far a coefficient that is not yet multiplied out can shift the other patches' pre-activations.

use wide::f32x4;

use crate::common::kernels::matrix::{Matrix, Tile, ZERO_TILE};
use crate::synthetic::data::geometry::Geometry;

/// The least reach, as a share of the patch's squared length. Without it, a patch orthogonal to all others could
/// build up a remainder that cancels badly.
const LEAST_SHARE: f32 = 1.0 / 1024.0;
/// The reach of a zero patch and of the padding, since reaches are divided by.
const LEAST_REACH: f32 = 1e-30;

/// Each patch's largest product with another, as one row.
pub fn reaches(geometry: &Geometry) -> Matrix {
    let mut reaches = Matrix::zeros(1, geometry.patches());
    for (panel, (reach, squares)) in reaches.all_mut().iter_mut().zip(geometry.squares().all()).enumerate() {
        let floor = squares.map(|squares| (squares * LEAST_SHARE).fast_max(f32x4::splat(LEAST_REACH)));
        let widen = |most: Tile, products: Tile| std::array::from_fn(|lane| most[lane].fast_max(products[lane].abs()));
        *reach = geometry.gram().off_diagonal(panel).fold(floor, widen);
    }
    reaches
}

/// The length of the longest column of G's off-diagonal part, once each row is divided by its reach.
pub fn gain(geometry: &Geometry, reaches: &Matrix) -> f32 {
    let squared_lengths = (0..reaches.all().len()).flat_map(|panel| {
        geometry.gram().off_diagonal(panel).zip(reaches.row(0)).fold(ZERO_TILE, |sums, (products, reach)| {
            let relative = products.map(|products| products * (1.0 / reach));
            std::array::from_fn(|lane| sums[lane] + relative[lane] * relative[lane])
        })
    });
    squared_lengths.fold(f32x4::ZERO, f32x4::fast_max).fast_reduce_max().sqrt()
}
