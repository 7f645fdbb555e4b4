//! The race between features and noise, in the order that the theory assumes.

use super::scene::SyntheticScene;
use crate::experiment::theory::chen::{signal_to_noise, theorem_radius};
use crate::experiment::theory::{FAR, Speed, Symbols, speeds};
use crate::figures::style::label_ink;
use crate::plot::{Align, Border, Chart, Figure, Ink, Label, LegendKey, Mark, Scale, Stroke, Swatch, centres};
use crate::synthetic::DataModel;
use crate::text::{listed, readable};

const FEATURE: Stroke = Stroke::solid(label_ink(true), 0.0);
const NOISE: Stroke = Stroke::solid(Ink::MUTED, 0.0).faded(0.45);

pub fn figure(scene: &SyntheticScene) -> Figure {
    let speeds = speeds(scene.data());
    // Wider than the values, so that the shortest bar shows and the longest has room for its number.
    let x = Scale::logarithmic(speeds.iter().flat_map(|speed| [speed.value / 2.0, speed.value * 2.5]))
        .labelled("Learning speed");
    let (heights, half) = (Vec::from_iter(centres(speeds.len()).into_iter().rev()), 0.3 / speeds.len().max(3) as f64);
    let mut marks = Vec::new();
    for (speed, &height) in speeds.iter().zip(&heights) {
        let end = x.position(speed.value);
        let label = format!("{}{}", readable(speed.value, 3), if faults(speed).is_empty() { "" } else { " ✗" });
        marks.push(Mark::Block(
            [[0.0, height - half], [end, height + half]],
            if speed.is_noise { NOISE } else { FEATURE },
        ));
        marks.push(Label::new([end, height], label).aligned(Align::Left).shifted(0.3, 0.0).into());
    }
    let summary =
        Vec::from_iter(speeds.iter().map(|speed| format!("{} {}", speed.name, readable(speed.value, 3)))).join("; ");
    let y = Scale::named(heights.into_iter().zip(speeds.iter().map(|speed| speed.name.clone()))).without_grid();
    Figure {
        title: "The race that the theory assumes".into(),
        caption: caption(scene, &speeds),
        legend: vec![
            LegendKey(Swatch::Block(FEATURE), "Carries the label".into()),
            LegendKey(Swatch::Block(NOISE), "Noise".into()),
        ],
        charts: vec![Chart {
            border: Border::axes(x, y),
            marks,
            summary: format!("Learning speeds: {summary}."),
            ..Chart::default()
        }],
        ..Figure::default()
    }
}

/// How one speed breaks the assumed order.
fn faults(speed: &Speed) -> Vec<String> {
    let kinds = [(&speed.overtakes, "is no slower than"), (&speed.nears, "is not far slower than")];
    let found = kinds.into_iter().filter(|(others, _)| !others.is_empty());
    found
        .map(|(others, words)| format!("{} {words} {}", speed.name, listed(others, "or")).to_ascii_lowercase())
        .collect()
}

fn caption(scene: &SyntheticScene, speeds: &[Speed]) -> String {
    let faults = Vec::from_iter(speeds.iter().flat_map(faults));
    let order = if faults.is_empty() {
        format!("Here each bar is at least {FAR} times the next. Each claim lists what else is assumed.")
    } else {
        format!("Taking that as {FAR} times, it fails here (✗): {}.", faults.join("; "))
    };
    match scene.data().model {
        DataModel::FeatureNoise { .. } => format!(
            "A feature's speed is the number of points expected to have it, nρ/2, since each label has its own features. A noise patch's is its squared length σ²d. The theorems assume \
             that each bar is far longer than the next. {order}"
        ),
        DataModel::SignalNoise { .. } => {
            let Some(symbols) = Symbols::new(&scene.settings) else { return order };
            let [ratio, needed, given] =
                [signal_to_noise(&symbols), theorem_radius(&symbols), symbols.tau].map(|value| readable(value, 2));
            let radius = format!(" Theorem 4.1 takes a radius of the order of {needed}, and this run's is {given}.");
            format!(
                "The signal's speed is n‖μ‖²/2, since half of the points have each sign, and the noise's is (P − 1)²σ_p²d. Condition 3.1 assumes that noise is far \
                 faster. {order} Theorem 3.2's ratio n‖μ‖⁴/(d·P⁴σ_p⁴) is {ratio}.{}",
                if scene.link.values().has_sam() { &radius } else { "" }
            )
        }
    }
}
