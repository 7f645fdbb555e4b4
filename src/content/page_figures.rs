//! Which figures a plan shows: those in its data model's list whose required view and methods it has.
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

    /// A citation of the part of the papers that this figure shows on this data. It is empty where that depends on the
    /// preset.
    pub fn in_papers(self, data: DataKind) -> &'static str {
        let figures = DataModelContent::of(data).figures;
        figures.iter().find(|(figure, _)| *figure == self).map_or("", |(_, result)| result)
    }
}

impl PageSection {
    /// A plan's figures in this section, in order.
    pub fn figures(self, plan: &Plan) -> Vec<FigureId> {
        FigureId::of(plan).into_iter().filter(|figure| figure.section() == self).collect()
    }
}
