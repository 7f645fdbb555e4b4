//! Sorts the training set's patches for the figure of patch outputs: into groups by the kind of point that they are in,
//! and within each group by their role in that point.
//!
//! The *scene* holds the settings and the results so far.

use super::scene::SyntheticScene;
use crate::content::feature_name;
use crate::synthetic::{DataModel, PointLayout};

/// A patch's role in its point.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PatchRole {
    /// The feature or the signal.
    Feature,
    /// The first noise vector, which in Oh and Yun's data is the strongest, and in Chen et al.'s the only one.
    DominantNoise,
    BackgroundNoise,
}

impl PatchRole {
    /// The roles that a scene's points have.
    pub fn all(scene: &SyntheticScene) -> &'static [Self] {
        if scene.data().noises_per_point() > 1 {
            &[Self::Feature, Self::DominantNoise, Self::BackgroundNoise]
        } else {
            &[Self::Feature, Self::DominantNoise]
        }
    }

    pub fn name(self, scene: &SyntheticScene) -> &'static str {
        match (&scene.data().model, self) {
            (DataModel::FeatureNoise { .. }, Self::Feature) => "Feature",
            (DataModel::FeatureNoise { .. }, Self::DominantNoise) => "Dominant noise",
            (DataModel::FeatureNoise { .. }, Self::BackgroundNoise) => "Background",
            (DataModel::SignalNoise { .. }, Self::Feature) => "Signal",
            (DataModel::SignalNoise { .. }, _) => "Noise",
        }
    }
}

/// A patch's index, with the label of the point that it is in.
struct LabelledPatch {
    patch: usize,
    label: f32,
}

/// The patches of the training points that share a feature, and whose labels are all right or all flipped.
pub struct PatchGroup {
    /// The full name, for a tooltip.
    pub name: String,
    /// The abbreviated name, for the axis.
    pub short_name: String,
    pub is_flipped: bool,
    /// The feature of each of the two labels.
    features: Vec<LabelledPatch>,
    dominant_noise: Vec<LabelledPatch>,
    background_noise: Vec<LabelledPatch>,
}

impl PatchGroup {
    /// A group for each feature, and one more if some labels are flipped. Only Chen et al.'s signal-noise data has
    /// flipped labels.
    pub fn all(scene: &SyntheticScene, training_set: &PointLayout) -> Vec<Self> {
        let data = scene.data();
        if (0..data.n).any(|point| training_set.is_flipped(data, point)) {
            // Chen et al.'s data has one feature, the signal, whose index is 0.
            let named =
                |name: &str, is_flipped| Self::new(scene, training_set, 0, is_flipped, name.into(), name.into());
            return vec![named("Right labels", false), named("Wrong labels", true)];
        }
        let of_feature = |feature: usize| {
            let short_name = match data.features_per_label() {
                1 => "All points".into(),
                2 | 3 => scene.short_feature_name(feature),
                _ => format!("#{}", feature + 1),
            };
            let is_flipped = false;
            Self::new(scene, training_set, feature, is_flipped, feature_name(data, feature), short_name)
        };
        (0..data.features_per_label()).map(of_feature).collect()
    }

    fn new(
        scene: &SyntheticScene,
        training_set: &PointLayout,
        feature: usize,
        is_flipped: bool,
        name: String,
        short_name: String,
    ) -> Self {
        let data = scene.data();
        let mut features = Vec::new();
        for true_label in [1.0, -1.0] {
            let label = if is_flipped { -true_label } else { true_label };
            features.push(LabelledPatch { patch: data.feature_patch(true_label, feature), label });
        }
        let mut dominant_noise = Vec::new();
        let mut background_noise = Vec::new();
        for point in 0..data.n {
            if training_set.feature_index(data, point) == feature && training_set.is_flipped(data, point) == is_flipped
            {
                let noise =
                    |index| LabelledPatch { patch: data.noise_patch(point, index), label: training_set.labels[point] };
                dominant_noise.push(noise(0));
                background_noise.extend((1..data.noises_per_point()).map(noise));
            }
        }
        Self { name, short_name, is_flipped, features, dominant_noise, background_noise }
    }

    /// Output × label for each of the group's patches with this role, given every patch's output. It is positive where
    /// a patch helps to fit its point.
    pub fn signed_outputs(&self, role: PatchRole, outputs: &[f32]) -> impl Iterator<Item = f64> {
        let patches = match role {
            PatchRole::Feature => &self.features,
            PatchRole::DominantNoise => &self.dominant_noise,
            PatchRole::BackgroundNoise => &self.background_noise,
        };
        patches.iter().map(|&LabelledPatch { patch, label }| f64::from(label * outputs[patch]))
    }
}
