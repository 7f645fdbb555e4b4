//! One chart on a canvas, with a tooltip for the mouse, touch and the keyboard.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use gloo::events::EventListener;
use gloo::utils::{document_element, window};
use wasm_bindgen::prelude::*;
use web_sys::{HtmlCanvasElement, ResizeObserver};
use yew::prelude::*;

use super::parts::swatch;
use crate::plot::{Chart, Layout, Readout, Rect, Theme, Typesetting, draw_chart};
use crate::ui::browser::{Screen, canvas};

/// Charts that the page gives one size, and that share their typesetting.
struct Siblings {
    charts: Vec<Chart>,
    /// As the first of them to be drawn found it, for the others.
    typesetting: Cell<Option<(Metrics, Typesetting)>>,
}

/// One chart among its siblings.
#[derive(Clone)]
pub struct Sibling {
    siblings: Rc<Siblings>,
    index: usize,
}

impl Sibling {
    pub fn each_of(charts: Vec<Chart>) -> impl Iterator<Item = Self> {
        let siblings = Rc::new(Siblings { charts, typesetting: Cell::default() });
        (0..siblings.charts.len()).map(move |index| Self { siblings: siblings.clone(), index })
    }

    fn chart(&self) -> &Chart {
        &self.siblings.charts[self.index]
    }

    fn layout(&self, metrics: Metrics) -> Layout {
        // The columns of a grid differ by fractions of a pixel.
        let bounds =
            Rect { width: metrics.bounds.width.floor(), height: metrics.bounds.height.floor(), ..metrics.bounds };
        let shared = Metrics { bounds, em: metrics.em };
        let typesetting = match self.siblings.typesetting.get() {
            Some((known, typesetting)) if known == shared => typesetting,
            _ => Typesetting::fitting(&self.siblings.charts, bounds, metrics.em),
        };
        self.siblings.typesetting.set(Some((shared, typesetting)));
        Layout::new(self.chart(), metrics.bounds, typesetting)
    }
}

#[derive(Properties)]
pub struct Props {
    pub panel: Sibling,
    pub screen: Screen,
    /// Whether it is the first of a group of panels.
    pub starts_row: bool,
    /// Takes the number of a cell that is chosen.
    pub onchoose: Callback<usize>,
}

impl PartialEq for Props {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.panel.siblings, &other.panel.siblings) && self.screen == other.screen
    }
}

pub enum Msg {
    Resized,
    Hover(PointerEvent),
    Leave,
    Click(MouseEvent),
    Key(KeyboardEvent),
}

/// The canvas's size and its type size, in CSS pixels.
#[derive(Clone, Copy, Default, PartialEq)]
struct Metrics {
    bounds: Rect,
    em: f64,
}

pub struct ChartView {
    canvas: NodeRef,
    /// The point being read. The tooltip is made from it afresh, so it follows the data.
    point: Option<[f64; 2]>,
    /// The cell that a click may open. On a touch screen it takes a first tap to read it, and a second to open it.
    armed: Option<usize>,
    metrics: Metrics,
    is_drawn: bool,
    observer: Option<(ResizeObserver, Closure<dyn Fn()>)>,
    printed: Rc<RefCell<Sibling>>,
    _printing: EventListener,
}

