//! Finds cells in which a method trains the very same networks, so that those are trained once.
//!
//! Within a plan, that happens along an axis that the method ignores: ERM's runs are the same at every SAM radius.
//! Between two plans, it happens wherever they agree on all that the method reads.
//!
//! A cell's number is a sum of one offset for each swept parameter: in a grid of 5 columns, column 2 of row 3 is cell
//! 2 + 15. So both searches compare each parameter's few values (its `choices`) and then add up offsets, and neither
//! compares cell with cell.
//!
//! A *plan* is an experiment, and a *cell* is one point of its *sweep*, or grid of settings. A *run* is one repeat with
//! its own random draws. A [`Key`] is a parameter.

use super::plan::Plan;
use super::sweep::{Sweep, SweptValue};
use crate::experiment::method::Method;
use crate::experiment::params::Key;

/// A cell of one plan and a cell of another, or what one parameter adds to the numbers of two such cells.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct CellPair {
    pub own: usize,
    pub other: usize,
}

const FIRST_CELLS: CellPair = CellPair { own: 0, other: 0 };

impl Plan {
    /// For each cell, the first one that differs from it only in what a method ignores.
    pub(super) fn representatives(&self, method: Method) -> Vec<usize> {
        let values = self.values().with_only(method);
        let mut representatives = vec![0];
        // Each swept parameter repeats the grid so far, once for each of its values, just as cells are numbered.
        for key in self.sweep().map(Sweep::keys).unwrap_or_default() {
            let choices = self.choices(key);
            let mut repeated = Vec::with_capacity(choices.len() * representatives.len());
            for choice in choices {
                let offset = if values.has_effect(key) { choice.cell_offset } else { 0 };
                repeated.extend(representatives.iter().map(|cell| cell + offset));
            }
            representatives = repeated;
        }
        representatives
    }

    /// The pairs of a cell here and a cell of another plan in which a method's runs are the same. One of the two may
    /// have more runs than the other.
    pub(super) fn cells_like(&self, other: &Self, method: Method) -> Vec<CellPair> {
        // A sweep measures only the last step, and a plan without one measures many.
        if self.sweep().is_some() != other.sweep().is_some() || !other.methods().contains(&method) {
            return Vec::new();
        }
        let values = self.values().with_only(method);
        let mut offsets_by_key = Vec::new();
        for &key in Key::ALL {
            // Which other methods a plan has changes nothing for this one.
            if key == Key::Methods || !values.has_effect(key) {
                continue;
            }
            let offsets = self.matching_offsets(other, key);
            if offsets.is_empty() {
                return Vec::new();
            }
            // Most parameters are swept in neither plan, and add nothing.
            if offsets != [FIRST_CELLS] {
                offsets_by_key.push(offsets);
            }
        }

        let mut pairs = vec![FIRST_CELLS];
        for offsets in offsets_by_key {
            let mut shifted = Vec::with_capacity(offsets.len() * pairs.len());
            for offset in offsets {
                for pair in &pairs {
                    shifted.push(CellPair { own: pair.own + offset.own, other: pair.other + offset.other });
                }
            }
            pairs = shifted;
        }
        pairs
    }

    /// The offsets of each value of one parameter here, paired with those of the values in `other` that train alike.
    fn matching_offsets(&self, other: &Self, key: Key) -> Vec<CellPair> {
        let other_choices = other.choices(key);
        // A run does not depend on how many others there are, so the cells with the most runs serve any number.
        let runs = |choice: &&SweptValue| choice.value.number().unwrap_or_default() as u32;
        let with_max_runs = if key == Key::Runs { other_choices.iter().max_by_key(runs) } else { None };

        let mut offsets = Vec::new();
        for own in self.choices(key) {
            let equal = other_choices.iter().find(|choice| choice.value == own.value);
            if let Some(equal) = equal {
                offsets.push(CellPair { own: own.cell_offset, other: equal.cell_offset });
            }
            if let Some(most) = with_max_runs
                && with_max_runs != equal
            {
                offsets.push(CellPair { own: own.cell_offset, other: most.cell_offset });
            }
        }
        offsets
    }
}
