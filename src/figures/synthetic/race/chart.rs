//! One chart of the race: one method's outputs on the patches of one kind of point, in front of those points' slope.
//!
//! The *race* is between a point's feature and its noise, to fit its label first (Oh and Yun, Section 4.1). The *slope*
//! is −ℓ′(y·f), which scales the point's gradient. A *standing* is one kind of point's mean slope and patch outputs at
//! one step, and a patch's *role* is to be the feature, the dominant noise or the background.
//!
//! The step axis is always logarithmic, since the race is decided early. The *scene* holds the settings and the results
//! so far. A *record* is the measurement at one step. Line widths are in multiples of the font size.

use super::phases::Phases;
use crate::experiment::{Method, Objective};
use crate::figures::overshoot;
use crate::figures::scene::empty_panel_note;
use crate::figures::style::THEORY;
use crate::figures::synthetic::panels::feature_icon;
use crate::figures::synthetic::patch_groups::PatchRole;
use crate::figures::synthetic::scene::SyntheticScene;
use crate::plot::{Border, Chart, Ink, Mark, Point, Region, Scale, Stroke, Swatch, Tooltip, TooltipRow, TooltipSource};
use crate::synthetic::{PointKind, Standing};
use crate::text::{count, readable};

/// The area under the slope.
pub const SLOPE: Stroke = Stroke::fill(Ink::MUTED).faded(0.18);
const NOISE: Ink = Ink { light: 0xc2352b, dark: 0xff8f82 };

pub fn line_of_role(role: PatchRole) -> Stroke {
    match role {
        PatchRole::Feature => Stroke::solid(Ink::TEXT, 0.24),
        PatchRole::DominantNoise => Stroke::solid(NOISE, 0.16),
        PatchRole::BackgroundNoise => Stroke::solid(NOISE, 0.13).dashed(0.3, 0.6, &[]),
    }
}

pub fn output_of(standing: &Standing, role: PatchRole) -> f64 {
    f64::from(match role {
        PatchRole::Feature => standing.feature,
        PatchRole::DominantNoise => standing.dominant_noise,
        PatchRole::BackgroundNoise => standing.background_noise,
    })
}

/// The step axis, and the position on it of each of the first `records` recorded steps.
pub fn step_axis(scene: &SyntheticScene, records: usize) -> (Scale, Vec<f64>) {
    let is_logarithmic = true;
    let x = Scale::steps(scene.link.values().steps, is_logarithmic).labelled("Step, log scale");
    let positions = scene.results.borrow().steps()[..records].iter().map(|&step| x.position(step.into())).collect();
    (x, positions)
}

/// A tooltip at each of the `positions` from [`step_axis`], with the rows that belong to its recorded step.
pub fn step_tooltips(
    scene: &SyntheticScene,
    positions: Vec<f64>,
    rows: impl Fn(usize) -> Vec<TooltipRow> + 'static,
) -> TooltipSource {
    let steps = scene.results.borrow().steps().to_vec();
    TooltipSource::along_x(positions.clone(), move |record| Tooltip {
        heading: format!("Step {}", count(steps[record].into())),
        rows: rows(record),
        region: Region::vertical_line(positions[record]),
        cell: None,
    })
}

pub struct RaceChart<'a> {
    pub scene: &'a SyntheticScene,
    pub method: Method,
    pub kind: PointKind,
    /// These points' mean slope and patch outputs at each recorded step, up to the selected one.
    pub standings: Vec<Standing>,
    /// Where Oh and Yun's phases of training end, if they are drawn.
    pub phases: Option<Phases>,
    /// The slope that reaches the top of the chart.
    pub top_slope: f64,
    /// The output at which CutMix's loss is least, if there is one.
    pub optimum: Option<f64>,
}

