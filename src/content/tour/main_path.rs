//! The tour's main path: both papers' mechanisms in ten steps, ending in a recap.

use super::step::Step;
use crate::content::figure_id::FigureId;
use crate::experiment::Key;

pub(super) static STEPS: &[Step] = &[
    Step {
        id: "data",
        title: "Two ways to fit a point",
        text: "Picture an image as a few patches. One holds a feature that reveals the label, and the rest are noise. A \
               network gives each patch an output, and answers with the sign of their sum. It can fit a training point \
               by learning its feature, or by memorising its noise. Only the first helps on new points.",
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
               is. But a point teaches only until it is fitted. Then the slope of its loss, in grey, is gone, and a \
               feature that has not risen is left behind. On new points with the rare feature, the error is {erm \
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
        text: "With its dominant noise sometimes missing, a point takes longer to fit, so its slope lasts longer. In \
               that time its feature has only the background to beat. The error on the rare feature is {cutout \
               test_error_2}, against ERM's {erm test_error_2}. The extremely rare one is slower still: {cutout \
               test_error_3}.",
        hint: "Strengthen the background noise, and the rare feature loses again.",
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
        text: "CutMix mixes two points, and their labels in proportion. The label depends on how many patches are \
               swapped, never on which. So the loss is least when every patch gives the same output, however rare. The \
               error on the extremely rare feature is {cutmix test_error_3}, against ERM's {erm test_error_3}.",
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
        text: "CutMix asks the same output of every patch, noise included. So a patch that is learned early overshoots, \
               to carry the part of those that lag, and gives that back as they catch up. That is the rise and fall of \
               the common feature in the paper's Figure 1.",
        hint: "Raise the dimension to 10,000. The noise is then louder and no longer lags, and the feature's bump \
               vanishes.",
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
        text: "The second paper leaves the data alone, and changes the step. Sharpness-aware minimisation, or SAM, first \
               climbs the loss by a fixed distance, the radius. It measures the gradient up there. Then it goes back, \
               and descends by that gradient.",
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
        text: "Now a point has one feature, the signal, and one very long noise vector. A ReLU unit, or filter, learns \
               that noise only while the noise switches it on. Climbing the loss pushes such filters down, and hard, \
               since the noise is long. Each line is one of them. If it ends below zero, it is off, and this step learns \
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
        text: "Gradient descent, or GD, fits these points by memorising their noise before the signal has grown. For as \
               long as SAM holds the noise back, the loss keeps its slope and the signal goes on growing. The error on \
               new points is {sam test_error} under SAM, against {erm test_error} under GD.",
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
        text: "Features and noise race to fit each point, and plain training, or GD, keeps the winner. Cutout sometimes \
               hides the noise. CutMix asks the same of every patch. SAM's climb holds the noise back. These are their \
               weights on the first paper's data, where neither paper tries SAM. Each glyph is a feature learned.",
        hint: "Weaken the dominant noise, and even GD gains the rare feature's ring.",
        preset: "oh-yun-1",
        query: "methods=erm,cutout,cutmix,sam&tau=2",
        figure: FigureId::Weights,
        panel: 0,
        plays: false,
        slider: Key::SigmaD,
    },
];
