//! Prepares a canvas for plotters.

use gloo::utils::document;
use plotters_canvas::CanvasBackend;
use wasm_bindgen::{Clamped, JsCast};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageData};

use crate::plot::{Bitmap, Pen, Rect, SUBPIXELS, Theme};

/// With fewer device pixels to a bitmap's cell than this, nearest-neighbour scaling would drop or double some cells.
const MIN_PIXELS_PER_CELL: f64 = 1.4;

/// A new canvas outside the document.
pub fn blank() -> Option<HtmlCanvasElement> {
    document().create_element("canvas").ok()?.dyn_into().ok()
}

fn context_of(canvas: &HtmlCanvasElement) -> Option<CanvasRenderingContext2d> {
    canvas.get_context("2d").ok()??.dyn_into().ok()
}

/// Clears a canvas of `size` CSS pixels, with the device pixel ratio `density`, and returns a pen for it. `em` is the
/// font size in CSS pixels.
pub fn pen(
    canvas: &HtmlCanvasElement,
    density: f64,
    size: [f64; 2],
    theme: Theme,
    em: f64,
) -> Option<Pen<CanvasBackend>> {
    let [width, height] = size.map(|length| (length * density).round() as u32);
    if [canvas.width(), canvas.height()] != [width, height] {
        canvas.set_width(width);
        canvas.set_height(height);
    }
    let context = context_of(canvas)?;
    context.reset_transform().ok()?;
    context.clear_rect(0.0, 0.0, width.into(), height.into());
    // plotters takes only integers, so the pen draws in fractions of a pixel.
    context.scale(density / SUBPIXELS, density / SUBPIXELS).ok()?;
    context.set_line_cap("round");
    context.set_line_join("round");
    let backend = CanvasBackend::with_canvas_object(canvas.clone())?;
    Some(Pen::new(backend, size, theme, em, move |bitmap| blit(&context, density, bitmap).unwrap_or_default()))
}

/// Scales a bitmap to its target rectangle. `putImageData` cannot scale, so the bitmap goes through a scratch canvas.
fn blit(context: &CanvasRenderingContext2d, density: f64, Bitmap { pixels, columns, target }: Bitmap) -> Option<()> {
    thread_local! {
        static SCRATCH: Option<HtmlCanvasElement> = blank();
    }
    let scratch = SCRATCH.with(Clone::clone)?;
    let Rect { left, top, width, height } = target;
    let image = ImageData::new_with_u8_clamped_array(Clamped(pixels.as_flattened()), columns as u32).ok()?;
    if [scratch.width(), scratch.height()] != [image.width(), image.height()] {
        scratch.set_width(image.width());
        scratch.set_height(image.height());
    }
    context_of(&scratch)?.put_image_data(&image, 0.0, 0.0).ok()?;
    let pixels_per_cell = width / SUBPIXELS * density / columns as f64;
    context.set_image_smoothing_enabled(pixels_per_cell < MIN_PIXELS_PER_CELL);
    context.draw_image_with_html_canvas_element_and_dw_and_dh(&scratch, left, top, width, height).ok()
}
