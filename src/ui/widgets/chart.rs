//! One chart on a canvas, with a tooltip for the mouse, touch and the keyboard.

use gloo::utils::window;
use wasm_bindgen::prelude::*;
use web_sys::{HtmlCanvasElement, ResizeObserver};
use yew::prelude::*;

use super::context::{Dispatch, dispatcher};
use super::siblings::{CanvasSize, Sibling};
use super::tooltip::{css_box, tooltip};
use crate::link::LinkKey;
use crate::plot::{Point, Rect, Toggle, draw_chart};
use crate::ui::browser::{Screen, canvas};
use crate::ui::state::{Action, edit};

/// A pointer this far outside the plotting area, as a fraction of it, still reads its edge.
const EDGE_TOLERANCE: f64 = 0.02;

#[derive(Properties)]
pub struct Props {
    /// The chart, with the other charts of its figure, whose font size it shares.
    pub panel: Sibling,
    pub screen: Screen,
    pub class: Classes,
    pub dispatch: Dispatch,
}

/// `class` changes only together with `panel`, and `dispatch` never does.
impl PartialEq for Props {
    fn eq(&self, other: &Self) -> bool {
        self.panel == other.panel && self.screen == other.screen
    }
}

pub enum ChartMessage {
    /// The canvas has been measured, after the first render or a change of screen.
    Measured,
    Resized,
    Hover(PointerEvent),
    Leave,
    Click,
    Key(KeyboardEvent),
}

pub struct ChartView {
    canvas: NodeRef,
    size: CanvasSize,
    /// Whether `size` was measured on the present screen. Printing has another layout.
    is_measured: bool,
    is_drawn: bool,
    /// The point under the pointer or the keyboard's cursor. The tooltip is recomputed from it, so it follows the data.
    point: Option<Point>,
    /// The cell (a sweep's grid point) that a click may open. On a touch screen the first tap shows its tooltip, and
    /// the second opens it.
    armed_cell: Option<usize>,
    /// The observer and its callback, which must live as long as the observer.
    resize_observer: Option<(ResizeObserver, Closure<dyn Fn()>)>,
}

impl Component for ChartView {
    type Message = ChartMessage;
    type Properties = Props;

    fn create(_: &Context<Self>) -> Self {
        Self {
            canvas: NodeRef::default(),
            size: CanvasSize::default(),
            is_measured: false,
            is_drawn: false,
            point: None,
            armed_cell: None,
            resize_observer: None,
        }
    }

    fn changed(&mut self, context: &Context<Self>, old: &Props) -> bool {
        self.is_drawn = false;
        if context.props().screen != old.screen {
            self.is_measured = false;
        }
        true
    }

    fn update(&mut self, context: &Context<Self>, message: ChartMessage) -> bool {
        let props = context.props();
        match message {
            // Only the buttons over the canvas are placed by its size, and so need another render.
            ChartMessage::Measured => return !props.panel.chart().toggles.is_empty(),
            ChartMessage::Resized => {
                let size = measure(&self.canvas);
                if size != self.size {
                    self.size = size;
                    self.is_drawn = false;
                }
                return !self.is_drawn;
            }
            ChartMessage::Hover(event) => {
                self.point = self.point_under(&event, props);
                if event.pointer_type() == "mouse" {
                    self.armed_cell = self.cell(props);
                }
            }
            ChartMessage::Leave => {
                self.point = None;
                self.armed_cell = None;
            }
            // The point is the one from the press. A click's own coordinates are rounded, and can lie in another cell.
            ChartMessage::Click => {
                if self.armed_cell == self.cell(props) {
                    self.choose_cell(props);
                }
                self.armed_cell = self.cell(props);
            }
            ChartMessage::Key(event) => return self.on_key(&event, props),
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let props = context.props();
        let chart = props.panel.chart();
        let scope = context.link();
        // Lifting a finger fires `pointerleave`, but the tooltip must stay to be read.
        let onpointerleave = scope
            .batch_callback(|event: PointerEvent| (event.pointer_type() == "mouse").then_some(ChartMessage::Leave));
        html! {
            <div class={props.class.clone()}>
                <canvas
                    ref={&self.canvas}
                    role="img"
                    aria-label={chart.summary.clone()}
                    tabindex={chart.has_tooltips().then_some("0")}
                    onpointermove={scope.callback(ChartMessage::Hover)}
                    onpointerdown={scope.callback(ChartMessage::Hover)}
                    {onpointerleave}
                    onclick={scope.callback(|_| ChartMessage::Click)}
                    onkeydown={scope.callback(ChartMessage::Key)}
                    onblur={scope.callback(|_| ChartMessage::Leave)}
                />
                <>{ for chart.toggles.iter().filter_map(|toggle| self.toggle(toggle, props)) }</>
                <div aria-live="polite">{ self.tooltip(props) }</div>
            </div>
        }
    }

    fn rendered(&mut self, context: &Context<Self>, is_first: bool) {
        if is_first {
            self.observe_size(context.link().callback(|()| ChartMessage::Resized));
        }
        if !self.is_measured {
            self.is_measured = true;
            self.size = measure(&self.canvas);
            context.link().send_message(ChartMessage::Measured);
        }
        if !self.is_drawn {
            self.is_drawn = true;
            draw(&self.canvas, self.size, &context.props().panel, context.props().screen);
        }
    }

    fn destroy(&mut self, _: &Context<Self>) {
        if let Some((observer, _)) = &self.resize_observer {
            observer.disconnect();
        }
    }
}

impl ChartView {
    fn observe_size(&mut self, resized: Callback<()>) {
        let callback = Closure::<dyn Fn()>::new(move || resized.emit(()));
        if let Some(canvas) = self.canvas.cast::<HtmlCanvasElement>()
            && let Ok(observer) = ResizeObserver::new(callback.as_ref().unchecked_ref())
        {
            observer.observe(&canvas);
            self.resize_observer = Some((observer, callback));
        }
    }

