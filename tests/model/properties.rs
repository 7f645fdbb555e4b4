//! Seeded property tests.

use featurelab::common::Metric;
use featurelab::content::{PRESETS, TOUR};
use featurelab::experiment::{Key, Kind, Method, Recent, Results, Runner, export};
use featurelab::link::Link;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::{Config, RngSeed};

fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(0), failure_persistence: None, ..Config::default() }
}

/// Any allowed number: an end of the range, or one of any size between.
fn number(key: Key) -> impl Strategy<Value = f64> {
    let ([least, most], slider) = key.param().kind.range().unwrap();
    let anywhere = (-12.0..most.log10()).prop_map(|power| 10f64.powf(power));
    let round = (1..10_000, -6..9).prop_map(|(digits, power)| f64::from(digits) * 10f64.powi(power));
    let usual = (0.0..1.0).prop_map(move |share| slider.value_at(share));
    let choices = prop_oneof![1 => Just(least), 1 => Just(most), 2 => anywhere, 2 => round, 6 => usual];
    choices.prop_map(move |number| if key.param().kind.is_whole() { number.round() } else { number }.clamp(least, most))
}

fn pair(key: Key) -> BoxedStrategy<String> {
    let text = match key.param().kind {
        Kind::Choice(names) => select(names).prop_map(str::to_owned).boxed(),
        Kind::Methods => subsequence(Vec::from_iter(Method::ALL.iter().map(|method| method.id())), 1..=3)
            .prop_shuffle()
            .prop_map(|ids| ids.join(","))
            .boxed(),
        Kind::Shares => "[1-9](,[0-9](\\.5)?){0,3}".boxed(),
        Kind::Scaled(..) => (number(key), select(&["", "", "/d", "/sqrt(d)"][..]))
            .prop_map(|(number, per)| format!("{number}{per}"))
            .boxed(),
        _ => number(key).prop_map(|number| number.to_string()).boxed(),
    };
    text.prop_map(move |text| format!("{}={text}", key.id())).boxed()
}

fn pairs(keys: Vec<Key>) -> impl Strategy<Value = String> {
    let most = keys.len() / 2;
    subsequence(keys, 0..=most)
        .prop_flat_map(|keys| Vec::from_iter(keys.into_iter().map(pair)))
        .prop_map(|pairs| pairs.join("&"))
}

fn any_link() -> impl Strategy<Value = String> {
    let pages = ["curves".into(), "lines".into(), "heatmaps".into(), "method".into()]
        .into_iter()
        .chain(TOUR.iter().map(|step| format!("tour/{}", step.id)));
    let numeric = Vec::from_iter(Key::ALL.iter().copied().filter(|key| key.param().kind.range().is_some()));
    let axis = select(numeric).prop_flat_map(|key| (Just(key.id()), number(key), number(key), 1..9, "(:log)?"));
    let axis = axis.prop_map(|(key, from, to, count, log)| format!("{key}:{from}:{to}:{count}{log}"));
    let viewing = [
        "at=7",
        "axis=log",
        "pin=n%3D9",
        "mode=embed",
        "figure=loss",
        "sliders=n,d",
        "sliders=",
        "metric=train_loss",
        "panels=eta:1,2/d",
        "panels=none",
        "diff=sam,erm",
        "theme=dark",
        "title=%3Cb%3E+50%25+%26amp;+%23.",
    ];
    let preset = select(Vec::from_iter(PRESETS.iter().map(|preset| preset.id)));
    (select(Vec::from_iter(pages)), preset, pairs(Key::ALL.into()), "[xyz]", axis, subsequence(viewing.to_vec(), 0..4))
        .prop_map(|(page, preset, pairs, name, axis, viewing)| {
            format!("#/{page}?preset={preset}&{pairs}&{name}={axis}&{}", viewing.join("&"))
        })
}

fn small_link() -> impl Strategy<Value = Link> {
    let sizes = [Key::N, Key::Patches, Key::M, Key::Steps, Key::Runs, Key::TestPoints, Key::Batch];
    let free = pairs(Key::ALL.iter().copied().filter(|key| !sizes.contains(key)).collect());
    (free, 1..70, 2..5, 1..4, 0..40, 1..4, 1..99).prop_map(|(free, n, patches, m, steps, runs, batch)| {
        repaired(&format!(
            "#/curves?{free}&n={n}&patches={patches}&m={m}&steps={steps}&runs={runs}&batch={batch}&test_points=30"
        ))
    })
}

fn repaired(text: &str) -> Link {
    let mut link = Link::parse(text).unwrap_or_else(|refused| refused.repaired);
    (link.unknown, link.unused, link.misplaced, link.set_aside) = Default::default();
    link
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
    fn any_text_is_read_or_refused_with_a_working_repair(
        key in select(Vec::from_iter(Key::ALL.iter().map(|key| key.id()).chain(["x", "panels", "pin", "at", "diff", "é"]))),
        text in "\\PC{0,12}|(d:|n:|eta:)?[-0-9 .,:;e%/^x×√d&=]{0,14}",
    ) {
        for fragment in [format!("#/heatmaps?{key}={text}"), text] {
            prop_assert!(Link::parse(&repaired(&fragment).to_string()).is_ok());
        }
    }

    #[test]
    fn a_small_run_ends_finite_or_reports_a_divergence(link in small_link()) {
        let results = Results::compute(link.plan.clone());
        let patches = link.values().patches;
        prop_assert!(results.is_complete());
        for &method in link.plan.methods() {
            for (record, &step) in results.steps().iter().enumerate() {
                let diverged = results.divergence(0, method).is_some_and(|divergence| divergence.step <= step);
                for metric in link.plan.cell(0).model.public_metrics().into_iter().filter(|&metric| metric != Metric::BackgroundOutput || patches > 2) {
                    prop_assert_eq!(results.mean(0, method, record, metric).is_none(), diverged, "{} at {} of {}", metric, step, link);
                }
            }
        }
    }
}

