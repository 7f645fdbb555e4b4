//! Which figures a plan shows, from its data model's list and the needs in the table of figures.
//!
//! A *plan* is an experiment whose settings have been checked.

use super::data_models::DataModelContent;
use super::figure_id::FigureId;
use crate::experiment::{DataKind, Plan};

impl FigureId {
    /// The figures that a plan has, in the page's order. There is always at least one.
    pub fn of(plan: &Plan) -> Vec<Self> {
        let figures = DataModelContent::of(plan.values().data).figures;
        figures.iter().copied().filter(|figure| figure.has_its_needs_met(plan)).collect()
    }

    /// The figures at the top of a page that leads with this one: any that introduce it, and then itself.
    pub fn with_lead_in(self, data: DataKind) -> Vec<Self> {
        let lead_in = &DataModelContent::of(data).lead_in;
        let mut figures = Vec::new();
        if self == lead_in.before {
            figures.extend(lead_in.figures);
        }
        figures.push(self);
        figures
    }
}
