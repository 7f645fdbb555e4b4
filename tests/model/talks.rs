//! Talks as links.

use featurelab::content::FigureId;
use featurelab::experiment::Key;
use featurelab::link::{Link, Location, Mode, Talk, navigation, parse};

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
        [("#/talk", "1 to 100 slides"), (&many, "1 to 100 slides"), ("#/talk?slide=curves&number=2", "from 1 to 1")]
    {
        assert!(Link::parse(text).unwrap_err().to_string().contains(message), "{text}");
    }
}
