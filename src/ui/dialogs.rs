//! The list of keys, and the code for an embed.

use std::rc::Rc;

use web_sys::HtmlDialogElement;
use yew::prelude::*;

use super::action::{Act, Action, Dialog, asks};
use super::app::App;
use super::inputs::checkbox;
use super::parts::{button, icon_button, icons};
use super::{address, keys};
use crate::experiment::{FigureId, Key, Link};

pub fn view(app: &App) -> Html {
    match app.dialog {
        None => Html::default(),
        Some(Dialog::Keys) => html! {
            <Modal title="Keys" act={&app.act}>
                <dl>
                    for (keys, effect) in keys::HELP {
                        <><dt>for key in keys { <><kbd>{ *key }</kbd>{ " " }</> }</dt><dd>{ effect }</dd></>
                    }
                </dl>
                <p class="help">
                    { "The first four are for present mode. In the tour, ←, →, Page Up and Page Down always work." }
                </p>
            </Modal>
        },
        Some(Dialog::Embed(figure)) => html! {
            <Modal title="Embed this figure" act={&app.act}>
                <Embed link={app.link.clone()} {figure} act={&app.act} />
            </Modal>
        },
    }
}

#[derive(PartialEq, Properties)]
struct ModalProps {
    title: &'static str,
    act: Act,
    children: Html,
}

#[component]
fn Modal(ModalProps { title, act, children }: &ModalProps) -> Html {
    let node = use_node_ref();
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
            </div>
        </dialog>
    }
}

#[derive(PartialEq, Properties)]
struct EmbedProps {
    link: Rc<Link>,
    figure: FigureId,
    act: Act,
}

#[component]
fn Embed(EmbedProps { link, figure, act }: &EmbedProps) -> Html {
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
    let source =
        link.embedding(*figure, (*chosen).clone()).map(|link| format!("{}{link}", address::page())).unwrap_or_default();
    let code = format!(
        r#"<iframe src="{}" title="Feature Learning Lab" width="960" height="560" style="border:0;max-width:100%"></iframe>"#,
        source.replace('&', "&amp;")
    );
    html! {
        <>
            <p>{ "Choose the sliders that go with it." }</p>
            <fieldset class="checks" aria-label="Sliders">{ for offered.iter().map(choice) }</fieldset>
            <textarea readonly=true rows="5" aria-label="Embed code" value={code.clone()} />
            { button(act, "primary", "Copy code", Action::Copy(code, "Code")) }
        </>
    }
}
