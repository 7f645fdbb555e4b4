//! The figure of outputs on mixed points, the synthetic counterpart of Oh and Yun's Figure 2: histograms of each
//! method's output on points labelled +1, as more of their patches are replaced by those of points labelled −1.
//!
//! The network's output is the sum of its patches' outputs, which a snapshot holds, so no network has to be run.
//!
//! The *scene* holds the settings and the results so far, with *snapshots* of the first run's networks. A *place* is
//! one of the P positions of a patch in a point.

use rand::SeedableRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::scene::SyntheticScene;
use crate::figures::histogram;
use crate::plot::{Figure, Scale, extent};
use crate::synthetic::PointLayout;
use crate::text::readable;

/// The number of random mixed points in each histogram.
const MIXES: usize = 1500;
const MAX_PANELS: usize = 4;

/// One panel's data.
struct MixingLevel {
    /// How many of a point's patches are replaced.
    replaced: usize,
    /// For each method, its output on each mixed point. The list is empty for a method without a snapshot.
    outputs: Vec<Vec<f64>>,
}

impl MixingLevel {
    fn new(scene: &SyntheticScene, training_set: &PointLayout, replaced: usize) -> Self {
        let mixed_patches = mixed_points(training_set, replaced);
        let of_method = |&method| {
            let Some(snapshot) = scene.snapshot(method) else { return Vec::new() };
            let output = |point: &[usize]| point.iter().map(|&patch| f64::from(snapshot.outputs[patch])).sum();
            mixed_patches.chunks(training_set.places).map(output).collect()
        };
        Self { replaced, outputs: scene.methods().iter().map(of_method).collect() }
    }
}

pub fn figure(scene: &SyntheticScene) -> Figure {
    let training_set = scene.training_set();
    let places = training_set.places;
    let panels = places.min(MAX_PANELS);
    // The panels go from no patch replaced to all but one, in even steps rounded down: 0, 2, 4 and 7 of 8. There are at
    // least two, since P ≥ 2.
    let levels: Vec<MixingLevel> =
        (0..panels).map(|panel| MixingLevel::new(scene, &training_set, panel * (places - 1) / (panels - 1))).collect();

    let magnitudes = levels.iter().flat_map(|level| &level.outputs).flatten().map(|output| output.abs());
    let largest = extent(magnitudes).map_or(1.0, |[_, largest]| largest);
    let x = Scale::around([-largest, largest]).labelled("Output");
    let mut charts = Vec::new();
    for MixingLevel { replaced, outputs } in &levels {
        charts.push(if *replaced == 0 {
            histogram::chart(scene, "Unmixed".into(), outputs, &x, "Share of points")
        } else {
            histogram::chart(scene, format!("{replaced} of {places} patches replaced"), outputs, &x, "")
        });
    }

    let has_one_label = training_set.labels.iter().all(|&label| label == training_set.labels[0]);
    let caption = if has_one_label {
        "This training set has only one label, so there is nothing to mix.".into()
    } else {
        format!(
            "The output on {} random draws of a training point labelled +1, with patches pasted in from points labelled \
             −1, at step {} of the first run.{}",
            readable(MIXES as f64, 4),
            scene.step(),
            scene.missing_snapshots_in_words()
        )
    };
    Figure {
        title: "Outputs on mixed points".into(),
        caption,
        legend: scene.method_legend(),
        charts,
        ..Figure::default()
    }
}

/// The patch indices of the mixed points, one point after another. Each is a random point labelled +1, with `replaced`
/// of its places filled from a random point labelled −1. The seed is fixed, so every step has the same mixed points.
/// There are none if the training set lacks either label.
fn mixed_points(training_set: &PointLayout, replaced: usize) -> Vec<usize> {
    let (positive, negative): (Vec<usize>, Vec<usize>) =
        (0..training_set.labels.len()).partition(|&point| training_set.labels[point] > 0.0);
    let mut random = Xoshiro256PlusPlus::seed_from_u64(replaced as u64);
    let mut places: Vec<usize> = (0..training_set.places).collect();
    let mut patches = Vec::new();
    for _ in 0..MIXES {
        let Some(&base) = positive.choose(&mut random) else { break };
        let Some(&donor) = negative.choose(&mut random) else { break };
        places.shuffle(&mut random);
        let (replaced_places, kept_places) = places.split_at(replaced);
        patches.extend(replaced_places.iter().map(|&place| training_set.point(donor)[place]));
        patches.extend(kept_places.iter().map(|&place| training_set.point(base)[place]));
    }
    patches
}