impl Component for ChartView {
    type Message = Msg;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let (canvas, printed) = (NodeRef::default(), Rc::new(RefCell::new(context.props().panel.clone())));
        let (node, chart) = (canvas.clone(), printed.clone());
        // The browser prints when this event is over, and Yew may not have got to every chart by then.
        let printing = EventListener::new(&window(), "beforeprint", move |_| {
            Metrics::of(&node).and_then(|metrics| metrics.draw(&node, &chart.borrow(), Screen::PAPER));
        });
        let (point, armed, metrics) = Default::default();
        Self { canvas, point, armed, metrics, is_drawn: false, observer: None, printed, _printing: printing }
    }

    fn changed(&mut self, context: &Context<Self>, old: &Props) -> bool {
        self.is_drawn = false;
        self.printed.replace(context.props().panel.clone());
        if context.props().screen != old.screen {
            self.metrics = Metrics::of(&self.canvas).unwrap_or_default();
        }
        true
    }

    fn update(&mut self, context: &Context<Self>, message: Msg) -> bool {
        let Props { panel, onchoose, .. } = context.props();
        let chart = panel.chart();
        let cell = |point: Option<_>| chart.read(point?)?.cell;
        let under = |event: &MouseEvent| {
            let point = panel.layout(self.metrics).frame.point([event.offset_x(), event.offset_y()].map(f64::from));
            point.iter().all(|coordinate| (-0.02..=1.02).contains(coordinate)).then_some(point)
        };
        match message {
            Msg::Resized => {
                let metrics = Metrics::of(&self.canvas).unwrap_or_default();
                self.is_drawn &= metrics == std::mem::replace(&mut self.metrics, metrics);
                return !self.is_drawn;
            }
            Msg::Hover(event) => {
                self.point = under(&event);
                if event.pointer_type() == "mouse" {
                    self.armed = cell(self.point);
                }
            }
            Msg::Leave => (self.point, self.armed) = (None, None),
            Msg::Click(event) => {
                self.point = under(&event);
                let chosen = cell(self.point);
                if let Some(cell) = std::mem::replace(&mut self.armed, chosen).filter(|&armed| Some(armed) == chosen) {
                    onchoose.emit(cell);
                }
            }
            Msg::Key(event) => {
                let mut step = |by| self.point = Some(self.point.map_or([0.5; 2], |point| chart.moved(point, by)));
                match event.key().as_str() {
                    _ if event.alt_key() || event.meta_key() => return false,
                    "ArrowLeft" => step([-1, 0]),
                    "ArrowRight" => step([1, 0]),
                    "ArrowDown" => step([0, -1]),
                    "ArrowUp" => step([0, 1]),
                    "Enter" => cell(self.point).into_iter().for_each(|cell| onchoose.emit(cell)),
                    "Escape" if self.point.is_some() => self.point = None,
                    _ => return false,
                }
                event.prevent_default();
            }
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let Props { panel, screen, .. } = context.props();
        let chart = panel.chart();
        let scope = context.link();
        // A finger leaves when it lifts, and its tooltip must stay to be read.
        let onpointerleave =
            scope.batch_callback(|event: PointerEvent| (event.pointer_type() == "mouse").then_some(Msg::Leave));
        html! {
            <div class={classes!("chart", context.props().starts_row.then_some("first"))}>
                <canvas
                    ref={&self.canvas}
                    role="img"
                    aria-label={chart.summary.clone()}
                    tabindex={chart.is_readable().then_some("0")}
                    onpointermove={scope.callback(Msg::Hover)}
                    onpointerdown={scope.callback(Msg::Hover)}
                    {onpointerleave}
                    onclick={scope.callback(Msg::Click)}
                    onkeydown={scope.callback(Msg::Key)}
                    onblur={scope.callback(|_| Msg::Leave)}
                />
                <div aria-live="polite">
                    if let Some(readout) = self.point.and_then(|point| chart.read(point)) {
                        { self.tooltip(panel, readout, screen.theme) }
                    }
                </div>
            </div>
        }
    }

    fn rendered(&mut self, context: &Context<Self>, is_first: bool) {
        if let Some(canvas) = self.canvas.cast::<HtmlCanvasElement>().filter(|_| is_first) {
            let resized = context.link().callback(|()| Msg::Resized);
            let callback = Closure::<dyn Fn()>::new(move || resized.emit(()));
            self.observer =
                ResizeObserver::new(callback.as_ref().unchecked_ref()).ok().map(|observer| (observer, callback));
            self.observer.iter().for_each(|(observer, _)| observer.observe(&canvas));
            self.metrics = Metrics::of(&self.canvas).unwrap_or_default();
        }
        if !std::mem::replace(&mut self.is_drawn, true) {
            self.metrics.draw(&self.canvas, &context.props().panel, context.props().screen);
        }
    }

    fn destroy(&mut self, _: &Context<Self>) {
        self.observer.iter().for_each(|(observer, _)| observer.disconnect());
    }
}

impl Metrics {
    fn of(canvas: &NodeRef) -> Option<Self> {
        let canvas = canvas.cast::<HtmlCanvasElement>()?;
        let (size, font) = (
            canvas.get_bounding_client_rect(),
            window().get_computed_style(&canvas).ok()??.get_property_value("font-size").ok()?,
        );
        let bounds = Rect { width: size.width(), height: size.height(), ..Rect::default() };
        Some(Self { bounds, em: font.trim_end_matches("px").parse().ok()? })
    }

    fn draw(self, canvas: &NodeRef, panel: &Sibling, screen: Screen) -> Option<()> {
        // In a hidden iframe there is no size, and no type size to measure dashes in.
        let (canvas, size) = (canvas.cast().filter(|_| self.em > 0.0)?, [self.bounds.width, self.bounds.height]);
        // The canvas refuses only arguments that are not finite, which the drawing never passes.
        let pen = canvas::pen(&canvas, screen.density, size, screen.theme, self.em)?;
        draw_chart(&pen, panel.chart(), &panel.layout(self)).ok()
    }
}

impl ChartView {
    fn tooltip(&self, panel: &Sibling, readout: Readout, theme: Theme) -> Html {
        let Metrics { bounds, em } = self.metrics;
        let frame = panel.layout(self.metrics).frame;
        let [[left, bottom], [right, top]] = readout.region.map(|corner| frame.pixel(corner));
        let marker = format!("left:{left}px;top:{top}px;width:{}px;height:{}px", right - left, bottom - top);
        // It opens towards the middle of the window, and so stays inside it.
        let offset =
            self.canvas.cast::<HtmlCanvasElement>().map_or(0.0, |canvas| canvas.get_bounding_client_rect().left());
        let opens_left = 2.0 * (offset + left) > f64::from(document_element().client_width());
        let (beside, shift) = if opens_left { (left - em, -100) } else { (right + em, 0) };
        let rises = readout.cell.is_some() && top + bottom > bounds.height;
        let (edge, lift) = if rises { (bottom, -100) } else { (top, 0) };
        let [above, below] = if readout.cell.is_some() && !rises { ["auto", "3.5em"] } else { ["1.8em", "auto"] };
        let [after, before] = if opens_left { ["auto", "0"] } else { ["0", "auto"] };
        let place = format!(
            "--beside:{beside}px;--top:{edge}px;--shift:{shift}% {lift}%;--corner:{above} {after} {below} {before}"
        );
        html! {
            <>
                <div class="marker" style={marker} />
                <div class="tooltip" role="tooltip" style={place}>
                    <p>{ readout.heading }</p>
                    for (sample, name, value) in readout.rows {
                        <div>{ sample.map(|sample| swatch(sample, theme)) }<span>{ name }</span><b>{ value }</b></div>
                    }
                    if readout.cell.is_some() {
                        <p>{ "Choose it to see its curves" }</p>
                    }
                </div>
            </>
        }
    }
}
