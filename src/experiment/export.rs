//! Results as CSV and JSON. `docs/exports.md` gives the formats.
//!
//! Every format holds one table with one metric in each row, under columns such as `method,step,metric,mean,sd`. A file
//! is made in parts of a few thousand rows, so that the command never holds all of it and the page can go on drawing
//! between them.
//!
//! A *record* is the measurement at one step of training, and a *run* is one repeat with its own random draws. A *plan*
//! is the experiment. It is either a *sweep*, a grid of settings whose *cells* each have one record at the end of
//! training, or *curves*, which have one cell and many records.

use std::io::{self, Write};
use std::ops::Range;

use serde::Serialize;
use serde_json::{Map, Value as Json, json};

use super::method::Method;
use super::params::{Key, Per, Value};
use super::run::{Plan, Results};
use crate::common::Metric;
use crate::text::count;

/// Whole numbers up to this are written as integers. It is below 2⁵³, so JavaScript reads them exactly.
const MAX_JSON_INTEGER: f64 = 1e15;
/// Few enough that the page writes a part without a visible pause.
const ROWS_PER_PART: usize = 8000;
/// The most rows in a file of each run's own values, which is then about a gigabyte.
const MAX_RUN_ROWS: u64 = 25_000_000;

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Format {
    /// Means and spreads over the runs.
    Csv,
    /// The same, with all that is needed to repeat the experiment.
    Json,
    /// Each run's own values, as CSV.
    Runs,
}

impl Format {
    /// Refuses a file that these results cannot give, even before they are trained.
    pub fn check(self, results: &Results) -> Result<(), String> {
        if self != Self::Runs {
            return Ok(());
        }
        let rows = ExportTable::new(results, self).run_rows();
        if rows > MAX_RUN_ROWS {
            return Err(format!(
                "Each run's own values would fill {} rows, and the limit is {}. Ask for fewer runs or cells.",
                count(rows),
                count(MAX_RUN_ROWS)
            ));
        }
        if !results.keeps_runs() {
            return Err(
                "These settings give too many values to keep each run's own. Ask for fewer runs or cells.".into()
            );
        }
        Ok(())
    }

    /// The whole file. `link` is the URL that repeats the experiment, which only JSON includes.
    pub fn write(self, results: &Results, link: &str) -> Result<Vec<u8>, String> {
        let mut file = Vec::new();
        for part in 0..self.parts(results) {
            file.extend(self.part(results, link, part)?);
        }
        Ok(file)
    }

    /// How many parts the file has.
    pub fn parts(self, results: &Results) -> usize {
        let table = ExportTable::new(results, self);
        table.groups().div_ceil(table.groups_per_part())
    }

    /// One part of the file, counting from 0.
    pub fn part(self, results: &Results, link: &str, part: usize) -> Result<Vec<u8>, String> {
        self.check(results)?;
        let table = ExportTable::new(results, self);
        let first = part * table.groups_per_part();
        let groups = first..table.groups().min(first + table.groups_per_part());
        let mut bytes = Vec::new();
        let written = match self {
            Self::Csv | Self::Runs => table.write_csv(groups, &mut bytes),
            Self::Json => table.write_json(groups, link, &mut bytes),
        };
        written.map_err(|error| error.to_string())?;
        Ok(bytes)
    }
}

/// One field of a row.
#[derive(Clone, Copy, Serialize)]
#[serde(untagged)]
enum RowField<'a> {
    Name(&'a str),
    Setting(&'a Json),
    Run(usize),
    Measured(Option<f32>),
}

impl RowField<'_> {
    /// A metric's value, which is left empty unless it is finite.
    fn measured(number: f32) -> Self {
        Self::Measured(number.is_finite().then_some(number))
    }
}

/// The rows of one method in one cell of a sweep, or at one recorded step of curves.
struct RowGroup {
    method: Method,
    cell: usize,
    record: usize,
    /// The cell's swept values, or the step.
    coordinates: Vec<Json>,
}

/// The table that every format holds, as a sequence of [`RowGroup`]s.
struct ExportTable<'a> {
    results: &'a Results,
    plan: &'a Plan,
    /// Whether each run has rows of its own, in place of means and spreads.
    by_run: bool,
    /// The exported metrics, with their names.
    metrics: Vec<(Metric, String)>,
}

impl<'a> ExportTable<'a> {
    fn new(results: &'a Results, format: Format) -> Self {
        let plan = results.plan();
        // Every cell has the same metrics.
        let metrics = plan.cell(0).model.public_metrics();
        let metrics = metrics.into_iter().map(|metric| (metric, metric.to_string())).collect();
        Self { results, plan, by_run: format == Format::Runs, metrics }
    }

    /// How many rows each run's own values fill. Cells that were trained as one still have rows of their own.
    fn run_rows(&self) -> u64 {
        let rows_per_run = self.plan.methods().len() * self.results.steps().len() * self.metrics.len();
        self.plan.total_runs() * rows_per_run as u64
    }

    fn groups_per_method(&self) -> usize {
        self.plan.cells() * self.results.steps().len()
    }

    fn groups(&self) -> usize {
        self.plan.methods().len() * self.groups_per_method()
    }

    fn groups_per_part(&self) -> usize {
        let rows_per_metric = if self.by_run { self.plan.max_runs() as usize } else { 1 };
        ROWS_PER_PART.div_ceil(self.metrics.len() * rows_per_metric)
    }

    fn group(&self, number: usize) -> RowGroup {
        let method = self.plan.methods()[number / self.groups_per_method()];
        let index = number % self.groups_per_method();
        match self.plan.sweep() {
            Some(sweep) => {
                let coordinates = sweep.values(index).map(|(_, value)| to_json(&value)).collect();
                RowGroup { method, cell: index, record: 0, coordinates }
            }
            None => RowGroup { method, cell: 0, record: index, coordinates: vec![json!(self.results.steps()[index])] },
        }
    }

