//! Histograms of the output on images of one class with a box of another pasted in: Oh and Yun's Figure 2.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::scene::PhotoScene;
use crate::experiment::Method;
use crate::figures::histogram::chart;
use crate::figures::summary::{mean, standard_deviation};
use crate::photos::{CLASSES, Image, SIDE, Sample, Square};
use crate::plot::{Figure, Scale, extent};
use crate::text::{decimals, listed};

/// The first class's share of the area.
const SHARES: [f64; 3] = [1.0, 0.8, 0.6];
/// The page runs the networks itself, so it draws as many mixes as take this many multiplications, within a range.
const WORK: usize = 100_000_000;
const MIXES: [usize; 2] = [24, 200];
const PAPERS_METHODS: [Method; 3] = [Method::Erm, Method::Cutout, Method::CutMix];

fn side(share: f64) -> usize {
    (SIDE as f64 * (1.0 - share).sqrt()).round() as usize
}

pub fn figure(scene: &PhotoScene) -> Figure {
    let (pair, methods) = (scene.link.viewing.pair, scene.methods());
    let [own, others] = pair.map(|class| {
        let points = |sample: &Sample| {
            Vec::from_iter(
                (0..sample.labels.len())
                    .filter(|&point| sample.labels[point] == class)
                    .take(MIXES[1])
                    .map(|point| sample.image(point)),
            )
        };
        scene.sample.as_ref().map(points).unwrap_or_default()
    });
    let count = (WORK / (2 * methods.len() * scene.model.forward_cost())).clamp(MIXES[0], MIXES[1]);
    let networks = Vec::from_iter(methods.iter().map(|&method| Some(scene.snapshot(method)?.network(scene.model.m))));
    let outputs = SHARES.map(|share| {
        let images =
            if share == 1.0 { own[..own.len().min(count)].to_vec() } else { mixes(&own, &others, side(share), count) };
        let logits =
            networks.iter().map(|network| network.as_ref().map(|network| network.logits(&images)).unwrap_or_default());
        Vec::from_iter(
            logits
                .map(|logits| Vec::from_iter(logits.iter().map(|logits| f64::from(logits[pair[0]] - logits[pair[1]])))),
        )
    });
    let [first, second] = pair.map(|class| CLASSES[class]);
    let x = Scale::around(extent(outputs.iter().flatten().flatten().copied()).into_iter().flatten())
        .labelled(format!("{first} − {second}"));
    let charts = SHARES.iter().zip(&outputs).map(|(&share, outputs)| {
        chart(scene, format!("λ = {share}"), outputs, &x, if share == 1.0 { "Share of images" } else { "" })
    });
    let caption = if scene.sample.is_some() && (own.is_empty() || others.is_empty()) {
        "This training set lacks one of the two classes, so there is nothing to mix.".into()
    } else {
        format!(
            "The output for “{first}” less that for “{second}”, at step {} of the first run. At λ = 1 it is on training images \
             labelled “{first}”. The others are {count} random mixes each, with a square {} or {} pixels wide from one labelled \
             “{second}”.{}{}",
            scene.step(),
            side(SHARES[1]),
            side(SHARES[2]),
            comparison_with_paper(scene, &outputs[0], &outputs[2]),
            scene.absences()
        )
    };
    Figure {
        title: "Outputs on mixed images".into(),
        caption,
        legend: scene.method_keys(),
        charts: charts.collect(),
        ..Figure::default()
    }
}

/// What Oh and Yun's Figure 2 found among their three methods, and whether these outputs of each method show it.
fn comparison_with_paper(scene: &PhotoScene, unmixed: &[Vec<f64>], mixed: &[Vec<f64>]) -> String {
    let measure = |outputs: &[Vec<f64>], statistic: fn(&[f64]) -> f64| -> Option<Vec<f64>> {
        let of_method = |method| {
            let outputs = &outputs[scene.methods().iter().position(|&own| own == method)?];
            (outputs.len() > 1).then(|| statistic(outputs))
        };
        PAPERS_METHODS.into_iter().map(of_method).collect()
    };
    let (Some(means), Some(spreads)) = (measure(unmixed, mean), measure(mixed, standard_deviation)) else {
        return String::new();
    };
    let names = listed(PAPERS_METHODS.map(|method| scene.name(method)), "and");
    let numbers = |values: &[f64]| listed(values.iter().copied().map(decimals), "and");
    let verdict = |agrees: bool| if agrees { "agrees" } else { "differs" };
    format!(
        " In their Figure 2, Oh and Yun found Cutout's outputs the highest on unmixed images. This run {}: the means of \
         {names} are {}. They found CutMix's tails the shortest on mixed images. At λ = {}, this run {}: the standard \
         deviations are {}.",
        verdict(means[1] > means[0].max(means[2])),
        numbers(&means),
        SHARES[2],
        verdict(spreads[2] < spreads[0].min(spreads[1])),
        numbers(&spreads),
    )
}

/// They are the same at every step.
fn mixes(own: &[Image], others: &[Image], side: usize, count: usize) -> Vec<Image> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(side as u64);
    let mix = |_| {
        let (mut image, source) = (*own.choose(&mut random)?, others.choose(&mut random)?);
        let top = random.random_range(0..=SIDE - side);
        let left = random.random_range(0..=SIDE - side);
        Square { rows: top..top + side, columns: left..left + side }.paste(source, &mut image);
        Some(image)
    };
    (0..count).filter_map(mix).collect()
}
