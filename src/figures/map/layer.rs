//! What one heatmap colours.

use std::ops::Range;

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

    /// Each cell's, or nothing until all its runs are in.
    pub fn values(self, results: &Results, cells: Range<usize>) -> Vec<Option<f64>> {
        let mut values = results.settled_means(cells.clone(), self.method, self.metric);
        let others = self.minus.map(|method| results.settled_means(cells, method, self.metric));
        values
            .iter_mut()
            .zip(others.unwrap_or_default())
            .for_each(|(value, other)| *value = value.zip(other).map(|(a, b)| a - b));
        values
    }

    pub fn name(self, results: &Results, cells: &[usize]) -> String {
        Vec::from_iter(self.methods().map(|method| results.plan().method_name_in(cells.iter().copied(), method)))
            .join(" − ")
    }
}
