//! Each method's outputs as a histogram.

use std::rc::Rc;

use super::scene::Scene;
use super::style::line_of;
use crate::plot::{Border, Chart, LegendKey, Mark, Probe, Readout, Scale, Stroke, centres, part};
use crate::text::{percent, readable};

const BINS: usize = 40;

pub fn chart(scene: &Scene, title: String, outputs: &[Vec<f64>], x: &Scale, y_label: &str) -> Chart {
    let histograms = Vec::from_iter(outputs.iter().map(|outputs| {
        let mut shares = [0.0; BINS];
        outputs.iter().for_each(|&output| {
            shares[((x.position(output) * BINS as f64) as usize).min(BINS - 1)] += 1.0 / outputs.len() as f64
        });
        shares
    }));
    // Each panel takes its own height, or one spike would flatten them all.
    let y = Scale::around(histograms.iter().flatten().copied()).labelled(y_label);
    let (mut marks, mut means) = (Vec::new(), Vec::new());
    let methods = scene.methods();
    for ((&method, shares), outputs) in methods.iter().zip(&histograms).zip(outputs) {
        let (Some(first), Some(last)) =
            (shares.iter().position(|&share| share > 0.0), shares.iter().rposition(|&share| share > 0.0))
        else {
            continue;
        };
        let corner = |edge: usize, share| [edge as f64 / BINS as f64, y.position(share)];
        let tops = (first..=last).flat_map(|bin| [corner(bin, shares[bin]), corner(bin + 1, shares[bin])]);
        let outline = Vec::from_iter([corner(first, 0.0)].into_iter().chain(tops).chain([corner(last + 1, 0.0)]));
        marks.extend([
            Mark::Area(outline.clone(), line_of(method).faded(0.18)),
            Mark::Line(outline, Stroke { width: 0.12, ..line_of(method) }),
        ]);
        means.push(format!(
            "{} {}",
            scene.name(method),
            readable(outputs.iter().sum::<f64>() / outputs.len() as f64, 3)
        ));
    }
    let (keys, scale) = (scene.method_keys(), x.clone());
    let read = move |[bin, _]: [usize; 2]| {
        let rows = keys
            .iter()
            .zip(&histograms)
            .map(|(LegendKey(swatch, name), shares)| (Some(*swatch), name.clone(), percent(shares[bin])));
        let region = part([bin, 0], [BINS, 1]);
        let [from, to] = region.map(|[position, _]| readable(scale.linear_value(position), 3));
        Readout { heading: format!("Output {from} to {to}"), rows: rows.collect(), region, cell: None }
    };
    let summary = format!("{title}. Mean output: {}.", means.join("; "));
    Chart {
        title,
        border: Border::axes(x.clone(), y),
        marks,
        summary,
        probe: Some(Probe { stops: [centres(BINS), Vec::new()], read: Rc::new(read) }),
        ..Chart::default()
    }
}
