//! The entry point of the web page, which is compiled to WebAssembly.

fn main() {
    featurelab::ui::start();
}
