//! What a theorem assumes, as a comparison of two numbers.

use super::predictions::FAR;
use super::symbols::Symbols;
use crate::text::{readable, rounded};

/// Settings pass through single precision, which must not decide a tie.
const ROUNDING: f64 = 1e-6;

/// One assumption.
#[derive(Debug)]
pub struct Assumption {
    /// What is assumed, in words that can follow "assumes".
    pub name: &'static str,
    /// The left and the right side. An underscore starts a subscript.
    pub(super) sides: [&'static str; 2],
    pub(super) relation: Relation,
    /// Both sides' values, unless the data lacks what it speaks of.
    pub(super) values: fn(&Symbols) -> Option<[f64; 2]>,
}

/// Every theorem is about plain steps. These are listed only where they fail.
pub(super) static PLAIN_STEPS: [Assumption; 2] = [
    Assumption {
        name: "no momentum",
        sides: ["momentum", "0"],
        relation: Relation::Equal,
        values: |s| (s.momentum > 0.0).then_some([s.momentum, 0.0]),
    },
    Assumption {
        name: "no weight decay",
        sides: ["decay", "0"],
        relation: Relation::Equal,
        values: |s| (s.decay > 0.0).then_some([s.decay, 0.0]),
    },
];

impl PartialEq for Assumption {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

/// How the left side must stand to the right.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Relation {
    FarBelow,
    Below,
    /// At most this many times the right side.
    AtMost(f64),
    About,
    Equal,
}

/// An assumption at one cell's settings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Check {
    /// The assumption.
    pub assumption: &'static Assumption,
    /// The left and the right side.
    pub values: [f64; 2],
}

impl Assumption {
    pub(super) fn check(&'static self, symbols: &Symbols) -> Option<Check> {
        let [left, right] = (self.values)(symbols)?;
        let factor = if let Relation::AtMost(factor) = self.relation { factor } else { 1.0 };
        Some(Check { assumption: self, values: [left, factor * right] })
    }

    /// The comparison in symbols.
    pub fn formula(&self) -> String {
        let [left, right] = self.sides;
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
    /// The right side over the left. Zero is equal to zero, and not below it.
    fn ratio(self) -> f64 {
        match self.values[1] / self.values[0] {
            ratio if ratio.is_nan() => {
                f64::from(!matches!(self.assumption.relation, Relation::Below | Relation::FarBelow))
            }
            ratio if (ratio - 1.0).abs() < ROUNDING => 1.0,
            ratio => ratio,
        }
    }

    /// How many times the room there is to spare: below 1, the assumption fails.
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
            _ => self.margin() >= 1.0 - ROUNDING,
        }
    }

    /// Both sides' numbers.
    pub fn sides(self) -> String {
        let [left, right] = self.values.map(|value| if value.is_infinite() { "∞".into() } else { readable(value, 3) });
        format!("{left} against {right}")
    }

    /// Whether it holds, and by what margin.
    pub fn outcome(self) -> String {
        let (word, factor) = if self.holds() { ("Holds", self.margin()) } else { ("Fails", 1.0 / self.margin()) };
        match factor {
            1.05..f64::INFINITY => format!("{word} by {}×", readable(rounded(factor, 2), 2)),
            _ => word.into(),
        }
    }
}
