//! The one training point that a figure follows in detail. The reader steps through a few such examples.

use super::images::label_text;
use super::scene::SyntheticScene;
use crate::plot::Paging;
use crate::synthetic::{DataModel, PointLayout, example_points};

/// A training point of the first run.
pub struct ExamplePoint {
    /// Its place among the examples.
    pub paging: Paging,
    /// The label that it is trained with, ±1.
    pub label: f32,
    /// The label that its feature or signal belongs to, which differs if it was flipped.
    pub true_label: f32,
    /// Which of that label's features it has.
    pub feature: usize,
    /// Its patches' indices: the feature, and then the noise from the dominant on. A repeated one stands each time.
    pub patches: Vec<usize>,
}

impl ExamplePoint {
    /// The example that the link chooses, or the last if there are fewer.
    pub fn new(scene: &SyntheticScene, layout: &PointLayout) -> Self {
        let data = scene.data();
        let examples = example_points(data, layout);
        let index = (scene.link.viewing.point as usize).min(examples.len()) - 1;
        let point = examples[index];
        let label = layout.labels[point];

        let mut patches = vec![layout.feature_of(point)];
        patches.extend((0..data.patches - 1).map(|noise| data.noise_patch(point, noise % data.noises_per_point())));
        Self {
            paging: Paging { index, count: examples.len() },
            label,
            true_label: if layout.is_flipped(data, point) { -label } else { label },
            feature: layout.feature_index(data, point),
            patches,
        }
    }

    pub fn is_flipped(&self) -> bool {
        self.label != self.true_label
    }

    /// Such as "rare, labelled +1".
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
