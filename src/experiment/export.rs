//! Results as CSV and JSON. `docs/exports.md` gives the formats.

use serde::Serialize;
use serde_json::{Map, json};

use super::params::{Key, Per, Value};
use super::run::Results;
use crate::common::Metric;

/// One entry of the table that both formats hold.
#[derive(Clone, Copy, Serialize)]
#[serde(untagged)]
enum Entry<'a> {
    Name(&'a str),
    Setting(&'a serde_json::Value),
    Measured(Option<f32>),
}

/// Every metric, one value a row.
struct Table<'a> {
    results: &'a Results,
    metrics: Vec<(Metric, String)>,
    /// Each cell and record, with the step or the swept values that name it.
    places: Vec<(usize, usize, Vec<serde_json::Value>)>,
}

impl<'a> Table<'a> {
    fn new(results: &'a Results) -> Self {
        let plan = results.plan();
        let places = match plan.sweep() {
            Some(sweep) => (0..plan.cells())
                .map(|cell| (cell, 0, sweep.values(cell).map(|(_, value)| setting(&value)).collect()))
                .collect(),
            None => results.steps().iter().enumerate().map(|(record, step)| (0, record, vec![json!(step)])).collect(),
        };
        let metrics = plan.cell(0).model.public_metrics().into_iter().map(|metric| (metric, metric.to_string()));
        Self { results, metrics: metrics.collect(), places }
    }

    fn columns(&self) -> Vec<&'static str> {
        let place =
            self.results.plan().sweep().map_or(vec!["step"], |sweep| sweep.keys().into_iter().map(Key::id).collect());
        [&["method"], &place[..], &["metric", "mean", "sd"]].concat()
    }

    fn rows(&self) -> impl Iterator<Item = Vec<Entry<'_>>> {
        let methods = self.results.plan().methods().iter();
        let places = methods.flat_map(|&method| self.places.iter().map(move |place| (method, place)));
        places.flat_map(move |(method, (cell, record, place))| {
            self.metrics.iter().map(move |(metric, name)| {
                let numbers =
                    self.results.summary(*cell, method, *record, *metric).map_or([f64::NAN; 2], |s| [s.mean, s.sd]);
                let numbers =
                    numbers.map(|number| Entry::Measured(Some(number as f32).filter(|number| number.is_finite())));
                let place = place.iter().map(Entry::Setting);
                [Entry::Name(method.id())].into_iter().chain(place).chain([Entry::Name(name)]).chain(numbers).collect()
            })
        })
    }
}

impl Serialize for Table<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.rows())
    }
}

/// The table as CSV.
pub fn csv(results: &Results) -> csv::Result<Vec<u8>> {
    let table = Table::new(results);
    let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
    writer.write_record(table.columns())?;
    table.rows().try_for_each(|row| writer.serialize(row))?;
    Ok(writer.into_inner().map_err(csv::IntoInnerError::into_error)?)
}

/// The table as JSON, with all that is needed to repeat the run. `link` is its whole address.
pub fn json(results: &Results, link: &str) -> serde_json::Result<Vec<u8>> {
    #[derive(Serialize)]
    struct Document<'a> {
        version: &'static str,
        link: &'a str,
        settings: Map<String, serde_json::Value>,
        diverged: Vec<serde_json::Value>,
        columns: Vec<&'static str>,
        rows: Table<'a>,
    }

    let plan = results.plan();
    let swept = plan.sweep().map(|sweep| sweep.keys()).unwrap_or_default();
    let fixed = Key::ALL.iter().filter(|key| plan.values().fits_data(**key) && !swept.contains(key));
    let mut settings = Map::from_iter(fixed.map(|&key| (key.id().into(), setting(&plan.values().get(key)))));
    if let Some(sweep) = plan.sweep() {
        settings.extend([("x".into(), json!(sweep.x.to_string())), ("y".into(), json!(sweep.y.to_string()))]);
        settings.extend(sweep.panels.as_ref().map(|panels| ("panels".into(), json!(panels.to_string()))));
    }
    let series = plan.methods().iter().flat_map(|&method| (0..plan.cells()).map(move |cell| (method, cell)));
    let diverged = series.filter_map(|(method, cell)| {
        let divergence = results.divergence(cell, method)?;
        let place = plan.sweep().into_iter().flat_map(|sweep| sweep.values(cell));
        let place = Map::from_iter(place.map(|(key, value)| (key.id().into(), setting(&value))));
        Some(json!({ "method": method.id(), "cell": place, "step": divergence.step, "runs": divergence.runs }))
    });
    let (version, rows) = (env!("CARGO_PKG_VERSION"), Table::new(results));
    serde_json::to_vec(&Document {
        version,
        link,
        settings,
        diverged: diverged.collect(),
        columns: rows.columns(),
        rows,
    })
}

fn setting(value: &Value) -> serde_json::Value {
    match value {
        Value::Number(number, Per::One) if number.fract() == 0.0 && *number <= 1e15 => json!(*number as u64),
        Value::Number(number, Per::One) if number.is_finite() => json!(number),
        Value::Shares(shares) => json!(shares),
        Value::Methods(methods) => methods.iter().map(|method| method.id()).collect(),
        Value::Number(..) | Value::Choice(_) => json!(value.to_string()),
    }
}
