//! The caption of the figure of one point. A single example can mislead, so it compares that with the training points
//! like it, and with the error over all fresh points.

use crate::common::Metric;
use crate::figures::statistics::median;
use crate::figures::synthetic::example::ExamplePoint;
use crate::figures::synthetic::painter::PatchPainter;
use crate::figures::synthetic::scene::SyntheticScene;
use crate::synthetic::{DataModel, hard_points};
use crate::text::{count, decimals, listed, nearest_thousandth, percent};

/// Which points an example is compared with.
struct ComparisonGroup {
    /// The words after "the training points".
    training_words: &'static str,
    /// The words after "all fresh points".
    fresh_words: &'static str,
    /// The error over those fresh points.
    error: Metric,
}

impl ComparisonGroup {
    /// For an example that is one of `size` training points alike.
    fn new(scene: &SyntheticScene, example: &ExamplePoint, size: usize) -> Self {
        let all = Self { training_words: "in all", fresh_words: "", error: Metric::TestError };
        match scene.data().model {
            DataModel::FeatureNoise { .. } if size < scene.data().n => Self {
                training_words: "with this feature",
                fresh_words: " with it",
                error: Metric::TestErrorOn(example.feature),
            },
            DataModel::SignalNoise { .. } if example.is_flipped() => {
                Self { training_words: "with a wrong label", ..all }
            }
            _ => all,
        }
    }
}

pub fn caption(scene: &SyntheticScene, painter: &PatchPainter, example: &ExamplePoint) -> String {
    let layout = &painter.layout;
    // The examples are the first few of these.
    let alike = hard_points(scene.data(), layout);
    let group = ComparisonGroup::new(scene, example, alike.len());

    // Each list has an entry for each method whose network is known.
    let mut own_margins = Vec::new();
    let mut median_margins = Vec::new();
    let mut errors = Vec::new();
    for &method in scene.methods() {
        let Some(snapshot) = scene.snapshot(method) else { continue };
        // What a point's noise patches add to its margin y·f.
        let noise_margin = |patches: &[usize], label: f32| {
            let noise_patches = patches.iter().filter(|&&patch| painter.is_noise(patch));
            let output: f32 = noise_patches.map(|&patch| snapshot.outputs[patch]).sum();
            f64::from(label * output)
        };
        let own_margin = noise_margin(&example.patches, example.label);
        own_margins.push(format!("{} under {}", decimals(own_margin), scene.method_name(method)));

        let margins = alike.iter().map(|&point| noise_margin(layout.point(point), layout.labels[point]));
        median_margins.push(decimals(median(margins).unwrap_or_default()));

        errors.push(match scene.mean(method, group.error) {
            Some(error) => percent(nearest_thousandth(error)),
            None => "unknown".into(),
        });
    }

    let opening =
        format!("Each patch's output at step {} of the first run. The sign of their sum is the answer.", scene.step());
    if own_margins.is_empty() {
        return opening;
    }
    format!(
        "{opening} How typical is it? This point's noise adds {} towards its label; over the {} training points {}, the \
         median is {}. One fresh point can be right by luck: over all fresh points{}, the error is {}.",
        listed(own_margins, "and"),
        count(alike.len() as u64),
        group.training_words,
        listed(median_margins, "and"),
        group.fresh_words,
        listed(errors, "and"),
    )
}
