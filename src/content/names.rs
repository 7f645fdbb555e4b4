//! What metrics, parameters, features and cells are called on the page.

use crate::common::Metric;
use crate::experiment::theory::Rarity;
use crate::experiment::{Key, Method, Model, Sweep, Value, Values};
use crate::synthetic::{Data, DataModel};
use crate::text::readable;

/// A feature's name, as the start of a label.
pub fn feature_name(data: &Data, kind: usize) -> String {
    match &data.model {
        DataModel::FeatureNoise { frequencies, .. } => Rarity::name(frequencies, kind),
        DataModel::SignalNoise { .. } => "Signal".into(),
    }
}

/// A metric's name on the page.
pub fn metric_name(metric: Metric, model: &Model) -> String {
    let feature = |kind| {
        model.synthetic().map(|model| feature_name(&model.setup.data, kind).to_ascii_lowercase()).unwrap_or_default()
    };
    match metric {
        Metric::Output(kind) => return format!("Feature output: {}", feature(kind)),
        Metric::TestErrorOn(kind) => return format!("Test error: {}", feature(kind)),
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
        Metric::Sharpness => "Sharpness",
        Metric::SignalCoefficient => "Signal coefficient",
        Metric::NoiseCoefficient => "Noise coefficient",
        Metric::AugmentedError => "Error with patches cut",
        Metric::GradientNorm => "Gradient length",
        Metric::SwitchedOff => "Share switched off",
    }
    .into()
}

/// A parameter's name with its symbol, where that needs no subscript.
pub fn parameter_name(key: Key) -> String {
    plain_symbol(key).map_or(key.param().name.into(), |symbol| format!("{} {symbol}", key.param().name))
}

/// A parameter's symbol, if it has one without a subscript.
pub fn plain_symbol(key: Key) -> Option<&'static str> {
    Some(key.param().symbol).filter(|symbol| !symbol.is_empty() && !symbol.contains('_'))
}

/// The values that make a cell.
pub fn cell_name(sweep: &Sweep, cell: usize) -> String {
    Vec::from_iter(sweep.values(cell).map(|(key, value)| format!("{} = {}", key.id(), value_name(&value)))).join(", ")
}

/// A value, rounded for reading.
pub fn value_name(value: &Value) -> String {
    match value {
        Value::Number(number, per) if number.is_finite() => format!("{}{}", readable(*number, 4), per.suffix()),
        other => other.to_string(),
    }
}

/// What a method does, in a few words that follow its name.
pub fn gist(method: Method, name: &str, values: &Values) -> &'static str {
    match (method, name) {
        (Method::Erm, "GD") if values.momentum + values.decay > 0.0 => "descent without the step uphill",
        (Method::Erm, "GD") => "plain gradient descent",
        (Method::Erm, "SGD") => "descent in mini-batches",
        (Method::Erm, _) => "plain training",
        (Method::Cutout, _) if values.has_photos() => "blanks a random square",
        (Method::CutMix, _) if values.has_photos() => "pastes in a box",
        (Method::Mixup, _) if values.has_photos() => "blends, by a fixed λ",
        (Method::Cutout, _) => "blanks random patches",
        (Method::CutMix, _) => "swaps patches between points",
        (Method::Sam, _) => "looks uphill before each step",
        (Method::CutoutSam, _) => "blanks, and looks uphill",
        (Method::CutMixSam, _) => "swaps, and looks uphill",
        (Method::Mixup, _) => "blends whole points",
        (Method::MixupSam, _) => "blends, and looks uphill",
    }
}
