//! Histograms of the output on images of one class with a box of another pasted in: Oh and Yun's Figure 2.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::scene::PhotoScene;
use crate::figures::histogram::chart;
use crate::photos::{CLASSES, Image, SIDE, Sample, Square};
use crate::plot::{Figure, Scale, extent};

/// The first class's share of the area.
const SHARES: [f64; 3] = [1.0, 0.8, 0.6];
/// The page runs the networks itself, so it draws as many mixes as take this many multiplications, within a range.
const WORK: usize = 100_000_000;
const MIXES: [usize; 2] = [24, 200];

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
             “{second}”. In their Figure 2, Oh and Yun found Cutout's outputs the highest on unmixed images, and CutMix's \
             tails the shortest on mixed ones.{}",
            scene.step(),
            side(SHARES[1]),
            side(SHARES[2]),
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

/// They are the same at every step.
fn mixes(own: &[Image], others: &[Image], side: usize, count: usize) -> Vec<Image> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(side as u64);
    let mix = |_| {
        let (mut image, source) = (*own.choose(&mut random)?, others.choose(&mut random)?);
        Square([(); 2].map(|()| random.random_range(0..=SIDE - side)).map(|start| start..start + side))
            .paste(source, &mut image);
        Some(image)
    };
    (0..count).filter_map(mix).collect()
}
