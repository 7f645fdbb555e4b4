//! The reduced sampling against explicit d-dimensional vectors.

use std::rc::Rc;

use featurelab::common::Optimiser;
use featurelab::common::{Batches, Matrix, Metric};
use featurelab::experiment::{Method, Settings};
use featurelab::synthetic::{DataModel, Geometry, Layout, Objective, Observer, Problem, Setup, TestSet, Trainer};
use nalgebra::DMatrix;
use rand::{RngExt, SeedableRng};
use rand_distr::StandardNormal;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::{assert_near, link};

/// One noise vector as the papers define it.
fn explicit_noise(setup: &Setup, noise: usize, random: &mut Xoshiro256PlusPlus) -> Vec<f32> {
    let (data, strength) = (&setup.data, setup.data.strength(noise) as f32);
    let mut vector = Vec::from_iter((0..data.d as usize).map(|_| strength * random.sample::<f32, _>(StandardNormal)));
    if let DataModel::FeatureNoise { alpha, .. } = data.model {
        vector[..2 * data.kinds()].fill(0.0);
        vector[data.kinds() * random.random_range(0..2)] = if noise == 0 { alpha as f32 } else { 0.0 };
    }
    vector
}

/// The initial filters and the distinct patches as the papers define them.
fn explicit_vectors(setup: &Setup, random: &mut Xoshiro256PlusPlus) -> (Matrix, Matrix) {
    let (data, d) = (&setup.data, setup.data.d as usize);
    let filters = Matrix::from_rows(2 * setup.network.m, d, |_, row| {
        row.fill_with(|| setup.sigma_0 as f32 * random.sample::<f32, _>(StandardNormal));
    });
    let patches = Matrix::from_rows(data.distinct_patches(), d, |patch, row| {
        match (patch.checked_sub(2 * data.kinds()), &data.model) {
            (Some(noise), _) => row.copy_from_slice(&explicit_noise(setup, noise % data.noises(), random)),
            (None, DataModel::FeatureNoise { .. }) => row[patch] = 1.0,
            (None, DataModel::SignalNoise { mu, .. }) => row[0] = *mu as f32 * [1.0, -1.0][patch],
        }
    });
    (filters, patches)
}

fn descent(settings: &Settings) -> Optimiser {
    settings.recipe(Method::Erm, 0).optimiser
}

/// The two-sample Kolmogorov–Smirnov distance.
fn distance(first: &[f64], second: &[f64]) -> f64 {
    let mut merged = Vec::from_iter(first.iter().map(|&x| (x, 1.0)).chain(second.iter().map(|&x| (x, -1.0))));
    merged.sort_by(|a, b| a.0.total_cmp(&b.0));
    let gaps = merged.chunk_by(|a, b| a.0 == b.0).scan(0.0, |gap, ties| {
        *gap += ties.iter().map(|(_, side)| side).sum::<f64>();
        Some(f64::abs(*gap))
    });
    gaps.fold(0.0, f64::max) / first.len() as f64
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
        let noiseless = if model == MODELS[0] { 4 } else { 0 };
        // Every inner product of patches, every patch output, W·Wᵀ, and the Gram matrix's rank.
        let statistics = |problem: Problem| {
            let size = problem.geometry.patches();
            let gram = DMatrix::from_fn(size, size, |i, j| f64::from(problem.geometry.product(i, j)));
            let batches = Batches::new(4, 4, settings.seed(0));
            let mut trainer =
                Trainer::new(Rc::new(problem), setup.network, Objective::Erm, descent(&settings), batches);
            let outputs = Vec::from_iter(trainer.outputs().unwrap().iter().copied().map(f64::from));
            [gram.as_slice(), &outputs, trainer.filter_gram().as_slice(), &[gram.rank(1e-5) as f64]].concat()
        };
        let sampled = Vec::from_iter((0..DRAWS).map(|run| statistics(Problem::sample(&setup, settings.seed(run)))));
        let explicit = Vec::from_iter((0..DRAWS).map(|run| {
            let (filters, patches) = explicit_vectors(&setup, &mut random);
            let layout = Layout::sample(&setup.data, settings.seed(run));
            statistics(Problem { layout, geometry: Geometry::new(&filters, &patches, noiseless) })
        }));
        for index in 0..sampled[0].len() {
            let [sampled, explicit] =
                [&sampled, &explicit].map(|draws| Vec::from_iter(draws.iter().map(|draw| draw[index])));
            // Equal distributions exceed this once in a hundred thousand comparisons.
            assert!(distance(&sampled, &explicit) < 0.064, "statistic {index} of {model} at d = {d}");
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
        let (setup, seed) = (crate::model(&settings).setup.clone(), settings.seed(0));
        let data = &setup.data;
        let mut extended = setup.clone();
        extended.data.n += FRESH;
        let (filters, patches) = explicit_vectors(&extended, &mut random);
        let geometry = Geometry::new(&filters, &patches, if model == MODELS[0] { 4 } else { 0 });
        let problem = Rc::new(Problem { layout: Layout::sample(data, seed), geometry });
        let optimiser = descent(&settings);
        let mut trainer =
            Trainer::new(problem.clone(), setup.network, Objective::Erm, optimiser, Batches::new(8, 4, seed));
        (0..30).for_each(|_| trainer.step().unwrap());

        let observer = Observer::new(Rc::new(TestSet::sample(TestSet::shape(&setup), seed)), setup.clone(), &problem);
        let position = Observer::metrics(data).iter().position(|&metric| metric == Metric::TestError).unwrap();
        let measured = observer.measure(&mut trainer, true).unwrap()[position];

        let outputs = trainer.outputs().unwrap();
        let mut error = 0.0;
        for point in data.n..data.n + FRESH {
            let noise: f32 = (0..2).map(|place| outputs[data.noise_patch(point, place % data.noises())]).sum();
            for (label, kind) in
                [1.0, -1.0].into_iter().flat_map(|label| (0..data.kinds()).map(move |kind| (label, kind)))
            {
                let right = label * (noise + outputs[data.feature_patch(label, kind)]) > 0.0;
                error +=
                    data.frequencies()[kind] * if right { data.flip() } else { 1.0 - data.flip() } / (2 * FRESH) as f64;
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
        Layout::sample(&crate::model(&settings).setup.data, settings.seed(0))
    };
    let share = |holds: &dyn Fn(usize) -> bool| (0..5000).filter(|&point| holds(point)).count() as f64 / 5000.0;
    let features = layout("frequencies=6,0,3,1");
    assert_near(features.positive_share(), 0.5, 0.03);
    for (kind, want) in [0.6, 0.0, 0.3, 0.1].into_iter().enumerate() {
        assert_near(share(&|point| features.feature_of(point) % 4 == kind), want, 0.03);
    }
    for place in 0..3 {
        assert_near(share(&|point| features.point(point)[place] < 8), 1.0 / 3.0, 0.03);
    }
    let flipped = layout("data=signal-noise&flip=0.2");
    assert_near(share(&|point| (flipped.feature_of(point) == 0) != (flipped.labels[point] > 0.0)), 0.2, 0.03);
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
