//! The guided tour's chapter on the assumptions and theorems of Oh and Yun, "Provable Benefit of Cutout and CutMix for
//! Feature Learning" (2024).
//!
//! The *race* is between a point's feature and its noise: whichever is learned first fits the point. In a step's text,
//! a placeholder such as `{erm test_error}` is replaced by that method's final value of that metric.
//!
//! A step trains a `preset` (a named experiment) with the changes in `query`, and shows one `figure` and one `slider`.
//! `panel` is the figure's panel that comes first on a phone, and `plays` animates the training once.

use super::step::Step;
use crate::content::figure_id::FigureId;
use crate::experiment::Key;

pub(super) static STEPS: &[Step] = &[
    Step {
        id: "race",
        title: "The speeds behind the race",
        text: "A feature is learned faster the more points have it, and a noise patch the louder it is. Each label has \
               its own features, so one of frequency ρ is in nρ/2 of the n points. Oh and Yun assume that the speeds \
               fall from each bar to the next, and a cross marks where they fall too little, or rise.",
        hint: "Add training points: the features speed up, and the noise does not.",
        preset: "oh-yun-1",
        query: "steps=0",
        figure: FigureId::Speeds,
        panel: 0,
        plays: false,
        slider: Key::N,
    },
    Step {
        id: "cutout",
        title: "Cutout hides the loudest noise",
        text: "Cutout blanks a random patch. Whenever that is the dominant noise, the feature has only the \
               background to beat. The rare feature's output is {cutout output_2}, against {erm output_2} under \
               ERM. The extremely rare one has a harder race, and gives {cutout output_3}.",
        hint: "Strengthen the background, and the rare feature loses ground again.",
        preset: "oh-yun-1",
        query: "methods=erm,cutout",
        figure: FigureId::Features,
        panel: 1,
        plays: true,
        slider: Key::SigmaB,
    },
    Step {
        id: "cutmix",
        title: "CutMix makes every patch count",
        text: "CutMix pastes patches from one point into another, and mixes the labels in proportion. Its loss is least \
               when every patch gives the same output, z*, however rare it is. The three features now give \
               {cutmix output_1}, {cutmix output_2} and {cutmix output_3}, and the dominant noise {cutmix dominant_output}.",
        hint: "Strengthen the dominant noise: CutMix's target does not move.",
        preset: "oh-yun-1",
        query: "",
        figure: FigureId::Patches,
        panel: 2,
        plays: true,
        slider: Key::SigmaD,
    },
    Step {
        id: "theorems",
        title: "In high dimension, the theorems come true",
        text: "Oh and Yun prove that in high dimension a method guesses on the features it has not learned, and \
               gets the others right. The first panel's thin lines are those predictions, and a run that agrees covers them. The test \
               errors here are {erm test_error} for ERM, \
               {cutout test_error} for Cutout and {cutmix test_error} for CutMix.",
        hint: "Lower the dimension to 1,000, and CutMix goes from best to worst.",
        preset: "oh-yun-theorems",
        query: "",
        figure: FigureId::Errors,
        panel: 0,
        plays: false,
        slider: Key::D,
    },
    Step {
        id: "limits",
        title: "Where the theory ends",
        text: "The theorems assume a very large dimension and a strict order of learning speeds. Outside those \
               assumptions they promise nothing, and Oh and Yun's own Figure 1 lies outside. Here is each claim, \
               tested on this run, in which CutMix's test error is {cutmix test_error}.",
        hint: "Weaken the dominant noise to 0.1: ERM stops guessing on the rare feature.",
        preset: "oh-yun-1",
        query: "",
        figure: FigureId::Claims,
        panel: 0,
        plays: false,
        slider: Key::SigmaD,
    },
];
