//! The boundary between benign and harmful overfitting on a heatmap, and two fits to it, after Chen et al., "Why Does
//! Sharpness-Aware Minimization Generalize Better Than SGD?" (2023).
//!
//! Chen et al.'s Theorem 3.2 calls overfitting harmful where the test error is at least 0.1 above the Bayes risk p, and
//! puts the change at
//!
//! ```text
//! n‖μ‖⁴ = C·d·P⁴σ_p⁴
//! ```
//!
//! for some constant C, with n points of P patches in d dimensions, a signal μ and noise of standard deviation σ_p. The
//! Bayes risk is the chance that a label is flipped.
//!
//! The measured boundary is the contour at which the test error is p + 0.1. One fit finds the C that suits it best. The
//! other assumes no formula, and finds the exponent of a power law between the heatmap's two axes.
//!
//! A *cell* is one square of the heatmap, with its own settings. A *panel* is one heatmap among several that differ in
//! a third parameter.

use nalgebra::DVector;

use super::chen::{HARMFUL_EXCESS, signal_to_noise};
use super::contour::{COLUMN, GridPoint, ROW, branches};
use super::symbols::Symbols;
use crate::common::Metric;
use crate::experiment::method::Method;
use crate::experiment::params::{DataKind, Key};
use crate::experiment::run::{Axis, CellPosition, Plan, Results, Settings, Sweep, SweepShape};

/// A line counts as a power law if it strays from one by no more than this many cells, in root mean square.
const MAX_RESIDUAL_CELLS: f64 = 0.5;
/// Two points lie on a power law whatever the line's shape.
const MIN_FITTED_POINTS: usize = 3;

/// A contour across one panel's heatmap.
#[derive(Clone, Debug, PartialEq)]
pub struct Boundary {
    /// The contour's connected components, of which there is at least one.
    pub branches: Vec<Vec<GridPoint>>,
    panel: usize,
}

/// Theorem 3.2's boundary, with its constant fitted to a measured one.
#[derive(Clone, Debug, PartialEq)]
pub struct TheoremFit {
    /// The curve n‖μ‖⁴ = C·d·P⁴σ_p⁴.
    pub curve: Boundary,
    /// The fitted constant C.
    pub constant: f64,
}

/// `first` ∝ `second` to the power `exponent`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "the formula above names them")]
pub struct PowerLaw {
    pub first: Key,
    pub second: Key,
    pub exponent: f64,
}

impl Boundary {
    /// For each cell of a panel, how far its test error is above the level at which overfitting counts as harmful. An
    /// unfinished or diverged cell has `None`. The whole result is `None` unless this is a sweep of Chen et al.'s data.
    pub fn excesses(results: &Results, method: Method, panel: usize) -> Option<Vec<Option<f64>>> {
        let plan = results.plan();
        if plan.values().data != DataKind::SignalNoise {
            return None;
        }
        let cells = plan.sweep()?.cells_of(panel);
        let test_errors = results.settled_means(cells.clone(), method, Metric::TestError);
        let bayes_risks = &plan.each_number(Key::Flip)[cells];
        let excesses = test_errors.into_iter().zip(bayes_risks).map(|(test_error, bayes_risk)| {
            let test_error = test_error.filter(|error| error.is_finite())?;
            Some(test_error - bayes_risk - HARMFUL_EXCESS)
        });
        Some(excesses.collect())
    }

    /// Where `heights`, one for each cell of a panel, cross zero, if they do. An example is [`Self::excesses`].
    pub fn trace(sweep: &Sweep, panel: usize, heights: &[Option<f64>]) -> Option<Self> {
        let SweepShape { columns, rows, .. } = sweep.shape();
        let branches = branches(columns, rows, heights);
        if branches.is_empty() { None } else { Some(Self { branches, panel }) }
    }

    /// Fits the theorem's constant to a single branch, as the geometric mean of n‖μ‖⁴/(d·P⁴σ_p⁴) along it.
    pub fn fit_theory(&self, results: &Results) -> Option<TheoremFit> {
        let plan = results.plan();
        let sweep = plan.sweep()?;
        let points = self.single_branch(sweep)?;
        // The ratio's fourth root is linear in ‖μ‖, so it interpolates well between cells.
        let cells = sweep.cells_of(self.panel);
        let roots: Vec<Option<f64>> = plan.each_cell(cells).map(|settings| root_of_ratio(&settings)).collect();

        let mut log_roots: Vec<f64> =
            points.into_iter().filter_map(|point| interpolate(sweep, &roots, point)).map(f64::ln).collect();
        log_roots.retain(|log_root| log_root.is_finite());
        // With no points left this is NaN, which has no contour and so gives `None` below.
        let mean_root = (log_roots.iter().sum::<f64>() / log_roots.len() as f64).exp();

        let heights: Vec<Option<f64>> = roots.iter().map(|root| root.map(|root| mean_root - root)).collect();
        let curve = Self::trace(sweep, self.panel, &heights)?;
        Some(TheoremFit { curve, constant: mean_root.powi(4) })
    }

