//! The three phases of training in Oh and Yun's Section 4.1, found in a run by a fixed rule.
//!
//! In the first phase, the points with the commonest feature are fitted. In the second the remaining points are fitted,
//! and in the third every *slope* −ℓ′(y·f) of the loss is small. A [`Race`] holds the mean slope and patch outputs of
//! each kind of point at one step. A *record* is the measurement at one step of training.

use crate::plot::{Ink, Label, Mark, Stroke};
use crate::synthetic::{Data, PointKind, Race, Standing};

/// Points count as fitted once their mean slope is below this, which is a fifth of where it starts.
pub const FITTED_SLOPE: f32 = 0.1;
/// The line between two phases. Its width and dashes are in multiples of the font size.
const PHASE_END: Stroke = Stroke::solid(Ink::MUTED, 0.07).dashed(0.12, 0.36, &[]);
/// A phase narrower than this fraction of the chart has its number drawn lower, to avoid its neighbours' numbers.
const NARROW_PHASE: f64 = 0.05;

/// The records at which the phases end.
#[derive(Clone, Copy)]
pub struct Phases {
    first_end: usize,
    /// `None` until every kind of point is fitted.
    second_end: Option<usize>,
}

impl Phases {
    /// Finds the phases from one `Race` per record. Returns `None` if the first phase has not ended, or if there is
    /// only one kind of point.
    pub fn of(data: &Data, kinds: &[PointKind], races: &[Race]) -> Option<Self> {
        if kinds.len() < 2 {
            return None;
        }
        let frequency = |column: usize| match kinds[column] {
            PointKind::WithFeature(feature) => data.frequencies()[feature],
            // These are Chen et al.'s kinds, whose figure asks for no phases.
            PointKind::RightLabel | PointKind::WrongLabel => 0.0,
        };
        let commonest = (0..kinds.len()).max_by(|&left, &right| frequency(left).total_cmp(&frequency(right)))?;
        let is_fitted = |standing: &Standing| standing.slope.is_some_and(|slope| slope < FITTED_SLOPE);
        Some(Self {
            first_end: races.iter().position(|race| is_fitted(&race.standings[commonest]))?,
            second_end: races.iter().position(|race| race.standings.iter().all(is_fitted)),
        })
    }

    /// A line at each end, and each phase's number at the top. `positions` has each record's place along x.
    pub fn marks(self, positions: &[f64]) -> Vec<Mark> {
        let mut edges = vec![0.0, positions[self.first_end]];
        edges.extend(self.second_end.map(|record| positions[record]));
        let mut marks: Vec<Mark> = edges[1..].iter().map(|&x| Mark::vertical_line(x, PHASE_END)).collect();
        edges.push(1.0);
        for (number, &[start, end]) in (1..).zip(edges.array_windows()) {
            if end > start {
                let ems_down = if end - start < NARROW_PHASE { 1.9 } else { 0.7 };
                marks.push(
                    Label::new([(start + end) / 2.0, 1.0], number.to_string()).shifted(0.0, ems_down).muted().into(),
                );
            }
        }
        marks
    }
}