    /// The chart's point under a pointer, if that is on the plotting area.
    fn point_under(&self, event: &MouseEvent, props: &Props) -> Option<Point> {
        let pixel = [event.offset_x(), event.offset_y()].map(f64::from);
        let point = props.panel.layout(self.size).frame.point(pixel);
        let is_inside = point.iter().all(|coordinate| (-EDGE_TOLERANCE..=1.0 + EDGE_TOLERANCE).contains(coordinate));
        is_inside.then_some(point)
    }

    /// The cell of a sweep that the tooltip describes.
    fn cell(&self, props: &Props) -> Option<usize> {
        props.panel.chart().tooltip_at(self.point?)?.cell
    }

    fn choose_cell(&self, props: &Props) {
        if let Some(cell) = self.cell(props) {
            props.dispatch.emit(Action::OpenCell(cell));
        }
    }

    /// Returns whether the key was handled. The first arrow key puts the cursor at the middle of the chart.
    fn on_key(&mut self, event: &KeyboardEvent, props: &Props) -> bool {
        let moved = |by| Some(self.point.map_or([0.5; 2], |point| props.panel.chart().moved(point, by)));
        match event.key().as_str() {
            _ if event.alt_key() || event.meta_key() => return false,
            "ArrowLeft" => self.point = moved([-1, 0]),
            "ArrowRight" => self.point = moved([1, 0]),
            "ArrowDown" => self.point = moved([0, -1]),
            "ArrowUp" => self.point = moved([0, 1]),
            "Enter" => self.choose_cell(props),
            "Escape" if self.point.is_some() => self.point = None,
            _ => return false,
        }
        event.prevent_default();
        true
    }

    /// A transparent button over a part of the canvas.
    fn toggle(&self, toggle: &Toggle, props: &Props) -> Option<Html> {
        // A font size of zero means that the canvas is hidden, or not measured yet.
        let key = LinkKey::named(toggle.setting).filter(|_| self.size.em > 0.0)?;
        Some(html! {
            <button
                type="button"
                class="toggle"
                style={css_box(toggle.region, props.panel.layout(self.size).frame)}
                aria-label={toggle.label.clone()}
                aria-pressed={toggle.is_on.to_string()}
                onclick={dispatcher(&props.dispatch, edit(key, &toggle.value))}
            />
        })
    }

    fn tooltip(&self, props: &Props) -> Option<Html> {
        let readout = props.panel.chart().tooltip_at(self.point?)?;
        let canvas_left = self.canvas.cast::<HtmlCanvasElement>()?.get_bounding_client_rect().left();
        Some(tooltip(readout, props.panel.layout(self.size).frame, self.size, canvas_left, props.screen.theme))
    }
}

/// The canvas's size, which is all zero if it is not displayed, as in a hidden iframe.
fn measure(canvas: &NodeRef) -> CanvasSize {
    let measured = || {
        let canvas = canvas.cast::<HtmlCanvasElement>()?;
        let rectangle = canvas.get_bounding_client_rect();
        let font_size = window().get_computed_style(&canvas).ok()??.get_property_value("font-size").ok()?;
        let bounds = Rect { width: rectangle.width(), height: rectangle.height(), ..Rect::default() };
        Some(CanvasSize { bounds, em: font_size.trim_end_matches("px").parse().ok()? })
    };
    measured().unwrap_or_default()
}

/// Returns `None` if there was no canvas to draw on. Drawing itself fails only on non-finite numbers, and is given
/// none.
fn draw(canvas: &NodeRef, size: CanvasSize, panel: &Sibling, screen: Screen) -> Option<()> {
    let canvas = canvas.cast().filter(|_| size.em > 0.0)?;
    let pen = canvas::pen(&canvas, screen.density, [size.bounds.width, size.bounds.height], screen.theme, size.em)?;
    draw_chart(&pen, panel.chart(), &panel.layout(size)).ok()
}
