//! What the page says: presets, the tour, the index of the papers, notes, the table of figures, each data model's
//! words, and the names of things.

mod data_models;
mod divergences;
mod figure_id;
mod names;
mod notes;
mod page_figures;
mod papers;
mod presets;
mod remedies;
mod tour;

pub use data_models::{AugmentationGists, DataModelContent, PresetListing};
pub use divergences::divergences;
pub use figure_id::{FigureId, PageSection};
pub use names::{cell_name, feature_name, gist, metric_name, parameter_name, plain_symbol, value_name};
pub use notes::{CAVEATS, Evidence, Note};
pub use papers::{Demo, Entry, INDEX, PaperIndex};
pub use presets::{PRESETS, Paper, Preset};
pub use remedies::{REMEDIES, Remedy};
pub use tour::{CHAPTERS, Chapter, Step};
