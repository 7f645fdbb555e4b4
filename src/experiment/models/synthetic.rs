//! The papers' synthetic model, from its parameters.

use super::trainable::{Memory, Recipe, Shared, Snapshot, Trainable, Training};
use crate::common::{Batches, Diverged, Metric};
use crate::experiment::method::Objective;
use crate::experiment::params::{Key, OutputScale, Refusal, Values};
use crate::synthetic::{
    Data, DataModel, GramTrainer, Inspector, Measurement, Network, Observer, SyntheticObjective, SyntheticSetup,
};

/// Matrices of a row for each filter and a column for each patch that a trainer holds: two gradients, the
/// deferred product with its span, and the copies made to measure. With very many filters, their anchor adds a tenth.
const FILTER_MATRICES: f64 = 36.0;
/// Rows of test points besides the filters' own: sums, outputs, and each label's leak.
const TEST_ROWS: f64 = 4.0;
/// About how many multiplications one point takes for one set of places, or for four of Mixup's activations.
const COST_OF_A_TERM: usize = 40;
/// Curves record every step of a run this short.
const DENSE_STEPS: u32 = 200;
const EVEN_RECORDS: u64 = 100;
const RECORDS_PER_DECADE: f64 = 20.0;
/// Geometric records lie closer than the even ones only in the first of this many parts of a run.
const EARLY_PART: u32 = 12;

/// The data, the network, and how much Cutout cuts.
#[derive(Clone, Debug, PartialEq)]
pub struct Synthetic {
    /// What the methods share.
    pub setup: SyntheticSetup,
    /// How many patches Cutout removes.
    pub cut: usize,
}

struct SyntheticRun {
    trainer: GramTrainer,
    observer: Observer,
    inspector: Inspector,
    /// A snapshot reuses what was measured at its step.
    last_measurement: Option<Measurement>,
}

impl Synthetic {
    pub(super) fn feature_noise(values: &Values) -> Self {
        let sum: f64 = values.frequencies.iter().sum();
        let frequencies = values.frequencies.iter().map(|share| share / sum).collect();
        let [sigma_d, sigma_b] = [values.sigma_d, values.sigma_b].map(|amount| amount.at(values.d));
        Self::new(values, DataModel::FeatureNoise { frequencies, sigma_d, sigma_b, alpha: values.alpha })
    }

    pub(super) fn signal_noise(values: &Values) -> Self {
        Self::new(
            values,
            DataModel::SignalNoise { mu: values.mu, sigma_p: values.sigma_p.at(values.d), flip: values.flip },
        )
    }

    /// A recipe's objective, as this model has it.
    pub fn objective(&self, recipe: &Recipe) -> SyntheticObjective {
        match recipe.objective {
            Objective::Plain => SyntheticObjective::Erm,
            Objective::Cutout => SyntheticObjective::Cutout(self.cut),
            Objective::CutMix => SyntheticObjective::CutMix,
            Objective::Mixup => SyntheticObjective::Mixup(recipe.blend as f32),
        }
    }

    fn new(values: &Values, model: DataModel) -> Self {
        let scale = match values.scale {
            OutputScale::Sum => 1.0,
            OutputScale::PatchMean => 1.0 / values.patches as f32,
            OutputScale::FilterMean => 1.0 / values.m as f32,
        };
        let setup = SyntheticSetup {
            data: Data { model, d: values.d, n: values.n as usize, patches: values.patches as usize },
            network: Network { m: values.m as usize, beta: values.beta as f32, r: values.r as f32, scale },
            sigma_0: values.sigma_0.at(values.d),
            test_points: values.test_points as usize,
        };
        Self { setup, cut: if values.has_effect(Key::Cut) { values.cut as usize } else { 1 } }
    }
}

