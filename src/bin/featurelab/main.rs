//! The command `featurelab`: it trains natively what a *link* (a URL of the web page) asks for, and writes the same CSV
//! or JSON that the page exports.

mod output;

use std::io;
use std::num::NonZero;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use featurelab::content::divergences;
use featurelab::experiment::Results;
use featurelab::experiment::export::Format;
use featurelab::link::{self, Link, navigation};
use indicatif::{ProgressBar, ProgressStyle};

use self::output::Output;

/// The resolution of the progress bar.
const PROGRESS_TICKS: u64 = 1000;

/// Trains what a link of Feature Learning Lab asks for, and writes the page's CSV or JSON.
#[derive(Parser)]
#[command(version, after_help = "Example: featurelab '#/lines?preset=chen-2&x=tau:0.003:1:11:log' > tau.csv")]
struct Arguments {
    /// A whole address, or its part from the #. Quote it: shells take # and & for themselves
    link: String,
    /// What to write
    #[arg(short, long, value_enum, default_value = "csv", ignore_case = true)]
    format: Format,
    /// A file to write, or - for standard output
    #[arg(short, long, default_value = "-")]
    output: PathBuf,
    /// How many cores to use [default: all]
    #[arg(short = 'j', long)]
    threads: Option<NonZero<usize>>,
}

fn main() -> ExitCode {
    match run(&Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("{message}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: &Arguments) -> Result<(), String> {
    let link = read_link(&arguments.link)?;

    // The format and the output path are checked before the training, which may take hours.
    let format = arguments.format;
    let mut results = Results::new(link.plan.clone());
    format.check(&results)?;
    let cannot_write = |error| format!("Cannot write {}: {error}", output::name(&arguments.output));
    let output = Output::open(&arguments.output).map_err(cannot_write)?;

    train(&mut results, arguments.threads);
    for remark in divergences(&results) {
        eprintln!("{remark}");
    }

    // JSON records the URL that reproduces it, without any presentation mode. The file is made in parts to save memory.
    let address = format!("{}{}", page_address(&arguments.link), navigation::as_slide(&link));
    let parts = (0..format.parts(&results)).map(|part| format.part(&results, &address, part).map_err(io::Error::other));
    output.write(parts).map_err(cannot_write)
}

/// Parses a URL, and prints a warning for any part that was ignored. Fails if it is invalid or trains nothing.
fn read_link(address: &str) -> Result<Link, String> {
    if address.trim().is_empty() {
        return Err("The link is empty. For the default run, give '#/curves'.".into());
    }
    let parsed = link::parse(address);
    if !parsed.refusals.is_empty() {
        let messages: Vec<String> = parsed.refusals.iter().map(ToString::to_string).collect();
        return Err(messages.join("\n"));
    }
    for warning in &parsed.warnings {
        eprintln!("{warning}");
    }
    let link = Link::clone(&parsed.location.link);
    if link.page.is_text() {
        return Err(format!("The {} page trains nothing.", link.title()));
    }
    Ok(link)
}

/// The `https://host/lab/` of `https://host/lab/#/curves`, or nothing if only `#/curves` was given.
fn page_address(address: &str) -> &str {
    let page = address.split(['#', '?']).next().unwrap_or_default();
    if page.contains("://") { page.trim() } else { "" }
}

/// Trains everything, with a progress bar if standard error is a terminal.
fn train(results: &mut Results, threads: Option<NonZero<usize>>) {
    let cores = std::thread::available_parallelism().ok();
    let threads = threads.or(cores).map_or(1, NonZero::get);
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%, {eta} left").expect("the template is valid");
    let bar = ProgressBar::new(PROGRESS_TICKS).with_style(style);
    results.finish_on(threads, |fraction| bar.set_position((fraction * PROGRESS_TICKS as f64) as u64));
    bar.finish_and_clear();
}
