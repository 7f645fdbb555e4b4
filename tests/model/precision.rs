//! Checks that single precision and the engine's shortcuts do not change what the synthetic network learns.
//!
//! The reference is literal training in double precision (`oracle/dense.rs`). The cases are those in which rounding
//! could pile up: long runs, tiny steps, tiny or huge weights, and fewer dimensions than patches.

#[path = "../oracle/dense.rs"]
mod dense;

use std::rc::Rc;

use featurelab::common::Metric::{self, *};
use featurelab::common::{Batches, Matrix, OptimiserSettings, Probes};
use featurelab::experiment::{self, Method, Plan, Settings};
use featurelab::synthetic::{
    Geometry, GramTrainer, Observer, Problem, SyntheticObjective, SyntheticSetup, TestSet, TestSetSize,
};
use nalgebra::DMatrix;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use self::dense::Dense;
use crate::{assert_near, link, model, run};

/// A metric of a link's one method, as `f64` training gives it after each quarter of the steps.
struct KnownCurve {
    link: &'static str,
    metric: Metric,
    values: [f64; 4],
    /// A few test points for an error, and a thousandth of the last loss or of an output's whole move.
    tolerance: f64,
}

const FEW_DIMENSIONS: KnownCurve = KnownCurve {
    link: "#/curves?preset=chen-2&n=120&d=5&flip=0.2&mu=1&eta=1&steps=1e6&runs=1&m=1&beta=1&methods=erm",
    metric: TestError,
    values: [0.338; 4],
    tolerance: 2e-3,
};
const FEW_DIMENSIONS_WITH_CUTOUT: KnownCurve = KnownCurve {
    link: "#/curves?n=60&d=8&steps=2e5&sigma_d=3&sigma_b=2&methods=cutout&eta=0.3&runs=4",
    metric: TestError,
    values: [0.0072; 4],
    tolerance: 1e-4,
};
const TINY_LOSS: KnownCurve = KnownCurve {
    link: "#/curves?n=4&steps=1e7&methods=erm",
    metric: TrainLoss,
    values: [9.446e-9, 4.723e-9, 3.149e-9, 2.361e-9],
    tolerance: 2e-12,
};
const TINY_STEPS: KnownCurve = KnownCurve {
    link: "#/curves?n=4&steps=1e7&eta=1e-7&sigma_0=1&methods=erm",
    metric: Output(0),
    values: [-1.79889, -1.7808, -1.77344, -1.76885],
    tolerance: 1e-4,
};

impl KnownCurve {
    fn assert_in_the_engine(&self) {
        let results = run(self.link);
        let values = results.plan().values();
        self.assert([1, 2, 3, 4].map(|quarter| {
            let record = results.record_at(Some(quarter * values.steps / 4));
            results.mean(0, values.methods[0], record, self.metric).unwrap()
        }));
    }

    fn assert_in_f64(&self) {
        let plan = link(self.link).plan;
        let runs = plan.values().runs;
        let mut means = [0.0; 4];
        for run in 0..runs {
            let case = Case::new(&plan, run);
            let mut dense = case.dense();
            for mean in &mut means {
                case.train(&mut dense, plan.values().steps / 4);
                *mean += case.measure(&dense, self.metric) / f64::from(runs);
            }
        }
        self.assert(means);
    }

    fn assert(&self, got: [f64; 4]) {
        let is_close = got.iter().zip(self.values).all(|(got, want)| (got - want).abs() <= self.tolerance);
        assert!(is_close, "{} gives {got:?}, not {:?}", self.link, self.values);
    }
}

#[test]
fn the_test_error_stays_put_long_after_convergence_in_few_dimensions() {
    FEW_DIMENSIONS.assert_in_the_engine();
}

#[test]
fn rounding_does_not_pass_for_overfitting_in_few_dimensions() {
    FEW_DIMENSIONS_WITH_CUTOUT.assert_in_the_engine();
}

#[test]
fn the_loss_keeps_falling_as_one_over_the_steps() {
    TINY_LOSS.assert_in_the_engine();
}

