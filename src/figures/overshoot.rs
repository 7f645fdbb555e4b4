//! Points out where a curve rises and then falls, as CutMix's output on the common feature does in Oh and Yun's Figure
//! 1.
//!
//! Shifts of labels and radii are in *ems*, multiples of the font size.

use crate::plot::{Align, Ink, Label, Mark, Point, Scale, Stroke, Swatch};

/// The rise to the peak and the fall from it must each exceed this fraction of the peak.
const MIN_CHANGE: f64 = 0.04;
/// Above this height on the chart, the annotation goes under the peak.
const MAX_HEIGHT_FOR_WORDS_ABOVE: f64 = 0.88;

/// A ring at the peak with a few words, if the curve has fallen from it. Each point is a position along x and a value.
pub fn marks(curve: &[Point], y: &Scale, ink: Ink) -> Vec<Mark> {
    let known = || curve.iter().copied().filter(|[_, value]| value.is_finite());
    let (Some([_, first]), Some([_, last])) = (known().next(), known().next_back()) else { return Vec::new() };
    let Some([x, peak]) = known().max_by(|[_, left], [_, right]| left.total_cmp(right)) else { return Vec::new() };
    let margin = MIN_CHANGE * peak.abs();
    if peak - first <= margin || peak - last <= margin {
        return Vec::new();
    }

    let at = [x, y.position(peak)];
    let ems_down = if at[1] > MAX_HEIGHT_FOR_WORDS_ABOVE { 2.2 } else { -1.15 };
    let words = Label::new(at, "rises, then falls").coloured(ink).bold().with_background();
    // Near either side, the words run inwards to stay on the chart.
    let words = match x {
        ..0.3 => words.aligned(Align::Left).shifted(0.5, ems_down),
        0.7.. => words.aligned(Align::Right).shifted(-0.5, ems_down),
        _ => words.shifted(0.0, ems_down),
    };
    vec![Mark::Symbols { points: vec![at], swatch: Swatch::Ring(Stroke::solid(ink, 0.1)), radius: 0.4 }, words.into()]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_curve_that_has_risen_and_fallen_is_marked() {
        let is_marked = |values: [f64; 3]| {
            let curve = [[0.0, values[0]], [0.5, values[1]], [1.0, values[2]]];
            !marks(&curve, &Scale::around(values), Ink::TEXT).is_empty()
        };
        assert!(is_marked([0.0, 1.75, 1.4]));
        assert!(!is_marked([0.0, 1.41, 1.4]));
        assert!(!is_marked([2.0, 1.7, 1.4]));
        assert!(!is_marked([0.0, 1.75, f64::NAN]));
    }
}
