//! The chart of how well balanced the points' slopes are: the largest over the smallest, which equation 9 of Chen
//! et al. bounds by a constant for SGD. A point's *slope* is −ℓ′(y·f), the factor by which the loss scales its
//! gradient.
//!
//! The *scene* holds the settings and the results so far, with *snapshots* of the first run's networks. A *record* is
//! the measurement at one step of training.

use super::chart::{step_axis, step_tooltips};
use crate::experiment::Method;
use crate::figures::style::line_of;
use crate::figures::synthetic::scene::SyntheticScene;
use crate::plot::{Border, Chart, Mark, Scale, Swatch, TooltipRow};
use crate::synthetic::SyntheticSnapshot;
use crate::text::readable;

const TITLE: &str = "Balance of the slopes";

/// A line for each of these methods, up to the selected training step.
pub fn chart(scene: &SyntheticScene, methods: &[Method]) -> Chart {
    let ratio_of = |snapshot: &SyntheticSnapshot| snapshot.race.slope_ratio.map_or(f64::NAN, f64::from);
    // The axis always reaches from 1, which is perfect balance, to at least 10.
    let y = Scale::logarithmic(scene.over_whole_run(|snapshot| vec![1.0, 10.0, ratio_of(snapshot)]));
    let (x, positions) = step_axis(scene, scene.record() + 1);

    let mut marks = Vec::new();
    let mut lines = Vec::new();
    for &method in methods {
        let ratios = scene.up_to_timeline(method, ratio_of);
        let points = positions.iter().zip(&ratios).map(|(&x, &ratio)| [x, y.position(ratio)]);
        marks.push(Mark::Line(points.collect(), line_of(method)));
        lines.push((method, scene.method_name(method), ratios));
    }
    let tooltips = step_tooltips(scene, positions, move |record| {
        let row = |(method, name, ratios): &(Method, &str, Vec<f64>)| {
            let ratio = ratios.get(record).filter(|ratio| ratio.is_finite());
            TooltipRow::new(
                Swatch::Line(line_of(*method)),
                *name,
                ratio.map_or("–".into(), |&ratio| readable(ratio, 3)),
            )
        };
        lines.iter().map(row).collect()
    });
    Chart {
        title: TITLE.into(),
        summary: format!("{TITLE}. {}", tooltips.in_words([scene.record()])),
        border: Border::Axes { x, y: y.labelled("Steepest ÷ flattest point") },
        marks,
        tooltips: Some(tooltips),
        ..Chart::default()
    }
}
