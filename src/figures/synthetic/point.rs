//! One training point scored patch by patch under each method, beside the same feature with fresh noise.

use super::exhibit::Exhibit;
use super::images::{Patches, sign};
use super::scene::SyntheticScene;
use crate::common::Metric;
use crate::experiment::Method;
use crate::figures::style::ink_of;
use crate::figures::summary::median;
use crate::plot::{Align, Border, Chart, Figure, Ink, Label, Margins, Mark, Point, Shape, Stroke, extent};
use crate::synthetic::{DataModel, SyntheticSnapshot, hard_points};
use crate::text::{count, decimals, listed, percent};

/// In widths of the chart: the column of names, each column of numbers, a line of text, and each method's row.
const NAMES: f64 = 0.16;
const COLUMN: f64 = 0.21;
const LINE: f64 = 0.055;
const ROW: f64 = 0.095;
const RULE: Stroke = Stroke::solid(Ink::GRID, 0.08);

/// A method's outputs on the feature, on the first noise patch, and on all the others together, if it has any.
type Scores = Option<Vec<f64>>;

pub fn figure(scene: &SyntheticScene) -> Figure {
    let patches = Patches::new(scene);
    let exhibit = Exhibit::new(scene, &patches);
    let scores = [false, true].map(|is_fresh| {
        let of = |&method| Some(scores(scene, &exhibit, &*scene.interior(method)?, is_fresh));
        Vec::from_iter(scene.methods().iter().map(of))
    });
    let sizes = scores.iter().flatten().flatten().flat_map(|parts| parts.iter().copied().chain([parts.iter().sum()]));
    let reach = extent(sizes.map(f64::abs)).map_or(1.0, |[_, most]| most.max(f64::MIN_POSITIVE));
    let table = |is_fresh| Table { scene, patches: &patches, exhibit: &exhibit, is_fresh, reach };
    Figure {
        title: "One point, patch by patch".into(),
        caption: caption(scene, &patches, &exhibit) + &scene.absences(),
        charts: vec![table(false).chart(&scores[0]), table(true).chart(&scores[1])],
        shape: Shape::Sketch,
        page: Some(exhibit.page),
        ..Figure::default()
    }
}

fn scores(scene: &SyntheticScene, exhibit: &Exhibit, interior: &SyntheticSnapshot, is_fresh: bool) -> Vec<f64> {
    let noises = scene.data().noises_per_point();
    let output = |place: usize| match place.checked_sub(1).filter(|_| is_fresh) {
        Some(noise) => f64::from(interior.fresh_outputs[exhibit.page[0] * noises + noise % noises]),
        None => f64::from(interior.outputs[exhibit.patches[place]]),
    };
    let rest = (2..exhibit.patches.len()).map(output).reduce(|sum, next| sum + next);
    [output(0), output(1)].into_iter().chain(rest).collect()
}

/// How this point stands to the others like it, and what fresh points give on average.
fn caption(scene: &SyntheticScene, patches: &Patches, exhibit: &Exhibit) -> String {
    let (data, layout) = (scene.data(), &patches.layout);
    let (alike, kind) = (hard_points(data, layout), exhibit.patches[0] % data.features_per_label());
    let mut lists: [Vec<String>; 3] = Default::default();
    let (group, metric, fresh) = match data.model {
        DataModel::FeatureNoise { .. } if alike.len() < data.n => {
            ("with this feature", Metric::TestErrorOn(kind), " with it")
        }
        DataModel::SignalNoise { .. } if exhibit.truth != exhibit.label => {
            ("with a wrong label", Metric::TestError, "")
        }
        _ => ("in all", Metric::TestError, ""),
    };
    for &method in scene.methods() {
        let Some(interior) = scene.interior(method) else { continue };
        let from_noise = |own: &[usize], label: f32| {
            f64::from(
                label
                    * own
                        .iter()
                        .filter(|&&patch| patches.noise(patch).is_some())
                        .map(|&patch| interior.outputs[patch])
                        .sum::<f32>(),
            )
        };
        let usual = median(alike.iter().map(|&point| from_noise(layout.point(point), layout.labels[point])));
        let error = scene
            .results
            .borrow()
            .mean(0, method, scene.record(), metric)
            .map_or("unknown".into(), |error| percent((error * 1e3).round() / 1e3));
        let own = format!("{} under {}", decimals(from_noise(&exhibit.patches, exhibit.label)), scene.name(method));
        lists
            .iter_mut()
            .zip([own, decimals(usual.unwrap_or_default()), error])
            .for_each(|(list, item)| list.push(item));
    }
    let start =
        format!("Each patch's output at step {} of the first run. The sign of their sum is the answer.", scene.step());
    let [own, medians, errors] = lists.map(|list| listed(list, "and"));
    if own.is_empty() {
        return start;
    }
    format!(
        "{start} How typical is it? This point's noise adds {own} towards its label; over the {} training points {group}, the \
         median is {medians}. One fresh point can be right by luck: over all fresh points{fresh}, the error is {errors}.",
        count(alike.len() as u64)
    )
}

