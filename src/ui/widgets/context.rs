//! The Yew context that every component can use: a callback that dispatches actions, and the screen's properties.

use yew::prelude::*;

use crate::ui::browser::Screen;
use crate::ui::state::Action;

/// Dispatches an action to the application's state.
pub type Dispatch = Callback<Action>;

#[derive(Clone, PartialEq)]
pub struct Surroundings {
    pub dispatch: Dispatch,
    pub screen: Screen,
}

#[hook]
pub fn use_surroundings() -> Surroundings {
    use_context().expect("the app provides its surroundings")
}

#[hook]
pub fn use_dispatch() -> Dispatch {
    use_surroundings().dispatch
}

/// An event handler that dispatches this action.
pub fn dispatcher<E: 'static>(dispatch: &Dispatch, action: Action) -> Callback<E> {
    dispatch.reform(move |_| action.clone())
}

/// A hyperlink's click handler that dispatches this action. With Ctrl, Meta or Shift held, it lets the browser open the
/// link in a new tab or window.
pub fn link_dispatcher(dispatch: &Dispatch, action: Action) -> Callback<MouseEvent> {
    let dispatch = dispatch.clone();
    Callback::from(move |event: MouseEvent| {
        if !(event.ctrl_key() || event.meta_key() || event.shift_key()) {
            event.prevent_default();
            dispatch.emit(action.clone());
        }
    })
}
