//! Reads metrics off a network in training, without disturbing it.

use std::ops::Range;
use std::rc::Rc;

use super::lemmas::{Decomposition, switched_on};
use super::sharpness::Sharpness;
use super::test_set::TestSet;
use crate::common::Diverged;
use crate::common::Metric;
use crate::synthetic::data::distribution::{Data, DataModel};
use crate::synthetic::data::problem::Problem;
use crate::synthetic::data::setup::Setup;
use crate::synthetic::objective::loss::Objective;
use crate::synthetic::train::trainer::Trainer;

/// Measures one trainer.
pub struct Observer {
    setup: Setup,
    test_set: Rc<TestSet>,
    sharpness: Sharpness,
    decomposition: Decomposition,
}

impl Observer {
    /// An observer for trainers on a problem drawn from this setup.
    pub fn new(test_set: Rc<TestSet>, setup: Setup, problem: &Problem) -> Self {
        Self {
            sharpness: Sharpness::new(problem),
            decomposition: Decomposition::new(&setup.data, problem),
            setup,
            test_set,
        }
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
        metrics.push(Metric::Sharpness);
        metrics.extend(Metric::PROBES);
        metrics
    }

    /// The values of [`Self::metrics`]. One that does not apply, such as the background of two patches, is NaN.
    /// So are those that only the verdicts on the theorems need, until training `has_ended`.
    pub fn measure(&self, trainer: &mut Trainer, has_ended: bool) -> Result<Vec<f32>, Diverged> {
        let data = &self.setup.data;
        let outputs = trainer.outputs()?.to_vec();
        let errors = self.test_set.errors(&self.setup, trainer, &outputs)?;
        let memorised = |trainer: &Trainer, noises: Range<usize>| {
            let labels = trainer.problem().layout.labels.iter().enumerate();
            let sums =
                labels.map(|(point, y)| y * outputs[data.noise_patch(point, 0)..][noises.clone()].iter().sum::<f32>());
            sums.map(f64::from).sum::<f64>() / (data.n * noises.len()) as f64
        };
        let filters = self.decomposition.coefficients(trainer);
        let mean_coefficient =
            |part: usize| filters.iter().map(|pair| f64::from(pair[part])).sum::<f64>() / filters.len() as f64;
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
                (Metric::AugmentedError, Objective::Cutout(cut)) if has_ended => trainer.error(cut)?,
                (Metric::GradientNorm, Objective::CutMix) if has_ended => trainer.gradient_norm()?.into(),
                (
                    Metric::AugmentedError
                    | Metric::GradientNorm
                    | Metric::Consistency
                    | Metric::ConsistencyQuartile(_),
                    _,
                ) => f64::NAN,
                (Metric::Sharpness, _) => self.sharpness.of(trainer)?,
                (Metric::SignalCoefficient, _) => mean_coefficient(0),
                (Metric::NoiseCoefficient, _) => mean_coefficient(1),
                (Metric::SwitchedOff, _) => {
                    let pairs = switched_on(data, trainer)?;
                    pairs.iter().filter(|[_, after]| *after < 0.0).count() as f64 / pairs.len() as f64
                }
            };
            values.push(value as f32);
        }
        Ok(values)
    }
}
