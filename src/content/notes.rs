//! Notes under figures: where the papers and the runs differ, and what a figure does not show.
//!
//! A note in [`CAVEATS`] is shown at any settings. Every other note belongs to a *preset*, a named experiment in
//! `presets.rs`, and is shown at that preset's settings. "The paper" in a note is the one that its preset comes from:
//! Oh and Yun (2024) on Cutout and CutMix, or Chen et al. (2023) on SAM.

use super::figure_id::FigureId;

/// One note.
#[derive(Debug, PartialEq)]
pub struct Note {
    /// The heading, which stays visible while the note is collapsed.
    pub heading: &'static str,
    /// The figures under which the note appears.
    pub figures: &'static [FigureId],
    /// The body text.
    pub text: &'static str,
    /// A link to a run that supports the note.
    pub evidence: Evidence,
}

/// A link to a run that shows what a note says.
#[derive(Debug, PartialEq)]
pub struct Evidence {
    /// The link's text.
    pub label: &'static str,
    /// The link's target, as a URL fragment.
    pub link: &'static str,
}

/// The heading of most notes.
const DIFFERS: &str = "Where run and paper differ";

/// The notes that are shown under their figures at any settings.
pub static CAVEATS: &[Note] = &[Note {
    heading: "This is no evidence that rarer features are learned",
    figures: &[FigureId::Scores, FigureId::Rescued],
    text: "A more accurate network is left with less consistent mistakes, however it was trained. On these photos, plain \
           training with more images gives the same consistency as Cutout or CutMix, once it has their test error. At the \
           preset, 800 images in place of 500 match CutMix in both.",
    evidence: Evidence { label: "See that control", link: "#/curves?preset=photos&methods=erm&n=800&figure=scores" },
}];

