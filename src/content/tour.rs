//! The guided tour: each step is a preset, a figure, a slider and a few sentences.

use super::figure_id::FigureId;
use crate::experiment::{Key, Results, methods};
use crate::text::{named, percent, readable};

/// One step.
#[derive(Debug, PartialEq)]
pub struct Step {
    /// The name in links.
    pub id: &'static str,
    /// Its heading.
    pub title: &'static str,
    /// Its text, in which `{method metric}` stands for that value of the run. It must hold wherever the slider is.
    text: &'static str,
    /// What to do with the slider.
    pub hint: &'static str,
    /// The preset that it starts from.
    pub preset: &'static str,
    /// Its changes to the preset.
    pub query: &'static str,
    /// Its figure.
    pub figure: FigureId,
    /// Its slider.
    pub slider: Key,
}

/// The steps, in order.
pub static TOUR: &[Step] = &[
    Step {
        id: "data",
        title: "Two ways to fit a point",
        text: "Picture an image as a few patches. One holds a feature that reveals the label, and the others are random \
               noise. A network can fit a training point by learning its feature or by memorising its noise, and only \
               the first helps on new points. Both papers ask which of the two training picks, and how methods \
               such as Cutout and CutMix change that.",
        hint: "Add patches: all the new ones are noise.",
        preset: "oh-yun-1",
        query: "steps=0",
        figure: FigureId::Data,
        slider: Key::Patches,
    },
    Step {
        id: "erm",
        title: "Plain training learns what is common",
        text: "Each line is the network's output on one feature. Plain training, or ERM, gives the common feature \
               {erm output_1}, and the rare one {erm output_2}. Its training error is {erm train_error}, while \
               its error on new points with the rare feature is {erm test_error_2}.",
        hint: "Weaken the dominant noise, and the rare feature starts to rise.",
        preset: "oh-yun-1",
        query: "methods=erm",
        figure: FigureId::Features,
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
        id: "overfitting",
        title: "Overfitting can be harmful or benign",
        text: "Chen et al. keep one signal, and vary its strength and the dimension. Gradient descent ends up fitting \
               the training set either way: its mean training error is {erm train_error}. A strong enough signal still \
               generalises, and a weak one leaves little but memorised noise. The mean test error over the map is {erm test_error}.",
        hint: "Add training points, and the benign region grows.",
        preset: "chen-2",
        query: "methods=erm",
        figure: FigureId::Map,
        slider: Key::N,
    },
    Step {
        id: "sam",
        title: "SAM moves the boundary",
        text: "Sharpness-aware minimisation first takes a step uphill, and then descends along the gradient that it \
               finds there. On the same data and from the same weights, its mean test error is {sam test_error}, \
               against {erm test_error} for gradient descent.",
        hint: "Widen SAM's radius to 0.2, and the boundary stands upright.",
        preset: "chen-2",
        query: "",
        figure: FigureId::Map,
        slider: Key::Tau,
    },
    Step {
        id: "ascent",
        title: "The step uphill switches noise off",
        text: "A noise vector is long, so a wide enough step uphill pushes it below the ReLU's threshold, where it \
               gets no gradient. The filters then grow along the signal instead. The signal's output is {sam signal_output} under \
               SAM and {erm signal_output} under gradient descent; that of the noise {sam noise_output} and {erm noise_output}.",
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
        hint: "Weaken the dominant noise to 0.1: ERM stops guessing, and its row names the assumption that you strained.",
        preset: "oh-yun-1",
        query: "",
        figure: FigureId::Claims,
        slider: Key::SigmaD,
    },
];

impl Step {
    /// Its place in the tour, from 0.
    pub fn index(&self) -> usize {
        TOUR.iter().position(|step| step.id == self.id).unwrap_or_default()
    }

    /// The text in pieces: prose at even indices, and at odd ones a figure from the run, or "…" until there is one.
    pub fn pieces(&self, results: Option<&Results>, at: Option<u32>) -> Vec<String> {
        let quote = |name: &str| {
            let (results, (method, metric)) = (results?, name.split_once(' ')?);
            let metric = *named(&results.plan().metrics(), ToString::to_string, metric)?;
            let mean = results.grand_mean(methods(method)?[0], results.record_at(at), metric)?;
            Some(if metric.is_error() {
                percent((mean * 1e3).round() / 1e3)
            } else {
                readable((mean * 1e2).round() / 1e2, 4)
            })
        };
        let piece = |(index, text): (usize, &str)| {
            if index % 2 == 0 { text.into() } else { quote(text).unwrap_or("…".into()) }
        };
        self.text.split(['{', '}']).enumerate().map(piece).collect()
    }
}
