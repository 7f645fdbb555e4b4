//! Measures every [`Metric`] of a synthetic network at one step of training: losses, errors, and how much of its output
//! comes from features and how much from memorised noise.

use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

use super::lemmas::{
    AscentShift, Decomposition, FilterCoefficients, activated_fraction, ascent_shifts, largest_noise_coefficient,
};
use super::sharpness::Sharpness;
use super::test_set::TestSet;
use crate::common::{Diverged, Metric, Probes};
use crate::synthetic::data::distribution::{Data, DataModel};
use crate::synthetic::data::problem::Problem;
use crate::synthetic::data::setup::SyntheticSetup;
use crate::synthetic::objective::loss::SyntheticObjective;
use crate::synthetic::train::trainer::GramTrainer;

/// Measures the trainers on one problem.
pub struct Observer {
    setup: SyntheticSetup,
    test_set: Rc<TestSet>,
    sharpness: Sharpness,
    /// Only the lemmas need it, so it is made on first use.
    decomposition: OnceCell<Decomposition>,
}

/// The metrics at one step, with the details behind them, which a snapshot of that step reuses.
pub struct Measurement {
    /// The values of [`Observer::metrics`], in order.
    pub values: Vec<f32>,
    /// Each distinct patch's output.
    pub(super) outputs: Vec<f32>,
    /// This and the next are empty unless the lemmas were probed.
    pub(super) coefficients: Vec<FilterCoefficients>,
    pub(super) ascent_shifts: Vec<AscentShift>,
}

impl Observer {
    /// An observer for a problem that was drawn from this setup.
    pub fn new(test_set: Rc<TestSet>, setup: SyntheticSetup, problem: &Problem) -> Self {
        Self { setup, test_set, sharpness: Sharpness::new(problem), decomposition: OnceCell::new() }
    }

    /// Everything that is measured on this data.
    pub fn metrics(data: &Data) -> Vec<Metric> {
        let mut metrics = vec![Metric::TrainLoss, Metric::TrainError, Metric::TestError];
        match data.model {
            DataModel::FeatureNoise { .. } => {
                metrics.extend((0..data.features_per_label()).map(Metric::Output));
                metrics.extend((0..data.features_per_label()).map(Metric::TestErrorOn));
                metrics.extend([Metric::DominantOutput, Metric::BackgroundOutput]);
            }
            DataModel::SignalNoise { .. } => metrics.extend([Metric::SignalOutput, Metric::NoiseOutput]),
        }
        metrics.push(Metric::Sharpness);
        metrics.extend(Metric::PROBES);
        metrics
    }

    /// Measures the network as it stands.
    ///
    /// A metric that does not apply is NaN, such as the output on background noise when points have none.
    pub fn measure(&self, trainer: &mut GramTrainer, probes: Probes) -> Result<Measurement, Diverged> {
        let data = &self.setup.data;
        let outputs = trainer.outputs()?.to_vec();
        let test_errors = self.test_set.errors_by_feature(&self.setup, trainer, &outputs)?;
        let mut coefficients = Vec::new();
        let mut shifts = Vec::new();
        if probes.for_lemmas {
            let decomposition = self.decomposition.get_or_init(|| Decomposition::new(data, trainer.problem()));
            coefficients = decomposition.coefficients(trainer);
            shifts = ascent_shifts(data, trainer)?;
        }

        let mut values = Vec::new();
        for metric in Self::metrics(data) {
            let value = match metric {
                Metric::TrainLoss => trainer.loss()?,
                Metric::TrainError => trainer.training_error(0)?,
                Metric::TestError => {
                    test_errors.iter().zip(data.frequencies()).map(|(error, frequency)| error * frequency).sum()
                }
                Metric::TestErrorOn(feature) => test_errors[feature],
                Metric::Output(feature) => outputs[data.feature_patch(1.0, feature)].into(),
                Metric::SignalOutput => {
                    f64::from(outputs[data.feature_patch(1.0, 0)] - outputs[data.feature_patch(-1.0, 0)]) / 2.0
                }
                Metric::DominantOutput | Metric::NoiseOutput => self.mean_noise_margin(trainer, &outputs, 0..1),
                Metric::BackgroundOutput => self.mean_noise_margin(trainer, &outputs, 1..data.noises_per_point()),
                Metric::Sharpness => self.sharpness.of(trainer, &outputs),
                Metric::SignalCoefficient
                | Metric::NoiseCoefficient
                | Metric::LargestNoiseCoefficient
                | Metric::Activated
                | Metric::SwitchedOff
                    if !probes.for_lemmas =>
                {
                    f64::NAN
                }
                Metric::SignalCoefficient => mean(coefficients.iter().map(|filter| filter.signal)),
                Metric::NoiseCoefficient => mean(coefficients.iter().map(|filter| filter.noise)),
                Metric::LargestNoiseCoefficient => largest_noise_coefficient(data, trainer).into(),
                Metric::Activated => activated_fraction(data, trainer),
                Metric::SwitchedOff => {
                    let switched_off = shifts.iter().filter(|shift| shift.switches_off()).count();
                    switched_off as f64 / shifts.len() as f64
                }
                Metric::AugmentedError => match trainer.objective() {
                    SyntheticObjective::Cutout(cut) if probes.for_claims => trainer.training_error(cut)?,
                    _ => f64::NAN,
                },
                Metric::GradientNorm => match trainer.objective() {
                    SyntheticObjective::CutMix if probes.for_claims => trainer.gradient_norm()?.into(),
                    _ => f64::NAN,
                },
                Metric::Consistency
                | Metric::ConsistencyQuartile(_)
                | Metric::FreshNoiseError
                | Metric::WrongLabelsFitted => f64::NAN,
            };
            values.push(value as f32);
        }
        Ok(Measurement { values, outputs, coefficients, ascent_shifts: shifts })
    }

    /// The mean of label times output, over these noise vectors of every training point. It grows as they are
    /// memorised.
    fn mean_noise_margin(&self, trainer: &GramTrainer, outputs: &[f32], noises: Range<usize>) -> f64 {
        let data = &self.setup.data;
        let margins = trainer.problem().layout.labels.iter().enumerate().map(|(point, label)| {
            let noise_outputs = &outputs[data.noise_patch(point, 0)..];
            label * noise_outputs[noises.clone()].iter().sum::<f32>()
        });
        margins.map(f64::from).sum::<f64>() / (data.n * noises.len()) as f64
    }
}

fn mean(values: impl ExactSizeIterator<Item = f32>) -> f64 {
    let count = values.len();
    values.map(f64::from).sum::<f64>() / count as f64
}
