//! The schedule, with real runners in place of web workers.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::{Rc, Weak};

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::*;
use crate::experiment::{Results, Runner, export};
use crate::link::Link;
use crate::worker::messages::Reply;

#[derive(Default)]
struct FakeWorker {
    inbox: VecDeque<Request>,
    is_loaded: bool,
    is_awaited: bool,
    job: u32,
    runner: Option<Runner>,
}

impl WorkerChannel for Rc<RefCell<FakeWorker>> {
    fn send(&self, request: &Request) -> Result<(), Failure> {
        self.borrow_mut().inbox.push_back(request.clone());
        Ok(())
    }

    fn await_cancel(&mut self) {
        self.borrow_mut().is_awaited = true;
    }

    fn clear_deadline(&mut self) {
        self.borrow_mut().is_awaited = false;
    }
}

impl FakeWorker {
    /// Loads, or reads a message, or trains for the shortest slice.
    fn turn(&mut self) -> Option<WorkerEvent> {
        if !self.is_loaded {
            self.is_loaded = true;
            return Some(WorkerEvent::Loaded);
        }
        let reports = match self.inbox.pop_front() {
            Some(Request::Begin { job, plan }) => {
                self.job = job;
                self.runner = plan.map(|plan| Runner::new(*plan));
                Vec::new()
            }
            Some(Request::Photos(_) | Request::Mix(_)) => return None,
            Some(Request::Train(tasks)) => {
                self.runner.as_mut().unwrap().enqueue(tasks);
                return None;
            }
            None => self.runner.as_mut().filter(|runner| !runner.is_idle())?.advance(|| true),
        };
        Some(WorkerEvent::Replied(Reply { job: self.job, reports, mixed: None }))
    }
}

/// The schedule holds each worker, so one that it has ended is gone.
struct FakePool {
    schedule: Schedule<Rc<RefCell<FakeWorker>>>,
    workers: Rc<RefCell<Vec<Weak<RefCell<FakeWorker>>>>>,
}

impl FakePool {
    fn new(size: usize) -> Self {
        let workers = Rc::new(RefCell::new((0..size).map(|_| Weak::new()).collect::<Vec<_>>()));
        let known = workers.clone();
        let spawn = move |index: usize| {
            let worker = Rc::default();
            known.borrow_mut()[index] = Rc::downgrade(&worker);
            Ok(worker)
        };
        Self { schedule: Schedule::new(size, spawn), workers }
    }

    fn worker(&self, index: usize) -> Option<Rc<RefCell<FakeWorker>>> {
        self.workers.borrow()[index].upgrade()
    }

    fn alive(&self) -> usize {
        self.workers.borrow().iter().filter(|worker| worker.strong_count() > 0).count()
    }

    fn turn(&mut self, index: usize) -> Vec<Report> {
        let event = self.worker(index).and_then(|worker| worker.borrow_mut().turn());
        event.map(|event| self.schedule.receive(index, event).unwrap()).unwrap_or_default()
    }
}

fn untrained(text: &str) -> Results {
    Results::new(Link::parse(text).unwrap().plan)
}

const MAP: &str = "#/heatmaps?x=mu:0:9:5&y=d:10:900:4&runs=3&steps=4&n=5&test_points=20";
const CURVES: &str = "#/curves?n=5&steps=9&runs=4&test_points=20";

#[test]
fn any_interleaving_with_a_replaced_job_and_a_crash_gives_the_same_results() {
    for seed in 0..40 {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let size = random.random_range(1..5);
        let crash_at = random.random_range(0..60);
        let old = untrained(if seed % 2 == 0 { MAP } else { CURVES });
        let mut results = untrained(if seed % 2 == 0 { CURVES } else { MAP });
        let mut pool = FakePool::new(size);
        pool.schedule.start(old.work()).unwrap();
        for _ in 0..random.random_range(0..30) {
            pool.turn(random.random_range(0..size));
        }
        pool.schedule.start(results.work()).unwrap();
        for turn in 0..5000 {
            if turn == crash_at {
                pool.schedule.receive(0, WorkerEvent::Failed(Failure::Garbled)).unwrap();
            }
            for report in pool.turn(random.random_range(0..size)) {
                results.add(report);
            }
            assert!(results.is_complete() == (results.progress() >= 1.0), "seed {seed}");
        }
        assert!(results.is_complete() && pool.schedule.job.is_none(), "seed {seed}");
        assert_eq!(
            export::Format::Csv.write(&results, "").unwrap(),
            export::Format::Csv.write(&Results::compute(results.plan().clone()), "").unwrap(),
            "seed {seed}"
        );
    }
}

#[test]
fn a_second_failure_in_one_job_ends_it_and_a_new_job_starts_afresh() {
    let mut pool = FakePool::new(2);
    for _ in 0..2 {
        pool.schedule.start(untrained(CURVES).work()).unwrap();
        assert_eq!(pool.schedule.receive(0, WorkerEvent::Failed(Failure::Load)), Ok(Vec::new()));
        assert_eq!(pool.schedule.receive(0, WorkerEvent::Failed(Failure::Load)), Err(Failure::Load));
        assert!((0..50).all(|turn| pool.turn(turn % 2).is_empty()));
    }
}

#[test]
fn a_cancelled_worker_is_kept_if_it_answers_and_ended_if_it_is_stuck() {
    let mut pool = FakePool::new(2);
    pool.schedule.start(untrained(CURVES).work()).unwrap();
    for turn in 0..8 {
        pool.turn(turn % 2);
    }
    pool.schedule.cancel();
    assert!((0..2).all(|index| pool.worker(index).unwrap().borrow().is_awaited));
    for _ in 0..5 {
        pool.turn(0);
    }
    pool.schedule.receive(1, WorkerEvent::Stuck).unwrap();
    assert!(!pool.worker(0).unwrap().borrow().is_awaited && pool.worker(1).is_none());
}

#[test]
fn workers_start_only_as_work_and_memory_allow_and_large_ones_are_not_kept() {
    let mut pool = FakePool::new(8);
    pool.schedule.start(untrained("#/curves").work()).unwrap();
    assert_eq!(pool.alive(), 3);
    let mut pool = FakePool::new(8);
    pool.schedule.start(untrained("#/curves?n=4500&d=1e6&runs=9").work()).unwrap();
    assert_eq!(pool.alive(), 2);
    for index in 0..2 {
        pool.turn(index);
    }
    pool.schedule.cancel();
    assert_eq!(pool.alive(), 0);
}

#[test]
fn idle_workers_share_one_budget_of_memory() {
    let mut pool = FakePool::new(16);
    let results = untrained("#/curves?n=1300&runs=32");
    pool.schedule.start(results.work()).unwrap();
    for index in 0..16 {
        pool.turn(index);
    }
    assert_eq!(pool.alive(), 16);
    pool.schedule.cancel();
    assert_eq!(pool.alive(), (KEPT_MEGABYTES / results.plan().megabytes()) as usize);
}
