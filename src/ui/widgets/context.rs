//! The Yew context that every component can use: a callback that dispatches actions, and the screen's properties.

use yew::prelude::*;

use crate::ui::browser::Screen;
use crate::ui::state::Action;

/// Dispatches an action to the application's state.
pub type Act = Callback<Action>;

#[derive(Clone, PartialEq)]
pub struct Surroundings {
    pub act: Act,
    pub screen: Screen,
}

#[hook]
pub fn use_surroundings() -> Surroundings {
    use_context().expect("the app provides its surroundings")
}

#[hook]
pub fn use_act() -> Act {
    use_surroundings().act
}

/// An event handler that dispatches this action.
pub fn dispatcher<E: 'static>(act: &Act, action: Action) -> Callback<E> {
    act.reform(move |_| action.clone())
}

/// A link's click handler that dispatches this action. With Ctrl, Meta or Shift held, it lets the browser open the link
/// in a new tab or window.
pub fn link_dispatcher(act: &Act, action: Action) -> Callback<MouseEvent> {
    let act = act.clone();
    Callback::from(move |event: MouseEvent| {
        if !(event.ctrl_key() || event.meta_key() || event.shift_key()) {
            event.prevent_default();
            act.emit(action.clone());
        }
    })
}
