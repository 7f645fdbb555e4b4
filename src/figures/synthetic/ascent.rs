//! The noise activations that SAM's ascent switches off: each one at the timeline's step, and their share over training.

use super::scene::SyntheticScene;
use crate::common::Metric;
use crate::experiment::Method;
use crate::figures::curves::{self, Panel};
use crate::figures::style::ink_of;
use crate::figures::summary::median;
use crate::plot::{Border, Chart, Figure, Ink, Label, LegendKey, Mark, Scale, Stroke, Swatch};
use crate::synthetic::SyntheticSnapshot;
use crate::text::decimals;

/// Where the lines start and end.
const ENDS: [f64; 2] = [0.14, 0.86];
const STAYS_ON: Stroke = Stroke::solid(Ink::TEXT, 0.07).faded(0.45);

fn switched_off(method: Method) -> Stroke {
    Stroke::solid(ink_of(method), 0.07).faded(0.5)
}

pub fn figure(scene: &SyntheticScene) -> Figure {
    let methods = Vec::from_iter(scene.methods().iter().copied().filter(|method| method.uses_sam()));
    let panels = vec![Panel::new("Share switched off", Metric::SwitchedOff, "Share")];
    let mut figure = curves::figure(scene, "What SAM's ascent does", &caption(scene, methods[0]), panels);
    let y = Scale::around(
        scene.sample_interiors(|interior| before_and_after(interior).concat()).into_iter().flatten().map(f64::from),
    );
    figure
        .charts
        .splice(0..0, methods.iter().map(|&method| chart(scene, method, y.clone().labelled("Pre-activation w · ξ"))));
    figure.legend.push(LegendKey(Swatch::Line(Stroke { width: 0.12, ..STAYS_ON }), "Stays on".into()));
    figure
}

fn caption(scene: &SyntheticScene, method: Method) -> String {
    let is_in_window = scene.results.borrow().steps().iter().any(|step| scene.settings.sam_steps.contains(step));
    if !is_in_window || scene.settings.tau == 0.0 {
        return "At no recorded step does SAM climb, so there is nothing to show.".into();
    }
    let crossings = scene.interior(method).map(|interior| before_and_after(&interior)).unwrap_or_default();
    let push = |is_off: bool| {
        median(
            crossings
                .iter()
                .filter(|[_, after]| (*after < 0.0) == is_off)
                .map(|[before, after]| f64::from(before - after)),
        )
    };
    let here = push(true).zip(push(false)).map(|(off, on)| {
        format!(
            " Under {}, the median push is now {} on those switched off, and {} on the rest.",
            scene.name(method),
            decimals(off),
            decimals(on)
        )
    });
    format!(
        "Each line is a filter that one point's noise ξ has switched on for its own label, at step {} of the first run. Where the \
         step uphill carries it below zero, a ReLU passes it no gradient. Chen et al.'s Lemma 4.3 says that all cross, early in \
         training and under its theorem's assumptions. At the start, any that stay on are those that the initial weights put \
         higher than the push. The points share one radius in proportion to their losses' slopes, so later, those that are \
         fitted best get hardly any push.{}",
        scene.step(),
        here.unwrap_or_default()
    )
}

fn before_and_after(snapshot: &SyntheticSnapshot) -> Vec<[f32; 2]> {
    snapshot.ascent_shifts.iter().map(|shift| [shift.before, shift.after]).collect()
}

fn chart(scene: &SyntheticScene, method: Method, y: Scale) -> Chart {
    let crossings = scene.interior(method).map(|interior| before_and_after(&interior)).unwrap_or_default();
    let line = |pair: &[f32; 2]| {
        let stroke = if pair[1] < 0.0 { switched_off(method) } else { STAYS_ON };
        Mark::Line([0, 1].map(|end| [ENDS[end], y.position(pair[end].into())]).into(), stroke)
    };
    let mut marks = Vec::from_iter(crossings.iter().map(line));
    marks.push(Mark::level(y.position(0.0), Stroke::solid(Ink::TEXT, 0.1)));
    let crossed = crossings.iter().filter(|[_, after]| *after < 0.0).count();
    let outcome = match scene.absence(method) {
        Some(why) => why,
        None if crossings.is_empty() => "No ascent to show at this step".into(),
        None => format!("{crossed} of the {} drawn cross zero", crossings.len()),
    };
    marks.extend(crossings.is_empty().then(|| Label::new([0.5, 0.6], &outcome).within(0.95, &[]).muted().into()));
    let (title, x) = (scene.name(method), Scale::named(ENDS.into_iter().zip(["Before".into(), "After".into()])));
    Chart {
        summary: format!("Noise pre-activations before and after the ascent of {title}. {outcome}."),
        title: title.into(),
        subtitle: if crossings.is_empty() { String::new() } else { outcome },
        border: Border::axes(x.labelled("The step uphill"), y),
        marks,
        ..Chart::default()
    }
}
