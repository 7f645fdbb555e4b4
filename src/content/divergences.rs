//! Runs that diverged, in words.

use crate::experiment::Results;
use crate::text::count;

/// A sentence for each method that did.
pub fn divergences(results: &Results) -> Vec<String> {
    let plan = results.plan();
    let describe = |&method| {
        let found = Vec::from_iter((0..plan.cells()).filter_map(|cell| results.divergence(cell, method)));
        let (name, step) = (plan.method_name(method), count(found.iter().map(|found| found.step).min()?.into()));
        Some(match (plan.sweep(), plan.values().runs) {
            (Some(_), _) => format!(
                "{name} diverged in {} of {} cells, first at step {step}. They are crossed out.",
                found.len(),
                plan.cells()
            ),
            (None, 1) => format!("{name} diverged at step {step}: its outputs grew too large to compute."),
            (None, runs) => format!(
                "{name} diverged in {} of {runs} runs, first at step {step}, where its mean ends.",
                found[0].runs
            ),
        })
    };
    plan.methods().iter().filter(|_| results.has_diverged()).filter_map(describe).collect()
}
