//! Results as CSV and JSON. `docs/exports.md` gives the formats.

use std::ops::Range;

use serde::Serialize;
use serde_json::{Map, json};

use super::params::{Key, Per, Value};
use super::run::Results;
use crate::common::Metric;

const ROWS_PER_PART: usize = 8000;
const JSON_END: &[u8] = b"]}";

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
        let parts: Result<Vec<_>, _> = (0..self.parts(results)).map(|part| self.part(results, link, part)).collect();
        Ok(parts?.concat())
    }

    /// How many parts it has, each of which is quick to write.
    pub fn parts(self, results: &Results) -> usize {
        let table = Table::new(results, self);
        table.places().div_ceil(table.places_per_part())
    }

    /// One of those.
    pub fn part(self, results: &Results, link: &str, part: usize) -> Result<Vec<u8>, String> {
        self.check(results)?;
        let table = Table::new(results, self);
        let places = part * table.places_per_part()..table.places().min((part + 1) * table.places_per_part());
        match self {
            Self::Csv | Self::Runs => table.csv(places).map_err(|error| error.to_string()),
            Self::Json => table.json(places, link).map_err(|error| error.to_string()),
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
}

impl<'a> Table<'a> {
    fn new(results: &'a Results, format: Format) -> Self {
        let metrics =
            results.plan().cell(0).model.public_metrics().into_iter().map(|metric| (metric, metric.to_string()));
        Self { results, by_run: format == Format::Runs, metrics: metrics.collect() }
    }

    /// A place is a method with a cell or a record.
    fn places(&self) -> usize {
        self.results.plan().methods().len() * self.results.plan().cells() * self.results.steps().len()
    }

    fn places_per_part(&self) -> usize {
        let runs = if self.by_run { self.results.plan().most_runs() as usize } else { 1 };
        ROWS_PER_PART.div_ceil(self.metrics.len() * runs)
    }

    fn columns(&self) -> Vec<&'static str> {
        let place =
            self.results.plan().sweep().map_or(vec!["step"], |sweep| sweep.keys().into_iter().map(Key::id).collect());
        [&["method"][..], &place, if self.by_run { &["run", "metric", "value"] } else { &["metric", "mean", "sd"] }]
            .concat()
    }

    fn for_each_row<E>(&self, places: Range<usize>, mut write: impl FnMut(&[Entry]) -> Result<(), E>) -> Result<(), E> {
        let (results, plan) = (self.results, self.results.plan());
        let (per_method, measured) =
            (self.places() / plan.methods().len(), |number: f32| Entry::Measured(number.is_finite().then_some(number)));
        for place in places {
            let (method, index) = (plan.methods()[place / per_method], place % per_method);
            let (cell, record, settings) = match plan.sweep() {
                Some(sweep) => (index, 0, sweep.values(index).map(|(_, value)| setting(&value)).collect()),
                None => (0, index, vec![json!(results.steps()[index])]),
            };
            let mut row =
                Vec::from_iter([Entry::Name(method.id())].into_iter().chain(settings.iter().map(Entry::Setting)));
            let mut end_with = |end: [_; 3]| {
                row.truncate(1 + settings.len());
                row.extend(end);
                write(&row)
            };
            for (metric, name) in &self.metrics {
                if self.by_run {
                    let mut runs = results.each_run(cell, method, record, *metric).into_iter().flatten().zip(1..);
                    runs.try_for_each(|(value, run)| end_with([Entry::Run(run), Entry::Name(name), measured(value)]))?;
                } else {
                    let [mean, sd] =
                        results.summary(cell, method, record, *metric).map_or([f64::NAN; 2], |s| [s.mean, s.sd]);
                    end_with([Entry::Name(name), measured(mean as f32), measured(sd as f32)])?;
                }
            }
        }
        Ok(())
    }

    fn csv(&self, places: Range<usize>) -> csv::Result<Vec<u8>> {
        let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
        if places.start == 0 {
            writer.write_record(self.columns())?;
        }
        self.for_each_row(places, |row| writer.serialize(row))?;
        Ok(writer.into_inner().map_err(csv::IntoInnerError::into_error)?)
    }

    fn json(&self, places: Range<usize>, link: &str) -> serde_json::Result<Vec<u8>> {
        let mut bytes = if places.start == 0 { opening(self.results, link, self.columns())? } else { Vec::new() };
        self.for_each_row(places.clone(), |row| serde_json::to_writer(&mut bytes, row).map(|()| bytes.push(b',')))?;
        if places.end == self.places() {
            bytes.pop();
            bytes.extend(JSON_END);
        }
        Ok(bytes)
    }
}

/// The JSON up to its first row, with all that is needed to repeat the run.
fn opening(results: &Results, link: &str, columns: Vec<&'static str>) -> serde_json::Result<Vec<u8>> {
    #[derive(Serialize)]
    struct Document<'a> {
        version: &'static str,
        link: &'a str,
        settings: Map<String, serde_json::Value>,
        diverged: Vec<serde_json::Value>,
        columns: Vec<&'static str>,
        rows: [u8; 0],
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
    let (version, diverged) = (env!("CARGO_PKG_VERSION"), diverged.collect());
    let mut bytes = serde_json::to_vec(&Document { version, link, settings, diverged, columns, rows: [] })?;
    bytes.truncate(bytes.len() - JSON_END.len());
    Ok(bytes)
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
