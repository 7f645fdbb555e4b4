//! Files and the clipboard.

use gloo::file::{Blob, ObjectUrl};
use gloo::timers::callback::Timeout;
use gloo::utils::{document, window};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::HtmlAnchorElement;

use super::{address, canvas};
use crate::experiment::export;
use crate::figures::{self, Scene};
use crate::plot::Sheet;
use crate::ui::state::Export;

const PNG_DENSITY: f64 = 3.0;
/// Safari's limit on a canvas's area.
const MOST_PNG_PIXELS: f64 = 16e6;
const URL_LIFETIME_MS: u32 = 60_000;

/// Saves a scene's results, or one of its figures.
pub fn save(what: Export, scene: &Scene) -> Result<(), String> {
    let (results, link) = (scene.results.borrow(), &scene.link);
    let name = |part: &str, extension: &str| format!("{}-{part}.{extension}", link.preset.id);
    let view = if link.plan.sweep().is_some() { "heatmaps" } else { "curves" };
    let figure = |id| figures::figure(scene, id).ok_or("this is not a drawing");
    let (name, bytes, kind) = match what {
        Export::Csv => (name(view, "csv"), export::csv(&results).map_err(|error| error.to_string())?, "text/csv"),
        Export::Json => (
            name(view, "json"),
            export::json(&results, &format!("{}{link}", address::page())).map_err(|error| error.to_string())?,
            "application/json",
        ),
        Export::Svg(id) => (name(id.id(), "svg"), Sheet::new(&figure(id)?).svg()?.into_bytes(), "image/svg+xml"),
        Export::Png(id) => {
            return save_png(&Sheet::new(&figure(id)?), name(id.id(), "png"))
                .ok_or("the browser has no canvas this large".into());
        }
    };
    offer(Blob::new_with_options(bytes.as_slice(), Some(kind)), &name);
    Ok(())
}

fn save_png(sheet: &Sheet, name: String) -> Option<()> {
    let canvas = canvas::blank()?;
    let density = PNG_DENSITY.min((MOST_PNG_PIXELS / (sheet.size[0] * sheet.size[1])).sqrt());
    sheet.draw(|size, theme, em| canvas::pen(&canvas, density, size, theme, em))?;
    let encoded = Closure::once_into_js(move |blob: web_sys::Blob| offer(blob.into(), &name));
    canvas.to_blob(encoded.unchecked_ref()).ok()
}

fn offer(blob: Blob, name: &str) {
    let Ok(anchor) = document().create_element("a").map(JsCast::unchecked_into::<HtmlAnchorElement>) else { return };
    let url = ObjectUrl::from(blob);
    anchor.set_href(&url);
    anchor.set_download(name);
    anchor.click();
    Timeout::new(URL_LIFETIME_MS, move || drop(url)).forget();
}

/// Copies a text, and says how that went.
pub async fn copy(text: &str, what: &str) -> String {
    let clipboard = window().navigator().clipboard();
    if clipboard.is_object() && JsFuture::from(clipboard.write_text(text)).await.is_ok() {
        format!("{what} copied.")
    } else {
        format!("The browser refused to copy this: {text}")
    }
}
