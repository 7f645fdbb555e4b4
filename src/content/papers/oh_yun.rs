//! The Papers page's entries for Oh and Yun, "Provable Benefit of Cutout and CutMix for Feature Learning" (2024).
//!
//! Each entry sums up one part of the paper in a `sentence`. Its [`Demo`] has the `link` to a figure that shows that
//! part. `reading` tells the reader how to read the figure, and `differs` says where the linked run departs from the
//! paper.

use super::entry::{Demo, Entry};

pub(super) static ENTRIES: &[Entry] = &[
    Entry {
        name: "Definition 2.1",
        sentence: "A point is a few patches: one feature, which may be rare, one of loud noise, and the rest of quiet \
                   noise.",
        demo: Demo::Picture {
            link: "#/curves?preset=oh-yun-1&figure=data",
            reading: "Each feature is drawn as a glyph, and noise as speckle.",
            differs: None,
        },
    },
    Entry {
        name: "Definition 2.2",
        sentence: "The network has one filter for each label, applies both to every patch, and adds up the results.",
        demo: Demo::Picture {
            link: "#/curves?preset=oh-yun-1&methods=erm&figure=network",
            reading: "The first figure follows one training point through the network.",
            differs: Some(
                "The activation's formula is rebuilt from the paper's description and the bounds in its proofs.",
            ),
        },
    },
    Entry {
        name: "Section 2.3",
        sentence: "Cutout trains with patches blanked, and CutMix with patches swapped between points and their labels \
                   mixed.",
        demo: Demo::Picture {
            link: "#/curves?preset=oh-yun-1&figure=methods",
            reading: "Tap the patches to blank or swap them.",
            differs: None,
        },
    },
    Entry {
        name: "Section 2.4",
        sentence: "The theorems assume a very high dimension, and a strict order among the speeds at which features \
                   and noise are learned.",
        demo: Demo::Picture {
            link: "#/curves?preset=oh-yun-1&figure=speeds",
            reading: "The bars are those speeds, and each claim lists its assumptions.",
            differs: Some(
                "Figure 1's settings break that order twice. The paper says itself that they lie outside its \
                 assumptions.",
            ),
        },
    },
    Entry {
        name: "Theorem 3.1",
        sentence: "ERM fits the training set, and only guesses on new points whose feature is rare or extremely rare.",
        demo: Demo::Picture {
            link: "#/curves?preset=oh-yun-theorems&methods=erm&figure=errors",
            reading: "The thin line in the first panel is the theorem's test error.",
            differs: Some(
                "The run has a million dimensions, but only three patches, where the theorems ask for eight.",
            ),
        },
    },
    Entry {
        name: "Theorem 3.2",
        sentence: "Cutout learns the rare features too, and only guesses on new points whose feature is extremely \
                   rare.",
        demo: Demo::Picture {
            link: "#/curves?preset=oh-yun-theorems&methods=erm,cutout&figure=errors",
            reading: "The thin lines in the first panel are the theorems' test errors.",
            differs: None,
        },
    },
    Entry {
        name: "Theorem 3.3",
        sentence: "CutMix comes near a stationary point, where it has learned every feature and makes almost no \
                   mistakes.",
        demo: Demo::Picture {
            link: "#/curves?preset=oh-yun-theorems&figure=errors",
            reading: "The thin lines in the first panel are the theorems' test errors. The section Theorems has \
                      CutMix's gradient.",
            differs: None,
        },
    },
    Entry {
        name: "Section 4.1",
        sentence: "ERM first learns the common features, then fits the other points by their noise, and then has no \
                   gradient left for rarer features.",
        demo: Demo::Picture {
            link: "#/curves?preset=oh-yun-1&methods=erm,cutout&axis=log&figure=race",
            reading: "The grey area is the slope of the loss, and the numbers are the three phases.",
            differs: Some(
                "At Figure 1's settings the dominant noise is as fast as the common feature, so ERM's second phase is \
                 brief.",
            ),
        },
    },
    Entry {
        name: "Remark 4.1",
        sentence: "Training for far longer does not make ERM learn the rare features.",
        demo: Demo::Picture {
            link: "#/curves?preset=oh-yun-1&methods=erm&steps=1e6&axis=log&figure=features",
            reading: "The step axis is logarithmic.",
            differs: Some(
                "At Figure 1's settings the rare feature does creep up. After a million steps its output is about 1, \
                 and a third of its new points are still wrong.",
            ),
        },
    },
    Entry {
        name: "Section 4.1, practice",
        sentence: "A larger cut hides more noise but also more features, so some size in between is best.",
        demo: Demo::Picture {
            link: "#/lines?preset=photos&methods=cutout&x=hole:0,8,14,20,28,40&diff=none&sliders=n,steps",
            reading: "Each point is Cutout on photos with a square of that side. At 0 it is ERM.",
            differs: Some(
                "Photos show a shallow best size. The synthetic data shows none: with eight patches, the test error \
                 only rises with the cut at Figure 1's settings, and only falls in a million dimensions.",
            ),
        },
    },
    Entry {
        name: "Section 4.2",
        sentence: "Where CutMix's loss is least, every training patch of a label gives the same output.",
        demo: Demo::Picture {
            link: "#/curves?preset=oh-yun-1&figure=patches",
            reading: "Each mark is one patch's output, and the thin lines are the outputs at that minimum.",
            differs: None,
        },
    },
    Entry {
        name: "Remark 4.2",
        sentence: "CutMix's benefit comes late in training, whereas Mixup's is known to come early.",
        demo: Demo::Picture {
            link: "#/curves?preset=mixup",
            reading: "The step axis is logarithmic. See which method reaches the rarer features first.",
            differs: Some("On this data both are late, and Mixup is usually the later."),
        },
    },
    Entry {
        name: "Figure 1",
        sentence: "ERM learns the common feature, Cutout the rare one too, and CutMix all three, with a common feature \
                   that rises and then falls.",
        demo: Demo::Picture {
            link: "#/curves?preset=oh-yun-1",
            reading: "The figure “Features learned” is the paper's. The section Why explains it.",
            differs: Some("CutMix learns every feature here, but Cutout usually has the lower test error."),
        },
    },
    Entry {
        name: "Appendix A.1.1",
        sentence: "On CIFAR-10, Cutout is more accurate than ERM, and CutMix more still.",
        demo: Demo::Picture {
            link: "#/curves?preset=photos",
            reading: "A small network learns ten kinds of clothing from Fashion-MNIST.",
            differs: Some(
                "The network and the data are far smaller. With the paper's random crops and mirrors, ERM comes first \
                 here.",
            ),
        },
    },
    Entry {
        name: "Figure 2",
        sentence: "On images of one class with another pasted in, CutMix's outputs have the shortest tails, and on \
                   plain images Cutout's are the highest.",
        demo: Demo::Picture {
            link: "#/curves?preset=photos&runs=1&figure=mixed",
            reading: "Coats and pullovers stand in for the paper's dogs and cats.",
            differs: Some("In this run ERM's outputs on plain images are higher than Cutout's."),
        },
    },
    Entry {
        name: "Table 1",
        sentence: "The images that Cutout still gets wrong are more unusual than ERM's, and CutMix's more unusual \
                   again.",
        demo: Demo::Picture {
            link: "#/curves?preset=photos&figure=scores",
            reading: "A model-made consistency stands in for the paper's C-score.",
            differs: Some(
                "The order is the same, but it is no evidence of rarer features: plain training on more images gives \
                 the same values.",
            ),
        },
    },
    Entry {
        name: "Figure 3",
        sentence: "Unusual images that ERM gets wrong and Cutout gets right are taken as examples of rare features.",
        demo: Demo::Picture {
            link: "#/curves?preset=photos&methods=erm,cutout&runs=1&figure=rescued",
            reading: "The gallery counts the images that are lost, too.",
            differs: Some("Any two networks differ on some images, so these show no mechanism."),
        },
    },
    Entry {
        name: "Figure 4",
        sentence: "Unusual images that Cutout gets wrong and CutMix gets right are taken as examples of extremely rare \
                   features.",
        demo: Demo::Picture {
            link: "#/curves?preset=photos&methods=cutout,cutmix&runs=1&figure=rescued",
            reading: "The gallery counts the images that are lost, too.",
            differs: Some("As for Figure 3, these show no mechanism."),
        },
    },
    Entry {
        name: "Figure 5",
        sentence: "With ten filters for each label, the three methods learn the same features as with one.",
        demo: Demo::Picture {
            link: "#/curves?preset=oh-yun-5",
            reading: "The figure “Features learned” is the paper's.",
            differs: Some("The paper's frequencies sum to 0.9, and are divided by that here."),
        },
    },
    Entry {
        name: "Figure 6",
        sentence: "The same holds with a smoothed ReLU that has no leak.",
        demo: Demo::Picture {
            link: "#/curves?preset=oh-yun-6",
            reading: "The figure “Features learned” is the paper's.",
            differs: Some(
                "ERM barely learns even the common feature, and whether Cutout learns the rare one depends on the \
                 seed.",
            ),
        },
    },
];
