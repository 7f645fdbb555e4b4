//! The CSV and JSON formats.

use featurelab::common::Metric;
use featurelab::experiment::{Method, Results, export};
use serde_json::json;

use crate::{assert_near, last, link, run};

fn csv(text: &str) -> Vec<String> {
    String::from_utf8(export::Format::Csv.write(&run(text), "").unwrap()).unwrap().lines().map(str::to_owned).collect()
}

#[test]
fn curves_have_a_row_for_each_step_and_metric_and_no_sd_for_one_run() {
    let rows = csv("#/curves?methods=cutout&steps=2&n=5&sigma_0=0&frequencies=1");
    assert_eq!(
        rows[..3],
        ["method,step,metric,mean,sd", "cutout,0,train_loss,0.6931472,", "cutout,0,train_error,0.5,"]
    );
    let metrics =
        Vec::from_iter(rows[17..].iter().map(|row| row.strip_prefix("cutout,2,").unwrap().split(',').next().unwrap()));
    assert_eq!(
        metrics,
        [
            "train_loss",
            "train_error",
            "test_error",
            "output_1",
            "test_error_1",
            "dominant_output",
            "background_output",
            "sharpness"
        ]
    );
}

#[test]
fn heatmaps_name_their_keys() {
    let rows = csv("#/heatmaps?x=mu:0.1:0.3:3&y=d:1e9:1e9:1&panels=eta:1/d,0&steps=1");
    assert_eq!((rows[0].as_str(), rows.len()), ("method,mu,d,eta,metric,mean,sd", 1 + 2 * 6 * 6));
    assert!(rows[7].starts_with("erm,0.2,1000000000,1/d,train_loss,"), "{}", rows[7]);
}

#[test]
fn values_after_a_divergence_are_empty() {
    assert_eq!(csv("#/curves?methods=erm&n=9&steps=5&eta=1e38&runs=2").last().unwrap(), "erm,5,sharpness,,");
}

#[test]
fn sd_is_the_sample_standard_deviation() {
    let [one, two] = [1, 2].map(|runs| run(&format!("#/curves?preset=chen-2&runs={runs}")));
    let both = two.summary(0, Method::Erm, 100, Metric::TestError).unwrap();
    assert_near(both.sd, (last(&one, Method::Erm, Metric::TestError) - both.mean).abs() * 2f64.sqrt(), 1e-12);
}

#[test]
fn json_holds_the_settings_the_link_and_the_rows() {
    let text = "#/curves?preset=chen-2&methods=erm&eta=1e38&steps=3&runs=1";
    let document: serde_json::Value =
        serde_json::from_slice(&export::Format::Json.write(&run(text), &format!("page/{}", link(text))).unwrap())
            .unwrap();
    assert_eq!(document["link"], format!("page/{text}"));
    assert_eq!(document["version"], env!("CARGO_PKG_VERSION"));
    assert_eq!([&document["settings"]["n"], &document["settings"]["sigma_0"]], [&json!(20), &json!("0.577/sqrt(d)")]);
    assert_eq!(document["diverged"], json!([{ "method": "erm", "cell": {}, "step": 1, "runs": 1 }]));
    assert_eq!(document["rows"][22], json!(["erm", 3, "noise_output", null, null]));
}

#[test]
fn a_file_in_many_parts_has_every_row_once() {
    let results = run("#/heatmaps?n=2&m=1&steps=0&test_points=1&runs=2&x=mu:1:30:30&y=d:10:400:40");
    let rows = 2 * 30 * 40 * results.plan().cell(0).model.public_metrics().len();
    for (format, rows) in [(export::Format::Csv, rows), (export::Format::Runs, 2 * rows)] {
        let text = String::from_utf8(format.write(&results, "").unwrap()).unwrap();
        assert!(format.parts(&results) > 1);
        assert_eq!(
            [text.lines().count(), std::collections::HashSet::<_>::from_iter(text.lines()).len()],
            [1 + rows; 2]
        );
    }
    let json: serde_json::Value = serde_json::from_slice(&export::Format::Json.write(&results, "").unwrap()).unwrap();
    assert_eq!(json["rows"].as_array().unwrap().len(), rows);
}

#[test]
fn the_limit_on_each_runs_values_counts_rows_although_cells_share_their_runs() {
    // ERM ignores τ and λ, so the cells of one `runs` all have the same networks. Each run has six metrics.
    let check = |query: &str| {
        let plan = link(&format!("#/heatmaps?preset=chen-2&methods=erm&x=tau:0:1:500&{query}")).plan;
        export::Format::Runs.check(&Results::new(plan))
    };
    assert_eq!(check("y=blend:0:1:100&runs=83"), Ok(()));
    assert!(check("y=blend:0:1:100&runs=84").unwrap_err().contains("25,200,000 rows"));
    assert_eq!(check("y=blend:0:1:50&panels=runs:1,165"), Ok(()));
    assert!(check("y=blend:0:1:50&panels=runs:2,165").unwrap_err().contains("25,050,000 rows"));
}
