//! Reads metrics off a network in training, without disturbing it.

use std::ops::Range;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::test_set::TestSet;
use crate::common::Diverged;
use crate::common::Metric;
use crate::synthetic::data::distribution::{Data, DataModel};
use crate::synthetic::data::setup::Setup;
use crate::synthetic::objective::loss::Objective;
use crate::synthetic::train::trainer::{Ascent, Trainer};

/// What is inside one network at one step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Interior {
    /// Each distinct patch's output.
    pub outputs: Vec<f32>,
    /// For each filter, γ and the mean ρ over its own label's points (Chen et al., Lemma 3.3).
    pub coefficients: Vec<[f32; 2]>,
}

/// Measures one trainer.
pub struct Observer {
    setup: Setup,
    test_set: Rc<TestSet>,
}

impl Observer {
    /// An observer for trainers on a problem drawn from this setup.
    pub fn new(test_set: Rc<TestSet>, setup: Setup) -> Self {
        Self { setup, test_set }
    }

    /// Everything that is measured on this data.
    pub fn metrics(data: &Data) -> Vec<Metric> {
        let mut metrics = vec![Metric::TrainLoss, Metric::TrainError, Metric::TestError];
        match data.model {
            DataModel::FeatureNoise { .. } => {
                metrics.extend((0..data.kinds()).map(Metric::Output).chain((0..data.kinds()).map(Metric::TestErrorOn)));
                metrics.extend([Metric::DominantOutput, Metric::BackgroundOutput]);
            }
            DataModel::SignalNoise { .. } => metrics.extend([Metric::SignalOutput, Metric::NoiseOutput]),
        }
        metrics.extend(Metric::PROBES);
        metrics
    }

    /// The values of [`Self::metrics`]. One that does not apply, such as the background of two patches, is NaN.
    pub fn measure(&self, trainer: &mut Trainer) -> Result<Vec<f32>, Diverged> {
        let data = &self.setup.data;
        let outputs = trainer.outputs()?.to_vec();
        let errors = self.test_set.errors(&self.setup, trainer, &outputs)?;
        let memorised = |trainer: &Trainer, noises: Range<usize>| {
            let labels = trainer.problem().layout.labels.iter().enumerate();
            let sums =
                labels.map(|(point, y)| y * outputs[data.noise_patch(point, 0)..][noises.clone()].iter().sum::<f32>());
            sums.map(f64::from).sum::<f64>() / (data.n * noises.len()) as f64
        };
        let mut values = Vec::new();
        for metric in Self::metrics(data) {
            let value = match (metric, trainer.objective()) {
                (Metric::TrainLoss, _) => trainer.loss()?,
                (Metric::TrainError, _) => trainer.error(0)?,
                (Metric::TestError, _) => {
                    errors.iter().zip(data.frequencies()).map(|(error, share)| error * share).sum()
                }
                (Metric::Output(kind), _) => outputs[kind].into(),
                (Metric::TestErrorOn(kind), _) => errors[kind],
                (Metric::DominantOutput | Metric::NoiseOutput, _) => memorised(trainer, 0..1),
                (Metric::BackgroundOutput, _) => memorised(trainer, 1..data.noises()),
                (Metric::SignalOutput, _) => f64::from(outputs[0] - outputs[1]) / 2.0,
                (Metric::AugmentedError, Objective::Cutout(cut)) => trainer.error(cut)?,
                (Metric::GradientNorm, Objective::CutMix) => trainer.gradient_norm()?.into(),
                (Metric::AugmentedError | Metric::GradientNorm, _) => f64::NAN,
                (Metric::SwitchedOff, _) => self.switched_off(trainer)?,
            };
            values.push(value as f32);
        }
        Ok(values)
    }

    /// The patch outputs and the filters' coefficients.
    pub fn interior(&self, trainer: &mut Trainer) -> Result<Interior, Diverged> {
        let outputs = trainer.outputs()?.to_vec();
        let trainer = &*trainer;
        let (data, layout, geometry) = (&self.setup.data, &trainer.problem().layout, &trainer.problem().geometry);
        let coefficients = [1.0, -1.0].into_iter().flat_map(|label| {
            let own = Vec::from_iter((0..data.n).filter(|&point| layout.labels[point] == label));
            self.own_filters(label).map(move |filter| {
                let along = |patch: usize, direction| {
                    trainer.filters().coefficient(filter, patch) * f64::from(geometry.product(patch, direction))
                };
                let signal = (0..2 * data.kinds()).map(|feature| along(feature, data.feature_patch(label, 0))).sum();
                let noises =
                    own.iter().flat_map(|&point| layout.point(point)).filter(|&&patch| patch >= 2 * data.kinds());
                [signal, noises.map(|&patch| along(patch, patch)).sum::<f64>() / own.len().max(1) as f64]
                    .map(|value| value as f32)
            })
        });
        Ok(Interior { coefficients: coefficients.collect(), outputs })
    }

    /// Chen et al.'s Lemma 4.3, for the ascent that the next update takes.
    fn switched_off(&self, trainer: &mut Trainer) -> Result<f64, Diverged> {
        let Some(Ascent { points, labels, pre }) = trainer.next_ascent()? else { return Ok(f64::NAN) };
        let (mut on, mut off) = (0u32, 0u32);
        for &point in points {
            let noises = self.setup.data.noise_patch(point, 0)..self.setup.data.noise_patch(point + 1, 0);
            for filter in self.own_filters(labels[point]) {
                let [before, after] = pre.map(|pre| &pre.row(filter)[noises.clone()]);
                for (&before, &after) in before.iter().zip(after) {
                    on += u32::from(before >= 0.0);
                    off += u32::from(before >= 0.0 && after < 0.0);
                }
            }
        }
        Ok(f64::from(off) / f64::from(on))
    }

    fn own_filters(&self, label: f32) -> Range<usize> {
        let m = self.setup.network.m;
        if label > 0.0 { 0..m } else { m..2 * m }
    }
}
