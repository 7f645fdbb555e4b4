//! A training worker.

fn main() -> Result<(), wasm_bindgen::JsValue> {
    featurelab::worker::serve()
}
