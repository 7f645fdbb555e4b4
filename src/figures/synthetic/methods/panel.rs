//! The layout of the panel that illustrates one method, such as CutMix: rows of patches, each under a line of text, and
//! then a row for each network's output.
//!
//! A *place* is one of the P positions of a patch in a point. A *depth* is measured down from the top, in widths of the
//! panel. Margins and shifts of labels are in *ems*, multiples of the font size.

use crate::experiment::Method;
use crate::figures::synthetic::images::label_text;
use crate::figures::synthetic::painter::PatchPainter;
use crate::figures::synthetic::scene::SyntheticScene;
use crate::plot::{Align, Border, Chart, Label, Margins, Mark, Region};

/// The depth of a row of patches with its text, and of that text alone.
const PATCH_ROW: f64 = 0.255;
const TEXT_ROOM: f64 = 0.075;
/// The depth of one network's output.
const OUTPUT_ROW: f64 = 0.072;
/// Cutout's rows of patches: the point, and the result.
const CUTOUT_ROWS: usize = 2;
/// The rows of patches when two points are mixed: one for each point, and one for the result.
const MIXING_ROWS: usize = 3;
/// A point of fewer patches leaves the rest of its row empty, so that its images are not too high for the row.
const MIN_COLUMNS: usize = 3;
/// The fraction of its column that an image fills.
const IMAGE_WIDTH: f64 = 0.95;

pub struct Panel<'a> {
    pub scene: &'a SyntheticScene,
    pub painter: &'a PatchPainter<'a>,
    /// The depth of the whole panel, which is the same for all panels of a figure.
    depth: f64,
}

impl<'a> Panel<'a> {
    /// A panel that is deep enough for each of the figure's methods. Only Cutout and CutMix list outputs.
    pub fn new(scene: &'a SyntheticScene, painter: &'a PatchPainter<'a>, has_cutout: bool, has_cutmix: bool) -> Self {
        let outputs = TEXT_ROOM + OUTPUT_ROW * scene.methods().len() as f64;
        let mut depth = MIXING_ROWS as f64 * PATCH_ROW;
        if has_cutmix {
            depth += outputs;
        } else if has_cutout {
            depth = depth.max(CUTOUT_ROWS as f64 * PATCH_ROW + outputs);
        }
        Self { scene, painter, depth }
    }

    pub fn chart(&self, method: Method, summary: String, marks: Vec<Mark>) -> Chart {
        let margins = Margins { aspect: 1.0 / self.depth, min_width: 22.0, left: 0.2, right: 1.0, bottom: 0.2 };
        Chart { title: method.name().into(), border: Border::Margins(margins), marks, summary, ..Chart::default() }
    }

    /// The chart's y coordinate at a depth.
    fn y(&self, depth: f64) -> f64 {
        1.0 - depth / self.depth
    }

    /// Where the image of the patch in one place lies, in a row counted from the top.
    pub fn region(&self, row: usize, place: usize) -> Region {
        let column_width = 1.0 / self.painter.training_set.places.max(MIN_COLUMNS) as f64;
        let width = IMAGE_WIDTH * column_width;
        let left = place as f64 * column_width;
        let top = row as f64 * PATCH_ROW + TEXT_ROOM;
        Region {
            left,
            right: left + width,
            bottom: self.y(top + width / self.painter.basis.aspect()),
            top: self.y(top),
        }
    }

    /// The y coordinate of one network's output, in the list of outputs that starts at this row.
    pub fn output_y(&self, row: usize, network: usize) -> f64 {
        self.y(row as f64 * PATCH_ROW + TEXT_ROOM + (network as f64 + 0.5) * OUTPUT_ROW)
    }

    /// The line of text above a row.
    pub fn heading(&self, row: usize, text: String) -> Label {
        self.text_above(row, 0.0, text).aligned(Align::Left)
    }

    /// Text on the line above a row, at any position across the panel.
    pub fn text_above(&self, row: usize, x: f64, text: String) -> Label {
        Label::new([x, self.region(row, 0).top], text).shifted(0.0, -0.85).muted()
    }

    /// A row with an unaugmented training point. Its noise is named, where the patches are few enough to have room.
    pub fn original(&self, row: usize, point: usize) -> Vec<Mark> {
        let training_set = &self.painter.training_set;
        let mut marks =
            vec![self.heading(row, format!("A point labelled {}", label_text(training_set.labels[point]))).into()];
        for (place, &patch) in training_set.point(point).iter().enumerate() {
            let region = self.region(row, place);
            marks.extend(self.painter.draw(patch, region));
            if self.painter.is_noise(patch) && self.painter.basis.has_speckle && training_set.places <= MIN_COLUMNS {
                let names = self.painter.names(patch);
                let name =
                    Label::new(region.centre(), names[0]).or_shorter(&names[1..]).max_width(0.85 * region.width());
                marks.push(name.with_background().into());
            }
        }
        marks
    }
}
