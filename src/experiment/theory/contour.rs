//! The zero contour of a grid of heights, by marching squares. It gives the boundaries drawn on heatmaps.
//!
//! Each *cell* of a heatmap has a height, or `None` if its result is missing.
//!
//! Four neighbouring cells are the corners of a square. Wherever the heights at the ends of a square's edge, a and b,
//! differ in sign, the contour crosses that edge at the fraction a/(a − b) of its length. Each square joins its
//! crossings in pairs, and those segments are then chained into lines.
//!
//! The grid is padded by repeating its outermost cells, so that lines reach the heatmap's border.

use std::collections::BTreeMap;

/// A fractional column and row, with cells' centres at the integers.
pub type GridPoint = [f64; 2];
/// The index of the column in a [`GridPoint`].
pub(super) const COLUMN: usize = 0;
/// The index of the row.
pub(super) const ROW: usize = 1;

/// The edge from a corner of the padded grid to its neighbour on the right or above.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct SquareEdge {
    x: usize,
    y: usize,
    is_vertical: bool,
}

/// Heights, row after row, seen with one more cell on every side. So the corner (x, y) is column x − 1 of row y − 1.
struct PaddedGrid<'a> {
    columns: usize,
    rows: usize,
    heights: &'a [Option<f64>],
}

/// For each crossed edge, the one or two edges that the contour goes on to.
type EdgeNeighbours = BTreeMap<SquareEdge, Vec<SquareEdge>>;

/// Every line of the contour. Each closes on itself, or ends at the border or at a cell without a height.
/// `heights` goes row after row.
pub fn branches(columns: usize, rows: usize, heights: &[Option<f64>]) -> Vec<Vec<GridPoint>> {
    let grid = PaddedGrid { columns, rows, heights };
    let mut neighbours = EdgeNeighbours::new();
    for y in 0..=rows {
        for x in grid.squares_with_both_signs(y) {
            let Some(edges) = grid.crossed_edges(x, y) else { continue };
            for &[from, to] in edges.as_chunks().0 {
                neighbours.entry(from).or_default().push(to);
                neighbours.entry(to).or_default().push(from);
            }
        }
    }
    let crossings = |line: Vec<SquareEdge>| line.into_iter().map(|edge| grid.crossing(edge)).collect();
    chain_into_lines(neighbours).into_iter().map(crossings).collect()
}

impl PaddedGrid<'_> {
    /// The unpadded row of heights at a padded y.
    fn row(&self, y: usize) -> &[Option<f64>] {
        let start = (y.clamp(1, self.rows) - 1) * self.columns;
        &self.heights[start..start + self.columns]
    }

    /// The unpadded column at a padded x.
    fn column(&self, x: usize) -> usize {
        x.clamp(1, self.columns) - 1
    }

    fn height(&self, x: usize, y: usize) -> Option<f64> {
        self.row(y)[self.column(x)]
    }

    /// The x of each square between rows y and y + 1 that has some corners above zero, but not all. Nearly every square
    /// fails this quick test.
    fn squares_with_both_signs(&self, y: usize) -> impl Iterator<Item = usize> {
        // `None` compares below every `Some`, so a missing height counts as not positive.
        let count = |height: &Option<f64>| u8::from(*height > Some(0.0));
        let positives_by_column: Vec<u8> =
            self.row(y).iter().zip(self.row(y + 1)).map(|(lower, upper)| count(lower) + count(upper)).collect();
        (0..=self.columns).filter(move |&x| {
            let positive_corners = positives_by_column[self.column(x)] + positives_by_column[self.column(x + 1)];
            positive_corners != 0 && positive_corners != 4
        })
    }

    /// The crossed edges of the square whose lower left corner is (x, y), if all its corners have heights. The contour
    /// joins the first to the second, and any third to the fourth.
    fn crossed_edges(&self, x: usize, y: usize) -> Option<Vec<SquareEdge>> {
        // Both go anticlockwise, with edge k between corners k and k + 1.
        let heights = [self.height(x, y)?, self.height(x + 1, y)?, self.height(x + 1, y + 1)?, self.height(x, y + 1)?];
        let edges = [
            SquareEdge { x, y, is_vertical: false },
            SquareEdge { x: x + 1, y, is_vertical: true },
            SquareEdge { x, y: y + 1, is_vertical: false },
            SquareEdge { x, y, is_vertical: true },
        ];
        let is_positive = heights.map(|height| height > 0.0);
        let mut crossed: Vec<SquareEdge> =
            (0..4).filter(|&k| is_positive[k] != is_positive[(k + 1) % 4]).map(|k| edges[k]).collect();

        // At a saddle, the two corners that have the sign of the square's centre stay connected.
        let is_saddle = crossed.len() == 4;
        let centre_is_positive = heights.iter().sum::<f64>() > 0.0;
        if is_saddle && centre_is_positive != is_positive[0] {
            crossed.rotate_right(1);
        }
        Some(crossed)
    }

    /// Where the contour crosses an edge. A crossing in the padding is moved in to the heatmap's border, which is half
    /// a cell beyond the outermost centres.
    fn crossing(&self, SquareEdge { x, y, is_vertical }: SquareEdge) -> GridPoint {
        // Both ends of a crossed edge have heights, so the defaults are never used.
        let start = self.height(x, y).unwrap_or_default();
        let fraction_towards = |end: Option<f64>| start / (start - end.unwrap_or_default());
        let mut column = x as f64 - 1.0;
        let mut row = y as f64 - 1.0;
        if is_vertical {
            row += fraction_towards(self.height(x, y + 1));
        } else {
            column += fraction_towards(self.height(x + 1, y));
        }
        [column.clamp(-0.5, self.columns as f64 - 0.5), row.clamp(-0.5, self.rows as f64 - 0.5)]
    }
}

/// Follows the segments from every loose end, and then around the loops that are left.
fn chain_into_lines(mut neighbours: EdgeNeighbours) -> Vec<Vec<SquareEdge>> {
    let (loose_ends, middles): (Vec<_>, Vec<_>) =
        neighbours.keys().copied().partition(|edge| neighbours[edge].len() == 1);
    let mut lines = Vec::new();
    for start in loose_ends.into_iter().chain(middles) {
        let mut line = vec![start];
        let mut edge = start;
        while let Some(next) = take_segment_from(edge, &mut neighbours) {
            line.push(next);
            edge = next;
        }
        // An edge that an earlier line went through has no segment left.
        if line.len() > 1 {
            lines.push(line);
        }
    }
    lines
}

/// Removes one segment that ends at an edge, and gives its other end.
fn take_segment_from(edge: SquareEdge, neighbours: &mut EdgeNeighbours) -> Option<SquareEdge> {
    let next = neighbours.get_mut(&edge)?.pop()?;
    neighbours.get_mut(&next)?.retain(|&other| other != edge);
    Some(next)
}
