//! Stamps the build with a hash of its sources, and typesets `docs/method.md` for the Method page.

use std::error::Error;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::{env, fs};

use pulldown_cmark::{Event, Options, Parser};
use pulldown_latex::config::DisplayMode;
use pulldown_latex::{RenderConfig, Storage};
use walkdir::WalkDir;

/// What pulldown-latex writes for `\mu`. Browsers italicise only the Greek letter.
const MICRO_SIGN: char = '\u{b5}';
const METHOD: &str = "docs/method.md";

fn main() -> Result<(), Box<dyn Error>> {
    let mut hasher = DefaultHasher::new();
    for source in ["src", "static", "index.html", "Cargo.toml", "Cargo.lock", METHOD] {
        println!("cargo::rerun-if-changed={source}");
        for entry in WalkDir::new(source).sort_by_file_name() {
            let entry = entry?;
            if entry.file_type().is_file() {
                fs::read(entry.path())?.hash(&mut hasher);
            }
        }
    }
    println!("cargo::rustc-env=BUILD_ID={:016x}", hasher.finish());

    let markdown = fs::read_to_string(METHOD)?;
    let events = Parser::new_ext(&markdown, Options::ENABLE_MATH | Options::ENABLE_TABLES).map(|event| match event {
        Event::InlineMath(tex) => Ok(Event::Html(mathml(&tex, DisplayMode::Inline)?.into())),
        // A long formula scrolls on a phone, so the keyboard must be able to reach it.
        Event::DisplayMath(tex) => Ok(Event::Html(
            format!(r#"<span class="formula" tabindex="0">{}</span>"#, mathml(&tex, DisplayMode::Block)?).into(),
        )),
        other => Ok(other),
    });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events.collect::<Result<Vec<_>, Box<dyn Error>>>()?.into_iter());
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("method.html"), html)?)
}

fn mathml(tex: &str, display_mode: DisplayMode) -> Result<String, Box<dyn Error>> {
    let (storage, mut mathml) = (Storage::new(), String::new());
    pulldown_latex::push_mathml(
        &mut mathml,
        pulldown_latex::Parser::new(tex, &storage),
        RenderConfig { display_mode, ..RenderConfig::default() },
    )?;
    if mathml.contains("<merror") {
        Err(format!("{METHOD} has faulty TeX: {tex}").into())
    } else {
        Ok(mathml.replace(MICRO_SIGN, "μ"))
    }
}
