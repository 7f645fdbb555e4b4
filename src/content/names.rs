//! What metrics, parameters, features and the cells of a sweep are called on the page, and how methods are described.

use super::data_models::DataModelContent;
use crate::common::Metric;
use crate::experiment::theory::Rarity;
use crate::experiment::{Key, Method, Model, Sweep, Value, Values};
use crate::synthetic::{Data, DataModel};
use crate::text::readable;

/// The name of the feature with this index, capitalised to start a label.
pub fn feature_name(data: &Data, feature: usize) -> String {
    match &data.model {
        DataModel::FeatureNoise { frequencies, .. } => Rarity::name(frequencies, feature),
        DataModel::SignalNoise { .. } => "Signal".into(),
    }
}

/// A metric's name on the page.
pub fn metric_name(metric: Metric, model: &Model) -> String {
    // Only the synthetic model measures features one by one.
    let name_of = |feature| match model.synthetic() {
        Some(synthetic) => feature_name(&synthetic.setup.data, feature).to_ascii_lowercase(),
        None => String::new(),
    };
    let name = match metric {
        Metric::Output(feature) => &format!("Feature output: {}", name_of(feature)),
        Metric::TestErrorOn(feature) => &format!("Test error: {}", name_of(feature)),
        Metric::TrainLoss => "Training loss",
        Metric::TrainError => "Training error",
        Metric::TestError => "Test error",
        Metric::DominantOutput => "Dominant noise output",
        Metric::BackgroundOutput => "Background output",
        Metric::SignalOutput => "Signal output",
        Metric::NoiseOutput => "Noise output",
        Metric::Consistency => "Consistency of the mistakes",
        Metric::ConsistencyQuartile(1) => "Consistency, lower quartile",
        Metric::ConsistencyQuartile(2) => "Consistency, median",
        Metric::ConsistencyQuartile(_) => "Consistency, upper quartile",
        Metric::FreshNoiseError => "Training error with fresh noise",
        Metric::WrongLabelsFitted => "Wrong labels fitted",
        Metric::Sharpness => "Sharpness",
        Metric::SignalCoefficient => "Signal coefficient",
        Metric::NoiseCoefficient => "Noise coefficient",
        Metric::LargestNoiseCoefficient => "Largest noise coefficient",
        Metric::Activated => "Share activated",
        Metric::AugmentedError => "Error with patches cut",
        Metric::GradientNorm => "Gradient length",
        Metric::SwitchedOff => "Share switched off",
    };
    name.into()
}

/// A parameter's name, followed by its symbol where that needs no subscript.
pub fn parameter_name(key: Key) -> String {
    let name = key.param().name;
    match plain_symbol(key) {
        Some(symbol) => format!("{name} {symbol}"),
        None => name.into(),
    }
}

/// A parameter's symbol, if it has one without a subscript, which the parameter table writes as in `σ_d`.
pub fn plain_symbol(key: Key) -> Option<&'static str> {
    let symbol = key.param().symbol;
    if symbol.is_empty() || symbol.contains('_') { None } else { Some(symbol) }
}

/// The swept values of a cell (one grid point of a sweep), as in "‖μ‖ = 5, d = 1,000".
pub fn cell_name(sweep: &Sweep, cell: usize) -> String {
    let setting = |(key, value): (Key, Value)| {
        let name = plain_symbol(key).map_or_else(|| key.name_in_sentence().to_string(), String::from);
        format!("{name} = {}", value_name(&value))
    };
    sweep.values(cell).map(setting).collect::<Vec<_>>().join(", ")
}

/// A value, rounded for reading.
pub fn value_name(value: &Value) -> String {
    match value {
        Value::Number(number, per) if number.is_finite() => format!("{}{}", readable(*number, 4), per.suffix()),
        other => other.to_string(),
    }
}

/// A method's *gist*: a few words that say what it does. They follow its `name` on the page, which for ERM may be GD or
/// SGD.
pub fn gist(method: Method, name: &str, values: &Values) -> &'static str {
    let augmentations = &DataModelContent::of(values.data).gists;
    let has_momentum_or_decay = values.momentum > 0.0 || values.decay > 0.0;
    match method {
        Method::Erm => match name {
            // With momentum or weight decay it is not "plain", so it is described by contrast with SAM.
            "GD" if has_momentum_or_decay => "descent without the step uphill",
            "GD" => "plain gradient descent",
            "SGD" => "descent in mini-batches",
            _ => "plain training",
        },
        Method::Cutout => augmentations.cutout,
        Method::CutMix => augmentations.cutmix,
        Method::Mixup => augmentations.mixup,
        Method::Sam => "looks uphill before each step",
        Method::CutoutSam => "blanks, and looks uphill",
        Method::CutMixSam => "swaps, and looks uphill",
        Method::MixupSam => "blends, and looks uphill",
    }
}
