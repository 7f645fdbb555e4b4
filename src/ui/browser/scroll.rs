//! Saves and restores each link's scroll position. The browser's own restoration would run before the page is rendered.

use gloo::render::{AnimationFrame, request_animation_frame};
use gloo::utils::{history, window};
use web_sys::ScrollRestoration;

const MAX_PLACES: usize = 50;

pub struct Scroller {
    /// The scroll positions of the links most recently left, the newest first.
    left: Vec<ScrolledPlace>,
    /// The pending restoration. Dropping it would cancel it.
    restoring: Option<AnimationFrame>,
}

struct ScrolledPlace {
    link: String,
    offset: f64,
}

impl Scroller {
    pub fn new() -> Self {
        history().set_scroll_restoration(ScrollRestoration::Manual).ok();
        Self { left: Vec::new(), restoring: None }
    }

    /// Saves the scroll position of `from`. Then restores that of `back_to`, or else scrolls to the top.
    pub fn go(&mut self, from: String, back_to: Option<String>) {
        let returned_to = self.left.iter().find(|place| Some(&place.link) == back_to.as_ref());
        let offset = returned_to.map_or(0.0, |place| place.offset);
        self.left.insert(0, ScrolledPlace { link: from, offset: window().scroll_y().unwrap_or_default() });
        self.left.truncate(MAX_PLACES);

        window().scroll_to_with_x_and_y(0.0, 0.0);
        self.restoring = None;
        if offset > 0.0 {
            // By the next frame the page is rendered, and tall enough to be scrolled.
            self.restoring = Some(request_animation_frame(move |_| window().scroll_to_with_x_and_y(0.0, offset)));
        }
    }
}
