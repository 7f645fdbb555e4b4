//! Results as CSV and JSON. `docs/exports.md` gives the formats.

use serde::Serialize;
use serde_json::{Map, json};

use super::params::{Key, Per, Value};
use super::run::Results;
use crate::common::Metric;

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Format {
    /// Means and spreads over the runs.
    Csv,
    /// The same, with all that is needed to repeat the run.
    Json,
    /// Each run's own values, as CSV.
    Runs,
}

impl Format {
    /// Refuses a file that these results cannot give, even before they are trained.
    pub fn check(self, results: &Results) -> Result<(), String> {
        match self == Self::Runs && !results.keeps_runs() {
            true => {
                Err("These settings give too many values to keep each run's own. Ask for fewer runs or cells.".into())
            }
            false => Ok(()),
        }
    }

    /// The file. `link` is the results' whole address.
    pub fn write(self, results: &Results, link: &str) -> Result<Vec<u8>, String> {
        self.check(results)?;
        match self {
            Self::Csv => csv(results).map_err(|error| error.to_string()),
            Self::Json => json(results, link).map_err(|error| error.to_string()),
            Self::Runs => Table { by_run: true, ..Table::new(results) }.csv().map_err(|error| error.to_string()),
        }
    }
}

/// One entry of the table that every format holds.
#[derive(Clone, Copy, Serialize)]
#[serde(untagged)]
enum Entry<'a> {
    Name(&'a str),
    Setting(&'a serde_json::Value),
    Run(usize),
    Measured(Option<f32>),
}

/// Every metric, one value a row.
struct Table<'a> {
    results: &'a Results,
    /// Whether each run has rows of its own, in place of means and spreads.
    by_run: bool,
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
        Self { results, by_run: false, metrics: metrics.collect(), places }
    }

    fn columns(&self) -> Vec<&'static str> {
        let place =
            self.results.plan().sweep().map_or(vec!["step"], |sweep| sweep.keys().into_iter().map(Key::id).collect());
        [&["method"][..], &place, if self.by_run { &["run", "metric", "value"] } else { &["metric", "mean", "sd"] }]
            .concat()
    }

    fn rows(&self) -> impl Iterator<Item = Vec<Entry<'_>>> {
        let methods = self.results.plan().methods().iter();
        let places = methods.flat_map(|&method| self.places.iter().map(move |place| (method, place)));
        places.flat_map(move |(method, (cell, record, place))| {
            self.metrics.iter().flat_map(move |(metric, name)| {
                let measured = |number: f32| Entry::Measured(number.is_finite().then_some(number));
                let ends = if self.by_run {
                    let runs = self.results.each_run(*cell, method, *record, *metric).into_iter().flatten().enumerate();
                    runs.map(|(run, value)| [Entry::Run(run + 1), Entry::Name(name), measured(value)]).collect()
                } else {
                    let [mean, sd] =
                        self.results.summary(*cell, method, *record, *metric).map_or([f64::NAN; 2], |s| [s.mean, s.sd]);
                    vec![[Entry::Name(name), measured(mean as f32), measured(sd as f32)]]
                };
                ends.into_iter().map(move |end| {
                    [Entry::Name(method.id())].into_iter().chain(place.iter().map(Entry::Setting)).chain(end).collect()
                })
            })
        })
    }

    fn csv(&self) -> csv::Result<Vec<u8>> {
        let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
        writer.write_record(self.columns())?;
        self.rows().try_for_each(|row| writer.serialize(row))?;
        Ok(writer.into_inner().map_err(csv::IntoInnerError::into_error)?)
    }
}

impl Serialize for Table<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.rows())
    }
}

/// The table as CSV.
pub fn csv(results: &Results) -> csv::Result<Vec<u8>> {
    Table::new(results).csv()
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
        settings
            .extend(["x", "y"].into_iter().zip(sweep.axes()).map(|(key, axis)| (key.into(), json!(axis.to_string()))));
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
