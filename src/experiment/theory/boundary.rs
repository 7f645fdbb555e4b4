//! The line between benign and harmful overfitting on a heatmap (Chen et al., Theorem 3.2).

use super::predictions::signal_to_noise;
use crate::engine::Metric;
use crate::experiment::{Key, Method, Results, Settings, Sweep, Use};

/// Overfitting is harmful where the test error exceeds the Bayes risk by this much, as in the theorem.
pub const HARMFUL_EXCESS: f64 = 0.1;

/// A line across one heatmap.
#[derive(Clone, Debug, PartialEq)]
pub struct Boundary {
    /// For each row or column, where the line crosses it, as a fractional column and row.
    pub points: Vec<Option<[f64; 2]>>,
    /// The axis along which crossings were sought: 0 for x, 1 for y.
    along: usize,
    panel: usize,
}

impl Boundary {
    /// Whether these settings have the data that the theorem is about.
    pub fn applies_to(settings: &Settings) -> bool {
        settings.has(Use::SignalNoise)
    }

    /// Where a method's test error crosses the Bayes risk plus [`HARMFUL_EXCESS`], if it does.
    pub fn measured(results: &Results, method: Method, panel: usize) -> Option<Self> {
        let plan = results.plan();
        let sweep = plan.sweep().filter(|_| Self::applies_to(plan.settings()))?;
        let excess = |cell| {
            Some(results.mean(cell, method, 0, Metric::TestError)? - plan.number(cell, Key::Flip) - HARMFUL_EXCESS)
        };
        // The error falls with the signal, so each line along that axis crosses once.
        let signal = [&sweep.x, &sweep.y].iter().position(|axis| axis.key == Key::Mu);
        let lines = (0..2).filter(|&along| signal.is_none_or(|signal| signal == along));
        let lines = lines.map(|along| Self::trace(sweep, panel, along, excess));
        lines.max_by_key(|line| line.crossings().count()).filter(|line| line.crossings().next().is_some())
    }

    /// The curve n·‖μ‖⁴ = C·d·P⁴·σₚ⁴ whose constant C fits this line best, and that constant.
    pub fn fit_theory(&self, results: &Results) -> Option<(Self, f64)> {
        let (plan, sweep) = (results.plan(), results.plan().sweep()?);
        let in_theorem = |key| [Key::N, Key::Mu, Key::D, Key::Patches, Key::SigmaP].contains(&key);
        if !in_theorem([&sweep.x, &sweep.y][self.along].key) {
            return None;
        }
        // The fourth root is linear in the signal, so it interpolates well between cells.
        let root = |cell| signal_to_noise(&plan.cell(cell)).powf(0.25);
        let at = |point: [f64; 2]| {
            let [below, above] = [f64::floor, f64::ceil]
                .map(|round| root(sweep.cell([round(point[0]) as usize, round(point[1]) as usize, self.panel])));
            below + (above - below) * point[self.along].fract()
        };
        let logs = Vec::from_iter(self.crossings().map(|point| at(point).ln()).filter(|log| log.is_finite()));
        let level = (logs.iter().sum::<f64>() / logs.len() as f64).exp();
        level
            .is_finite()
            .then(|| (Self::trace(sweep, self.panel, self.along, |cell| Some(level - root(cell))), level.powi(4)))
    }

    /// On logarithmic axes, the least-squares a in `first ∝ secondᵃ`, with those two keys.
    pub fn exponent(&self, sweep: &Sweep) -> Option<(Key, Key, f64)> {
        let axes = [&sweep.x, &sweep.y];
        let [first, second] = [self.along, 1 - self.along].map(|axis| {
            nalgebra::DVector::from_vec(self.crossings().map(|point| axes[axis].value_at(point[axis]).ln()).collect())
        });
        if !(sweep.x.log && sweep.y.log) || second.len() < 3 {
            return None;
        }
        let centred = second.add_scalar(-second.mean());
        Some((axes[self.along].key, axes[1 - self.along].key, centred.dot(&first) / centred.norm_squared()))
    }

    fn crossings(&self) -> impl Iterator<Item = [f64; 2]> {
        self.points.iter().flatten().copied()
    }

    /// Where `height` changes sign along each line; the middle change, where noise makes several.
    fn trace(sweep: &Sweep, panel: usize, along: usize, height: impl Fn(usize) -> Option<f64>) -> Self {
        let shape = sweep.shape();
        let crossing = |line: usize| {
            let cell = |index| sweep.cell(if along == 0 { [index, line, panel] } else { [line, index, panel] });
            let heights = Vec::from_iter((0..shape[along]).map(|index| height(cell(index))));
            let changes = Vec::from_iter(heights.windows(2).enumerate().filter_map(|(index, pair)| {
                let (before, after) = (pair[0]?, pair[1]?);
                let position = index as f64 + before / (before - after);
                ((before > 0.0) != (after > 0.0) && position.is_finite()).then_some(position)
            }));
            let position = *changes.get(changes.len() / 2)?;
            Some(if along == 0 { [position, line as f64] } else { [line as f64, position] })
        };
        Self { points: (0..shape[1 - along]).map(crossing).collect(), along, panel }
    }
}
