//! The table of the theorems' claims, tested on the run.

use yew::prelude::*;

use super::parts::typeset;
use crate::experiment::theory::{Claim, Finding, Verdict};
use crate::experiment::{Paper, Use};
use crate::plot::Picture;

pub const TITLE: &str = "What the papers claim, and what this run shows";

pub fn view(picture: &Picture) -> Html {
    let findings = Claim::test_all(&picture.results.borrow(), picture.record());
    if findings.is_empty() {
        return html! { <p class="caption">{ "Neither paper has a theorem about these methods on this data." }</p> };
    }
    let paper = if picture.link.settings().has(Use::FeatureNoise) { Paper::OhYun } else { Paper::Chen };
    let scope = match picture.link.plan.sweep() {
        Some(_) => "Each cell is tested, and the map agrees if nine in ten of those with a prediction do.".into(),
        None => format!("Tested at step {}, on the mean over runs.", picture.step()),
    };
    let row = |(claim, finding): (&Claim, Finding)| {
        let (class, verdict) = match finding.verdict {
            Verdict::Agrees => ("agrees", "✓ Agrees"),
            Verdict::Fails => ("fails", "✗ Differs"),
            Verdict::Silent => ("", "No prediction"),
            Verdict::Pending => ("", "…"),
        };
        html! {
            <tr>
                <th scope="row">
                    <span>{ claim.sentence }</span>
                    <p class="help">{ claim.source }{ ". " }{ typeset(claim.rule) }</p>
                </th>
                <td data-label="Predicted">{ finding.predicted }</td>
                <td data-label="Run">{ finding.measured }</td>
                <td {class}>{ verdict }</td>
            </tr>
        }
    };
    html! {
        <>
            <div class="scroller" tabindex="0" role="group" aria-label="Claims">
                <table class="claims">
                    <thead>
                        <tr>
                            for heading in [paper.name(), "Predicted", "This run", "Verdict"] {
                                <th scope="col">{ heading }</th>
                            }
                        </tr>
                    </thead>
                    <tbody>{ for findings.into_iter().map(row) }</tbody>
                </table>
            </div>
            <p class="caption">
                { scope }
                { " The theorems are asymptotic, so the tolerances and constants in the rules are this project's." }
            </p>
        </>
    }
}
