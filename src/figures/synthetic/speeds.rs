//! The figure of how fast each feature and each kind of noise is learned at first, as a bar chart.
//!
//! A patch's *speed* is its expected count in the training set times its squared norm. The theorems of Oh and Yun and
//! of Chen et al. assume that the speeds are in a certain order, and well separated. The bars are in that order, and
//! "(!)" marks each bar that violates it.
//!
//! The *scene* holds the settings, which are all that this figure needs. Shifts of labels are in *ems*, multiples of
//! the font size.

use super::scene::SyntheticScene;
use crate::experiment::theory::chen::{signal_to_noise, theorem_radius};
use crate::experiment::theory::{FAR, Speed, Symbols, speeds};
use crate::figures::rows::NamedRows;
use crate::figures::style::POSITIVE;
use crate::plot::{Align, Border, Chart, Figure, Ink, Label, LegendEntry, Mark, Scale, Stroke, Swatch};
use crate::synthetic::DataModel;
use crate::text::{listed, readable};

const FEATURE_BAR: Stroke = Stroke::fill(POSITIVE);
const NOISE_BAR: Stroke = Stroke::fill(Ink::MUTED).faded(0.45);

pub fn figure(scene: &SyntheticScene) -> Figure {
    let speeds = speeds(scene.data());
    Figure {
        title: "The race that the theory assumes".into(),
        caption: caption(scene, &speeds),
        legend: vec![
            LegendEntry::new(Swatch::Block(FEATURE_BAR), "Carries the label"),
            LegendEntry::new(Swatch::Block(NOISE_BAR), "Noise"),
        ],
        charts: vec![chart(&speeds)],
        ..Figure::default()
    }
}

fn chart(speeds: &[Speed]) -> Chart {
    // Wider than the values, so that the shortest bar shows and the longest has room for its number.
    let padded_values = speeds.iter().flat_map(|speed| [speed.value / 2.0, speed.value * 2.5]);
    let x = Scale::logarithmic(padded_values).labelled("Learning speed");
    let rows = NamedRows::new(speeds.iter().map(|speed| speed.name.as_str()).collect());

    let mut marks = Vec::new();
    let mut in_words = Vec::new();
    for (row, speed) in speeds.iter().enumerate() {
        let end = x.position(speed.value);
        marks.push(Mark::Rectangle(rows.bar(row, 0.0, end), if speed.is_noise { NOISE_BAR } else { FEATURE_BAR }));

        let number = readable(speed.value, 3);
        let fault = if violations(speed).is_empty() { "" } else { " (!)" };
        let label = Label::new([end, rows.middles[row]], format!("{number}{fault}"));
        marks.push(label.aligned(Align::Left).shifted(0.3, 0.0).into());
        in_words.push(format!("{} {number}", speed.name));
    }
    Chart {
        border: Border::Axes { x, y: rows.axis.without_grid() },
        marks,
        summary: format!("Learning speeds: {}.", in_words.join("; ")),
        ..Chart::default()
    }
}

/// How one speed violates the assumed order, as clauses in lower case.
fn violations(speed: &Speed) -> Vec<String> {
    let mut clauses = Vec::new();
    if !speed.overtakes.is_empty() {
        clauses.push(format!("{} is no slower than {}", speed.name, listed(&speed.overtakes, "or")));
    }
    if !speed.nears.is_empty() {
        clauses.push(format!("{} is not far slower than {}", speed.name, listed(&speed.nears, "or")));
    }
    clauses.iter().map(|clause| clause.to_ascii_lowercase()).collect()
}

fn caption(scene: &SyntheticScene, speeds: &[Speed]) -> String {
    let violations: Vec<String> = speeds.iter().flat_map(violations).collect();
    let verdict = if violations.is_empty() {
        format!("Here each bar is at least {FAR} times the next. Each claim lists what else is assumed.")
    } else {
        format!("Taking that as {FAR} times, it fails here (!): {}.", violations.join("; "))
    };
    match scene.data().model {
        DataModel::FeatureNoise { .. } => format!(
            "A feature's speed is the number of points expected to have it, nρ/2, since each label has its own features. \
             A noise patch's is its squared length σ²d. The theorems assume that each bar is far longer than the next. \
             {verdict}"
        ),
        DataModel::SignalNoise { .. } => signal_noise_caption(scene, verdict),
    }
}

/// For Chen et al.'s data. It adds the quantities that their two theorems depend on.
fn signal_noise_caption(scene: &SyntheticScene, verdict: String) -> String {
    // Only photos have no symbols, so a synthetic scene never returns here.
    let Some(symbols) = Symbols::new(&scene.settings) else { return verdict };
    let mut caption = format!(
        "The signal's speed is n‖μ‖²/2, since half of the points have each sign, and the noise's is (P − 1)²σ_p²d. \
         Condition 3.1 assumes that noise is far faster. {verdict} Theorem 3.2's ratio n‖μ‖⁴/(d·P⁴σ_p⁴) is {}.",
        readable(signal_to_noise(&symbols), 2)
    );
    if scene.link.values().has_sam() {
        caption += &format!(
            " Theorem 4.1 takes a radius of the order of {}, and this run's is {}.",
            readable(theorem_radius(&symbols), 2),
            readable(symbols.tau, 2)
        );
    }
    caption
}
