//! What the page and a worker say to each other.
//!
//! A worker's first message is its [`BUILD_ID`], as a string. All later ones are the types here, encoded with postcard.
//! That format does not describe itself, so the page talks only to a worker of its own build.
//!
//! A *plan* is an experiment whose settings have been checked. A *job* is its training, and a *task* is one of its
//! networks.

use js_sys::Uint8Array;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wasm_bindgen::{JsCast, JsValue};

use crate::common::packed;
use crate::experiment::{Plan, Report, Task};
use crate::photos::{MixRequest, MixedOutputs};

/// A hash of the sources. It tells a worker or a cached file of this build from one of another.
pub const BUILD_ID: &str = env!("BUILD_ID");

/// From the page to a worker.
#[derive(Clone, Serialize, Deserialize)]
pub enum Request {
    /// Drop all work, and take this plan if there is one. The worker confirms at once, with an empty [`Reply`].
    Begin { job: u32, plan: Option<Box<Plan>> },
    /// Install the unpacked photographs.
    Photos(#[serde(with = "packed")] Vec<u8>),
    /// Train these tasks of the present plan.
    Train(Vec<Task>),
    /// Run trained networks on mixed photographs, which must have been installed.
    Mix(Box<MixRequest>),
}

/// From a worker to the page.
#[derive(Serialize, Deserialize)]
pub struct Reply {
    /// The number in the last [`Request::Begin`], by which the page knows a late reply about cancelled work.
    pub job: u32,
    /// What was trained since the last reply.
    pub reports: Vec<Report>,
    /// The answer to a [`Request::Mix`].
    pub mixed: Option<MixedOutputs>,
}

/// A message as bytes that can be posted.
pub fn encode(message: &impl Serialize) -> Result<Uint8Array, JsValue> {
    let bytes = postcard::to_stdvec(message).map_err(|error| error.to_string())?;
    Ok(Uint8Array::from(bytes.as_slice()))
}

/// The message in a posted value, unless that is anything else.
pub fn decode<T: DeserializeOwned>(data: &JsValue) -> Option<T> {
    let bytes = data.dyn_ref::<Uint8Array>()?.to_vec();
    postcard::from_bytes(&bytes).ok()
}
