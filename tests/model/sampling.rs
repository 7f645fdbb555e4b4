//! Checks that the synthetic data has the papers' distribution, although the engine never draws a d-dimensional vector.
//!
//! The tests draw such vectors as the papers define them, and compare inner products and test errors.

use std::rc::Rc;

use featurelab::common::{Batches, Matrix, Metric, OptimiserSettings, Probes};
use featurelab::experiment::{Method, Settings};
use featurelab::synthetic::{
    DataModel, Geometry, GramTrainer, Observer, PointLayout, Problem, SyntheticObjective, SyntheticSetup, TestSet,
    TestSetSize,
};
use nalgebra::DMatrix;
use rand::{RngExt, SeedableRng};
use rand_distr::StandardNormal;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::{assert_near, link};

/// One noise vector as the papers define it.
fn explicit_noise(setup: &SyntheticSetup, noise: usize, random: &mut Xoshiro256PlusPlus) -> Vec<f32> {
    let data = &setup.data;
    let sigma = data.noise_sd(noise) as f32;
    let mut vector: Vec<f32> = (0..data.d as usize).map(|_| sigma * random.sample::<f32, _>(StandardNormal)).collect();
    if let DataModel::FeatureNoise { alpha, .. } = data.model {
        vector[..2 * data.features_per_label()].fill(0.0);
        vector[data.features_per_label() * random.random_range(0..2)] = if noise == 0 { alpha as f32 } else { 0.0 };
    }
    vector
}

/// The initial filters and the distinct patches as the papers define them.
fn explicit_geometry(setup: &SyntheticSetup, random: &mut Xoshiro256PlusPlus) -> Geometry {
    let data = &setup.data;
    let d = data.d as usize;
    let filters = Matrix::from_rows(2 * setup.network.m, d, |_, row| {
        row.fill_with(|| setup.sigma_0 as f32 * random.sample::<f32, _>(StandardNormal));
    });
    let patches = Matrix::from_rows(data.distinct_patches(), d, |patch, row| {
        match (patch.checked_sub(2 * data.features_per_label()), &data.model) {
            (Some(noise), _) => row.copy_from_slice(&explicit_noise(setup, noise % data.noises_per_point(), random)),
            (None, DataModel::FeatureNoise { .. }) => row[patch] = 1.0,
            (None, DataModel::SignalNoise { mu, .. }) => row[0] = *mu as f32 * [1.0, -1.0][patch],
        }
    });
    Geometry::new(filters, patches, data.noiseless_dimensions())
}

fn gradient_descent(settings: &Settings) -> OptimiserSettings {
    settings.recipe(Method::Erm, 0).optimiser
}

/// The two-sample Kolmogorov–Smirnov distance.
fn ks_distance(first: &[f64], second: &[f64]) -> f64 {
    assert_eq!(first.len(), second.len());
    // Passing a value moves the gap between the two empirical distribution functions one step up, or one down.
    let steps_up = first.iter().map(|&value| (value, 1.0));
    let steps_down = second.iter().map(|&value| (value, -1.0));
    let mut steps: Vec<(f64, f64)> = steps_up.chain(steps_down).collect();
    steps.sort_by(|(a, _), (b, _)| a.total_cmp(b));

    let mut gap: f64 = 0.0;
    let mut largest_gap: f64 = 0.0;
    for ties in steps.chunk_by(|(a, _), (b, _)| a == b) {
        gap += ties.iter().map(|(_, step)| step).sum::<f64>();
        largest_gap = largest_gap.max(gap.abs());
    }
    largest_gap / first.len() as f64
}

const MODELS: [&str; 2] =
    ["frequencies=3,1&alpha=0.5&sigma_d=0.7&sigma_b=0.4", "data=signal-noise&mu=2&sigma_p=0.7&flip=0.2"];

#[test]
fn sampled_inner_products_are_distributed_as_explicit_ones_even_in_few_dimensions() {
    const DRAWS: u32 = 3000;
    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    for (model, d) in MODELS.into_iter().flat_map(|model| [5, 7, 40].map(|d| (model, d))) {
        let settings = link(&format!("#/curves?{model}&d={d}&n=4&sigma_0=0.5")).plan.cell(0);
        let setup = crate::model(&settings).setup.clone();
        // Every inner product of patches, every patch output, W·Wᵀ, and the Gram matrix's rank.
        let statistics = |problem: Problem| {
            let size = problem.geometry.patch_count();
            let gram = DMatrix::from_fn(size, size, |i, j| f64::from(problem.geometry.inner_product(i, j)));
            let batches = Batches::new(4, 4, settings.seed(0));
            let mut trainer = GramTrainer::new(
                Rc::new(problem),
                setup.network,
                SyntheticObjective::Erm,
                gradient_descent(&settings),
                batches,
            );
            let outputs: Vec<f64> = trainer.outputs().unwrap().iter().copied().map(f64::from).collect();
            [gram.as_slice(), &outputs, trainer.filter_gram().as_slice(), &[gram.rank(1e-5) as f64]].concat()
        };
        let mut sampled = Vec::new();
        let mut explicit = Vec::new();
        for run in 0..DRAWS {
            sampled.push(statistics(Problem::sample(&setup, settings.seed(run))));
            let layout = PointLayout::sample(&setup.data, settings.seed(run));
            explicit.push(statistics(Problem { layout, geometry: explicit_geometry(&setup, &mut random) }));
        }
        for index in 0..sampled[0].len() {
            let statistic = |draws: &[Vec<f64>]| -> Vec<f64> { draws.iter().map(|draw| draw[index]).collect() };
            let distance = ks_distance(&statistic(&sampled), &statistic(&explicit));
            // Equal distributions exceed this once in a hundred thousand comparisons.
            assert!(distance < 0.064, "statistic {index} of {model} at d = {d}");
        }
    }
}

