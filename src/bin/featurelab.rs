//! Runs any link of the page natively.

use std::io::{ErrorKind, Write};
use std::num::NonZero;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use featurelab::content::divergences;
use featurelab::experiment::Results;
use featurelab::experiment::export::Format;
use featurelab::link::{Link, Page};
use indicatif::{ProgressBar, ProgressStyle};

const BAR_STEPS: f64 = 1000.0;

/// Trains what a link of Feature Learning Lab asks for, and writes the page's CSV or JSON.
#[derive(Parser)]
#[command(version, after_help = "Example: featurelab '#/lines?preset=chen-2&x=tau:0.003:1:11:log' > tau.csv")]
struct Arguments {
    /// A whole address, or its part from the #. Quote it: shells take # and & for themselves
    link: String,
    /// What to write
    #[arg(short, long, value_enum, default_value = "csv", ignore_case = true)]
    format: Format,
    /// A file to write, in place of standard output
    #[arg(short, long)]
    output: Option<PathBuf>,
    /// How many cores to use [default: all]
    #[arg(short = 'j', long)]
    threads: Option<NonZero<usize>>,
}

fn main() -> ExitCode {
    run(Arguments::parse()).map_err(|message| eprintln!("{message}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn run(Arguments { link: address, format, output, threads }: Arguments) -> Result<(), String> {
    if address.trim().is_empty() {
        return Err("The link is empty. For the default run, give '#/curves'.".into());
    }
    let link = Link::parse(&address)
        .map_err(|refused| Vec::from_iter(refused.refusals.iter().map(ToString::to_string)).join("\n"))?;
    if link.page == Page::Method {
        return Err("The Method page trains nothing.".into());
    }
    link.ignored().iter().for_each(|remark| eprintln!("{remark}"));
    let mut results = Results::new(link.plan.clone());
    format.check(&results)?;
    let cannot_write =
        |error| format!("Cannot write {}: {error}", output.as_deref().unwrap_or("the output".as_ref()).display());
    if let Some(path) = &output {
        // Before the training, and without emptying the file.
        std::fs::OpenOptions::new().create(true).append(true).open(path).map_err(cannot_write)?;
    }

    let style =
        ProgressStyle::with_template("{wide_bar} {percent:>3}%, {eta} left").map_err(|error| error.to_string())?;
    let bar = ProgressBar::new(BAR_STEPS as u64).with_style(style);
    let threads = threads.or(std::thread::available_parallelism().ok()).map_or(1, NonZero::get);
    results.finish_on(threads, |share| bar.set_position((BAR_STEPS * share) as u64));
    bar.finish_and_clear();
    divergences(&results).iter().for_each(|remark| eprintln!("{remark}"));

    let page = address.split(['#', '?']).next().filter(|page| page.contains("://")).unwrap_or_default();
    let bytes = format.write(&results, &format!("{}{}", page.trim(), link.as_slide()))?;
    let written =
        output.as_ref().map_or_else(|| std::io::stdout().write_all(&bytes), |path| std::fs::write(path, &bytes));
    written.or_else(|error| if error.kind() == ErrorKind::BrokenPipe { Ok(()) } else { Err(cannot_write(error)) })
}
