//! Holds each folder of `src` to the table of imports in `docs/architecture.md`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use crate::support::project_file;

const FOLDERS: [&str; 13] = [
    "domain",
    "view",
    "analysis",
    "storage",
    "narration",
    "table",
    "art",
    "import",
    "report",
    "ui",
    "app",
    "terminal",
    "cli",
];

/// The files of a folder that are built outside tests.
fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let is_built = |path: &PathBuf| {
        !["tests", "generate"].iter().any(|name| path.file_stem().unwrap() == *name)
    };
    paths
        .filter(is_built)
        .flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] })
        .collect()
}

/// A file's code, without its comments and its inline tests.
fn code(path: &Path) -> String {
    let text = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    let lines = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
    Vec::from_iter(lines.filter(|line| !line.trim_start().starts_with("//"))).join("\n")
}

/// What follows each `prefix` in some code, up to the end of that path or list.
fn paths<'a>(code: &'a str, prefix: &'a str) -> impl Iterator<Item = &'a str> {
    code.split(prefix).skip(1).map(|rest| {
        let is_end = |c: char| !c.is_alphanumeric() && c != '_' && c != ':';
        let end = rest.find(is_end).unwrap_or(rest.len());
        if rest[end..].starts_with('{') { &rest[..rest.find('}').unwrap()] } else { &rest[..end] }
    })
}

fn allowed(folder: &str) -> BTreeSet<String> {
    let manual = std::fs::read_to_string(project_file("docs/architecture.md")).unwrap();
    let row = manual.lines().find(|line| line.starts_with(&format!("| `{folder}` |"))).unwrap();
    let imports = row.trim().trim_end_matches('|').rsplit('|').next().unwrap();
    imports.split('`').skip(1).step_by(2).chain([folder]).map(String::from).collect()
}

fn each_file(folder: &str, check: impl Fn(&Path, &str)) {
    let files = sources(&project_file("src").join(folder));
    assert!(files.len() > 1, "{folder}");
    files.iter().for_each(|file| check(file, &code(file)));
}

#[test]
fn each_folder_imports_only_what_the_table_allows() {
    for folder in FOLDERS {
        let allowed = allowed(folder);
        each_file(folder, |file, code| {
            for path in paths(code, "crate::") {
                let import = path.split("::").next().unwrap();
                assert!(allowed.contains(import), "{} imports crate::{path}", file.display());
            }
            // Enough `super`s would reach the root without naming it.
            let depth = file.strip_prefix(project_file("src")).unwrap().components().count();
            let to_the_root = "super::".repeat(depth - usize::from(file.ends_with("mod.rs")));
            assert!(!code.contains(&to_the_root), "{} climbs out of its folder", file.display());
        });
    }
}

#[test]
fn the_app_takes_only_types_from_analysis_and_storage() {
    each_file("app", |file, code| {
        for path in paths(code, "crate::analysis::").chain(paths(code, "crate::storage::")) {
            let names = path
                .split(|c: char| !c.is_alphanumeric() && c != '_')
                .filter(|name| !name.is_empty());
            // `points` only writes a margin.
            for name in names.filter(|name| *name != "points") {
                let is_plain_type =
                    name.starts_with(char::is_uppercase) && !["Store", "Source"].contains(&name);
                assert!(is_plain_type, "{} imports {name}", file.display());
            }
        }
    });
}

#[test]
fn the_core_and_the_app_touch_no_file_clock_or_terminal() {
    let outside = [
        "std::fs",
        "std::io",
        "std::env",
        "Instant",
        "SystemTime",
        "print",
        "crossterm",
        "ratatui",
        "rand::random",
    ];
    for folder in ["domain", "view", "narration", "table", "art", "app"] {
        each_file(folder, |file, code| {
            let code = code.replace("printable", "");
            let found = outside.iter().find(|word| code.contains(*word));
            assert_eq!(found, None, "in {}", file.display());
        });
    }
}

/// The only modules that import each other in a circle. Their types hold each other: a combatant
/// has moves, a move has rules, a rule makes moves, and a move summons a combatant.
const RECURSIVE_MODEL: [&str; 9] =
    ["creature", "d20", "member", "moves", "player", "rules", "spell", "traits", "under_way"];

/// Each module that a file imports, or item within one, as the parts of its path.
fn imported(module: &[String], code: &str) -> Vec<Vec<String>> {
    let mut code = code.to_owned();
    for ups in (1..=module.len()).rev() {
        let above = module[..module.len() - ups].join("::");
        code = code.replace(&"super::".repeat(ups), &format!("crate::{above}::"));
    }
    let mut all = Vec::new();
    for path in paths(&code, "crate::") {
        let (head, names) = path.split_once('{').unwrap_or((path, ""));
        for name in names.split(',') {
            let parts = head.split("::").chain(name.trim().split("::"));
            all.push(parts.filter(|part| !part.is_empty()).map(String::from).collect());
        }
    }
    all
}

#[test]
fn only_the_recursive_model_imports_in_a_circle() {
    let src = project_file("src");
    // For each folder, the pairs of its modules of which the first imports the second.
    let mut imports = BTreeMap::<String, BTreeSet<(String, String)>>::new();
    for file in sources(&src) {
        let path = file.strip_prefix(&src).unwrap().with_extension("");
        let parts = path.iter().map(|part| part.to_string_lossy().into_owned());
        let module = Vec::from_iter(parts.filter(|part| part != "mod"));
        for other in imported(&module, &code(&file)) {
            let shared = module.iter().zip(&other).take_while(|(a, b)| a == b).count();
            if let (Some(from), Some(to)) = (module.get(shared), other.get(shared)) {
                let folder = imports.entry(module[..shared].join("/")).or_default();
                folder.insert((from.clone(), to.clone()));
            }
        }
    }
    assert!(imports["domain"].contains(&("engine".to_owned(), "model".to_owned())));
    for (folder, mut pairs) in imports {
        // What is left, once every import from or to a loose end is gone, lies on or between circles.
        loop {
            let (count, importers) = (pairs.len(), pairs.clone());
            pairs.retain(|(from, to)| {
                importers.iter().any(|it| it.0 == *to) && importers.iter().any(|it| it.1 == *from)
            });
            if pairs.len() == count {
                break;
            }
        }
        let circling = BTreeSet::from_iter(pairs.iter().map(|(from, _)| from.as_str()));
        let allowed = RECURSIVE_MODEL.into_iter().filter(|_| folder == "domain/model");
        assert_eq!(circling, allowed.collect(), "{folder}: {pairs:?}");
    }
}
