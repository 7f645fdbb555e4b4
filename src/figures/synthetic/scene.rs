//! A scene whose model is the synthetic one.

use std::cell::Ref;
use std::ops::Deref;

use crate::content::feature_name;
use crate::experiment::theory::cutmix_optimum;
use crate::experiment::{Method, Objective, Settings, Snapshot, Synthetic};
use crate::figures::scene::Scene;
use crate::synthetic::{Data, PointLayout, SyntheticSnapshot};
use crate::text::percent;

#[derive(Clone)]
pub struct SyntheticScene {
    scene: Scene,
    /// The marked cell's settings, which for curves are the only ones.
    pub settings: Settings,
    pub model: Synthetic,
}

impl Deref for SyntheticScene {
    type Target = Scene;

    fn deref(&self) -> &Scene {
        &self.scene
    }
}

fn interior(inside: &Snapshot) -> Option<&SyntheticSnapshot> {
    if let Snapshot::Synthetic(interior) = inside { Some(interior) } else { None }
}

impl SyntheticScene {
    pub fn new(scene: &Scene) -> Option<Self> {
        let settings = scene.link.plan.cell(scene.link.plan.marked_cell());
        Some(Self { scene: scene.clone(), model: settings.model.synthetic()?.clone(), settings })
    }

    pub fn data(&self) -> &Data {
        &self.model.setup.data
    }

    /// The first run's training set.
    pub fn layout(&self) -> PointLayout {
        PointLayout::sample(self.data(), self.settings.seed(0))
    }

    /// The first run's inside at the timeline's step, once it is known.
    pub fn interior(&self, method: Method) -> Option<Ref<'_, SyntheticSnapshot>> {
        Ref::filter_map(self.inside(method)?, interior).ok()
    }

    /// The latest inside that is known.
    pub fn last_interior(&self, method: Method) -> Option<Ref<'_, SyntheticSnapshot>> {
        Ref::filter_map(self.results.borrow(), |results| results.snapshots(method).last().and_then(interior)).ok()
    }

    /// The insides that axes must hold: a few through the run, so that they stand still in play, and the present one.
    pub fn sample_interiors<T>(&self, read: impl Fn(&SyntheticSnapshot) -> T) -> Vec<T> {
        let (results, record) = (self.results.borrow(), self.record());
        let all = self.methods().iter().map(|&method| results.snapshots(method));
        all.flat_map(|insides| insides.iter().rev().step_by(16).chain(insides.get(record)))
            .filter_map(interior)
            .map(read)
            .collect()
    }

    /// y·z* for each label, if a method mixes points and the optimum exists. A wrong label shares its signal with the
    /// right ones, and then it does not.
    pub fn optimum(&self, positive_share: f64) -> Option<[f64; 2]> {
        let applies = self.link.values().has_objective(Objective::CutMix) && self.data().flip() == 0.0;
        cutmix_optimum(self.data().patches, positive_share)
            .filter(|_| applies)
            .map(|optimum| [optimum.positive, optimum.negative])
    }

    /// A feature's name with its frequency.
    pub fn feature_title(&self, kind: usize) -> String {
        format!("{}, {}", feature_name(self.data(), kind), percent(self.data().frequencies()[kind]))
    }

    pub fn short_feature_name(&self, kind: usize) -> String {
        feature_name(self.data(), kind).replace("Extremely", "Extr.")
    }
}
