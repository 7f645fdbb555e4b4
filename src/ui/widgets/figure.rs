//! One figure on the page: heading, legend, panels, caption and notes.

use yew::prelude::*;

use super::chart::{ChartView, Sibling};
use super::claims;
use super::context::{Act, Surroundings, asks, use_surroundings};
use super::inputs::Menu;
use super::lazy::Lazy;
use super::parts::{button, icon_button, icons, jump, swatch, typeset};
use crate::content::{CAVEATS, FigureId};
use crate::experiment::Key;
use crate::figures;
use crate::link::{Link, Mode, Pin};
use crate::photos::CLASSES;
use crate::plot::{Figure, LegendKey, Shape, Size, Swatch, least_size, room_around, widest_heading};
use crate::text::listed;
use crate::ui::state::{Action, Dialog, Export, Picture, Revision, edit};

const MOST_DIFFERENCES: usize = 4;

/// One figure of a picture. Unless it is urgent, it is only drawn anew while in sight.
pub fn figure(picture: &Picture, id: FigureId, is_urgent: bool) -> Html {
    html! { <Lazy key={id.id()} name={id.id()} {is_urgent}><FigureView {id} picture={picture.clone()} /></Lazy> }
}

#[derive(Properties)]
struct Props {
    id: FigureId,
    picture: Picture,
}

impl PartialEq for Props {
    fn eq(&self, other: &Self) -> bool {
        let [own, others] = [self, other].map(|props| {
            (
                &props.picture.link.plan,
                &props.picture.link.viewing.pin,
                props.picture.link.figure(),
                props.picture.link.viewing.point,
                props.picture.photos.is_some(),
            )
        });
        self.id == other.id && (self.picture == other.picture || !self.id.needs_training() && own == others)
    }
}

#[component]
fn FigureView(Props { id, picture }: &Props) -> Html {
    let surroundings = use_surroundings();
    let (act, link, figure) = (&surroundings.act, &picture.link, figures::figure(picture, *id));
    let title = figure.as_ref().map_or(claims::TITLE, |figure| &figure.title).to_owned();
    let is_complete = !id.needs_training() || picture.results.borrow().is_complete();
    let tool = |label: &str, verb: &str, action, enabled: bool| {
        html! {
            <button
                type="button"
                class="quiet"
                aria-label={format!("{label}: {verb} “{title}”")}
                disabled={!enabled}
                onclick={asks(act, action)}
            >
                { label }
            </button>
        }
    };
    let has_pin = *id == link.figure() && link.plan.sweep().is_none() && (link.is_lab() || id.has_curves());
    let pin = link.viewing.pin.as_ref().filter(|_| has_pin);
    let is_pin_drawn = figure.iter().flat_map(|figure| &figure.legend).any(|key| matches!(key.0, Swatch::Ringed(_)));
    let preset_notes = link.preset.notes.iter().filter(|_| link.is_as_preset());
    let notes = CAVEATS.iter().chain(preset_notes).filter(|note| note.figures.contains(id));
    html! {
        <>
            <header>
                <h2>{ &title }</h2>
                { figure.as_ref().and_then(|figure| figure.page).map(|page| stepper(act, if *id == FigureId::Batch { "Batch" } else { "Point" }, page)) }
                if *id == FigureId::Mixed && link.values().has_photos() { { pair_menus(act, link.viewing.pair) } }
                <div class="tools">
                    if figure.is_some() {
                        { tool("SVG", "download", Action::Download(Export::Svg(*id, Size::Slide)), is_complete) }
                        { tool("PNG", "download", Action::Download(Export::Png(*id, Size::Slide)), is_complete) }
                        { tool("Paper", "download, at text width,", Action::Dialog(Some(Dialog::Paper(*id))), is_complete) }
                    }
                    { tool("Embed", "show the code for", Action::Dialog(Some(Dialog::Embed(*id))), true) }
                    { tool("Add slide", "keep", Action::Slides(Revision::Add(*id, title.clone())), true) }
                </div>
            </header>
            { figure.map_or_else(|| claims::view(picture, act), |figure| drawing(&surroundings, figure)) }
            if let Some(pin) = pin {
                <div class="note pinned">
                    <p>{ pin_in_words(pin, link, is_pin_drawn) }</p>
                    { button(act, "", "Unpin", Action::Pin(false)) }
                </div>
            }
            for note in notes {
                <details class="note" open={link.viewing.mode == Mode::Page}>
                    <summary>{ note.heading }</summary>
                    <p>{ note.text }{ " " }{ jump(act, note.evidence[0], note.evidence[1].into(), Action::Visit) }</p>
                </details>
            }
        </>
    }
}

