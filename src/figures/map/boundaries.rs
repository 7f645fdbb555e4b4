//! The boundaries of benign overfitting on the heatmaps, and what the legend and the caption say of them.

use super::regions;
use crate::experiment::theory::chen::HARMFUL_EXCESS;
use crate::experiment::theory::{Boundary, PowerLaw, TheoremFit};
use crate::experiment::{Key, Method, Results, Sweep};
use crate::plot::{Chart, Figure, Ink, LegendKey, Mark, Stroke, Swatch};
use crate::text::readable;

const MEASURED: Stroke = Stroke::solid(Ink::TEXT, 0.16);
const FITTED: Stroke = MEASURED.dashed(0.35, 0.75, &[]);

/// What has been drawn so far.
#[derive(Default)]
pub struct Boundaries {
    has_measured: bool,
    constants: Vec<String>,
    exponents: Vec<String>,
}

impl Boundaries {
    /// Draws each method's own boundary on its chart of one panel, over the theorem's as fitted to plain descent.
    pub fn draw(&mut self, results: &Results, sweep: &Sweep, panel: usize, charts: &mut [Chart]) {
        let methods = results.plan().methods();
        let excesses = Vec::from_iter(methods.iter().filter_map(|&method| Boundary::excesses(results, method, panel)));
        let lines = Vec::from_iter(excesses.iter().map(|excesses| Boundary::trace(sweep, panel, excesses)));
        let plain = methods.iter().zip(&lines).find(|(method, _)| **method == Method::Erm);
        let theory = plain.and_then(|(_, line)| line.as_ref()?.fit_theory(results));
        for (((&method, chart), excesses), line) in methods.iter().zip(charts).zip(&excesses).zip(&lines) {
            if let Some(TheoremFit { curve: line, constant }) = &theory {
                chart.marks.extend(marks(line, sweep, FITTED));
                self.constants
                    .extend((method == Method::Erm).then(|| format!("{} for {}", readable(*constant, 2), chart.title)));
            }
            if let Some(line) = line {
                chart.marks.extend(marks(line, sweep, MEASURED));
                self.exponents.extend(
                    line.power_law(results.plan(), method)
                        .map(|law| format!("{} for {}", power_law_text(law), chart.title)),
                );
                self.has_measured = true;
            }
            let names = regions::names(results, sweep, panel, method, excesses, &chart.marks);
            chart.marks.extend(names);
        }
    }

    /// Adds what was drawn to the legend and the caption.
    pub fn describe(self, figure: &mut Figure) {
        if self.has_measured {
            figure.legend.push(LegendKey(Swatch::Line(MEASURED), "Measured boundary".into()));
            figure.caption += &format!(
                " The boundary between benign and harmful overfitting is where the test error is {HARMFUL_EXCESS} above the Bayes risk."
            );
        }
        if !self.constants.is_empty() {
            figure.legend.push(LegendKey(Swatch::Line(FITTED), "Theorem 3.2, fitted".into()));
            let constants = self.constants.join("; ");
            figure.caption +=
                &format!(" The theorem's curve is n‖μ‖⁴ = C·d·P⁴σ_p⁴, with C fitted to the boundary: {constants}.");
        }
        if !self.exponents.is_empty() {
            figure.caption += &format!(" The fitted exponent gives {}.", self.exponents.join("; "));
        }
    }
}

fn power_law_text(PowerLaw { first, second, exponent }: PowerLaw) -> String {
    let name = |key: Key| match key.param().symbol {
        "" => format!("({})", key.name_in_sentence()),
        symbol => symbol.into(),
    };
    format!("{} ~ {}^{}", name(first), name(second), readable((exponent * 1e3).round() / 1e3, 4))
}

/// The line over a halo of the paper's colour, so that it shows on every cell.
fn marks(boundary: &Boundary, sweep: &Sweep, stroke: Stroke) -> Vec<Mark> {
    let shape = [sweep.shape().columns, sweep.shape().rows];
    let place = |point: &[f64; 2]| [0, 1].map(|axis| (point[axis] + 0.5) / shape[axis] as f64);
    let lines =
        |stroke| boundary.branches.iter().map(move |branch| Mark::Line(branch.iter().map(place).collect(), stroke));
    lines(Stroke { ink: Ink::PAPER, width: 2.0 * stroke.width, ..stroke }).chain(lines(stroke)).collect()
}
