//! The sentences that tell the reader which methods diverged, and when.
//!
//! A *plan* is a validated experiment. If it sweeps a grid of settings, each grid point is a *cell*.

use crate::experiment::{Divergence, Method, Results};
use crate::text::count;

/// A sentence for each method with a run that diverged.
pub fn divergences(results: &Results) -> Vec<String> {
    if !results.has_diverged() {
        return Vec::new();
    }
    results.plan().methods().iter().filter_map(|&method| describe(results, method)).collect()
}

/// One method's sentence, or `None` if none of its runs diverged.
fn describe(results: &Results, method: Method) -> Option<String> {
    let plan = results.plan();
    let by_cell: Vec<Divergence> = (0..plan.cells()).filter_map(|cell| results.divergence(cell, method)).collect();
    let first_step = by_cell.iter().map(|divergence| divergence.step).min()?;
    let step = count(first_step.into());
    let name = plan.method_name(method);
    let runs = plan.values().runs;
    let sentence = if plan.sweep().is_some() {
        let diverged = by_cell.len();
        format!("{name} diverged in {diverged} of {} cells, first at step {step}. They are crossed out.", plan.cells())
    } else if runs == 1 {
        format!("{name} diverged at step {step}: its outputs grew too large to compute.")
    } else {
        // A plan without a sweep has one cell.
        let diverged = by_cell[0].runs;
        format!("{name} diverged in {diverged} of {runs} runs, first at step {step}, where its mean ends.")
    };
    Some(sentence)
}
