//! Values as colours, and the bar that explains them.

use crate::common::Metric;
use crate::content::metric_name;
use crate::figures::layer::Layer;
use crate::figures::scene::Scene;
use crate::plot::{Border, Cell, Chart, Ink, Mark, Scale, WHOLE, centres, extent};

const BAR_CELLS: usize = 96;
const LAST_SHADE: usize = 510;

pub struct Colours {
    pub scale: Scale,
    /// The gradient, as finely as a screen shows it.
    shades: Vec<Ink>,
}

impl Colours {
    /// Takes the extent of the layers' present values.
    pub fn new(scene: &Scene, layers: &[Layer], present: impl Iterator<Item = f64>) -> Self {
        let mut values = Vec::from_iter(present);
        if let Some(earlier) = scene.earlier.as_ref().map(|results| results.borrow()) {
            let each = layers.iter().map(|layer| layer.values(&earlier, 0..earlier.plan().cells()));
            values.extend(each.filter_map(|values| extent(values.into_iter().flatten())).flatten());
        }
        let Layer { metric, minus, .. } = layers[0];
        let name = metric_name(metric, &scene.link.plan.cell(0).model);
        if minus.is_some() {
            let reach =
                extent(values.into_iter().map(f64::abs)).map_or(1.0, |[_, most]| if most > 0.0 { most } else { 1.0 });
            let scale =
                Scale::spanning([-reach, reach]).labelled(format!("Difference in {}", name.to_ascii_lowercase()));
            return Self::shading(scale, colorous::RED_BLUE, true);
        }
        // As in Chen et al.'s figures, yellow is good.
        let reversed = metric.is_error() || metric == Metric::TrainLoss;
        let scale = Scale::spanning(values.into_iter().chain(metric.is_error().then_some(0.5))).labelled(name);
        Self::shading(scale, colorous::VIRIDIS, reversed)
    }

    fn shading(scale: Scale, gradient: colorous::Gradient, is_reversed: bool) -> Self {
        let shade = |index| {
            let position = if is_reversed { LAST_SHADE - index } else { index } as f64 / LAST_SHADE as f64;
            Ink::fixed(gradient.eval_continuous(position).into_array())
        };
        Self { scale, shades: (0..=LAST_SHADE).map(shade).collect() }
    }

    pub fn at(&self, position: f64) -> Ink {
        self.shades[(position * LAST_SHADE as f64 + 0.5) as usize]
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
