//! Values and links as people type and paste them.

use featurelab::common::Metric;
use featurelab::experiment::{Key, Method, View};
use featurelab::link::{Link, LinkKey, Page, Query, Warning, parse};
use featurelab::text::{items, readings};

use crate::{edited, link};

fn warnings(text: &str) -> Vec<String> {
    parse(text).warnings.iter().map(ToString::to_string).collect()
}

#[test]
fn untidy_links_mean_the_same_as_clean_ones() {
    let cases: &[(&str, &[&str])] = &[
        (
            "eta=0.5",
            &[
                "eta= 0.5 ",
                "eta=.5",
                "eta=0,5",
                "eta=%2B0.5",
                "eta=5e−1",
                "eta=50%25",
                "ETA=0.5&",
                "eta=0.5&eta=.5",
                "eta=5×10^-1",
                "eta=5×10⁻¹",
                "eta=5*10**-1",
                "eta=1/2",
                "eta=1,5 / 3",
                "eta=0.5).",
                "eta=0.5%3E,",
            ],
        ),
        ("n=3", &["n=+3", "n=3.0", "n=3.", " N =3", "n=%203%20", "&&n=3"]),
        (
            "n=1000",
            &[
                "n=1E3",
                "n=1e+3",
                "n=1 000",
                "n=1+000",
                "n=1%C2%A0000",
                "n=1%E2%80%AF000",
                "n=1_000",
                "n=10^3",
                "n=10³",
                "n=2000/2",
                "n=1,000.0",
            ],
        ),
        ("d=3000", &["d=3 000", "d=3,000", "d=3.000", "d=3'000"]),
        ("d=1e6", &["d=1,000,000", "d=1.000.000", "d=1000000"]),
        ("d=12340000", &["d=1.234e7"]),
        ("methods=erm,sam", &["methods=erm sam", "methods=ERM+SAM"]),
        ("steps=2500", &["steps=2,500"]),
        ("sigma_d=0.25", &["sigma_d=0,25", "sigma_d=0,250", "sigma_d=０．２５", "Sigma-D=0.250"]),
        ("sigma_d=1.25", &["sigma_d=1.250"]),
        ("alpha=0", &["alpha=−0", "alpha=-0.0"]),
        (
            "tau=20/sqrt(d)",
            &["tau=20 / SQRT(D)", "tau=20/√d", "tau=40/2/√d", "tau=20/sqrt(d)).", "tau=20%2Fsqrt%28d%29"],
        ),
        (
            "methods=erm,cutout-sam",
            &["methods=ERM%2C%20Cutout-SAM", "methods=gd,cutout_sam,erm,", "methods=SGD; Cutout %2B SAM"],
        ),
        (
            "frequencies=0.7,0.3",
            &[
                "frequencies=0.7, 0.3",
                "frequencies=0,7; 0,3",
                "frequencies=0,7, 0,3",
                "frequencies=70%25 30%25",
                "frequencies=[.7,.3]",
            ],
        ),
        ("x=eta:0.01:1:3:log", &["X=ETA%3A0.01%3A1%3A3%3ALOG", "x=eta : 0,01 : 1 : 3 : log"]),
        ("n=5&seed=2", &["n=5&amp;seed=2"]),
        ("frequencies=0.75,0.25", &["frequencies=3/4, 1/4"]),
        ("panels=d:1000", &["panels=d:1,000"]),
        ("panels=d:2500,7500", &["panels=d:2,500; 7,500", "panels=d:2,500, 7,500"]),
        ("preset=chen-2", &["preset=chen-2.", "preset=chen-2)"]),
        ("pin=n%3D5%26m%3D2", &["pin=n%253D5%2526m%253D2", "pin=%23/curves%3Fn%3D5%26m%3D2"]),
    ];
    for (clean, variants) in cases {
        for variant in *variants {
            assert_eq!(link(&format!("#/curves?{variant}")), link(&format!("#/curves?{clean}")), "{variant}");
        }
    }
    for path in ["#/HEATMAPS", "#heatmaps/", "#/heatmaps?", " #/heatmaps "] {
        assert_eq!(link(path).page, Page::Lab(View::Heatmaps));
    }
    assert_eq!(link("").to_string(), "#/curves?preset=oh-yun-1");
}

