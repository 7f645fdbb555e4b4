//! Saves files.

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
use crate::plot::{PAPER_INCHES, Sheet, Size};
use crate::ui::state::Export;

const PNG_DENSITY: f64 = 3.0;
/// Safari's limit on a canvas's area.
const MOST_PNG_PIXELS: f64 = 16e6;
const URL_LIFETIME_MS: u32 = 60_000;

type Parts = Box<dyn Iterator<Item = Result<Vec<u8>, String>>>;

/// Saves a scene's results, or one of its figures. The page goes on between the parts of a large file.
pub async fn save(what: Export, scene: Scene) -> Result<(), String> {
    let link = scene.link.clone();
    let name = |part: &str, extension: &str| format!("{}-{part}.{extension}", link.preset.id);
    let (view, address) = (link.plan.view().id(), |link: String| address::page() + &link);
    let figure = |id| figures::figure(&scene, id).ok_or("this is not a drawing");
    let sized = |id: FigureId, size| format!("{}{}", id.id(), if size == Size::Paper { "-paper" } else { "" });
    let (name, kind, parts): (_, _, Parts) = match what {
        Export::Table(format) => {
            let (name, kind) = match format {
                Format::Csv => (name(view, "csv"), "text/csv"),
                Format::Json => (name(view, "json"), "application/json"),
                Format::Runs => (name(&format!("{view}-runs"), "csv"), "text/csv"),
            };
            let (parts, source) = (0..format.parts(&scene.results.borrow()), address(link.as_slide()));
            (name, kind, Box::new(parts.map(move |part| format.part(&scene.results.borrow(), &source, part))))
        }
        Export::Svg(id, size) => {
            let source = link.with(&[("figure", id.id().into())]).map_err(|refusal| refusal.to_string())?.as_slide();
            let figure = figure(id)?;
            let_page_go_on().await;
            let parts = Sheet::new(&figure, size).svg(&address(source))?.parts();
            (name(&sized(id, size), "svg"), "image/svg+xml", Box::new(parts.map(|part| Ok(part.into_bytes()))))
        }
        Export::Png(id, size) => {
            let figure = figure(id)?;
            let_page_go_on().await;
            let mut file = draw_png(&Sheet::new(&figure, size)).await.ok_or("the browser has no canvas this large")?;
            if size == Size::Paper {
                file = png::with_printed_width(&file, PAPER_INCHES).ok_or("the browser's PNG is cut off")?;
            }
            (name(&sized(id, size), "png"), "image/png", Box::new(std::iter::once(Ok(file))))
        }
    };
    let (blobs, options) = (Array::new(), BlobPropertyBag::new());
    for part in parts {
        blobs.push(Blob::new(part?.as_slice()).as_ref());
        let_page_go_on().await;
    }
    options.set_type(kind);
    let file = web_sys::Blob::new_with_blob_sequence_and_options(&blobs, &options);
    offer(file.map_err(|_| "the browser has no room for the file")?.into(), &name);
    Ok(())
}

/// A hidden tab needs no pause, and its timers can take a minute.
async fn let_page_go_on() {
    if !document().hidden() {
        TimeoutFuture::new(0).await;
    }
}

async fn draw_png(sheet: &Sheet<'_>) -> Option<Vec<u8>> {
    let canvas = canvas::blank()?;
    let density = PNG_DENSITY.min((MOST_PNG_PIXELS / (sheet.size[0] * sheet.size[1])).sqrt());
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

fn offer(blob: Blob, name: &str) {
    let Ok(anchor) = document().create_element("a").map(JsCast::unchecked_into::<HtmlAnchorElement>) else { return };
    let url = ObjectUrl::from(blob);
    anchor.set_href(&url);
    anchor.set_download(name);
    anchor.click();
    Timeout::new(URL_LIFETIME_MS, move || drop(url)).forget();
}
