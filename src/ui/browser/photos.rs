//! Downloads the Fashion-MNIST images for the real-image experiments, and caches them for use offline.

use gloo::timers::callback::Timeout;
use gloo::utils::window;
use js_sys::{Object, Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    AbortController, Cache, ReadableStreamDefaultReader, ReadableStreamReadResult, RequestCache, RequestInit, Response,
};

use super::address;
use crate::photos::{Collection, FILE, UNPACKED_BYTES};
use crate::worker::Failure;

const STORE: &str = "featurelab-photos";
/// A download that receives nothing for this long times out.
const PATIENCE_MS: u32 = 20_000;

#[wasm_bindgen]
extern "C" {
    /// Declared here because web-sys has `DecompressionStream` only as an unstable API.
    type DecompressionStream;

    #[wasm_bindgen(constructor)]
    fn new(format: &str) -> DecompressionStream;
}

/// Loads the images into the global [`Collection`], from Cache Storage or else from the server. `progress` is called
/// with the fraction downloaded.
pub async fn install(stop: &AbortController, progress: impl Fn(f64)) -> Result<(), Failure> {
    let page = address::page();
    let folder = page.trim_end_matches(|character| character != '/');
    let address = format!("{folder}{FILE}");
    let store = open_store().await;
    if let Some(store) = &store
        && let Ok(stored) = awaited(store.match_with_str(&address)).await
        && unpack(&stored, stop, |_| ()).await.is_ok()
    {
        return Ok(());
    }
    let request = RequestInit::new();
    request.set_signal(Some(&stop.signal()));
    // The browser's HTTP cache may hold a corrupt copy.
    request.set_cache(RequestCache::NoStore);
    let response: Response =
        within_deadline(window().fetch_with_str_and_init(&address, &request), stop).await.ok_or(Failure::NoPhotos)?;
    // A body can be read only once, so the cache needs a copy. An HTTP error ends the download here too.
    let copy = response.clone().ok().filter(Response::ok).ok_or(Failure::NoPhotos)?;
    unpack(&response, stop, progress).await?;
    if let Some(store) = store {
        JsFuture::from(store.put_with_str(&address, &copy)).await.ok();
    }
    Ok(())
}

/// Opens the images' cache. Returns `None` where Cache Storage is unavailable: without HTTPS, or in a sandboxed iframe.
async fn open_store() -> Option<Cache> {
    let caches = window().caches().ok().filter(|caches| caches.is_object())?;
    awaited(caches.open(STORE)).await.ok()
}

/// Decompresses the response as it streams in, and installs the images. The browser verifies zlib's Adler-32 checksum.
async fn unpack(response: &Response, stop: &AbortController, progress: impl Fn(f64)) -> Result<(), Failure> {
    let unpacked =
        response.body().ok_or(Failure::NoPhotos)?.pipe_through(DecompressionStream::new("deflate").unchecked_ref());
    let reader: ReadableStreamDefaultReader = unpacked.get_reader().unchecked_into();
    let mut bytes = Vec::with_capacity(UNPACKED_BYTES);
    while bytes.len() <= UNPACKED_BYTES {
        let read: Object = within_deadline(reader.read(), stop).await.ok_or(Failure::DamagedPhotos)?;
        // The read at the end of the stream has no value.
        let Ok(piece) = read.unchecked_into::<ReadableStreamReadResult>().get_value().dyn_into::<Uint8Array>() else {
            break;
        };
        // Each progress report renders the page, so there are at most ten.
        let tenths = |bytes: &[u8]| 10 * bytes.len() / UNPACKED_BYTES;
        let before = tenths(&bytes);
        bytes.extend(piece.to_vec());
        if tenths(&bytes) > before {
            progress(tenths(&bytes) as f64 / 10.0);
        }
    }
    if Collection::install(bytes) { Ok(()) } else { Err(Failure::DamagedPhotos) }
}

async fn awaited<T: JsCast>(promise: Promise) -> Result<T, JsValue> {
    JsFuture::from(promise).await?.dyn_into()
}

/// Aborts the download if the promise takes too long.
async fn within_deadline<T: JsCast>(promise: Promise, stop: &AbortController) -> Option<T> {
    let stop = stop.clone();
    let _deadline = Timeout::new(PATIENCE_MS, move || stop.abort());
    awaited(promise).await.ok()
}
