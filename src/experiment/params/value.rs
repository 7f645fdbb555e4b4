//! A parameter's value in the one form that every parameter shares, and in the types of their own fields.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::choice::{DataKind, OutputScale};
use crate::experiment::method::Method;
use crate::text::exact;

/// What a number is divided by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Per {
    /// Nothing.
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

/// A value within its own parameter's limits.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Value {
    /// A number; infinity stands for `all`.
    Number(f64, Per),
    /// One of the parameter's names.
    Choice(String),
    /// Relative frequencies, as given.
    Shares(Vec<f64>),
    /// Distinct methods.
    Methods(Vec<Method>),
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number, _) if number.is_infinite() => f.write_str("all"),
            Self::Number(number, per) => write!(f, "{}{}", exact(*number), per.suffix()),
            Self::Choice(name) => f.write_str(name),
            Self::Shares(shares) => f.write_str(&Vec::from_iter(shares.iter().copied().map(exact)).join(",")),
            Self::Methods(methods) => f.write_str(&Vec::from_iter(methods.iter().map(|method| method.id())).join(",")),
        }
    }
}

/// A number that may be given per d or per √d.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Amount(pub f64, pub Per);

impl Amount {
    /// The number that it stands for at this dimension.
    pub fn at(self, d: f64) -> f64 {
        self.0 / self.1.divisor(d)
    }
}

/// The type of a parameter's field.
pub(super) trait Typed: Sized {
    fn value(&self) -> Value;
    fn from_value(value: Value) -> Option<Self>;
}

impl Value {
    pub(super) fn typed<T: Typed>(self) -> T {
        T::from_value(self).expect("a row's kind reads only values of its field's type")
    }
}

macro_rules! typed {
    ($($($type:ty),+: |$own:ident| $value:expr, $pattern:pat => $read:expr;)*) => {$($(
        impl Typed for $type {
            fn value(&self) -> Value {
                let $own = self;
                $value
            }

            fn from_value(value: Value) -> Option<Self> {
                if let $pattern = value { $read } else { None }
            }
        }
    )+)*};
}

typed! {
    f64: |own| Value::Number(*own, Per::One), Value::Number(number, Per::One) => Some(number);
    u32, u64: |own| Value::Number(*own as f64, Per::One), Value::Number(number, Per::One) => Some(number as Self);
    Option<u32>: |own| Value::Number(own.map_or(f64::INFINITY, f64::from), Per::One),
        Value::Number(number, Per::One) => Some(number.is_finite().then_some(number as u32));
    Amount: |own| Value::Number(own.0, own.1), Value::Number(number, per) => Some(Self(number, per));
    DataKind, OutputScale: |own| Value::Choice(own.to_string()), Value::Choice(name) => name.parse().ok();
    Vec<f64>: |own| Value::Shares(own.clone()), Value::Shares(shares) => Some(shares);
    Vec<Method>: |own| Value::Methods(own.clone()), Value::Methods(methods) => Some(methods);
}
