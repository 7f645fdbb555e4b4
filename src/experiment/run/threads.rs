//! Training on several threads, outside the browser.
//!
//! The threads take units from one queue and send their reports to the calling thread, which alone holds the results.
//! Those fold the runs in order, so the number of threads changes no number.

use std::sync::Mutex;
use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};

use super::plan::{Plan, Unit};
use super::results::{Results, Work};
use super::runner::{Report, Runner};

/// Large runs use fewer threads, so that together they stay within this many megabytes.
const SHARED_MEGABYTES: f64 = 4000.0;
/// Often enough for a progress bar, and seldom enough that the calling thread takes no core from training.
const REPORT_EVERY: Duration = Duration::from_millis(100);
/// With at least this many runs for each thread, one thread takes all of a run's methods, which then draw their data
/// once. With fewer, that would leave threads idle at the end.
const PLENTY_OF_RUNS: usize = 8;

impl Results {
    /// Trains what is left on at most this many threads, and tells `progress` of the fraction that is done.
    pub fn finish_on(&mut self, most_threads: usize, progress: impl Fn(f64)) {
        let Work { plan, units, count } = self.work();
        let threads_that_fit = (SHARED_MEGABYTES / plan.megabytes()) as usize;
        let threads = most_threads.min(threads_that_fit).min(count as usize).max(1);
        let methods = plan.methods().len();
        let has_plenty = count as usize >= PLENTY_OF_RUNS * threads * methods;
        let queue = Queue { units: Mutex::new(units), units_per_take: if has_plenty { methods } else { 1 } };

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

/// The units that no thread has taken yet.
struct Queue {
    units: Mutex<Box<dyn Iterator<Item = Unit> + Send>>,
    units_per_take: usize,
}

impl Queue {
    /// The next units, or none when all are taken.
    fn take(&self) -> Vec<Unit> {
        let mut units = self.units.lock().expect("no thread panics while it takes units");
        units.by_ref().take(self.units_per_take).collect()
    }
}

/// One thread's work: it trains units until the queue is empty.
fn train(plan: &Plan, queue: &Queue, sender: Sender<Vec<Report>>) {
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
