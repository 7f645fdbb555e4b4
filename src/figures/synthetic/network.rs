//! The figure of the network as a diagram, with one training point's numbers on their way through it.
//!
//! The network is f(X) = Σₚ z(xₚ), where a patch's output z(x) is Σ φ(w·x) over the filters for +1, minus the same sum
//! over those for −1. The diagram has a column for each stage of that, and a row for each patch.
//!
//! The *scene* holds the settings and the results so far, with *snapshots* of the first run's networks. Line widths,
//! margins and shifts of labels are in *ems*, multiples of the font size.

use super::example::ExamplePoint;
use super::images::{OUTLINE, label_text};
use super::painter::PatchPainter;
use super::scene::SyntheticScene;
use crate::figures::style::{NEGATIVE, POSITIVE};
use crate::plot::{
    Border, Chart, Figure, Ink, Label, LegendEntry, Margins, Mark, PanelShape, Point, Region, Stroke, Swatch,
};
use crate::synthetic::SyntheticSnapshot;
use crate::text::{decimals, readable};

/// The diagram's width over its height.
const ASPECT: f64 = 1.9;

/// The horizontal extent of one stage of the diagram.
#[derive(Clone, Copy)]
struct DiagramColumn {
    centre: f64,
    half_width: f64,
}

impl DiagramColumn {
    fn left(self) -> f64 {
        self.centre - self.half_width
    }

    fn right(self) -> f64 {
        self.centre + self.half_width
    }
}

const PATCHES: DiagramColumn = DiagramColumn { centre: 0.095, half_width: 0.095 };
const FILTERS: DiagramColumn = DiagramColumn { centre: 0.335, half_width: 0.08 };
const ACTIVATION: DiagramColumn = DiagramColumn { centre: 0.555, half_width: 0.08 };
const OUTPUTS: DiagramColumn = DiagramColumn { centre: 0.75, half_width: 0.055 };
const SUM: DiagramColumn = DiagramColumn { centre: 0.93, half_width: 0.07 };

// Heights, from the top down.
const HEADINGS: f64 = 0.96;
const BOXES_TOP: f64 = 0.9;
/// The formulas and the activation's curve lie above this height, and the rows below it.
const ROWS_TOP: f64 = 0.74;
const SUM_HEIGHT: f64 = ROWS_TOP / 2.0;

const MAX_ROWS: usize = 3;
/// The gap between an arrow's end and a column.
const ARROW_GAP: f64 = 0.008;
/// How far each of two stacked numbers stands from its row's middle, in ems.
const STACK_OFFSET: f64 = 0.62;
const ARROW: Stroke = Stroke::solid(Ink::MUTED, 0.08);
const BOX: Stroke = Stroke::fill(Ink::GRID).faded(0.45);

pub fn figure(scene: &SyntheticScene) -> Figure {
    // The diagram is of the first method's network only.
    let method = scene.methods()[0];
    let name = scene.method_name(method);
    let painter = PatchPainter::new(scene);
    let example = ExamplePoint::new(scene, &painter.training_set);

    let mut marks = boxes_and_headings(scene);
    marks.extend(activation_curve(scene));
    let half_height = PATCHES.half_width * ASPECT / painter.basis.aspect();
    for row in 0..patches_with_own_row(&example) {
        let y = row_middle(&example, row);
        let region =
            Region { left: PATCHES.left(), right: PATCHES.right(), bottom: y - half_height, top: y + half_height };
        marks.extend(painter.draw(example.patches[row], region));
    }
    let mut summary = format!("A diagram of {name}'s network: patches, shared filters, activation and sum.");
    if let Some(snapshot) = scene.snapshot(method) {
        let (numbers, in_words) = numbers(scene, &example, &snapshot);
        marks.extend(numbers);
        summary += &in_words;
    }

    let mut caption = caption(scene, name);
    if let Some(why) = scene.why_no_snapshot(method) {
        caption += &format!(" {why}.");
    }
    let chart = Chart {
        title: name.into(),
        subtitle: format!("on a training point: {}", example.description(scene)),
        border: Border::Margins(Margins { aspect: ASPECT, min_width: 27.0, left: 0.1, right: 0.3, bottom: 0.3 }),
        marks,
        summary,
        ..Chart::default()
    };
    Figure {
        title: "Through the network".into(),
        caption,
        legend: vec![
            LegendEntry::new(Swatch::Dot(Stroke::fill(POSITIVE)), "For +1"),
            LegendEntry::new(Swatch::Dot(Stroke::fill(NEGATIVE)), "For −1"),
        ],
        charts: vec![chart],
        panel_shape: PanelShape::Sketch,
        paging: Some(example.paging),
        ..Figure::default()
    }
}

