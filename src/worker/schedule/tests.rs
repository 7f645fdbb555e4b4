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
struct Worker {
    inbox: VecDeque<Request>,
    is_loaded: bool,
    is_awaited: bool,
    job: u32,
    runner: Option<Runner>,
}

impl Line for Rc<RefCell<Worker>> {
    fn send(&self, request: &Request) -> Result<(), Failure> {
        assert!(self.borrow().is_loaded);
        self.borrow_mut().inbox.push_back(request.clone());
        Ok(())
    }

    fn await_cancel(&mut self) {
        self.borrow_mut().is_awaited = true;
    }

    fn answered(&mut self) {
        self.borrow_mut().is_awaited = false;
    }
}

impl Worker {
    /// Loads, or reads a message, or trains for the shortest slice.
    fn turn(&mut self) -> Option<Signal> {
        if !std::mem::replace(&mut self.is_loaded, true) {
            return Some(Signal::Loaded);
        }
        let reports = match self.inbox.pop_front() {
            Some(Request::Begin { job, plan }) => {
                (self.job, self.runner) = (job, plan.map(|plan| Runner::new(*plan)));
                Vec::new()
            }
            Some(Request::Photos(_)) => return None,
            Some(Request::Train(units)) => {
                self.runner.as_mut().unwrap().enqueue(units);
                return None;
            }
            None => self.runner.as_mut().filter(|runner| !runner.is_idle())?.advance(|| true),
        };
        Some(Signal::Replied(Reply { job: self.job, reports }))
    }
}

/// The schedule holds each worker, so one that it has ended is gone.
struct Bench {
    schedule: Schedule<Rc<RefCell<Worker>>>,
    workers: Rc<RefCell<Vec<Weak<RefCell<Worker>>>>>,
}

impl Bench {
    fn new(size: usize) -> Self {
        let workers = Rc::new(RefCell::new(Vec::from_iter((0..size).map(|_| Weak::new()))));
        let known = workers.clone();
        let spawn = move |index: usize| {
            let worker = Rc::default();
            known.borrow_mut()[index] = Rc::downgrade(&worker);
            Ok(worker)
        };
        Self { schedule: Schedule::new(size, spawn), workers }
    }

    fn worker(&self, index: usize) -> Option<Rc<RefCell<Worker>>> {
        self.workers.borrow()[index].upgrade()
    }

    fn alive(&self) -> usize {
        self.workers.borrow().iter().filter(|worker| worker.strong_count() > 0).count()
    }

    fn turn(&mut self, index: usize) -> Vec<Report> {
        let signal = self.worker(index).and_then(|worker| worker.borrow_mut().turn());
        signal.map(|signal| self.schedule.receive(index, signal).unwrap()).unwrap_or_default()
    }
}

fn empty(text: &str) -> Results {
    Results::new(Link::parse(text).unwrap().plan)
}

const MAP: &str = "#/heatmaps?x=mu:0:9:5&y=d:10:900:4&runs=3&steps=4&n=5&test_points=20";
const CURVES: &str = "#/curves?n=5&steps=9&runs=4&test_points=20";

#[test]
fn any_interleaving_with_a_replaced_job_and_a_crash_gives_the_same_results() {
    for seed in 0..40 {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let (size, crash_at) = (random.random_range(1..5), random.random_range(0..60));
        let [old, mut results] = if seed % 2 == 0 { [MAP, CURVES] } else { [CURVES, MAP] }.map(empty);
        let mut bench = Bench::new(size);
        bench.schedule.start(old.work()).unwrap();
        for _ in 0..random.random_range(0..30) {
            bench.turn(random.random_range(0..size));
        }
        bench.schedule.start(results.work()).unwrap();
        for turn in 0..5000 {
            if turn == crash_at {
                bench.schedule.receive(0, Signal::Failed(Failure::Garbled)).unwrap();
            }
            bench.turn(random.random_range(0..size)).into_iter().for_each(|report| results.add(report));
            assert!(results.is_complete() == (results.progress() >= 1.0), "seed {seed}");
        }
        assert!(results.is_complete() && bench.schedule.job.is_none(), "seed {seed}");
        assert_eq!(
            export::Format::Csv.write(&results, "").unwrap(),
            export::Format::Csv.write(&Results::compute(results.plan().clone()), "").unwrap(),
            "seed {seed}"
        );
    }
}

#[test]
fn a_second_failure_in_one_job_ends_it_and_a_new_job_starts_afresh() {
    let mut bench = Bench::new(2);
    for _ in 0..2 {
        bench.schedule.start(empty(CURVES).work()).unwrap();
        assert_eq!(bench.schedule.receive(0, Signal::Failed(Failure::Load)), Ok(Vec::new()));
        assert_eq!(bench.schedule.receive(0, Signal::Failed(Failure::Load)), Err(Failure::Load));
        assert!((0..50).all(|turn| bench.turn(turn % 2).is_empty()));
    }
}

#[test]
fn a_cancelled_worker_is_kept_if_it_answers_and_ended_if_it_is_stuck() {
    let mut bench = Bench::new(2);
    bench.schedule.start(empty(CURVES).work()).unwrap();
    (0..8).for_each(|turn| drop(bench.turn(turn % 2)));
    bench.schedule.cancel();
    assert!((0..2).all(|index| bench.worker(index).unwrap().borrow().is_awaited));
    (0..5).for_each(|_| drop(bench.turn(0)));
    bench.schedule.receive(1, Signal::Stuck).unwrap();
    assert!(!bench.worker(0).unwrap().borrow().is_awaited && bench.worker(1).is_none());
}

#[test]
fn workers_start_only_as_work_and_memory_allow_and_large_ones_are_not_kept() {
    let mut bench = Bench::new(8);
    bench.schedule.start(empty("#/curves").work()).unwrap();
    assert_eq!(bench.alive(), 3);
    let mut bench = Bench::new(8);
    bench.schedule.start(empty("#/curves?n=4500&d=1e6&runs=9").work()).unwrap();
    assert_eq!(bench.alive(), 2);
    (0..2).for_each(|index| drop(bench.turn(index)));
    bench.schedule.cancel();
    assert_eq!(bench.alive(), 0);
}

#[test]
fn idle_workers_share_one_budget_of_memory() {
    let (mut bench, results) = (Bench::new(16), empty("#/curves?n=1300&runs=32"));
    bench.schedule.start(results.work()).unwrap();
    (0..16).for_each(|index| drop(bench.turn(index)));
    assert_eq!(bench.alive(), 16);
    bench.schedule.cancel();
    assert_eq!(bench.alive(), (KEPT_MEGABYTES / results.plan().megabytes()) as usize);
}
