//! The papers' two-layer network on synthetic data as a [`Trainable`]: its settings from the parameters, its limits and
//! costs, and the start of its training. The training itself is in [`crate::synthetic`].

use super::trainable::{Memory, Recipe, Snapshot, Trainable, Training, TrainingCache};
use crate::common::{Batches, Diverged, Metric, Probes};
use crate::experiment::method::Objective;
use crate::experiment::params::{Key, OutputScale, Refusal, Values};
use crate::synthetic::{
    Data, DataModel, GramTrainer, Inspector, Measurement, Network, Observer, SyntheticObjective, SyntheticSetup,
};

/// How many matrices a trainer holds that have a row for each filter and a column for each distinct patch. They are its
/// gradients, its deferred updates and the copies that it makes to measure, with a tenth to spare for very many filters.
const FILTER_MATRICES: f64 = 36.0;
/// The numbers kept for each test point besides the filters' pre-activations: sums, outputs, and each label's leak.
const EXTRA_VALUES_PER_TEST_POINT: f64 = 4.0;
/// About the multiplications in one term of a point's loss: one subset of its patches, or four of Mixup's activations.
const MULTIPLICATIONS_PER_LOSS_TERM: usize = 40;
/// Curves record every step of a run up to this long.
const MAX_STEPS_ALL_RECORDED: u32 = 200;
/// A longer run is recorded at the ends of this many equal intervals, which suits a linear axis.
const EVEN_INTERVALS: u64 = 100;
/// For a logarithmic axis, its early steps are also recorded this many times in each factor of ten.
const RECORDS_PER_DECADE: f64 = 20.0;
/// Those stop at the run's length over this, after which the even records lie closer together than they would.
const EARLY_STEPS_DIVISOR: u32 = 12;

/// The data, the network, and how much Cutout cuts.
#[derive(Clone, Debug, PartialEq)]
pub struct Synthetic {
    /// The data and the network, which the methods share.
    pub setup: SyntheticSetup,
    /// How many patches Cutout removes.
    pub cut: usize,
}

/// One network in training.
struct SyntheticRun {
    trainer: GramTrainer,
    observer: Observer,
    inspector: Inspector,
    /// A snapshot reuses what was measured at its step.
    last_measurement: Option<Measurement>,
}

impl Synthetic {
    /// The model on Oh and Yun's data.
    pub(super) fn feature_noise(values: &Values) -> Self {
        let sum: f64 = values.frequencies.iter().sum();
        let model = DataModel::FeatureNoise {
            frequencies: values.frequencies.iter().map(|frequency| frequency / sum).collect(),
            sigma_d: values.sigma_d.at(values.d),
            sigma_b: values.sigma_b.at(values.d),
            alpha: values.alpha,
        };
        Self::new(values, model)
    }

    /// The model on Chen et al.'s data.
    pub(super) fn signal_noise(values: &Values) -> Self {
        let model = DataModel::SignalNoise { mu: values.mu, sigma_p: values.sigma_p.at(values.d), flip: values.flip };
        Self::new(values, model)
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
        // Without Cutout, `cut` has no control, and so must not be able to break a rule.
        let cut = if values.has_objective(Objective::Cutout) { values.cut as usize } else { 1 };
        Self { setup, cut }
    }
}

impl Trainable for Synthetic {
    fn check(&self) -> Result<(), Refusal> {
        let data = &self.setup.data;
        match data.model {
            DataModel::FeatureNoise { sigma_d, sigma_b, .. } => {
                Refusal::unless_representable(Key::SigmaD.id(), sigma_d)?;
                Refusal::unless_representable(Key::SigmaB.id(), sigma_b)?;
            }
            DataModel::SignalNoise { mu, sigma_p, .. } => {
                Refusal::unless_representable(Key::Mu.id(), mu)?;
                Refusal::unless_representable(Key::SigmaP.id(), sigma_p)?;
            }
        }
        Refusal::unless_representable(Key::Sigma0.id(), self.setup.sigma_0)?;
        if self.cut >= data.patches {
            return Err(Refusal::CutsEverything { cut: self.cut, patches: data.patches });
        }
        let features = data.feature_dimensions();
        if data.d < features as f64 {
            return Err(Refusal::NoRoomForFeatures { d: data.d, features });
        }
        Ok(())
    }

    /// Training holds, for each distinct patch, its row of the Gram matrix, its coordinates, and its column of each
    /// filter matrix. Testing holds each filter's pre-activation on each distinct patch of each test point.
    fn memory(&self) -> Memory {
        let SyntheticSetup { data, network, test_points, .. } = &self.setup;
        let patches = data.distinct_patches() as f64;
        let filters = 2.0 * network.m as f64;
        // The patches and the initial filters span at most this many dimensions.
        let coordinates = (patches + filters).min(data.d);
        let training_values = patches * (patches + coordinates + FILTER_MATRICES * filters);
        let patches_per_point = (data.noises_per_point() + 1) as f64;
        let test_values = *test_points as f64 * (filters * patches_per_point + EXTRA_VALUES_PER_TEST_POINT);

        let megabytes = size_of::<f32>() as f64 * (training_values + test_values) / 1e6;
        let keys =
            if training_values > test_values { &["n", "patches", "m"] } else { &["test_points", "m", "patches"] };
        Memory { megabytes, keys }
    }

    /// A step multiplies every filter by the Gram matrix, and evaluates every term of every point's loss.
    fn step_cost(&self, objective: Objective) -> usize {
        let SyntheticSetup { data, network, .. } = &self.setup;
        let patches = data.distinct_patches();
        let gram_product = (2 * network.m * patches).saturating_mul(patches);
        let terms_per_point = match objective {
            Objective::Mixup => data.n * data.patches * network.m / 2,
            // At most one for each subset of the patches.
            Objective::Plain | Objective::Cutout | Objective::CutMix => 1 << data.patches,
        };
        let loss = (data.n * MULTIPLICATIONS_PER_LOSS_TERM).saturating_mul(terms_per_point);
        gram_product.saturating_add(loss)
    }

    fn metrics(&self) -> Vec<Metric> {
        Observer::metrics(&self.setup.data)
    }

    /// Enough for both a linear and a logarithmic axis.
    fn recorded_steps(&self, last: u32) -> Vec<u32> {
        if last <= MAX_STEPS_ALL_RECORDED {
            return (0..=last).collect();
        }
        let even = (0..=EVEN_INTERVALS).map(|index| (u64::from(last) * index / EVEN_INTERVALS) as u32);
        let geometric = (0..).map(|index| 10f64.powf(f64::from(index) / RECORDS_PER_DECADE).round() as u32);
        let early = geometric.take_while(|&step| step < last / EARLY_STEPS_DIVISOR);
        even.chain(early).collect()
    }

    fn start(&self, recipe: Recipe, cache: &mut TrainingCache) -> Box<dyn Training> {
        let setup = &self.setup;
        let draws = &mut cache.synthetic;
        let objective = self.objective(&recipe);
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

    fn measure(&mut self, probes: Probes) -> Result<Vec<f32>, Diverged> {
        let measurement = self.observer.measure(&mut self.trainer, probes)?;
        Ok(self.last_measurement.insert(measurement).values.clone())
    }

    fn take_snapshot(&mut self) -> Result<(), Diverged> {
        let measurement = self.last_measurement.take().expect("a snapshot follows a measurement");
        self.inspector.take_snapshot(&mut self.trainer, measurement)
    }

    fn drain_snapshots(&mut self) -> Vec<Snapshot> {
        self.inspector.drain_snapshots(&self.trainer).into_iter().map(Snapshot::Synthetic).collect()
    }
}
