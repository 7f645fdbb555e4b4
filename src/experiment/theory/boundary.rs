//! The line between benign and harmful overfitting on a heatmap (Chen et al., Theorem 3.2).

use nalgebra::DVector;

use super::chen::{HARMFUL_EXCESS, signal_to_noise};
use super::contour::{Position, branches};
use super::symbols::Symbols;
use crate::common::Metric;
use crate::experiment::method::Method;
use crate::experiment::params::{DataKind, Key};
use crate::experiment::run::{Plan, Results, Sweep};

/// A line counts as a power law if it strays from one by no more than this many cells, in root mean square.
const MOST_STRAY: f64 = 0.5;
const LEAST_FITTED_POINTS: usize = 3;

/// A contour across one heatmap.
#[derive(Clone, Debug, PartialEq)]
pub struct Boundary {
    /// Its separate lines; never none.
    pub branches: Vec<Vec<Position>>,
    panel: usize,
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
    /// How far each cell of a panel is above the test error at which overfitting counts as harmful, on Chen et al.'s data.
    pub fn excesses(results: &Results, method: Method, panel: usize) -> Option<Vec<Option<f64>>> {
        let plan = Some(results.plan()).filter(|plan| plan.values().data == DataKind::SignalNoise)?;
        let cells = plan.sweep()?.cells_of(panel);
        let errors = results.settled_means(cells.clone(), method, Metric::TestError).into_iter();
        let excess =
            |(error, flip): (Option<f64>, &f64)| Some(error.filter(|error| error.is_finite())? - flip - HARMFUL_EXCESS);
        Some(errors.zip(&plan.each_number(Key::Flip)[cells]).map(excess).collect())
    }

    /// Where a panel's heights, such as its [`Self::excesses`], cross zero, if they do.
    pub fn trace(sweep: &Sweep, panel: usize, heights: &[Option<f64>]) -> Option<Self> {
        let crate::experiment::run::SweepShape { columns, rows, .. } = sweep.shape();
        let branches = branches([columns, rows], heights);
        (!branches.is_empty()).then_some(Self { branches, panel })
    }

    /// The curve n·‖μ‖⁴ = C·d·P⁴·σₚ⁴ whose constant C fits a single branch best, and that constant.
    pub fn fit_theory(&self, results: &Results) -> Option<(Self, f64)> {
        let (plan, sweep) = (results.plan(), results.plan().sweep()?);
        // The fourth root is linear in the signal, so it interpolates well between cells.
        let root =
            |settings| Some(signal_to_noise(&Symbols::new(&settings)?).sqrt().sqrt()).filter(|root| root.is_finite());
        let (points, roots) =
            (self.single_branch(sweep)?, Vec::from_iter(plan.each_cell(sweep.cells_of(self.panel)).map(root)));
        let log_root = |point: Position| {
            let [below, above] = [f64::floor, f64::ceil]
                .map(|round| roots[round(point[0]) as usize + sweep.shape().columns * round(point[1]) as usize]);
            let share = point[0].fract() + point[1].fract();
            // Where the ratio does not change across the line, it is not what the line is about.
            (below? != above?).then_some((below? + (above? - below?) * share).ln())
        };
        let logs = Vec::from_iter(points.filter_map(log_root).filter(|log| log.is_finite()));
        let level = (logs.iter().sum::<f64>() / logs.len() as f64).exp();
        let heights = Vec::from_iter(roots.iter().map(|root| root.map(|root| level - root)));
        Some((Self::trace(sweep, self.panel, &heights)?, level.powi(4)))
    }

    /// On logarithmic axes, the least-squares power law of a single straight branch. The signal comes first.
    /// There is none in a parameter that the method ignores.
    pub fn power_law(&self, plan: &Plan, method: Method) -> Option<PowerLaw> {
        let sweep = plan.sweep()?;
        let mut values = plan.values().clone();
        values.methods = vec![method];
        if !sweep.axes().all(|axis| axis.log && values.has_effect(axis.key)) {
            return None;
        }
        let order = if sweep.y.as_ref()?.key == Key::Mu { [1, 0] } else { [0, 1] };
        order.into_iter().find_map(|along| self.fit_along(sweep, along))
    }

    /// Fits where the branch crosses each row, if `along` is 0, or else each column.
    fn fit_along(&self, sweep: &Sweep, along: usize) -> Option<PowerLaw> {
        let (axes, across) = ([&sweep.x, sweep.y.as_ref()?], 1 - along);
        let points = Vec::from_iter(self.single_branch(sweep)?.filter(|point| point[across].fract() == 0.0));
        let turns_back = points.windows(2).any(|pair| pair[0][across] == pair[1][across]);
        if points.len() < LEAST_FITTED_POINTS || turns_back {
            return None;
        }
        let [first, second] = [along, across].map(|axis| {
            let logs = DVector::from_vec(points.iter().map(|point| axes[axis].value_at(point[axis]).ln()).collect());
            logs.add_scalar(-logs.mean())
        });
        let exponent = second.dot(&first) / second.norm_squared();
        let stray = (first - second * exponent).norm() / (points.len() as f64).sqrt();
        let cell = (axes[along].to / axes[along].from).ln().abs() / (axes[along].values.len() - 1) as f64;
        (stray <= MOST_STRAY * cell).then_some(PowerLaw { first: axes[along].key, second: axes[across].key, exponent })
    }

    /// The points of the only branch, without those that merely carry it on to the picture's edge.
    fn single_branch(&self, sweep: &Sweep) -> Option<impl Iterator<Item = Position>> {
        let ([branch], shape) = (&self.branches[..], [sweep.shape().columns, sweep.shape().rows]) else { return None };
        let is_inner =
            move |point: &Position| (0..2).all(|axis| (0.0..=(shape[axis] - 1) as f64).contains(&point[axis]));
        (branch.first() != branch.last()).then(|| branch.iter().copied().filter(is_inner))
    }
}
