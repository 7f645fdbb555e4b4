//! The words: presets, the tour, the notes beside them, and the names of things.

mod divergences;
mod figure_id;
mod names;
mod notes;
mod presets;
mod remedies;
mod tour;

pub use divergences::divergences;
pub use figure_id::FigureId;
pub use names::{cell_name, feature_name, gist, metric_name, parameter_name, plain_symbol, value_name};
pub use notes::{CAVEATS, Note};
pub use presets::{PRESETS, Paper, Preset};
pub use remedies::{REMEDIES, Remedy};
pub use tour::{Step, TOUR};