/// Explicit test points ride along as patches that no training point uses, so the engine tracks their outputs exactly.
#[test]
fn test_errors_match_those_on_explicit_fresh_points() {
    const FRESH: usize = 1500;
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    for (model, d) in MODELS.into_iter().flat_map(|model| [6, 60].map(|d| (model, d))) {
        let query = format!("#/curves?{model}&d={d}&n=8&m=4&sigma_0=0.3&eta=0.2&test_points=50000");
        let settings = link(&query).plan.cell(0);
        let setup = crate::model(&settings).setup.clone();
        let seed = settings.seed(0);
        let data = &setup.data;
        let mut extended = setup.clone();
        extended.data.n += FRESH;
        let geometry = explicit_geometry(&extended, &mut random);
        let problem = Rc::new(Problem { layout: PointLayout::sample(data, seed), geometry });
        let optimiser = gradient_descent(&settings);
        let mut trainer = GramTrainer::new(
            problem.clone(),
            setup.network,
            SyntheticObjective::Erm,
            optimiser,
            Batches::new(8, 4, seed),
        );
        for _ in 0..30 {
            trainer.step().unwrap();
        }

        let observer = Observer::new(Rc::new(TestSet::sample(TestSetSize::of(&setup), seed)), setup.clone(), &problem);
        let position = Observer::metrics(data).iter().position(|&metric| metric == Metric::TestError).unwrap();
        let measured = observer.measure(&mut trainer, Probes::default()).unwrap().values[position];

        let outputs = trainer.outputs().unwrap();
        let mut error = 0.0;
        for point in data.n..data.n + FRESH {
            let noise: f32 =
                (0..2).map(|place| outputs[data.noise_patch(point, place % data.noises_per_point())]).sum();
            for label in [1.0, -1.0] {
                for (feature, frequency) in data.frequencies().iter().enumerate() {
                    let is_right = label * (noise + outputs[data.feature_patch(label, feature)]) > 0.0;
                    let chance_of_error = if is_right { data.flip() } else { 1.0 - data.flip() };
                    error += frequency * chance_of_error / (2 * FRESH) as f64;
                }
            }
        }
        assert!(error > 0.05, "{query} is too easy to tell anything");
        assert_near(measured.into(), error, 0.02);
    }
}

#[test]
fn labels_features_flips_and_places_have_their_frequencies() {
    let layout = |query: &str| {
        let settings = link(&format!("#/curves?n=5000&d=50&{query}")).plan.cell(0);
        PointLayout::sample(&crate::model(&settings).setup.data, settings.seed(0))
    };
    let fraction = |holds: &dyn Fn(usize) -> bool| (0..5000).filter(|&point| holds(point)).count() as f64 / 5000.0;
    let features = layout("frequencies=6,0,3,1");
    assert_near(features.positive_fraction(), 0.5, 0.03);
    for (feature, want) in [0.6, 0.0, 0.3, 0.1].into_iter().enumerate() {
        assert_near(fraction(&|point| features.feature_of(point) % 4 == feature), want, 0.03);
    }
    for place in 0..3 {
        assert_near(fraction(&|point| features.point(point)[place] < 8), 1.0 / 3.0, 0.03);
    }
    let flipped = layout("data=signal-noise&flip=0.2");
    assert_near(fraction(&|point| (flipped.feature_of(point) == 0) != (flipped.labels[point] > 0.0)), 0.2, 0.03);
}

#[test]
fn a_small_move_of_a_slider_moves_the_result_a_little() {
    let output = |extra: &str| {
        crate::last(
            &crate::run(&format!("#/curves?methods=cutout&steps=500&{extra}")),
            Method::Cutout,
            Metric::Output(1),
        )
    };
    assert_near(output("d=2002"), output(""), 0.01);
    assert_near(output("sigma_b=0.1501"), output(""), 0.01);
}
