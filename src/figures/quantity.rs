//! What one heatmap or one line of a sweep plots: a method's metric at the end of training, or a difference of two.
//!
//! A *cell* is one point of a sweep's grid of settings. The *scene* holds the settings and the results so far. Its
//! `link.viewing` is what the reader has chosen to show.

use std::ops::Range;

use super::scene::Scene;
use crate::common::Metric;
use crate::experiment::{Method, Results};

/// A metric under one method, minus the same metric under a baseline method if there is one.
#[derive(Clone, Copy)]
pub struct Quantity {
    pub method: Method,
    pub baseline: Option<Method>,
    pub metric: Metric,
}

impl Quantity {
    /// The selected metric under each selected method.
    pub fn of_each_method(scene: &Scene) -> Vec<Self> {
        let metric = scene.link.viewing.metric;
        scene.methods().iter().map(|&method| Self { method, baseline: None, metric }).collect()
    }

    /// The difference that the reader has selected, if any.
    pub fn difference(scene: &Scene) -> Option<Self> {
        let [method, baseline] = scene.link.viewing.difference?;
        Some(Self { method, baseline: Some(baseline), metric: scene.link.viewing.metric })
    }

    pub fn is_difference(self) -> bool {
        self.baseline.is_some()
    }

    /// The quantity's method, and then any baseline.
    fn methods(self) -> impl Iterator<Item = Method> {
        [self.method].into_iter().chain(self.baseline)
    }

    /// One of the quantity's methods that has diverged in a cell of the sweep.
    pub fn diverged_method(self, results: &Results, cell: usize) -> Option<Method> {
        self.methods().find(|&method| results.divergence(cell, method).is_some())
    }

    /// The quantity's mean over the runs in each of these cells: `None` until all the runs have finished, and NaN after
    /// a divergence.
    pub fn values(self, results: &Results, cells: Range<usize>) -> Vec<Option<f64>> {
        let means = results.settled_means(cells.clone(), self.method, self.metric);
        let Some(baseline) = self.baseline else { return means };
        let baseline_means = results.settled_means(cells, baseline, self.metric);
        means.into_iter().zip(baseline_means).map(|(mean, baseline_mean)| Some(mean? - baseline_mean?)).collect()
    }

    /// The quantity's name, such as "SAM − SGD", from those of its methods.
    pub fn name(self, method_name: impl Fn(Method) -> &'static str) -> String {
        self.methods().map(method_name).collect::<Vec<_>>().join(" − ")
    }

    /// The quantity's name in these cells. A method's name can depend on the cell: plain training may be called GD or
    /// SGD, by its batch size.
    pub fn name_in(self, results: &Results, cells: &[usize]) -> String {
        self.name(|method| results.plan().method_name_in(cells.iter().copied(), method))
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
        results.add(Report {
            task: Task { cell: 1, run: 0, method: Method::Sam },
            first_record: 0,
            values: vec![f32::NAN; results.plan().metrics().len()],
            snapshots: Vec::new(),
            progress: 1.0,
            diverged_at: Some(3),
            finished: true,
        });
        let difference = Quantity { method: Method::Erm, baseline: Some(Method::Sam), metric: Metric::TestError };
        assert_eq!(difference.diverged_method(&results, 0), None);
        assert_eq!(difference.diverged_method(&results, 1), Some(Method::Sam));
    }
}
