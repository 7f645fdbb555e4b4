//! A value for every key of a link (the page's URL), found by layering query strings so that later ones override.
//!
//! At the bottom are the parameter table's defaults. Then come the preset's queries, a tour step's, and the link's own.

use super::key::LinkKey;
use super::query::Query;
use super::viewing::Viewing;
use crate::experiment::{Axis, DataModelSpec, Key, PanelAxis, Refusal, Sweep, Values};

/// A value for every key but the preset. Each is within its own limits, but constraints between keys are not checked.
#[derive(Clone, Debug, PartialEq)]
pub struct Configuration {
    pub values: Values,
    pub sweep: Sweep,
    pub viewing: Viewing,
}

/// A link's configuration with and without its own keys.
pub struct Layered {
    pub inherited: Configuration,
    pub own: Configuration,
}

impl Configuration {
    /// Applies `layers` and then `own`. The inherited axes and metric suit the data that `own` chooses.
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
        Ok(Layered { inherited, own: Self { values, sweep, viewing } })
    }

    /// Every key with its value as a string, which is empty where the key has no value.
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

/// The data model's default axes, overridden by those of any layer that is valid for that data model.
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

/// Applies a query's axes. If one axis is given the other's parameter, the two swap. Inherited panels are dropped if
/// their parameter is now on an axis.
fn read_sweep(sweep: &mut Sweep, query: &Query, values: &Values) -> Result<(), Refusal> {
    let read_axis = |key: LinkKey| query.get(key, |text| Axis::parse(key.id(), text, values));
    let new_x = read_axis(LinkKey::X)?;
    let new_y = read_axis(LinkKey::Y)?;

    let takes = |new: &Option<Axis>, old: &Axis| new.as_ref().is_some_and(|new| new.key == old.key);
    if let Some(old_y) = &mut sweep.y
        && (takes(&new_x, old_y) || takes(&new_y, &sweep.x))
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
