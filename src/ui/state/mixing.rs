//! Keeps the figure of mixed photos up to date. It shows the trained networks' outputs on Fashion-MNIST photos with
//! part of another pasted in, as in CutMix. A worker computes the outputs, one request at a time.
//!
//! A *record* is the measurement at one step of training. A *scene* is results with the settings for showing them.

use std::rc::Rc;

use super::effect::{Effect, Effects};
use crate::content::FigureId;
use crate::experiment::SharedResults;
use crate::figures::{self, Scene};
use crate::photos::MixedOutputs;

#[derive(Default)]
pub struct Mixing {
    /// The request in flight.
    asked: Option<Question>,
    answered: Option<(Question, Rc<MixedOutputs>)>,
}

/// A request's cache key, which identifies it without the networks' weights.
struct Question {
    results: SharedResults,
    record: usize,
    classes: [usize; 2],
    /// How many of the methods have been trained as far as `record`.
    networks: usize,
}

impl Question {
    /// The request that a scene needs, or `None` if it has no figure of mixed photos or no network to run yet.
    fn of(scene: &Scene) -> Option<Self> {
        let plan = &scene.link.plan;
        if scene.photos.is_none() || !FigureId::of(plan).contains(&FigureId::Mixed) {
            return None;
        }
        let record = scene.record();
        let results = scene.results.borrow();
        let networks = plan.methods().iter().filter(|&&method| results.snapshots(method).len() > record).count();
        (networks > 0).then(|| Self {
            results: scene.results.clone(),
            record,
            classes: scene.link.viewing.pair,
            networks,
        })
    }
}

impl PartialEq for Question {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.results, &other.results)
            && self.record == other.record
            && self.classes == other.classes
            && self.networks == other.networks
    }
}

impl Mixing {
    /// The latest outputs for these results, which are shown until newer ones arrive.
    pub fn outputs_for(&self, results: &SharedResults) -> Option<Rc<MixedOutputs>> {
        let (question, outputs) = self.answered.as_ref()?;
        Rc::ptr_eq(&question.results, results).then(|| outputs.clone())
    }

    /// Whether the cached outputs are missing or stale for a scene that needs them.
    pub fn is_behind(&self, scene: &Scene) -> bool {
        Question::of(scene).is_some_and(|needed| self.answered.as_ref().is_none_or(|(known, _)| *known != needed))
    }

    /// Requests the outputs that a scene needs, unless the worker is busy.
    pub fn catch_up(&mut self, scene: &Scene, effects: &mut Effects) {
        if self.asked.is_none()
            && self.is_behind(scene)
            && let Some(request) = figures::mix_request(scene)
        {
            self.asked = Question::of(scene);
            effects.push(Effect::Mix(Box::new(request)));
        }
    }

    /// Stores the worker's answer. `outputs` is `None` if the worker failed.
    pub fn on_answer(&mut self, outputs: Option<MixedOutputs>) {
        self.answered = self.asked.take().zip(outputs.map(Rc::new));
    }
}
