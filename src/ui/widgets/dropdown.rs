//! A button that opens a short list of actions. The browser's own popover closes it again.

use yew::prelude::*;

use super::context::{Dispatch, dispatcher};
use super::parts::icon;
use crate::ui::state::Action;

pub struct DropdownItem {
    pub label: &'static str,
    pub action: Action,
    pub is_enabled: bool,
}

/// `id` must be unique among the page's dropdowns. `label` is the button's accessible name, and `path` its icon's SVG
/// path.
pub fn dropdown(dispatch: &Dispatch, id: &str, label: &str, path: &'static str, items: Vec<DropdownItem>) -> Html {
    let id = AttrValue::from(format!("{id}-menu"));
    let label = AttrValue::from(label.to_owned());
    html! {
        <div class="dropdown">
            <button type="button" class="square" popovertarget={&id} aria-label={&label} title={&label}>{ icon(path) }</button>
            <div id={&id} popover="auto">
                for item in items {
                    <button
                        type="button"
                        popovertarget={&id}
                        popovertargetaction="hide"
                        disabled={!item.is_enabled}
                        onclick={dispatcher(dispatch, item.action)}
                    >
                        { item.label }
                    </button>
                }
            </div>
        </div>
    }
}
