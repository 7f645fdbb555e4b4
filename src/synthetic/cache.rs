//! Keeps a run's random draws, which all of its methods and many of its heatmap cells share.
//!
//! Drawing a problem or a test set can cost more than a short training does. Both depend only on the settings and the
//! seed, so the cache never changes a result.

use std::collections::HashMap;
use std::rc::Rc;

use super::data::problem::Problem;
use super::data::setup::SyntheticSetup;
use super::measure::test_set::{TestSet, TestSetSize};
use crate::common::RunSeed;

/// The cached test sets are dropped once they would hold more numbers than this, which is 16 MB for each worker.
const MAX_CACHED_TEST_DRAWS: usize = 4_000_000;

/// The last problem, and the recent test sets.
#[derive(Default)]
pub struct DrawCache {
    last_problem: Option<CachedProblem>,
    test_sets: HashMap<(TestSetSize, RunSeed), Rc<TestSet>>,
}

struct CachedProblem {
    setup: SyntheticSetup,
    seed: RunSeed,
    problem: Rc<Problem>,
}

impl DrawCache {
    /// A run's training set and initial filters.
    pub fn problem(&mut self, setup: &SyntheticSetup, seed: RunSeed) -> Rc<Problem> {
        if let Some(cached) = &self.last_problem
            && cached.setup == *setup
            && cached.seed == seed
        {
            return cached.problem.clone();
        }
        // A problem can take most of the memory, so the last is freed before the next is drawn.
        self.last_problem = None;
        let problem = Rc::new(Problem::sample(setup, seed));
        self.last_problem = Some(CachedProblem { setup: setup.clone(), seed, problem: problem.clone() });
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
