//! Histograms of the output on mixed points: the synthetic counterpart of Oh and Yun's Figure 2.

use rand::SeedableRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::scene::SyntheticScene;
use crate::figures::histogram::chart;
use crate::plot::{Figure, Scale, extent};
use crate::synthetic::PointLayout;
use crate::text::readable;

const MIXES: usize = 1500;
const MOST_PANELS: usize = 4;

/// The patches of random +1 points with this many replaced by a −1 point's. They are the same at every step.
fn mixes(layout: &PointLayout, pasted: usize) -> Vec<usize> {
    let [positive, negative] = [1.0, -1.0]
        .map(|label| Vec::from_iter((0..layout.labels.len()).filter(|&point| layout.labels[point] == label)));
    let mut generator = Xoshiro256PlusPlus::seed_from_u64(pasted as u64);
    let (mut places, mut patches) = (Vec::from_iter(0..layout.places), Vec::new());
    for _ in 0..MIXES {
        let (Some(&base), Some(&donor)) = (positive.choose(&mut generator), negative.choose(&mut generator)) else {
            break;
        };
        places.shuffle(&mut generator);
        patches.extend(
            places
                .iter()
                .enumerate()
                .map(|(order, &place)| layout.point(if order < pasted { donor } else { base })[place]),
        );
    }
    patches
}

pub fn figure(scene: &SyntheticScene) -> Figure {
    let (layout, methods) = (scene.layout(), scene.methods());
    let (places, panels) = (layout.places, layout.places.min(MOST_PANELS));
    let counts = Vec::from_iter((0..panels).map(|panel| panel * (places - 1) / (panels - 1)));
    let outputs = Vec::from_iter(counts.iter().map(|&pasted| {
        let mixes = mixes(&layout, pasted);
        let sums = |outputs: &[f32]| {
            Vec::from_iter(
                mixes.chunks(places).map(|mix| mix.iter().map(|&patch| f64::from(outputs[patch])).sum::<f64>()),
            )
        };
        Vec::from_iter(
            methods
                .iter()
                .map(|&method| scene.interior(method).map(|interior| sums(&interior.outputs)).unwrap_or_default()),
        )
    }));
    let reach = extent(outputs.iter().flatten().flatten().map(|output| output.abs())).map_or(1.0, |[_, most]| most);
    let x = Scale::around([-reach, reach]).labelled("Output");
    let charts = counts.iter().zip(&outputs).map(|(&pasted, outputs)| {
        let title = if pasted == 0 { "Unmixed".into() } else { format!("{pasted} of {places} patches replaced") };
        chart(scene, title, outputs, &x, if pasted == 0 { "Share of points" } else { "" })
    });
    let caption = if mixes(&layout, 0).is_empty() {
        "This training set has only one label, so there is nothing to mix.".into()
    } else {
        format!(
            "The output on {} random draws of a training point labelled +1, with patches pasted in from points labelled −1, at step \
             {} of the first run. It is the synthetic counterpart of Oh and Yun's Figure 2, which used photographs.{}",
            readable(MIXES as f64, 4),
            scene.step(),
            scene.absences()
        )
    };
    Figure {
        title: "Outputs on mixed points".into(),
        caption,
        legend: scene.method_keys(),
        charts: charts.collect(),
        ..Figure::default()
    }
}
