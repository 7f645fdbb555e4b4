//! The pictures are the vectors that they stand for.

use std::rc::Rc;

use featurelab::common::{Batches, Metric};
use featurelab::experiment::{Inside, Method, Results};
use featurelab::synthetic::{Frame, Glyph, Inspector, Interior, Layout, Problem, Sampler, Trainer, exhibits};
use nalgebra::{DMatrix, DVector};

use crate::{assert_near, link, model, run, setup};

/// Past the first anchor.
const STEPS: u32 = 400;

/// A link's first method, trained beside the page's own way of doing so.
fn trained(text: &str) -> (DMatrix<f64>, Interior) {
    let (plan, results) = (link(text).plan, run(text));
    let (settings, method) = (plan.cell(0), plan.methods()[0]);
    let (model, seed) = (model(&settings), settings.seed(0));
    let recipe = settings.recipe(method, 0);
    let (objective, optimiser) = (model.objective(&recipe), recipe.optimiser);
    let batches = Batches::new(settings.points, settings.batch, seed);
    let mut trainer =
        Trainer::new(Rc::new(Problem::sample(&model.setup, seed)), model.setup.network, objective, optimiser, batches);
    (0..settings.steps).for_each(|_| trainer.step().unwrap());
    (trainer.weights(), last_interior(&results, method).clone())
}

fn last_interior(results: &Results, method: Method) -> &Interior {
    let Inside::Synthetic(interior) = results.insides(method).last().unwrap() else { panic!("it is synthetic") };
    interior
}

fn frame(text: &str) -> Frame {
    Frame::new(&setup(text).data, link(text).plan.cell(0).seed(0))
}