    /// The least-squares power law of a single, straight branch. It is `None` unless both axes are logarithmic and the
    /// method reads both parameters. If one axis is the signal strength, the law is solved for that where possible, as
    /// in ‖μ‖ ∝ d^0.25.
    pub fn power_law(&self, plan: &Plan, method: Method) -> Option<PowerLaw> {
        let sweep = plan.sweep()?;
        let values = plan.values().with_only(method);
        if !sweep.axes().all(|axis| axis.log && values.has_effect(axis.key)) {
            return None;
        }
        let points = self.single_branch(sweep)?;
        let x = FittedAxis { axis: &sweep.x, coordinate: COLUMN };
        let y = FittedAxis { axis: sweep.y.as_ref()?, coordinate: ROW };
        if y.axis.key == Key::Mu {
            fit_power_law(&points, y, x).or_else(|| fit_power_law(&points, x, y))
        } else {
            fit_power_law(&points, x, y).or_else(|| fit_power_law(&points, y, x))
        }
    }

    /// The points of the only branch, unless there are several or it is a loop. Those that lie outside the cells'
    /// centres merely carry it on to the picture's edge, and are left out.
    fn single_branch(&self, sweep: &Sweep) -> Option<Vec<GridPoint>> {
        let [branch] = self.branches.as_slice() else { return None };
        if branch.first() == branch.last() {
            return None;
        }
        let shape = sweep.shape();
        let columns = 0.0..=(shape.columns - 1) as f64;
        let rows = 0.0..=(shape.rows - 1) as f64;
        let is_inner = |point: &GridPoint| columns.contains(&point[COLUMN]) && rows.contains(&point[ROW]);
        Some(branch.iter().copied().filter(is_inner).collect())
    }
}

/// The fourth root of n‖μ‖⁴/(d·P⁴σ_p⁴), if it is finite.
fn root_of_ratio(settings: &Settings) -> Option<f64> {
    let root = signal_to_noise(&Symbols::new(settings)?).sqrt().sqrt();
    root.is_finite().then_some(root)
}

/// Interpolates one panel's `roots` at a point of a contour, which lies on the segment between two neighbouring cells.
/// It is `None` if both cells have the same root, because then the ratio is not what makes the boundary there.
fn interpolate(sweep: &Sweep, roots: &[Option<f64>], [column, row]: GridPoint) -> Option<f64> {
    let root_at = |column: f64, row: f64| {
        // `roots` holds only one panel, so its cells are numbered like the first panel's.
        let position = CellPosition { column: column as usize, row: row as usize, panel: 0 };
        roots[sweep.cell(position)]
    };
    let before = root_at(column.floor(), row.floor())?;
    let after = root_at(column.ceil(), row.ceil())?;
    if before == after {
        return None;
    }
    // One of the two coordinates is an integer.
    let fraction = column.fract() + row.fract();
    Some(before + (after - before) * fraction)
}

/// An axis of the heatmap, with the coordinate of a [`GridPoint`] that runs along it.
#[derive(Clone, Copy)]
struct FittedAxis<'a> {
    axis: &'a Axis,
    coordinate: usize,
}

impl FittedAxis<'_> {
    /// The logarithm of this axis's parameter at each point, centred on the mean.
    fn centred_logs(self, points: &[GridPoint]) -> DVector<f64> {
        let logs = points.iter().map(|point| self.axis.value_at(point[self.coordinate]).ln());
        let logs = DVector::from_vec(logs.collect());
        logs.add_scalar(-logs.mean())
    }
}

/// Regresses log `response` on log `predictor`, at the points where the branch crosses each of the predictor's values.
/// It is `None` if those are too few, if the branch crosses one value twice, or if it is not straight.
fn fit_power_law(branch: &[GridPoint], response: FittedAxis, predictor: FittedAxis) -> Option<PowerLaw> {
    let predictor_index = |point: &GridPoint| point[predictor.coordinate];
    let points: Vec<GridPoint> = branch.iter().copied().filter(|point| predictor_index(point).fract() == 0.0).collect();
    let turns_back = points.windows(2).any(|pair| predictor_index(&pair[0]) == predictor_index(&pair[1]));
    if points.len() < MIN_FITTED_POINTS || turns_back {
        return None;
    }
    let responses = response.centred_logs(&points);
    let predictors = predictor.centred_logs(&points);
    let exponent = predictors.dot(&responses) / predictors.norm_squared();

    let rms_residual = (responses - predictors * exponent).norm() / (points.len() as f64).sqrt();
    let cell_width = (response.axis.to / response.axis.from).ln().abs() / (response.axis.values.len() - 1) as f64;
    let is_straight = rms_residual <= MAX_RESIDUAL_CELLS * cell_width;
    is_straight.then_some(PowerLaw { first: response.axis.key, second: predictor.axis.key, exponent })
}