/// On Chen et al.'s data with flipped labels.
pub(super) const LARGE_RADIUS: Note = Note {
    heading: "SAM does worse here",
    figures: &[FigureId::Patches, FigureId::Errors, FigureId::Lines],
    text: "With 15% of the labels wrong, SAM at this preset's radius of 0.1 ends with a much higher test error than GD. \
           At the radius of the paper's experiments, 0.03, the two are about level.",
    evidence: Evidence { label: "See it at 0.03", link: "#/curves?preset=wrong-labels&tau=0.03&figure=errors" },
};
/// On the heatmaps of Chen et al.'s synthetic experiments.
pub(super) const OUTPUT_SCALE: Note = Note {
    heading: DIFFERS,
    figures: &[FigureId::Map, FigureId::Loss],
    text: "Chen et al. define the output as a mean over filters, and report a training loss below 0.05 in every cell. \
           With that scale the loss stays well above 0.05 in part of the grid. This preset takes the mean over \
           patches instead, as the same group's public code for Kou et al. (2023) does, and then that bound nearly always holds.",
    evidence: Evidence {
        label: "See the loss under both scales",
        link: "#/heatmaps?preset=chen-2&metric=train_loss&panels=scale:patch-mean,filter-mean",
    },
};
/// On Chen et al.'s Appendix A.2, as heatmaps.
pub(super) const LARGE_STEPS: Note = Note {
    heading: DIFFERS,
    figures: &[FigureId::Map],
    text: "Appendix A.2 says that gradient descent with a large step still falls short of SAM. Here a step of 0.1 or \
           1 beats SAM at the paper's step and radius, though not SAM at the radius of its theorem.",
    evidence: Evidence { label: "See GD and SAM at each learning rate", link: "#/lines?preset=chen-4" },
};
/// On Chen et al.'s Appendix A.2, as lines.
pub(super) const EQUAL_STEPS: Note = Note {
    heading: DIFFERS,
    figures: &[FigureId::Lines],
    text: "Appendix A.2 says that gradient descent with a large step still falls short of SAM. That holds here if SAM \
           takes the same step. But a step of 0.1 or more beats SAM at the paper's own step of 0.01, which is marked.",
    evidence: Evidence { label: "See SAM at its theorem's radius", link: "#/lines?preset=chen-4&tau=20/sqrt(d)" },
};
/// On Oh and Yun's Figure 1.
pub(super) const TEST_ERROR_ORDER: Note = Note {
    heading: DIFFERS,
    figures: &[FigureId::Errors],
    text: "The theorems rank CutMix best. At the settings of Figure 1 it does learn every feature, yet Cutout usually \
           ends with the lower test error: with only 2,000 dimensions, fresh noise still swamps CutMix's small outputs.",
    evidence: Evidence { label: "See the theorems' order at d = 10⁶", link: "#/curves?preset=oh-yun-theorems" },
};
/// On Oh and Yun's Figure 5.
pub(super) const FREQUENCY_SUM: Note = Note {
    heading: DIFFERS,
    figures: &[FigureId::Features],
    text: "The frequencies that the paper gives for Figure 5 (0.72, 0.15 and 0.03) sum to 0.9. Here they are divided \
           by their sum.",
    evidence: Evidence { label: "Try 0.82 for the first", link: "#/curves?preset=oh-yun-5&frequencies=0.82,0.15,0.03" },
};
/// On Oh and Yun's Figure 6.
pub(super) const FRAGILE_RELU: Note = Note {
    heading: DIFFERS,
    figures: &[FigureId::Features],
    text: "The paper reports the same trends as in Figure 1. At these settings ERM barely learns even the common \
           feature, and whether Cutout learns the rare one depends on the seed.",
    evidence: Evidence { label: "See the spread over five runs", link: "#/curves?preset=oh-yun-6&runs=5" },
};
/// On Oh and Yun's Remark 4.2.
pub(super) const LATE_MIXUP: Note = Note {
    heading: DIFFERS,
    figures: &[FigureId::Features],
    text: "The remark contrasts CutMix, whose benefit comes late in training, with Mixup, whose benefit Zou et al. (2023) \
           trace to its early steps in a similar model. On this data both are late, and Mixup is usually the later: it \
           takes two to three times as many steps to give a rare feature the same output.",
    evidence: Evidence { label: "See the spread over four runs", link: "#/curves?preset=mixup&runs=4" },
};
/// On Chen et al.'s Table 1.
pub(super) const LATE_SAM_ANALOGUE: Note = Note {
    heading: DIFFERS,
    figures: &[FigureId::Map, FigureId::Lines],
    text: "The paper's Table 1 trains on real images. This asks its question of the synthetic data.",
    evidence: Evidence { label: "See it on photos", link: "#/lines?preset=photos-sam-start" },
};
/// On Chen et al.'s Table 2.
pub(super) const NOISE_ANALOGUE: Note = Note {
    heading: DIFFERS,
    figures: &[FigureId::Map, FigureId::Lines],
    text: "The paper's Table 2 trains on real images. This asks its question of the synthetic data.",
    evidence: Evidence { label: "See it on photos", link: "#/lines?preset=photos-sam-noise" },
};
pub(super) const SMALL_PHOTOS: Note = Note {
    heading: DIFFERS,
    figures: &[FigureId::Errors, FigureId::Lines, FigureId::Map],
    text: "Oh and Yun trained ResNet-18 on CIFAR-10 for 200 epochs, and report test errors of 4.84% for ERM, 3.95% for \
           Cutout and 3.71% for CutMix. Here a network of 6,000 weights sees a few hundred grey images. All their methods \
           also crop and mirror at random. With that, this small network underfits, and ERM comes first.",
    evidence: Evidence { label: "See it with crops and mirrors", link: "#/curves?preset=photos&shift=2" },
};
pub(super) const LATE_SAM_ON_PHOTOS: Note = Note {
    heading: DIFFERS,
    figures: &[FigureId::Errors, FigureId::Lines, FigureId::Map],
    text: "Chen et al. trained ResNet-50 on ImageNet for 90 epochs, and found that SAM helps more the earlier it starts. \
           Here a network of 6,000 weights sees 500 grey images, with added noise that their Table 1 does not have. Without \
           the noise, the trend here is faint.",
    evidence: Evidence { label: "See it without noise", link: "#/lines?preset=photos-sam-start&pixel_noise=0" },
};
pub(super) const NOISY_PHOTOS: Note = Note {
    heading: DIFFERS,
    figures: &[FigureId::Errors, FigureId::Lines, FigureId::Map],
    text: "Chen et al. trained WRN-16-8 on CIFAR for 200 epochs, with noise of variance 0.1, 0.3 and 1, and found SAM ahead \
           of SGD at each. Their radius was 2. Here a network of 6,000 weights sees 500 grey images, and the radius is 0.5. \
           At a radius of 2, SAM does far worse than SGD here, and can leave the network guessing, at an error of 90%.",
    evidence: Evidence { label: "See it at their radius", link: "#/lines?preset=photos-sam-noise&tau=2" },
};
pub(super) const WRONG_PHOTO_LABELS: Note = Note {
    heading: DIFFERS,
    figures: &[FigureId::Errors, FigureId::Lines, FigureId::Map],
    text: "Neither paper trains on images with wrong labels, though Chen et al.'s theorems allow for them. The data, the \
           network and the share of wrong labels are this project's choice.",
    evidence: Evidence { label: "See how the synthetic network fits them", link: "#/curves?preset=wrong-labels" },
};
pub(super) const MORE_IMAGES_CONTROL: Note = Note {
    heading: "Is SAM just more accurate?",
    figures: &[FigureId::Memorised],
    text: "Plain training on twice the images has about SAM's test error, or less. Yet it still errs on more of its training \
           images than SAM does when their noise is drawn again.",
    evidence: Evidence { label: "See that control", link: "#/curves?preset=photos-memorising&methods=erm&n=1000" },
};
