//! How far each place was scrolled. The browser would restore that before the place is drawn again.

use gloo::render::{AnimationFrame, request_animation_frame};
use gloo::utils::{history, window};
use web_sys::ScrollRestoration;

const MOST_PLACES: usize = 50;

pub struct Scroller {
    /// The links last left, the newest first, each with its offset.
    left: Vec<(String, f64)>,
    _frame: Option<AnimationFrame>,
}

impl Scroller {
    pub fn new() -> Self {
        history().set_scroll_restoration(ScrollRestoration::Manual).ok();
        Self { left: Vec::new(), _frame: None }
    }

    pub fn go(&mut self, from: String, back_to: Option<String>) {
        let offset =
            self.left.iter().find(|(link, _)| Some(link) == back_to.as_ref()).map_or(0.0, |(_, offset)| *offset);
        self.left.insert(0, (from, window().scroll_y().unwrap_or_default()));
        self.left.truncate(MOST_PLACES);
        window().scroll_to_with_x_and_y(0.0, 0.0);
        self._frame =
            (offset > 0.0).then(|| request_animation_frame(move |_| window().scroll_to_with_x_and_y(0.0, offset)));
    }
}
