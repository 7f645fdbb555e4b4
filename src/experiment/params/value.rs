//! A parameter's value in two forms: the dynamically typed [`Value`], and the statically typed field of
//! [`Values`](super::Values). Links, controls and sweeps handle the first, and training reads the second.
//!
//! A *link* is the URL that encodes an experiment, such as `#/curves?sigma_0=0.577/sqrt(d)&batch=all`. A *sweep* varies
//! parameters over a grid.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::choice::{DataKind, OutputScale};
use crate::experiment::method::Method;
use crate::text::exact;

/// What a number is divided by. The papers scale several parameters with the dimension d, as in σ₀ = 0.577/√d.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Per {
    /// No divisor.
    One,
    /// √d.
    RootD,
    /// d.
    D,
}

impl Per {
    /// The divisor at this dimension.
    pub fn divisor(self, d: f64) -> f64 {
        match self {
            Self::One => 1.0,
            Self::RootD => d.sqrt(),
            Self::D => d,
        }
    }

    /// What follows the number in a link.
    pub fn suffix(self) -> &'static str {
        match self {
            Self::One => "",
            Self::RootD => "/sqrt(d)",
            Self::D => "/d",
        }
    }
}

/// A value within its own parameter's limits. It prints as a link writes it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Value {
    /// A number and what it is divided by. Infinity stands for `all`, as in `batch=all`.
    Number(f64, Per),
    /// The name of one of the parameter's options.
    Choice(String),
    /// Relative frequencies as they were given, not yet divided by their sum.
    Frequencies(Vec<f64>),
    /// Distinct methods.
    Methods(Vec<Method>),
}

impl Value {
    /// The number before any `/d` or `/sqrt(d)`, if this is one.
    pub(crate) fn number(&self) -> Option<f64> {
        match self {
            Self::Number(number, _) => Some(*number),
            _ => None,
        }
    }

    /// Converts to the type of a parameter's field.
    ///
    /// # Panics
    /// If the value was parsed for a parameter of another type.
    pub(super) fn into_field<T: FieldType>(self) -> T {
        T::from_value(self).expect("a row's kind reads only values of its field's type")
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number, _) if number.is_infinite() => f.write_str("all"),
            Self::Number(number, per) => write!(f, "{}{}", exact(*number), per.suffix()),
            Self::Choice(name) => f.write_str(name),
            Self::Frequencies(frequencies) => {
                let texts: Vec<String> = frequencies.iter().copied().map(exact).collect();
                f.write_str(&texts.join(","))
            }
            Self::Methods(methods) => {
                let ids: Vec<&str> = methods.iter().map(|method| method.id()).collect();
                f.write_str(&ids.join(","))
            }
        }
    }
}

/// A number that may be given per d or per √d.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Amount {
    /// The number before the slash.
    pub number: f64,
    /// What it is divided by.
    pub per: Per,
}

impl Amount {
    /// The amount's value at this dimension.
    pub fn at(self, d: f64) -> f64 {
        self.number / self.per.divisor(d)
    }
}

/// A type that a parameter's field can have, with its conversions to and from [`Value`].
pub(super) trait FieldType: Sized {
    fn to_value(&self) -> Value;
    /// `None` for a value of another type.
    fn from_value(value: Value) -> Option<Self>;
}

/// For types that hold a plain number. The integers' limits are small enough for `f64` to hold them exactly.
macro_rules! number_field {
    ($type:ty) => {
        impl FieldType for $type {
            fn to_value(&self) -> Value {
                Value::Number(*self as f64, Per::One)
            }

            fn from_value(value: Value) -> Option<Self> {
                let Value::Number(number, Per::One) = value else { return None };
                Some(number as Self)
            }
        }
    };
}

number_field!(f64);
number_field!(u32);
number_field!(u64);

/// For enums that print and parse as their names.
macro_rules! choice_field {
    ($type:ty) => {
        impl FieldType for $type {
            fn to_value(&self) -> Value {
                Value::Choice(self.to_string())
            }

            fn from_value(value: Value) -> Option<Self> {
                let Value::Choice(name) = value else { return None };
                name.parse().ok()
            }
        }
    };
}

choice_field!(DataKind);
choice_field!(OutputScale);

/// An integer, or `None` for `all`.
impl FieldType for Option<u32> {
    fn to_value(&self) -> Value {
        Value::Number(self.map_or(f64::INFINITY, f64::from), Per::One)
    }

    fn from_value(value: Value) -> Option<Self> {
        let number = f64::from_value(value)?;
        let limit = if number.is_finite() { Some(number as u32) } else { None };
        Some(limit)
    }
}

impl FieldType for Amount {
    fn to_value(&self) -> Value {
        Value::Number(self.number, self.per)
    }

    fn from_value(value: Value) -> Option<Self> {
        let Value::Number(number, per) = value else { return None };
        Some(Self { number, per })
    }
}

impl FieldType for Vec<f64> {
    fn to_value(&self) -> Value {
        Value::Frequencies(self.clone())
    }

    fn from_value(value: Value) -> Option<Self> {
        let Value::Frequencies(frequencies) = value else { return None };
        Some(frequencies)
    }
}

impl FieldType for Vec<Method> {
    fn to_value(&self) -> Value {
        Value::Methods(self.clone())
    }

    fn from_value(value: Value) -> Option<Self> {
        let Value::Methods(methods) = value else { return None };
        Some(methods)
    }
}