/// Curves, and maps that overlap in many ways.
const AXES: &[&str] = &[
    "",
    "&x=tau:0:1:3&y=runs:1:2:2",
    "&x=runs:1:3:3&y=tau:0.5:1:2&eta=1",
    "&x=cut:1:1:1&y=sam_from:0:9:2&panels=eta:0.1,1",
    "&x=eta:0.1:1:2&y=tau:0:1:2&panels=sam_from:9,0",
];

/// A map, and then one with other axes. Only what the first lacks is left, with a look inside a newly marked cell.
#[test]
fn every_unit_that_is_known_is_remembered() {
    let mut recent = Recent::default();
    let plan = |axes: &str| crate::link(&format!("#/heatmaps?steps=2&test_points=10&runs=2&{axes}")).plan;
    recent.results_of(&plan("x=mu:1:3:3&y=tau:0.1:0.2:2")).borrow_mut().finish();
    for (axes, left) in [
        ("x=tau:0.1:0.3:3&y=mu:2:3:2", 2 * 2),
        ("x=mu:1:2:2&y=runs:1:3:3&tau=0.1", 2 * 2 + 2),
        ("x=mu:1:3:3&y=d:10000:20000:2&tau=0.2", 3 * 2 * 2 + 1),
        ("x=mu:1:3:3&y=tau:0.1:0.2:2&methods=erm,cutmix", 3 * 2),
    ] {
        let work = recent.results_of(&plan(axes)).borrow().work();
        assert_eq!([work.count, work.units.count() as u64], [left; 2], "{axes}");
    }
}

proptest! {
    #![proptest_config(config(150))]

    /// A link follows one with other axes, and others that differ in one parameter, the last of which was stopped halfway.
    #[test]
    fn a_remembered_result_equals_a_fresh_one(
        link in small_link(),
        keys in subsequence(Key::ALL, 3),
        views in [select(AXES), select(AXES)],
    ) {
        let in_view = |view: &str| repaired(&(link.to_string().replace("curves", if view.is_empty() { "curves" } else { "heatmaps" }) + view));
        let ([link, elsewhere], mut recent) = (views.map(in_view), Recent::default());
        recent.results_of(&elsewhere.plan).borrow_mut().finish();
        for (index, &key) in keys.iter().enumerate() {
            let other = link.values().along_slider(key, 0.1).map_or("erm,sam,cutout".into(), |value| value.to_string());
            let results = recent.results_of(&link.with(&[(key.id(), other)]).unwrap_or(link.clone()).plan);
            let work = results.borrow().work();
            let mut runner = Runner::new(work.plan);
            runner.enqueue(work.units.step_by(1 + index / 2));
            runner.advance(|| false).into_iter().for_each(|report| results.borrow_mut().add(report));
        }
        let (remembered, fresh) = (recent.results_of(&link.plan), Results::compute(link.plan.clone()));
        remembered.borrow_mut().finish();
        prop_assert!(remembered.borrow().is_complete());
        prop_assert_eq!(export::Format::Json.write(&remembered.borrow(), "").unwrap(), export::Format::Json.write(&fresh, "").unwrap());
        for &method in link.plan.methods() {
            prop_assert_eq!(format!("{:?}", remembered.borrow().insides(method)), format!("{:?}", fresh.insides(method)));
        }
    }

    /// Units are dealt to several runners that pause at random, and one crashes and has its unfinished units redone.
    #[test]
    fn streaming_in_any_order_equals_running_at_once(link in small_link(), choices in prop::collection::vec(0..3usize, 40)) {
        let mut choices = choices.into_iter().chain(0..3).cycle();
        let mut queues = [(); 3].map(|()| Vec::new());
        Results::new(link.plan.clone()).work().units.for_each(|unit| queues[choices.next().unwrap()].push(unit));
        let start = |units: &Vec<_>| {
            let mut runner = Runner::new(link.plan.clone());
            runner.enqueue(units.iter().copied());
            runner
        };
        let mut runners = queues.each_ref().map(start);
        let mut results = Results::new(link.plan.clone());
        for turn in 0.. {
            let worker = choices.next().unwrap();
            if turn == 5 {
                runners[worker] = start(&queues[worker]);
            }
            for report in runners[worker].advance(|| choices.next() == Some(0)) {
                queues[worker].retain(|unit| !(report.finished && *unit == report.unit));
                results.add(report);
            }
            if runners.iter().all(Runner::is_idle) {
                break;
            }
        }
        let at_once = Results::compute(link.plan.clone());
        prop_assert!(results.is_complete());
        prop_assert_eq!(export::Format::Json.write(&results, "").unwrap(), export::Format::Json.write(&at_once, "").unwrap());
        let method = link.plan.methods()[0];
        prop_assert_eq!(format!("{:?}", results.insides(method)), format!("{:?}", at_once.insides(method)));
    }
}
