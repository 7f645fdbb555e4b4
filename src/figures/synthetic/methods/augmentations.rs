//! The panels of Cutout, CutMix and Mixup: the original points, and then what the augmentation makes of them.
//!
//! A *place* is one of the P positions of a patch in a point. The reader taps places to blank or swap them. That choice
//! is kept in the page's URL (the *link*), and is `None` in its `viewing` until they do. A panel's rows are counted
//! from 0 at the top.

use super::outputs::{self, Replacement};
use super::panel::Panel;
use crate::experiment::Method;
use crate::figures::style::{LINE_WIDTH, ink_of, line_of};
use crate::figures::synthetic::images::label_text;
use crate::link::{LinkKey, Places};
use crate::plot::{Chart, Mark, Region, Stroke, Toggle};
use crate::text::percent;

/// A point, and the same with some of its patches set to zero.
pub fn cutout(panel: &Panel, point: usize) -> Chart {
    let painter = panel.painter;
    let patches = painter.training_set.point(point);
    // By index, a point's feature comes first and its dominant noise next. By default the feature is kept and the
    // masking starts at the dominant noise, since that is the case in which Cutout helps.
    let mut places_by_index: Vec<usize> = (0..patches.len()).collect();
    places_by_index.sort_by_key(|&place| patches[place]);
    let from_dominant_noise = places_by_index.into_iter().skip(1).take(panel.scene.model.cut).collect();
    let blanked = panel.scene.link.viewing.blanked.unwrap_or(from_dominant_noise).within(patches.len());

    let result = format!("With {} of {} blanked, it keeps its label", blanked.count(), patches.len());
    let mut marks = panel.original(0, point);
    marks.push(panel.heading(1, result.clone()).into());
    for (place, &patch) in patches.iter().enumerate() {
        let region = panel.region(1, place);
        if blanked.contains(place) {
            marks.push(Mark::outline(region, line_of(Method::Cutout)));
        } else {
            marks.extend(painter.draw(patch, region));
        }
    }
    let outputs = outputs::rows(panel, 2, &Replacement { original: patches, donor: None, places: blanked });
    marks.extend(outputs.marks);
    let summary = format!("Cutout sets some of a point's patches to zero. {result}. {}", outputs.in_words);
    Chart {
        subtitle: "tap a patch to blank it".into(),
        toggles: toggles(panel, 2, LinkKey::Blank, blanked),
        ..panel.chart(Method::Cutout, summary, marks)
    }
}

/// Two points, and the base with some of its patches pasted in from the donor.
pub fn cutmix(panel: &Panel, base: usize, donor: usize) -> Chart {
    let training_set = &panel.painter.training_set;
    let places = training_set.places;
    // By default the last third of the places is swapped, and at least one.
    let last_third = (places - (places / 3).max(1)..places).collect();
    let swapped = panel.scene.link.viewing.swapped.unwrap_or(last_third).within(places);
    let base_label = label_text(training_set.labels[base]);
    let donor_label = label_text(training_set.labels[donor]);
    let label = format!(
        "{}/{places} of {base_label} and {}/{places} of {donor_label}",
        places - swapped.count(),
        swapped.count()
    );

    let mut marks = panel.original(0, base);
    marks.extend(panel.original(1, donor));
    marks.push(panel.heading(2, format!("Their mix is labelled {label}")).into());
    let highlight = Stroke::solid(ink_of(Method::CutMix), LINE_WIDTH);
    for place in 0..places {
        let source = if swapped.contains(place) { donor } else { base };
        marks.extend(panel.painter.draw(training_set.point(source)[place], panel.region(2, place)));
        if swapped.contains(place) {
            marks.push(Mark::outline(panel.region(1, place), highlight));
            marks.push(Mark::outline(panel.region(2, place), highlight));
        }
    }
    let replacement =
        Replacement { original: training_set.point(base), donor: Some(training_set.point(donor)), places: swapped };
    let outputs = outputs::rows(panel, 3, &replacement);
    marks.extend(outputs.marks);
    let summary = format!("CutMix pastes in patches from another point. The label is {label}. {}", outputs.in_words);
    Chart {
        subtitle: "tap a patch to swap it".into(),
        toggles: toggles(panel, 3, LinkKey::Swap, swapped),
        ..panel.chart(Method::CutMix, summary, marks)
    }
}

/// Two points, and their blend λ·first + (1 − λ)·second.
pub fn mixup(panel: &Panel, first: usize, second: usize) -> Chart {
    let training_set = &panel.painter.training_set;
    let lambda = panel.scene.settings.blend;
    let first_label = label_text(training_set.labels[first]);
    let second_label = label_text(training_set.labels[second]);
    let label = format!("{} of {first_label} and {} of {second_label}", percent(lambda), percent(1.0 - lambda));

    let mut marks = panel.original(0, first);
    marks.extend(panel.original(1, second));
    marks.push(panel.heading(2, format!("Their blend is {label}")).into());
    for place in 0..training_set.places {
        let region = panel.region(2, place);
        marks.extend(panel.painter.draw_blend(
            training_set.point(first)[place],
            training_set.point(second)[place],
            lambda,
            region,
        ));
    }
    panel.chart(Method::Mixup, format!("Mixup blends two points place by place. The label is {label}."), marks)
}

/// A button for each place, which covers its column in the first `rows` rows. A press adds the place to the `chosen`
/// ones or removes it, and writes the result to the URL parameter `key`.
fn toggles(panel: &Panel, rows: usize, key: LinkKey, chosen: Places) -> Vec<Toggle> {
    let toggle = |place: usize| Toggle {
        region: Region { top: panel.region(0, place).top, ..panel.region(rows - 1, place) },
        label: format!("{} patch {}", if key == LinkKey::Blank { "Blank" } else { "Swap" }, place + 1),
        is_on: chosen.contains(place),
        setting: key.id(),
        value: chosen.toggled(place).to_string(),
    };
    (0..panel.painter.training_set.places).map(toggle).collect()
}
