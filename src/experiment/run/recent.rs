//! Recent results, so that no unit is trained twice.

use std::cell::RefCell;
use std::rc::Rc;

use super::plan::Plan;
use super::results::Results;

const MOST_RESULTS: usize = 24;
const MOST_BYTES: usize = 48_000_000;

/// Results that may still be growing.
pub type SharedResults = Rc<RefCell<Results>>;

/// The results last asked for, the newest first, within a bounded memory.
#[derive(Default)]
pub struct Recent(Vec<SharedResults>);

impl Recent {
    /// A plan's results, with every unit that is remembered.
    pub fn results_of(&mut self, plan: &Plan) -> SharedResults {
        let known = self.0.iter().position(|results| results.borrow().plan() == plan);
        let results = known.map_or_else(|| Rc::new(RefCell::new(Results::new(plan.clone()))), |at| self.0.remove(at));
        // Known results may be in training, and must not have its units finished behind its workers' backs.
        if known.is_none() {
            self.0.iter().for_each(|other| results.borrow_mut().adopt(&other.borrow()));
        }
        self.forget();
        self.0.insert(0, results.clone());
        results
    }

    /// Keeps what is still shown, and others while they fit.
    fn forget(&mut self) {
        let (mut count, mut bytes) = (0, 0);
        self.0.retain(|results| {
            if Rc::strong_count(results) > 1 {
                return true;
            }
            let results = results.borrow();
            let is_kept = results.finished_units() > 0 && count < MOST_RESULTS && bytes + results.bytes() <= MOST_BYTES;
            if is_kept {
                (count, bytes) = (count + 1, bytes + results.bytes());
            }
            is_kept
        });
    }
}
