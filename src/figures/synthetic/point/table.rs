//! Draws a table that shows whether each method's network answers one point by its feature or by memorised noise.
//!
//! A point is a feature patch and some noise patches, and the network's output is the sum of its outputs on them. The
//! table has a column for each patch under that patch's image, a last column for their sum, and a row for each method.
//! Each entry is a number over a bar.
//!
//! Lengths, vertical ones too, are fractions of the chart's width. Only line widths and margins are in *ems*,
//! multiples of the font size.

use crate::experiment::Method;
use crate::figures::style::ink_of;
use crate::figures::synthetic::example::ExamplePoint;
use crate::figures::synthetic::images::label_text;
use crate::figures::synthetic::painter::PatchPainter;
use crate::figures::synthetic::scene::SyntheticScene;
use crate::plot::{Align, Border, Chart, Ink, Label, Margins, Mark, Region, Stroke};
use crate::text::decimals;

/// The width of the column of the methods' names, and of each other column.
const NAMES_WIDTH: f64 = 0.16;
const COLUMN_WIDTH: f64 = 0.21;
/// The height of the line that names the columns, and of each method's row.
const HEADER_HEIGHT: f64 = 0.055;
const ROW_HEIGHT: f64 = 0.095;
/// From a row's top to the middle of its text, and to the two edges of its bars.
const TEXT_DEPTH: f64 = 0.4 * ROW_HEIGHT;
const BAR_TOP_DEPTH: f64 = 0.72 * ROW_HEIGHT;
const BAR_BOTTOM_DEPTH: f64 = 0.86 * ROW_HEIGHT;
/// The fraction of its column that an image fills, and that the longest bar reaches from the column's middle.
const IMAGE_WIDTH: f64 = 0.92;
const MAX_BAR_LENGTH: f64 = 0.47;
/// The feature and the first noise patch, which is Oh and Yun's dominant one, have a column each. The outputs on all
/// other patches are summed in the third.
const MAX_PATCH_COLUMNS: usize = 3;
const RULE: Stroke = Stroke::solid(Ink::GRID, 0.08);

/// Which noise is paired with the example's feature. An answer that fresh noise changes relied on memorising.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NoiseSource {
    /// The point's own noise, which the network was trained on.
    Training,
    /// Noise that the network has never seen.
    Fresh,
}

/// One method's numbers.
pub struct TableRow {
    pub method: Method,
    /// One output for each column of patches. Empty if the method's network is not known at the step shown.
    pub outputs: Vec<f64>,
}

impl TableRow {
    /// The network's output on the whole point.
    pub fn sum(&self) -> Option<f64> {
        if self.outputs.is_empty() { None } else { Some(self.outputs.iter().sum()) }
    }
}

/// Whether the sign of the network's output is the label.
#[derive(Clone, Copy)]
enum Correctness {
    Right,
    Wrong,
    Tied,
}

impl Correctness {
    fn word(self) -> &'static str {
        match self {
            Self::Right => "right",
            Self::Wrong => "wrong",
            Self::Tied => "tied",
        }
    }

    fn symbol(self) -> &'static str {
        match self {
            Self::Right => "✓",
            Self::Wrong => "✗",
            Self::Tied => "tie",
        }
    }
}

/// The table of one example point with one source of noise.
pub struct OutputTable<'a> {
    /// The settings, and the results so far.
    pub scene: &'a SyntheticScene,
    /// What turns a patch's vector into an image.
    pub painter: &'a PatchPainter<'a>,
    pub example: &'a ExamplePoint,
    pub noise: NoiseSource,
    pub rows: Vec<TableRow>,
    /// The magnitude that has the longest bar.
    pub largest_output: f64,
}

