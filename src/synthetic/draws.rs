//! Keeps a run's draws for the other methods and cells that share them.

use std::collections::HashMap;
use std::rc::Rc;

use super::data::problem::Problem;
use super::data::setup::Setup;
use super::measure::test_set::TestSet;
use crate::common::RunSeed;

/// Test draws are kept while they hold fewer numbers than this.
const MOST_TEST_NUMBERS: usize = 4_000_000;

/// The last problem, and some test sets.
#[derive(Default)]
pub struct Draws {
    problem: Option<(Setup, RunSeed, Rc<Problem>)>,
    test_sets: HashMap<([usize; 3], RunSeed), Rc<TestSet>>,
}

impl Draws {
    /// A run's training set and initial filters.
    pub fn problem(&mut self, setup: &Setup, seed: RunSeed) -> Rc<Problem> {
        // Dropped first, so that the last problem is freed before the next is built.
        self.problem.take_if(|(known, known_seed, _)| (&*known, *known_seed) != (setup, seed));
        self.problem.get_or_insert_with(|| (setup.clone(), seed, Rc::new(Problem::sample(setup, seed)))).2.clone()
    }

    /// A run's test draws.
    pub fn test_set(&mut self, setup: &Setup, seed: RunSeed) -> Rc<TestSet> {
        let shape = TestSet::shape(setup);
        if !self.test_sets.contains_key(&(shape, seed)) {
            let shapes = self.test_sets.keys().map(|(shape, _)| shape).chain([&shape]);
            if shapes.map(|shape| shape.iter().product::<usize>()).sum::<usize>() > MOST_TEST_NUMBERS {
                self.test_sets.clear();
            }
        }
        self.test_sets.entry((shape, seed)).or_insert_with(|| Rc::new(TestSet::sample(shape, seed))).clone()
    }
}
