//! What every component can reach: a way to ask for an action, and the theme.

use yew::prelude::*;

use crate::plot::Theme;
use crate::ui::state::Action;

pub type Act = Callback<Action>;

#[derive(Clone, PartialEq)]
pub struct Surroundings {
    pub act: Act,
    pub theme: Theme,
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
