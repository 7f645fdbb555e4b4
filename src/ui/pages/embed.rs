//! The "Embed this figure" form, which generates the HTML of an iframe that shows one figure.

use std::rc::Rc;

use strum::VariantArray;
use yew::prelude::*;

use crate::content::FigureId;
use crate::experiment::Key;
use crate::link::{Link, ThemeChoice, navigation};
use crate::ui::browser::address;
use crate::ui::state::Action;
use crate::ui::widgets::{Choice, button, named_menu, slider_checkboxes, use_dispatch};

#[derive(PartialEq, Properties)]
pub struct Props {
    /// The current settings, which the iframe's URL will encode.
    pub link: Rc<Link>,
    pub figure: FigureId,
}

#[component]
pub fn Embed(Props { link, figure }: &Props) -> Html {
    let dispatch = &use_dispatch();
    // Of the sliders that the page features, only the first that an embed can have starts ticked.
    let sliders = use_state(|| -> Vec<Key> {
        link.viewing
            .sliders
            .iter()
            .copied()
            .filter(|key| navigation::possible_sliders(link).contains(key))
            .take(1)
            .collect()
    });
    let theme = use_state(|| ThemeChoice::Auto);
    let set_sliders = sliders.setter();
    let set_theme = theme.setter();
    let on_sliders = Callback::from(move |chosen| set_sliders.set(chosen));
    let on_theme =
        Callback::from(move |id: String| set_theme.set(ThemeChoice::parse(&id).unwrap_or(ThemeChoice::Auto)));
    let theme_label = |theme: ThemeChoice| if theme == ThemeChoice::Auto { "the reader's" } else { theme.id() };
    let themes = ThemeChoice::VARIANTS.iter().map(|&theme| Choice::new(theme.id(), theme_label(theme)));

    // This validates the settings again, as for the main page. Should that fail, the iframe's `src` is empty.
    let embed = navigation::embed(link, *figure, sliders.to_vec(), *theme);
    let source = embed.map(|embed| format!("{}{embed}", address::page())).unwrap_or_default();
    let code = format!(
        r#"<iframe src="{}" title="Feature Learning Lab" width="960" height="560" style="border:0;max-width:100%"></iframe>"#,
        source.replace('&', "&amp;")
    );
    html! {
        <>
            <p>{ "Choose the sliders that go with it." }</p>
            { slider_checkboxes("Sliders", link, &sliders, on_sliders) }
            <div class="control">{ named_menu("Theme", theme.id(), themes.collect(), on_theme) }</div>
            <textarea readonly=true rows="5" aria-label="Embed code" value={code.clone()} />
            { button(dispatch, "primary", "Copy code", Action::Copy { text: code, noun: "Code" }) }
        </>
    }
}