impl Trainable for Synthetic {
    fn check(&self) -> Result<(), Refusal> {
        let Data { ref model, d, patches, .. } = self.setup.data;
        let features = self.setup.data.feature_dimensions();
        let magnitudes = match *model {
            DataModel::FeatureNoise { sigma_d, sigma_b, .. } => [(Key::SigmaD, sigma_d), (Key::SigmaB, sigma_b)],
            DataModel::SignalNoise { mu, sigma_p, .. } => [(Key::Mu, mu), (Key::SigmaP, sigma_p)],
        };
        for (key, value) in magnitudes.into_iter().chain([(Key::Sigma0, self.setup.sigma_0)]) {
            Refusal::unless_representable(key.id(), value)?;
        }
        if self.cut >= patches {
            Err(Refusal::CutsEverything { cut: self.cut, patches })
        } else if d < features as f64 {
            Err(Refusal::NoRoomForFeatures { d, features })
        } else {
            Ok(())
        }
    }

    fn memory(&self) -> Memory {
        let SyntheticSetup { data, network, test_points, .. } = &self.setup;
        let (patches, filters) = (data.distinct_patches() as f64, 2.0 * network.m as f64);
        let coordinates = (patches + filters).min(data.d);
        let training = patches * (patches + coordinates + FILTER_MATRICES * filters);
        let testing = *test_points as f64 * (filters * (data.noises_per_point() + 1) as f64 + TEST_ROWS);
        let keys = if training > testing { &["n", "patches", "m"] } else { &["test_points", "m", "patches"] };
        Memory { megabytes: size_of::<f32>() as f64 * (training + testing) / 1e6, keys }
    }

    fn step_cost(&self, objective: Objective) -> usize {
        let SyntheticSetup { data, network, .. } = &self.setup;
        let product = (2 * network.m * data.distinct_patches()).saturating_mul(data.distinct_patches());
        let terms =
            if objective == Objective::Mixup { data.n * data.patches * network.m / 2 } else { 1 << data.patches };
        product.saturating_add((data.n * COST_OF_A_TERM).saturating_mul(terms))
    }

    fn metrics(&self) -> Vec<Metric> {
        Observer::metrics(&self.setup.data)
    }

    /// Enough for both a linear and a logarithmic axis.
    fn recorded_steps(&self, last: u32) -> Vec<u32> {
        if last <= DENSE_STEPS {
            return (0..=last).collect();
        }
        let even = (0..=EVEN_RECORDS).map(|index| (u64::from(last) * index / EVEN_RECORDS) as u32);
        let geometric = (0..).map(|index| 10f64.powf(f64::from(index) / RECORDS_PER_DECADE).round() as u32);
        even.chain(geometric.take_while(|&step| step < last / EARLY_PART)).collect()
    }

    fn start(&self, recipe: Recipe, shared: &mut Shared) -> Box<dyn Training> {
        let (setup, draws, objective) = (&self.setup, &mut shared.synthetic, self.objective(&recipe));
        let batches = Batches::new(setup.data.n, recipe.batch, recipe.seed);
        let problem = draws.problem(setup, recipe.seed);
        let observer = Observer::new(draws.test_set(setup, recipe.seed), setup.clone(), &problem);
        let trainer = GramTrainer::new(problem, setup.network, objective, recipe.optimiser, batches);
        let inspector = Inspector::new(setup.clone(), recipe.seed);
        Box::new(SyntheticRun { trainer, observer, inspector, last_measurement: None })
    }
}

impl Training for SyntheticRun {
    fn step(&mut self) -> Result<(), Diverged> {
        self.trainer.step()
    }

    fn measure(&mut self, has_ended: bool) -> Result<Vec<f32>, Diverged> {
        let measurement = self.observer.measure(&mut self.trainer, has_ended)?;
        Ok(self.last_measurement.insert(measurement).values.clone())
    }

    fn take_snapshot(&mut self) -> Result<(), Diverged> {
        let measurement = self.last_measurement.take().expect("a snapshot follows a measurement");
        self.inspector.take_snapshot(&self.trainer, measurement);
        Ok(())
    }

    fn drain_snapshots(&mut self) -> Vec<Snapshot> {
        self.inspector.drain_snapshots(&self.trainer).into_iter().map(Snapshot::Synthetic).collect()
    }
}
