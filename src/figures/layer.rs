//! What one heatmap or line shows.

use std::ops::Range;

use super::scene::Scene;
use crate::common::Metric;
use crate::experiment::{Method, Results};

/// A method's metric, less another's for a difference.
#[derive(Clone, Copy)]
pub struct Layer {
    pub method: Method,
    pub minus: Option<Method>,
    pub metric: Metric,
}

impl Layer {
    /// The layers that share a scale: each method's, and then any difference.
    pub fn groups(scene: &Scene) -> impl Iterator<Item = Vec<Self>> {
        let (metric, difference) = (scene.link.viewing.metric, scene.link.viewing.difference);
        let plain = Vec::from_iter(scene.methods().iter().map(|&method| Self { method, minus: None, metric }));
        [plain].into_iter().chain(difference.map(|[method, other]| vec![Self { method, minus: Some(other), metric }]))
    }

    /// One of its methods that has diverged in a cell.
    pub fn diverged(self, results: &Results, cell: usize) -> Option<Method> {
        self.methods().find(|&method| results.divergence(cell, method).is_some())
    }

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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::experiment::{Report, Task};
    use crate::link::Link;

    #[test]
    fn a_difference_has_diverged_if_either_method_has() {
        let mut results = Results::new(Link::parse("#/lines?preset=chen-2&runs=1").unwrap().plan);
        let (task, values) =
            (Task { cell: 1, run: 0, method: Method::Sam }, vec![f32::NAN; results.plan().metrics().len()]);
        results.add(Report {
            task,
            first_record: 0,
            values,
            snapshots: Vec::new(),
            progress: 1.0,
            diverged_at: Some(3),
            finished: true,
        });
        let layer = Layer { method: Method::Erm, minus: Some(Method::Sam), metric: Metric::TestError };
        assert_eq!([0, 1].map(|cell| layer.diverged(&results, cell)), [None, Some(Method::Sam)]);
    }
}