#[test]
fn bad_values_are_refused_by_name_and_the_other_settings_stay() {
    let cases = [
        ("n=0", "Training points (n) must be a whole number from 1 to 10000"),
        ("n=2.5", "(n) must be a whole"),
        ("n=1e7", "(n) must be a whole"),
        ("n=", "(n) must be"),
        ("n=2 5", "(n) must be"),
        ("n=0x10", "(n) must be"),
        ("n=5/d", "(n) must be"),
        ("n=1,000", "(n): “1,000” is ambiguous, as it could mean 1000 or 1."),
        ("eta=1,500", "could mean 1500 or 1.5"),
        ("eta=NaN", "(eta) must be a number from 0 to 1e38"),
        ("eta=inf", "(eta) must be"),
        ("eta=1e999", "(eta) must be"),
        ("eta=1/0", "(eta) must be"),
        ("eta=.", "(eta) must be"),
        ("sigma_d=-1", "(sigma_d) must be a number from 0"),
        ("sigma_d=−1", "(sigma_d) must be"),
        ("sigma_0=1e-30", "(sigma_0) must be 0 or at least 1e-15"),
        ("eta=1e-13/d", "(eta) must be 0 or at least 1e-15"),
        ("patches=1", "Patches must be a whole number from 2 to 16"),
        ("patches=60", "Patches must be"),
        ("cut=3", "(cut) must be less than Patches"),
        ("d=5", "(d) must be at least 6"),
        ("frequencies=0,0,0", "(frequencies) must be"),
        ("frequencies=1,-1", "(frequencies) must be"),
        ("frequencies=0,8,0,15,0,05", "semicolons"),
        ("frequencies=80,15, 5", "semicolons"),
        ("steps=1e15", "Steps must be a whole number from 0 to 1e7"),
        ("methods=erm,adam", "Methods must be one or more of erm, cutout"),
        ("methods=cutout sam", "Methods must be one or more of"),
        ("preset=nope", "preset must be oh-yun-1, oh-yun-5"),
        ("n=5&n=6", "(n) is given twice"),
        ("n=10000&patches=8", "the limit is 1000 MB. Lower Training points (n), Patches or Filters (m)"),
        ("test_points=1e6&m=200", "Lower Test points"),
        ("metric=output_4", "metric must be train_loss"),
        ("diff=erm,sam", "diff must be two of the link's methods"),
        ("pin=n%3D0", "pin: Training points (n) must be"),
        ("x=n:0:10:3", "Horizontal axis (x): Training points (n) must be"),
        ("x=n:1:10", "(x) must be key:from:to:count"),
        ("x=n:1:10:1e6", "(x): the count must be a whole number from 1 to 500"),
        ("x=alpha:0:1:3:log", "above zero"),
        ("x=mu:0:1:3", "a parameter that feature-noise data has"),
        ("x=methods:0:1:3", "(x) must be a sweep"),
        ("x=n:1:9:3&y=n:1:9:3", "(x) and Vertical axis (y) both sweep Training points"),
        ("x=cut:1:3:3", "Where Patches cut (cut) is 3 and Background noise (sigma_b) is 0.03: Patches cut"),
        ("x=patches:3:8:2&y=n:10:10000:2", "the limit is 1000 MB"),
        ("panels=d:2000,4", "(d) must be at least 6"),
        ("x=eta:0:1:500&y=tau:0:1:500", "at most 50,000 cells"),
        ("swap=1,17", "a list of places from 1 to 16"),
        ("blank=0", "a list of places from 1 to 16"),
    ];
    for (query, message) in cases {
        let start = if query == "preset=nope" { "#/curves?r=0.75" } else { "#/heatmaps?preset=oh-yun-1&r=0.75" };
        let parsed = parse(&format!("{start}&{query}"));
        assert!(parsed.refusals[0].to_string().contains(message), "{query}: {}", parsed.refusals[0]);
        assert_eq!(parsed.location.link.values().r, 0.75, "{query}");
    }
    for text in ["#/nowhere", "#/tour/nowhere", "#/curves/deeper", &format!("#/curves?n={}", "1".repeat(9000))] {
        assert!(Link::parse(text).unwrap_err().to_string().len() < 300);
    }
}

