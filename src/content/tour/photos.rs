//! The guided tour's chapter on Cutout, CutMix and SAM with real images, from Fashion-MNIST.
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
        id: "photos",
        title: "From patches to photos",
        text: "In a photo, a feature is something like a collar or a heel, and noise is whatever belongs to that one \
               picture. Cutout's square may hide the detail that a network would have memorised, as it hid the loudest \
               patch. CutMix shares out the label by area, so every part has to carry its share.",
        hint: "Widen the square, and less of each garment is left to go by.",
        preset: "photos",
        query: "steps=0&runs=1",
        figure: FigureId::Batch,
        panel: 1,
        plays: false,
        slider: Key::Hole,
    },
    Step {
        id: "photo-noise",
        title: "Memorised noise, on photos",
        text: "Each training image gets random pixel noise, once. If the network is right with that noise and wrong with \
               fresh noise, the noise did the fitting. The training error ends at {erm train_error} under SGD, and \
               at {erm fresh_noise_error} with fresh noise. Under SAM they are {sam train_error} and {sam \
               fresh_noise_error}.",
        hint: "Take the noise away, and there is none to memorise.",
        preset: "photos-memorising",
        query: "",
        figure: FigureId::Memorised,
        panel: 0,
        plays: false,
        slider: Key::PixelNoise,
    },
    Step {
        id: "photo-labels",
        title: "SAM and what can only be memorised",
        text: "A wrong label is the purest noise: nothing but memorising fits it. In the theory, SAM's step uphill holds \
               memorising back. Here the training error ends at {erm train_error} under SGD and {sam train_error} under \
               SAM, and the test error at {erm test_error} and {sam test_error}.",
        hint: "Take the wrong labels away, and SAM's lead shrinks.",
        preset: "photos-wrong-labels",
        query: "methods=erm,sam&runs=3",
        figure: FigureId::Errors,
        panel: 0,
        plays: false,
        slider: Key::Flip,
    },
    Step {
        id: "rescued",
        title: "Rare features, in real images?",
        text: "Oh and Yun show unusual images that Cutout and CutMix get right and plain training does not. Here are \
               such images. They are no evidence of rarer features: any two networks differ on some, and plain training \
               on more images leaves equally unusual mistakes. In this one run, the test error is {erm test_error} for \
               ERM, {cutout test_error} for Cutout and {cutmix test_error} for CutMix.",
        hint: "Shrink the square to nothing, and Cutout is ERM again.",
        preset: "photos",
        query: "runs=1",
        figure: FigureId::Rescued,
        panel: 0,
        plays: false,
        slider: Key::Hole,
    },
];
