//! Each trained network's output on an augmented point, and how far that output depends on which patches were chosen.
//!
//! A network's output is the sum of its patches' outputs z. So replacing the patch in a *place* p, one of a point's P
//! positions, changes it by Δₚ = z(new) − z(old), and over all choices of k places it ranges from the k smallest Δ to
//! the k largest. A *snapshot* holds the first run's z for every patch. Line widths, radii and shifts of labels are in
//! *ems*, multiples of the font size.

use super::panel::Panel;
use crate::figures::style::{THEORY, ink_of};
use crate::link::Places;
use crate::plot::{Align, Ink, Label, Mark, Scale, Stroke, Swatch};
use crate::text::decimals;

/// The line over a network's range of outputs. Each line is drawn in its method's colour.
pub const RANGE: Stroke = Stroke::solid(Ink::MUTED, 0.42).faded(0.35);
/// Where the axis of outputs starts and ends. The names stand to its left, and the numbers to its right.
const AXIS_START: f64 = 0.34;
const AXIS_END: f64 = 0.8;

/// A point with the patches in some places replaced. Patches are given by their index among the distinct ones.
pub struct Replacement<'a> {
    pub original: &'a [usize],
    /// The point that the new patches come from. With `None` (Cutout), the new patches and their outputs are zero.
    pub donor: Option<&'a [usize]>,
    pub places: Places,
}

/// One network's output on a [`Replacement`].
#[derive(Clone, Copy, Debug, PartialEq)]
struct Output {
    chosen: f64,
    /// The lowest and the highest output over all choices of the same number of places.
    lowest: f64,
    highest: f64,
    /// The lowest and the highest output over any set of places, which keep the axis fixed as the reader toggles
    /// places.
    reach: [f64; 2],
}

pub struct OutputRows {
    pub marks: Vec<Mark>,
    pub in_words: String,
}

impl Replacement<'_> {
    /// The output on the augmented point and its range, given the network's output on each distinct patch.
    fn output(&self, outputs: &[f32]) -> Output {
        let old = |place: usize| f64::from(outputs[self.original[place]]);
        let new = |place: usize| self.donor.map_or(0.0, |donor| f64::from(outputs[donor[place]]));
        let places = 0..self.original.len();
        let unchanged: f64 = places.clone().map(old).sum();
        let chosen =
            places.clone().map(|place| if self.places.contains(place) { new(place) } else { old(place) }).sum();
        let mut changes: Vec<f64> = places.map(|place| new(place) - old(place)).collect();
        changes.sort_by(f64::total_cmp);

        let count = self.places.count();
        let floor = unchanged + changes.iter().map(|change| change.min(0.0)).sum::<f64>();
        let ceiling = unchanged + changes.iter().map(|change| change.max(0.0)).sum::<f64>();
        Output {
            chosen,
            lowest: unchanged + changes.iter().take(count).sum::<f64>(),
            highest: unchanged + changes.iter().rev().take(count).sum::<f64>(),
            reach: [floor, ceiling],
        }
    }
}

/// A line for each method, starting where this row of patches would. One without a snapshot has only a dash.
pub fn rows(panel: &Panel, row: usize, replacement: &Replacement) -> OutputRows {
    let scene = panel.scene;
    let output_of = |&method| Some(replacement.output(&scene.snapshot(method)?.outputs));
    let outputs: Vec<Option<Output>> = scene.methods().iter().map(output_of).collect();
    let scale = Scale::spanning(outputs.iter().flatten().flat_map(|output| output.reach));
    let x = |output: f64| AXIS_START + (AXIS_END - AXIS_START) * scale.position(output);

    let line_of_zero = vec![[x(0.0), panel.region(row, 0).top], [x(0.0), panel.output_y(row, outputs.len() - 1)]];
    let mut marks = vec![
        panel.heading(row, "Trained by".into()).into(),
        panel.text_above(row, x(0.0), "0".into()).into(),
        Mark::Line(line_of_zero, THEORY),
        panel.text_above(row, 1.0, "Output".into()).aligned(Align::Right).into(),
    ];
    let mut in_words = String::from("Outputs:");
    for (index, (&method, output)) in scene.methods().iter().zip(outputs).enumerate() {
        let y = panel.output_y(row, index);
        let name = scene.method_name(method);
        let number = output.map_or("–".into(), |output| decimals(output.chosen));
        in_words += &format!(" {name} {number}.");
        marks.push(Label::new([0.0, y], name).aligned(Align::Left).into());
        marks.push(Label::new([1.0, y], number).aligned(Align::Right).bold().into());
        if let Some(output) = output {
            let ink = ink_of(method);
            marks.push(Mark::Line(vec![[x(output.lowest), y], [x(output.highest), y]], Stroke { ink, ..RANGE }));
            marks.push(Mark::Symbols {
                points: vec![[x(output.chosen), y]],
                swatch: Swatch::Dot(Stroke::fill(ink)),
                radius: 0.36,
            });
        }
    }
    OutputRows { marks, in_words }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_range_is_that_of_every_choice_of_as_many_places() {
        let outputs = [5.0, 0.25, 1.0, -4.0, -3.0, -0.5];
        let with = |donor, places: &[usize]| {
            Replacement { original: &[0, 1, 2], donor, places: places.iter().copied().collect() }.output(&outputs)
        };
        assert_eq!(
            with(Some(&[3, 4, 5]), &[1]),
            Output { chosen: 3.0, lowest: -2.75, highest: 4.75, reach: [-7.5, 6.25] }
        );
        assert_eq!(with(None, &[0, 2]), Output { chosen: 0.25, lowest: 0.25, highest: 5.0, reach: [0.0, 6.25] });
    }
}
