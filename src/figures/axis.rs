//! A swept parameter as a chart's axis, or in a panel's title.

use crate::content::{parameter_name, plain_symbol, value_name};
use crate::experiment::{Axis, Sweep};
use crate::plot::{Scale, extent, round_logarithms, round_values};
use crate::text::readable;

/// An axis with no more values than this has its ticks at them, and not at round numbers.
const MOST_OWN_TICKS: usize = 6;

/// `place` tells where a value within the axis lies, from 0 to 1.
pub fn scale(axis: &Axis, place: impl Fn(f64) -> Option<f64>) -> Scale {
    let range = extent([axis.from, axis.to]).unwrap_or_default();
    let ticks = |values: &[f64], digits| -> Vec<(f64, String)> {
        values.iter().filter_map(|&value| Some((place(value)?, readable(value, digits)))).collect()
    };
    let mut round = if axis.log { round_logarithms(range) } else { round_values(range) };
    round.retain(|value| !axis.key.param().kind.is_integer() || value.fract() == 0.0);
    let round_ticks = ticks(&round, 8);
    let scale = if axis.count.is_none() {
        // A list follows no rule by which a reader could fill in a missing label.
        Scale::named(ticks(&axis.values, 10))
    } else if axis.values.len() <= MOST_OWN_TICKS || round_ticks.len() < 2 {
        Scale::placed(ticks(&axis.values, if range[1] < 1.1 * range[0] { 6 } else { 3 }))
    } else {
        Scale::placed(round_ticks)
    };
    let unit =
        if axis.per.suffix().is_empty() { String::new() } else { format!(", in units of 1{}", axis.per.suffix()) };
    scale.labelled(parameter_name(axis.key) + &unit)
}

/// The value that a panel stands for, if there are panels.
pub fn panel_name(sweep: &Sweep, panel: usize) -> Option<String> {
    let panels = sweep.panels.as_ref()?;
    let name = plain_symbol(panels.key).map_or(panels.key.name_in_sentence(), str::to_owned);
    Some(format!("{name} = {}", value_name(&panels.values[panel])))
}
