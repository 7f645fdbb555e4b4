//! Values as colours, and the bar that explains them.

use super::layer::Layer;
use crate::common::Metric;
use crate::content::metric_name;
use crate::figures::scene::Scene;
use crate::plot::{Border, Cell, Chart, Ink, Mark, Scale, WHOLE, centres, extent};

const BAR_CELLS: usize = 96;

pub struct Colours {
    pub scale: Scale,
    gradient: colorous::Gradient,
    reversed: bool,
}

impl Colours {
    pub fn new(scene: &Scene, layers: &[Layer]) -> Self {
        let mut values = Vec::new();
        for results in [&scene.results].into_iter().chain(&scene.earlier).map(|results| results.borrow()) {
            values.extend(
                layers
                    .iter()
                    .flat_map(|layer| (0..results.plan().cells()).filter_map(|cell| layer.value(&results, cell))),
            );
        }
        let Layer { metric, minus, .. } = layers[0];
        let name = metric_name(metric, &scene.link.plan.cell(0).model);
        if minus.is_some() {
            let reach =
                extent(values.into_iter().map(f64::abs)).map_or(1.0, |[_, most]| if most > 0.0 { most } else { 1.0 });
            let scale =
                Scale::spanning([-reach, reach]).labelled(format!("Difference in {}", name.to_ascii_lowercase()));
            return Self { scale, gradient: colorous::RED_BLUE, reversed: true };
        }
        // As in Chen et al.'s figures, yellow is good.
        let reversed = metric.is_error() || metric == Metric::TrainLoss;
        let scale = Scale::spanning(values.into_iter().chain(metric.is_error().then_some(0.5))).labelled(name);
        Self { scale, gradient: colorous::VIRIDIS, reversed }
    }

    pub fn at(&self, position: f64) -> Ink {
        Ink::fixed(self.gradient.eval_continuous(if self.reversed { 1.0 - position } else { position }).into_array())
    }

    pub fn bar(&self) -> Chart {
        let cells = centres(BAR_CELLS).into_iter().map(|position| Cell::Filled(self.at(position), 1.0)).collect();
        let ticks = Vec::from_iter(self.scale.ticks.iter().map(|(_, label)| label.as_str()));
        Chart {
            summary: format!("Colour scale. {}: {}.", self.scale.label, ticks.join(", ")),
            border: Border::axes(self.scale.clone(), Scale::placed([])),
            marks: vec![Mark::Cells { region: WHOLE, columns: BAR_CELLS, cells }],
            ..Chart::default()
        }
    }
}
