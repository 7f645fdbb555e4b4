//! The Papers page's entries for Chen et al., "Why Does Sharpness-Aware Minimization Generalize Better Than SGD?"
//! (2023).
//!
//! Each entry sums up one numbered part of the paper in a `sentence`. Its [`Demo`] is either the `link` to a figure
//! that shows that part, or the reason why no figure does. `reading` tells the reader how to read the figure, and
//! `differs` says where the linked run departs from the paper.

use super::entry::{Demo, Entry};

pub(super) static ENTRIES: &[Entry] = &[
    Entry {
        name: "Figure 1",
        sentence: "Overfitting is benign when the signal is strong for the dimension and harmful when it is weak, with \
                   a sharp boundary between.",
        demo: Demo::Picture {
            link: "#/heatmaps?preset=chen-theorem-sgd",
            reading: "The paper's figure is a sketch. This one is trained, on logarithmic axes.",
            differs: None,
        },
    },
    Entry {
        name: "Theorem 1.1",
        sentence: "SGD needs a signal that grows with the fourth root of the dimension, while for SAM a constant one \
                   is enough.",
        demo: Demo::Picture {
            link: "#/heatmaps?preset=chen-theorem-sam",
            reading: "Compare how the two boundaries lean.",
            differs: None,
        },
    },
    Entry {
        name: "Definition 2.1",
        sentence: "A point has one patch of signal, whose sign is its true label, and the same noise vector in all the \
                   others.",
        demo: Demo::Picture {
            link: "#/curves?preset=wrong-labels&figure=data",
            reading: "Some labels are flipped, and then disagree with their signal.",
            differs: Some(
                "The definition prints the signal with the observed label. The paper's update rule and its Bayes risk \
                 need the true one, which is used here.",
            ),
        },
    },
    Entry {
        name: "Section 2.2",
        sentence: "The network has m ReLU filters for each label, applies them to every patch, and adds up the \
                   results.",
        demo: Demo::Picture {
            link: "#/curves?preset=chen-2&methods=erm&figure=network",
            reading: "The first figure follows one training point through the network.",
            differs: Some(
                "The paper divides the output by m. These runs divide it by the number of patches, since only then \
                 does the loss nearly always end below the paper's 0.05.",
            ),
        },
    },
    Entry {
        name: "Algorithm 1",
        sentence: "SAM climbs the loss by a fixed radius, and descends from where it started by the gradient that it \
                   found there.",
        demo: Demo::Picture {
            link: "#/curves?preset=chen-2&figure=methods",
            reading: "The valley is a sketch, and the figure after it has the real step uphill.",
            differs: None,
        },
    },
    Entry {
        name: "Condition 3.1",
        sentence: "The theorems assume a high dimension, a signal that is not too weak, few wrong labels, and small \
                   initial weights and steps.",
        demo: Demo::Picture {
            link: "#/curves?preset=chen-2&figure=claims",
            reading: "Unfold a claim to see each assumption with both of its sides.",
            differs: Some("The paper's own experiment lies outside several of them."),
        },
    },
    Entry {
        name: "Theorem 3.2",
        sentence: "SGD always fits the training set, and generalises if n‖μ‖⁴ is large beside the dimension, but not \
                   if it is small.",
        demo: Demo::Picture {
            link: "#/heatmaps?preset=chen-theorem-sgd",
            reading: "On these logarithmic axes the theorem's boundary is a straight line.",
            differs: None,
        },
    },
    Entry {
        name: "Lemma 3.3",
        sentence: "Each filter is its random start, plus a multiple γ of the signal, plus a multiple ρ of each point's \
                   noise.",
        demo: Demo::Picture {
            link: "#/curves?preset=chen-2&figure=filters",
            reading: "The bars are each filter's γ and its mean ρ.",
            differs: None,
        },
    },
    Entry {
        name: "Equation 9",
        sentence: "Under SGD, no training point's loss is ever much steeper than another's, whether its label is right \
                   or wrong.",
        demo: Demo::Picture {
            link: "#/curves?preset=wrong-labels&methods=erm&axis=log&figure=race",
            reading: "The race's last panel is the largest slope over the smallest.",
            differs: Some(
                "The paper leaves its constant open, so a run cannot confirm the bound. This preset's strong signal is \
                 outside its assumptions.",
            ),
        },
    },
    Entry {
        name: "Lemma 3.4",
        sentence: "Under SGD, a filter that a point's noise has firmly activated stays activated.",
        demo: Demo::Picture {
            link: "#/curves?preset=chen-2&methods=erm&figure=filters",
            reading: "The panel “Activated by noise” counts the filters that are on, for each point's own label.",
            differs: Some("The panel shows the size of those sets, and not that each contains the last."),
        },
    },
    Entry {
        name: "Lemma 3.5",
        sentence: "In a constant share of the epochs, many of the batches hold enough points with right labels.",
        demo: Demo::Missing(
            "It is about how points are shuffled into batches, and about nothing that the network learns.",
        ),
    },
    Entry {
        name: "Theorem 4.1",
        sentence: "SAM followed by SGD generalises with a signal that hardly depends on the dimension.",
        demo: Demo::Picture {
            link: "#/heatmaps?preset=chen-theorem-sam",
            reading: "SAM runs first, at the theorem's radius, and plain descent finishes.",
            differs: Some("The theorem leaves the radius's constant open, so that is this project's choice."),
        },
    },
    Entry {
        name: "Lemma 4.2",
        sentence: "Under SAM, γ and ρ grow as they do under SGD, except that the weights after the climb decide which \
                   filters are on.",
        demo: Demo::Picture {
            link: "#/curves?preset=chen-2&tau=0.2&figure=filters",
            reading: "Compare the two methods' γ, and their largest ρ, which the paper bounds by a constant under SAM.",
            differs: None,
        },
    },
    Entry {
        name: "Lemma 4.3",
        sentence: "SAM's climb switches off each filter that a point's noise had switched on, so that step does not \
                   learn the noise.",
        demo: Demo::Picture {
            link: "#/curves?preset=chen-2&tau=0.2&at=0&figure=ascent",
            reading: "Play the timeline to follow it through training.",
            differs: Some("Here many of the filters cross zero, but not all, and fewer once the points are fitted."),
        },
    },
    Entry {
        name: "Figure 2",
        sentence: "SAM reaches a low test error with a weaker signal than gradient descent needs, above all in high \
                   dimension.",
        demo: Demo::Picture {
            link: "#/heatmaps?preset=chen-2",
            reading: "Each cell is a mean over its runs. Choose one to see its training.",
            differs: Some("The output is divided by the number of patches, as under Section 2.2."),
        },
    },
    Entry {
        name: "Table 1",
        sentence: "On ImageNet, SAM helps more the earlier it takes over from SGD.",
        demo: Demo::Picture {
            link: "#/lines?preset=photos-sam-start",
            reading: "A small network learns Fashion-MNIST, and SAM starts at the step on the horizontal axis.",
            differs: Some("The images here have added noise. Without it the trend is faint."),
        },
    },
    Entry {
        name: "Table 2",
        sentence: "On CIFAR with added Gaussian noise, SAM beats SGD at every level of noise.",
        demo: Demo::Picture {
            link: "#/lines?preset=photos-sam-noise",
            reading: "A small network learns Fashion-MNIST, with noise of the variance on the horizontal axis.",
            differs: Some("The radius here is 0.5. At the paper's 2, SAM does far worse than SGD."),
        },
    },
    Entry {
        name: "Figure 3",
        sentence: "SAM keeps its lead when each step sees only half of the training set.",
        demo: Demo::Picture {
            link: "#/heatmaps?preset=chen-3",
            reading: "Each cell is a mean over its runs. Choose one to see its training.",
            differs: None,
        },
    },
    Entry {
        name: "Figure 4",
        sentence: "A larger learning rate widens the region in which gradient descent generalises, but not to SAM's.",
        demo: Demo::Picture {
            link: "#/heatmaps?preset=chen-4",
            reading: "Each panel is gradient descent at one learning rate.",
            differs: Some("Here a rate of 0.1 or 1 beats SAM at the paper's rate and radius."),
        },
    },
];
