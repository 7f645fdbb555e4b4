//! Each data model's default preset, figures and text, in a file of its own. A *data model* is a dataset: either
//! paper's synthetic distribution, or Fashion-MNIST.
//!
//! A data model's parameters, sliders, help, axes and assets are in `experiment/params/data_models/`, since training
//! needs them.

mod description;
mod feature_noise;
mod photos;
mod signal_noise;
mod two_layer;

pub use description::{AugmentationGists, DataModelContent, PresetListing};

use crate::experiment::DataKind;

impl DataModelContent {
    /// A data model's default preset, figures and text.
    pub fn of(data: DataKind) -> &'static Self {
        match data {
            DataKind::FeatureNoise => &feature_noise::CONTENT,
            DataKind::SignalNoise => &signal_noise::CONTENT,
            DataKind::Photos => &photos::CONTENT,
        }
    }
}

#[cfg(test)]
mod tests {
    use strum::VariantNames;

    use super::*;
    use crate::content::{FigureId, PRESETS};
    use crate::link::Link;

    fn data_models() -> impl Iterator<Item = DataKind> {
        DataKind::VARIANTS.iter().map(|name| DataKind::named(name).unwrap())
    }

    #[test]
    fn a_preset_trains_on_the_data_that_it_states() {
        for preset in PRESETS {
            assert_eq!(Link::parse(&preset.link()).unwrap().values().data, preset.data, "{}", preset.id);
        }
    }

    #[test]
    fn a_data_models_default_preset_trains_on_it() {
        for data in data_models() {
            let preset = PRESETS.iter().find(|preset| preset.id == DataModelContent::of(data).default_preset);
            assert_eq!(preset.map(|preset| preset.data), Some(data));
        }
    }

    #[test]
    fn every_figure_belongs_to_a_data_model() {
        for figure in FigureId::ALL {
            assert!(
                data_models().any(|data| DataModelContent::of(data).figures.iter().any(|(own, _)| own == figure)),
                "{figure:?}"
            );
        }
    }
}
