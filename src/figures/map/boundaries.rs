//! Draws the boundary between benign and harmful overfitting on heatmaps of the test error, and describes it.
//!
//! The measured boundary is the contour at which the test error exceeds the Bayes risk by a fixed amount. Chen et al.'s
//! Theorem 3.2 predicts the curve n‖μ‖⁴ = C·d·P⁴σ_p⁴ for plain training, and its constant C is fitted to that contour.
//!
//! A *cell* is one square of a heatmap. A *panel* is one value of the sweep's optional third parameter, with a heatmap
//! for each method. Line widths and dashes are in *ems*, multiples of the font size.

use super::regions;
use crate::experiment::theory::chen::HARMFUL_EXCESS;
use crate::experiment::theory::{Boundary, PowerLaw, TheoremFit};
use crate::experiment::{Key, Method, Results, Sweep, SweepShape};
use crate::plot::{Chart, Figure, Ink, LegendEntry, Mark, Point, Stroke, Swatch};
use crate::text::{nearest_thousandth, readable};

const MEASURED: Stroke = Stroke::solid(Ink::TEXT, 0.16);
const FITTED: Stroke = MEASURED.dashed(0.35, 0.75, &[]);

/// What has been drawn on a figure's heatmaps, for its legend and caption.
#[derive(Default)]
pub struct DrawnBoundaries {
    has_measured: bool,
    /// The fitted C of each panel, in words.
    constants: Vec<String>,
    /// The power law of each measured boundary that follows one, in words.
    power_laws: Vec<String>,
}

/// One method's overfitting in one panel.
struct Overfitting {
    method: Method,
    /// How far each cell's test error is above the level that counts as harmful. `None` if it is unfinished or
    /// diverged.
    excesses: Vec<Option<f64>>,
    /// The contour where the excess crosses zero, if it does.
    boundary: Option<Boundary>,
}

impl Overfitting {
    /// Returns `None` unless the data is Chen et al.'s.
    fn new(results: &Results, sweep: &Sweep, panel: usize, method: Method) -> Option<Self> {
        let excesses = Boundary::excesses(results, method, panel)?;
        let boundary = Boundary::trace(sweep, panel, &excesses);
        Some(Self { method, excesses, boundary })
    }
}

impl DrawnBoundaries {
    /// Draws on one panel's charts, which start with one for each method: the theorem's curve as fitted to plain
    /// training, the method's own boundary, and the names of the two regions.
    pub fn draw(&mut self, results: &Results, sweep: &Sweep, panel: usize, charts: &mut [Chart]) {
        let methods = results.plan().methods();
        let of_each_method: Vec<Overfitting> =
            methods.iter().filter_map(|&method| Overfitting::new(results, sweep, panel, method)).collect();
        let plain = of_each_method.iter().find(|overfitting| overfitting.method == Method::Erm);
        let theory = plain.and_then(|plain| plain.boundary.as_ref()?.fit_theory(results));

        for (overfitting, chart) in of_each_method.iter().zip(charts) {
            let method = overfitting.method;
            if let Some(TheoremFit { curve, constant }) = &theory {
                chart.marks.extend(marks(curve, sweep, FITTED));
                // Every chart has the same curve, so its constant is told once.
                if method == Method::Erm {
                    self.constants.push(format!("{} for {}", readable(*constant, 2), chart.title));
                }
            }
            if let Some(boundary) = &overfitting.boundary {
                chart.marks.extend(marks(boundary, sweep, MEASURED));
                self.has_measured = true;
                if let Some(law) = boundary.power_law(results.plan(), method) {
                    self.power_laws.push(format!("{} for {}", power_law_text(law), chart.title));
                }
            }
            let names = regions::names(results, sweep, panel, method, &overfitting.excesses, &chart.marks);
            chart.marks.extend(names);
        }
    }

    /// Adds what was drawn to the legend and the caption.
    pub fn describe(self, figure: &mut Figure) {
        if self.has_measured {
            figure.legend.push(LegendEntry::new(Swatch::Line(MEASURED), "Measured boundary"));
            figure.caption += &format!(
                " The boundary between benign and harmful overfitting is where the test error is {HARMFUL_EXCESS} above \
                 the Bayes risk."
            );
        }
        if !self.constants.is_empty() {
            figure.legend.push(LegendEntry::new(Swatch::Line(FITTED), "Theorem 3.2, fitted"));
            let constants = self.constants.join("; ");
            figure.caption +=
                &format!(" The theorem's curve is n‖μ‖⁴ = C·d·P⁴σ_p⁴, with C fitted to the boundary: {constants}.");
        }
        if !self.power_laws.is_empty() {
            figure.caption += &format!(" The fitted exponent gives {}.", self.power_laws.join("; "));
        }
    }
}

/// A power law as text, such as "‖μ‖ ~ d^0.25", with the exponent to three decimals.
fn power_law_text(PowerLaw { first, second, exponent }: PowerLaw) -> String {
    let name = |key: Key| match key.param().symbol {
        "" => format!("({})", key.name_in_sentence()),
        symbol => symbol.into(),
    };
    format!("{} ~ {}^{}", name(first), name(second), readable(nearest_thousandth(exponent), 4))
}

/// A boundary's lines, over a halo of the background's colour so that they show on every cell.
fn marks(boundary: &Boundary, sweep: &Sweep, stroke: Stroke) -> Vec<Mark> {
    // A boundary's points are fractional columns and rows, in which an integer is the middle of a cell.
    let SweepShape { columns, rows, .. } = sweep.shape();
    let on_chart = |&[column, row]: &Point| [(column + 0.5) / columns as f64, (row + 0.5) / rows as f64];
    let halo = Stroke { ink: Ink::BACKGROUND, width: 2.0 * stroke.width, ..stroke };
    let mut marks = Vec::new();
    for stroke in [halo, stroke] {
        for branch in &boundary.branches {
            marks.push(Mark::Line(branch.iter().map(on_chart).collect(), stroke));
        }
    }
    marks
}