#[test]
fn steps_too_small_for_f32_add_up() {
    TINY_STEPS.assert_in_the_engine();
}

#[test]
#[ignore = "is slow, and only checks this file's constants"]
fn the_known_values_are_those_of_f64() {
    for curve in [FEW_DIMENSIONS, FEW_DIMENSIONS_WITH_CUTOUT, TINY_LOSS, TINY_STEPS] {
        curve.assert_in_f64();
    }
}

/// A smoothed ReLU's derivative is as small as the weights, so the gradient's squared norm is far below any `f32`.
#[test]
fn sam_ascends_from_tiny_weights() {
    let usual = || Case::new(&link("#/curves?n=12&beta=0&steps=20&methods=sam").plan, 0);
    for sigma_0 in [1e-15, 1e-22, 1e-30] {
        let setup = SyntheticSetup { sigma_0, ..usual().setup().clone() };
        let case = Case { problem: Rc::new(Problem::sample(&setup, usual().settings.seed(0))), ..usual() };
        assert_near(case.error(), 0.0, TOLERANCE);
    }
}

/// Near a minimum that does not fit the data, the gradient is small although its coefficients are not.
#[test]
fn sam_finds_the_norm_of_a_gradient_that_nearly_cancels() {
    let text = "#/curves?data=signal-noise&mu=1.5&flip=0.2&beta=1&n=20&d=6&patches=4&steps=11111&eta=0.1&sigma_0=0.5\
                &tau=0.05&methods=cutout-sam";
    assert_near(Case::new(&link(text).plan, 0).error(), 0.0, TOLERANCE);
}

/// Within one stretch between anchors, the weights shrink to far less than the anchor's rounding.
#[test]
fn strong_decay_keeps_its_relative_precision() {
    for optimiser in ["decay=0.1", "decay=0.01&momentum=0.8"] {
        let text = format!(
            "#/curves?n=60&d=500&beta=0&eta=0.5&sigma_d=0.03&sigma_b=0.03&frequencies=1,1,1,1,1,1&r=30&steps=500\
             &methods=erm&{optimiser}"
        );
        assert_near(Case::new(&link(&text).plan, 0).error(), 0.0, TOLERANCE);
    }
}

/// A plain ReLU does not care about the size of its weights, and one step from zero is proportional to η.
#[test]
fn the_test_error_is_right_where_the_weights_squares_leave_f32() {
    let error = |eta| {
        let results = run(&format!("#/curves?n=20&beta=0&r=0&sigma_0=0&steps=1&methods=erm&{eta}"));
        results.mean(0, Method::Erm, 1, TestError).unwrap()
    };
    assert!(error("eta=1") > 0.05);
    for eta in ["eta=1e25", "eta=1e-15"] {
        assert_near(error(eta), error("eta=1"), 1e-3);
    }
}

/// At λ = 0, the loss is ERM's on the second points.
#[test]
fn mixups_loss_keeps_its_digits_when_it_is_tiny() {
    let results = run("#/curves?n=8&sigma_d=3&sigma_b=3&steps=3&blend=0&methods=erm,mixup&eta=0.05");
    let plain = results.mean(0, Method::Erm, 3, TrainLoss).unwrap();
    let mixed = results.mean(0, Method::Mixup, 3, TrainLoss).unwrap();
    assert!(1e-30 < plain && plain < 1e-6, "{plain}");
    assert_near(mixed / plain, 1.0, 1e-2);
}

/// In a large batch, points with the same feature in the same place share work.
#[test]
fn mixup_matches_f64_where_points_share_a_patch() {
    for settings in
        ["n=130&frequencies=6,1", "n=90&data=signal-noise&flip=0.2&patches=2&r=0", "n=150&batch=70&blend=0.4"]
    {
        let text = format!("#/curves?d=12&sigma_0=0.3&eta=0.1&steps=12&m=2&tau=0.05&methods=mixup-sam&{settings}");
        assert_near(Case::new(&link(&text).plan, 0).error(), 0.0, TOLERANCE);
    }
}

/// The most that the engine may be off, relative to the largest entry.
const TOLERANCE: f64 = 1e-4;

