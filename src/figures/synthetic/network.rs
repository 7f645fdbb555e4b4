//! The network as a diagram, with one point's numbers on their way through it.

use super::exhibit::Exhibit;
use super::images::{OUTLINE, Patches, sign};
use super::scene::SyntheticScene;
use crate::figures::style::label_ink;
use crate::plot::{Border, Chart, Figure, Ink, Label, LegendKey, Margins, Mark, Point, Shape, Stroke, Swatch};
use crate::synthetic::{PatchResponse, SyntheticSnapshot};
use crate::text::{decimals, readable};

const ASPECT: f64 = 1.9;
/// The centres of the columns: patch, filters, activation, output and sum.
const COLUMNS: [f64; 5] = [0.095, 0.335, 0.555, 0.75, 0.93];
/// Half of the width of what stands in each.
const HALVES: [f64; 5] = [0.095, 0.08, 0.08, 0.055, 0.07];
/// The headings and the curve of the activation stand above this height, and the rows below it.
const HEAD: f64 = 0.74;
const MOST_ROWS: usize = 3;
const WIRE: Stroke = Stroke::solid(Ink::MUTED, 0.08);
const BOX: Stroke = Stroke::solid(Ink::GRID, 0.0).faded(0.45);

pub fn figure(scene: &SyntheticScene) -> Figure {
    let (patches, method, network) = (Patches::new(scene), scene.methods()[0], scene.model.setup.network);
    let (exhibit, name) = (Exhibit::new(scene, &patches), scene.name(method));
    let (mut marks, interior) = (frame(scene), scene.interior(method));
    marks.extend((0..drawn_patches(&exhibit)).flat_map(|row| {
        let (height, half) = (row_height(&exhibit, row), HALVES[0] * ASPECT / patches.frame.aspect());
        patches.draw(exhibit.patches[row], [[0.0, height - half], [2.0 * HALVES[0], height + half]])
    }));
    let mut summary = format!("A diagram of {name}'s network: patches, shared filters, activation and sum.");
    if let Some(interior) = &interior {
        let (numbers, words) = numbers(scene, &exhibit, interior);
        marks.extend(numbers);
        summary += &words;
    }
    let filters =
        if network.m == 1 { "the same two filters".into() } else { format!("the same {} filters", 2 * network.m) };
    let sums = if network.m == 1 {
        String::new()
    } else {
        format!(" Each activation shown is the sum over a label's {} filters.", network.m)
    };
    let scale = scale_in_words(scene).map(|scale| format!(", times {scale}")).unwrap_or_default();
    let key =
        |label: f32| LegendKey(Swatch::Dot(Stroke::solid(label_ink(label > 0.0), 0.0)), format!("For {}", sign(label)));
    let border = Border::Margins(Margins { aspect: ASPECT, least_width: 27.0, left: 0.1, right: 0.3, bottom: 0.3 });
    Figure {
        title: "Through the network".into(),
        caption: format!(
            "Every patch x meets {filters} w, and each inner product passes through the activation φ.{sums} A patch's output z is \
             what speaks for +1 less what speaks for −1{scale}. These are {name}'s numbers at step {}, rounded.{}",
            scene.step(),
            scene.absence(method).map(|why| format!(" {why}.")).unwrap_or_default()
        ),
        legend: vec![key(1.0), key(-1.0)],
        charts: vec![Chart {
            title: name.into(),
            subtitle: format!("on a training point: {}", exhibit.description(scene)),
            border,
            marks,
            summary,
            ..Chart::default()
        }],
        shape: Shape::Sketch,
        page: Some(exhibit.page),
        ..Figure::default()
    }
}

/// The second layer's weight, unless it is 1.
fn scale_in_words(scene: &SyntheticScene) -> Option<String> {
    let scale = scene.model.setup.network.scale;
    (scale != 1.0).then(|| readable(scale.into(), 3))
}

/// How many patches have a row of their own. Any others share the last.
fn drawn_patches(exhibit: &Exhibit) -> usize {
    if exhibit.patches.len() > MOST_ROWS { MOST_ROWS - 1 } else { exhibit.patches.len() }
}

fn row_height(exhibit: &Exhibit, row: usize) -> f64 {
    HEAD * (1.0 - (row as f64 + 0.5) / exhibit.patches.len().min(MOST_ROWS) as f64)
}

fn wire(column: usize, from: f64, to: f64) -> Mark {
    Mark::Arrow(
        [[COLUMNS[column] + HALVES[column] + 0.008, from], [COLUMNS[column + 1] - HALVES[column + 1] - 0.008, to]],
        WIRE,
    )
}

