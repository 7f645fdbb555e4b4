//! The presets, or named experiments: those of the two papers, and some that neither ran.
//!
//! A preset's settings are URL query strings, as in a link. Released links depend on them, so they never change.
//! `docs/links.md` lists the keys. An axis such as `x=d:1e3:1e7:9:log` sweeps `d` from 10³ to 10⁷ in 9 log-spaced
//! values, and `sliders` lists the parameters whose controls come first.

use super::notes::*;
use crate::experiment::Key::{self, *};
use crate::experiment::{DataKind, View};

/// The work that a preset comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paper {
    /// Oh and Yun, "Provable Benefit of Cutout and CutMix for Feature Learning" (2024).
    OhYun,
    /// Chen et al., "Why Does Sharpness-Aware Minimization Generalize Better Than SGD?" (2023).
    Chen,
    /// Neither paper: an experiment that goes beyond both.
    Both,
}

/// A named experiment.
#[derive(Debug, PartialEq)]
pub struct Preset {
    /// The name in links.
    pub id: &'static str,
    /// The paper that it comes from.
    pub paper: Paper,
    /// The data model (dataset) that `layers` selects.
    pub data: DataKind,
    /// The preset's name in the menu.
    pub name: &'static str,
    /// The question that it answers.
    pub title: &'static str,
    /// The figure or theorem of the paper that it reproduces.
    pub source: &'static str,
    /// What to look for, at its own settings.
    pub look_for: &'static str,
    /// The default view: Curves (training curves), Lines (a sweep of one parameter) or Heatmaps (a sweep of two).
    pub view: View,
    /// The settings: query strings that are applied in turn over the parameter table's defaults.
    pub layers: &'static [&'static str],
    /// An extra query string for the Lines view. It sets at least the swept axis or the methods that are compared.
    pub as_lines: &'static str,
    /// The parameters whose values are this project's choice, because the paper states none or a different one.
    pub choices: &'static [Key],
    /// The notes shown under the figures while the settings are unchanged.
    pub notes: &'static [Note],
}

/// The settings of Oh and Yun's Figure 1 are the parameter table's defaults, so only the sliders are left to choose.
const OH_YUN: &str = "sliders=sigma_d,sigma_b,n";
/// What Oh and Yun's Figures 5 and 6 share: a wider network.
const WIDE: &str = "m=10&sigma_b=0.12&alpha=0.05";
/// The settings of Chen et al.'s Figure 2, from which every preset on their data starts.
const CHEN: &str = "data=signal-noise&patches=2&n=20&d=10000&m=10&beta=0&r=0&scale=patch-mean&sigma_0=0.577/sqrt(d)\
                    &eta=0.01&steps=100&tau=0.03&runs=10&test_points=1000&methods=erm,sam&sliders=tau,n,mu,d";
/// The settings from which every preset on photographs starts.
const PHOTOS: &str = "data=photos&n=500&m=8&steps=1000&batch=50&eta=0.1&momentum=0.9&decay=0.0005&tau=0.5&runs=4";

