//! The guided tour's chapter on SAM and benign overfitting, after Chen et al., "Why Does Sharpness-Aware Minimization
//! Generalize Better Than SGD?" (2023).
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
        id: "signal",
        title: "The second paper's data",
        text: "Chen et al. keep just one feature, the signal, whose sign is the label. The other patch is noise in \
               10,000 dimensions, of which these pictures show a crop. Even a signal of length 10 is short beside noise of \
               length 100, so the noise is the quicker to learn.",
        hint: "Weaken the signal to nothing, and only noise is left.",
        preset: "chen-2",
        query: "steps=0",
        figure: FigureId::Data,
        panel: 0,
        plays: false,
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
        panel: 0,
        plays: false,
        slider: Key::N,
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
        panel: 1,
        plays: false,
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
        panel: 1,
        plays: true,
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
        panel: 2,
        plays: true,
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
        panel: 1,
        plays: true,
        slider: Key::Tau,
    },
];
