//! The legend of a figure of training curves. It names only what the figure's panels have.
//!
//! The *scene* holds the settings and the results so far. A *pin* is other settings, whose curves the reader has kept
//! for comparison. The page calls those the "pinned run", but elsewhere here a *run* is one repeat of training.

use super::curve::{Curve, pinned_stroke};
use super::panel::MetricPanel;
use crate::content::value_name;
use crate::experiment::{Key, Results, Values};
use crate::figures::band;
use crate::figures::scene::{ONLY_CELL, Scene};
use crate::figures::style::{LINE_WIDTH, divergence_legend_entry, line_of};
use crate::link::Pin;
use crate::plot::{Ink, LegendEntry, Stroke, Swatch};
use crate::text::{abridged, listed};

/// The methods, the reference lines, the band, the pin and the mark of divergence.
pub fn legend(scene: &Scene, panels: &[MetricPanel]) -> Vec<LegendEntry> {
    let results = scene.results.borrow();
    let methods = panels[0].methods(&results);
    let mut legend: Vec<LegendEntry> = methods.into_iter().map(|method| scene.legend_entry(method)).collect();
    for reference in panels.iter().flat_map(|panel| &panel.references) {
        let entry = LegendEntry::new(Swatch::Line(reference.stroke), &reference.name);
        if !legend.contains(&entry) {
            legend.push(entry);
        }
    }
    if let Some(name) = band_name(&results) {
        legend.push(band::legend_entry(name));
    }
    let pinned_curves: Vec<Curve> = panels.iter().flat_map(|panel| Curve::pinned(scene, panel)).collect();
    if let Some(pin) = &scene.link.viewing.pin
        && !pinned_curves.is_empty()
    {
        legend.extend(pin_entries(scene, pin, &pinned_curves));
    }
    if results.has_diverged() || pinned_curves.iter().any(Curve::has_diverged) {
        legend.push(divergence_legend_entry());
    }
    legend
}

/// The band's name in the legend, with the number of runs that have finished so far. `None` for a single run, which has
/// no band.
fn band_name(results: &Results) -> Option<String> {
    let runs = results.plan().values().runs;
    if runs == 1 {
        return None;
    }
    let finished_runs = results.plan().methods().iter().map(|&method| results.completed_runs(ONLY_CELL, method));
    let fewest = finished_runs.clone().min()?;
    let most = finished_runs.max()?;
    Some(if fewest == runs {
        format!("±1 sd over {runs} runs")
    } else if most < 2 {
        format!("No spread yet: the first of {runs} runs")
    } else if fewest == most {
        format!("±1 sd over {most} of {runs} runs")
    } else {
        format!("±1 sd over {fewest} to {most} of {runs} runs")
    })
}

/// An entry for the pin, and one for each of its drawn methods that the current settings lack.
fn pin_entries(scene: &Scene, pin: &Pin, pinned_curves: &[Curve]) -> Vec<LegendEntry> {
    let entry = |stroke, name| LegendEntry::new(Swatch::Ringed(pinned_stroke(stroke)), name);
    let mut entries = vec![entry(Stroke::solid(Ink::MUTED, LINE_WIDTH), pin_name(pin, scene.link.values()))];
    for &method in pin.plan.methods() {
        let is_drawn = pinned_curves.iter().any(|curve| curve.method == method);
        if is_drawn && !scene.methods().contains(&method) {
            entries.push(entry(line_of(method), format!("{}, pinned", pin.plan.method_name(method))));
        }
    }
    entries
}

/// Names the pin by the parameters in which it differs from the `live` settings. Past two, it names the first and
/// counts the rest.
fn pin_name(pin: &Pin, live: &Values) -> String {
    let setting = |&key: &Key| format!("{} {}", key.name_in_sentence(), value_name(&pin.plan.values().get(key)));
    let differences = pin.differences(live);
    if differences.is_empty() {
        return "Pinned run".into();
    }
    format!("Pinned: {}", listed(abridged(differences.iter().map(setting), 2, "differences"), "and"))
}
