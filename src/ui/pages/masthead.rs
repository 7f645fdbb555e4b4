//! The site's header: the navigation links, and the buttons for sharing, presenting and the theme.

use yew::prelude::*;

use crate::content::{DataModelContent, Paper, Preset, PresetListing};
use crate::link::{Mode, Page};
use crate::plot::Theme;
use crate::ui::state::{Action, Dialog};
use crate::ui::widgets::{dispatcher, icon, icon_button, icons, link_dispatcher, use_dispatch};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub page: Page,
    pub preset: &'static Preset,
    pub theme: Theme,
    /// Whether there is a talk (a slide deck) to list: the reader's own, or one that is open.
    pub has_slides: bool,
    /// Whether a slide of a talk or a step of the tour is shown.
    pub is_slide: bool,
}

#[component]
pub fn Masthead(&Props { page, preset, theme, has_slides, is_slide }: &Props) -> Html {
    let dispatch = use_dispatch();
    let current_tab = match (page, preset.paper) {
        (Page::Papers, _) => "Papers",
        (Page::Method, _) => "Method",
        (Page::Tour(_), _) => "Tour",
        // Some kinds of data, such as the photos, name their tab themselves. The others go by their paper.
        _ if let PresetListing::Apart { tab, .. } = DataModelContent::of(preset.data).listing => tab,
        (_, Paper::OhYun) => "Augmentation",
        (_, Paper::Chen | Paper::Both) => "SAM",
    };
    let pages = [
        ("Tour", "#/tour"),
        ("Augmentation", "#/curves?preset=oh-yun-1"),
        ("SAM", "#/heatmaps?preset=chen-2"),
        ("Photos", "#/curves?preset=photos"),
        ("Papers", "#/papers"),
        ("Method", "#/method"),
    ];
    let labelled = |label: &'static str, path, action| {
        html! {
            <button type="button" class="quiet" aria-label={label} onclick={dispatcher(&dispatch, action)}>
                { icon(path) }
                <span>{ label }</span>
            </button>
        }
    };
    let other_theme = if theme == Theme::Dark { "Light theme" } else { "Dark theme" };
    html! {
        <header class="masthead">
            <a class="brand" translate="no" href="#/curves?preset=oh-yun-1">{ "Feature Learning Lab" }</a>
            <nav aria-label="Pages">
                for (name, href) in pages {
                    <a
                        {href}
                        aria-current={(name == current_tab).then_some("page")}
                        onclick={link_dispatcher(&dispatch, Action::Open(href.into()))}
                    >
                        { name }
                    </a>
                }
            </nav>
            <div class="actions">
                if has_slides { { labelled("Talk", icons::SLIDES, Action::ShowDialog(Some(Dialog::Slides))) } }
                { labelled("Share", icons::SHARE, Action::Share(None)) }
                if is_slide { { icon_button(&dispatch, "quiet roomy", "Print every slide", icons::PRINT, Action::Print) } }
                if !page.is_text() { { labelled("Present", icons::PRESENT, Action::SetMode(Mode::Present)) } }
                { icon_button(&dispatch, "quiet", other_theme, icons::THEME, Action::SwitchTheme) }
                { icon_button(&dispatch, "quiet", "Keyboard shortcuts", icons::KEYS, Action::ShowDialog(Some(Dialog::Keys))) }
            </div>
        </header>
    }
}
