//! Checks that the images of filters and patches are the vectors that they stand for, and that a snapshot's numbers are
//! those of the network written out in full.

use std::collections::BTreeSet;
use std::rc::Rc;

use featurelab::common::{Batches, Metric};
use featurelab::experiment::{CellPosition, Method, Results, Snapshot};
use featurelab::link::navigation;
use featurelab::synthetic::{
    AscentShift, Glyph, GramTrainer, Inspector, PixelBasis, PointLayout, Problem, Sampler, SyntheticSnapshot,
    example_points,
};
use nalgebra::{DMatrix, DVector};

use crate::{assert_near, link, model, run, setup};

/// Enough for the trainer to have written its filters out once, so that both parts of them are tested.
const STEPS: u32 = 400;

/// The final filters of a link's first method, from a trainer of this test's own.
fn trained_weights(text: &str) -> DMatrix<f64> {
    let plan = link(text).plan;
    let settings = plan.cell(0);
    let model = model(&settings);
    let recipe = settings.recipe(plan.methods()[0], 0);
    let problem = Rc::new(Problem::sample(&model.setup, recipe.seed));
    let batches = Batches::new(settings.points, settings.batch, recipe.seed);
    let mut trainer =
        GramTrainer::new(problem, model.setup.network, model.objective(&recipe), recipe.optimiser, batches);
    for _ in 0..settings.steps {
        trainer.step().unwrap();
    }
    trainer.weights()
}

/// The final snapshot of a link's first method, as the page gets it.
fn final_snapshot(text: &str) -> SyntheticSnapshot {
    let results = run(text);
    last_snapshot(&results, results.plan().methods()[0]).clone()
}

fn last_snapshot(results: &Results, method: Method) -> &SyntheticSnapshot {
    let Snapshot::Synthetic(snapshot) = results.snapshots(method).last().unwrap() else { panic!("it is synthetic") };
    snapshot
}

fn basis(text: &str) -> PixelBasis {
    PixelBasis::new(&setup(text).data, link(text).plan.cell(0).seed(0))
}

/// The values of the pixels that no glyph covers.
fn speckle(basis: &PixelBasis, image: &[f32]) -> Vec<f64> {
    let is_bare = |pixel: &usize| basis.glyphs.iter().all(|glyph| !glyph.pixels.contains(pixel));
    (0..image.len()).filter(is_bare).map(|pixel| image[pixel].into()).collect()
}

#[test]
fn the_picture_is_the_filter() {
    const TWELVE: &str = "frequencies=12,11,10,9,8,7,6,5,4,3,2,1";
    let cases = [
        ("", true),
        ("d=1e9&sigma_d=11.2/sqrt(d)&sigma_b=6.7/sqrt(d)", true),
        ("d=288", true),
        ("d=287", false),
        ("d=6", false),
        (TWELVE, true),
        (&format!("{TWELVE}&d=24"), false),
        ("m=256&n=10&eta=0.01", true),
        ("n=1100&d=1e5&sigma_d=0.03&sigma_b=0.02&steps=3", true),
        ("preset=chen-2&runs=1", true),
        ("preset=chen-2&runs=1&d=1", false),
    ];
    for (query, has_speckle) in cases {
        let mut text = format!("#/curves?methods=cutmix&{query}");
        if !query.contains("n=") {
            text += "&n=40";
        }
        if !query.contains("steps=") {
            text += &format!("&steps={STEPS}");
        }
        let setup = setup(&text);
        let data = &setup.data;
        let basis = basis(&text);
        let factors = DVector::from_vec(Inspector::filter_weights(&setup)).map(f64::from);
        let filter = trained_weights(&text).tr_mul(&factors);
        let image = basis.image(&final_snapshot(&text).filter);
        assert_eq!(basis.has_speckle, has_speckle, "{text}");

        for (glyph, &coefficient) in basis.glyphs.iter().zip(&filter) {
            assert_near(glyph.coefficient(&image).into(), coefficient, 1e-5 * filter.amax());
        }
        let pixels = speckle(&basis, &image);
        let variance = pixels.iter().map(|pixel| pixel * pixel).sum::<f64>() / pixels.len() as f64;
        if has_speckle {
            let truth = filter.rows_range(data.feature_dimensions()..).norm_squared()
                / (data.d - data.feature_dimensions() as f64);
            // Four standard errors of a variance.
            assert_near(variance / truth, 1.0, 4.0 * (2.0 / pixels.len() as f64).sqrt());
            assert!(image.len() as f64 <= data.d);
        } else {
            assert_eq!(variance, 0.0);
        }
    }
}

#[test]
fn patches_and_filters_share_their_pixels() {
    let text = "#/curves?methods=erm&n=4&sigma_0=0&steps=50";
    let weights = trained_weights(text);
    let setup = setup(text);
    let basis = basis(text);
    let sampler = Sampler::new(&setup, link(text).plan.cell(0).seed(0));
    let filter = basis.image(&final_snapshot(text).filter);
    for patch in 0..setup.data.distinct_patches() {
        let mut vector = vec![0.0; sampler.width()];
        sampler.patch(patch, &mut vector);
        let pictured: f32 = basis.image(&vector).iter().zip(&filter).map(|(patch, filter)| patch * filter).sum();
        let wide = DVector::from_iterator(vector.len(), vector.iter().copied().map(f64::from));
        // The image leaves out one pixel in thirty of the rotation.
        assert_near(pictured.into(), weights.row(0).tr_dot(&wide), 0.03 * weights.row(0).norm() * wide.norm());
    }
}