    fn columns(&self) -> Vec<&'static str> {
        let mut columns = vec!["method"];
        match self.plan.sweep() {
            Some(sweep) => columns.extend(sweep.keys().into_iter().map(Key::id)),
            None => columns.push("step"),
        }
        columns.extend(if self.by_run { ["run", "metric", "value"] } else { ["metric", "mean", "sd"] });
        columns
    }

    fn for_each_row(
        &self,
        groups: Range<usize>,
        mut write: impl FnMut(&[RowField]) -> io::Result<()>,
    ) -> io::Result<()> {
        for number in groups {
            let RowGroup { method, cell, record, coordinates } = self.group(number);
            let mut row = vec![RowField::Name(method.id())];
            row.extend(coordinates.iter().map(RowField::Setting));
            let shared_fields = row.len();
            let mut write_ending_in = |last_fields: [_; 3]| {
                row.truncate(shared_fields);
                row.extend(last_fields);
                write(&row)
            };
            for (metric, name) in &self.metrics {
                if self.by_run {
                    let values = self.results.each_run(cell, method, record, *metric).unwrap_or_default();
                    for (run, value) in (1..).zip(values) {
                        write_ending_in([RowField::Run(run), RowField::Name(name), RowField::measured(value)])?;
                    }
                } else {
                    let summary = self.results.summary(cell, method, record, *metric);
                    let mean = summary.map_or(f32::NAN, |summary| summary.mean as f32);
                    let sd = summary.map_or(f32::NAN, |summary| summary.sd as f32);
                    write_ending_in([RowField::Name(name), RowField::measured(mean), RowField::measured(sd)])?;
                }
            }
        }
        Ok(())
    }

    fn write_csv(&self, groups: Range<usize>, bytes: &mut Vec<u8>) -> io::Result<()> {
        let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(bytes);
        if groups.start == 0 {
            writer.write_record(self.columns())?;
        }
        self.for_each_row(groups, |row| Ok(writer.serialize(row)?))?;
        writer.flush()
    }

    /// The file is one object whose last field, `rows`, runs through all the parts. The first part opens both, and
    /// the last closes them.
    fn write_json(&self, groups: Range<usize>, link: &str, bytes: &mut Vec<u8>) -> io::Result<()> {
        let is_first_part = groups.start == 0;
        let is_last_part = groups.end == self.groups();
        if is_first_part {
            write!(bytes, "{{")?;
            write!(bytes, r#""version":{},"#, json!(env!("CARGO_PKG_VERSION")))?;
            write!(bytes, r#""link":{},"#, json!(link))?;
            write!(bytes, r#""settings":{},"#, self.settings())?;
            write!(bytes, r#""diverged":[{}],"#, self.divergences().join(","))?;
            write!(bytes, r#""columns":{},"#, json!(self.columns()))?;
            write!(bytes, r#""rows":["#)?;
        }
        let mut follows_a_row = !is_first_part;
        self.for_each_row(groups, |row| {
            if follows_a_row {
                bytes.push(b',');
            }
            follows_a_row = true;
            Ok(serde_json::to_writer(&mut *bytes, row)?)
        })?;
        if is_last_part {
            write!(bytes, "]}}")?;
        }
        Ok(())
    }

    /// Every parameter that the dataset has, with `x`, `y` and `panels` in place of the swept ones.
    fn settings(&self) -> Json {
        let values = self.plan.values();
        let mut settings = Map::new();
        for &key in Key::ALL {
            if values.fits_data(key) {
                settings.insert(key.id().into(), to_json(&values.get(key)));
            }
        }
        if let Some(sweep) = self.plan.sweep() {
            for key in sweep.keys() {
                settings.remove(key.id());
            }
            settings.insert("x".into(), json!(sweep.x.to_string()));
            if let Some(y) = &sweep.y {
                settings.insert("y".into(), json!(y.to_string()));
            }
            if let Some(panels) = &sweep.panels {
                settings.insert("panels".into(), json!(panels.to_string()));
            }
        }
        Json::Object(settings)
    }

    /// A JSON object for each method and cell in which a run diverged. They are kept as text, which takes far less
    /// memory, since every cell of a large heatmap may have one.
    fn divergences(&self) -> Vec<String> {
        let mut objects = Vec::new();
        for &method in self.plan.methods() {
            for cell in 0..self.plan.cells() {
                let Some(divergence) = self.results.divergence(cell, method) else { continue };
                let swept: Map<String, Json> = match self.plan.sweep() {
                    Some(sweep) => sweep.values(cell).map(|(key, value)| (key.id().into(), to_json(&value))).collect(),
                    None => Map::new(),
                };
                let object =
                    json!({ "method": method.id(), "cell": swept, "step": divergence.step, "runs": divergence.runs });
                objects.push(object.to_string());
            }
        }
        objects
    }
}

/// A parameter's value: a number or a list where it is one, and otherwise its text in a URL, such as `1/d` or `all`.
fn to_json(value: &Value) -> Json {
    match value {
        Value::Number(number, Per::One) if number.fract() == 0.0 && *number <= MAX_JSON_INTEGER => {
            json!(*number as u64)
        }
        Value::Number(number, Per::One) if number.is_finite() => json!(number),
        Value::Frequencies(frequencies) => json!(frequencies),
        Value::Methods(methods) => methods.iter().map(|method| method.id()).collect(),
        Value::Number(..) | Value::Choice(_) => json!(value.to_string()),
    }
}
