//! Which figures a plan shows. Its data model lists the candidates, and some of them need a certain method, or a
//! certain *view*: Curves (over training), Lines (a sweep of one parameter) or Heatmaps (a sweep of two).
//!
//! A *plan* is a validated experiment, and a *data model* is the dataset that it trains on.

use super::data_models::DataModelContent;
use super::figure_id::{FigureId, PageSection};
use crate::experiment::{DataKind, Plan, View};

impl FigureId {
    /// The figures that a plan has, in the page's order. There is always at least one.
    pub fn of(plan: &Plan) -> Vec<Self> {
        let figures = DataModelContent::of(plan.values().data).figures;
        figures.iter().map(|&(figure, _)| figure).filter(|figure| figure.has_its_needs_met(plan)).collect()
    }

    /// A plan's default figure, used when its link names none.
    pub fn main(plan: &Plan) -> Self {
        match plan.view() {
            View::Curves => DataModelContent::of(plan.values().data).main_curves,
            View::Lines => Self::Lines,
            View::Heatmaps => Self::Map,
        }
    }

    /// A citation of the part of the papers that this figure shows on this data. It is empty for the sweeps, where it
    /// depends on the experiment, and for a figure that this data lacks.
    pub fn in_papers(self, data: DataKind) -> &'static str {
        let figures = DataModelContent::of(data).figures;
        figures.iter().find(|(figure, _)| *figure == self).map_or("", |(_, citation)| citation)
    }
}

impl PageSection {
    /// A plan's figures in this section, in order.
    pub fn figures(self, plan: &Plan) -> Vec<FigureId> {
        FigureId::of(plan).into_iter().filter(|figure| figure.section() == self).collect()
    }
}
