//! One step of the guided tour, and how its run's results are interpolated into its text.

use crate::content::figure_id::FigureId;
use crate::content::names::value_name;
use crate::experiment::{Key, Results, parse_methods};
use crate::text::{named, nearest_thousandth, percent, readable};

/// One step of the tour.
#[derive(Debug, PartialEq)]
pub struct Step {
    /// The name in links.
    pub id: &'static str,
    /// The step's heading.
    pub title: &'static str,
    /// The text, in which a placeholder such as `{erm test_error}` stands for that method's final value of that metric,
    /// averaged over the runs and over any sweep. `{slider}` stands for the slider's value. The text must stay true
    /// wherever the slider is.
    pub(super) text: &'static str,
    /// What to do with the slider.
    pub hint: &'static str,
    /// The id of the preset (a named experiment) that the step starts from.
    pub preset: &'static str,
    /// The step's changes to the preset, as a URL query string.
    pub query: &'static str,
    /// The figure that is shown.
    pub figure: FigureId,
    /// The index, from 0, of the figure's panel that the text is mainly about. That panel comes first on a phone.
    pub panel: usize,
    /// Whether the step is about the course of training, and so plays the timeline once.
    pub plays: bool,
    /// The one parameter that the reader can move.
    pub slider: Key,
}

impl Step {
    /// The text in pieces, with prose at even indices. At odd ones are the placeholders, each filled in from the
    /// results. A placeholder reads "…" until its number is known.
    pub fn pieces(&self, results: Option<&Results>) -> Vec<String> {
        let mut pieces = Vec::new();
        for (index, piece) in self.text.split(['{', '}']).enumerate() {
            let is_prose = index % 2 == 0;
            if is_prose {
                pieces.push(piece.into());
            } else {
                let number = results.and_then(|results| self.fill_in(piece, results));
                pieces.push(number.unwrap_or("…".into()));
            }
        }
        pieces
    }

    /// The number that a placeholder stands for, such as `slider` or `erm test_error`.
    fn fill_in(&self, placeholder: &str, results: &Results) -> Option<String> {
        let plan = results.plan();
        if placeholder == "slider" {
            return Some(value_name(&plan.values().get(self.slider)));
        }
        let (method_id, metric_id) = placeholder.split_once(' ')?;
        let method = parse_methods(method_id)?[0];
        let metric = *named(&plan.metrics(), ToString::to_string, metric_id)?;
        let end_of_training = results.record_at(None);
        let mean = results.grand_mean(method, end_of_training, metric)?;
        if metric.is_error() {
            Some(percent(nearest_thousandth(mean)))
        } else {
            let to_two_decimals = (mean * 1e2).round() / 1e2;
            Some(readable(to_two_decimals, 4))
        }
    }
}
