//! One assumption of a theorem, written as a comparison of two numbers, and whether given settings meet it.
//!
//! The papers' assumptions are asymptotic, like "σ_d²d ≪ βn". This project reads "≪" as smaller by the factor [`FAR`],
//! and "≈" as within that factor.

use super::predictions::FAR;
use super::symbols::Symbols;
use crate::text::{readable, rounded};

/// Sides that differ by less than this fraction are a tie. Settings pass through single precision, which must not break
/// one.
const TIE_TOLERANCE: f64 = 1e-6;
/// A margin below this factor would print as "by 1×", and is left out.
const MIN_PRINTED_MARGIN: f64 = 1.05;

/// One assumption: the formula `left relation right`, such as σ_0 ≪ α.
#[derive(Debug)]
pub struct Assumption {
    /// What is assumed, in words that can follow "assumes".
    pub name: &'static str,
    /// The left side in symbols. An underscore starts a subscript.
    pub(super) left: &'static str,
    pub(super) relation: Relation,
    /// The right side in symbols.
    pub(super) right: &'static str,
    /// Both sides' values, or `None` if the assumption does not apply, as when the data lacks what it speaks of.
    pub(super) evaluate: fn(&Symbols) -> Option<Comparison>,
}

/// The values of an assumption's two sides.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Comparison {
    pub left: f64,
    pub right: f64,
}

/// The required relation between the left side and the right.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Relation {
    /// Smaller by the factor [`FAR`] or more.
    FarBelow,
    /// Strictly smaller.
    Below,
    /// At most this many times the right side.
    AtMost(f64),
    /// Within the factor [`FAR`], either way.
    About,
    Equal,
}

/// An assumption evaluated at one cell's settings. A *cell* is one grid point of a sweep, or the only setting if there
/// is no sweep.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Check {
    /// The assumption.
    pub assumption: &'static Assumption,
    left: f64,
    /// The right side, with the factor of [`Relation::AtMost`] multiplied in.
    right: f64,
}

/// The assumptions of no momentum and no weight decay, which every theorem makes. Each evaluates to `None` while it
/// holds, so that the page lists it only when it fails.
pub(super) static PLAIN_STEPS: [Assumption; 2] = [
    Assumption {
        name: "no momentum",
        left: "momentum",
        relation: Relation::Equal,
        right: "0",
        evaluate: |s| (s.momentum > 0.0).then_some(Comparison { left: s.momentum, right: 0.0 }),
    },
    Assumption {
        name: "no weight decay",
        left: "decay",
        relation: Relation::Equal,
        right: "0",
        evaluate: |s| (s.decay > 0.0).then_some(Comparison { left: s.decay, right: 0.0 }),
    },
];

/// Functions cannot be compared reliably, and within a paper each assumption has a name of its own.
impl PartialEq for Assumption {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Assumption {
    /// Evaluates this assumption at one cell's settings, or gives `None` if it does not apply there.
    pub(super) fn check(&'static self, symbols: &Symbols) -> Option<Check> {
        let Comparison { left, mut right } = (self.evaluate)(symbols)?;
        if let Relation::AtMost(factor) = self.relation {
            right *= factor;
        }
        Some(Check { assumption: self, left, right })
    }

    /// The comparison in symbols.
    pub fn formula(&self) -> String {
        let Self { left, right, .. } = self;
        match self.relation {
            Relation::FarBelow => format!("{left} ≪ {right}"),
            Relation::Below => format!("{left} < {right}"),
            Relation::AtMost(1.0) => format!("{left} ≤ {right}"),
            Relation::AtMost(factor) => format!("{left} ≤ {}·{right}", readable(factor, 3)),
            Relation::About => format!("{left} ≈ {right}"),
            Relation::Equal => format!("{left} = {right}"),
        }
    }
}

impl Check {
    /// The right side over the left.
    fn ratio(self) -> f64 {
        let ratio = self.right / self.left;
        if ratio.is_nan() {
            // 0/0: zero is equal to zero, and not below it.
            return match self.assumption.relation {
                Relation::Below | Relation::FarBelow => 0.0,
                Relation::AtMost(_) | Relation::About | Relation::Equal => 1.0,
            };
        }
        if (ratio - 1.0).abs() < TIE_TOLERANCE { 1.0 } else { ratio }
    }

    /// The factor by which a side could change before the assumption fails. Below 1, it fails already.
    pub(super) fn margin(self) -> f64 {
        let ratio = self.ratio();
        match self.assumption.relation {
            Relation::FarBelow => ratio / FAR,
            Relation::Below | Relation::AtMost(_) => ratio,
            Relation::About => ratio.min(1.0 / ratio) * FAR,
            Relation::Equal => ratio.min(1.0 / ratio),
        }
    }

    /// Whether the assumption holds.
    pub fn holds(self) -> bool {
        match self.assumption.relation {
            Relation::Below => self.margin() > 1.0,
            _ => self.margin() >= 1.0 - TIE_TOLERANCE,
        }
    }

    /// Both sides' numbers, as in "0.03 against 0.224".
    pub fn sides(self) -> String {
        let text = |value: f64| if value.is_infinite() { "∞".into() } else { readable(value, 3) };
        format!("{} against {}", text(self.left), text(self.right))
    }

    /// Whether the assumption holds and by what factor, as in "Fails by 3.7×".
    pub fn outcome(self) -> String {
        let word = if self.holds() { "Holds" } else { "Fails" };
        let factor = if self.holds() { self.margin() } else { 1.0 / self.margin() };
        if factor >= MIN_PRINTED_MARGIN && factor.is_finite() {
            format!("{word} by {}×", readable(rounded(factor, 2), 2))
        } else {
            word.into()
        }
    }
}
