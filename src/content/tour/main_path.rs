//! The guided tour's main path: how Cutout and CutMix (Oh and Yun, 2024) and SAM (Chen et al., 2023) help, in ten steps
//! that end in a recap.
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
        id: "data",
        title: "Two ways to fit a point",
        text: "Picture an image as a few patches. One holds a feature that reveals the label, and the rest are noise. A \
               network gives each patch an output, and answers with the sign of their sum. It can fit a training point \
               by learning its feature or by memorising its noise. On a new point the noise is new, so only the feature \
               helps.",
        hint: "Add patches: all the new ones are noise.",
        preset: "oh-yun-1",
        query: "steps=0",
        figure: FigureId::Data,
        panel: 0,
        plays: false,
        slider: Key::Patches,
    },
    Step {
        id: "erm-race",
        title: "A race to fit each point",
        text: "Plain training, or ERM, learns a feature faster the more points have it, and noise faster the louder it \
               is. But once a point is fitted, the slope of its loss, in grey, nearly vanishes. What has risen by then \
               creeps on, and the rest is left behind. On new points with the rare feature, the error is {erm \
               test_error_2}.",
        hint: "Weaken the dominant noise, and the rare feature has time to rise.",
        preset: "oh-yun-1",
        query: "methods=erm&axis=log",
        figure: FigureId::Race,
        panel: 1,
        plays: true,
        slider: Key::SigmaD,
    },
    Step {
        id: "blanking",
        title: "Cutout blanks patches",
        text: "Cutout trains on each point with some of its patches set to zero, under the same label. Whenever the \
               dominant noise is among them, having memorised it is no help. The point must then be fitted by what is \
               left.",
        hint: "Tap the patches to choose which are blank. The slider sets how many Cutout blanks in training.",
        preset: "oh-yun-1",
        query: "methods=erm,cutout",
        figure: FigureId::Methods,
        panel: 0,
        plays: false,
        slider: Key::Cut,
    },
    Step {
        id: "cutout-race",
        title: "That buys a rare feature time",
        text: "With its dominant noise sometimes missing, a point keeps its slope for longer, until the background is \
               memorised too. A feature need only get well off zero by then, since new points have other noise. The \
               error on the rare feature is {cutout test_error_2}, against ERM's {erm test_error_2}. On the extremely \
               rare one it is {cutout test_error_3}.",
        hint: "Strengthen the background noise, and the rare feature stays down.",
        preset: "oh-yun-1",
        query: "methods=erm,cutout&axis=log",
        figure: FigureId::Race,
        panel: 4,
        plays: true,
        slider: Key::SigmaB,
    },
    Step {
        id: "swapping",
        title: "CutMix swaps patches",
        text: "CutMix swaps patches between two points, and mixes their labels. A mixed label wants a moderate sum, the \
               same whichever patch was swapped. So no patch can do another's work: each must give the same push, \
               however rare it is. The error on the rarest feature is {cutmix test_error_3}, against ERM's {erm \
               test_error_3}.",
        hint: "Swap a different patch. After 5,000 steps, ERM's output swings and CutMix's hardly moves.",
        preset: "oh-yun-1",
        query: "methods=erm,cutmix",
        figure: FigureId::Methods,
        panel: 0,
        plays: false,
        slider: Key::Steps,
    },
    Step {
        id: "rise-and-fall",
        title: "Why outputs rise and fall",
        text: "A plain label always wants a larger sum, but a mixed label penalises one that is too large. So the \
               patches that are learned first overshoot to cover for the slower ones, and then shrink as those catch up. \
               That is why the common feature can rise and fall.",
        hint: "Raise the dimension, the size of a patch, to 10,000. The noise is then louder and no longer lags, and the \
               feature's bump vanishes.",
        preset: "oh-yun-1",
        query: "methods=cutmix&axis=log",
        figure: FigureId::Race,
        panel: 0,
        plays: true,
        slider: Key::D,
    },
    Step {
        id: "uphill",
        title: "SAM looks uphill first",
        text: "The second paper changes the update rule instead. Sharpness-aware minimisation, or SAM, first climbs the \
               loss by a fixed distance, the radius. It measures the gradient up there. Then it goes back, and descends \
               by that gradient.",
        hint: "Widen the radius, and SAM looks further up.",
        preset: "chen-2",
        query: "steps=0",
        figure: FigureId::Methods,
        panel: 0,
        plays: false,
        slider: Key::Tau,
    },
    Step {
        id: "crossing",
        title: "The climb can switch noise off",
        text: "This paper's points have a faint feature, the signal, and far louder noise. A ReLU unit learns a point's \
               noise only while its response to it is above zero. Climbing is learning in reverse, so it lowers most \
               what is learned fastest: the response to loud noise. Where a line ends below zero, the step learns \
               nothing of that noise.",
        hint: "Shrink the radius, and fewer lines reach zero.",
        preset: "chen-2",
        query: "tau=0.2",
        figure: FigureId::Ascent,
        panel: 0,
        plays: true,
        slider: Key::Tau,
    },
    Step {
        id: "sam-race",
        title: "That buys the signal time",
        text: "Plain training, here called GD, fits these points by memorising their noise before the signal has grown. \
               For as long as SAM holds the noise back, the loss keeps its slope and the signal goes on growing. The \
               error on new points is {sam test_error} under SAM, against {erm test_error} under GD.",
        hint: "Shrink the radius, and SAM becomes GD.",
        preset: "chen-2",
        query: "tau=0.2&runs=1&axis=log",
        figure: FigureId::Race,
        panel: 1,
        plays: true,
        slider: Key::Tau,
    },
    Step {
        id: "recap",
        title: "One race, three remedies",
        text: "Features and noise race to fit each point, and plain training keeps the winner. Cutout sometimes hides \
               the noise. CutMix asks the same of every patch. SAM's climb holds the noise back. Each glyph here is a \
               feature learned from the first paper's data. Trying SAM on that is this project's own experiment.",
        hint: "Weaken the dominant noise, and even GD gains the rare feature's ring.",
        preset: "oh-yun-1",
        query: "methods=erm,cutout,cutmix,sam",
        figure: FigureId::Weights,
        panel: 0,
        plays: false,
        slider: Key::SigmaD,
    },
];
