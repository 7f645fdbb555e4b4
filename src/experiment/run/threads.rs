//! Training on several threads, outside the browser.
//!
//! The threads take tasks from one queue and send their reports to the calling thread, which alone holds the results.
//! [`Results`] averages the runs in a fixed order, so the number of threads changes no result.
//!
//! A *run* is one repeat with its own random draws. A *task* is one network to train: one method in one run, at one
//! setting of the experiment, or *plan*.

use std::sync::Mutex;
use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};

use super::plan::{Plan, Task};
use super::results::Results;
use super::runner::{Report, Runner};
use super::work::Work;

/// Tasks that need much memory get fewer threads, so that together they stay within this many megabytes.
const SHARED_MEGABYTES: f64 = 4000.0;
/// Often enough for a progress bar, and seldom enough that the calling thread takes no core from training.
const REPORT_EVERY: Duration = Duration::from_millis(100);
/// With at least this many runs for each thread, one thread takes all of a run's methods, which then draw their data
/// once. With fewer, that would leave threads idle at the end.
const PLENTY_OF_RUNS: usize = 8;

impl Results {
    /// Trains what is left on at most this many threads, and tells `progress` of the fraction that is done.
    pub fn finish_on(&mut self, max_threads: usize, progress: impl Fn(f64)) {
        let Work { plan, tasks, count } = self.work();
        let threads_that_fit = (SHARED_MEGABYTES / plan.megabytes()) as usize;
        let threads = max_threads.min(threads_that_fit).min(count as usize).max(1);
        let methods = plan.methods().len();
        let has_plenty = count as usize >= PLENTY_OF_RUNS * threads * methods;
        let queue = TaskQueue { tasks: Mutex::new(tasks), tasks_per_take: if has_plenty { methods } else { 1 } };

        let (sender, receiver) = mpsc::channel();
        std::thread::scope(|scope| {
            // The receiver ends once every sender is dropped, so each thread owns one and none is left over.
            for sender in vec![sender; threads] {
                scope.spawn(|| train(&plan, &queue, sender));
            }
            for reports in receiver {
                for report in reports {
                    self.add(report);
                }
                progress(self.progress());
            }
        });
    }
}

/// The tasks that no thread has taken yet.
struct TaskQueue {
    tasks: Mutex<Box<dyn Iterator<Item = Task> + Send>>,
    tasks_per_take: usize,
}

impl TaskQueue {
    /// The next tasks, or none when all are taken.
    fn take(&self) -> Vec<Task> {
        let mut tasks = self.tasks.lock().expect("no thread panics while it takes tasks");
        tasks.by_ref().take(self.tasks_per_take).collect()
    }
}

/// One thread's work: it trains tasks until the queue is empty.
fn train(plan: &Plan, queue: &TaskQueue, sender: Sender<Vec<Report>>) {
    let mut runner = Runner::new(plan.clone());
    loop {
        let deadline = Instant::now() + REPORT_EVERY;
        let time_is_up = || Instant::now() >= deadline;
        let mut reports = Vec::new();
        while !time_is_up() {
            if runner.is_idle() {
                runner.enqueue(queue.take());
            }
            if runner.is_idle() {
                sender.send(reports).ok();
                return;
            }
            reports.extend(runner.advance(time_is_up));
        }
        if sender.send(reports).is_err() {
            return;
        }
    }
}
