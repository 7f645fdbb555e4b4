//! Each data model's parameters, sliders, help, axes and assets, in a file of its own.
//!
//! A data model's default preset, figures and text are in `content/data_models/`, which this module may not import.
//!
//! A *data model* is a dataset, chosen by the parameter `data`: either paper's synthetic distribution, or
//! Fashion-MNIST. An *asset* is a file that must be downloaded before training.

mod feature_noise;
mod photos;
mod signal_noise;
mod spec;

pub use spec::{Asset, DataModelSpec, NetworkKind};

use super::choice::DataKind;

impl DataKind {
    /// This data model's parameters and training requirements.
    pub fn spec(self) -> &'static DataModelSpec {
        match self {
            Self::FeatureNoise => &feature_noise::SPEC,
            Self::SignalNoise => &signal_noise::SPEC,
            Self::Photos => &photos::SPEC,
        }
    }

    /// Whether both data models train the same network, so that settings chosen for one make sense for the other.
    pub fn has_same_network(self, other: Self) -> bool {
        self.spec().network == other.spec().network
    }
}

#[cfg(test)]
mod tests {
    use strum::VariantNames;

    use super::*;
    use crate::experiment::Key;

    #[test]
    fn every_parameter_belongs_to_a_data_model() {
        let specs: Vec<_> = DataKind::VARIANTS.iter().map(|name| DataKind::named(name).unwrap().spec()).collect();
        for key in Key::ALL {
            assert!(specs.iter().any(|spec| spec.parameters.contains(key)), "{key:?}");
        }
    }
}
