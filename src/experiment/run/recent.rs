//! A cache of recent results, so that going back to an experiment, or adding a method to it, trains no network twice.
//!
//! A [`Plan`] is an experiment's settings, and a *task* is one of its networks. Results are *in use* while anything
//! outside the cache holds them.

use std::cell::RefCell;
use std::rc::Rc;

use super::plan::Plan;
use super::results::Results;

/// How many results are kept besides those in use. Each is searched whenever a new plan starts.
const MAX_RESULTS: usize = 24;

/// Results that the page draws while reports are still being added to them.
pub type SharedResults = Rc<RefCell<Results>>;

/// The results last asked for, within a bounded memory.
#[derive(Default)]
pub struct Recent {
    newest_first: Vec<SharedResults>,
}

impl Recent {
    /// The memory that the results may hold together, besides those last asked for. Others that are in use count
    /// towards it, but are never dropped.
    pub const MAX_BYTES: usize = 48_000_000;

    /// A plan's results: those already begun, or else new ones that start with every finished task that the cache has.
    pub fn results_of(&mut self, plan: &Plan) -> SharedResults {
        let known = self.newest_first.iter().position(|results| results.borrow().plan() == plan);
        let results = match known {
            // Nothing is copied into these. Workers may be training them, and would report a copied task a second time.
            Some(index) => self.newest_first.remove(index),
            None => {
                let mut results = Results::new(plan.clone());
                for other in &self.newest_first {
                    results.adopt(&other.borrow());
                }
                Rc::new(RefCell::new(results))
            }
        };
        self.evict();
        self.newest_first.insert(0, results.clone());
        results
    }

    /// Keeps the results that are in use, and of the others the newest that have something finished and fit.
    fn evict(&mut self) {
        let mut kept_results = 0;
        let is_in_use = |results: &SharedResults| Rc::strong_count(results) > 1;
        let in_use = self.newest_first.iter().filter(|results| is_in_use(results));
        let mut kept_bytes: usize = in_use.map(|results| results.borrow().bytes()).sum();
        self.newest_first.retain(|results| {
            if is_in_use(results) {
                return true;
            }
            let results = results.borrow();
            if results.finished_tasks() == 0 || kept_results >= MAX_RESULTS {
                return false;
            }
            let bytes = results.bytes();
            if kept_bytes + bytes > Self::MAX_BYTES {
                return false;
            }
            kept_results += 1;
            kept_bytes += bytes;
            true
        });
    }
}
