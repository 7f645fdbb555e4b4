//! Which figures a plan shows, from its data model's list and the needs in the table of figures.
//!
//! A *plan* is an experiment whose settings have been checked.

use super::data_models::DataModelContent;
use super::figure_id::{FigureId, PageSection};
use crate::experiment::{DataKind, Plan, View};

impl FigureId {
    /// The figures that a plan has, in the page's order. There is always at least one.
    pub fn of(plan: &Plan) -> Vec<Self> {
        let figures = DataModelContent::of(plan.values().data).figures;
        figures.iter().map(|&(figure, _)| figure).filter(|figure| figure.has_its_needs_met(plan)).collect()
    }

    /// The one that stands for a plan when its link names no other.
    pub fn main(plan: &Plan) -> Self {
        match plan.view() {
            View::Curves => DataModelContent::of(plan.values().data).main_curves,
            View::Lines => Self::Lines,
            View::Heatmaps => Self::Map,
        }
    }

    /// The part of the papers that it shows on this data. It is empty where that depends on the preset.
    pub fn in_papers(self, data: DataKind) -> &'static str {
        let figures = DataModelContent::of(data).figures;
        figures.iter().find(|(figure, _)| *figure == self).map_or("", |(_, result)| result)
    }
}

impl PageSection {
    /// Those of a plan's figures that stand in it, in order.
    pub fn figures(self, plan: &Plan) -> Vec<FigureId> {
        FigureId::of(plan).into_iter().filter(|figure| figure.section() == self).collect()
    }
}
