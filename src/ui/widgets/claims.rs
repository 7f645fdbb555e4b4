//! The table in the Theorems section, which tests each *claim* (one conclusion of a paper's theorem) on the current
//! run.
//!
//! A *finding* is a claim with its verdict, and a *check* is one of its assumptions, evaluated. A *scene* is results
//! with their *link*, the settings that they were trained at. A *cell* is one setting of a sweep.

use yew::prelude::*;

use super::context::Dispatch;
use super::parts::{jump, typeset};
use crate::content::{DataModelContent, Remedy, cell_name};
use crate::experiment::theory::{AGREEING_FRACTION, Check, FAR, Finding, Verdict};
use crate::figures::Scene;
use crate::link::{Link, failures_since_preset};
use crate::text::{listed, percent};
use crate::ui::state::Action;

pub const TITLE: &str = "What the papers claim, and what this run shows";

pub fn view(scene: &Scene, dispatch: &Dispatch) -> Html {
    let findings = Finding::all(&scene.results.borrow(), scene.record());
    let theorems = DataModelContent::of(scene.link.values().data).theorems;
    let Some(paper) = theorems.filter(|_| !findings.is_empty()) else {
        return html! { <p class="caption">{ "Neither paper has a theorem about these methods on this data." }</p> };
    };
    let scope = match scene.link.plan.sweep() {
        Some(_) => format!(
            "Each setting of the sweep is a cell, and a claim agrees if {} of them do. Where some cells have the signal that a claim asks for, only those count.",
            percent(AGREEING_FRACTION)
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
                    <tbody>{ for findings.iter().map(|finding| row(finding, &scene.link, dispatch)) }</tbody>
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

fn row(finding: &Finding, link: &Link, dispatch: &Dispatch) -> Html {
    let verdict = match finding.verdict {
        Verdict::Agrees => "✓ Agrees",
        Verdict::Differs => "✗ Differs",
        Verdict::Outside => "Outside its assumptions",
        Verdict::Pending => "Not yet judged",
    };
    let place = link.plan.sweep().map(|sweep| cell_name(sweep, finding.cell));
    let assumptions = finding.checks.len();
    let standing = match finding.failures().count() {
        0 => format!("all {assumptions} assumptions hold"),
        1 => format!("1 of {assumptions} assumptions fails"),
        failures => format!("{failures} of {assumptions} assumptions fail"),
    };
    html! {
        <tr data-verdict={finding.verdict.id()}>
            <th scope="row">
                <span>{ finding.sentence(&link.plan) }</span>
                <details class="help">
                    <summary>
                        { format!("{}: {standing}", finding.claim.source) }
                        if place.is_some() { { " in one cell" } }
                    </summary>
                    <p>
                        { format!("The conclusion counts as seen if {}", finding.claim.rule()) }
                        { place.map(|place| format!(" These are the assumptions at {place}.")) }
                    </p>
                    <ul class="assumptions">{ for finding.checks.iter().map(assumption) }</ul>
                </details>
                if finding.verdict == Verdict::Outside { { facts(finding, link, dispatch) } }
            </th>
            <td data-label="Predicted">
                { &finding.predicted }
                if finding.claim.is_about_features() { { " " }<small>{ "error by feature" }</small> }
            </td>
            <td data-label="Run">{ &finding.measured }</td>
            <td class="verdict">{ verdict }</td>
        </tr>
    }
}

/// The explanation under a conclusion that the run does not show. It lists failing assumptions without calling any the
/// cause, and links to a run that does show the conclusion.
fn facts(finding: &Finding, link: &Link, dispatch: &Dispatch) -> Html {
    let place = link.plan.sweep().map_or("here".into(), |sweep| format!("at {}", cell_name(sweep, finding.cell)));
    let changes = failures_since_preset(link, finding);
    // The premise is the assumption that says which case the claim is about, such as a strong signal. It gets a
    // sentence of its own, unless it is listed among the newly broken ones.
    let premise = finding.failed_premise().filter(|premise| !changes.broken.contains(premise));
    let with_numbers =
        |check: &Check| format!("{} ({} is {})", check.assumption.name, check.assumption.formula(), check.sides());

    let mut sentences = String::new();
    if let Some(premise) = &premise {
        sentences += &format!("It is about {}, which is not so {place}. ", with_numbers(premise));
    }
    if !changes.broken.is_empty() {
        let broken = listed(changes.broken.iter().map(with_numbers), "and");
        sentences += &format!("Assumptions that fail {place} and not at the preset: {broken}. ");
    }
    if !changes.worsened.is_empty() {
        let worsened = listed(changes.worsened.iter().map(|check| check.assumption.name), "and");
        sentences += &format!("Assumptions that fail by more {place} than at the preset: {worsened}. ");
    }
    let example = match Remedy::find(link.preset, link.plan.view(), finding.claim) {
        Some(remedy) => {
            sentences += &format!("The preset does not show this conclusion, but does with {}. ", remedy.words);
            jump(dispatch, "See that run", remedy.link(), Action::OpenAside)
        }
        None => jump(dispatch, "See a run that shows it", finding.claim.example.into(), Action::OpenAside),
    };
    html! { <p class="why">{ typeset(&sentences) }{ example }</p> }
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
