//! The guided tour: each step is a preset, a figure, a slider and a few sentences.

use super::figure_id::FigureId;
use super::names::value_name;
use crate::experiment::{Key, Results, parse_methods};
use crate::text::{named, nearest_thousandth, percent, readable};

/// One step of the tour.
#[derive(Debug, PartialEq)]
pub struct Step {
    /// The name in links.
    pub id: &'static str,
    /// Its heading.
    pub title: &'static str,
    /// Its text, in which `{method metric}` stands for that value of the run, and `{slider}` for its slider's.
    /// It must stay true wherever the slider is.
    text: &'static str,
    /// What to do with the slider.
    pub hint: &'static str,
    /// The preset that it starts from.
    pub preset: &'static str,
    /// Its changes to the preset, as a link would write them.
    pub query: &'static str,
    /// Its figure.
    pub figure: FigureId,
    /// The one parameter that the reader can move.
    pub slider: Key,
}

/// The steps, in order.
pub static TOUR: &[Step] = &[
    Step {
        id: "data",
        title: "Two ways to fit a point",
        text: "Picture an image as a few patches. One holds a feature that reveals the label, and the others are random \
               noise. A network can fit a training point by learning its feature or by memorising its noise, and only \
               the first helps on new points. Both papers ask which of the two training picks. In \
               Oh and Yun's data, some features are much rarer than others.",
        hint: "Add patches: all the new ones are noise.",
        preset: "oh-yun-1",
        query: "steps=0",
        figure: FigureId::Data,
        slider: Key::Patches,
    },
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
        slider: Key::Steps,
    },
    Step {
        id: "weights",
        title: "The whole paper in one look",
        text: "These are the real filters after three kinds of training. ERM, or plain training, takes the points as \
               they are. Cutout blanks random patches, and CutMix swaps patches between points. A glyph in a filter is \
               a feature that it has learned. The next steps show why they differ.",
        hint: "Press play to watch the glyphs surface. Weaken the dominant noise, and ERM gains the ring.",
        preset: "oh-yun-1",
        query: "",
        figure: FigureId::Weights,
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
        slider: Key::D,
    },
    Step {
        id: "race",
        title: "A race to explain the label",
        text: "A feature is learned faster the more points have it, and a noise patch the louder it is. Each label has \
               its own features, so one of frequency ρ is in nρ/2 of the n points. Whichever patch of a point is fastest \
               fits it first, and then the others have little left to learn. Oh and Yun assume that the speeds fall \
               from each bar to the next, and a cross marks where they fall too little, or rise.",
        hint: "Add training points: the features speed up, and the noise does not.",
        preset: "oh-yun-1",
        query: "steps=0",
        figure: FigureId::Speeds,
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
        slider: Key::D,
    },
    Step {
        id: "signal",
        title: "The second paper's data",
        text: "Chen et al. keep just one feature, the signal, whose sign is the label. The other patch is noise in \
               10,000 dimensions, of which these pictures show a crop. Even a signal of length 10 is short beside noise of \
               length 100, so the noise is the quicker to learn.",
        hint: "Weaken the signal to nothing, and only noise is left.",
        preset: "chen-2",
        query: "steps=0",
        figure: FigureId::Data,
        slider: Key::Mu,
    },
    Step {
        id: "overfitting",
        title: "Overfitting can be harmful or benign",
        text: "Each cell is one strength of the signal and one dimension. Gradient descent ends up fitting \
               the training set either way: its mean training error is {erm train_error}. A strong enough signal still \
               generalises, and a weak one leaves little but memorised noise. The mean test error over the map is {erm test_error}.",
        hint: "Add training points, and the benign region grows.",
        preset: "chen-2",
        query: "methods=erm",
        figure: FigureId::Map,
        slider: Key::N,
    },
    Step {
        id: "uphill",
        title: "SAM looks uphill first",
        text: "Sharpness-aware minimisation, or SAM, leaves the data alone and changes the step. It climbs the loss by \
               a fixed distance, the radius, and measures the gradient there. Then it goes back, and descends by that \
               gradient.",
        hint: "Widen the radius, and SAM looks further up.",
        preset: "chen-2",
        query: "steps=0",
        figure: FigureId::Methods,
        slider: Key::Tau,
    },
    Step {
        id: "sam",
        title: "SAM moves the boundary",
        text: "Here is the same map for both methods, with the boundary between harmful and benign overfitting \
               wherever there is one. On the same data and from the same weights, SAM's mean test error is {sam test_error}, \
               against {erm test_error} for gradient descent.",
        hint: "Widen SAM's radius to 0.2, and the boundary stands upright.",
        preset: "chen-2",
        query: "",
        figure: FigureId::Map,
        slider: Key::Tau,
    },
    Step {
        id: "speckle",
        title: "Signal out of speckle",
        text: "These filters have the signal and the dimension of that map's marked cell. The map began with a radius \
               of 0.03, and here it is {slider}. Both methods start from the same random speckle, and the less of the \
               signal a filter gains, the more of its answer fresh noise decides. The test error is {erm test_error} \
               under gradient descent, and {sam test_error} under SAM.",
        hint: "Shrink the radius, and SAM's glyph sinks into the speckle too.",
        preset: "chen-2",
        query: "tau=0.1",
        figure: FigureId::Weights,
        slider: Key::Tau,
    },
    Step {
        id: "crossing",
        title: "Across zero",
        text: "A filter learns a point's noise only while that noise switches it on. Each line follows one such filter \
               through SAM's step uphill. If it ends below zero, the gradient that SAM measures has nothing to say of \
               that noise.",
        hint: "Shrink the radius, and fewer lines reach zero.",
        preset: "chen-2",
        query: "tau=0.2",
        figure: FigureId::Ascent,
        slider: Key::Tau,
    },
    Step {
        id: "ascent",
        title: "The step uphill switches noise off",
        text: "A noise vector is long, so a wide enough step uphill pushes it below the ReLU's threshold, where it \
               gets no gradient. The filters then grow along the signal instead. Their mean coefficient on the signal, γ, \
               is {sam signal_coefficient} under SAM and {erm signal_coefficient} under gradient descent. On the noise, \
               ρ, it is {sam noise_coefficient} and {erm noise_coefficient}.",
        hint: "Shrink the radius until the two methods agree.",
        preset: "chen-2",
        query: "tau=0.2",
        figure: FigureId::Filters,
        slider: Key::Tau,
    },
    Step {
        id: "rare-sam",
        title: "A question that neither paper asks",
        text: "If SAM holds noise back, it should give rare features more time, as Cutout does. On Oh and Yun's data, the \
               error on points with the rare feature is {sam test_error_2} under SAM, and {erm test_error_2} under \
               gradient descent. No theorem covers this.",
        hint: "Find the radius at which the rare feature takes off.",
        preset: "sam-rare-features",
        query: "",
        figure: FigureId::Features,
        slider: Key::Tau,
    },
    Step {
        id: "limits",
        title: "Where the theory ends",
        text: "The theorems assume a very large dimension and a strict order of learning speeds. Outside those \
               assumptions they promise nothing, and Oh and Yun's own Figure 1 lies outside. Here is each claim, \
               tested on this run, in which CutMix's test error is {cutmix test_error}.",
        hint: "Weaken the dominant noise to 0.1: ERM stops guessing on the rare feature, and its row lists what now fails by more.",
        preset: "oh-yun-1",
        query: "",
        figure: FigureId::Claims,
        slider: Key::SigmaD,
    },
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
        slider: Key::Hole,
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
        slider: Key::Hole,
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
        slider: Key::Flip,
    },
];

