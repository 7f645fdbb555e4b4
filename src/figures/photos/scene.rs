//! What the figures of the Fashion-MNIST photographs are drawn from: a [`Scene`] (the settings and the results so far),
//! with its model and the first run's images.
//!
//! A *snapshot* is the saved state of the first run's network at one step, and the *timeline* is the page's slider over
//! the steps. A sweep keeps snapshots only in its *marked cell*, the point of its grid that is nearest the settings in
//! the controls.

use std::cell::Ref;
use std::ops::Deref;
use std::rc::Rc;

use super::memo::Memo;
use crate::common::RunSeed;
use crate::experiment::{Method, Model, Photos, Settings, Snapshot};
use crate::figures::scene::Scene;
use crate::photos::{PhotoSetup, PhotoSnapshot, Sample};

thread_local! {
    /// Choosing a run's images shuffles the whole pool of images, and every figure of a scene needs the same choice.
    static SAMPLE: Memo<(PhotoSetup, RunSeed), Sample> = const { Memo::new() };
}

/// A scene whose model is the network on photographs.
pub struct PhotoScene {
    scene: Scene,
    /// The settings of the one configuration that is trained, or of a sweep's marked cell.
    pub settings: Settings,
    pub model: Photos,
    /// The first run's training and test images, once the photographs have been loaded.
    pub sample: Option<Rc<Sample>>,
}

impl Deref for PhotoScene {
    type Target = Scene;

    fn deref(&self) -> &Scene {
        &self.scene
    }
}

impl PhotoScene {
    /// Returns `None` if the scene's model is not the network on photographs.
    pub fn new(scene: &Scene) -> Option<Self> {
        let settings = scene.marked_settings();
        let Model::Photos(model) = settings.model.clone() else { return None };
        let sample = scene.photos.map(|collection| {
            let first_run = 0;
            let input = (model.setup, settings.seed(first_run));
            SAMPLE.with(|memo| memo.get(input, |&(setup, seed)| Sample::new(collection, setup, seed)))
        });
        Some(Self { scene: scene.clone(), settings, model, sample })
    }

    /// The first run's network at the timeline's step, once it is known.
    pub fn snapshot(&self, method: Method) -> Option<Ref<'_, PhotoSnapshot>> {
        Ref::filter_map(self.any_snapshot(method)?, of_photos).ok()
    }
}

fn of_photos(snapshot: &Snapshot) -> Option<&PhotoSnapshot> {
    if let Snapshot::Photos(snapshot) = snapshot { Some(snapshot) } else { None }
}
