//! What the page and a worker say to each other, once the worker has sent its build id as a string.

use js_sys::Uint8Array;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wasm_bindgen::{JsCast, JsValue};

use crate::common::packed;
use crate::experiment::{Plan, Report, Task};

/// A hash of the sources. It tells a worker or a cached file of this build from one of another.
pub const BUILD_ID: &str = env!("BUILD_ID");

#[derive(Clone, Serialize, Deserialize)]
pub enum Request {
    /// Drop all work, and take this plan if there is one. It is answered at once.
    Begin { job: u32, plan: Option<Box<Plan>> },
    /// Install the unpacked photographs.
    Photos(#[serde(with = "packed")] Vec<u8>),
    /// Train these units of the present plan.
    Train(Vec<Task>),
}

#[derive(Serialize, Deserialize)]
pub struct Reply {
    pub job: u32,
    pub reports: Vec<Report>,
}

pub fn encode(message: &impl Serialize) -> Result<Uint8Array, JsValue> {
    let bytes = postcard::to_stdvec(message).map_err(|error| error.to_string())?;
    Ok(Uint8Array::from(bytes.as_slice()))
}

pub fn decode<T: DeserializeOwned>(data: &JsValue) -> Option<T> {
    postcard::from_bytes(&data.dyn_ref::<Uint8Array>()?.to_vec()).ok()
}
