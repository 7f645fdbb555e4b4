//! A figure's drawing: its legend, its charts, its colour bars and its caption. `figures.css` arranges them.
//!
//! A *panel* is one chart. Panels may come in *groups*, such as one for each method, and each group starts a row.

use yew::prelude::*;

use super::chart::ChartView;
use super::context::Surroundings;
use super::parts::{swatch, typeset};
use super::siblings::Sibling;
use crate::plot::{Ems, Figure, LegendEntry, PanelShape, min_size, room_around, widest_heading};

/// The approximate space available to the panels on a slide, in multiples of the font size.
const SLIDE: Ems = Ems { width: 75.0, height: 27.0 };
/// Fewer columns must make the pictures larger by this factor, to be worth another row.
const GAIN_FOR_A_ROW: f64 = 1.15;

/// `discussed` is the index of the panel that a tour step's text is about, if any.
pub fn drawing(Surroundings { dispatch, screen }: &Surroundings, figure: Figure, discussed: Option<usize>) -> Html {
    let class = layout_classes(&figure);
    let style = layout_variables(&figure);
    let is_grouped = figure.groups() > 1;
    let chart = |(index, panel): (usize, Sibling)| {
        let starts_row = is_grouped && index % figure.group_size == 0;
        let class = classes!("chart", starts_row.then_some("first"), (discussed == Some(index)).then_some("spoken-of"));
        html! { <ChartView {panel} {class} screen={*screen} dispatch={dispatch.clone()} /> }
    };
    html! {
        <>
            if !figure.legend.is_empty() {
                <ul class="legend">
                    for LegendEntry { swatch: sample, name } in figure.legend {
                        <li>{ swatch(sample, screen.theme) }{ name }</li>
                    }
                </ul>
            }
            <div {class} {style}>{ for Sibling::each_of(figure.charts).enumerate().map(chart) }</div>
            if !figure.colour_bars.is_empty() {
                <div class="bars">{ for Sibling::each_of(figure.colour_bars).enumerate().map(chart) }</div>
            }
            <p class="caption">{ typeset(&figure.caption) }</p>
        </>
    }
}

fn layout_classes(figure: &Figure) -> Classes {
    let shape = match figure.panel_shape {
        PanelShape::Plot => "plot",
        PanelShape::Map => "map",
        PanelShape::Sketch => "sketch",
    };
    let has_more_groups_than_columns = figure.group_size > 0 && figure.groups() > figure.group_size;
    classes!(
        "panels",
        shape,
        (figure.charts.len() == 1).then_some("single"),
        // Four panels that do not fit in one row stand two and two.
        (figure.charts.len() == 4).then_some("tall"),
        (figure.columns() > 2).then_some("many"),
        (figure.groups() > 1).then_some("grouped"),
        // On a wide slide, these groups stand side by side.
        has_more_groups_than_columns.then_some("long"),
    )
}

/// What `figures.css` needs to know to arrange the panels. Lengths are in units of the charts' type size.
fn layout_variables(figure: &Figure) -> String {
    let least = min_size(&figure.charts);
    let mut variables = vec![
        ("wanted", figure.columns() as f64),
        ("count", figure.charts.len() as f64),
        ("groups", figure.groups() as f64),
        ("row", figure.charts.len().div_ceil(figure.groups()) as f64),
        ("least-width", least.width),
        ("least-height", least.height),
    ];
    // Panels without axes keep their proportions. `across` and `down` are the room around each, for its labels.
    if let Some(chart) = figure.charts.first()
        && let Some(margins) = chart.margins()
    {
        let around = room_around(chart, margins);
        variables.extend([
            ("on-slide", columns_on_slide(figure.charts.len(), margins.aspect, around) as f64),
            ("aspect", margins.aspect),
            ("across", around.width),
            ("down", around.height),
            ("heading", widest_heading(&figure.charts)),
        ]);
    }
    variables.iter().map(|(name, value)| format!("--{name}:{value};")).collect()
}

/// The number of columns at which pictures of these proportions are largest on a slide.
fn columns_on_slide(count: usize, aspect: f64, around: Ems) -> usize {
    let picture_width = |columns: usize| {
        let across = SLIDE.width / columns as f64 - around.width;
        let down = SLIDE.height / count.div_ceil(columns) as f64 - around.height;
        across.min(down * aspect)
    };
    let mut best = count;
    for columns in (1..count).rev() {
        if picture_width(columns) > GAIN_FOR_A_ROW * picture_width(best) {
            best = columns;
        }
    }
    best
}
