//! Serialises a long list of numbers as its raw bytes, for the messages between a worker and the page.
//!
//! That is many times as fast as number by number. Mark a field with `#[serde(with = "packed")]` to use it.

use bytemuck::Pod;
use serde::{Deserialize, Deserializer, Serializer};

pub fn serialize<T: Pod, S: Serializer>(numbers: &[T], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(bytemuck::cast_slice(numbers))
}

pub fn deserialize<'de, T: Pod, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<T>, D::Error> {
    let bytes = <&[u8]>::deserialize(deserializer)?;
    Ok(bytemuck::pod_collect_to_vec(bytes))
}