#[test]
fn a_whole_address_is_read_as_meant() {
    let clean = link("#/curves?preset=chen-2&mu=3");
    let variants = [
        "?preset=chen-2&mu=3#/curves",
        "?mu=3&preset=chen-2",
        "https://example.org/lab/?fbclid=1#/curves?preset=chen-2&mu=3",
        "https://example.org/lab/?preset=chen-2#/curves?mu=3.",
        "#%2Fcurves%3Fpreset%3Dchen-2%26mu%3D3",
    ];
    variants.into_iter().for_each(|variant| assert_eq!(link(variant), clean, "{variant}"));
    assert_eq!(link("#/tour/sam).").page, link("#/tour/sam").page);
    let whole = parse("?steps=50#/curves?preset=chen-2");
    assert_eq!(whole.location.link.values().steps, 100);
    assert_eq!(whole.warnings, [Warning::MisplacedKeys(vec![Key::Steps.into()])]);
    assert_eq!(warnings("#/curves?pin=sigam_d%3D1"), ["Ignored the unknown key “sigam_d” (did you mean sigma_d?)."]);
}

#[test]
fn typed_panel_values_that_could_be_one_number_are_refused() {
    let start = link("#/heatmaps?y=n:4:9:2");
    let message = edited(&start, LinkKey::Panels, "d:2,500").unwrap_err().to_string();
    assert!(message.contains("could mean 2500 or “2, 500”"), "{message}");
    for (typed, meant) in [("d:2, 500", "d:2,500"), ("d:2500", "d:2500"), ("m:2,5", "m:2,5")] {
        assert_eq!(edited(&start, LinkKey::Panels, typed).unwrap().sweep.panels.unwrap().to_string(), meant);
    }
}

#[test]
fn every_fault_of_a_link_is_named() {
    assert_eq!(parse("#/curves?n=0&eta=x&cut=9").refusals.len(), 3);
}

#[test]
fn unknown_keys_are_named_with_a_near_one() {
    let text = "#/curves?fbclid=abc&sigam_d=1&step=5&n=7";
    let named = "“fbclid”, “sigam_d” (did you mean sigma_d?) and “step” (did you mean steps?)";
    assert_eq!(warnings(text), [format!("Ignored the unknown keys {named}.")]);
    assert_eq!(link(text).to_string(), "#/curves?preset=oh-yun-1&n=7");
}

#[test]
fn keys_that_the_data_ignores_are_named() {
    assert_eq!(
        warnings("#/curves?flip=0.1&mu=5&n=7"),
        ["Signal strength (mu) and Label flips (flip) have no effect on feature-noise data."]
    );
    assert_eq!(
        warnings("#/curves?data=signal-noise&flip=0.1&alpha=1"),
        ["Feature noise (alpha) has no effect on signal-noise data."]
    );
}

#[test]
fn a_field_goes_through_the_links_rules() {
    let start = link("#/heatmaps?preset=augmentation-map&metric=output_3&diff=cutout,erm&x=alpha:0:1:3");
    assert_eq!(edited(&start, Key::N, " 2 00").unwrap_err().keys(), ["n"]);
    assert_eq!(edited(&start, Key::N, "2 000").unwrap().values().n, 2000);
    assert_eq!(edited(&start, Key::Methods, "erm").unwrap().viewing.difference, None);
    assert_eq!(edited(&start, Key::Frequencies, "3,1").unwrap().viewing.metric.to_string(), "output_2");
    assert_eq!(edited(&start, Key::Data, "signal-noise").unwrap().sweep.keys(), [Key::Mu, Key::D]);
}

#[test]
fn an_axis_that_takes_the_others_parameter_swaps_with_it() {
    assert_eq!(link("#/heatmaps?x=d:10:20:2").sweep.keys(), [Key::D, Key::Mu]);
    assert_eq!(link("#/heatmaps?preset=chen-4&x=eta:1:2:2").sweep.keys(), [Key::Eta, Key::D]);
    assert_eq!(link("#/heatmaps?x=m:1:3:9").sweep.x.values, [1.0, 2.0, 3.0]);
}