/// The headings, the two boxes that every patch passes through, and the activation's curve.
fn frame(scene: &SyntheticScene) -> Vec<Mark> {
    let network = scene.model.setup.network;
    let output = scale_in_words(scene).map_or("z".into(), |scale| format!("{scale} × difference"));
    let headings = [["Patches", "x"], ["Filters", "w · x"], ["Activation", ""], ["Outputs", &output], ["Sum", "f"]];
    let mut marks = Vec::from_iter([1, 2].map(|column| {
        Mark::Block([[COLUMNS[column] - HALVES[column], 0.0], [COLUMNS[column] + HALVES[column], 0.9]], BOX)
    }));
    for (centre, [name, symbol]) in COLUMNS.into_iter().zip(headings) {
        marks.extend([
            Label::new([centre, 0.96], name).muted().into(),
            Label::new([centre, HEAD + 0.07], symbol).within(0.22, &[]).muted().into(),
        ]);
    }
    // Wide enough to show the bend, if there is one.
    let reach = if network.r.is_normal() { 2.0 * network.r } else { 1.0 };
    let lift = f64::from(network.beta) / 2.0;
    let place = |t: f64, value: f64| -> Point {
        [COLUMNS[2] + 0.75 * HALVES[2] * t, HEAD + 0.03 + 0.11 * (value + 2.0 * lift) / (1.0 + 2.0 * lift)]
    };
    let curve = (-10..=10)
        .map(|step| f64::from(step) / 10.0)
        .map(|t| place(t, (network.activation(reach * t as f32) / reach).into()));
    marks.extend([
        Mark::Line(vec![place(-1.0, 0.0), place(1.0, 0.0)], OUTLINE),
        Mark::Line(curve.collect(), Stroke::solid(Ink::TEXT, 0.12)),
    ]);
    marks.push(Label::new(place(-0.6, 0.75), if network.m == 1 { "φ" } else { "Σφ" }).muted().into());
    marks
}

/// A number for +1 over one for −1.
fn stacked(at: Point, [positive, negative]: [String; 2]) -> [Mark; 2] {
    [
        Label::new(at, positive).shifted(0.0, -0.62).inked(label_ink(true)).into(),
        Label::new(at, negative).shifted(0.0, 0.62).inked(label_ink(false)).into(),
    ]
}

/// A row's output, and its wire to the sum.
fn row_output(height: f64, output: f64) -> [Mark; 2] {
    let to = HEAD / 2.0 + 0.25 * (height - HEAD / 2.0);
    [Label::new([COLUMNS[3], height], decimals(output)).into(), wire(3, height, to)]
}

/// The rows of numbers, and the same in words. The outputs of the rows add up to the sum.
fn numbers(scene: &SyntheticScene, exhibit: &Exhibit, interior: &SyntheticSnapshot) -> (Vec<Mark>, String) {
    let noises = scene.data().noises_per_point();
    let m = scene.model.setup.network.m;
    let output = |patch: usize| f64::from(interior.outputs[patch]);
    let in_decimals = |pair: [f32; 2]| pair.map(|value| decimals(value.into()));
    let (drawn, others) = exhibit.patches.split_at(drawn_patches(exhibit));
    let mut marks = Vec::new();
    let mut words = String::new();
    for (row, &patch) in drawn.iter().enumerate() {
        let PatchResponse { pre_activations: before, activations: after } =
            interior.responses[exhibit.page[0] * (1 + noises) + row.min(noises)];
        let height = row_height(exhibit, row);
        // φ of a sum is not the sum of φ, so several filters' inner products have no one number.
        let products = if m == 1 { in_decimals(before) } else { [format!("{m} for +1"), format!("{m} for −1")] };
        words += &format!(
            " Patch {}: filters {}, activated {}, output {}.",
            row + 1,
            products.join(" and "),
            in_decimals(after).join(" and "),
            decimals(output(patch))
        );
        marks.extend(stacked([COLUMNS[1], height], products));
        marks.extend(stacked([COLUMNS[2], height], in_decimals(after)));
        marks.extend((0..3).map(|column| wire(column, height, height)));
        marks.extend(row_output(height, output(patch)));
    }
    if !others.is_empty() {
        let height = row_height(exhibit, drawn.len());
        let together: f64 = others.iter().map(|&patch| output(patch)).sum();
        let name = format!("{} more patches", others.len());
        words += &format!(" {name}: output {}.", decimals(together));
        marks.push(Label::new([COLUMNS[0], height], name).within(2.0 * HALVES[0], &[]).muted().into());
        marks.extend([1, 2].map(|column| Label::new([COLUMNS[column], height], "…").muted().into()));
        marks.extend((0..3).map(|column| wire(column, height, height)));
        marks.extend(row_output(height, together));
    }
    let sum: f64 = exhibit.patches.iter().map(|&patch| output(patch)).sum();
    let answer = if sum == 0.0 { "a tie".into() } else { format!("says {}", sign(sum as f32)) };
    let at = [COLUMNS[4], HEAD / 2.0];
    marks.extend([
        Label::new(at, decimals(sum)).bold().into(),
        Label::new(at, &answer).shifted(0.25, 1.3).muted().into(),
    ]);
    (marks, format!("{words} Sum {}, {answer}.", decimals(sum)))
}
