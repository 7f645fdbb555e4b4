//! Restores the keyboard focus when the focused element is removed, as a reset button is by its own click.
//!
//! The browser would send the focus back to the start of the page. This moves it to the nearest remaining ancestor.

use std::cell::RefCell;
use std::rc::Rc;

use gloo::events::EventListener;
use gloo::utils::{body, document, window};
use wasm_bindgen::JsCast;
use web_sys::{Element, FocusOptions, HtmlElement};

pub struct FocusKeeper {
    /// The element that was last focused, and then its ancestors, which cannot be found once it is removed.
    lineage: Rc<RefCell<Vec<Element>>>,
    _listener: EventListener,
}

impl FocusKeeper {
    pub fn new() -> Self {
        let lineage = Rc::new(RefCell::new(Vec::new()));
        let listener = EventListener::new(&window(), "focusin", {
            let lineage = lineage.clone();
            move |event| {
                let focused = event.target().and_then(|target| target.dyn_into::<Element>().ok());
                lineage.replace(std::iter::successors(focused, |element| element.parent_element()).collect());
            }
        });
        Self { lineage, _listener: listener }
    }

    /// To be called after each render.
    pub fn restore(&self) {
        let was_removed = self.lineage.borrow().first().is_some_and(|focused| !focused.is_connected());
        if !was_removed {
            return;
        }
        let heir = self.lineage.take().into_iter().find(|element| element.is_connected());
        let page: Element = body().into();
        let is_lost = document().active_element().is_none_or(|active| active == page);
        if let Some(heir) = heir.filter(|heir| is_lost && *heir != page) {
            // −1 lets any element take the focus, without making it a stop for Tab.
            if !heir.has_attribute("tabindex") {
                heir.set_attribute("tabindex", "-1").ok();
            }
            let options = FocusOptions::new();
            options.set_prevent_scroll(true);
            heir.unchecked_into::<HtmlElement>().focus_with_options(&options).ok();
        }
    }
}
