//! The test error over training, and how each method differs from the first, run by run.

use super::scene::PhotoScene;
use crate::common::Metric::TestError;
use crate::experiment::{Method, Summary};
use crate::figures::curves::{self, Panel};
use crate::figures::style::{THEORY, ink_of};
use crate::figures::summary::margin;
use crate::plot::{Align, Border, Chart, Figure, Label, Mark, Scale, Stroke, Swatch, centres};
use crate::text::count;

/// One method's test error less the first's, in percentage points.
struct Difference {
    method: Method,
    runs: Vec<f64>,
    mean: f64,
    margin: f64,
}

pub fn figure(scene: &PhotoScene) -> Figure {
    let mut caption = "The share of unseen images misclassified. Guessing gives 0.9.".to_owned();
    let is_compared = scene.methods().len() > 1;
    if is_compared {
        caption += " Methods share a run's images, initial weights and batches, so they are compared run by run. A bar that \
                    crosses zero leaves the order open.";
    }
    let mut figure =
        curves::figure(scene, "Test error", &caption, vec![Panel::new("Over training", TestError, "Test error")]);
    figure.charts.extend(is_compared.then(|| chart(scene)));
    figure
}

fn difference(scene: &PhotoScene, method: Method) -> Option<Difference> {
    let (results, pair) = (scene.results.borrow(), [method, scene.methods()[0]]);
    let (Summary { mean, sd }, runs) = results.paired(0, pair, scene.record(), TestError)?;
    let (count, runs) = (runs.len(), runs.iter().map(|run| 100.0 * run).collect());
    mean.is_finite().then(|| Difference { method, runs, mean: 100.0 * mean, margin: 100.0 * margin(sd, count) })
}

impl Difference {
    fn text(&self) -> String {
        let mean = format!("{:+.1}", self.mean).replace('-', "−");
        if self.margin.is_nan() { mean } else { format!("{mean} ± {:.1}", self.margin) }
    }
}

fn chart(scene: &PhotoScene) -> Chart {
    let (first, others) = (scene.name(scene.methods()[0]), &scene.methods()[1..]);
    let differences = Vec::from_iter(others.iter().map(|&method| difference(scene, method)));
    let known = || differences.iter().flatten();
    let reaches =
        known().flat_map(|own| own.runs.iter().copied().chain([own.mean - own.margin, own.mean + own.margin]));
    let y = Scale::around(reaches.chain([-1.0, 1.0])).labelled("Percentage points");
    let mut marks = vec![Mark::level(y.position(0.0), THEORY)];
    let (places, width) = (centres(others.len()), 1.0 / others.len() as f64);
    for (&x, own) in places.iter().zip(&differences) {
        let Some(own) = own else {
            marks.push(Label::new([x, 0.25], "No whole run yet").within(width, &["…"]).muted().into());
            continue;
        };
        let (stroke, x) = (Stroke::solid(ink_of(own.method), 0.2), x - 0.16 * width);
        let dots = own.runs.iter().map(|&run| [x - 0.12 * width, y.position(run)]).collect();
        let (mean, text) = ([x, y.position(own.mean)], own.text());
        let short = text.split(' ').next().unwrap_or_default();
        marks.extend([
            Mark::Symbols(dots, Swatch::Ring(Stroke { width: 0.09, ..stroke }), 0.22),
            Mark::Line([-1.0, 1.0].map(|side| [x, y.position(own.mean + side * own.margin)]).into(), stroke),
            Mark::Symbols(vec![mean], Swatch::Dot(stroke), 0.36),
            Label::new(mean, &text).within(0.6 * width, &[short]).aligned(Align::Left).shifted(0.7, 0.0).bold().into(),
        ]);
    }
    let subtitle = match known().map(|own| own.runs.len()).max() {
        Some(2..) => "each run, and the mean's 95% interval",
        Some(_) => "one run, so no interval",
        None => "",
    };
    let words = known().map(|own| {
        format!(" {}: {} points, over {} runs.", scene.name(own.method), own.text(), count(own.runs.len() as u64))
    });
    let x = Scale::placed(places.into_iter().zip(others.iter().map(|&method| scene.name(method).into())));
    Chart {
        title: format!("Less {first}'s"),
        subtitle: subtitle.into(),
        summary: format!("Test error less that of {first}, at step {}.{}", scene.step(), String::from_iter(words)),
        border: Border::axes(x.labelled(format!("At step {}", scene.step())), y),
        marks,
        ..Chart::default()
    }
}
