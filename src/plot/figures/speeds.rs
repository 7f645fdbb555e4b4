//! The race between features and noise, in the order that the theory assumes.

use crate::experiment::format::{listed, readable};
use crate::experiment::theory::chen::{signal_to_noise, theorem_radius};
use crate::experiment::theory::{FAR, Speed, Symbols, speeds};
use crate::experiment::{Key, Settings, Use};
use crate::plot::chart::{Align, Chart, Figure, Key as LegendKey, Mark, centres};
use crate::plot::scale::Scale;
use crate::plot::style::{Ink, Stroke, Swatch};

const FEATURE: Stroke = Stroke::solid(Ink::Label(true), 0.0);
const NOISE: Stroke = Stroke::solid(Ink::Muted, 0.0).faded(0.45);

pub fn figure(settings: &Settings) -> Figure {
    let speeds = speeds(&settings.data());
    // Wider than the values, so that the shortest bar shows and the longest has room for its number.
    let x = Scale::logarithmic(speeds.iter().flat_map(|speed| [speed.value / 2.0, speed.value * 2.5]))
        .labelled("Learning speed");
    let (heights, half) = (Vec::from_iter(centres(speeds.len()).into_iter().rev()), 0.3 / speeds.len().max(3) as f64);
    let mut marks = Vec::new();
    for (speed, &height) in speeds.iter().zip(&heights) {
        let end = x.position(speed.value);
        let label = format!(" {}{}", readable(speed.value, 3), if faults(speed).is_empty() { "" } else { " ✗" });
        marks.push(Mark::Block(
            [[0.0, height - half], [end, height + half]],
            if speed.is_noise { NOISE } else { FEATURE },
        ));
        marks.push(Mark::Text([end, height], label, Ink::Text, Align::Left));
    }
    let faults = Vec::from_iter(speeds.iter().flat_map(faults));
    let mut caption = if settings.has(Use::FeatureNoise) {
        "A feature's speed is its expected count nρ, and a noise patch's is its squared length σ²d. The theorems assume \
         that each bar is far longer than the next."
    } else {
        "The signal's speed is n‖μ‖², and the noise's is (P − 1)²σ_p²d. Condition 3.1 assumes that noise is far faster."
    }
    .to_owned();
    caption += &if faults.is_empty() {
        format!(" Here each bar is at least {FAR} times the next. Each claim lists what else is assumed.")
    } else {
        format!(" Taking that as {FAR} times, it fails here (✗): {}.", faults.join("; "))
    };
    if settings.has(Use::SignalNoise) {
        caption += &format!(
            " Theorem 3.2's ratio n‖μ‖⁴/(d·P⁴σ_p⁴) is {}.",
            readable(signal_to_noise(&Symbols::new(settings)), 2)
        );
        if settings.has(Use::Sam) {
            let [needed, given] =
                [theorem_radius(&Symbols::new(settings)), settings.number(Key::Tau)].map(|radius| readable(radius, 2));
            caption += &format!(" Theorem 4.1 takes a radius of the order of {needed}, and this run's is {given}.");
        }
    }
    let summary =
        Vec::from_iter(speeds.iter().map(|speed| format!("{} {}", speed.name, readable(speed.value, 3)))).join("; ");
    let y = Scale::placed(heights.into_iter().zip(speeds.into_iter().map(|speed| speed.name))).without_grid();
    Figure {
        title: "The race that the theory assumes".into(),
        caption,
        legend: vec![
            LegendKey(Swatch::Block(FEATURE), "Carries the label".into()),
            LegendKey(Swatch::Block(NOISE), "Noise".into()),
        ],
        charts: vec![Chart {
            axes: Some([x, y]),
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
    found.map(|(others, words)| format!("{} {words} {}", speed.name, listed(others, "or")).to_lowercase()).collect()
}
