//! Resolves a link (the page's URL) into a value for each of its *keys*, such as `n` in `?preset=oh-yun-1&n=50`.
//!
//! Query strings are applied in layers, and later ones override. At the bottom are the parameter table's defaults. Then
//! come the queries of the *preset* (a named experiment), those of a step of the guided tour, and the link's own.
//!
//! A value that is invalid by itself gives a [`Refusal`] (a validation error). Rules between keys, such as
//! `cut < patches`, are checked later, by `Plan::new`.

use super::key::LinkKey;
use super::query::Query;
use super::viewing::Viewing;
use crate::experiment::{Axis, DataModelSpec, Key, PanelAxis, Refusal, Sweep, Values};

/// A value for every key but `preset`.
#[derive(Clone, Debug, PartialEq)]
pub struct Configuration {
    /// The experiment's parameters.
    pub values: Values,
    /// The parameters that line charts and heatmaps vary: one on each axis, and perhaps one across panels.
    pub sweep: Sweep,
    /// How the results are shown.
    pub viewing: Viewing,
}

/// A link's configuration with and without its own keys. Their difference is what the reader has changed, and what the
/// URL has to spell out.
pub struct Layered {
    /// The defaults, with the preset and any tour step applied.
    pub inherited: Configuration,
    /// `inherited`, with the link's own keys applied too.
    pub complete: Configuration,
}

impl Configuration {
    /// Applies the inherited `layers`, and then the link's `own` query.
    ///
    /// `own` can switch to other data, which may lack a parameter that the preset sweeps or the metric that it plots.
    /// So the inherited axes and metric are checked against the final values, and fall back to defaults.
    pub fn layered(layers: &[Query], own: &Query) -> Result<Layered, Refusal> {
        let mut inherited_values = Values::defaults()?;
        let mut viewing = Viewing::default();
        for layer in layers {
            read_values(&mut inherited_values, layer)?;
            viewing.read(layer, &inherited_values)?;
        }
        let mut values = inherited_values.clone();
        read_values(&mut values, own)?;

        viewing.fit_to(&values);
        let mut sweep = inherited_sweep(layers, &values)?;
        let inherited = Self { values: inherited_values, sweep: sweep.clone(), viewing: viewing.clone() };

        read_sweep(&mut sweep, own, &values)?;
        viewing.read(own, &values)?;
        Ok(Layered { inherited, complete: Self { values, sweep, viewing } })
    }

    /// Every key with its value as a URL writes it. An unset key has an empty text, except for `panels` and `diff`.
    /// These have "none", with which a link can switch off what its preset sets.
    pub fn texts(&self) -> Vec<(LinkKey, String)> {
        let Sweep { x, y, panels } = &self.sweep;
        let mut texts: Vec<_> = Key::ALL.iter().map(|&key| (key.into(), self.values.get(key).to_string())).collect();
        texts.push((LinkKey::X, x.to_string()));
        texts.push((LinkKey::Y, y.as_ref().map(Axis::to_string).unwrap_or_default()));
        texts.push((LinkKey::Panels, panels.as_ref().map_or("none".into(), PanelAxis::to_string)));
        texts.extend(self.viewing.texts());
        texts
    }
}

fn read_values(values: &mut Values, query: &Query) -> Result<(), Refusal> {
    for &key in Key::ALL {
        if let Some(value) = query.get(key.into(), |text| values.parse(key, text))? {
            values.set(key, value);
        }
    }
    Ok(())
}

/// The default axes of the data in `values`, overridden by each layer's. A layer whose axes do not suit that data is
/// skipped.
fn inherited_sweep(layers: &[Query], values: &Values) -> Result<Sweep, Refusal> {
    let DataModelSpec { default_x: x, default_y: y, .. } = values.data.spec();
    let mut sweep = Sweep { x: Axis::parse("x", x, values)?, y: Some(Axis::parse("y", y, values)?), panels: None };
    for layer in layers {
        let mut layered = sweep.clone();
        if read_sweep(&mut layered, layer, values).is_ok() {
            sweep = layered;
        }
    }
    Ok(sweep)
}

/// Applies a query's `x`, `y` and `panels`, and moves inherited ones aside so that no parameter is swept twice.
///
/// If one axis is given the other's parameter, the two swap: with `mu` on x and `d` on y, `x=d:1000:2000:2` moves `mu`
/// to y. Inherited panels are dropped if their parameter is now on an axis.
fn read_sweep(sweep: &mut Sweep, query: &Query, values: &Values) -> Result<(), Refusal> {
    let read_axis = |key: LinkKey| query.get(key, |text| Axis::parse(key.id(), text, values));
    let new_x = read_axis(LinkKey::X)?;
    let new_y = read_axis(LinkKey::Y)?;

    let has_same_parameter = |new: &Option<Axis>, old: &Axis| new.as_ref().is_some_and(|new| new.key == old.key);
    if let Some(old_y) = &mut sweep.y
        && (has_same_parameter(&new_x, old_y) || has_same_parameter(&new_y, &sweep.x))
    {
        std::mem::swap(&mut sweep.x, old_y);
    }
    if let Some(x) = new_x {
        sweep.x = x;
    }
    if new_y.is_some() {
        sweep.y = new_y;
    }

    let on_axes: Vec<Key> = sweep.axes().map(|axis| axis.key).collect();
    sweep.panels.take_if(|panels| on_axes.contains(&panels.key));
    query.read_into(LinkKey::Panels, &mut sweep.panels, |text| PanelAxis::parse(text, values))
}