/// Every preset, in the menu's order.
pub static PRESETS: &[Preset] = &[
    Preset {
        id: "oh-yun-1",
        name: "Figure 1: three features",
        paper: Paper::OhYun,
        data: DataKind::FeatureNoise,
        title: "Which features does each method learn?",
        source: "Figure 1",
        look_for: "A network can fit a point by learning its feature, or by memorising its noise. Look for ERM's filter to \
                   hold only the common feature, Cutout's to add the rare one, and CutMix's to hold all three.",
        view: View::Curves,
        layers: &[OH_YUN],
        as_lines: "x=sigma_d:0.03:0.48:9:log",
        choices: &[Sigma0, Steps, TestPoints],
        notes: &[TEST_ERROR_ORDER],
    },
    Preset {
        id: "oh-yun-5",
        name: "Figure 5: more filters",
        paper: Paper::OhYun,
        data: DataKind::FeatureNoise,
        title: "Do more filters change the story?",
        source: "Figure 5",
        look_for: "With ten filters for each label, look for the same order as with one: ERM, then Cutout, then CutMix.",
        view: View::Curves,
        layers: &[WIDE, "frequencies=0.72,0.15,0.03&sliders=m,sigma_d,sigma_b"],
        as_lines: "x=m:1:16:5:log",
        choices: &[Sigma0, Steps, TestPoints],
        notes: &[FREQUENCY_SUM],
    },
    Preset {
        id: "oh-yun-6",
        name: "Figure 6: no leak",
        paper: Paper::OhYun,
        data: DataKind::FeatureNoise,
        title: "What if the activation has no leak?",
        source: "Figure 6",
        look_for: "A smoothed ReLU is flat near zero, so features start slowly. Look for noise to get there first.",
        view: View::Curves,
        layers: &[WIDE, "beta=0&frequencies=0.75,0.2,0.05&sliders=beta,sigma_0,sigma_d"],
        as_lines: "x=beta:0:0.2:5",
        choices: &[Sigma0, Steps, TestPoints],
        notes: &[FRAGILE_RELU],
    },
    Preset {
        id: "oh-yun-theorems",
        name: "Theorems 3.1 to 3.3",
        paper: Paper::OhYun,
        data: DataKind::FeatureNoise,
        title: "Do the theorems hold in high dimension?",
        source: "Theorems 3.1 to 3.3",
        look_for: "With a million dimensions, fresh noise hardly moves the output. Look for each test error to settle \
                   near the level that its theorem predicts.",
        view: View::Curves,
        layers: &["d=1e6&sigma_d=11.2/sqrt(d)&sigma_b=6.7/sqrt(d)&alpha=0.25&sliders=d,sigma_d,sigma_b&figure=errors"],
        as_lines: "x=d:1e3:1e7:9:log",
        choices: &[D, SigmaD, SigmaB, Alpha, Sigma0, Steps, TestPoints],
        notes: &[],
    },
    Preset {
        id: "mixup",
        name: "Remark 4.2: Mixup",
        paper: Paper::OhYun,
        data: DataKind::FeatureNoise,
        title: "Does Mixup learn rare features earlier than CutMix?",
        source: "Remark 4.2, which has no experiment with Mixup",
        look_for: "Mixup blends two whole points, and their labels. The step axis is logarithmic: look for both methods to \
                   learn the rare features, and for CutMix to get to each of them first.",
        view: View::Curves,
        layers: &["methods=erm,cutmix,mixup&axis=log&sliders=blend,sigma_d,n"],
        as_lines: "x=blend:0.5:1:5&metric=output_2",
        choices: &[Methods, Blend, Sigma0, Steps, TestPoints],
        notes: &[LATE_MIXUP],
    },
    Preset {
        id: "augmentation-map",
        name: "Section 4.1: a map of noises",
        paper: Paper::OhYun,
        data: DataKind::FeatureNoise,
        title: "When is the rare feature learned?",
        source: "Section 4.1, drawn as a map",
        look_for: "Look for ERM to need both noises weak (a corner), Cutout to need either one weak (an L), and CutMix \
                   to learn it everywhere.",
        view: View::Heatmaps,
        layers: &["n=100&steps=1000&runs=2&metric=output_2&sliders=n,steps,sigma_d,sigma_b"],
        as_lines: "x=sigma_d:0.03:0.48:9:log",
        choices: &[N, SigmaD, SigmaB, Sigma0, Steps, Runs, TestPoints],
        notes: &[],
    },
    Preset {
        id: "chen-2",
        name: "Figure 2: GD and SAM",
        paper: Paper::Chen,
        data: DataKind::SignalNoise,
        title: "Where does SAM generalise and GD fail?",
        source: "Figure 2",
        look_for: "Both methods fit the training set. Look for SAM to reach a low test error with a weaker signal, above \
                   all in high dimension.",
        view: View::Heatmaps,
        layers: &[CHEN],
        as_lines: "x=mu:0:10:21",
        choices: &[Patches, Scale, Sigma0],
        notes: &[OUTPUT_SCALE],
    },
    Preset {
        id: "chen-3",
        name: "Figure 3: mini-batches",
        paper: Paper::Chen,
        data: DataKind::SignalNoise,
        title: "Does SAM keep its lead with mini-batches?",
        source: "Figure 3",
        look_for: "Each update sees ten of the twenty points. Look for the gap between SGD and SAM to widen.",
        view: View::Heatmaps,
        layers: &[CHEN, "batch=10&steps=200&sliders=batch,tau,mu,d"],
        as_lines: "x=batch:2:20:10",
        choices: &[Patches, Scale, Sigma0, Steps, Tau],
        notes: &[OUTPUT_SCALE],
    },
    Preset {
        id: "chen-4",
        name: "Figure 4: learning rates",
        paper: Paper::Chen,
        data: DataKind::SignalNoise,
        title: "Can a larger step stand in for SAM?",
        source: "Figure 4",
        look_for: "Each panel is gradient descent at one learning rate. Look for the region of low test error to grow \
                   with the step. Lines puts SAM beside it.",
        view: View::Heatmaps,
        layers: &[CHEN, "methods=erm&panels=eta:0.001,0.01,0.1,1&sliders=n,steps,eta,mu,d"],
        as_lines: "methods=erm,sam&x=eta:0.001:1:13:log&panels=none&sliders=tau,mu,d",
        choices: &[Patches, Scale, Sigma0],
        notes: &[LARGE_STEPS, EQUAL_STEPS],
    },
    Preset {
        id: "chen-theorem-sgd",
        name: "Theorem 3.2: the boundary",
        paper: Paper::Chen,
        data: DataKind::SignalNoise,
        title: "How strong must the signal be for GD?",
        source: "Theorem 3.2",
        look_for: "The theorem puts the edge of benign overfitting at a signal that grows as the fourth root of d. On these \
                   logarithmic axes, look for a straight boundary.",
        view: View::Heatmaps,
        layers: &[CHEN, "methods=erm&eta=10/d&sigma_0=1/d&x=mu:1:200:24:log&y=d:1e3:1e9:19:log&sliders=n,sigma_p,mu,d"],
        as_lines: "x=mu:1:200:24:log",
        choices: &[Patches, Scale, Eta, Sigma0, Mu, D],
        notes: &[],
    },
    Preset {
        id: "chen-theorem-sam",
        name: "Theorem 4.1: SAM's radius",
        paper: Paper::Chen,
        data: DataKind::SignalNoise,
        title: "Can SAM ignore the dimension?",
        source: "Theorem 4.1",
        look_for: "SAM runs first, at the theorem's radius, and plain descent finishes. Look for its boundary to stand \
                   upright, while that of GD leans.",
        view: View::Heatmaps,
        layers: &[CHEN, "tau=20/sqrt(d)&sam_until=100&steps=200&sliders=tau,sam_until,mu,d"],
        as_lines: "x=d:1e3:1e6:13:log",
        choices: &[Patches, Scale, Sigma0, Tau, SamUntil, Steps],
        notes: &[],
    },
    Preset {
        id: "sam-start",
        name: "After Table 1: a late start",
        paper: Paper::Chen,
        data: DataKind::SignalNoise,
        title: "How late can SAM start?",
        source: "a synthetic analogue of Table 1, which used real images",
        look_for: "Plain descent runs until SAM takes over. Look for most of the benefit to be gone after a few steps, \
                   once the noise is memorised.",
        view: View::Heatmaps,
        layers: &[CHEN, "tau=0.1&x=sam_from:0:100:21&y=mu:0:10:21&sliders=tau,d,sam_from,mu"],
        as_lines: "x=sam_from:0:100:21",
        choices: &[Patches, Scale, Sigma0, Tau, D, SamFrom],
        notes: &[LATE_SAM_ANALOGUE],
    },
    Preset {
        id: "sam-noise",
        name: "After Table 2: more noise",
        paper: Paper::Chen,
        data: DataKind::SignalNoise,
        title: "Does SAM withstand stronger noise?",
        source: "a synthetic analogue of Table 2, which used real images",
        look_for: "Look for the signal that GD needs to grow quickly with the noise, and for SAM to need much less.",
        view: View::Heatmaps,
        layers: &[CHEN, "tau=0.1&d=5000&x=sigma_p:0.25:2.5:19&y=mu:0:10:21&sliders=tau,d,sigma_p,mu"],
        as_lines: "x=sigma_p:0.25:2.5:19",
        choices: &[Patches, Scale, Sigma0, Tau, D, SigmaP],
        notes: &[NOISE_ANALOGUE],
    },
    Preset {
        id: "wrong-labels",
        name: "Theorem 3.2: wrong labels",
        paper: Paper::Chen,
        data: DataKind::SignalNoise,
        title: "How does a network fit a wrong label?",
        source: "Theorem 3.2, with the wrong labels that its experiments leave out",
        look_for: "About 15% of the labels are flipped. Look for GD to fit those through their noise alone, against their \
                   signal, and still to come close to the best possible test error of 15%.",
        view: View::Curves,
        layers: &[CHEN, "flip=0.15&n=60&steps=500&mu=12&tau=0.1&figure=patches&sliders=mu,flip,tau"],
        as_lines: "x=flip:0:0.4:9",
        choices: &[Patches, Scale, Sigma0, Flip, N, Mu, Steps, Tau],
        notes: &[LARGE_RADIUS],
    },
    Preset {
        id: "sam-flatness",
        name: "SAM and flatness",
        paper: Paper::Both,
        data: DataKind::SignalNoise,
        title: "Does SAM help by finding a flat minimum?",
        source: "Chen et al.'s experiment, with sharpness measured",
        look_for: "SAM is named for seeking flat minima. Look for it to end sharper than gradient descent here, and still \
                   to generalise better.",
        view: View::Curves,
        layers: &[CHEN, "tau=0.1&figure=sharpness&sliders=tau,mu,d"],
        as_lines: "x=tau:0.003:1:11:log&metric=sharpness",
        choices: &[Patches, Scale, Sigma0, Tau],
        notes: &[],
    },
    Preset {
        id: "sam-rare-features",
        name: "SAM on rare features",
        paper: Paper::Both,
        data: DataKind::FeatureNoise,
        title: "Does SAM learn rare features?",
        source: "Chen et al.'s optimiser on Oh and Yun's data",
        look_for: "Neither paper asks this. SAM slows the memorising of noise, so look for the rare feature to gain the \
                   time that it needs.",
        view: View::Curves,
        layers: &["methods=erm,sam&tau=2&steps=3000&sliders=tau,sigma_d,n"],
        as_lines: "x=tau:0.1:5:9:log&metric=test_error_2",
        choices: &[Methods, Tau, Sigma0, Steps, TestPoints],
        notes: &[],
    },
    Preset {
        id: "photos",
        name: "Cutout and CutMix",
        paper: Paper::OhYun,
        data: DataKind::Photos,
        title: "Do Cutout and CutMix help on real images?",
        source: "Appendix A.1, on Fashion-MNIST",
        look_for: "A small network learns ten kinds of clothing from 500 photos. Look for Cutout to lower the test error by a \
                   point or two and CutMix by more, and for how sure four runs can be of that.",
        view: View::Curves,
        layers: &[PHOTOS, "sliders=hole,n,shift"],
        as_lines: "x=n:125:2000:3:log&runs=3&diff=cutmix,erm&sliders=hole,shift,steps",
        choices: &[Data, N, M, Steps, Batch, Hole, Shift, Runs],
        notes: &[SMALL_PHOTOS],
    },
    Preset {
        id: "photos-sam-start",
        name: "SAM from a later step",
        paper: Paper::Chen,
        data: DataKind::Photos,
        title: "How late can SAM start on real images?",
        source: "Table 1, on Fashion-MNIST",
        look_for: "Plain SGD runs until SAM takes over. Look for SAM to help most when it is there from the first step.",
        view: View::Lines,
        layers: &[
            PHOTOS,
            "methods=erm,sam&runs=3&pixel_noise=0.3&x=sam_from:0,250,500,750,900&y=pixel_noise:0,0.3&sliders=tau,pixel_noise,sam_from",
        ],
        as_lines: "diff=sam,erm",
        choices: &[Data, N, PixelNoise, M, Eta, Momentum, Decay, Steps, Batch, Tau, SamFrom, Runs],
        notes: &[LATE_SAM_ON_PHOTOS],
    },
    Preset {
        id: "photos-sam-noise",
        name: "SAM under pixel noise",
        paper: Paper::Chen,
        data: DataKind::Photos,
        title: "Does SAM withstand noisy images?",
        source: "Table 2, on Fashion-MNIST",
        look_for: "Every image gets Gaussian noise, which a network can memorise. Look for both errors to rise with the \
                   noise, and for SAM's lead to widen once there is some.",
        view: View::Lines,
        layers: &[PHOTOS, "methods=erm,sam&runs=3&x=pixel_noise:0,0.1,0.3,1&y=flip:0,0.3&sliders=tau,n,pixel_noise"],
        as_lines: "diff=sam,erm",
        choices: &[Data, N, M, Steps, Batch, Tau, Runs],
        notes: &[NOISY_PHOTOS],
    },
    Preset {
        id: "photos-memorising",
        name: "Memorised noise",
        paper: Paper::Both,
        data: DataKind::Photos,
        title: "Does a network memorise the noise on real images?",
        source: "both papers' mechanism on Fashion-MNIST",
        look_for: "Every image gets Gaussian noise, once. Look for training images that are right with that noise and wrong \
                   when it is drawn again, and for SAM to have fewer of them.",
        view: View::Curves,
        layers: &[PHOTOS, "pixel_noise=0.3&methods=erm,sam&runs=3&figure=memorised&sliders=pixel_noise,flip,tau"],
        as_lines: "x=pixel_noise:0,0.1,0.3,1&metric=fresh_noise_error",
        choices: &[Data, N, PixelNoise, M, Steps, Batch, Tau, Runs],
        notes: &[MORE_IMAGES_CONTROL],
    },
    Preset {
        id: "photos-wrong-labels",
        name: "Wrong labels",
        paper: Paper::Both,
        data: DataKind::Photos,
        title: "Which method resists wrong labels?",
        source: "both papers' methods on Fashion-MNIST",
        look_for: "About 30% of the training labels are wrong, and can only be memorised. Look for SGD to fit them all and \
                   pay for it in test error, and for SAM to leave about half of them unfitted.",
        view: View::Curves,
        layers: &[PHOTOS, "flip=0.3&methods=erm,cutout,cutmix,sam&sliders=flip,tau,n"],
        as_lines: "x=flip:0:0.4:3&runs=2",
        choices: &[Data, N, Flip, M, Methods, Steps, Batch, Hole, Tau, Runs],
        notes: &[WRONG_PHOTO_LABELS],
    },
];

impl Preset {
    /// The link that opens this preset in its default view.
    pub fn link(&self) -> String {
        format!("#/{}?preset={}", self.view.id(), self.id)
    }
}

impl Paper {
    /// The paper's URL on arXiv.
    pub fn address(self) -> Option<&'static str> {
        match self {
            Self::OhYun => Some("https://arxiv.org/abs/2410.23672"),
            Self::Chen => Some("https://arxiv.org/abs/2310.07269"),
            Self::Both => None,
        }
    }

    /// The authors, or a heading for the experiments that go beyond both papers.
    pub fn name(self) -> &'static str {
        match self {
            Self::OhYun => "Oh and Yun",
            Self::Chen => "Chen et al.",
            Self::Both => "Beyond the papers",
        }
    }
}
