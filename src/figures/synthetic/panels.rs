//! Panels that several figures of curves share.

use super::scene::SyntheticScene;
use crate::common::Metric;
use crate::figures::curves::{Level, Panel};
use crate::figures::style::THEORY;
use crate::synthetic::Glyph;

pub const OPTIMUM: &str = "z*, the output at CutMix's least loss";

/// A panel for each feature.
pub fn by_feature(scene: &SyntheticScene, metric: fn(usize) -> Metric, y_label: &'static str) -> Vec<Panel> {
    let panel = |kind| Panel {
        icon: Glyph::of(true, kind).lines(),
        ..Panel::new(scene.feature_title(kind), metric(kind), y_label)
    };
    (0..scene.data().features_per_label()).map(panel).collect()
}

/// Adds CutMix's optimum to each panel: for the first run's labels if it is alone, and for balanced ones otherwise.
pub fn with_optimum(scene: &SyntheticScene, mut panels: Vec<Panel>) -> Vec<Panel> {
    let share = if scene.settings.runs == 1 { scene.layout().positive_fraction() } else { 0.5 };
    if let Some([positive, negative]) = scene.optimum(share) {
        for panel in &mut panels {
            let weight = match panel.metric {
                Metric::Output(_) => 1.0,
                Metric::SignalOutput => 0.5,
                _ => share,
            };
            let value = weight * positive + (1.0 - weight) * negative;
            panel.levels.push(Level { name: OPTIMUM.into(), value, stroke: THEORY });
        }
    }
    panels
}