#[test]
fn training_matches_f64_on_explicit_patches() {
    const CASES: usize = 96;
    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    let mut chaotic = 0;
    for method in Method::ALL.iter().copied().cycle().take(CASES) {
        let text = random_link(method, &mut random);
        let case = Case::new(&link(&text).plan, 0);
        let error = case.error();
        if error > TOLERANCE {
            assert!(case.is_chaotic(), "the engine is off by {error} for {text}");
            chaotic += 1;
        }
    }
    assert!(10 * chaotic <= CASES, "{chaotic} cases were too chaotic to compare");
}

/// Most of these links have fewer dimensions than patches, and each runs as long as the reference can afford.
fn random_link(method: Method, random: &mut Xoshiro256PlusPlus) -> String {
    /// About how many multiplications the reference may spend on one case.
    const WORK: usize = 6_000_000;
    let mut pick = |choices: &[usize]| *choices.choose(random).unwrap();
    let n = pick(&[3, 8, 20, 100]);
    let d = 4 + pick(&[1, 2, 5, 40]);
    let m = pick(&[1, 1, 3]);
    let patches = pick(&[2, 3, 3, 4]);
    let batch = pick(&[n, n, 2 + n / 4]).min(n);

    let partners = if method.objective() >= experiment::Objective::CutMix { 4 * batch } else { 1 };
    let work_per_step = (batch << patches) * partners + n * patches * m * d / 4 + 100;
    let steps = (WORK / work_per_step).max(300);

    let data = ["frequencies=3,1&alpha=0.1&sigma_d=1&sigma_b=0.5", "data=signal-noise&mu=1.5&flip=0.2"][pick(&[0, 1])];
    let activation = ["beta=0.1&r=1", "beta=0&r=1", "beta=1", "beta=0&r=0"][pick(&[0, 0, 1, 2, 3])];
    let eta = [1e-8, 1e-5, 1e-2, 0.1][pick(&[0, 1, 2, 3])];
    let sigma_0 = [0.01, 0.5][pick(&[0, 1])];
    let optimiser = ["", "", "momentum=0.9", "decay=0.2", "momentum=0.5&decay=0.01"][pick(&[0, 1, 2, 3, 4])];
    format!(
        "#/curves?{optimiser}&{data}&{activation}&n={n}&d={d}&m={m}&patches={patches}&batch={batch}&steps={steps}&eta={eta}\
         &sigma_0={sigma_0}&tau=0.05&methods={}",
        method.id()
    )
}

fn relative_error(got: &DMatrix<f64>, want: &DMatrix<f64>) -> f64 {
    (got - want).amax() / want.amax().max(f64::MIN_POSITIVE)
}

/// One run of a link's one method, to train both in the engine and in the reference.
struct Case {
    settings: Settings,
    method: Method,
    run: u32,
    problem: Rc<Problem>,
}

impl Case {
    fn new(plan: &Plan, run: u32) -> Self {
        let settings = plan.cell(0);
        let problem = Rc::new(Problem::sample(&model(&settings).setup, settings.seed(run)));
        Self { settings, method: plan.methods()[0], run, problem }
    }

    fn setup(&self) -> &SyntheticSetup {
        &model(&self.settings).setup
    }

    fn objective(&self) -> SyntheticObjective {
        model(&self.settings).objective(&self.settings.recipe(self.method, self.run))
    }

    fn optimiser(&self) -> OptimiserSettings {
        self.settings.recipe(self.method, self.run).optimiser
    }

    fn trainer(&self, problem: Rc<Problem>) -> GramTrainer {
        let batches = Batches::with_shuffle(self.settings.points, self.settings.batch, shuffle());
        GramTrainer::new(problem, self.setup().network, self.objective(), self.optimiser(), batches)
    }

    fn trained(&self) -> GramTrainer {
        let mut trainer = self.trainer(self.problem.clone());
        for _ in 0..self.settings.steps {
            trainer.step().unwrap();
        }
        trainer
    }

