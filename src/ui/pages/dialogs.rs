//! The list of keys, a talk's slides, and the ways to take a figure elsewhere.

use std::rc::Rc;

use web_sys::HtmlDialogElement;
use yew::prelude::*;

use super::slides::SlideList;
use crate::content::FigureId;
use crate::experiment::Key;
use crate::link::{Link, THEMES};
use crate::plot::Size;
use crate::ui::browser::address;
use crate::ui::state::{Action, Dialog, Export, SHORTCUTS, State};
use crate::ui::widgets::{Act, asks, button, checkbox, icon_button, icons, named_menu, use_act};

/// The page behind a dialog is inert, so the dialog has any passing message too.
pub fn dialog(dialog: Dialog, state: &State, act: &Act) -> Html {
    let (link, toast) = (state.link(), state.toast().map(str::to_owned));
    match dialog {
        Dialog::Slides => {
            let can_take = link
                .talk
                .as_ref()
                .is_some_and(|talk| talk.slides.iter().any(|slide| !state.slides().all().contains(slide)));
            html! { <Modal title="Your talk" {toast}><SlideList slides={state.slides().clone()} {can_take} /></Modal> }
        }
        Dialog::Paper(figure) => html! {
            <Modal title="This figure for a paper" {toast}>
                <p>{ "It is 5.5 inches wide, which is NeurIPS's text width, with type of 7.5 points." }</p>
                <div class="choices">
                    { button(act, "primary", "SVG at text width", Action::Download(Export::Svg(figure, Size::Paper))) }
                    { button(act, "", "PNG at text width", Action::Download(Export::Png(figure, Size::Paper))) }
                </div>
            </Modal>
        },
        Dialog::Keys => html! {
            <Modal title="Keys" {toast}>
                <dl>
                    for (keys, effect) in SHORTCUTS {
                        <><dt>for key in keys { <><kbd>{ *key }</kbd>{ " " }</> }</dt><dd>{ effect }</dd></>
                    }
                </dl>
                <p class="help">
                    { "The first five are for present mode. In the tour and in talks, ←, →, Page Up and Page Down always work." }
                </p>
            </Modal>
        },
        Dialog::Embed(figure) => html! {
            <Modal title="Embed this figure" {toast}>
                <Embed link={link.clone()} {figure} />
            </Modal>
        },
    }
}

#[derive(PartialEq, Properties)]
struct ModalProps {
    title: &'static str,
    toast: Option<String>,
    children: Html,
}

#[component]
fn Modal(ModalProps { title, toast, children }: &ModalProps) -> Html {
    let (act, node) = (&use_act(), use_node_ref());
    use_effect_with(node.clone(), |node| drop(node.cast::<HtmlDialogElement>().map(|dialog| dialog.show_modal())));
    // Closing it the browser's way gives the focus back to what opened it.
    let close = Callback::from({
        let node = node.clone();
        move |_| node.cast::<HtmlDialogElement>().into_iter().for_each(|dialog| dialog.close())
    });
    html! {
        <dialog ref={node} aria-label={*title} onclose={asks(act, Action::Dialog(None))}>
            <div>
                <header>
                    <h2>{ *title }</h2>
                    { icon_button(&close, "quiet", "Close", icons::CLOSE, Action::Dialog(None)) }
                </header>
                { children.clone() }
                <p role="status">{ toast.clone() }</p>
            </div>
        </dialog>
    }
}

#[derive(PartialEq, Properties)]
struct EmbedProps {
    link: Rc<Link>,
    figure: FigureId,
}

#[component]
fn Embed(EmbedProps { link, figure }: &EmbedProps) -> Html {
    let act = &use_act();
    let offered = Vec::from_iter(
        Key::ALL.iter().copied().filter(|&key| key.param().kind.range().is_some() && link.plan.is_adjustable(key)),
    );
    let chosen =
        use_state(|| Vec::from_iter(link.viewing.sliders.iter().copied().filter(|key| offered.contains(key)).take(1)));
    let choice = |&key: &Key| {
        let toggled = Vec::from_iter(offered.iter().copied().filter(|other| chosen.contains(other) != (*other == key)));
        let setter = chosen.setter();
        checkbox(key.param().name, chosen.contains(&key), false, Callback::from(move |()| setter.set(toggled.clone())))
    };
    let (theme, themes) =
        (use_state(|| THEMES[0].0.to_owned()), THEMES.map(|(id, _)| (id.into(), id.replace("auto", "the reader's"))));
    let (is_dark, setter) =
        (THEMES.iter().find(|(id, _)| *id == *theme).and_then(|(_, is_dark)| *is_dark), theme.setter());
    let source = link
        .embedding(*figure, (*chosen).clone(), is_dark)
        .map(|link| format!("{}{link}", address::page()))
        .unwrap_or_default();
    let code = format!(
        r#"<iframe src="{}" title="Feature Learning Lab" width="960" height="560" style="border:0;max-width:100%"></iframe>"#,
        source.replace('&', "&amp;")
    );
    html! {
        <>
            <p>{ "Choose the sliders that go with it." }</p>
            <fieldset class="checks" aria-label="Sliders">{ for offered.iter().map(choice) }</fieldset>
            <div class="control">
                { named_menu("Theme", &*theme, vec![("", themes.into())], Callback::from(move |id| setter.set(id))) }
            </div>
            <textarea readonly=true rows="5" aria-label="Embed code" value={code.clone()} />
            { button(act, "primary", "Copy code", Action::Copy(code, "Code")) }
        </>
    }
}
