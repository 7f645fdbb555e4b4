//! The figure of outputs on mixed images, after Oh and Yun's Figure 2: histograms of each method's output on
//! Fashion-MNIST images of one class, as a growing square of another class is pasted in, as CutMix does. λ is the
//! fraction of the area that is not covered.
//!
//! The *scene* holds the settings and the results so far. Running the networks on the mixes is left to a worker:
//! [`request`] says what to run, and the answer arrives as the scene's `mixed`. An output, or *margin*, is the base
//! class's logit less the pasted class's.

use super::scene::PhotoScene;
use crate::experiment::Method;
use crate::figures::histogram;
use crate::figures::scene::Scene;
use crate::figures::statistics::{mean, standard_deviation};
use crate::photos::{CLASSES, LAMBDAS, MIXES, MixRequest, MixedOutputs, pasted_side};
use crate::plot::{Figure, Scale};
use crate::text::{count, decimals, listed};

/// The methods that Oh and Yun compare.
const PAPERS_METHODS: [Method; 3] = [Method::Erm, Method::Cutout, Method::CutMix];

/// What must be computed for a scene's `mixed`: the outputs on mixed images of the two selected classes, for the
/// networks at the selected step.
pub fn request(scene: &Scene) -> Option<MixRequest> {
    let scene = PhotoScene::new(scene)?;
    Some(MixRequest {
        setup: scene.model.setup,
        seed: scene.settings.seed(0),
        m: scene.model.m,
        classes: scene.link.viewing.pair,
        step: scene.results.borrow().steps()[scene.record()],
        networks: scene.methods().iter().map(|&method| scene.snapshot(method).as_deref().cloned()).collect(),
    })
}

pub fn figure(scene: &PhotoScene) -> Figure {
    // Until the worker answers, the charts are drawn empty.
    let none_yet = MixedOutputs {
        classes: scene.link.viewing.pair,
        step: scene.results.borrow().steps()[scene.record()],
        margins: LAMBDAS.map(|_| vec![Vec::new(); scene.methods().len()]),
        lacks_a_class: false,
    };
    let outputs = scene.mixed.as_deref().unwrap_or(&none_yet);
    let [base, pasted] = outputs.classes.map(|class| CLASSES[class]);
    let x = Scale::around(outputs.margins.iter().flatten().flatten().copied()).labelled(format!("{base} − {pasted}"));
    let mut charts = Vec::new();
    for (lambda, margins) in LAMBDAS.into_iter().zip(&outputs.margins) {
        let y_label = if charts.is_empty() { "Share of images" } else { "" };
        charts.push(histogram::chart(scene, format!("λ = {lambda}"), margins, &x, y_label));
    }

    let [_, mild_lambda, strong_lambda] = LAMBDAS;
    let caption = if outputs.lacks_a_class {
        "This training set lacks one of the two classes, so there is nothing to mix.".into()
    } else {
        format!(
            "The output for “{base}” less that for “{pasted}”, at step {} of the first run. At λ = 1 it is on training \
             images labelled “{base}”. The others are {MIXES} random mixes each, with a square {} or {} pixels wide from one \
             labelled “{pasted}”.{}{}",
            count(outputs.step.into()),
            pasted_side(mild_lambda),
            pasted_side(strong_lambda),
            comparison_with_paper(scene, outputs).unwrap_or_default(),
            scene.missing_snapshots_in_words()
        )
    };
    Figure {
        title: "Outputs on mixed images".into(),
        caption,
        legend: scene.method_legend(),
        charts,
        ..Figure::default()
    }
}

/// What Oh and Yun's Figure 2 found, and whether this run shows it too. The comparison needs outputs from all three of
/// their methods.
fn comparison_with_paper(scene: &PhotoScene, outputs: &MixedOutputs) -> Option<String> {
    let [unmixed, _, most_mixed] = &outputs.margins;
    let [_, _, lambda] = LAMBDAS;
    let means = of_papers_methods(scene, unmixed, mean)?;
    let sds = of_papers_methods(scene, most_mixed, standard_deviation)?;
    let [erm_mean, cutout_mean, cutmix_mean] = means;
    let [erm_sd, cutout_sd, cutmix_sd] = sds;

    let verdict = |agrees: bool| if agrees { "agrees" } else { "differs" };
    Some(format!(
        " In their Figure 2, Oh and Yun found Cutout's outputs the highest on unmixed images. This run {}: the means of \
         {} are {}. They found CutMix's tails the shortest on mixed images. At λ = {lambda}, this run {}: the standard \
         deviations are {}.",
        verdict(cutout_mean > erm_mean.max(cutmix_mean)),
        listed(PAPERS_METHODS.map(|method| scene.method_name(method)), "and"),
        listed(means.map(decimals), "and"),
        verdict(cutmix_sd < erm_sd.min(cutout_sd)),
        listed(sds.map(decimals), "and"),
    ))
}

/// A statistic of the outputs of each of the [`PAPERS_METHODS`], if all of them have at least two outputs.
fn of_papers_methods(scene: &PhotoScene, outputs: &[Vec<f64>], statistic: fn(&[f64]) -> f64) -> Option<[f64; 3]> {
    let [erm, cutout, cutmix] = PAPERS_METHODS.map(|method| {
        let index = scene.methods().iter().position(|&own| own == method)?;
        (outputs[index].len() > 1).then(|| statistic(&outputs[index]))
    });
    Some([erm?, cutout?, cutmix?])
}
