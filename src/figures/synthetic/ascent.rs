//! The figure of how SAM's ascent switches noise activations off (Chen et al., Lemma 4.3).
//!
//! A filter w of a point's own label is active on that point's noise ξ if w·ξ ≥ 0. If the ascent carries that below
//! zero, a ReLU passes no gradient, and the step does not memorise ξ. Each SAM method has a chart with a line from each
//! w·ξ before the ascent to its value after, at the timeline's step, and a last panel has the fraction that is switched
//! off, over training.
//!
//! The *scene* holds the settings and the results so far, with *snapshots* of the first run's networks. The *timeline*
//! is the page's slider over the steps of training. Line widths are in *ems*, multiples of the font size.

use super::scene::SyntheticScene;
use crate::common::Metric;
use crate::experiment::Method;
use crate::figures::curves::{self, MetricPanel};
use crate::figures::scene::empty_panel_note;
use crate::figures::style::ink_of;
use crate::plot::{Border, Chart, Figure, Ink, LegendEntry, Mark, Scale, Stroke, Swatch, Tick};
use crate::synthetic::{AscentShift, SyntheticSnapshot};

/// The x coordinates at which the lines start and end.
const BEFORE: f64 = 0.14;
const AFTER: f64 = 0.86;
const STAYS_ON: Stroke = Stroke::solid(Ink::TEXT, 0.07).faded(0.45);
const ZERO: Stroke = Stroke::solid(Ink::TEXT, 0.1);

/// The scene must have a method with SAM.
pub fn figure(scene: &SyntheticScene) -> Figure {
    let sam_methods: Vec<Method> = scene.methods().iter().copied().filter(|method| method.uses_sam()).collect();
    let title = if scene.settings.runs > 1 { "Share switched off, over all runs" } else { "Share switched off" };
    let panels = [MetricPanel::new(title, Metric::SwitchedOff, "Share")];
    let mut figure = curves::figure(scene, "What SAM's ascent does", &caption(scene), &panels);

    let pre_activations = |snapshot: &SyntheticSnapshot| {
        snapshot.ascent_shifts.iter().flat_map(|shift| [shift.before, shift.after]).map(f64::from).collect()
    };
    let y = scene.steady_scale(&[], pre_activations).labelled("Pre-activation w · ξ");
    for (index, &method) in sam_methods.iter().enumerate() {
        figure.charts.insert(index, before_and_after_chart(scene, method, y.clone()));
    }
    figure.legend.push(LegendEntry::new(Swatch::Line(STAYS_ON.with_width(0.12)), "Stays on"));
    figure
}

/// A sample of the active noise pre-activations at the timeline's step. It is empty if that step has no snapshot or no
/// ascent.
fn shifts(scene: &SyntheticScene, method: Method) -> Vec<AscentShift> {
    scene.snapshot(method).map(|snapshot| snapshot.ascent_shifts.clone()).unwrap_or_default()
}

fn caption(scene: &SyntheticScene) -> String {
    let records_an_ascent = scene.results.borrow().steps().iter().any(|step| scene.settings.sam_steps.contains(step));
    if !records_an_ascent || scene.settings.tau == 0.0 {
        return "At no recorded step does SAM climb, so there is nothing to show.".into();
    }
    format!(
        "Each line is one filter's response to one point's noise ξ, at step {} of the first run. Below zero, a ReLU passes no \
         gradient. The push on a point is in proportion to its loss's slope, so the lines of fitted points stay flat.",
        scene.step(),
    )
}

/// A line for each pre-activation. Those that cross zero are in the method's colour.
fn before_and_after_chart(scene: &SyntheticScene, method: Method, y: Scale) -> Chart {
    let shifts = shifts(scene, method);
    let switched_off = Stroke::solid(ink_of(method), STAYS_ON.width).faded(0.5);
    let mut marks = Vec::new();
    for shift in &shifts {
        let line = vec![[BEFORE, y.position(shift.before.into())], [AFTER, y.position(shift.after.into())]];
        marks.push(Mark::Line(line, if shift.switches_off() { switched_off } else { STAYS_ON }));
    }
    marks.push(Mark::horizontal_line(y.position(0.0), ZERO));

    let outcome;
    let mut subtitle = String::new();
    if shifts.is_empty() {
        outcome = scene.why_no_snapshot(method).unwrap_or("No ascent to show at this step");
        marks.push(empty_panel_note(outcome));
    } else {
        let crossing = shifts.iter().filter(|shift| shift.switches_off()).count();
        subtitle = format!("{crossing} of the {} drawn cross zero", shifts.len());
        outcome = &subtitle;
    }
    let title = scene.method_name(method);
    let x = Scale::categorical(vec![Tick::new(BEFORE, "Before"), Tick::new(AFTER, "After")]);
    Chart {
        summary: format!("Noise pre-activations before and after the ascent of {title}. {outcome}."),
        title: title.into(),
        subtitle,
        border: Border::Axes { x: x.labelled("The step uphill"), y },
        marks,
        ..Chart::default()
    }
}