/// In high dimension a patch is almost one coordinate of the basis, which a poor rotation would show as stripes.
#[test]
fn noise_looks_gaussian_at_its_own_strength() {
    let text = "#/curves?d=1e9&n=2";
    let setup = setup(text);
    let basis = basis(text);
    let sampler = Sampler::new(&setup, link(text).plan.cell(0).seed(0));
    let mut trained = vec![0.0; sampler.width()];
    sampler.patch(setup.data.noise_patch(1, 0), &mut trained);
    for vector in [trained, sampler.fresh_noise(0, 0)] {
        let pixels = speckle(&basis, &basis.image(&vector));
        let moment = |power| pixels.iter().map(|pixel| (pixel / 0.25).powi(power)).sum::<f64>() / pixels.len() as f64;
        assert_near(moment(2), 1.0, 0.05);
        assert_near(moment(4), 3.0, 0.6);
    }
}

#[test]
fn every_feature_has_its_own_glyph_and_its_own_place() {
    for radius in 2..=5 {
        let mut shapes = BTreeSet::new();
        for is_positive in [true, false] {
            for feature in 0..12 {
                shapes.insert(Glyph::of(is_positive, feature).pixels(radius).into_iter().collect::<BTreeSet<_>>());
            }
        }
        assert_eq!(shapes.len(), 24, "at a radius of {radius}");
    }
    for (features, d) in (1..=12).flat_map(|features| [24, 288, 512, 968, 2000].map(|d| (features, d))) {
        let basis = basis(&format!("#/curves?d={d}&frequencies={}", vec!["1"; features].join(",")));
        let pixels: Vec<_> = basis.glyphs.iter().flat_map(|glyph| &glyph.pixels).collect();
        assert_eq!(pixels.iter().collect::<BTreeSet<_>>().len(), pixels.len());
        assert!(pixels.iter().all(|&&pixel| pixel < basis.columns * basis.rows));
    }
}

#[test]
fn a_shown_point_and_its_fresh_noise_have_the_outputs_of_the_explicit_filters() {
    for query in ["n=40&m=2&patches=4&alpha=0.3", "preset=chen-2&flip=0.3&patches=3&runs=1"] {
        let text = format!("#/curves?methods=sam&steps={STEPS}&{query}");
        let weights = trained_weights(&text);
        let snapshot = final_snapshot(&text);
        let setup = setup(&text);
        let seed = link(&text).plan.cell(0).seed(0);
        let data = &setup.data;
        let network = setup.network;
        let sampler = Sampler::new(&setup, seed);
        let output = |vector: &[f32]| {
            let pre_activations = &weights * DVector::from_fn(weights.ncols(), |index, _| f64::from(vector[index]));
            let signed = pre_activations
                .iter()
                .enumerate()
                .map(|(filter, &t)| network.activation(t as f32) * if filter < network.m { 1.0 } else { -1.0 });
            f64::from(network.scale * signed.sum::<f32>())
        };
        let layout = PointLayout::sample(data, seed);
        for (index, point) in example_points(data, &layout).into_iter().enumerate() {
            assert!(
                layout.is_flipped(data, point) || layout.feature_of(point) % 3 == 1 && data.features_per_label() == 3
            );
            for noise in 0..data.noises_per_point() {
                assert_near(
                    snapshot.fresh_outputs[index * data.noises_per_point() + noise].into(),
                    output(&sampler.fresh_noise(index, noise)),
                    1e-3,
                );
                let [positive, negative] =
                    snapshot.responses[index * (1 + data.noises_per_point()) + 1 + noise].activations;
                assert_near(
                    (network.scale * (positive - negative)).into(),
                    snapshot.outputs[data.noise_patch(point, noise)].into(),
                    1e-4,
                );
            }
        }
    }
}

#[test]
fn a_maps_marked_cell_has_the_filters_of_its_curves() {
    let text = "#/heatmaps?preset=chen-2&x=mu:0:9:4&y=d:1e3:1e6:4:log&panels=n:9,20&runs=2";
    let map = link(text);
    let results = run(text);
    assert_eq!(
        map.plan.sweep().unwrap().position(map.plan.marked_cell()),
        CellPosition { column: 2, row: 1, panel: 1 }
    );
    let curves = run(&navigation::cell_curves(&map, map.plan.marked_cell()).unwrap().to_string());
    assert_eq!(last_snapshot(&results, Method::Sam), last_snapshot(&curves, Method::Sam));
    for (axes, column, row) in [("x=mu:9:6:4&y=d:10:99:3", 3, 2), ("x=mu:6:9:4&y=d:99:10:3", 0, 0)] {
        let plan = link(&format!("#/heatmaps?{axes}")).plan;
        assert_eq!(plan.sweep().unwrap().position(plan.marked_cell()), CellPosition { column, row, panel: 0 });
    }
}

/// What the caption of SAM's ascent says of Lemma 4.3.
#[test]
fn late_in_training_the_noise_that_stays_on_is_hardly_pushed() {
    let results = run("#/curves?preset=chen-2&methods=sam&tau=0.2");
    let first = results.mean(0, Method::Sam, 0, Metric::SwitchedOff).unwrap();
    let last = results.mean(0, Method::Sam, 100, Metric::SwitchedOff).unwrap();
    assert!(first > 0.85 && last < 0.65, "{first} then {last}");
    let (off, on): (Vec<AscentShift>, Vec<_>) =
        last_snapshot(&results, Method::Sam).ascent_shifts.iter().partition(|shift| shift.switches_off());
    let push = |shifts: &[AscentShift]| {
        shifts.iter().map(|shift| shift.before - shift.after).sum::<f32>() / shifts.len() as f32
    };
    assert!(push(&on) < push(&off) / 5.0);
}
