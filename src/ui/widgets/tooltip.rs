//! A chart's tooltip: exact values, beside a marker on the place that they describe.

use gloo::utils::document_element;
use yew::prelude::*;

use super::parts::swatch;
use super::siblings::CanvasSize;
use crate::plot::{Rect, Region, Theme, Tooltip, TooltipRow};

/// `frame` is the chart's plotting area, and `canvas_left` is where its canvas starts in the window.
pub fn tooltip(readout: Tooltip, frame: Rect, size: CanvasSize, canvas_left: f64, theme: Theme) -> Html {
    let [[left, bottom], [right, top]] = readout.region.corners().map(|corner| frame.pixel(corner));

    // It opens towards the middle of the window, and so stays inside it.
    let opens_left = canvas_left + left > f64::from(document_element().client_width()) / 2.0;
    // A cell is one setting of a parameter sweep, which a click opens.
    let is_cell = readout.cell.is_some();
    let opens_up = is_cell && (top + bottom) / 2.0 > size.bounds.height / 2.0;
    let x = if opens_left { left - size.em } else { right + size.em };
    let y = if opens_up { bottom } else { top };
    let shift = |is_reversed: bool| if is_reversed { "-100%" } else { "0%" };
    let corner = corner_on_phones(opens_left, is_cell && !opens_up);
    let place =
        format!("--beside:{x}px;--top:{y}px;--shift:{} {};--corner:{corner}", shift(opens_left), shift(opens_up));
    html! {
        <>
            <div class="marker" style={css_box(readout.region, frame)} />
            <div class="tooltip" role="tooltip" style={place}>
                <p>{ readout.heading }</p>
                for TooltipRow { swatch: sample, name, value } in readout.rows {
                    <div>{ sample.map(|sample| swatch(sample, theme)) }<span>{ name }</span><b>{ value }</b></div>
                }
                if is_cell {
                    <p>{ "Choose it to see its curves" }</p>
                }
            </div>
        </>
    }
}

/// The style that lays an element over a region of a chart.
pub fn css_box(region: Region, frame: Rect) -> String {
    let [[left, bottom], [right, top]] = region.corners().map(|corner| frame.pixel(corner));
    format!("left:{left}px;top:{top}px;width:{}px;height:{}px", right - left, bottom - top)
}

/// A phone has no room beside the marker, so the tooltip takes a corner of the chart. This is its CSS `inset`.
fn corner_on_phones(is_left: bool, is_low: bool) -> &'static str {
    match (is_left, is_low) {
        (true, true) => "auto auto 3.5em 0",
        (true, false) => "1.8em auto auto 0",
        (false, true) => "auto 0 3.5em auto",
        (false, false) => "1.8em 0 auto auto",
    }
}
