//! Properties that hold for any link: it survives being written and read, it trains to numbers or says that it
//! diverged, and its results depend neither on what was trained before nor on the order of the work.

use featurelab::common::Metric;
use featurelab::experiment::{Key, Plan, Recent, Results, Runner, Task, export};
use featurelab::link::Link;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::{Config, RngSeed};

use crate::edited;
use crate::random_links::{any_link, repaired, small_link};

/// Curves, and maps that overlap in many ways.
const AXES: &[&str] = &[
    "",
    "&x=tau:0:1:3&y=runs:1:2:2",
    "&x=runs:1:3:3&y=tau:0.5:1:2&eta=1",
    "&x=cut:1:1:1&y=sam_from:0:9:2&panels=eta:0.1,1",
    "&x=eta:0.1:1:2&y=tau:0:1:2&panels=sam_from:9,0",
];
const WORKERS: usize = 3;
/// The turn at which a worker crashes.
const CRASH_TURN: usize = 5;

/// The same cases every time.
fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(0), failure_persistence: None, ..Config::default() }
}

/// A parameter's key, a key that is read in another way, or one that is unknown.
fn any_key() -> impl Strategy<Value = &'static str> {
    let mut keys: Vec<_> = Key::ALL.iter().map(|key| key.id()).collect();
    keys.extend(["x", "panels", "pin", "at", "diff", "é"]);
    select(keys)
}

/// Any characters, or those of which numbers and axes are made.
const ANY_VALUE: &str = "\\PC{0,12}|(d:|n:|eta:)?[-0-9 .,:;e%/^x×√d&=]{0,14}";

/// A link to curves, as a map with these axes if there are any.
fn with_axes(curves: &Link, axes: &str) -> Link {
    let view = if axes.is_empty() { "curves" } else { "heatmaps" };
    repaired(&(curves.to_string().replace("curves", view) + axes))
}

/// The link with another value for one key, where that is allowed.
fn with_other_value(link: &Link, key: Key) -> Link {
    let value = match link.values().along_slider(key, 0.1) {
        Some(value) => value.to_string(),
        None => "erm,sam,cutout".into(),
    };
    edited(link, key, &value).unwrap_or(link.clone())
}

fn runner(plan: &Plan, units: impl IntoIterator<Item = Task>) -> Runner {
    let mut runner = Runner::new(plan.clone());
    runner.enqueue(units);
    runner
}

/// Checks results against those of their plan trained afresh and at once, to the last digit.
fn assert_equal_to_fresh(results: &Results) -> Result<(), TestCaseError> {
    let fresh = Results::compute(results.plan().clone());
    let json = |results| export::Format::Json.write(results, "").unwrap();
    prop_assert!(results.is_complete());
    prop_assert_eq!(json(results), json(&fresh));
    for &method in results.plan().methods() {
        // As text, in which NaN equals NaN.
        prop_assert_eq!(format!("{:?}", results.snapshots(method)), format!("{:?}", fresh.snapshots(method)));
    }
    Ok(())
}

proptest! {
    #![proptest_config(config(1500))]

    #[test]
    fn links_round_trip(text in any_link()) {
        let link = repaired(&text);
        prop_assert!(Link::parse(&link.to_string()).is_ok());
        prop_assert_eq!(repaired(&link.to_string()), link);
    }

    #[test]
    fn any_text_is_read_or_refused_with_a_working_repair(key in any_key(), text in ANY_VALUE) {
        for fragment in [format!("#/heatmaps?{key}={text}"), text] {
            prop_assert!(Link::parse(&repaired(&fragment).to_string()).is_ok());
        }
    }

    #[test]
    fn a_small_run_ends_finite_or_reports_a_divergence(link in small_link()) {
        let results = Results::compute(link.plan.clone());
        prop_assert!(results.is_complete());

        let mut metrics = link.plan.cell(0).model.public_metrics();
        // Two patches leave no room for background noise.
        if link.values().patches <= 2 {
            metrics.retain(|&metric| metric != Metric::BackgroundOutput);
        }
        // A small training set may have no wrong label.
        metrics.retain(|&metric| metric != Metric::WrongLabelsFitted);
        for &method in link.plan.methods() {
            for (record, &step) in results.steps().iter().enumerate() {
                let has_diverged = results.divergence(0, method).is_some_and(|divergence| divergence.step <= step);
                for &metric in &metrics {
                    let is_missing = results.mean(0, method, record, metric).is_none();
                    prop_assert_eq!(is_missing, has_diverged, "{} at {} of {}", metric, step, link);
                }
            }
        }
    }
}