#[test]
fn a_forbidden_value_is_refused_wherever_it_stands_in_a_sweep() {
    let cases = [
        ("lines?x=sigma_0:0,1e-30,1", "(sigma_0) is 1e-30"),
        ("lines?x=sigma_0:0:2e-15:5", "(sigma_0) is 5e-16"),
        ("heatmaps?x=n:5,9&y=mu:0,1e-20,1", "(mu) is 1e-20"),
        ("heatmaps?panels=sigma_p:0,1e-20,1", "(sigma_p) is 1e-20"),
        // Only the largest d makes it too small.
        ("heatmaps?x=d:10,100,1e6&y=eta:0/d,1e-10/d,1/d", "(eta) is 1e-10/d"),
        ("lines?x=eta:0/d,1e-10/d,1/d&panels=d:10,1e6,100", "(eta) is 1e-10/d"),
        ("heatmaps?x=sigma_0:0:1e-13:500&y=mu:0:1:100", "(sigma_0) is 2.004"),
    ];
    for (text, cell) in cases {
        let message = Link::parse(&format!("#/{text}&preset=chen-2")).expect_err(text).to_string();
        assert!(message.contains(cell) && message.contains("must be 0 or at least 1e-15"), "{text}: {message}");
    }
    assert_eq!(link("#/heatmaps?x=d:10,100,1e4&y=eta:0/d,1e-10/d,1/d").plan.cells(), 9);
}

#[test]
fn a_preset_for_the_other_network_is_set_aside_and_named() {
    let cases =
        [("chen-2", "photos", "photos"), ("photos", "feature-noise", "oh-yun-1"), ("photos", "signal-noise", "chen-2")];
    for (named, data, used) in cases {
        let opened = link(&format!("#/curves?preset={named}&data={data}"));
        assert_eq!(opened.plan, link(&format!("#/curves?preset={used}")).plan);
        let remark = format!(
            "Ignored the preset “{named}”, which is for another network than this data's. \
             The settings start from “{used}”."
        );
        assert_eq!(warnings(&format!("#/curves?preset={named}&data={data}")), [remark.as_str()]);
        assert_eq!(warnings(&format!("#/curves?pin=preset%3D{named}%26data%3D{data}")), [remark]);

        let from_the_menu = edited(&link(&format!("#/curves?preset={named}")), Key::Data, data).unwrap();
        assert_eq!(from_the_menu.plan, opened.plan);
        assert!(warnings(&from_the_menu.to_string()).is_empty());
    }
    for query in ["data=photos", "preset=photos&data=photos", "preset=chen-2&data=feature-noise"] {
        assert!(warnings(&format!("#/curves?{query}")).is_empty(), "{query}");
    }
}

#[test]
fn signs_percentages_and_groups_are_read_as_meant() {
    let cases: &[(&str, &[f64])] = &[
        ("-2.5", &[-2.5]),
        ("-10^2", &[-100.0]),
        ("-3/4", &[-0.75]),
        ("2e3%", &[20.0]),
        ("1.500", &[1.5]),
        ("123,456.5", &[123456.5]),
        ("1234,567", &[1234.567]),
        ("0,500", &[0.5]),
        ("1,23,456", &[]),
        ("2 10^3", &[]),
    ];
    for (text, numbers) in cases {
        assert_eq!(readings(text, false), *numbers, "{text}");
    }
    assert_eq!(readings("1.500", true), [1.5, 1500.0]);
    assert_eq!(readings("1.500e3", true), [1500.0]);
    assert!(readings("-0", false)[0].is_sign_positive());
}

#[test]
fn a_list_is_split_only_where_its_commas_are_clear() {
    let clear: &[(&str, &[&str])] = &[
        ("1,5 2,5", &["1,5", "2,5"]),
        ("1 0,5", &["1", "0,5"]),
        ("0,10,0.5", &["0", "10", "0.5"]),
        ("1 2 3", &["1", "2", "3"]),
    ];
    for (text, expected) in clear {
        assert_eq!(items(text).as_deref(), Some(*expected), "{text}");
    }
    for unclear in ["", "1,2 3", "1 0,5,2", "0,05", "0,005"] {
        assert_eq!(items(unclear), None, "{unclear}");
    }
}

#[test]
fn links_talks_and_titles_may_reach_their_limits_and_not_pass_them() {
    // Spare ampersands add length and no meaning.
    for (start, limit) in [("#/curves?n=5", 8000), ("#/talk?slide=curves", 200_000)] {
        let padded = |length: usize| format!("{start}{}", "&".repeat(length - start.len()));
        assert_eq!(link(&padded(limit)), link(start));
        assert!(Link::parse(&padded(limit + 1)).unwrap_err().to_string().contains("characters long"));
    }
    let titled = |length: usize| Link::parse(&format!("#/curves?title={}", "é".repeat(length)));
    assert_eq!(titled(200).unwrap().title(), "é".repeat(200));
    assert!(titled(201).unwrap_err().to_string().contains("at most 200 characters"));
}

