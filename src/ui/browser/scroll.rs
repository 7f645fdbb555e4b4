//! Saves and restores each URL's scroll position. The browser's own restoration would run before the page is rendered.

use gloo::render::{AnimationFrame, request_animation_frame};
use gloo::utils::{history, window};
use web_sys::ScrollRestoration;

const MAX_PLACES: usize = 50;

pub struct Scroller {
    /// The scroll positions of the URLs most recently left, the newest first.
    saved: Vec<ScrolledPlace>,
    /// The pending restoration. Dropping it would cancel it.
    restoring: Option<AnimationFrame>,
}

struct ScrolledPlace {
    url: String,
    offset: f64,
}

impl Scroller {
    pub fn new() -> Self {
        history().set_scroll_restoration(ScrollRestoration::Manual).ok();
        Self { saved: Vec::new(), restoring: None }
    }

    /// Saves the scroll position of `from`, and scrolls to the top. On a return, by the browser's history or the page's
    /// own back button, `back_to` is the URL whose saved position is then restored.
    pub fn go(&mut self, from: String, back_to: Option<String>) {
        let returned_to = self.saved.iter().find(|place| Some(&place.url) == back_to.as_ref());
        let offset = returned_to.map_or(0.0, |place| place.offset);
        self.saved.insert(0, ScrolledPlace { url: from, offset: window().scroll_y().unwrap_or_default() });
        self.saved.truncate(MAX_PLACES);

        window().scroll_to_with_x_and_y(0.0, 0.0);
        self.restoring = None;
        if offset > 0.0 {
            // By the next frame the page is rendered, and tall enough to be scrolled.
            self.restoring = Some(request_animation_frame(move |_| window().scroll_to_with_x_and_y(0.0, offset)));
        }
    }
}
