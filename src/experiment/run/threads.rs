//! Training on several threads, outside the browser.

use std::sync::{Mutex, mpsc};
use std::time::{Duration, Instant};

use super::results::{Results, Work};
use super::runner::Runner;

/// Large runs use fewer threads, so that together they stay within this many megabytes.
const SHARED_MEGABYTES: f64 = 4000.0;
const REPORT_EVERY: Duration = Duration::from_millis(100);
/// With this many runs for each thread, one thread takes all of a run's methods, which share their problem.
const PLENTY: usize = 8;

impl Results {
    /// Trains what is left on at most this many threads, and tells `progress` of the share that is done.
    pub fn finish_on(&mut self, threads: usize, progress: impl Fn(f64)) {
        let Work { plan, units, count } = self.work();
        let threads = threads.min(count as usize).min((SHARED_MEGABYTES / plan.megabytes()) as usize).max(1);
        let deal = if count as usize >= PLENTY * threads * plan.methods().len() { plan.methods().len() } else { 1 };
        let (units, (sender, reports)) = (Mutex::new(units), mpsc::channel());
        std::thread::scope(|scope| {
            for sender in vec![sender; threads] {
                let (plan, units) = (plan.clone(), &units);
                scope.spawn(move || {
                    let (mut runner, mut start, mut batch) = (Runner::new(plan), Instant::now(), Vec::new());
                    loop {
                        if runner.is_idle() {
                            runner.enqueue(units.lock().iter_mut().flat_map(|units| units.by_ref().take(deal)));
                        }
                        let is_over = runner.is_idle();
                        batch.extend(runner.advance(|| start.elapsed() >= REPORT_EVERY));
                        if is_over || start.elapsed() >= REPORT_EVERY {
                            start = Instant::now();
                            if sender.send(std::mem::take(&mut batch)).is_err() || is_over {
                                break;
                            }
                        }
                    }
                });
            }
            for batch in reports {
                batch.into_iter().for_each(|report| self.add(report));
                progress(self.progress());
            }
        });
    }
}
