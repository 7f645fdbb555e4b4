//! A cartoon of one step of SAM (sharpness-aware minimisation) on a one-dimensional loss.
//!
//! SAM ascends the loss by a radius τ, takes the gradient there, and descends by that gradient from where it started.
//! The loss here is a parabola, and nothing in it comes from training.
//!
//! Line widths, dashes and shifts of labels are in *ems*, multiples of the font size.

use crate::experiment::Method;
use crate::figures::style::ink_of;
use crate::plot::{Align, Ink, Label, Mark, Point, Stroke, Swatch};
use crate::text::readable;

pub const SUMMARY: &str =
    "SAM climbs the loss by a distance τ, and then descends from where it started, by the slope found up there.";

// The weight is the chart's x coordinate.
const MINIMUM: f64 = 0.2;
const START: f64 = 0.6;
/// The drawn ascent grows with τ, but never past this, so that it stays on the picture.
const MAX_ASCENT: f64 = 0.36;
/// The √τ at which the drawn ascent is half of `MAX_ASCENT`.
const ROOT_TAU_AT_HALF_ASCENT: f64 = 0.25;
/// The learning rate times the parabola's curvature.
const DESCENT_RATE: f64 = 0.45;

const CURVE_SEGMENTS: u32 = 50;
/// In ems.
const DOT_RADIUS: f64 = 0.3;
/// The height of the first line of text.
const TEXT_TOP: f64 = 0.92;

/// The chart's point on the parabola, whose height and curvature are chosen to fit the picture.
fn on_loss(weight: f64) -> Point {
    [weight, 0.16 + 1.25 * (weight - MINIMUM).powi(2)]
}

/// Just inside the parabola, where the arrows run.
fn above_loss(weight: f64) -> Point {
    let [x, y] = on_loss(weight);
    [x - 0.025, y + 0.05]
}

/// The loss, SAM's two moves on it at the radius `tau`, and their explanation.
pub fn marks(tau: f64) -> Vec<Mark> {
    let ascended = START + MAX_ASCENT * tau.sqrt() / (tau.sqrt() + ROOT_TAU_AT_HALF_ASCENT);
    // A parabola's gradient is proportional to the distance from its minimum.
    let end = START - DESCENT_RATE * (ascended - MINIMUM);

    let curve = (1..CURVE_SEGMENTS).map(|index| on_loss(f64::from(index) / f64::from(CURVE_SEGMENTS)));
    let ink = ink_of(Method::Sam);
    let text = |words: &str| Label::new([0.0, TEXT_TOP], words).aligned(Align::Left);
    vec![
        Mark::Line(curve.collect(), Stroke::solid(Ink::MUTED, 0.12)),
        // The extra thousandth gives the arrow a direction at τ = 0.
        Mark::Arrow {
            from: above_loss(START),
            to: above_loss(ascended + 1e-3),
            stroke: Stroke::solid(ink, 0.14).dashed(0.25, 0.55, &[]),
        },
        Mark::Arrow { from: above_loss(START - 0.02), to: above_loss(end + 0.01), stroke: Stroke::solid(ink, 0.2) },
        Mark::Symbols {
            points: vec![on_loss(START), on_loss(end)],
            swatch: Swatch::Dot(Stroke::fill(Ink::TEXT)),
            radius: DOT_RADIUS,
        },
        Mark::Symbols {
            points: vec![on_loss(ascended)],
            swatch: Swatch::Ring(Stroke::solid(Ink::TEXT, 0.1)),
            radius: DOT_RADIUS,
        },
        text(&format!("1. Climb a distance τ = {}", readable(tau, 2))).into(),
        text("2. Go down from the start,").shifted(0.0, 1.7).into(),
        text("by the slope found up there").shifted(1.15, 3.0).into(),
        Label::new(on_loss(START), "Start").aligned(Align::Left).shifted(0.5, 0.9).muted().into(),
        Label::new(above_loss(ascended), "Up there").aligned(Align::Right).shifted(-0.7, -0.3).muted().into(),
        Label::new(on_loss(MINIMUM), "Loss").shifted(0.0, 1.1).muted().into(),
    ]
}