    fn dense(&self) -> Dense {
        let patches = self.problem.geometry.coordinates();
        let weights = self.trainer(self.problem.clone()).weights();
        Dense {
            velocity: &weights * 0.0,
            weights,
            patches: DMatrix::from_fn(patches.rows(), patches.columns(), |row, column| patches.row(row)[column].into()),
            layout: self.problem.layout.clone(),
            network: self.setup().network,
            objective: self.objective(),
        }
    }

    /// Trains the reference, and gives the change in its weights. The change is what is compared, since under small
    /// steps even frozen weights would be close to the right ones.
    fn weight_change(&self, dense: &mut Dense) -> DMatrix<f64> {
        let start = dense.weights.clone();
        self.train(dense, self.settings.steps);
        &dense.weights - start
    }

    /// The worst of the engine's errors in W's change, in W·Wᵀ and in the patch outputs.
    fn error(&self) -> f64 {
        let mut dense = self.dense();
        let mut trainer = self.trained();
        let engine_change = trainer.weights() - &dense.weights;
        let mut errors = vec![relative_error(&engine_change, &self.weight_change(&mut dense))];

        let noisy_weights = dense.weights.columns_range(self.setup().data.noiseless_dimensions()..);
        errors.push(relative_error(&trainer.filter_gram(), &(noisy_weights * noisy_weights.transpose())));

        let largest_pre_activation = (&dense.weights * dense.patches.transpose()).amax();
        for (&got, want) in trainer.outputs().unwrap().iter().zip(dense.outputs()) {
            errors.push((f64::from(got) - want).abs() / largest_pre_activation);
        }
        assert!(errors.iter().all(|error| error.is_finite()));
        errors.into_iter().fold(0.0, f64::max)
    }

    /// Whether `f64` training itself can magnify a change of the patches tenfold, to [`TOLERANCE`]. Then there is no
    /// one right answer, as when SAM keeps jumping across a ReLU's corner.
    fn is_chaotic(&self) -> bool {
        const TRIES: usize = 6;
        let change = self.weight_change(&mut self.dense());
        let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
        (0..TRIES).any(|_| {
            let mut twin = self.dense();
            twin.patches.apply(|value| *value *= 1.0 + TOLERANCE / 10.0 * random.random_range(-1.0..1.0));
            relative_error(&self.weight_change(&mut twin), &change) > TOLERANCE
        })
    }

    fn train(&self, dense: &mut Dense, steps: u32) {
        let optimiser = self.optimiser();
        let mut order: Vec<usize> = (0..self.settings.points).collect();
        let mut shuffle = shuffle();
        let mut steps_left = steps as usize;
        while steps_left > 0 {
            shuffle(&mut order);
            for points in order.chunks(self.settings.batch).take(steps_left) {
                dense.step(points, &optimiser);
                steps_left -= 1;
            }
        }
    }

    /// A metric of the reference's weights, taken as a new network's initial ones so that it meets the same test draws.
    fn measure(&self, dense: &Dense, metric: Metric) -> f64 {
        let setup = self.setup().clone();
        let weights = &dense.weights;
        let filters = Matrix::from_rows(weights.nrows(), weights.ncols(), |filter, row| {
            for (rounded, &weight) in row.iter_mut().zip(&weights.row(filter)) {
                *rounded = weight as f32;
            }
        });
        let patches = self.problem.geometry.coordinates().clone();
        let geometry = Geometry::new(filters, patches, setup.data.noiseless_dimensions());
        let mut trainer = self.trainer(Rc::new(Problem { layout: dense.layout.clone(), geometry }));
        let position = Observer::metrics(&setup.data).iter().position(|&other| other == metric).unwrap();
        let test_set = TestSet::sample(TestSetSize::of(&setup), self.settings.seed(self.run));
        let observer = Observer::new(Rc::new(test_set), setup, &self.problem);
        observer.measure(&mut trainer, Probes::default()).unwrap().values[position].into()
    }
}

/// A shuffle that gives the same orders every time, so that the engine and the reference see the same batches.
fn shuffle() -> impl FnMut(&mut [usize]) {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    move |order| order.shuffle(&mut random)
}
