//! Prepares a canvas for plotters.

use plotters_canvas::CanvasBackend;
use wasm_bindgen::JsCast;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

use crate::plot::FINE;

/// A blank backend of this size in CSS pixels, with this many device pixels to each.
pub fn backend(canvas: &HtmlCanvasElement, size: [f64; 2], density: f64) -> Option<CanvasBackend> {
    let [width, height] = size.map(|length| (length * density).round() as u32);
    if [canvas.width(), canvas.height()] != [width, height] {
        canvas.set_width(width);
        canvas.set_height(height);
    }
    let context: CanvasRenderingContext2d = canvas.get_context("2d").ok()??.dyn_into().ok()?;
    context.reset_transform().ok()?;
    context.clear_rect(0.0, 0.0, width.into(), height.into());
    context.scale(density / FINE, density / FINE).ok()?;
    context.set_line_cap("round");
    context.set_line_join("round");
    CanvasBackend::with_canvas_object(canvas.clone())
}
