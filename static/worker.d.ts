/** The loader that wasm-bindgen writes into worker.js. */
declare function wasm_bindgen(options: { module_or_path: string }): Promise<unknown>;
