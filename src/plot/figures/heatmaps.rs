//! A sweep's results: a panel for each method, on one colour scale, with the theory's boundary.

use std::rc::Rc;

use super::{Picture, metric_name, parameter_name, plain_symbol, value_text};
use crate::engine::Metric;
use crate::experiment::format::readable;
use crate::experiment::theory::chen::HARMFUL_EXCESS;
use crate::experiment::theory::{Boundary, PowerLaw};
use crate::experiment::{Axis, Key, Method, Results, Sweep, Value};
use crate::plot::chart::{Cell, Chart, Figure, Key as LegendKey, Mark, Probe, Readout, Shape, WHOLE, centres, part};
use crate::plot::draw::DIVERGED;
use crate::plot::scale::{Scale, extent, round_logarithms, round_values};
use crate::plot::style::{Ink, Stroke, Swatch};

const MEASURED: Stroke = Stroke::solid(Ink::Text, 0.16);
const FITTED: Stroke = Stroke { dashes: &[0.35, 0.4], ..MEASURED };
/// A cell that borrows a finished neighbour's value while it waits is this pale.
const BORROWED_STRENGTH: f64 = 0.55;
const BAR_CELLS: usize = 96;

/// What one panel colours: a method's metric, less another's for a difference.
#[derive(Clone, Copy)]
struct Layer {
    method: Method,
    minus: Option<Method>,
    metric: Metric,
}

impl Layer {
    fn methods(self) -> impl Iterator<Item = Method> {
        [self.method].into_iter().chain(self.minus)
    }

    /// Nothing until all the cell's runs are in.
    fn value(self, results: &Results, cell: usize) -> Option<f64> {
        let mean = |method| {
            Some(results.summary(cell, method, 0, self.metric).filter(|_| results.is_settled(cell, method))?.mean)
        };
        Some(mean(self.method)? - self.minus.map_or(Some(0.0), mean)?)
    }

    fn name(self, results: &Results, cells: &[usize]) -> String {
        Vec::from_iter(self.methods().map(|method| results.plan().method_name_in(cells.iter().copied(), method)))
            .join(" − ")
    }
}

/// Values as colours.
struct Colours {
    scale: Scale,
    gradient: colorous::Gradient,
    reversed: bool,
}

impl Colours {
    fn new(picture: &Picture, layers: &[Layer]) -> Self {
        let mut values = Vec::new();
        for results in [&picture.results].into_iter().chain(&picture.earlier).map(|results| results.borrow()) {
            values.extend(
                layers
                    .iter()
                    .flat_map(|layer| (0..results.plan().cells()).filter_map(|cell| layer.value(&results, cell))),
            );
        }
        let Layer { metric, minus, .. } = layers[0];
        let name = metric_name(metric, &picture.settings().data());
        if minus.is_some() {
            let reach =
                extent(values.into_iter().map(f64::abs)).map_or(1.0, |[_, most]| if most > 0.0 { most } else { 1.0 });
            let scale = Scale::spanning([-reach, reach]).labelled(format!("Difference in {}", name.to_lowercase()));
            return Self { scale, gradient: colorous::RED_BLUE, reversed: true };
        }
        // As in Chen et al.'s figures, yellow is good.
        let reversed = metric.is_error() || metric == Metric::TrainLoss;
        let scale = Scale::spanning(values.into_iter().chain(metric.is_error().then_some(0.5))).labelled(name);
        Self { scale, gradient: colorous::VIRIDIS, reversed }
    }

    fn at(&self, position: f64) -> Ink {
        Ink::Fixed(self.gradient.eval_continuous(if self.reversed { 1.0 - position } else { position }).into_array())
    }

    fn bar(&self) -> Chart {
        let cells = centres(BAR_CELLS).into_iter().map(|position| Cell::Filled(self.at(position), 1.0)).collect();
        let ticks = Vec::from_iter(self.scale.ticks.iter().map(|(_, label)| label.as_str()));
        Chart {
            summary: format!("Colour scale. {}: {}.", self.scale.label, ticks.join(", ")),
            axes: Some([self.scale.clone(), Scale::placed([])]),
            marks: vec![Mark::Cells { region: WHOLE, columns: BAR_CELLS, cells }],
            ..Chart::default()
        }
    }
}

