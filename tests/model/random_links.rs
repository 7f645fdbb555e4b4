//! Proptest strategies that make links, for the properties in `properties.rs`.

use featurelab::content::{PRESETS, Step};
use featurelab::experiment::{Key, Method, NumberRange, ParamKind};
use featurelab::link::{Link, parse};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

/// Keys that change what is shown, or how a sweep is split.
const VIEWING_PAIRS: &[&str] = &[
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
    "point=1",
    "blank=none",
    "swap=3,1",
    "text=Two%0Alines",
    "title=%3Cb%3E+50%25+%26amp;+%23.",
];

/// The keys that decide how long a run takes.
const SIZE_KEYS: [Key; 7] = [Key::N, Key::Patches, Key::M, Key::Steps, Key::Runs, Key::TestPoints, Key::Batch];

/// Any allowed number: an end of the range, or one of any size between.
fn number(key: Key) -> impl Strategy<Value = f64> {
    let NumberRange { min: least, max: most, slider } = key.param().kind.range().unwrap();
    let any_size = (-12.0..most.log10()).prop_map(|power| 10f64.powf(power));
    let round = (1..10_000, -6..9).prop_map(|(digits, power)| f64::from(digits) * 10f64.powi(power));
    let on_slider = (0.0..1.0).prop_map(move |fraction| slider.value_at(fraction));
    let numbers = prop_oneof![1 => Just(least), 1 => Just(most), 2 => any_size, 2 => round, 6 => on_slider];
    numbers.prop_map(move |number| {
        let number = if key.param().kind.is_integer() { number.round() } else { number };
        number.clamp(least, most)
    })
}

/// `key=value`, with any allowed value.
fn pair(key: Key) -> BoxedStrategy<String> {
    let value = match key.param().kind {
        ParamKind::Choice(names) => select(names).prop_map(str::to_owned).boxed(),
        ParamKind::Methods => {
            let ids: Vec<_> = Method::ALL.iter().map(|method| method.id()).collect();
            subsequence(ids, 1..=3).prop_shuffle().prop_map(|ids| ids.join(",")).boxed()
        }
        ParamKind::Frequencies => "[1-9](,[0-9](\\.5)?){0,3}".boxed(),
        ParamKind::Scaled(..) => {
            let divisor = select(&["", "", "/d", "/sqrt(d)"][..]);
            (number(key), divisor).prop_map(|(number, divisor)| format!("{number}{divisor}")).boxed()
        }
        _ => number(key).prop_map(|number| number.to_string()).boxed(),
    };
    value.prop_map(move |value| format!("{}={value}", key.id())).boxed()
}

/// A query that sets up to half of these keys.
fn query(keys: Vec<Key>) -> impl Strategy<Value = String> {
    let most = keys.len() / 2;
    subsequence(keys, 0..=most)
        .prop_flat_map(|keys| keys.into_iter().map(pair).collect::<Vec<_>>())
        .prop_map(|pairs| pairs.join("&"))
}

/// The range of a sweep's axis, such as `eta:0.1:2:5:log`.
fn axis() -> impl Strategy<Value = String> {
    let numeric_keys: Vec<_> = Key::ALL.iter().copied().filter(|key| key.param().kind.range().is_some()).collect();
    select(numeric_keys)
        .prop_flat_map(|key| (Just(key.id()), number(key), number(key), 1..9, "(:log)?"))
        .prop_map(|(key, from, to, count, log)| format!("{key}:{from}:{to}:{count}{log}"))
}

/// The text of a link to any page. Each value is allowed, but together they may break a rule.
pub fn any_link() -> impl Strategy<Value = String> {
    let mut pages: Vec<String> = ["curves", "lines", "heatmaps", "papers", "method"].map(String::from).into();
    pages.extend(Step::all().iter().map(|step| format!("tour/{}", step.id)));
    let presets: Vec<_> = PRESETS.iter().map(|preset| preset.id).collect();
    let viewing = subsequence(VIEWING_PAIRS, 0..4);
    (select(pages), select(presets), query(Key::ALL.into()), "[xyz]", axis(), viewing).prop_map(
        |(page, preset, query, axis_name, axis, viewing)| {
            format!("#/{page}?preset={preset}&{query}&{axis_name}={axis}&{}", viewing.join("&"))
        },
    )
}

/// Curves that train in milliseconds, with any values for the keys that cost nothing.
pub fn small_link() -> impl Strategy<Value = Link> {
    let free_keys = Key::ALL.iter().copied().filter(|key| !SIZE_KEYS.contains(key)).collect();
    (query(free_keys), 1..70, 2..5, 1..4, 0..40, 1..4, 1..99).prop_map(|(query, n, patches, m, steps, runs, batch)| {
        let sizes = format!("n={n}&patches={patches}&m={m}&steps={steps}&runs={runs}&batch={batch}&test_points=30");
        repaired(&format!("#/curves?{query}&{sizes}"))
    })
}

/// The link that the page falls back on for this text.
pub fn repaired(text: &str) -> Link {
    Link::clone(&parse(text).location.link)
}
