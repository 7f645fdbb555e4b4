//! What a link says, and what it inherits where it says nothing.

use super::keys;
use super::query::Query;
use super::viewing::Viewing;
use crate::experiment::{Axis, DataKind, Key, Panels, Refusal, Sweep, Values};

/// A value for every key but the preset.
#[derive(Clone, Debug, PartialEq)]
pub struct Meaning {
    pub values: Values,
    pub sweep: Sweep,
    pub viewing: Viewing,
}

impl Meaning {
    /// What the layers give, and what `own` makes of that. Inherited axes and colours suit the data that `own` chooses.
    pub fn read(layers: &[Query], own: &Query) -> Result<[Self; 2], Refusal> {
        let (mut base, mut viewing) = (Values::defaults()?, Viewing::plain());
        for layer in layers {
            read_values(&mut base, layer)?;
            viewing.read(layer, &base)?;
        }
        let mut values = base.clone();
        read_values(&mut values, own)?;
        viewing.read(&Query::default(), &values)?;
        let inherited = Self { sweep: inherited_sweep(layers, &values)?, values: base, viewing };

        let mut meaning = Self { values, ..inherited.clone() };
        read_sweep(&mut meaning.sweep, own, &meaning.values)?;
        meaning.viewing.read(own, &meaning.values)?;
        Ok([inherited, meaning])
    }

    /// Every key with its text.
    pub fn texts(&self) -> Vec<(&'static str, String)> {
        let values = Key::ALL.iter().map(|&key| (key.id(), self.values.get(key).to_string()));
        let Sweep { x, y, panels } = &self.sweep;
        let axes = [
            x.to_string(),
            y.as_ref().map(Axis::to_string).unwrap_or_default(),
            panels.as_ref().map_or("none".into(), Panels::to_string),
        ];
        values
            .chain(keys::SWEEP.into_iter().zip(axes))
            .chain(keys::VIEWING.into_iter().zip(self.viewing.texts()))
            .collect()
    }
}

fn read_values(values: &mut Values, query: &Query) -> Result<(), Refusal> {
    for &key in Key::ALL {
        if let Some(value) = query.get(key.id(), |text| values.parse(key, text))? {
            values.set(key, value);
        }
    }
    Ok(())
}

/// The data model's own axes, under those of the presets that suit it.
fn inherited_sweep(layers: &[Query], values: &Values) -> Result<Sweep, Refusal> {
    let [x, y] = match values.data {
        DataKind::FeatureNoise => ["sigma_d:0.03:0.48:9:log", "sigma_b:0.03:0.48:9:log"],
        DataKind::SignalNoise => ["mu:0:10:21", "d:1000:20000:20"],
        DataKind::Photos => ["pixel_noise:0:1:3", "flip:0:0.4:3"],
    };
    let mut sweep = Sweep { x: Axis::parse("x", x, values)?, y: Some(Axis::parse("y", y, values)?), panels: None };
    for layer in layers {
        let mut layered = sweep.clone();
        if read_sweep(&mut layered, layer, values).is_ok() {
            sweep = layered;
        }
    }
    Ok(sweep)
}

/// Applies a query's axes. One that takes the other's parameter swaps with it, and inherited panels give way.
fn read_sweep(sweep: &mut Sweep, query: &Query, values: &Values) -> Result<(), Refusal> {
    let [x, y] = ["x", "y"].map(|name| query.get(name, |text| Axis::parse(name, text, values)));
    let (x, y) = (x?, y?);
    let takes = |new: &Option<Axis>, old: &Axis| new.as_ref().is_some_and(|new| new.key == old.key);
    if let Some(old_y) = sweep.y.as_mut().filter(|old_y| takes(&x, old_y) || takes(&y, &sweep.x)) {
        std::mem::swap(&mut sweep.x, old_y);
    }
    (sweep.x, sweep.y) = (x.unwrap_or(sweep.x.clone()), y.or(sweep.y.clone()));
    let swept = Vec::from_iter(sweep.axes().map(|axis| axis.key));
    sweep.panels.take_if(|panels| swept.contains(&panels.key));
    query.read("panels", &mut sweep.panels, |text| Panels::parse(text, values))
}