fn speckle(frame: &Frame, image: &[f32]) -> Vec<f64> {
    let is_bare = |pixel: &usize| frame.places.iter().all(|place| !place.pixels.contains(pixel));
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
        let unless_given =
            |pair: String| if query.contains(pair.split_inclusive('=').next().unwrap()) { String::new() } else { pair };
        let text = format!(
            "#/curves?methods=cutmix&{query}&{}&{}",
            unless_given("n=40".into()),
            unless_given(format!("steps={STEPS}"))
        );
        let ((weights, interior), data, frame) = (trained(&text), setup(&text).data, frame(&text));
        let signs = Inspector::signs(&data.model).map(|sign| vec![f64::from(sign); weights.nrows() / 2]).concat();
        let (filter, image) = (weights.tr_mul(&DVector::from_vec(signs)), frame.image(&interior.filter));
        assert_eq!(frame.has_speckle, has_speckle, "{text}");

        for (place, &coefficient) in frame.places.iter().zip(&filter) {
            assert_near(place.coefficient(&image).into(), coefficient, 1e-5 * filter.amax());
        }
        let pixels = speckle(&frame, &image);
        let variance = pixels.iter().map(|pixel| pixel * pixel).sum::<f64>() / pixels.len() as f64;
        if has_speckle {
            let truth = filter.rows_range(data.named()..).norm_squared() / (data.d - data.named() as f64);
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
    let ((weights, interior), setup, frame) = (trained(text), setup(text), frame(text));
    let sampler = Sampler::new(&setup, link(text).plan.cell(0).seed(0));
    let filter = frame.image(&interior.filter);
    for patch in 0..setup.data.distinct_patches() {
        let mut vector = vec![0.0; sampler.width()];
        sampler.patch(patch, &mut vector);
        let pictured: f32 = frame.image(&vector).iter().zip(&filter).map(|(patch, filter)| patch * filter).sum();
        let wide = DVector::from_iterator(vector.len(), vector.iter().copied().map(f64::from));
        // The image leaves out one pixel in thirty of the rotation.
        assert_near(pictured.into(), weights.row(0).tr_dot(&wide), 0.03 * weights.row(0).norm() * wide.norm());
    }
}

/// In high dimension a patch is almost one coordinate of the basis, which a poor rotation would show as stripes.
#[test]
fn noise_looks_gaussian_at_its_own_strength() {
    let text = "#/curves?d=1e9&n=2";
    let (setup, frame) = (setup(text), frame(text));
    let sampler = Sampler::new(&setup, link(text).plan.cell(0).seed(0));
    let mut trained = vec![0.0; sampler.width()];
    sampler.patch(setup.data.noise_patch(1, 0), &mut trained);
    for vector in [trained, sampler.fresh_noise(0, 0)] {
        let pixels = speckle(&frame, &frame.image(&vector));
        let moment = |power| pixels.iter().map(|pixel| (pixel / 0.25).powi(power)).sum::<f64>() / pixels.len() as f64;
        assert_near(moment(2), 1.0, 0.05);
        assert_near(moment(4), 3.0, 0.6);
    }
}

#[test]
fn every_feature_has_its_own_glyph_and_its_own_place() {
    for radius in 2..=5 {
        let glyphs = (0..24)
            .map(|index| std::collections::BTreeSet::from_iter(Glyph::of(index < 12, index % 12).pixels(radius)));
        assert_eq!(std::collections::BTreeSet::from_iter(glyphs).len(), 24, "at a radius of {radius}");
    }
    for (kinds, d) in (1..=12).flat_map(|kinds| [24, 288, 512, 968, 2000].map(|d| (kinds, d))) {
        let frame = frame(&format!("#/curves?d={d}&frequencies={}", vec!["1"; kinds].join(",")));
        let pixels = Vec::from_iter(frame.places.iter().flat_map(|place| &place.pixels));
        assert_eq!(std::collections::BTreeSet::from_iter(&pixels).len(), pixels.len());
        assert!(pixels.iter().all(|&&pixel| pixel < frame.size[0] * frame.size[1]));
    }
}

#[test]
fn a_shown_point_and_its_fresh_noise_have_the_outputs_of_the_explicit_filters() {
    for query in ["n=40&m=2&patches=4&alpha=0.3", "preset=chen-2&flip=0.3&patches=3&runs=1"] {
        let text = format!("#/curves?methods=sam&steps={STEPS}&{query}");
        let ((weights, interior), setup, seed) = (trained(&text), setup(&text), link(&text).plan.cell(0).seed(0));
        let (data, network, sampler) = (&setup.data, setup.network, Sampler::new(&setup, seed));
        let output = |vector: &[f32]| {
            let pre = &weights * DVector::from_fn(weights.ncols(), |index, _| f64::from(vector[index]));
            let signed = pre
                .iter()
                .enumerate()
                .map(|(filter, &pre)| network.activation(pre as f32) * if filter < network.m { 1.0 } else { -1.0 });
            f64::from(network.scale * signed.sum::<f32>())
        };
        let layout = Layout::sample(data, seed);
        for (index, point) in exhibits(data, &layout).into_iter().enumerate() {
            assert!(layout.is_flipped(data, point) || layout.feature_of(point) % 3 == 1 && data.kinds() == 3);
            for noise in 0..data.noises() {
                assert_near(
                    interior.fresh_outputs[index * data.noises() + noise].into(),
                    output(&sampler.fresh_noise(index, noise)),
                    1e-3,
                );
                let [positive, negative] = interior.responses[index * (1 + data.noises()) + 1 + noise].after;
                assert_near(
                    (network.scale * (positive - negative)).into(),
                    interior.outputs[data.noise_patch(point, noise)].into(),
                    1e-4,
                );
            }
        }
    }
}

#[test]
fn a_maps_marked_cell_has_the_filters_of_its_curves() {
    let text = "#/heatmaps?preset=chen-2&x=mu:0:9:4&y=d:1e3:1e6:4:log&panels=n:9,20&runs=2";
    let (map, results) = (link(text), run(text));
    assert_eq!(map.plan.sweep().unwrap().place(map.plan.marked_cell()), [2, 1, 1]);
    let curves = run(&map.cell_curves(map.plan.marked_cell()).unwrap().to_string());
    assert_eq!(last_interior(&results, Method::Sam), last_interior(&curves, Method::Sam));
    for (axes, place) in [("x=mu:9:6:4&y=d:10:99:3", [3, 2, 0]), ("x=mu:6:9:4&y=d:99:10:3", [0, 0, 0])] {
        let plan = link(&format!("#/heatmaps?{axes}")).plan;
        assert_eq!(plan.sweep().unwrap().place(plan.marked_cell()), place);
    }
}

/// What the caption of SAM's ascent says of Lemma 4.3.
#[test]
fn late_in_training_the_noise_that_stays_on_is_hardly_pushed() {
    let results = run("#/curves?preset=chen-2&methods=sam&tau=0.2");
    let [first, last] = [0, 100].map(|record| results.mean(0, Method::Sam, record, Metric::SwitchedOff).unwrap());
    assert!(first > 0.85 && last < 0.65, "{first} then {last}");
    let (off, on): (Vec<[f32; 2]>, Vec<_>) =
        last_interior(&results, Method::Sam).crossings.iter().partition(|[_, after]| *after < 0.0);
    let push =
        |pairs: &[[f32; 2]]| pairs.iter().map(|[before, after]| before - after).sum::<f32>() / pairs.len() as f32;
    assert!(push(&on) < push(&off) / 5.0);
}