struct Table<'a> {
    scene: &'a SyntheticScene,
    patches: &'a Patches<'a>,
    exhibit: &'a Exhibit,
    is_fresh: bool,
    /// The output whose bar fills half of a column.
    reach: f64,
}

impl Table<'_> {
    fn columns(&self) -> usize {
        self.exhibit.patches.len().min(3)
    }

    fn image_height(&self) -> f64 {
        0.92 * COLUMN / self.patches.frame.aspect()
    }

    fn height(&self) -> f64 {
        self.image_height() + LINE + ROW * self.scene.methods().len() as f64
    }

    /// The point this far along a column of numbers, and this far down in widths of the chart.
    fn at(&self, column: usize, along: f64, down: f64) -> Point {
        [NAMES + (column as f64 + along) * COLUMN, 1.0 - down / self.height()]
    }

    fn chart(&self, scores: &[Scores]) -> Chart {
        let (scene, exhibit) = (self.scene, self.exhibit);
        let (title, subtitle, label) = match self.is_fresh {
            false => ("A training point", exhibit.description(scene), exhibit.label),
            true => ("With fresh noise", format!("never seen, truly {}", sign(exhibit.truth)), exhibit.truth),
        };
        let (mut marks, mut summary) = (self.heads(), format!("{title}, {subtitle}."));
        for (row, (&method, scores)) in scene.methods().iter().zip(scores).enumerate() {
            marks.extend(self.row(row, method, scores.as_deref().unwrap_or_default(), label));
            if let Some(scores) = scores {
                let parts = Vec::from_iter(scores.iter().copied().map(decimals)).join(", ");
                summary += &format!(
                    " {}: {parts}; sum {}.",
                    scene.name(method),
                    verdict(scores.iter().sum(), label, ["right", "wrong", "tied"])
                );
            }
        }
        let border = Border::Margins(Margins {
            aspect: 1.0 / self.height(),
            least_width: 25.0,
            left: 0.1,
            right: 1.0,
            bottom: 0.1,
        });
        Chart { title: title.into(), subtitle, border, marks, summary, ..Chart::default() }
    }

    /// Each column's patch and name.
    fn heads(&self) -> Vec<Mark> {
        let (own, mut marks) = (&self.exhibit.patches, Vec::new());
        let name = |column, text| Label::new(self.at(column, 0.5, self.image_height() + LINE / 2.0), text).muted();
        for (column, &patch) in own.iter().enumerate().take(self.columns()) {
            let region = [self.at(column, 0.04, self.image_height()), self.at(column, 0.96, 0.0)];
            marks.extend(match self.patches.noise(patch).filter(|_| self.is_fresh) {
                Some(noise) => self.patches.draw_fresh(self.exhibit.page[0], noise, region),
                None => self.patches.draw(patch, region),
            });
            marks.push(Mark::from(match (self.patches.names(patch), own.len() - 2) {
                (_, many @ 2..) if column == 2 => name(column, format!("{many} more")),
                (names, _) => name(column, names[0].into()).within(COLUMN, &names[1..]),
            }));
        }
        marks.push(name(self.columns(), "Sum".into()).into());
        marks
    }

    fn row(&self, row: usize, method: Method, scores: &[f64], label: f32) -> Vec<Mark> {
        let (top, name) = (self.image_height() + LINE + ROW * row as f64, self.scene.name(method));
        let [_, line] = self.at(0, 0.0, top);
        let heading = Label::new([0.0, self.at(0, 0.0, top + 0.4 * ROW)[1]], name)
            .aligned(Align::Left)
            .inked(ink_of(method))
            .bold();
        let mut marks = vec![
            Mark::Line(vec![[0.0, line], self.at(self.columns(), 1.0, top)], RULE),
            heading.within(NAMES + 0.2 * COLUMN, &[]).into(),
        ];
        let sum = scores.iter().copied().reduce(|sum, next| sum + next);
        for (column, value) in scores.iter().copied().chain(sum).enumerate() {
            let text = |text| Label::new(self.at(column, 0.5, top + 0.4 * ROW), text);
            let bar = [
                self.at(column, 0.5, top + 0.72 * ROW),
                self.at(column, 0.5 + 0.47 * value / self.reach, top + 0.86 * ROW),
            ];
            marks.extend([
                if column < scores.len() {
                    text(decimals(value))
                } else {
                    text(verdict(value, label, ["✓", "✗", "tie"])).bold()
                }
                .into(),
                Mark::Block(
                    [self.at(column, 0.03, top + 0.72 * ROW), self.at(column, 0.97, top + 0.86 * ROW)],
                    RULE.faded(0.6),
                ),
                Mark::Block(bar, Stroke::solid(ink_of(method), 0.0)),
            ]);
        }
        marks
    }
}

fn verdict(output: f64, label: f32, [right, wrong, tie]: [&str; 3]) -> String {
    let margin = output * f64::from(label);
    format!(
        "{} {}",
        decimals(output),
        if margin > 0.0 {
            right
        } else if margin < 0.0 {
            wrong
        } else {
            tie
        }
    )
}