fn caption(scene: &SyntheticScene, method_name: &str) -> String {
    let m = scene.model.setup.network.m;
    let filters = if m == 1 { "two".into() } else { (2 * m).to_string() };
    let mut caption = format!(
        "Every patch x meets the same {filters} filters w, and each inner product passes through the activation φ."
    );
    if m > 1 {
        caption += &format!(" Each activation shown is the sum over a label's {m} filters.");
    }
    caption += " A patch's output z is what speaks for +1 less what speaks for −1";
    if let Some(weight) = second_layer_weight(scene) {
        caption += &format!(", times {weight}");
    }
    caption + &format!(". These are {method_name}'s numbers at step {}, rounded.", scene.step())
}

/// The second layer's fixed weight as text, unless it is 1.
fn second_layer_weight(scene: &SyntheticScene) -> Option<String> {
    let weight = scene.model.setup.network.scale;
    (weight != 1.0).then(|| readable(weight.into(), 3))
}

/// How many patches have a row of their own. Any further patches share the last row.
fn patches_with_own_row(example: &ExamplePoint) -> usize {
    if example.patches.len() > MAX_ROWS { MAX_ROWS - 1 } else { example.patches.len() }
}

fn row_middle(example: &ExamplePoint, row: usize) -> f64 {
    let rows = example.patches.len().min(MAX_ROWS);
    ROWS_TOP * (1.0 - (row as f64 + 0.5) / rows as f64)
}

/// The two grey boxes that every patch passes through, and each column's name and formula.
fn boxes_and_headings(scene: &SyntheticScene) -> Vec<Mark> {
    let mut marks = Vec::new();
    for column in [FILTERS, ACTIVATION] {
        let region = Region { left: column.left(), right: column.right(), bottom: 0.0, top: BOXES_TOP };
        marks.push(Mark::Rectangle(region, BOX));
    }
    let output_formula = second_layer_weight(scene).map_or("z".into(), |weight| format!("{weight} × difference"));
    let headings = [
        (PATCHES, "Patches", "x"),
        (FILTERS, "Filters", "w · x"),
        (ACTIVATION, "Activation", ""),
        (OUTPUTS, "Outputs", &output_formula),
        (SUM, "Sum", "f"),
    ];
    for (column, name, formula) in headings {
        marks.push(Label::new([column.centre, HEADINGS], name).muted().into());
        marks.push(Label::new([column.centre, ROWS_TOP + 0.07], formula).max_width(0.22).muted().into());
    }
    marks
}

/// A small plot of φ at the top of its box.
fn activation_curve(scene: &SyntheticScene) -> Vec<Mark> {
    const BOTTOM: f64 = ROWS_TOP + 0.03;
    const HEIGHT: f64 = 0.11;
    let network = scene.model.setup.network;
    // The smoothed ReLU is curved between 0 and r, so the plot runs from −2r to 2r. Both axes are in units of 2r, or of
    // 1 for a ReLU without smoothing, where r = 0.
    let unit = if network.r.is_normal() { 2.0 * network.r } else { 1.0 };
    // The activation's slope below zero is β, so in that unit its value runs from about −β to 1.
    let beta = f64::from(network.beta);
    let on_chart = |input: f64, output: f64| -> Point {
        [ACTIVATION.centre + 0.75 * ACTIVATION.half_width * input, BOTTOM + HEIGHT * (output + beta) / (1.0 + beta)]
    };
    let inputs = (-10..=10).map(|tenths| f64::from(tenths) / 10.0);
    let curve = inputs.map(|input| on_chart(input, (network.activation(unit * input as f32) / unit).into()));
    vec![
        Mark::Line(vec![on_chart(-1.0, 0.0), on_chart(1.0, 0.0)], OUTLINE),
        Mark::Line(curve.collect(), Stroke::solid(Ink::TEXT, 0.12)),
        Label::new(on_chart(-0.6, 0.75), if network.m == 1 { "φ" } else { "Σφ" }).muted().into(),
    ]
}

