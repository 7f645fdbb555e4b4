//! Maps a heatmap's values to colours, and draws the colour bar that explains them.
//!
//! The *scene* holds the settings and the results so far. A *cell* is one square of a heatmap. Its value is `None`
//! until its runs have finished, and NaN if one diverged.

use colorous::Gradient;

use crate::common::Metric;
use crate::content::metric_name;
use crate::figures::band::CHANCE_ERROR;
use crate::figures::quantity::Quantity;
use crate::figures::scene::Scene;
use crate::plot::{Border, Chart, Fill, Ink, Mark, Region, Scale, centres, extent};

/// The steps in which a colour bar is drawn.
const BAR_STEPS: usize = 96;
/// A gradient is sampled once, at this many steps, which is as fine as a screen shows it.
const SHADE_STEPS: usize = 510;

/// The colours that several heatmaps share.
pub struct ColourScale {
    /// From a value to its position along the gradient.
    pub scale: Scale,
    /// The gradient's colours, from position 0 to 1.
    shades: Vec<Ink>,
}

impl ColourScale {
    /// The colours for some quantities: either each method's metric, or one difference. `values` has each quantity's
    /// value in every cell.
    pub fn new(scene: &Scene, quantities: &[Quantity], values: &[Vec<Option<f64>>]) -> Self {
        let mut extremes = Vec::new();
        let mut cover = |cells: &[Option<f64>]| {
            if let Some(ends) = extent(cells.iter().flatten().copied()) {
                extremes.extend(ends);
            }
        };
        for cells in values {
            cover(cells);
        }
        // The scale covers the previous settings' results too, so that the colours stay fixed while new results arrive.
        if let Some(earlier) = &scene.earlier {
            let earlier = earlier.borrow();
            for quantity in quantities {
                cover(&quantity.values(&earlier, 0..earlier.plan().cells()));
            }
        }

        let metric = quantities[0].metric;
        let name = metric_name(metric, &scene.model());
        if quantities[0].is_difference() {
            Self::for_difference(&extremes, &name)
        } else {
            Self::for_metric(extremes, metric, name)
        }
    }

    /// From blue for negative values to red for positive ones, with white at zero.
    fn for_difference(extremes: &[f64], metric_name: &str) -> Self {
        let largest = extremes.iter().map(|value| value.abs()).fold(0.0, f64::max);
        // Without any difference yet, zero must still lie in the middle.
        let limit = if largest > 0.0 { largest } else { 1.0 };
        let label = format!("Difference in {}", metric_name.to_ascii_lowercase());
        let is_reversed = true;
        Self {
            scale: Scale::spanning([-limit, limit]).labelled(label),
            shades: shades(colorous::RED_BLUE, is_reversed),
        }
    }

    /// Viridis, reversed for errors and losses so that their low end is yellow, as in Chen et al.'s figures.
    fn for_metric(mut extremes: Vec<f64>, metric: Metric, name: String) -> Self {
        if metric.is_error() {
            extremes.push(CHANCE_ERROR);
        }
        let is_lower_better = metric.is_error() || matches!(metric, Metric::TrainLoss | Metric::WrongLabelsFitted);
        Self { scale: Scale::spanning(extremes).labelled(name), shades: shades(colorous::VIRIDIS, is_lower_better) }
    }

    /// The colour of a finite value.
    pub fn colour_of(&self, value: f64) -> Ink {
        self.shade_at(self.scale.position(value))
    }

    fn shade_at(&self, position: f64) -> Ink {
        self.shades[(position * SHADE_STEPS as f64 + 0.5) as usize]
    }

    /// The colour bar, as a chart with a single row of colours.
    pub fn bar(&self) -> Chart {
        let fills = centres(BAR_STEPS).into_iter().map(|position| Fill::solid(self.shade_at(position))).collect();
        let ticks: Vec<&str> = self.scale.ticks.iter().map(|tick| tick.label.as_str()).collect();
        Chart {
            summary: format!("Colour scale. {}: {}.", self.scale.label, ticks.join(", ")),
            border: Border::Axes { x: self.scale.clone(), y: Scale::with_ticks(Vec::new()) },
            marks: vec![Mark::Raster { region: Region::WHOLE, columns: BAR_STEPS, fills }],
            ..Chart::default()
        }
    }
}

fn shades(gradient: Gradient, is_reversed: bool) -> Vec<Ink> {
    let shade = |step: usize| Ink::fixed(gradient.eval_continuous(step as f64 / SHADE_STEPS as f64).into_array());
    let mut shades: Vec<Ink> = (0..=SHADE_STEPS).map(shade).collect();
    if is_reversed {
        shades.reverse();
    }
    shades
}
