//! A figure that keeps its old content while it is out of sight, so that it takes no time from training or play.

use js_sys::Array;
use wasm_bindgen::prelude::*;
use web_sys::{Element, IntersectionObserver, IntersectionObserverEntry};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub name: &'static str,
    /// Whether it must be up to date even out of sight.
    pub is_urgent: bool,
    pub children: Html,
}

#[component]
pub fn Lazy(Props { name, is_urgent, children }: &Props) -> Html {
    let node = use_node_ref();
    let is_in_sight = use_state_eq(|| false);
    let content = use_mut_ref(Html::default);
    use_effect_with((node.clone(), is_in_sight.setter()), |(node, setter)| {
        let setter = setter.clone();
        let callback = Closure::<dyn Fn(Array)>::new(move |entries: Array| {
            setter.set(entries.at(-1).unchecked_into::<IntersectionObserverEntry>().is_intersecting());
        });
        let observer = IntersectionObserver::new(callback.as_ref().unchecked_ref()).ok();
        if let Some(observer) = &observer
            && let Some(element) = node.cast::<Element>()
        {
            observer.observe(&element);
        }
        move || {
            if let Some(observer) = observer {
                observer.disconnect();
            }
            drop(callback);
        }
    });
    if *is_urgent || *is_in_sight {
        *content.borrow_mut() = children.clone();
    }
    html! { <figure ref={node} class="figure" data-figure={*name}>{ content.borrow().clone() }</figure> }
}