pub fn figure(picture: &Picture, sweep: &Sweep) -> Figure {
    let (results, settings, metric) = (picture.results.borrow(), picture.settings(), picture.link.viewing.metric);
    let plain = Vec::from_iter(settings.methods().iter().map(|&method| Layer { method, minus: None, metric }));
    let difference = Vec::from_iter(picture.link.viewing.difference.map(|[method, other]| Layer {
        method,
        minus: Some(other),
        metric,
    }));
    let groups = Vec::from_iter(
        [plain, difference]
            .into_iter()
            .filter(|layers| !layers.is_empty())
            .map(|layers| (Colours::new(picture, &layers), layers)),
    );

    let mut figure = Figure {
        title: metric_name(metric, &settings.data()),
        caption: match results.is_complete() {
            true => "Each cell is a mean over its runs, at the end of training. Choose one to see its curves.".into(),
            false => {
                "Training has not ended. A pale cell borrows a finished neighbour's value, and a grey one has none."
                    .into()
            }
        },
        bars: groups.iter().map(|(colours, _)| colours.bar()).collect(),
        shape: Shape::Map,
        row: groups.iter().map(|(_, layers)| layers.len()).sum(),
        ..Figure::default()
    };
    let (mut constants, mut exponents, mut has_boundary) = (Vec::new(), Vec::new(), false);
    for panel in 0..sweep.shape()[2] {
        let boundary = |method| {
            Boundary::measured(&results, method, panel).filter(|_| metric == Metric::TestError && results.is_complete())
        };
        let theory = boundary(Method::Erm).and_then(|measured| measured.fit_theory(&results));
        for (colours, layer) in
            groups.iter().flat_map(|(colours, layers)| layers.iter().map(move |&layer| (colours, layer)))
        {
            let mut chart = chart(picture, sweep, panel, layer, colours);
            if layer.minus.is_none() {
                let measured = boundary(layer.method);
                has_boundary |= measured.is_some();
                chart.marks.extend(theory.iter().flat_map(|(line, _)| boundary_marks(line, sweep, FITTED)));
                chart.marks.extend(measured.iter().flat_map(|line| boundary_marks(line, sweep, MEASURED)));
                let law = measured.and_then(|line| line.power_law(sweep));
                exponents.extend(law.map(|law| format!("{} for {}", power_law_text(law), chart.title)));
                let fitted = theory.iter().filter(|_| layer.method == Method::Erm);
                constants.extend(fitted.map(|(_, constant)| format!("{} for {}", readable(*constant, 2), chart.title)));
            }
            figure.charts.push(chart);
        }
    }
    if has_boundary {
        figure.legend.push(LegendKey(Swatch::Line(MEASURED), "Measured boundary".into()));
        figure.caption += &format!(
            " The boundary between benign and harmful overfitting is where the test error is {HARMFUL_EXCESS} above the Bayes risk."
        );
    }
    if !constants.is_empty() {
        figure.legend.push(LegendKey(Swatch::Line(FITTED), "Theorem 3.2, fitted".into()));
        figure.caption += &format!(
            " The theorem's curve is n‖μ‖⁴ = C·d·P⁴σ_p⁴, with C fitted to the boundary: {}.",
            constants.join("; ")
        );
    }
    if !exponents.is_empty() {
        figure.caption += &format!(" The fitted exponent gives {}.", exponents.join("; "));
    }
    let diverged = (0..results.plan().cells())
        .any(|cell| settings.methods().iter().any(|&method| results.divergence(cell, method).is_some()));
    figure.legend.extend(diverged.then(|| LegendKey(DIVERGED, "Diverged".into())));
    figure
}

fn chart(picture: &Picture, sweep: &Sweep, panel: usize, layer: Layer, colours: &Colours) -> Chart {
    let (results, [columns, rows, _]) = (picture.results.borrow(), sweep.shape());
    let values = Vec::from_iter((0..columns * rows).map(|index| layer.value(&results, panel * columns * rows + index)));
    let cells = (0..values.len()).map(|index| {
        // Cells are trained coarse to fine, so the nearest coarser one is the best guess.
        let coarser = (0..10)
            .map(|level| (index % columns) >> level << level)
            .zip((0..10).map(|level| (index / columns) >> level << level));
        let Some((known, value)) =
            coarser.map(|(column, row)| column + columns * row).find_map(|known| Some((known, values[known]?)))
        else {
            return Cell::Empty;
        };
        let diverged =
            || layer.methods().any(|method| results.divergence(panel * columns * rows + index, method).is_some());
        match value.is_finite() {
            true => Cell::Filled(
                colours.at(colours.scale.position(value)),
                if known == index { 1.0 } else { BORROWED_STRENGTH },
            ),
            false if diverged() => Cell::Diverged,
            false => Cell::Empty,
        }
    });
    let mut title = layer.name(&results, &sweep.corners_of(panel));
    if let Some(panels) = &sweep.panels {
        let name = plain_symbol(panels.key).unwrap_or(panels.key.id());
        title += &format!(", {name} = {}", setting_text(&panels.values[panel]));
    }
    let finite = Vec::from_iter(values.iter().flatten().copied().filter(|value| value.is_finite()));
    let range = extent(finite.iter().copied()).map_or("no values yet".into(), |[low, high]| {
        let [low, high, mean] =
            [low, high, finite.iter().sum::<f64>() / finite.len() as f64].map(|value| readable(value, 3));
        format!("from {low} to {high}, with a mean of {mean} over {} of {} cells", finite.len(), values.len())
    });
    let [x, y] = [&sweep.x, &sweep.y].map(axis_scale);
    Chart {
        summary: format!(
            "{} of {title}, by {} and {}: {range}.",
            colours.scale.label,
            x.label.to_lowercase(),
            y.label.to_lowercase()
        ),
        title,
        axes: Some([x, y]),
        marks: vec![Mark::Cells { region: WHOLE, columns, cells: cells.collect() }],
        probe: Some(Probe {
            stops: [columns, rows].map(centres),
            read: reader(picture.clone(), sweep.clone(), panel, layer),
        }),
    }
}

