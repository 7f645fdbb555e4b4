//! Reads each method's patch outputs on one example point, with its own noise and with fresh noise, for two tables.
//!
//! The *scene* holds the settings and the results so far, with *snapshots* of the first run's networks. *Fresh* noise
//! was never trained on. The reader steps through a few examples, and `paging.index` says which is shown.

use super::table::{NoiseSource, OutputTable, TableRow};
use crate::figures::synthetic::example::ExamplePoint;
use crate::figures::synthetic::painter::PatchPainter;
use crate::figures::synthetic::scene::SyntheticScene;
use crate::plot::{Figure, PanelShape, extent};
use crate::synthetic::SyntheticSnapshot;

const TYPICAL: &str = " Of these examples, this one's outputs on noise end nearest to their median.";

pub fn figure(scene: &SyntheticScene) -> Figure {
    let painter = PatchPainter::new(scene);
    let example = ExamplePoint::new(scene, &painter.training_set);
    let training_rows = rows(scene, &example, NoiseSource::Training);
    let fresh_rows = rows(scene, &example, NoiseSource::Fresh);

    // The two tables' bars share one scale, which must not be zero.
    let all_outputs =
        training_rows.iter().chain(&fresh_rows).flat_map(|row| row.outputs.iter().copied().chain(row.sum()));
    let largest_output = extent(all_outputs.map(f64::abs)).map_or(1.0, |[_, largest]| largest.max(f64::MIN_POSITIVE));
    let chart =
        |noise, rows| OutputTable { scene, painter: &painter, example: &example, noise, rows, largest_output }.chart();
    Figure {
        title: "One point, patch by patch".into(),
        caption: format!(
            "Each patch's output at step {} of the first run. The sign of their sum is the answer.{}{}",
            scene.step(),
            if example.is_typical { TYPICAL } else { "" },
            scene.missing_snapshots_in_words()
        ),
        charts: vec![chart(NoiseSource::Training, training_rows), chart(NoiseSource::Fresh, fresh_rows)],
        panel_shape: PanelShape::Sketch,
        paging: Some(example.paging),
        ..Figure::default()
    }
}

/// A row for each method.
fn rows(scene: &SyntheticScene, example: &ExamplePoint, noise: NoiseSource) -> Vec<TableRow> {
    let row = |&method| {
        let outputs = scene.snapshot(method).map(|snapshot| outputs(scene, example, &snapshot, noise));
        TableRow { method, outputs: outputs.unwrap_or_default() }
    };
    scene.methods().iter().map(row).collect()
}

/// The output on the feature, on the first noise patch, and on all the other patches together if there are any.
fn outputs(
    scene: &SyntheticScene,
    example: &ExamplePoint,
    snapshot: &SyntheticSnapshot,
    noise: NoiseSource,
) -> Vec<f64> {
    let distinct_noises = scene.data().noises_per_point();
    let noise_output = |index: usize| match noise {
        NoiseSource::Training => snapshot.outputs[example.patches[1 + index]],
        // These are stored example by example. The remainder repeats Chen et al.'s one noise vector in every place.
        NoiseSource::Fresh => snapshot.fresh_outputs[example.paging.index * distinct_noises + index % distinct_noises],
    };
    let mut outputs = vec![snapshot.outputs[example.patches[0]].into(), noise_output(0).into()];
    let noise_patches = example.patches.len() - 1;
    if noise_patches > 1 {
        outputs.push((1..noise_patches).map(noise_output).map(f64::from).sum());
    }
    outputs
}