impl RaceChart<'_> {
    pub fn chart(self, y: Scale) -> Chart {
        let scene = self.scene;
        let (x, positions) = step_axis(scene, self.standings.len());
        let (subtitle, icon) = match self.kind {
            PointKind::WithFeature(feature) => {
                let name = scene.short_feature_name(feature).to_ascii_lowercase();
                (format!("{name} points"), feature_icon(feature))
            }
            PointKind::RightLabel if scene.data().flip() == 0.0 => ("all points".into(), Vec::new()),
            PointKind::RightLabel => ("right labels".into(), Vec::new()),
            PointKind::WrongLabel => ("wrong labels".into(), Vec::new()),
        };
        let title = scene.method_name(self.method);
        let mut summary = format!("The race under {title}, on {subtitle}. ");
        let mut marks = self.marks(&positions, &y);
        let mut tooltips = None;
        if let Some(last) = self.standings.len().checked_sub(1) {
            let source = self.tooltips(positions);
            summary += &source.in_words([last]);
            tooltips = Some(source);
        } else {
            marks.extend(scene.why_no_snapshot(self.method).map(empty_panel_note));
        }
        Chart {
            title: title.into(),
            subtitle,
            icon,
            summary,
            border: Border::Axes { x, y },
            marks,
            tooltips,
            ..Chart::default()
        }
    }

    fn marks(&self, positions: &[f64], y: &Scale) -> Vec<Mark> {
        let mut marks = vec![Mark::Polygon(self.area_under_slope(positions, y), SLOPE)];
        if let Some(optimum) = self.optimum.filter(|_| self.method.objective() == Objective::CutMix) {
            marks.push(Mark::horizontal_line(y.position(optimum), THEORY));
        }
        if let Some(phases) = self.phases {
            marks.extend(phases.marks(positions));
        }
        // The feature is drawn last, in front.
        for &role in PatchRole::all(self.scene).iter().rev() {
            let stroke = line_of_role(role);
            let outputs = self.standings.iter().map(|standing| output_of(standing, role));
            let curve: Vec<Point> = positions.iter().zip(outputs).map(|(&x, output)| [x, output]).collect();
            marks.push(Mark::Line(curve.iter().map(|&[x, output]| [x, y.position(output)]).collect(), stroke));
            // By default feature 0 is the common one, on which CutMix's output rises and then falls.
            if role == PatchRole::Feature && self.method == Method::CutMix && self.kind == PointKind::WithFeature(0) {
                marks.extend(overshoot::marks(&curve, y, stroke.ink));
            }
        }
        marks
    }

    /// The polygon between the slope's curve and the line of zero output. It is empty if the method has no slopes.
    fn area_under_slope(&self, positions: &[f64], y: &Scale) -> Vec<Point> {
        let floor = y.position(0.0);
        let height = |slope: f32| floor + (1.0 - floor) * (f64::from(slope) / self.top_slope).min(1.0);
        let corner = |(&x, standing): (&f64, &Standing)| Some([x, height(standing.slope?)]);
        let mut outline: Vec<Point> = positions.iter().zip(&self.standings).filter_map(corner).collect();
        if let Some(&[end, _]) = outline.last() {
            outline.extend([[end, floor], [0.0, floor]]);
        }
        outline
    }

    fn tooltips(self, positions: Vec<f64>) -> TooltipSource {
        let Self { scene, standings, .. } = self;
        let roles: Vec<(PatchRole, &str)> =
            PatchRole::all(scene).iter().map(|&role| (role, role.name(scene))).collect();
        step_tooltips(scene, positions, move |record| {
            let standing = &standings[record];
            let mut rows = Vec::new();
            for &(role, name) in &roles {
                rows.push(TooltipRow::new(
                    Swatch::Line(line_of_role(role)),
                    name,
                    readable(output_of(standing, role), 3),
                ));
            }
            if let Some(slope) = standing.slope {
                rows.push(TooltipRow::new(Swatch::Block(SLOPE), "Slope", readable(slope.into(), 3)));
            }
            rows
        })
    }
}
