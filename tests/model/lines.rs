//! A metric against one parameter.

use featurelab::common::Metric::TestError;
use featurelab::experiment::Method::{Erm, Sam};
use featurelab::experiment::export::Format;
use featurelab::experiment::{Key, View};
use featurelab::link::navigation;

use crate::{assert_near, link, run};

const SMALL: &str = "preset=chen-2&runs=3&steps=10&x=tau:0.01:1:3:log";

fn table(text: &str, format: Format) -> Vec<String> {
    String::from_utf8(format.write(&run(text), "").unwrap()).unwrap().lines().map(str::to_owned).collect()
}

#[test]
fn lines_equal_a_row_of_the_heatmap_and_the_end_of_a_points_curves() {
    let lines = table(&format!("#/lines?{SMALL}&mu=4&panels=n:5,9"), Format::Csv);
    let map = table(&format!("#/heatmaps?{SMALL}&y=mu:4:7:2&panels=n:5,9"), Format::Csv);
    let row = map.iter().map(|line| Vec::from_iter(line.split(','))).filter(|fields| fields[2] != "7");
    assert_eq!(lines[0], "method,tau,n,metric,mean,sd");
    assert_eq!(lines, Vec::from_iter(row.map(|fields| [&fields[..2], &fields[3..]].concat().join(","))));

    let text = format!("#/lines?{SMALL}");
    let curves = run(&navigation::cell_curves(&link(&text), 1).unwrap().to_string());
    assert_eq!(curves.summary(0, Sam, 10, TestError), run(&text).summary(1, Sam, 0, TestError));
}

#[test]
fn each_runs_own_values_give_the_mean() {
    let text = format!("#/lines?{SMALL}");
    let (rows, results) = (table(&text, Format::Runs), run(&text));
    assert_eq!((rows[0].as_str(), rows.len()), ("method,tau,run,metric,value", 1 + 2 * 3 * 3 * 6));
    let [erm, sam] = ["erm,1,", "sam,1,"].map(|start| {
        let own = rows.iter().filter(|row| row.starts_with(start) && row.contains("test_error"));
        own.map(|row| row.rsplit(',').next().unwrap().parse::<f64>().unwrap()).sum::<f64>() / 3.0
    });
    assert_near(sam, results.mean(2, Sam, 0, TestError).unwrap(), 1e-7);
    assert_near(erm, results.mean(2, Erm, 0, TestError).unwrap(), 1e-7);
}

#[test]
fn a_change_of_view_takes_the_views_own_axes_unless_the_reader_chose_some() {
    let keys = |text: &str, view| navigation::in_view(&link(text), view).unwrap().plan.sweep().unwrap().keys();
    let lines = navigation::in_view(&link("#/heatmaps?preset=chen-4"), View::Lines).unwrap();
    assert_eq!((lines.to_string().as_str(), lines.plan.methods()), ("#/lines?preset=chen-4", &[Erm, Sam][..]));
    assert_eq!(keys("#/lines?preset=chen-4", View::Heatmaps), [Key::Mu, Key::D, Key::Eta]);
    assert_eq!(keys("#/heatmaps?x=tau:0:1:3", View::Lines), [Key::Tau]);
    assert_eq!(keys("#/lines?x=tau:0:1:3&panels=d:9,99", View::Heatmaps), [Key::Tau, Key::D]);
}

#[test]
fn the_marked_cell_is_in_the_nearest_panel() {
    let cases = [
        // In ratio, 4,000 is nearer 10,000 than 1,000.
        ("d=4000&panels=d:1000,10000", 1),
        ("d=3000&panels=d:10000,1000,1e6", 1),
        // With a zero there are no ratios.
        ("mu=4&panels=mu:0,10,1", 2),
        ("mu=0&panels=mu:10,1,5", 1),
        ("d=10000&eta=0.002&panels=eta:1/d,20/d,500/d", 1),
        ("d=10000&eta=3/sqrt(d)&panels=eta:3,0.001,0.02", 2),
        ("d=10000&eta=1/d&panels=eta:0.0001,1/d", 1),
        ("n=20&batch=all&panels=batch:2,16,8", 1),
        ("n=20&batch=18&panels=batch:10,all", 1),
        ("steps=100&sam_until=90&panels=sam_until:50,all", 1),
        ("scale=filter-mean&panels=scale:sum,filter-mean", 1),
        ("scale=patch-mean&panels=scale:sum,filter-mean", 0),
    ];
    for (query, expected) in cases {
        let plan = link(&format!("#/lines?preset=chen-2&x=tau:0:1:2&{query}")).plan;
        let panel = plan.sweep().unwrap().position(plan.marked_cell()).panel;
        assert_eq!(panel, expected, "{query}");
    }
}

#[test]
fn a_heatmap_keeps_both_axes_when_only_one_differs_from_its_presets() {
    for axes in ["x=d:1000:2000:2", "y=mu:0:10:3", "x=tau:0.1:1:2", "y=tau:0.1:1:2"] {
        let map = link(&format!("#/heatmaps?preset=chen-2&{axes}"));
        let written = map.to_string();
        assert!(written.contains("&x=") && written.contains("&y="), "{written}");
        assert_eq!(link(&written).plan, map.plan);
    }
}

#[test]
fn a_pinned_run_is_drawn_only_among_curves() {
    assert!(link("#/curves?pin=n%3D9").drawn_pin().is_some());
    assert!(link("#/lines?pin=n%3D9").drawn_pin().is_none());
}
