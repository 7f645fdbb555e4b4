//! The lines on which a grid of heights crosses zero, by marching squares.

use std::collections::BTreeMap;

/// A fractional column and row.
pub type Position = [f64; 2];

/// The side of a square: the corner that it starts from, and the axis that it runs along.
type Side = ([usize; 2], usize);

/// Every branch, which either closes on itself or ends at the grid's edge or at a cell without a height.
///
/// The outermost cells are repeated half a cell further out, so that branches reach the edge of the picture.
pub fn branches(shape: [usize; 2], heights: &[Option<f64>]) -> Vec<Vec<Position>> {
    let row = |row: usize| &heights[(row.clamp(1, shape[1]) - 1) * shape[0]..][..shape[0]];
    let height = |[x, y]: [usize; 2]| row(y)[x.clamp(1, shape[0]) - 1];
    let mut neighbours: BTreeMap<Side, Vec<Side>> = BTreeMap::new();
    // Nearly every square lies on one side.
    let crossed = |y: usize| {
        let sides = Vec::from_iter(
            row(y).iter().zip(row(y + 1)).map(|(a, b)| u8::from(*a > Some(0.0)) + u8::from(*b > Some(0.0))),
        );
        let side = move |x: usize| sides[x.clamp(1, shape[0]) - 1];
        (0..=shape[0]).filter(move |&x| (side(x) + side(x + 1)) % 4 != 0).map(move |x| [x, y])
    };
    for square in (0..=shape[1]).flat_map(crossed) {
        for [from, to] in segments(square, height).unwrap_or_default() {
            neighbours.entry(from).or_default().push(to);
            neighbours.entry(to).or_default().push(from);
        }
    }
    let crossing = |(start, along): Side| {
        let end = [0, 1].map(|axis| start[axis] + usize::from(axis == along));
        let [before, after] = [start, end].map(|corner| height(corner).unwrap_or_default());
        let share = before / (before - after);
        [0, 1].map(|axis| {
            let position = start[axis] as f64 - 1.0 + if axis == along { share } else { 0.0 };
            position.clamp(-0.5, shape[axis] as f64 - 0.5)
        })
    };
    joined(neighbours).into_iter().map(|sides| sides.into_iter().map(crossing).collect()).collect()
}

/// The pairs of a square's sides that the contour joins.
fn segments([x, y]: [usize; 2], height: impl Fn([usize; 2]) -> Option<f64>) -> Option<Vec<[Side; 2]>> {
    // Anticlockwise, with side k running between corners k and k + 1.
    let heights = [height([x, y])?, height([x + 1, y])?, height([x + 1, y + 1])?, height([x, y + 1])?];
    let sides = [([x, y], 0), ([x + 1, y], 1), ([x, y + 1], 0), ([x, y], 1)];
    let is_crossed = |k: &usize| (heights[*k] > 0.0) != (heights[(k + 1) % 4] > 0.0);
    let mut crossed = Vec::from_iter((0..4).filter(is_crossed).map(|k| sides[k]));
    // At a saddle, the two corners that are on the centre's side stay connected.
    if crossed.len() == 4 && (heights.iter().sum::<f64>() > 0.0) != (heights[0] > 0.0) {
        crossed.rotate_right(1);
    }
    Some(crossed.as_chunks().0.to_vec())
}

/// Follows the segments from every loose end, and then around the loops that are left.
fn joined(mut neighbours: BTreeMap<Side, Vec<Side>>) -> Vec<Vec<Side>> {
    let (ends, middles): (Vec<_>, Vec<_>) = neighbours.keys().copied().partition(|side| neighbours[side].len() == 1);
    let mut follow = |side: &Side| {
        let next = neighbours.get_mut(side)?.pop()?;
        neighbours.get_mut(&next)?.retain(|other| other != side);
        Some(next)
    };
    let lines =
        ends.into_iter().chain(middles).map(|start| Vec::from_iter(std::iter::successors(Some(start), &mut follow)));
    lines.filter(|line| line.len() > 1).collect()
}
