//! Files and the clipboard.

use gloo::file::{Blob, ObjectUrl};
use gloo::timers::callback::Timeout;
use gloo::utils::{document, window};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::HtmlAnchorElement;

use super::{address, canvas};
use crate::content::FigureId;
use crate::experiment::export::Format;
use crate::figures::{self, Scene};
use crate::plot::{Sheet, Size};
use crate::ui::state::Export;

const PNG_DENSITY: f64 = 3.0;
/// Safari's limit on a canvas's area.
const MOST_PNG_PIXELS: f64 = 16e6;
const URL_LIFETIME_MS: u32 = 60_000;

/// Saves a scene's results, or one of its figures.
pub fn save(what: Export, scene: &Scene) -> Result<(), String> {
    let (results, link) = (scene.results.borrow(), &scene.link);
    let name = |part: &str, extension: &str| format!("{}-{part}.{extension}", link.preset.id);
    let (view, address) = (link.plan.view().id(), |link: String| address::page() + &link);
    let figure = |id| figures::figure(scene, id).ok_or("this is not a drawing");
    let sized = |id: FigureId, size| format!("{}{}", id.id(), if size == Size::Paper { "-paper" } else { "" });
    let (name, bytes, kind) = match what {
        Export::Table(format) => {
            let (name, kind) = match format {
                Format::Csv => (name(view, "csv"), "text/csv"),
                Format::Json => (name(view, "json"), "application/json"),
                Format::Runs => (name(&format!("{view}-runs"), "csv"), "text/csv"),
            };
            (name, format.write(&results, &address(link.as_slide()))?, kind)
        }
        Export::Svg(id, size) => {
            let source = link.with(&[("figure", id.id().into())]).map_err(|refusal| refusal.to_string())?.as_slide();
            let svg = Sheet::new(&figure(id)?, size).svg(&address(source))?;
            (name(&sized(id, size), "svg"), svg.into_bytes(), "image/svg+xml")
        }
        Export::Png(id, size) => {
            return save_png(&Sheet::new(&figure(id)?, size), name(&sized(id, size), "png"))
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
