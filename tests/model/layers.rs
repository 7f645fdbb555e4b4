//! The shape of the source: imports follow the order in `docs/architecture.md`, never form a cycle, and keep the
//! page's state free of the browser.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use syn::visit::{self, Visit};
use walkdir::WalkDir;

/// A Rust path such as `ui::state`, split at its colons.
type Path = Vec<String>;

/// Crates that need a browser. Each also stands for those whose names start with it, such as `gloo_timers`.
const BROWSER_CRATES: [&str; 5] = ["web_sys", "js_sys", "wasm_bindgen", "gloo", "yew"];

fn split(path: &str) -> Path {
    path.split("::").map(str::to_owned).collect()
}

/// Collects every path that a file names, outside its unit tests.
#[derive(Default)]
struct PathCollector {
    /// The part of a `use` that leads to the name being visited.
    use_prefix: Path,
    paths: Vec<Path>,
}

impl PathCollector {
    fn add_import(&mut self, name: &syn::Ident) {
        let mut path = self.use_prefix.clone();
        path.push(name.to_string());
        self.paths.push(path);
    }
}

impl Visit<'_> for PathCollector {
    /// The only modules with a body inside a file are unit tests.
    fn visit_item_mod(&mut self, _: &syn::ItemMod) {}

    /// `pub(in crate::experiment)` imports nothing.
    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_use_path(&mut self, path: &syn::UsePath) {
        self.use_prefix.push(path.ident.to_string());
        visit::visit_use_path(self, path);
        self.use_prefix.pop();
    }

    fn visit_use_name(&mut self, name: &syn::UseName) {
        self.add_import(&name.ident);
    }

    fn visit_use_rename(&mut self, rename: &syn::UseRename) {
        self.add_import(&rename.ident);
    }

    fn visit_use_glob(&mut self, _: &syn::UseGlob) {
        self.paths.push(self.use_prefix.clone());
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.paths.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    /// syn does not parse what is inside `html!` or `format!`, so those paths are found in the text.
    fn visit_macro(&mut self, call: &syn::Macro) {
        let text = call.tokens.to_string().replace(" :: ", "::").replace("\\\"", "");
        // Every other piece is a string or a doc comment.
        let code: String = text.split('"').step_by(2).collect();
        let words = code.split(|letter: char| !letter.is_alphanumeric() && letter != '_' && letter != ':');
        self.paths.extend(words.filter(|word| word.contains("::")).map(split));
        visit::visit_macro(self, call);
    }
}

/// Each module of the library, with the paths that its file names.
fn paths_by_module() -> BTreeMap<Path, Vec<Path>> {
    let mut modules = BTreeMap::new();
    for entry in WalkDir::new("src") {
        let file = entry.unwrap().into_path();
        let is_outside_modules = file.starts_with("src/bin") || file.ends_with("lib.rs");
        let is_test = file.iter().any(|part| part == "tests" || part == "tests.rs");
        if file.is_dir() || is_outside_modules || is_test {
            continue;
        }
        let stem = file.strip_prefix("src").unwrap().with_extension("");
        let module = stem.iter().filter(|part| *part != "mod").map(|part| part.display().to_string()).collect();
        let mut collector = PathCollector::default();
        collector.visit_file(&syn::parse_file(&fs::read_to_string(&file).unwrap()).unwrap());
        modules.insert(module, collector.paths);
    }
    modules
}

/// A path in a module, written from the crate's root. One that starts with neither `crate` nor `super` gives `None`.
fn from_root(module: &Path, path: &Path) -> Option<Path> {
    match path[0].as_str() {
        "crate" => Some(path[1..].to_vec()),
        "super" => {
            let levels_up = path.iter().take_while(|part| *part == "super").count();
            Some([&module[..module.len() - levels_up], &path[levels_up..]].concat())
        }
        _ => None,
    }
}

/// For each file or folder, those beside it that it imports from. So an import of `plot::chart` in `ui::app` counts as
/// one of `plot` in `ui`.
fn imports() -> BTreeMap<Path, BTreeSet<Path>> {
    let modules = paths_by_module();
    let mut imports = BTreeMap::<Path, BTreeSet<Path>>::new();
    for (module, paths) in &modules {
        for path in paths {
            let Some(mut target) = from_root(module, path) else { continue };
            // Drop the item's name, to leave the module that holds it.
            while !modules.contains_key(&target) {
                target.pop().unwrap();
            }
            let shared_depth = module.iter().zip(&target).take_while(|(own, other)| own == other).count();
            assert!(shared_depth < target.len(), "{module:?} imports {path:?} through a module that holds it");
            imports.entry(module[..=shared_depth].to_vec()).or_default().insert(target[..=shared_depth].to_vec());
        }
    }
    imports
}

/// The first column of the table in `docs/architecture.md` whose first heading is "Module".
fn documented_order() -> Vec<Path> {
    let page = fs::read_to_string("docs/architecture.md").unwrap();
    let table = page.lines().skip_while(|line| !line.starts_with("| Module")).take_while(|line| line.starts_with('|'));
    let rows = table.skip(2);
    rows.map(|row| split(row.split('`').nth(1).unwrap())).collect()
}

#[test]
fn the_documented_modules_are_those_of_the_source() {
    let mut documented = documented_order();
    documented.sort();
    let top_level: Vec<Path> = paths_by_module().into_keys().filter(|module| module.len() == 1).collect();
    assert_eq!(documented, top_level);
}

#[test]
fn each_module_imports_only_from_those_documented_above_it() {
    let order = documented_order();
    let imports = imports();
    for (row, module) in order.iter().enumerate() {
        for target in imports.get(module).into_iter().flatten() {
            assert!(order[..row].contains(target), "{module:?} imports {target:?}, which is not above it");
        }
    }
}

#[test]
fn no_files_or_folders_import_each_other() {
    let mut remaining = imports();
    assert!(remaining.len() > 80, "too few imports were found for the source to have been read");
    // Peel off the modules that import none of those remaining. Only a cycle can stop that.
    loop {
        let before = remaining.clone();
        remaining.retain(|_, targets| targets.iter().any(|target| before.contains_key(target)));
        if remaining.len() == before.len() {
            break;
        }
    }
    assert!(remaining.is_empty(), "these lie on a cycle, or lead to one: {:?}", remaining.keys());
}

#[test]
fn charts_know_nothing_of_the_papers() {
    assert_eq!(imports()[&split("plot")], BTreeSet::from([split("text")]));
}

#[test]
fn the_state_knows_nothing_of_the_browser() {
    let state = split("ui::state");
    assert_eq!(imports().get(&state), None, "the state imports from the rest of `ui`");

    let modules = paths_by_module();
    assert!(modules.contains_key(&state));
    for (module, paths) in modules.iter().filter(|(module, _)| module.starts_with(&state)) {
        for path in paths {
            let needs_browser = BROWSER_CRATES.iter().any(|name| path[0].starts_with(name));
            assert!(!needs_browser, "{module:?} names {path:?}");
        }
    }
}
