//! The one training point that a figure follows in detail. The reader steps through a few such examples: points with a
//! rare feature or a wrong label, whose noise is likely to be memorised.
//!
//! A single example can mislead. So unless the page's URL (the *link*) names one, a fixed rule picks the most typical
//! example. The *scene* holds the settings and the results so far, with *snapshots* of the first run's networks.

use super::images::label_text;
use super::scene::SyntheticScene;
use crate::figures::scene::ONLY_CELL;
use crate::figures::statistics::median;
use crate::plot::Paging;
use crate::synthetic::{DataModel, PointLayout, example_points};

/// A training point of the first run.
pub struct ExamplePoint {
    /// The point's position among the examples.
    pub paging: Paging,
    /// Whether the point was chosen as the most typical example.
    pub is_typical: bool,
    /// The label that the point is trained with, ±1.
    pub label: f32,
    /// The label that the point's feature or signal belongs to, which differs from `label` after a flip.
    pub true_label: f32,
    /// The index of the point's feature among those of its true label.
    pub feature: usize,
    /// The indices of the point's patches: the feature, and then the noise from the dominant on. A repeated noise
    /// vector is listed once for each occurrence.
    pub patches: Vec<usize>,
}

impl ExamplePoint {
    /// The example that the link names, counting from 1, or the last if that number is too high. If it names none, this
    /// is the most typical example, or the first until that is known.
    pub fn new(scene: &SyntheticScene, training_set: &PointLayout) -> Self {
        let data = scene.data();
        let examples = example_points(data, training_set);
        let chosen = scene.link.viewing.point.map(|number| (number as usize).min(examples.len()) - 1);
        let typical = if chosen.is_none() { most_typical(scene, training_set, &examples) } else { None };
        let index = chosen.or(typical).unwrap_or_default();
        let point = examples[index];
        let label = training_set.labels[point];

        let mut patches = vec![training_set.feature_of(point)];
        patches.extend((0..data.patches - 1).map(|noise| data.noise_patch(point, noise % data.noises_per_point())));
        Self {
            paging: Paging { index, count: examples.len() },
            is_typical: typical.is_some(),
            label,
            true_label: if training_set.is_flipped(data, point) { -label } else { label },
            feature: training_set.feature_index(data, point),
            patches,
        }
    }

    pub fn is_flipped(&self) -> bool {
        self.label != self.true_label
    }

    /// A short description, such as "rare, labelled +1".
    pub fn description(&self, scene: &SyntheticScene) -> String {
        let label = label_text(self.label);
        match scene.data().model {
            DataModel::FeatureNoise { .. } => {
                format!("{}, labelled {label}", scene.short_feature_name(self.feature).to_ascii_lowercase())
            }
            DataModel::SignalNoise { .. } if self.is_flipped() => format!("wrongly labelled {label}"),
            DataModel::SignalNoise { .. } => format!("labelled {label}"),
        }
    }
}

/// The index of the example that is nearest the examples' medians at the end of the first run. Each method gives an
/// example two numbers: label × output on its own noise, and the same on fresh noise that was never trained on. Its
/// distance is the sum of those numbers' absolute differences from their medians.
///
/// Returns `None` until that run has ended, so that the example does not keep changing during training.
fn most_typical(scene: &SyntheticScene, training_set: &PointLayout, examples: &[usize]) -> Option<usize> {
    let data = scene.data();
    let mut distances = vec![0.0; examples.len()];
    for &method in scene.methods() {
        if scene.results.borrow().completed_runs(ONLY_CELL, method) == 0 {
            return None;
        }
        let snapshot = scene.last_snapshot(method)?;
        let own_noise: Vec<&[f32]> =
            examples.iter().map(|&point| &snapshot.outputs[data.noise_patches(point)]).collect();
        let fresh_noise = snapshot.fresh_outputs.chunks(data.noises_per_point()).collect();
        for noise in [own_noise, fresh_noise] {
            let margin = |(&point, outputs): (&usize, &[f32])| {
                f64::from(training_set.labels[point] * outputs.iter().sum::<f32>())
            };
            let margins: Vec<f64> = examples.iter().zip(noise).map(margin).collect();
            let middle = median(margins.iter().copied())?;
            for (distance, margin) in distances.iter_mut().zip(margins) {
                *distance += (margin - middle).abs();
            }
        }
    }
    (0..examples.len()).min_by(|&left, &right| distances[left].total_cmp(&distances[right]))
}