/// Steps through the training points, or the batches.
fn stepper(act: &Act, noun: &str, [index, count]: [usize; 2]) -> Html {
    let step = |word, path, by| {
        icon_button(
            act,
            "quiet",
            &format!("{word} {}", noun.to_ascii_lowercase()),
            path,
            edit("point", (index + by) % count + 1),
        )
    };
    html! {
        <div class="stepper" role="group" aria-label={format!("Training {}", noun.to_ascii_lowercase())}>
            { step("Previous", icons::BACK, count - 1) }
            <span>{ format!("{noun} {} of {count}", index + 1) }</span>
            { step("Next", icons::FORWARD, 1) }
        </div>
    }
}

/// Choosing the other menu's class swaps the two.
fn pair_menus(act: &Act, pair: [usize; 2]) -> Html {
    let menu = |side: usize, label: &'static str| {
        let names = pair.map(|class| CLASSES[class]);
        let onchoose = act.reform(move |name: String| {
            let mut chosen = [&*name, if name == names[1 - side] { names[side] } else { names[1 - side] }];
            chosen.rotate_left(side);
            edit("pair", chosen.join(","))
        });
        let groups = vec![("", CLASSES.map(|name| (name.into(), name.into())).into())];
        html! { <Menu {label} value={names[side]} {groups} {onchoose} /> }
    };
    html! { <div class="stepper pair">{ menu(0, "First class") }{ "with" }{ menu(1, "Pasted class") }</div> }
}

fn drawing(Surroundings { act, screen }: &Surroundings, figure: Figure) -> Html {
    let (columns, count, groups) = (figure.columns(), figure.charts.len(), figure.groups());
    let shape = match figure.shape {
        Shape::Plot => "plot",
        Shape::Map => "map",
        Shape::Sketch => "sketch",
    };
    let class = classes!(
        "panels",
        shape,
        (count == 1).then_some("single"),
        (columns > 2).then_some("many"),
        (count == 4).then_some("tall"),
        (groups > 1).then_some("grouped"),
        (groups > figure.row && figure.row > 0).then_some("long")
    );
    let style = layout_variables(&figure);
    let chart = |(index, panel): (usize, Sibling)| {
        let starts_row = groups > 1 && index % figure.row == 0;
        html! { <ChartView {panel} {starts_row} screen={*screen} onchoose={act.reform(Action::OpenCell)} /> }
    };
    html! {
        <>
            if !figure.legend.is_empty() {
                <ul class="legend">
                    for LegendKey(sample, name) in figure.legend {
                        <li>{ swatch(sample, screen.theme) }{ name }</li>
                    }
                </ul>
            }
            <div {class} {style}>{ for Sibling::each_of(figure.charts).enumerate().map(chart) }</div>
            if !figure.bars.is_empty() { <div class="bars">{ for Sibling::each_of(figure.bars).enumerate().map(chart) }</div> }
            <p class="caption">{ typeset(&figure.caption) }</p>
        </>
    }
}

/// What `figures.css` needs to know to arrange the panels. Lengths are in units of the charts' type size.
fn layout_variables(figure: &Figure) -> String {
    let least = least_size(&figure.charts);
    let mut variables = vec![
        ("wanted", figure.columns() as f64),
        ("count", figure.charts.len() as f64),
        ("groups", figure.groups() as f64),
        ("row", figure.charts.len().div_ceil(figure.groups()) as f64),
        ("least-width", least.width),
        ("least-height", least.height),
    ];
    if let Some(chart) = figure.charts.first()
        && let Some(margins) = chart.margins()
    {
        let around = room_around(chart, margins);
        variables.extend([
            ("aspect", margins.aspect),
            ("across", around.width),
            ("down", around.height),
            ("heading", widest_heading(&figure.charts)),
        ]);
    }
    variables.iter().map(|(name, value)| format!("--{name}:{value};")).collect()
}

fn pin_in_words(pin: &Pin, link: &Link, is_drawn_here: bool) -> String {
    let (then, now) = (pin.plan.values(), link.values());
    let change = |key: Key| format!("{} {} (now {})", key.name_in_sentence(), then.get(key), now.get(key));
    let mut changes = Vec::from_iter(pin.differences(now).into_iter().map(change));
    if changes.len() > MOST_DIFFERENCES {
        let rest = changes.split_off(MOST_DIFFERENCES - 1);
        changes.push(format!("{} more differences", rest.len()));
    }
    let place = if is_drawn_here { "" } else { " in other figures" };
    match changes.is_empty() {
        true => format!("This run is pinned. Change a setting, and it stays as ringed lines{place}."),
        false => format!("The pinned run, in ringed lines{place}, has {}.", listed(changes, "and")),
    }
}