impl OutputTable<'_> {
    pub fn chart(&self) -> Chart {
        let (title, subtitle) = match self.noise {
            NoiseSource::Training => ("A training point", self.example.description(self.scene)),
            NoiseSource::Fresh => ("With fresh noise", format!("never seen, truly {}", label_text(self.label()))),
        };
        let mut marks = self.header();
        let mut summary = format!("{title}, {subtitle}.");
        for (index, row) in self.rows.iter().enumerate() {
            marks.extend(self.row(index, row));
            if let Some(sum) = row.sum() {
                let name = self.scene.method_name(row.method);
                let parts: Vec<String> = row.outputs.iter().copied().map(decimals).collect();
                summary += &format!(" {name}: {}; sum {} {}.", parts.join(", "), decimals(sum), self.judge(sum).word());
            }
        }
        let margins = Margins { aspect: 1.0 / self.height(), min_width: 25.0, left: 0.1, right: 1.0, bottom: 0.1 };
        Chart { title: title.into(), subtitle, border: Border::Margins(margins), marks, summary, ..Chart::default() }
    }

    /// The label to judge the output by. A training point uses its observed label, even if that is flipped.
    fn label(&self) -> f32 {
        match self.noise {
            NoiseSource::Training => self.example.label,
            NoiseSource::Fresh => self.example.true_label,
        }
    }

    fn judge(&self, output: f64) -> Correctness {
        let margin = output * f64::from(self.label());
        if margin > 0.0 {
            Correctness::Right
        } else if margin < 0.0 {
            Correctness::Wrong
        } else {
            Correctness::Tied
        }
    }

    /// The number of columns of patches, which is also the index of the sum's column.
    fn patch_columns(&self) -> usize {
        self.example.patches.len().min(MAX_PATCH_COLUMNS)
    }

    fn image_height(&self) -> f64 {
        IMAGE_WIDTH * COLUMN_WIDTH / self.painter.basis.aspect()
    }

    /// How far under the chart's top a row starts.
    fn row_depth(&self, row: usize) -> f64 {
        self.image_height() + HEADER_HEIGHT + ROW_HEIGHT * row as f64
    }

    fn height(&self) -> f64 {
        self.row_depth(self.rows.len())
    }

    /// The chart's y coordinate at a depth under its top.
    fn y(&self, depth: f64) -> f64 {
        1.0 - depth / self.height()
    }

    /// Each column's image and name.
    fn header(&self) -> Vec<Mark> {
        let patches = &self.example.patches;
        let names_y = self.y(self.image_height() + HEADER_HEIGHT / 2.0);
        let name = |column: usize, text: &str| Label::new([x(column, 0.5), names_y], text).muted();
        let mut marks = Vec::new();
        for (column, &patch) in patches[..self.patch_columns()].iter().enumerate() {
            let region = Region {
                left: x(column, 0.5 - IMAGE_WIDTH / 2.0),
                right: x(column, 0.5 + IMAGE_WIDTH / 2.0),
                bottom: self.y(self.image_height()),
                top: 1.0,
            };
            if self.noise == NoiseSource::Fresh
                && let Some(noise) = self.painter.noise_index(patch)
            {
                marks.extend(self.painter.draw_fresh_noise(self.example.paging.index, noise, region));
            } else {
                marks.extend(self.painter.draw(patch, region));
            }

            let is_shared = column == MAX_PATCH_COLUMNS - 1 && patches.len() > MAX_PATCH_COLUMNS;
            if is_shared {
                marks.push(name(column, &format!("{} more", patches.len() - column)).into());
            } else {
                let names = self.painter.names(patch);
                marks.push(name(column, names[0]).or_shorter(&names[1..]).max_width(COLUMN_WIDTH).into());
            }
        }
        marks.push(name(self.patch_columns(), "Sum").into());
        marks
    }

    /// A horizontal rule, the method's name, and its numbers with their bars.
    fn row(&self, index: usize, row: &TableRow) -> Vec<Mark> {
        let depth = self.row_depth(index);
        let ink = ink_of(row.method);
        let text_y = self.y(depth + TEXT_DEPTH);
        let rule = vec![[0.0, self.y(depth)], [x(self.patch_columns(), 1.0), self.y(depth)]];
        // A long name may reach a little into the first column, whose number stands in the middle.
        let name = Label::new([0.0, text_y], self.scene.method_name(row.method)).max_width(x(0, 0.2));
        let mut marks = vec![Mark::Line(rule, RULE), name.aligned(Align::Left).coloured(ink).bold().into()];

        for (column, &output) in row.outputs.iter().enumerate() {
            marks.push(Label::new([x(column, 0.5), text_y], decimals(output)).into());
            marks.extend(self.bar(column, depth, output, ink));
        }
        if let Some(sum) = row.sum() {
            let column = self.patch_columns();
            let text = format!("{} {}", decimals(sum), self.judge(sum).symbol());
            marks.push(Label::new([x(column, 0.5), text_y], text).bold().into());
            marks.extend(self.bar(column, depth, sum, ink));
        }
        marks
    }

    /// A grey track, and on it a bar from the column's middle: to the right for a positive output.
    fn bar(&self, column: usize, row_depth: f64, output: f64, ink: Ink) -> [Mark; 2] {
        let track = Region {
            left: x(column, 0.5 - MAX_BAR_LENGTH),
            right: x(column, 0.5 + MAX_BAR_LENGTH),
            bottom: self.y(row_depth + BAR_BOTTOM_DEPTH),
            top: self.y(row_depth + BAR_TOP_DEPTH),
        };
        let length = MAX_BAR_LENGTH * output / self.largest_output;
        let bar = Region { left: x(column, 0.5), right: x(column, 0.5 + length), ..track };
        [Mark::Rectangle(track, RULE.faded(0.6)), Mark::Rectangle(bar, Stroke::fill(ink))]
    }
}

/// The chart's x coordinate at a fraction of the way across a column of numbers.
fn x(column: usize, fraction: f64) -> f64 {
    NAMES_WIDTH + (column as f64 + fraction) * COLUMN_WIDTH
}
