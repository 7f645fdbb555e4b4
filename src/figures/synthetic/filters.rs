//! The figure of the filters' signal and noise coefficients, from the decomposition in Chen et al.'s Lemma 3.3.
//!
//! γ is how far a filter has grown along the signal, and ρ how far on average along the noise of its own label's
//! points. Each method has a bar chart of both for every filter at the timeline's step, and two panels have their means
//! over training. Two more have the largest ρ, and the fraction of the filters that the noise activates (Lemma 3.4).
//!
//! The *scene* holds the settings and the results so far, with *snapshots* of the first run's networks. The *timeline*
//! is the page's slider over the steps of training.

use super::images::label_text;
use super::scene::SyntheticScene;
use crate::common::Metric;
use crate::experiment::Method;
use crate::figures::curves::{self, MetricPanel};
use crate::figures::scene::empty_panel_note;
use crate::figures::statistics::mean;
use crate::figures::style::ink_of;
use crate::plot::{
    Border, Chart, Figure, Ink, LegendEntry, Mark, Region, Scale, Stroke, Swatch, Tick, Tooltip, TooltipRow,
    TooltipSource, centres,
};
use crate::synthetic::{DataModel, FilterCoefficients, SyntheticSnapshot};
use crate::text::readable;

const SIGNAL_NAME: &str = "Signal γ";
const NOISE_NAME: &str = "Noise ρ";

fn signal_bar(ink: Ink) -> Stroke {
    Stroke::fill(ink)
}

fn noise_bar(ink: Ink) -> Stroke {
    Stroke::fill(ink).faded(0.4)
}

pub fn figure(scene: &SyntheticScene) -> Figure {
    let signal = match scene.data().model {
        DataModel::FeatureNoise { .. } => "its label's first feature",
        DataModel::SignalNoise { .. } => "the signal",
    };
    let caption = format!(
        "How far the filters have grown along {signal} (γ), and along the noise of their own label's points (ρ). The bars \
         are each filter's at step {} of the first run. The last panel counts how often that noise activates them.{}",
        scene.step(),
        scene.missing_snapshots_in_words()
    );
    let panels = [
        MetricPanel::new(SIGNAL_NAME, Metric::SignalCoefficient, "Mean coefficient"),
        MetricPanel::new(NOISE_NAME, Metric::NoiseCoefficient, "Mean coefficient"),
        MetricPanel::new("Largest ρ", Metric::LargestNoiseCoefficient, "Coefficient"),
        MetricPanel::new("Activated by noise", Metric::Activated, "Share"),
    ];
    let mut figure = curves::figure(scene, "Signal and noise in each filter", &caption, &panels);

    let coefficients = |snapshot: &SyntheticSnapshot| {
        snapshot.coefficients.iter().flat_map(|filter| [filter.signal, filter.noise]).map(f64::from).collect()
    };
    let y = scene.steady_scale(&[], coefficients).labelled("Coefficient");
    // The bar charts come first, in a row of their own.
    for (index, &method) in scene.methods().iter().enumerate() {
        figure.charts.insert(index, bar_chart(scene, method, y.for_panel(index)));
    }
    figure.group_size = scene.methods().len();
    figure.legend.push(LegendEntry::new(Swatch::Block(signal_bar(Ink::MUTED)), "γ, left bars"));
    figure.legend.push(LegendEntry::new(Swatch::Block(noise_bar(Ink::MUTED)), "ρ, right bars"));
    figure
}

/// A pair of bars for each of the m filters for +1, and then for each of the m for −1.
fn bar_chart(scene: &SyntheticScene, method: Method, y: Scale) -> Chart {
    let m = scene.model.setup.network.m;
    let ink = ink_of(method);
    let filters = scene.snapshot(method).map(|snapshot| snapshot.coefficients.clone()).unwrap_or_default();

    // As a fraction of a filter's column. With few filters the columns are wide.
    let bar_width = if m < 3 { 0.2 } else { 0.4 };
    let mut marks = Vec::new();
    for (index, filter) in filters.iter().enumerate() {
        let x = |from_middle: f64| (index as f64 + 0.5 + from_middle) / (2 * m) as f64;
        let bar =
            |left, right, value: f32| Region { left, right, bottom: y.position(0.0), top: y.position(value.into()) };
        marks.push(Mark::Rectangle(bar(x(-bar_width), x(0.0), filter.signal), signal_bar(ink)));
        marks.push(Mark::Rectangle(bar(x(0.0), x(bar_width), filter.noise), noise_bar(ink)));
    }
    let outcome = if let Some(why) = scene.why_no_snapshot(method) {
        marks.push(empty_panel_note(why));
        why.into()
    } else {
        means_in_words(&filters)
    };

    let title = scene.method_name(method);
    let x = Scale::categorical(vec![Tick::new(0.25, "For +1"), Tick::new(0.75, "For −1")]).labelled("Filters");
    Chart {
        title: title.into(),
        summary: format!("Filters of {title}. {outcome}."),
        border: Border::Axes { x, y },
        marks,
        tooltips: Some(tooltips(filters, m, ink)),
        ..Chart::default()
    }
}

fn means_in_words(filters: &[FilterCoefficients]) -> String {
    let signals: Vec<f64> = filters.iter().map(|filter| filter.signal.into()).collect();
    let noises: Vec<f64> = filters.iter().map(|filter| filter.noise.into()).collect();
    format!(
        "The mean signal coefficient is {}, and the mean noise coefficient {}",
        readable(mean(&signals), 3),
        readable(mean(&noises), 3)
    )
}

/// A tooltip for each of the 2m filters. `filters` is empty if the method has no snapshot at this step.
fn tooltips(filters: Vec<FilterCoefficients>, m: usize, ink: Ink) -> TooltipSource {
    TooltipSource::along_x(centres(2 * m), move |index| {
        let filter = filters.get(index);
        let text = |value: Option<f32>| value.map_or("…".into(), |value| readable(value.into(), 4));
        let label = label_text(if index < m { 1.0 } else { -1.0 });
        Tooltip {
            heading: format!("Filter {} for {label}", index % m + 1),
            rows: vec![
                TooltipRow::new(Swatch::Block(signal_bar(ink)), SIGNAL_NAME, text(filter.map(|filter| filter.signal))),
                TooltipRow::new(Swatch::Block(noise_bar(ink)), NOISE_NAME, text(filter.map(|filter| filter.noise))),
            ],
            region: Region::column(index, 2 * m),
            cell: None,
        }
    })
}
