//! Talks as links.

use featurelab::content::FigureId;
use featurelab::experiment::Key;
use featurelab::link::{Link, LinkKey, Location, Mode, Talk, navigation, parse};

use crate::{edited, link};

fn location(text: &str) -> Location {
    parse(text).accepted().unwrap()
}

fn talk(slides: &[&str]) -> String {
    Talk::new(slides.iter().map(ToString::to_string).collect()).unwrap().link(Mode::Present, None)
}

#[test]
fn forty_full_slides_fit_and_come_back_whole() {
    let source = link("#/curves?n=50&sigma_0=1/sqrt(d)&at=70&axis=log&sliders=n,eta&pin=n%3D9%26m%3D2");
    let titles = Vec::from_iter((0..40).map(|index| format!("<b>{index}</b> & 100% of “#{index}” &amp; more?")));
    let slides = Vec::from_iter(titles.iter().map(|title| navigation::slide_of(&source, FigureId::Loss, title)));
    let mut next = Some(Talk::new(slides).unwrap().link(Mode::Present, None));
    for title in &titles {
        let place = location(&next.unwrap());
        let slide = &place.link;
        assert_eq!((slide.title(), slide.figure(), &slide.plan), (title.as_str(), FigureId::Loss, &source.plan));
        assert_eq!(
            (slide.viewing.at, &slide.viewing.pin, &slide.viewing.sliders),
            (Some(70), &source.viewing.pin, &source.viewing.sliders)
        );
        next = place.turned(1);
    }
    assert_eq!(next, None);
}

#[test]
fn a_change_during_a_talk_is_kept_beside_the_slide_as_written() {
    let text = talk(&["#/curves?n=5", "#/tour/erm"]);
    let written = location(&text);
    let changed = written.with_link(edited(&written.link, Key::N, "6").unwrap());
    assert_eq!(written.to_string(), text);
    assert_eq!(changed.without_changes(), text);
    assert_eq!(location(&changed.to_string()), changed);
}

#[test]
fn a_broken_slide_names_its_fault_and_leads_on() {
    for (broken, message) in [
        ("#/curves?n=0", "Training points"),
        ("#/method", "a figure"),
        (&talk(&["#/curves"]), "a figure"),
        ("", "a figure"),
    ] {
        let first = location(&talk(&["https://example.org/#/lines", broken, "curves?n=7"]));
        let refused = parse(&first.turned(1).unwrap());
        let said = refused.refusals[0].to_string();
        assert!(said.starts_with("Slide 2: ") && said.contains(message), "{said}");
        assert_eq!(link(&refused.location.turned(1).unwrap()).values().n, 7);
    }
}

#[test]
fn a_talk_past_its_limits_is_refused() {
    let many = format!("#/talk?{}", "slide=curves&".repeat(101));
    for (text, message) in
        [("#/talk", "whole slide"), (&many, "1 to 100 slides"), ("#/talk?slide=curves&number=2", "from 1 to 1")]
    {
        assert!(Link::parse(text).unwrap_err().to_string().contains(message), "{text}");
    }
}

#[test]
fn a_link_that_is_cut_anywhere_says_so_and_keeps_its_whole_slides() {
    let slides = ["#/curves?n=36&title=A+%26+B", "#/tour/erm?steps=100", "#/lines?runs=12"];
    let whole = talk(&slides);
    let mut kept = Vec::new();
    for length in "#/talk".len()..whole.len() {
        let cut = parse(&whole[..length]);
        let Some(talk) = &cut.location.talk else {
            assert!(cut.refusals[0].to_string().contains("cut short"), "{length}");
            continue;
        };
        assert!(cut.warnings[0].to_string().contains("cut short"), "{length}");
        assert_eq!(*talk.slides, slides[..talk.slides.len()]);
        assert_eq!(talk.slides.len() + talk.missing, slides.len());
        kept.push(talk.slides.len());
    }
    kept.dedup();
    assert_eq!(kept, [1, 2, 3]);
    let first_only = parse(&whole[..whole.find("tour").unwrap()]);
    assert!(first_only.warnings[0].to_string().contains("slides 2 to 3 of 3 are missing"));
    assert_eq!(parse(&whole).warnings, []);
}

#[test]
fn a_talk_of_the_first_format_opens_whole_and_is_written_in_the_second() {
    let old = parse("#/talk?slide=%23/curves%3Fn%3D50%26title%3DFew%2Bpoints&slide=%23/tour/sam&number=2");
    assert_eq!(old.warnings, []);
    let rewritten = old.location.to_string();
    assert!(rewritten.starts_with("#/talk?count=2&") && rewritten.ends_with("&end=1"));
    assert_eq!(location(&rewritten), old.location);
    assert_eq!(*old.location.talk.unwrap().slides, ["#/curves?n=50&title=Few+points", "#/tour/sam"]);
}

#[test]
fn a_text_keeps_its_lines_and_has_a_limit() {
    let worded = edited(&link("#/curves"), LinkKey::Text, " One <b> & #two\r\nthree ").unwrap();
    assert_eq!(link(&worded.to_string()).viewing.text, "One <b> & #two\nthree");
    assert!(edited(&worded, LinkKey::Text, &"é".repeat(600)).is_ok());
    assert!(edited(&worded, LinkKey::Text, &"é".repeat(601)).unwrap_err().to_string().contains("600"));
}

#[test]
fn a_talk_is_written_with_only_the_keys_that_it_needs_and_keeps_its_place_and_mode() {
    for keys in ["", "&number=2", "&mode=page", "&number=2&mode=embed"] {
        let text = format!("#/talk?count=2&slide=curves&slide=lines{keys}&end=1");
        assert_eq!(location(&text).to_string(), text);
    }
}

#[test]
fn a_cut_talk_counts_what_is_missing_even_after_it_is_written_again() {
    let warning = |text: &str| parse(text).warnings[0].to_string();
    assert!(warning("#/talk?count=1&slide=curves&mode=page").contains("no slide is missing"));

    let cut = "#/talk?count=2&slide=curves&slide=li";
    assert!(warning(cut).contains("slide 2 of 2 is missing"));
    let rewritten = parse(cut).location.to_string();
    assert!(rewritten.ends_with("&end=1"));
    assert_eq!(warning(&rewritten), warning(cut));
}
