//! Exports results and figures as files. A large file is written in chunks, yielding to the event loop between them.
//!
//! A *scene* is results with their *link*: the settings, as the URL encodes them. Tables and SVGs are given that URL as
//! their `source`, so that they can be reproduced.

use gloo::file::{Blob, ObjectUrl};
use gloo::timers::callback::Timeout;
use gloo::utils::document;
use gloo_timers::future::TimeoutFuture;
use js_sys::{Array, Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{BlobPropertyBag, HtmlAnchorElement};

use super::{address, canvas, png};
use crate::content::FigureId;
use crate::experiment::export::Format;
use crate::figures::{self, Scene};
use crate::link::{Link, navigation};
use crate::plot::{Figure, Medium, PAPER_INCHES, Sheet};
use crate::ui::state::Export;

/// A PNG's pixels to a CSS pixel.
const PNG_DENSITY: f64 = 3.0;
/// Safari's limit on a canvas's area.
const MAX_PNG_PIXELS: f64 = 16e6;
/// The browser does not tell when it has read a download's blob, so the blob is freed after this long.
const URL_LIFETIME_MS: u32 = 60_000;

type Parts = Box<dyn Iterator<Item = Result<Vec<u8>, String>>>;

/// A file that is still to be written.
struct PendingFile {
    /// The end of the file's name, after the preset's id.
    name_end: String,
    media_type: &'static str,
    parts: Parts,
}

/// Saves a scene's results, or one of its figures.
pub async fn save(export: Export, scene: Scene) -> Result<(), String> {
    let preset = scene.link.preset.id;
    let file = match export {
        Export::Table(format) => table_file(scene, format),
        Export::Svg(id, medium) => svg_file(&scene, id, medium).await?,
        Export::Png(id, medium) => png_file(&scene, id, medium).await?,
    };
    let blobs = Array::new();
    for part in file.parts {
        blobs.push(Blob::new(part?.as_slice()).as_ref());
        yield_to_page().await;
    }
    let options = BlobPropertyBag::new();
    options.set_type(file.media_type);
    let whole = web_sys::Blob::new_with_blob_sequence_and_options(&blobs, &options);
    offer(whole.map_err(|_| "the browser has no room for the file")?.into(), &format!("{preset}-{}", file.name_end));
    Ok(())
}

/// Saves a talk (slide deck) as an HTML file that redirects to its link, since chat and mail truncate long links.
pub fn save_talk(link: &str) {
    let address = address::page() + link;
    let address = html_escape::encode_double_quoted_attribute(&address);
    let page = format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>A talk in Feature Learning Lab</title>
<meta http-equiv="refresh" content="0; url={address}">
<a href="{address}">Open the talk</a>
</html>
"#
    );
    offer(Blob::new_with_options(page.as_str(), Some("text/html")), "talk.html");
}

fn table_file(scene: Scene, format: Format) -> PendingFile {
    let view = scene.link.plan.view().id();
    let (name_end, media_type) = match format {
        Format::Csv => (format!("{view}.csv"), "text/csv"),
        Format::Json => (format!("{view}.json"), "application/json"),
        Format::Runs => (format!("{view}-runs.csv"), "text/csv"),
    };
    let source = address::page() + &navigation::as_slide(&scene.link);
    let count = format.parts(&scene.results.borrow());
    let parts = (0..count).map(move |part| format.part(&scene.results.borrow(), &source, part));
    PendingFile { name_end, media_type, parts: Box::new(parts) }
}

async fn svg_file(scene: &Scene, id: FigureId, medium: Medium) -> Result<PendingFile, String> {
    let mut link = Link::clone(&scene.link);
    link.viewing.figure = Some(id);
    let source = address::page() + &navigation::as_slide(&link);
    let figure = figure(scene, id).await?;
    let parts = Sheet::new(&figure, medium).svg(&source)?.parts().map(|part| Ok(part.into_bytes()));
    Ok(PendingFile { name_end: image_name(id, medium, "svg"), media_type: "image/svg+xml", parts: Box::new(parts) })
}

async fn png_file(scene: &Scene, id: FigureId, medium: Medium) -> Result<PendingFile, String> {
    let figure = figure(scene, id).await?;
    let mut bytes = draw_png(&Sheet::new(&figure, medium)).await.ok_or("the browser has no canvas this large")?;
    if medium == Medium::Paper {
        bytes = png::with_printed_width(&bytes, PAPER_INCHES).ok_or("the browser's PNG is cut off")?;
    }
    let parts = Box::new(std::iter::once(Ok(bytes)));
    Ok(PendingFile { name_end: image_name(id, medium, "png"), media_type: "image/png", parts })
}

/// Builds a figure and then yields to the event loop, since building a large heatmap is slow.
async fn figure(scene: &Scene, id: FigureId) -> Result<Figure, String> {
    let figure = figures::figure(scene, id).ok_or("this is not a drawing")?;
    yield_to_page().await;
    Ok(figure)
}

fn image_name(id: FigureId, medium: Medium, extension: &str) -> String {
    let purpose = if medium == Medium::Paper { "-paper" } else { "" };
    format!("{}{purpose}.{extension}", id.id())
}

/// Yields to the event loop, except in a hidden tab, where that is needless and timers can be throttled to a minute.
async fn yield_to_page() {
    if !document().hidden() {
        TimeoutFuture::new(0).await;
    }
}

async fn draw_png(sheet: &Sheet<'_>) -> Option<Vec<u8>> {
    let canvas = canvas::blank()?;
    let density = PNG_DENSITY.min((MAX_PNG_PIXELS / (sheet.width * sheet.height)).sqrt());
    sheet.draw(|size, theme, em| canvas::pen(&canvas, density, size, theme, em))?;
    let encoded = Promise::new(&mut |resolve, reject| {
        if canvas.to_blob(&resolve).is_err() {
            reject.call0(&JsValue::NULL).ok();
        }
    });
    let blob: web_sys::Blob = JsFuture::from(encoded).await.ok()?.dyn_into().ok()?;
    let bytes = JsFuture::from(blob.array_buffer()).await.ok()?;
    Some(Uint8Array::new(&bytes).to_vec())
}

/// Starts a download, by clicking a temporary link to the blob.
fn offer(blob: Blob, name: &str) {
    let Ok(anchor) = document().create_element("a").map(JsCast::unchecked_into::<HtmlAnchorElement>) else { return };
    let url = ObjectUrl::from(blob);
    anchor.set_href(&url);
    anchor.set_download(name);
    anchor.click();
    Timeout::new(URL_LIFETIME_MS, move || drop(url)).forget();
}
