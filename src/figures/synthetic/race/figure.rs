//! Puts the race's charts together: a row for each method, and a column for each kind of point.
//!
//! The *race* is between a point's feature and its noise, to fit its label first (Oh and Yun, Section 4.1). A point's
//! *slope* is −ℓ′(y·f), which scales its gradient. Its *kind* is its feature, or whether its label is flipped. A
//! *standing* is one kind's mean slope and patch outputs at one step. Oh and Yun's data also gets their *phases* of
//! training, and Chen et al.'s a chart of the slopes' *balance*, the largest over the smallest.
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
use crate::synthetic::{DataModel, PointKind, Race};
use crate::text::readable;

/// The slope of the logistic loss at an output of zero, where training starts.
const INITIAL_SLOPE: f64 = 0.5;

pub fn figure(scene: &SyntheticScene) -> Figure {
    let kinds: Vec<PointKind> =
        PointKind::all(scene.data(), &scene.training_set()).into_iter().map(|(kind, _)| kind).collect();
    // Each label has its own patch output at the minimum of CutMix's loss, and the charts are means over both.
    let positive_fraction = scene.training_set().positive_fraction();
    let optimum = scene.cutmix_optimum(positive_fraction).map(|optimum| optimum.mean(positive_fraction));
    let y = output_scale(scene, optimum);
    let top_slope = top_slope(scene);

    let is_oh_and_yuns = matches!(scene.data().model, DataModel::FeatureNoise { .. });
    let mut has_phases = false;
    let mut charts = Vec::new();
    for &method in scene.methods() {
        let races: Vec<Race> = scene.up_to_timeline(method, |snapshot| snapshot.race.clone());
        let phases = if is_oh_and_yuns { Phases::of(scene.data(), &kinds, &races) } else { None };
        has_phases |= phases.is_some();
        for (column, &kind) in kinds.iter().enumerate() {
            let standings = races.iter().map(|race| race.standings[column]).collect();
            let race = RaceChart { scene, method, kind, standings, phases, top_slope, optimum };
            charts.push(race.chart(y.for_panel(column)));
        }
    }

    let methods_with_slopes: Vec<Method> =
        scene.methods().iter().copied().filter(|&method| has_slope(method)).collect();
    let has_balance = !is_oh_and_yuns && !methods_with_slopes.is_empty();
    if has_balance {
        charts.push(balance::chart(scene, &methods_with_slopes));
    }

    let drawn = Drawn { methods_with_slopes, top_slope, has_balance, has_optimum: optimum.is_some(), has_phases };
    Figure {
        title: "The race to fit a point".into(),
        caption: drawn.caption(scene),
        legend: drawn.legend(scene),
        charts,
        group_size: kinds.len(),
        ..Figure::default()
    }
}

/// A point that is mixed with others has no loss of its own, and so no slope.
fn has_slope(method: Method) -> bool {
    matches!(method.objective(), Objective::Plain | Objective::Cutout)
}

/// One scale for all the charts and the whole run, so that the axis stays fixed as the reader moves through the steps.
fn output_scale(scene: &SyntheticScene, optimum: Option<f64>) -> Scale {
    let roles = PatchRole::all(scene);
    let outputs = scene.over_whole_run(|snapshot| {
        let standings = snapshot.race.standings.iter();
        standings.flat_map(|standing| roles.iter().map(|&role| output_of(standing, role))).collect()
    });
    Scale::around(outputs.into_iter().chain(optimum)).labelled("Output")
}

/// The slope that fills a chart's height.
fn top_slope(scene: &SyntheticScene) -> f64 {
    let slopes = scene.over_whole_run(|snapshot| {
        snapshot.race.standings.iter().filter_map(|standing| standing.slope).map(f64::from).collect()
    });
    // Rounded up to a tenth, with a tolerance of 0.01 for the scatter that the random initial weights cause: 0.505
    // gives 0.5, and 0.52 gives 0.6.
    slopes.iter().map(|slope| (10.0 * slope - 0.1).ceil() / 10.0).fold(INITIAL_SLOPE, f64::max)
}

/// Which optional parts the charts have. The legend and the caption name only those.
struct Drawn {
    methods_with_slopes: Vec<Method>,
    top_slope: f64,
    has_balance: bool,
    has_optimum: bool,
    has_phases: bool,
}

impl Drawn {
    fn legend(&self, scene: &SyntheticScene) -> Vec<LegendEntry> {
        let mut legend = Vec::new();
        for &role in PatchRole::all(scene) {
            legend.push(LegendEntry::new(Swatch::Line(line_of_role(role)), role.name(scene)));
        }
        if !self.methods_with_slopes.is_empty() {
            let name = format!("Slope of the points' loss, 0 to {}", readable(self.top_slope, 2));
            legend.push(LegendEntry::new(Swatch::Block(SLOPE), name));
        }
        if self.has_balance {
            legend.extend(self.methods_with_slopes.iter().map(|&method| scene.legend_entry(method)));
        }
        if self.has_optimum {
            legend.push(LegendEntry::new(Swatch::Line(THEORY), OPTIMUM_NAME));
        }
        legend
    }

    fn caption(&self, scene: &SyntheticScene) -> String {
        let mut caption = String::from("Each patch's mean output towards its point's label, in the first run.");
        if !self.methods_with_slopes.is_empty() {
            caption += " A point teaches in proportion to the slope of its loss, which falls as it is fitted.";
        }
        if self.has_balance {
            caption += " The last panel compares the steepest point with the flattest, a ratio that the paper's proof \
                        bounds for plain training.";
        }
        if self.has_phases {
            caption += &format!(
                " The numbers are phases: 1 ends when the commonest points' slope is below {FITTED_SLOPE}, and 2 when \
                 every kind's is."
            );
        }
        if self.methods_with_slopes.len() < scene.methods().len() {
            caption += " A point that is mixed with others has no slope of its own.";
        }
        caption + &scene.missing_snapshots_in_words()
    }
}
