//! What the figures of the synthetic model are drawn from: a [`Scene`] (the settings and the results so far), with that
//! model's data and snapshots.
//!
//! A *snapshot* is the saved state of the first run's network at one step, and the *timeline* is the page's slider over
//! the steps. A sweep keeps snapshots only in its *marked cell*, the point of its grid that is nearest the settings in
//! the controls.

use std::cell::Ref;
use std::ops::Deref;

use crate::content::feature_name;
use crate::experiment::theory::{CutMixOptimum, cutmix_optimum};
use crate::experiment::{Method, Objective, Settings, Snapshot, Synthetic};
use crate::figures::scene::{ONLY_CELL, Scene};
use crate::plot::Scale;
use crate::synthetic::{Data, PointLayout, SyntheticSnapshot};
use crate::text::percent;

/// [`SyntheticScene::steady_scale`] looks at only one snapshot in this many, counting back from the latest.
const SNAPSHOT_STRIDE: usize = 16;

/// A scene whose model is the synthetic one.
#[derive(Clone)]
pub struct SyntheticScene {
    scene: Scene,
    /// The settings of the one configuration that is trained, or of a sweep's marked cell.
    pub settings: Settings,
    pub model: Synthetic,
}

impl Deref for SyntheticScene {
    type Target = Scene;

    fn deref(&self) -> &Scene {
        &self.scene
    }
}

impl SyntheticScene {
    /// Returns `None` if the scene's model is not the synthetic one.
    pub fn new(scene: &Scene) -> Option<Self> {
        let settings = scene.marked_settings();
        let model = settings.model.synthetic()?.clone();
        Some(Self { scene: scene.clone(), settings, model })
    }

    /// The data distribution.
    pub fn data(&self) -> &Data {
        &self.model.setup.data
    }

    /// The labels and patches of the first run's training set, resampled from its seed.
    pub fn training_set(&self) -> PointLayout {
        let first_run = 0;
        PointLayout::sample(self.data(), self.settings.seed(first_run))
    }

    /// The first run's network at the timeline's step, once it is known.
    pub fn snapshot(&self, method: Method) -> Option<Ref<'_, SyntheticSnapshot>> {
        Ref::filter_map(self.any_snapshot(method)?, of_synthetic).ok()
    }

    /// The first run's network at the latest step that is known.
    pub fn last_snapshot(&self, method: Method) -> Option<Ref<'_, SyntheticSnapshot>> {
        Ref::filter_map(self.results.borrow(), |results| of_synthetic(results.snapshots(method).last()?)).ok()
    }

    /// What `read` takes from each of a method's snapshots, from the first step up to the timeline's.
    pub fn up_to_timeline<T>(&self, method: Method, read: impl Fn(&SyntheticSnapshot) -> T) -> Vec<T> {
        let results = self.results.borrow();
        results.snapshots(method).iter().take(self.record() + 1).filter_map(of_synthetic).map(read).collect()
    }

    /// All that `read` takes from every snapshot of every method. Methods that diverge would stretch an axis, so they
    /// are left out, unless all do.
    pub fn over_whole_run(&self, read: impl Fn(&SyntheticSnapshot) -> Vec<f64>) -> Vec<f64> {
        let results = self.results.borrow();
        let mut methods = self.methods().to_vec();
        let diverges = |&method: &Method| results.divergence(ONLY_CELL, method).is_some();
        if !methods.iter().all(diverges) {
            methods.retain(|method| !diverges(method));
        }
        methods
            .into_iter()
            .flat_map(|method| results.snapshots(method))
            .filter_map(of_synthetic)
            .flat_map(read)
            .collect()
    }

    /// An axis over some `fixed` values, and those that `read` takes from each method's snapshots. It covers the whole
    /// run as well as the timeline's step, so that it stays fixed while the timeline plays.
    pub fn steady_scale(&self, fixed: &[f64], read: impl Fn(&SyntheticSnapshot) -> Vec<f64>) -> Scale {
        let results = self.results.borrow();
        let mut values = fixed.to_vec();
        for &method in self.methods() {
            let snapshots = results.snapshots(method);
            let through_the_run = snapshots.iter().rev().step_by(SNAPSHOT_STRIDE);
            for snapshot in through_the_run.chain(snapshots.get(self.record())).filter_map(of_synthetic) {
                values.extend(read(snapshot));
            }
        }
        Scale::around(values)
    }

    /// The patch output y·z* that minimises CutMix's loss, for the labels +1 and −1, when this fraction of the points
    /// is labelled +1. It is `None` if no method uses CutMix, or if there is no such minimum: with two patches, one
    /// label, or label noise, where a wrong label shares its signal with the right ones.
    pub fn cutmix_optimum(&self, positive_fraction: f64) -> Option<CutMixOptimum> {
        if !self.link.values().has_objective(Objective::CutMix) || self.data().flip() != 0.0 {
            return None;
        }
        cutmix_optimum(self.data().patches, positive_fraction)
    }

    /// A feature's name with its frequency, such as "Rare, 15%".
    pub fn feature_title(&self, feature: usize) -> String {
        format!("{}, {}", feature_name(self.data(), feature), percent(self.data().frequencies()[feature]))
    }

    pub fn short_feature_name(&self, feature: usize) -> String {
        feature_name(self.data(), feature).replace("Extremely", "Extr.")
    }
}

fn of_synthetic(snapshot: &Snapshot) -> Option<&SyntheticSnapshot> {
    if let Snapshot::Synthetic(snapshot) = snapshot { Some(snapshot) } else { None }
}
