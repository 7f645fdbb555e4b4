//! The entry point of a web worker, which trains networks for the page off its main thread.

fn main() -> Result<(), wasm_bindgen::JsValue> {
    featurelab::worker::serve()
}
