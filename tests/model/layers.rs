//! The shape of the source: imports run one way between folders, and within each.

use std::collections::{BTreeMap, BTreeSet};

use syn::visit::{self, Visit};
use walkdir::WalkDir;

/// A module's path below the crate.
type Module = Vec<String>;

/// Every path that a file names, outside its unit tests.
#[derive(Default)]
struct Paths {
    prefix: Module,
    found: Vec<Module>,
}

impl Visit<'_> for Paths {
    fn visit_item_mod(&mut self, _: &syn::ItemMod) {}

    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_use_path(&mut self, path: &syn::UsePath) {
        self.prefix.push(path.ident.to_string());
        visit::visit_use_path(self, path);
        self.prefix.pop();
    }

    fn visit_use_name(&mut self, name: &syn::UseName) {
        self.found.push([&self.prefix[..], &[name.ident.to_string()]].concat());
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.found.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        visit::visit_path(self, path);
    }
}

/// For each file or folder, those beside it that it imports from.
fn imports() -> BTreeMap<Module, BTreeSet<Module>> {
    let files = WalkDir::new("src").into_iter().map(|entry| entry.unwrap().into_path());
    let sources = BTreeMap::from_iter(files.filter(|path| path.is_file() && !path.ends_with("tests.rs")).map(|path| {
        let parts =
            Vec::from_iter(path.with_extension("").iter().skip(1).map(|part| part.to_string_lossy().into_owned()));
        (parts.strip_suffix(&["mod".into()]).unwrap_or(&parts).to_vec(), std::fs::read_to_string(path).unwrap())
    }));
    let mut imports = BTreeMap::<_, BTreeSet<_>>::new();
    for (module, source) in &sources {
        let mut paths = Paths::default();
        paths.visit_file(&syn::parse_file(source).unwrap());
        for path in paths.found {
            let ups = path.iter().take_while(|part| *part == "super").count();
            let mut target = match path[0].as_str() {
                "crate" => path[1..].to_vec(),
                "super" => [&module[..module.len() - ups], &path[ups..]].concat(),
                _ => continue,
            };
            while !sources.contains_key(&target) {
                target.pop().unwrap();
            }
            let shared = module.iter().zip(&target).take_while(|(own, other)| own == other).count();
            assert!(shared < target.len(), "{module:?} imports {path:?} through a module that holds it");
            imports.entry(module[..=shared].to_vec()).or_default().insert(target[..=shared].to_vec());
        }
    }
    imports
}

#[test]
fn no_files_or_folders_import_each_other() {
    let mut imports = imports();
    assert!(imports.len() > 80);
    loop {
        let left = imports.clone();
        imports.retain(|_, targets| targets.iter().any(|target| left.contains_key(target)));
        if imports.len() == left.len() {
            break;
        }
    }
    assert!(imports.is_empty(), "these lie on a cycle, or lead to one: {:?}", imports.keys());
}

#[test]
fn charts_know_nothing_of_the_papers_and_the_state_nothing_of_the_browser() {
    let imports = imports();
    assert_eq!(imports[&vec!["plot".into()]], BTreeSet::from([vec!["text".into()]]));
    assert!(!imports.contains_key(&vec!["ui".into(), "state".into()]));
}
