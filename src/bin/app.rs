//! The page.

fn main() {
    featurelab::ui::start();
}
