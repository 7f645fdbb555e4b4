//! The modal dialogs: the keyboard shortcuts, the tour's contents, the slides of the reader's talk, and a figure's
//! embed code.

use web_sys::HtmlDialogElement;
use yew::prelude::*;

use super::contents::contents;
use super::embed::Embed;
use super::slides::SlideList;
use crate::ui::state::{Action, COPY_REFUSED, Dialog, SHORTCUTS, State, TalkList};
use crate::ui::widgets::{Dispatch, dispatcher, icon_button, icons, selectable, use_dispatch};

/// Renders the open dialog. The page behind it is inert, so the dialog shows any toast too.
pub fn dialog(dialog: Dialog, state: &State, dispatch: &Dispatch) -> Html {
    let link = state.link();
    let toast = state.toast().map(str::to_owned);
    let uncopied = state.uncopied().map(str::to_owned);
    match dialog {
        Dialog::Slides => html! {
            <Modal title="Your talk" {toast} {uncopied}><SlideList list={TalkList::new(state)} /></Modal>
        },
        Dialog::Contents => html! {
            <Modal title="The tour" {toast} {uncopied}>{ contents(link, dispatch) }</Modal>
        },
        Dialog::Keys => html! {
            <Modal title="Keys" {toast} {uncopied}>
                <dl>
                    for shortcut in SHORTCUTS {
                        <>
                            <dt>for key in shortcut.keys { <><kbd>{ *key }</kbd>{ " " }</> }</dt>
                            <dd>{ shortcut.effect }</dd>
                        </>
                    }
                </dl>
                <p class="help">
                    { "The first five are for present mode. In the tour and in talks, ←, →, Page Up and Page Down always work." }
                </p>
            </Modal>
        },
        Dialog::Embed(figure) => html! {
            <Modal title="Embed this figure" {toast} {uncopied}>
                <Embed link={link.clone()} {figure} />
            </Modal>
        },
    }
}

#[derive(PartialEq, Properties)]
struct ModalProps {
    title: &'static str,
    toast: Option<String>,
    /// A text that the browser refused to copy.
    uncopied: Option<String>,
    children: Html,
}

#[component]
fn Modal(ModalProps { title, toast, uncopied, children }: &ModalProps) -> Html {
    let dispatch = &use_dispatch();
    let node = use_node_ref();
    use_effect_with(node.clone(), |node| {
        if let Some(dialog) = node.cast::<HtmlDialogElement>() {
            dialog.show_modal().ok();
        }
    });
    // The close button calls the native `close()` in place of dispatching, since that returns the focus to the element
    // that opened the dialog. `onclose` then tells the state.
    let close = Callback::from({
        let node = node.clone();
        move |_| {
            if let Some(dialog) = node.cast::<HtmlDialogElement>() {
                dialog.close();
            }
        }
    });
    html! {
        <dialog ref={node} aria-label={*title} onclose={dispatcher(dispatch, Action::ShowDialog(None))}>
            <div>
                <header>
                    <h2>{ *title }</h2>
                    { icon_button(&close, "quiet", "Close", icons::CLOSE, Action::ShowDialog(None)) }
                </header>
                { children.clone() }
                if let Some(text) = uncopied {
                    <div role="alert"><p>{ COPY_REFUSED }</p>{ selectable(text) }</div>
                }
                <p role="status">{ toast.clone() }</p>
            </div>
        </dialog>
    }
}
