//! The tasks that are left of a plan, in the order in which they should be trained.
//!
//! A large sweep has millions of tasks, so they are listed lazily, from one small entry for each unfinished series.
//!
//! A *plan* is an experiment, and a *task* is one of its networks. A *series* is all the *runs*, or random repeats, of
//! one method in one *cell*, which is one point of the sweep's grid of settings.

use super::plan::{Plan, Task};
use super::series::{RunLayout, Series};
use crate::experiment::method::Method;

/// What is left to train of a plan.
pub struct Work {
    /// The plan.
    pub plan: Plan,
    /// Cell by cell, from a coarse grid to the fine one, so that a heatmap fills evenly. Within a cell, run by run, since
    /// a run's methods share their data. Within a run, the slowest method first, so that workers finish together.
    pub tasks: Box<dyn Iterator<Item = Task> + Send>,
    /// How many tasks those are.
    pub count: u64,
}

/// Which runs one method still lacks in one cell.
pub(super) struct MissingRuns {
    cell: usize,
    method: Method,
    /// The runs before this one are completed.
    first: u32,
    /// How many runs the cell has in all.
    runs: u32,
    /// Later runs that are finished already.
    early: Vec<u32>,
}

impl MissingRuns {
    pub fn of(series: &Series, layout: RunLayout) -> Self {
        Self {
            cell: series.cell,
            method: series.method,
            first: series.completed_runs,
            runs: series.runs,
            early: series.early_runs(layout).collect(),
        }
    }

    fn contains(&self, run: u32) -> bool {
        run >= self.first && !self.early.contains(&run)
    }
}

/// Lists the tasks of a sequence of [`MissingRuns`]. Consecutive entries of one cell take turns: run 0 of each method,
/// then run 1 of each, and so on.
pub(super) struct MissingTasks {
    entries: Vec<MissingRuns>,
    /// The index of the present cell's first entry.
    cell_start: usize,
    /// The run that is being listed.
    run: u32,
    /// The index of the entry whose turn is next.
    next_entry: usize,
}

impl MissingTasks {
    pub fn new(entries: Vec<MissingRuns>) -> Self {
        Self { entries, cell_start: 0, run: 0, next_entry: 0 }
    }
}

impl Iterator for MissingTasks {
    type Item = Task;

    fn next(&mut self) -> Option<Task> {
        loop {
            let &MissingRuns { cell, runs, .. } = self.entries.get(self.cell_start)?;
            let next_in_cell = self.entries.get(self.next_entry).filter(|entry| entry.cell == cell);
            if let Some(entry) = next_in_cell {
                self.next_entry += 1;
                if entry.contains(self.run) {
                    return Some(Task { cell, run: self.run, method: entry.method });
                }
            } else if self.run + 1 < runs {
                // On to the same cell's next run.
                self.run += 1;
                self.next_entry = self.cell_start;
            } else {
                // On to the next cell.
                self.run = 0;
                self.cell_start = self.next_entry;
            }
        }
    }
}
