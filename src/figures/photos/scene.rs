//! A scene whose data is photographs.

use std::cell::Ref;
use std::ops::Deref;

use crate::experiment::{Method, Model, Photos, Settings, Snapshot};
use crate::figures::scene::Scene;
use crate::photos::{PhotoSnapshot, Sample};

pub struct PhotoScene {
    scene: Scene,
    /// The marked cell's settings, which for curves are the only ones.
    pub settings: Settings,
    pub model: Photos,
    /// The first run's images, once the photographs are there.
    pub sample: Option<Sample>,
}

impl Deref for PhotoScene {
    type Target = Scene;

    fn deref(&self) -> &Scene {
        &self.scene
    }
}

impl PhotoScene {
    pub fn new(scene: &Scene) -> Option<Self> {
        let settings = scene.link.plan.cell(scene.link.plan.marked_cell());
        let Model::Photos(model) = settings.model.clone() else { return None };
        let sample = scene.photos.map(|collection| Sample::new(collection, model.setup, settings.seed(0)));
        Some(Self { scene: scene.clone(), settings, model, sample })
    }

    /// The first run's network at the timeline's step, once it is known.
    pub fn snapshot(&self, method: Method) -> Option<Ref<'_, PhotoSnapshot>> {
        Ref::filter_map(self.inside(method)?, |inside| {
            if let Snapshot::Photos(snapshot) = inside { Some(snapshot) } else { None }
        })
        .ok()
    }
}