/// After one map, another has only the networks that the first lacks to train, and one more for each method whose
/// weights must be shown in a newly marked cell.
#[test]
fn every_unit_that_is_known_is_remembered() {
    let mut recent = Recent::default();
    let plan = |axes: &str| crate::link(&format!("#/heatmaps?steps=2&test_points=10&runs=2&{axes}")).plan;
    recent.results_of(&plan("x=mu:1:3:3&y=tau:0.1:0.2:2")).borrow_mut().finish();
    for (axes, units_left) in [
        ("x=tau:0.1:0.3:3&y=mu:2:3:2", 2 * 2),
        ("x=mu:1:2:2&y=runs:1:3:3&tau=0.1", 2 * 2 + 2),
        ("x=mu:1:3:3&y=d:10000:20000:2&tau=0.2", 3 * 2 * 2 + 1),
        ("x=mu:1:3:3&y=tau:0.1:0.2:2&methods=erm,cutmix", 3 * 2),
    ] {
        let work = recent.results_of(&plan(axes)).borrow().work();
        assert_eq!(work.count, units_left, "{axes}");
        assert_eq!(work.tasks.count() as u64, units_left, "{axes}");
    }
}

proptest! {
    #![proptest_config(config(150))]

    /// A link follows one with other axes, and three that differ in one parameter, the last of them half trained.
    #[test]
    fn a_remembered_result_equals_a_fresh_one(
        curves in small_link(),
        keys in subsequence(Key::ALL, 3),
        axes in select(AXES),
        earlier_axes in select(AXES),
    ) {
        let link = with_axes(&curves, axes);
        let mut recent = Recent::default();
        recent.results_of(&with_axes(&curves, earlier_axes).plan).borrow_mut().finish();
        for (key, stride) in keys.into_iter().zip([1, 1, 2]) {
            let results = recent.results_of(&with_other_value(&link, key).plan);
            let work = results.borrow().work();
            for report in runner(&work.plan, work.tasks.step_by(stride)).advance(|| false) {
                results.borrow_mut().add(report);
            }
        }
        let remembered = recent.results_of(&link.plan);
        remembered.borrow_mut().finish();
        assert_equal_to_fresh(&remembered.borrow())?;
    }

    /// Units are dealt to several workers that pause at random, and one crashes and has its unfinished units redone.
    #[test]
    fn streaming_in_any_order_equals_running_at_once(
        link in small_link(),
        dice in prop::collection::vec(0..WORKERS, 40),
    ) {
        // Every worker comes up in each cycle, so the work ends.
        let mut dice = dice.into_iter().chain(0..WORKERS).cycle();
        let mut results = Results::new(link.plan.clone());
        let mut unfinished = vec![Vec::new(); WORKERS];
        for task in results.work().tasks {
            unfinished[dice.next().unwrap()].push(task);
        }
        let start = |units: &Vec<Task>| runner(&link.plan, units.iter().copied());
        let mut runners: Vec<_> = unfinished.iter().map(start).collect();
        for turn in 0.. {
            let worker = dice.next().unwrap();
            if turn == CRASH_TURN {
                runners[worker] = start(&unfinished[worker]);
            }
            let should_pause = || dice.next() == Some(0);
            for report in runners[worker].advance(should_pause) {
                if report.finished {
                    unfinished[worker].retain(|task| *task != report.task);
                }
                results.add(report);
            }
            if runners.iter().all(Runner::is_idle) {
                break;
            }
        }
        assert_equal_to_fresh(&results)?;
    }
}