/// The rows of numbers with their sum, and the same in words.
fn numbers(scene: &SyntheticScene, example: &ExamplePoint, snapshot: &SyntheticSnapshot) -> (Vec<Mark>, String) {
    let noises = scene.data().noises_per_point();
    let m = scene.model.setup.network.m;
    let output = |patch: usize| f64::from(snapshot.outputs[patch]);
    let as_text = |for_each_label: [f32; 2]| for_each_label.map(|value| decimals(value.into()));
    // For each example in turn, a snapshot has the *responses* w·x and φ(w·x) to its feature and to each distinct noise
    // vector.
    let responses = &snapshot.responses[example.paging.index * (1 + noises)..];
    let (with_own_row, others) = example.patches.split_at(patches_with_own_row(example));

    let mut marks = Vec::new();
    let mut words = String::new();
    for (row, &patch) in with_own_row.iter().enumerate() {
        // Chen et al.'s points repeat one noise vector, so their later rows share its response.
        let response = responses[row.min(noises)];
        // φ of a sum is not the sum of φ, so several filters' inner products have no one number.
        let products =
            if m == 1 { as_text(response.pre_activations) } else { [format!("{m} for +1"), format!("{m} for −1")] };
        let activations = as_text(response.activations);
        words += &format!(
            " Patch {}: filters {}, activated {}, output {}.",
            row + 1,
            products.join(" and "),
            activations.join(" and "),
            decimals(output(patch))
        );
        let y = row_middle(example, row);
        marks.extend(stacked([FILTERS.centre, y], products));
        marks.extend(stacked([ACTIVATION.centre, y], activations));
        marks.extend(arrows_and_output(y, output(patch)));
    }
    if !others.is_empty() {
        let together: f64 = others.iter().map(|&patch| output(patch)).sum();
        let name = format!("{} more patches", others.len());
        words += &format!(" {name}: output {}.", decimals(together));
        let y = row_middle(example, with_own_row.len());
        marks.push(Label::new([PATCHES.centre, y], name).max_width(2.0 * PATCHES.half_width).muted().into());
        marks.push(Label::new([FILTERS.centre, y], "…").muted().into());
        marks.push(Label::new([ACTIVATION.centre, y], "…").muted().into());
        marks.extend(arrows_and_output(y, together));
    }

    let sum: f64 = example.patches.iter().map(|&patch| output(patch)).sum();
    let prediction = if sum == 0.0 { "a tie".into() } else { format!("says {}", label_text(sum as f32)) };
    words += &format!(" Sum {}, {prediction}.", decimals(sum));
    marks.push(Label::new([SUM.centre, SUM_HEIGHT], decimals(sum)).bold().into());
    marks.push(Label::new([SUM.centre, SUM_HEIGHT], prediction).shifted(0.25, 1.3).muted().into());
    (marks, words)
}

/// Two stacked labels: the value for the +1 filters above the value for the −1 filters.
fn stacked(at: Point, [positive, negative]: [String; 2]) -> [Mark; 2] {
    [
        Label::new(at, positive).shifted(0.0, -STACK_OFFSET).coloured(POSITIVE).into(),
        Label::new(at, negative).shifted(0.0, STACK_OFFSET).coloured(NEGATIVE).into(),
    ]
}

/// The arrows along the row at height `y`, its output, and the arrow from that to the sum.
fn arrows_and_output(y: f64, output: f64) -> [Mark; 5] {
    let arrow = |from: DiagramColumn, to: DiagramColumn, end_y: f64| Mark::Arrow {
        from: [from.right() + ARROW_GAP, y],
        to: [to.left() - ARROW_GAP, end_y],
        stroke: ARROW,
    };
    // The last arrows converge on the sum without quite meeting.
    let beside_sum = SUM_HEIGHT + 0.25 * (y - SUM_HEIGHT);
    [
        arrow(PATCHES, FILTERS, y),
        arrow(FILTERS, ACTIVATION, y),
        arrow(ACTIVATION, OUTPUTS, y),
        Label::new([OUTPUTS.centre, y], decimals(output)).into(),
        arrow(OUTPUTS, SUM, beside_sum),
    ]
}