fn reader(picture: Picture, sweep: Sweep, panel: usize, layer: Layer) -> Rc<dyn Fn([usize; 2]) -> Readout> {
    Rc::new(move |[column, row]| {
        let (results, cell) = (picture.results.borrow(), sweep.cell([column, row, panel]));
        let mut rows = Vec::from_iter(picture.settings().methods().iter().map(|&method| {
            let summary = results.summary(cell, method, 0, layer.metric).filter(|_| results.is_settled(cell, method));
            (
                None,
                results.plan().method_name_in([cell], method).to_owned(),
                value_text(&results, cell, method, summary),
            )
        }));
        rows.extend(
            layer
                .minus
                .and(layer.value(&results, cell))
                .map(|value| (None, layer.name(&results, &[cell]), readable(value, 4))),
        );
        let [columns, row_count, _] = sweep.shape();
        Readout {
            heading: cell_name(&sweep, cell),
            rows,
            region: part([column, row], [columns, row_count]),
            cell: Some(cell),
        }
    })
}

/// The values that make a cell.
pub fn cell_name(sweep: &Sweep, cell: usize) -> String {
    Vec::from_iter(sweep.values(cell).map(|(key, value)| format!("{} = {}", key.id(), setting_text(&value)))).join(", ")
}

fn setting_text(value: &Value) -> String {
    match value {
        Value::Number(number, per) if number.is_finite() => format!("{}{}", readable(*number, 4), per.suffix()),
        other => other.to_string(),
    }
}

fn axis_scale(axis: &Axis) -> Scale {
    let count = axis.values.len() as f64;
    let range = extent(axis.ends).unwrap_or_default();
    let mut round = if axis.log { round_logarithms(range) } else { round_values(range) };
    round.retain(|value| !axis.key.param().kind.is_whole() || value.fract() == 0.0);
    let mut ticks =
        Vec::from_iter(round.into_iter().filter_map(|value| Some((axis.position_of(value)?, readable(value, 8)))));
    if axis.values.len() <= 6 || ticks.len() < 2 {
        let digits = if range[1] < 1.1 * range[0] { 6 } else { 3 };
        ticks = axis.values.iter().enumerate().map(|(index, &value)| (index as f64, readable(value, digits))).collect();
    }
    let unit =
        if axis.per.suffix().is_empty() { String::new() } else { format!(", in units of 1{}", axis.per.suffix()) };
    Scale::placed(ticks.into_iter().map(|(position, label)| ((position + 0.5) / count, label)))
        .labelled(parameter_name(axis.key) + &unit)
}

fn power_law_text(PowerLaw { first, second, exponent }: PowerLaw) -> String {
    let name = |key: Key| match key.param().symbol {
        "" => format!("({})", key.name_in_sentence()),
        symbol => symbol.into(),
    };
    format!("{} ~ {}^{}", name(first), name(second), readable((exponent * 1e3).round() / 1e3, 4))
}

/// The line over a halo of the paper's colour, so that it shows on every cell.
fn boundary_marks(boundary: &Boundary, sweep: &Sweep, stroke: Stroke) -> Vec<Mark> {
    let shape = sweep.shape();
    let place = |point: &[f64; 2]| [0, 1].map(|axis| (point[axis] + 0.5) / shape[axis] as f64);
    let lines =
        |stroke| boundary.branches.iter().map(move |branch| Mark::Line(branch.iter().map(place).collect(), stroke));
    lines(Stroke { ink: Ink::Paper, width: 2.0 * stroke.width, ..stroke }).chain(lines(stroke)).collect()
}
