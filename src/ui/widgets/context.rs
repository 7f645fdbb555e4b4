//! What every component can reach: a way to ask for an action, and the screen.

use yew::prelude::*;

use crate::ui::browser::Screen;
use crate::ui::state::Action;

/// Asks the state for an action.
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

/// An event handler that asks for this action.
pub fn asks<E: 'static>(act: &Act, action: Action) -> Callback<E> {
    act.reform(move |_| action.clone())
}

/// The same for a link's click, unless the browser is to open that elsewhere.
pub fn follows(act: &Act, action: Action) -> Callback<MouseEvent> {
    let act = act.clone();
    Callback::from(move |event: MouseEvent| {
        if !(event.ctrl_key() || event.meta_key() || event.shift_key()) {
            event.prevent_default();
            act.emit(action.clone());
        }
    })
}