impl Step {
    /// Its place in the tour, from 0.
    pub fn index(&self) -> usize {
        TOUR.iter().position(|step| step.id == self.id).unwrap_or_default()
    }

    /// The text in pieces, with prose at even indices. At odd ones are the placeholders, each filled in from the results
    /// at training step `at`, or at the end without one. A placeholder reads "…" until its number is known.
    pub fn pieces(&self, results: Option<&Results>, at: Option<u32>) -> Vec<String> {
        let mut pieces = Vec::new();
        for (index, piece) in self.text.split(['{', '}']).enumerate() {
            let is_prose = index % 2 == 0;
            if is_prose {
                pieces.push(piece.into());
            } else {
                let number = results.and_then(|results| self.fill_in(piece, results, at));
                pieces.push(number.unwrap_or("…".into()));
            }
        }
        pieces
    }

    /// The number that a placeholder stands for, such as `slider` or `erm test_error`.
    fn fill_in(&self, placeholder: &str, results: &Results, at: Option<u32>) -> Option<String> {
        let plan = results.plan();
        if placeholder == "slider" {
            return Some(value_name(&plan.values().get(self.slider)));
        }
        let (method_id, metric_id) = placeholder.split_once(' ')?;
        let method = parse_methods(method_id)?[0];
        let metric = *named(&plan.metrics(), ToString::to_string, metric_id)?;
        let mean = results.grand_mean(method, results.record_at(at), metric)?;
        if metric.is_error() {
            Some(percent(nearest_thousandth(mean)))
        } else {
            let to_two_decimals = (mean * 1e2).round() / 1e2;
            Some(readable(to_two_decimals, 4))
        }
    }
}
