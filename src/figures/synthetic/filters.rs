//! Each filter's signal and noise coefficients (Chen et al., Lemma 3.3): at the timeline's step, and over training.

use std::rc::Rc;

use super::images::sign;
use super::scene::SyntheticScene;
use crate::common::Metric;
use crate::experiment::Method;
use crate::figures::curves::{self, Panel};
use crate::figures::style::ink_of;
use crate::plot::{Border, Chart, Figure, Ink, LegendKey, Mark, Probe, Readout, Scale, Stroke, Swatch, centres, part};
use crate::synthetic::{DataModel, SyntheticSnapshot};
use crate::text::readable;

const NAMES: [&str; 2] = ["Signal γ", "Noise ρ"];

fn bars(ink: Ink) -> [Stroke; 2] {
    [1.0, 0.4].map(|opacity| Stroke::solid(ink, 0.0).faded(opacity))
}

/// Each filter's signal and noise coefficients, in the order of its two bars.
fn bar_heights(snapshot: &SyntheticSnapshot) -> Vec<[f32; 2]> {
    snapshot.coefficients.iter().map(|filter| [filter.signal, filter.noise]).collect()
}

pub fn figure(scene: &SyntheticScene) -> Figure {
    let values = scene.sample_interiors(|interior| bar_heights(interior).concat());
    let y = Scale::around(values.into_iter().flatten().map(f64::from));
    let charts = scene.methods().iter().enumerate();
    let signal = match scene.data().model {
        DataModel::FeatureNoise { .. } => "its label's first feature",
        DataModel::SignalNoise { .. } => "the signal",
    };
    let caption = format!(
        "How far the filters have grown along {signal} (γ), and on average along the noise of their own label's points (ρ). These \
         are the coefficients of Chen et al.'s Lemma 3.3. The bars are each filter's at step {} of the first run, and the curves \
         are means over the filters.{}",
        scene.step(),
        scene.absences()
    );
    let means = [Metric::SignalCoefficient, Metric::NoiseCoefficient].into_iter().zip(NAMES);
    let panels = means.map(|(metric, name)| Panel::new(name, metric, "Mean coefficient")).collect();
    let mut figure = curves::figure(scene, "Signal and noise in each filter", &caption, panels);
    figure.charts.splice(
        0..0,
        charts.map(|(index, &method)| {
            chart(scene, method, y.clone().labelled(if index == 0 { "Coefficient" } else { "" }))
        }),
    );
    figure.legend.extend(
        bars(Ink::MUTED)
            .into_iter()
            .zip(["γ, left bars", "ρ, right bars"])
            .map(|(bar, name)| LegendKey(Swatch::Block(bar), name.into())),
    );
    Figure { row: scene.methods().len(), ..figure }
}

fn chart(scene: &SyntheticScene, method: Method, y: Scale) -> Chart {
    let (m, bars) = (scene.model.setup.network.m, bars(ink_of(method)));
    let coefficients = scene.interior(method).map(|interior| bar_heights(&interior)).unwrap_or_default();
    let width = if m < 3 { 0.2 } else { 0.4 };
    let marks = coefficients.iter().enumerate().flat_map(|(filter, pair)| {
        let across = |offset: f64| (filter as f64 + 0.5 + offset) / (2 * m) as f64;
        [0, 1].map(|bar| {
            Mark::Block(
                [[across(0.0), y.position(0.0)], [across([-width, width][bar]), y.position(pair[bar].into())]],
                bars[bar],
            )
        })
    });
    let marks = marks.chain(scene.absence_note(method)).collect();
    let title = scene.name(method).to_owned();
    let [signal, noise] = [0, 1].map(|bar| {
        readable(coefficients.iter().map(|pair| f64::from(pair[bar])).sum::<f64>() / coefficients.len() as f64, 3)
    });
    let means = || format!("The mean signal coefficient is {signal}, and the mean noise coefficient {noise}");
    let summary = format!("Filters of {title}. {}.", scene.absence(method).unwrap_or_else(means));
    let read = move |[filter, _]: [usize; 2]| {
        let value = |bar: usize| coefficients.get(filter).map_or("…".into(), |pair| readable(pair[bar].into(), 4));
        let rows = (0..2).map(|bar| (Some(Swatch::Block(bars[bar])), NAMES[bar].to_owned(), value(bar))).collect();
        let heading = format!("Filter {} for {}", filter % m + 1, sign(if filter < m { 1.0 } else { -1.0 }));
        Readout { heading, rows, region: part([filter, 0], [2 * m, 1]), cell: None }
    };
    let x = Scale::named([(0.25, "For +1".into()), (0.75, "For −1".into())]).labelled("Filters");
    Chart {
        title,
        border: Border::axes(x, y),
        marks,
        summary,
        probe: Some(Probe { stops: [centres(2 * m), Vec::new()], read: Rc::new(read) }),
        ..Chart::default()
    }
}
