//! The list of keys, and the code for an embed.

use std::rc::Rc;

use web_sys::HtmlDialogElement;
use yew::prelude::*;

use crate::content::FigureId;
use crate::experiment::Key;
use crate::link::{Link, THEMES};
use crate::ui::browser::address;
use crate::ui::state::{Action, Dialog, SHORTCUTS};
use crate::ui::widgets::{asks, button, checkbox, icon_button, icons, named_menu, use_act};

pub fn dialog(dialog: Dialog, link: &Rc<Link>) -> Html {
    match dialog {
        Dialog::Keys => html! {
            <Modal title="Keys">
                <dl>
                    for (keys, effect) in SHORTCUTS {
                        <><dt>for key in keys { <><kbd>{ *key }</kbd>{ " " }</> }</dt><dd>{ effect }</dd></>
                    }
                </dl>
                <p class="help">
                    { "The first five are for present mode. In the tour, ←, →, Page Up and Page Down always work." }
                </p>
            </Modal>
        },
        Dialog::Embed(figure) => html! {
            <Modal title="Embed this figure">
                <Embed link={link.clone()} {figure} />
            </Modal>
        },
    }
}

#[derive(PartialEq, Properties)]
struct ModalProps {
    title: &'static str,
    children: Html,
}

#[component]
fn Modal(ModalProps { title, children }: &ModalProps) -> Html {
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
