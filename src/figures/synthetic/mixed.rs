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
    fn new(scene: &SyntheticScene, layout: &PointLayout, replaced: usize) -> Self {
        let mixed_patches = mixed_points(layout, replaced);
        let of_method = |&method| {
            let Some(snapshot) = scene.snapshot(method) else { return Vec::new() };
            let output = |point: &[usize]| point.iter().map(|&patch| f64::from(snapshot.outputs[patch])).sum();
            mixed_patches.chunks(layout.places).map(output).collect()
        };
        Self { replaced, outputs: scene.methods().iter().map(of_method).collect() }
    }
}

pub fn figure(scene: &SyntheticScene) -> Figure {
    let layout = scene.layout();
    let places = layout.places;
    let panels = places.min(MAX_PANELS);
    // The panels go in even steps from no patch replaced to all but one.
    let levels: Vec<MixingLevel> =
        (0..panels).map(|panel| MixingLevel::new(scene, &layout, panel * (places - 1) / (panels - 1))).collect();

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

    let has_one_label = layout.labels.iter().all(|&label| label == layout.labels[0]);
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

/// The patches of random points labelled +1, one point after another, each with this many replaced by the patches in
/// the same places of a random point labelled −1. The seed is fixed, so every step has the same mixed points.
fn mixed_points(layout: &PointLayout, replaced: usize) -> Vec<usize> {
    let (positive, negative): (Vec<usize>, Vec<usize>) =
        (0..layout.labels.len()).partition(|&point| layout.labels[point] > 0.0);
    let mut random = Xoshiro256PlusPlus::seed_from_u64(replaced as u64);
    let mut places: Vec<usize> = (0..layout.places).collect();
    let mut patches = Vec::new();
    for _ in 0..MIXES {
        let Some(&base) = positive.choose(&mut random) else { break };
        let Some(&donor) = negative.choose(&mut random) else { break };
        places.shuffle(&mut random);
        let (replaced_places, kept_places) = places.split_at(replaced);
        patches.extend(replaced_places.iter().map(|&place| layout.point(donor)[place]));
        patches.extend(kept_places.iter().map(|&place| layout.point(base)[place]));
    }
    patches
}
