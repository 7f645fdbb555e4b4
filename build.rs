//! Stamps the build with a hash of its code, and typesets `docs/method.md` for the Method page.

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
/// What a worker is made from. Other static files are left out, so that a change of style compiles nothing.
const WORKER_SOURCES: [&str; 4] = ["src", "Cargo.toml", "Cargo.lock", "static/worker-loader.js"];

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rustc-env=BUILD_ID={:016x}", build_id()?);
    let method_page = Path::new(&env::var("OUT_DIR")?).join("method.html");
    fs::write(method_page, typeset_method()?)?;
    Ok(())
}

/// The page puts this hash in its workers' URLs and checks it in their first message, so it never uses a stale one.
fn build_id() -> Result<u64, Box<dyn Error>> {
    let mut hasher = DefaultHasher::new();
    for source in WORKER_SOURCES {
        println!("cargo::rerun-if-changed={source}");
        for entry in WalkDir::new(source).sort_by_file_name() {
            let entry = entry?;
            if entry.file_type().is_file() {
                fs::read(entry.path())?.hash(&mut hasher);
            }
        }
    }
    Ok(hasher.finish())
}

/// The Method page as HTML, with its TeX as MathML.
fn typeset_method() -> Result<String, Box<dyn Error>> {
    println!("cargo::rerun-if-changed={METHOD}");
    let markdown = fs::read_to_string(METHOD)?;
    let mut events = Vec::new();
    for event in Parser::new_ext(&markdown, Options::ENABLE_MATH | Options::ENABLE_TABLES) {
        events.push(match event {
            Event::InlineMath(tex) => Event::Html(mathml(&tex, DisplayMode::Inline)?.into()),
            Event::DisplayMath(tex) => {
                let formula = mathml(&tex, DisplayMode::Block)?;
                // A long formula scrolls on a phone, so the keyboard must be able to reach it.
                Event::Html(format!(r#"<span class="formula" tabindex="0">{formula}</span>"#).into())
            }
            other => other,
        });
    }
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events.into_iter());
    Ok(html)
}

fn mathml(tex: &str, display_mode: DisplayMode) -> Result<String, Box<dyn Error>> {
    let storage = Storage::new();
    let parser = pulldown_latex::Parser::new(tex, &storage);
    let mut mathml = String::new();
    pulldown_latex::push_mathml(&mut mathml, parser, RenderConfig { display_mode, ..RenderConfig::default() })?;
    if mathml.contains("<merror") {
        return Err(format!("{METHOD} has faulty TeX: {tex}").into());
    }
    Ok(mathml.replace(MICRO_SIGN, "μ"))
}
