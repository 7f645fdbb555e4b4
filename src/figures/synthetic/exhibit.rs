//! The one training point that the reader has stepped to.

use super::images::{Patches, sign};
use super::scene::SyntheticScene;
use crate::synthetic::{DataModel, example_points};

pub struct Exhibit {
    /// Its place among the points that can be shown, and how many those are.
    pub page: [usize; 2],
    pub label: f32,
    /// The label that its feature or signal belongs to.
    pub truth: f32,
    /// Its patches: the feature, and then the noise from the dominant on. Repeated noise stands each time.
    pub patches: Vec<usize>,
}

impl Exhibit {
    pub fn new(scene: &SyntheticScene, Patches { layout, .. }: &Patches) -> Self {
        let (data, points) = (scene.data(), example_points(scene.data(), layout));
        let index = (scene.link.viewing.point as usize).min(points.len()) - 1;
        let (point, label) = (points[index], layout.labels[points[index]]);
        let noises = (0..data.patches - 1).map(|noise| data.noise_patch(point, noise % data.noises_per_point()));
        let truth = if layout.is_flipped(data, point) { -label } else { label };
        Self {
            page: [index, points.len()],
            label,
            truth,
            patches: [layout.feature_of(point)].into_iter().chain(noises).collect(),
        }
    }

    /// Its kind and its label, in a few words.
    pub fn description(&self, scene: &SyntheticScene) -> String {
        match scene.data().model {
            DataModel::FeatureNoise { .. } => {
                let name =
                    scene.short_feature_name(self.patches[0] % scene.data().features_per_label()).to_ascii_lowercase();
                format!("{name}, labelled {}", sign(self.label))
            }
            DataModel::SignalNoise { .. } if self.truth != self.label => {
                format!("wrongly labelled {}", sign(self.label))
            }
            DataModel::SignalNoise { .. } => format!("labelled {}", sign(self.label)),
        }
    }
}
