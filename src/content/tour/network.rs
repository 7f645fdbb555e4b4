//! The guided tour's chapter on the two-layer network of Oh and Yun (2024), and on what ERM memorises.
//!
//! In a step's text, a placeholder such as `{erm test_error}` is replaced by that method's final value of that metric.
//!
//! A step trains a `preset` (a named experiment) with the changes in `query`, and shows one `figure` and one `slider`.
//! `panel` is the figure's panel that comes first on a phone, and `plays` animates the training once.

use super::step::Step;
use crate::content::figure_id::FigureId;
use crate::experiment::Key;

pub(super) static STEPS: &[Step] = &[
    Step {
        id: "network",
        title: "A very small network",
        text: "A filter is a pattern as large as a patch, and the same two look at every patch: one speaks for the \
               label +1, and one for −1. The better a patch matches a filter, the more it adds or takes away. The sign \
               of the sum is the answer. Training changes nothing but the filters.",
        hint: "Take fewer steps, and the filters have less to say.",
        preset: "oh-yun-1",
        query: "methods=erm",
        figure: FigureId::Network,
        panel: 0,
        plays: false,
        slider: Key::Steps,
    },
    Step {
        id: "weights",
        title: "What the filters hold",
        text: "These are the real filters after three kinds of training. ERM takes the points as they are, Cutout blanks \
               random patches, and CutMix swaps patches between points. A glyph in a filter is a feature that it has \
               learned, and the speckle is mostly memorised noise.",
        hint: "Weaken the dominant noise, and ERM gains the ring.",
        preset: "oh-yun-1",
        query: "",
        figure: FigureId::Weights,
        panel: 0,
        plays: true,
        slider: Key::SigmaD,
    },
    Step {
        id: "erm",
        title: "Plain training learns what is common",
        text: "Each line is the network's output on one feature. ERM gives the common feature \
               {erm output_1}, and the rare one {erm output_2}. Its training error is {erm train_error}, while \
               its error on new points with the rare feature is {erm test_error_2}.",
        hint: "Weaken the dominant noise, and the rare feature starts to rise.",
        preset: "oh-yun-1",
        query: "methods=erm",
        figure: FigureId::Features,
        panel: 1,
        plays: true,
        slider: Key::SigmaD,
    },
    Step {
        id: "point",
        title: "Right for the wrong reason",
        text: "Take one training point with the rare feature, and see which patch carries its label. Then keep the \
               feature and draw new noise: whatever the old noise contributed is gone. ERM's training error is {erm \
               train_error}, and its error on such fresh points is {erm test_error_2}.",
        hint: "Weaken the dominant noise, and the feature takes over from it.",
        preset: "oh-yun-1",
        query: "",
        figure: FigureId::Point,
        panel: 0,
        plays: false,
        slider: Key::SigmaD,
    },
    Step {
        id: "memorising",
        title: "It memorises the rest",
        text: "Each dot is one noise patch of the training set, grouped by its point's feature. Wherever a noise patch \
               is quicker to learn than the feature beside it, it ends up carrying the label. Then the point is \
               fitted and teaches nothing more. The mean output on dominant noise is {erm dominant_output}.",
        hint: "Lower the dimension: noise with fewer coordinates is slower to memorise.",
        preset: "oh-yun-1",
        query: "methods=erm",
        figure: FigureId::Patches,
        panel: 0,
        plays: true,
        slider: Key::D,
    },
];
