//! What one heatmap colours.

use crate::common::Metric;
use crate::experiment::{Method, Results};

/// What one panel colours: a method's metric, less another's for a difference.
#[derive(Clone, Copy)]
pub struct Layer {
    pub method: Method,
    pub minus: Option<Method>,
    pub metric: Metric,
}

impl Layer {
    pub fn methods(self) -> impl Iterator<Item = Method> {
        [self.method].into_iter().chain(self.minus)
    }

    /// Nothing until all the cell's runs are in.
    pub fn value(self, results: &Results, cell: usize) -> Option<f64> {
        let mean = |method| {
            Some(results.summary(cell, method, 0, self.metric).filter(|_| results.is_settled(cell, method))?.mean)
        };
        Some(mean(self.method)? - self.minus.map_or(Some(0.0), mean)?)
    }

    pub fn name(self, results: &Results, cells: &[usize]) -> String {
        Vec::from_iter(self.methods().map(|method| results.plan().method_name_in(cells.iter().copied(), method)))
            .join(" − ")
    }
}
