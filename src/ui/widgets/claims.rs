//! The table of the theorems' claims, tested on the run.

use yew::prelude::*;

use super::context::Act;
use super::parts::{jump, typeset};
use crate::content::{Cause, Paper, cell_name};
use crate::experiment::DataKind;
use crate::experiment::theory::{AGREEING_SHARE, Check, FAR, Finding, Verdict};
use crate::figures::Scene;
use crate::link::Link;
use crate::text::percent;
use crate::ui::state::Action;

pub const TITLE: &str = "What the papers claim, and what this run shows";

pub fn view(scene: &Scene, act: &Act) -> Html {
    let findings = Finding::all(&scene.results.borrow(), scene.record());
    if findings.is_empty() {
        return html! { <p class="caption">{ "Neither paper has a theorem about these methods on this data." }</p> };
    }
    let paper = match scene.link.values().data {
        DataKind::FeatureNoise => Paper::OhYun,
        DataKind::SignalNoise | DataKind::Photos => Paper::Chen,
    };
    let scope = match scene.link.plan.sweep() {
        Some(_) => format!(
            "Each setting of the sweep is a cell, and a claim agrees if {} of them do. Where some cells have the signal that a claim asks for, only those count.",
            percent(AGREEING_SHARE)
        ),
        None => "Claims are judged at the end of training, on the mean over runs.".into(),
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
                    <tbody>{ for findings.iter().map(|finding| row(finding, &scene.link, act)) }</tbody>
                </table>
            </div>
            <p class="caption">
                { scope }
                { format!(" Outside its assumptions a theorem predicts nothing. The papers leave their constants open, so \
                    the tolerances are this project's: in an assumption, ≪ asks for a factor of {FAR}, and ≈ allows that factor.") }
            </p>
        </>
    }
}

fn row(finding: &Finding, link: &Link, act: &Act) -> Html {
    let verdict = match finding.verdict {
        Verdict::Agrees => "✓ Agrees",
        Verdict::Differs => "✗ Differs",
        Verdict::Outside => "Outside its assumptions",
        Verdict::Pending => "Not yet judged",
    };
    let place = link.plan.sweep().map(|sweep| format!(" at {}", cell_name(sweep, finding.cell)));
    let cause = link.cause(finding).filter(|_| finding.verdict == Verdict::Outside);
    let (failures, count) = (finding.failures().count(), finding.checks.len());
    html! {
        <tr data-verdict={finding.verdict.id()}>
            <th scope="row">
                <span>{ finding.sentence(&link.plan) }</span>
                { cause.map(|cause| why(&cause, place.as_deref().unwrap_or(" here"), act)) }
                <details class="help">
                    <summary>
                        { format!("{}: {} of {count} assumptions hold", finding.claim.source, count - failures) }
                        if place.is_some() { { " in one cell" } }
                    </summary>
                    <p>
                        { format!("The conclusion counts as seen if {}", finding.claim.rule()) }
                        { place.map(|place| format!(" These are the assumptions{place}.")) }
                    </p>
                    <ul class="assumptions">{ for finding.checks.iter().map(assumption) }</ul>
                </details>
            </th>
            <td data-label="Predicted">{ &finding.predicted }</td>
            <td data-label="Run">{ &finding.measured }</td>
            <td class="verdict">{ verdict }</td>
        </tr>
    }
}

fn why(Cause { check, is_strained, example: [label, href] }: &Cause, place: &str, act: &Act) -> Html {
    let start = if *is_strained { "Your changes most strain its assumption of" } else { "It assumes" };
    html! {
        <p class="why">
            { format!("{start} {}, ", check.assumption.name) }
            <span class="relation">{ typeset(&check.assumption.formula()) }</span>
            { format!(", which{place} is {}. ", check.sides()) }
            { jump(act, label, (*href).into(), Action::Visit) }
        </p>
    }
}

fn assumption(check: &Check) -> Html {
    html! {
        <li class={(!check.holds()).then_some("failed")}>
            <span>{ check.assumption.name }</span>
            <span class="relation">{ typeset(&check.assumption.formula()) }</span>
            <span>{ check.sides() }</span>
            <span>{ check.outcome() }</span>
        </li>
    }
}
