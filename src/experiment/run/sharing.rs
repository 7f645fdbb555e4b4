//! Which cells train alike: within one plan, and between two.

use super::plan::Plan;
use super::sweep::Sweep;
use crate::experiment::method::Method;
use crate::experiment::params::{Key, Value, Values};

impl Plan {
    /// For each cell, the first one that differs from it only in what a method ignores.
    pub(super) fn representatives(&self, method: Method) -> Vec<usize> {
        let alone = self.alone(method);
        // The last key counts slowest in a cell's number.
        self.sweep().map(Sweep::keys).unwrap_or_default().into_iter().fold(vec![0], |inner, key| {
            let offsets =
                self.choices(key).into_iter().map(|(offset, _)| if alone.has_effect(key) { offset } else { 0 });
            offsets.flat_map(|offset| inner.iter().map(move |cell| cell + offset)).collect()
        })
    }

    /// Pairs of a cell here and one of another plan in which a method's runs are the same, for all that both have.
    pub(super) fn cells_like(&self, other: &Self, method: Method) -> Vec<[usize; 2]> {
        // Curves record other steps than sweeps do.
        if self.sweep().is_some() != other.sweep().is_some() || !other.methods().contains(&method) {
            return Vec::new();
        }
        let alone = self.alone(method);
        let keys = Key::ALL.iter().copied().filter(|&key| key != Key::Methods && alone.has_effect(key));
        let matches = Vec::from_iter(keys.map(|key| {
            let others = other.choices(key);
            // A run does not depend on how many others there are, so the cells with the most serve all.
            let runs = |value: &Value| if let Value::Number(runs, _) = value { *runs as u32 } else { 0 };
            let longest = others.iter().filter(|_| key == Key::Runs).max_by_key(|(_, value)| runs(value));
            let mut offsets = Vec::new();
            for (own, value) in self.choices(key) {
                let equal = others.iter().find(|(_, other)| *other == value);
                offsets.extend(
                    equal.into_iter().chain(longest.filter(|_| longest != equal)).map(|(other, _)| [own, *other]),
                );
            }
            offsets
        }));
        let start = if matches.iter().any(Vec::is_empty) { Vec::new() } else { vec![[0; 2]] };
        matches.iter().filter(|offsets| **offsets != [[0; 2]]).fold(start, |pairs, offsets| {
            offsets.iter().flat_map(|[own, other]| pairs.iter().map(move |[a, b]| [a + own, b + other])).collect()
        })
    }

    fn alone(&self, method: Method) -> Values {
        let mut values = self.values().clone();
        values.methods = vec![method];
        values
    }
}
