//! Puts the race's charts together: a row for each method, and a column for each kind of point.
//!
//! The *scene* holds the settings and the results so far, with *snapshots* of the first run's networks.

use super::balance;
use super::chart::{RaceChart, SLOPE, line_of_role, output_of};
use super::phases::{FITTED_SLOPE, Phases};
use crate::experiment::{Method, Objective};
use crate::figures::style::THEORY;
use crate::figures::synthetic::panels::OPTIMUM_NAME;
use crate::figures::synthetic::patch_groups::PatchRole;
use crate::figures::synthetic::scene::SyntheticScene;
use crate::plot::{Figure, LegendEntry, Scale, Swatch};
use crate::synthetic::{DataModel, PointKind, Race, SyntheticSnapshot};
use crate::text::readable;

/// The slope of the logistic loss at an output of zero, where training starts.
const INITIAL_SLOPE: f64 = 0.5;

pub fn figure(scene: &SyntheticScene) -> Figure {
    let kinds: Vec<PointKind> =
        PointKind::all(scene.data(), &scene.layout()).into_iter().map(|(kind, _)| kind).collect();
    let roles = PatchRole::all(scene);
    let outputs = |snapshot: &SyntheticSnapshot| {
        let standings = snapshot.race.standings.iter();
        standings.flat_map(|standing| roles.iter().map(|&role| output_of(standing, role))).collect()
    };
    // Each label has its own optimum, and the charts are means over both.
    let positive_fraction = scene.layout().positive_fraction();
    let optimum = scene.cutmix_optimum(positive_fraction).map(|optimum| optimum.mean(positive_fraction));
    let y = Scale::around(scene.over_whole_run(outputs).into_iter().chain(optimum)).labelled("Output");
    let slopes = scene.over_whole_run(|snapshot| {
        snapshot.race.standings.iter().filter_map(|standing| standing.slope).map(f64::from).collect()
    });
    // Rounded up to a tenth, unless that is only for the scatter of the initial weights.
    let top_slope = slopes.iter().map(|slope| (10.0 * slope - 0.1).ceil() / 10.0).fold(INITIAL_SLOPE, f64::max);

    let is_oh_and_yuns = matches!(scene.data().model, DataModel::FeatureNoise { .. });
    let mut has_phases = false;
    let mut charts = Vec::new();
    for &method in scene.methods() {
        let races: Vec<Race> = scene.up_to_timeline(method, |snapshot| snapshot.race.clone());
        let phases = if is_oh_and_yuns { Phases::of(scene.data(), &kinds, &races) } else { None };
        has_phases |= phases.is_some();
        for (column, &kind) in kinds.iter().enumerate() {
            let standings = races.iter().map(|race| race.standings[column]).collect();
            charts.push(
                RaceChart { scene, method, kind, standings, phases, top_slope, optimum }.chart(y.for_panel(column)),
            );
        }
    }

    let mut legend: Vec<LegendEntry> =
        roles.iter().map(|&role| LegendEntry::new(Swatch::Line(line_of_role(role)), role.name(scene))).collect();
    let mut caption = String::from("Each patch's mean output towards its point's label, in the first run.");
    let has_slope = |method: &&Method| matches!(method.objective(), Objective::Plain | Objective::Cutout);
    let with_slopes: Vec<Method> = scene.methods().iter().filter(has_slope).copied().collect();
    if !with_slopes.is_empty() {
        let name = format!("Slope of the points' loss, 0 to {}", readable(top_slope, 2));
        legend.push(LegendEntry::new(Swatch::Block(SLOPE), name));
        caption += " A point teaches in proportion to the slope of its loss, which falls as it is fitted.";
        if !is_oh_and_yuns {
            charts.push(balance::chart(scene, &with_slopes));
            caption += " The last panel compares the steepest point with the flattest, a ratio that the paper's proof bounds for plain training.";
            legend.extend(with_slopes.iter().map(|&method| scene.legend_entry(method)));
        }
    }
    if optimum.is_some() {
        legend.push(LegendEntry::new(Swatch::Line(THEORY), OPTIMUM_NAME));
    }
    if has_phases {
        caption += &format!(
            " The numbers are phases: 1 ends when the commonest points' slope is below {FITTED_SLOPE}, and 2 when every kind's is."
        );
    }
    if with_slopes.len() < scene.methods().len() {
        caption += " A point that is mixed with others has no slope of its own.";
    }
    Figure {
        title: "The race to fit a point".into(),
        caption: caption + &scene.missing_snapshots_in_words(),
        legend,
        charts,
        group_size: kinds.len(),
        ..Figure::default()
    }
}
