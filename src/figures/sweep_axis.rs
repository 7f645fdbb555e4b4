//! Labels a swept parameter: as the axis of a line chart or a heatmap, or in a panel's title.
//!
//! An axis's values are a range, such as `n:10:100:8`, or a list, such as `n:10,20,500`. A *panel* is one value of a
//! further swept parameter, with charts of its own. A `key` identifies a parameter.

use crate::content::{parameter_name, plain_symbol, value_name};
use crate::experiment::{Axis, Sweep};
use crate::plot::{Scale, Tick, extent, round_logarithms, round_values};
use crate::text::readable;

/// An axis with no more values than this has its ticks at the swept values, and not at round numbers.
const MAX_OWN_TICKS: usize = 6;

/// The chart's axis for a swept parameter. `position` tells where a value lies from 0 to 1, or returns `None` off the
/// axis.
pub fn scale(axis: &Axis, position: impl Fn(f64) -> Option<f64>) -> Scale {
    let ticks_at = |values: &[f64], digits| -> Vec<Tick> {
        values.iter().filter_map(|&value| Some(Tick::new(position(value)?, readable(value, digits)))).collect()
    };
    let is_list = axis.count.is_none();
    if is_list {
        // A list follows no rule by which a reader could fill in a missing label.
        return Scale::categorical(ticks_at(&axis.values, 10)).labelled(label(axis));
    }

    let [low, high] = extent([axis.from, axis.to]).unwrap_or_default();
    let mut round_numbers = if axis.log { round_logarithms([low, high]) } else { round_values([low, high]) };
    if axis.key.param().kind.is_integer() {
        round_numbers.retain(|value| value.fract() == 0.0);
    }
    let mut ticks = ticks_at(&round_numbers, 8);
    if axis.values.len() <= MAX_OWN_TICKS || ticks.len() < 2 {
        // Values within a tenth of each other need more digits to tell them apart.
        let digits = if high < 1.1 * low { 6 } else { 3 };
        ticks = ticks_at(&axis.values, digits);
    }
    Scale::with_ticks(ticks).labelled(label(axis))
}

/// The parameter's name, with a unit such as "in units of 1/sqrt(d)" if its values are written like `2/sqrt(d)`.
fn label(axis: &Axis) -> String {
    let name = parameter_name(axis.key);
    match axis.per.suffix() {
        "" => name,
        per_dimension => format!("{name}, in units of 1{per_dimension}"),
    }
}

/// The value that a panel stands for, such as "d = 1000", if the sweep has panels.
pub fn panel_name(sweep: &Sweep, panel: usize) -> Option<String> {
    let panels = sweep.panels.as_ref()?;
    let name = plain_symbol(panels.key).map_or(panels.key.name_in_sentence(), str::to_owned);
    Some(format!("{name} = {}", value_name(&panels.values[panel])))
}