#[test]
fn a_talk_names_its_own_unknown_keys_and_opens_at_its_number() {
    assert_eq!(warnings("#/talk?slide=curves"), [""; 0]);
    assert_eq!(warnings("#/talk?slide=curves&numbre=1"), ["Ignored the unknown key “numbre” (did you mean number?)."]);
    assert_eq!(link("#/talk?slide=curves&slide=lines&slide=heatmaps&number=2").page, Page::Lab(View::Lines));
}

#[test]
fn a_refusal_quotes_the_link_as_given_unless_dropping_its_punctuation_helps() {
    let parsed = parse("#/curves?seed=3&n=many.");
    assert_eq!(parsed.withheld.to_string(), "n=many.");
    assert_eq!(parsed.location.to_string(), "#/curves?preset=oh-yun-1&seed=3");
}

#[test]
fn later_edits_replace_earlier_ones_of_the_same_key() {
    let mut edits: Query = [(Key::N.into(), "5".into()), (Key::Seed.into(), "3".into())].into_iter().collect();
    edits.overlay(Query::of(Key::N, 7));
    assert_eq!(edits.to_string(), "seed=3&n=7");
}

#[test]
fn what_to_show_is_read_and_written_back() {
    let query = "metric=train_loss&diff=cutout,erm&at=70&axis=log&mode=embed&figure=loss&sliders=n,eta&point=3\
                 &theme=dark&title=Hello&pair=bag,ankle-boot";
    let text = format!("#/curves?preset=oh-yun-1&{query}");
    assert_eq!(link(&text).to_string(), text);
    let viewing = link(&text).viewing;
    assert_eq!(viewing.difference, Some([Method::Cutout, Method::Erm]));
    assert!(viewing.log_steps);
    assert_eq!(viewing.pair, [8, 9]);
    assert_eq!(link("#/curves?sliders=n,,eta,n").viewing.sliders, [Key::N, Key::Eta]);
    for refused in ["pair=bag,bag", "pair=bag,hat", "diff=sam,erm", "diff=erm,sam", "point=11"] {
        assert!(Link::parse(&format!("#/curves?{refused}")).is_err(), "{refused}");
    }
}

#[test]
fn a_pinned_run_differs_only_in_what_it_trained_with() {
    // None of the default methods uses SAM's radius.
    let pinned = link("#/curves?n=50&tau=7&pin=n%3D9%26axis%3Dlog");
    let pin = pinned.viewing.pin.as_ref().unwrap();
    assert_eq!(pin.differences(pinned.values()), [Key::N]);
    assert_eq!(pin.query, "preset=oh-yun-1&n=9");
}

#[test]
fn a_presets_title_does_not_stand_over_other_data() {
    let own = link("#/curves?preset=chen-2&n=5");
    assert_eq!(own.title(), own.preset.title);
    assert_ne!(link("#/curves?preset=chen-2&data=feature-noise").title(), own.preset.title);
}

#[test]
fn a_link_is_written_with_only_the_keys_that_it_needs() {
    let cases = [
        ("#/tour/sam", "#/tour/sam"),
        ("#/lines?x=n:5,9", "#/lines?preset=chen-2&x=n:5,9"),
        ("#/heatmaps?x=n:5,9&y=m:1,2", "#/heatmaps?preset=chen-2&x=n:5,9&y=m:1,2"),
        ("#/heatmaps?n=20&seed=4", "#/heatmaps?preset=chen-2&seed=4"),
    ];
    for (given, written) in cases {
        assert_eq!(link(given).to_string(), written);
    }
    assert_eq!(link("#/heatmaps?y=mu:1,2").sweep.keys(), [Key::D, Key::Mu]);
}

#[test]
fn a_presets_metric_and_difference_give_way_where_the_link_lacks_them() {
    assert_eq!(link("#/heatmaps?preset=augmentation-map").viewing.metric, Metric::Output(1));
    assert_eq!(link("#/heatmaps?preset=augmentation-map&data=signal-noise").viewing.metric, Metric::TestError);
    assert_eq!(link("#/lines?preset=photos").viewing.difference, Some([Method::CutMix, Method::Erm]));
    assert_eq!(link("#/lines?preset=photos&methods=erm,sam").viewing.difference, None);
}
