//! How consistent the images are that each method gets wrong: Oh and Yun's Table 1.

use std::rc::Rc;

use super::scene::PhotoScene;
use crate::common::Metric::{self, Consistency, ConsistencyQuartile};
use crate::content::metric_name;
use crate::figures::scene::value_text;
use crate::figures::spread::band_key;
use crate::figures::style::ink_of;
use crate::photos::JUDGES;
use crate::plot::{
    Border, Chart, Figure, Ink, Label, LegendKey, Mark, Probe, Readout, Scale, Stroke, Swatch, centres, part,
};

const METRICS: [Metric; 4] = [Consistency, ConsistencyQuartile(1), ConsistencyQuartile(2), ConsistencyQuartile(3)];
const MEDIAN: Stroke = Stroke::solid(Ink::MUTED, 0.14);

pub fn figure(scene: &PhotoScene) -> Figure {
    Figure {
        title: "How hard are the images that it gets wrong?".into(),
        caption: format!(
            "An image's consistency is the share of {JUDGES} other plainly trained networks that get it right. These scores \
             are model-made, and stand in for the C-scores of Oh and Yun's Table 1. They found the mistakes' scores lower \
             for Cutout than for ERM, and lowest for CutMix: only harder images are left. Each number is a mean over the \
             runs, at step {}.",
            scene.step()
        ),
        legend: vec![
            LegendKey(Swatch::Dot(MEDIAN), "Mean".into()),
            LegendKey(Swatch::Line(MEDIAN), "Median".into()),
            band_key("Middle half".into()),
        ],
        charts: vec![chart(scene)],
        ..Figure::default()
    }
}

fn chart(scene: &PhotoScene) -> Chart {
    let (methods, y) = (scene.methods(), Scale::spanning([1.0]).labelled("Consistency of the mistakes"));
    let (places, width, mut marks) = (centres(methods.len()), 1.0 / methods.len() as f64, Vec::new());
    for (&x, &method) in places.iter().zip(methods) {
        let values = METRICS.map(|metric| scene.results.borrow().mean(0, method, scene.record(), metric));
        let [Some(mean), Some(lower), Some(median), Some(upper)] = values else {
            marks.push(
                Label::new([x, 0.5], scene.absence(method).unwrap_or("No mistakes".into()))
                    .within(width, &["–"])
                    .muted()
                    .into(),
            );
            continue;
        };
        let (stroke, [left, right]) =
            (Stroke { ink: ink_of(method), ..MEDIAN }, [-0.3, 0.3].map(|side| x + side * width));
        let number = |value: f64, down| Label::new([x, value], format!("{value:.3}")).shifted(0.0, down).muted();
        marks.extend([
            Mark::Block([[left, lower], [right, upper]], stroke.faded(0.18)),
            Mark::Line(vec![[left, median], [right, median]], stroke),
            Mark::Symbols(vec![[x, mean]], Swatch::Dot(stroke), 0.33),
            number(mean, if mean < median { 1.0 } else { -1.0 }).inked(Ink::TEXT).bold().into(),
        ]);
        marks.extend(
            (upper - lower > 0.3)
                .then(|| [number(lower, 0.8).into(), number(upper, -0.8).into()])
                .into_iter()
                .flatten(),
        );
    }
    let source = (**scene).clone();
    let read = move |[index, _]: [usize; 2]| {
        let (results, method) = (source.results.borrow(), source.methods()[index]);
        let row = |metric| {
            let value = value_text(&results, 0, method, results.summary(0, method, source.record(), metric));
            (None, metric_name(metric, &results.plan().cell(0).model), value)
        };
        let region = part([index, 0], [source.methods().len(), 1]);
        Readout { heading: source.name(method).into(), rows: METRICS.map(row).into(), region, cell: None }
    };
    let x = Scale::placed(places.iter().copied().zip(methods.iter().map(|&method| scene.name(method).into())));
    let probe = Probe { stops: [places, Vec::new()], read: Rc::new(read) };
    Chart {
        summary: probe.in_words(0..methods.len()),
        border: Border::axes(x, y),
        marks,
        probe: Some(probe),
        ..Chart::default()
    }
}
