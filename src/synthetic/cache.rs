//! Keeps a run's random draws, which all of its methods and many of its heatmap cells share.
//!
//! Drawing a problem or a test set can cost more than a short training does. Both depend only on the settings and the
//! seed, so the cache never changes a result.

use std::collections::HashMap;
use std::rc::Rc;

use super::data::distribution::DataModel;
use super::data::problem::Problem;
use super::data::setup::SyntheticSetup;
use super::measure::test_set::{TestSet, TestSetSize};
use crate::common::RunSeed;

/// The cached test sets are dropped once they would hold more numbers than this, which is 16 MB for each worker.
const MAX_CACHED_TEST_DRAWS: usize = 4_000_000;
/// Chen et al.'s heatmaps need 200: one for each dimension in each run.
const MAX_UNIT_SIGNAL_PROBLEMS: usize = 256;
/// Only problems with at most this many patches and filters together are kept. All of them then fill under 16 MB.
const MAX_VECTORS_TO_KEEP: usize = 64;

/// The last problem, and the recent draws.
#[derive(Default)]
pub struct DrawCache {
    last_problem: Option<CachedProblem>,
    /// Problems whose signal has the norm 1. Cells that differ only in ‖μ‖ scale a copy of one.
    unit_signal_problems: Vec<CachedProblem>,
    test_sets: HashMap<(TestSetSize, RunSeed), Rc<TestSet>>,
}

struct CachedProblem {
    setup: SyntheticSetup,
    seed: RunSeed,
    problem: Rc<Problem>,
}

impl CachedProblem {
    fn is_for(&self, setup: &SyntheticSetup, seed: RunSeed) -> bool {
        self.seed == seed && self.setup == *setup
    }
}

impl DrawCache {
    /// A run's training set and initial filters.
    pub fn problem(&mut self, setup: &SyntheticSetup, seed: RunSeed) -> Rc<Problem> {
        if let Some(cached) = &self.last_problem
            && cached.is_for(setup, seed)
        {
            return cached.problem.clone();
        }
        // A problem can take most of the memory, so the last is freed before the next is drawn.
        self.last_problem = None;
        let problem = Rc::new(self.draw_problem(setup, seed));
        self.last_problem = Some(CachedProblem { setup: setup.clone(), seed, problem: problem.clone() });
        problem
    }

    fn draw_problem(&mut self, setup: &SyntheticSetup, seed: RunSeed) -> Problem {
        let is_small = setup.data.distinct_patches() + 2 * setup.network.m <= MAX_VECTORS_TO_KEEP;
        match setup.data.model {
            DataModel::SignalNoise { mu, sigma_p, flip } if is_small => {
                let mut unit_setup = setup.clone();
                unit_setup.data.model = DataModel::SignalNoise { mu: 1.0, sigma_p, flip };
                let unit = self.unit_signal_problem(unit_setup, seed);
                Problem { layout: unit.layout.clone(), geometry: unit.geometry.with_signal_scaled(mu as f32) }
            }
            _ => Problem::sample(setup, seed),
        }
    }

    fn unit_signal_problem(&mut self, setup: SyntheticSetup, seed: RunSeed) -> Rc<Problem> {
        if let Some(cached) = self.unit_signal_problems.iter().find(|cached| cached.is_for(&setup, seed)) {
            return cached.problem.clone();
        }
        if self.unit_signal_problems.len() == MAX_UNIT_SIGNAL_PROBLEMS {
            self.unit_signal_problems.clear();
        }
        let problem = Rc::new(Problem::sample(&setup, seed));
        self.unit_signal_problems.push(CachedProblem { setup, seed, problem: problem.clone() });
        problem
    }

    /// A run's test draws.
    pub fn test_set(&mut self, setup: &SyntheticSetup, seed: RunSeed) -> Rc<TestSet> {
        let size = TestSetSize::of(setup);
        if let Some(test_set) = self.test_sets.get(&(size, seed)) {
            return test_set.clone();
        }
        let cached_draws: usize = self.test_sets.keys().map(|(size, _)| size.draws()).sum();
        if cached_draws + size.draws() > MAX_CACHED_TEST_DRAWS {
            self.test_sets.clear();
        }
        let test_set = Rc::new(TestSet::sample(size, seed));
        self.test_sets.insert((size, seed), test_set.clone());
        test_set
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::synthetic::{Data, Network};

    #[test]
    fn a_scaled_signal_is_the_one_that_would_be_drawn() {
        let mut cache = DrawCache::default();
        let seed = RunSeed { seed: 5, run: 1 };
        for d in [1.0, 7.0, 1e4] {
            for mu in [0.3, 0.0, 7.7, 1e-20] {
                let data = Data { model: DataModel::SignalNoise { mu, sigma_p: 1.3, flip: 0.2 }, d, n: 15, patches: 3 };
                let network = Network { m: 3, beta: 0.0, r: 0.0, scale: 1.0 };
                let setup = SyntheticSetup { data, network, sigma_0: 0.1, test_points: 1 };
                let scaled = cache.problem(&setup, seed);
                let drawn = Problem::sample(&setup, seed);

                assert_eq!(scaled.layout, drawn.layout);
                let [scaled, drawn] = [&scaled.geometry, &drawn.geometry];
                assert_eq!(scaled.coordinates(), drawn.coordinates());
                assert_eq!(scaled.gram(), drawn.gram());
                assert_eq!(scaled.squared_norms(), drawn.squared_norms());
                assert_eq!(scaled.initial_filters().pre_activations(), drawn.initial_filters().pre_activations());
                assert_eq!(scaled.initial_filters().filter_gram(), drawn.initial_filters().filter_gram());
            }
        }
        assert_eq!(cache.unit_signal_problems.len(), 3);
    }
}
