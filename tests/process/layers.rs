//! Imports run down the layers of `docs/architecture.md`, and each outside thing has one home.

use std::{fs, path::Path};

/// From the top down. Modules of one layer do not know each other.
const LAYERS: &[&[&str]] = &[
    &["lib", "main", "fuzz"],
    &["cli"],
    &["server", "browser"],
    &["native"],
    &["ui"],
    &["shell"],
    &["app"],
    &["import", "query"],
    &["projection"],
    &["rules"],
    &["history", "bundle"],
    &["event"],
    &["text"],
    &["progress"],
    &["error"],
];
/// Only these may touch a disk, a clock or the system's randomness.
const HOSTS: [&str; 7] = ["lib", "main", "fuzz", "cli", "server", "browser", "native"];
/// Such calls compile for a browser and fail there, so building for one does not catch them.
const IMPURE: [&str; 7] =
    ["fs::", "env::", "process::", "Instant", "SystemTime", "Timestamp::now", "getrandom"];

struct Source {
    /// From `src/`.
    path: String,
    module: String,
    /// Without its tests and comments.
    code: String,
}

fn sources() -> Vec<Source> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let (mut folders, mut found) = (vec![root.clone()], Vec::new());
    while let Some(folder) = folders.pop() {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let name = path.strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/");
            if path.is_dir() {
                folders.push(path);
            } else if name.ends_with(".rs")
                && !name.ends_with("/tests.rs")
                && !name.ends_with("/golden.rs")
            {
                let text = fs::read_to_string(path).unwrap();
                let lines = text.lines().take_while(|line| *line != "mod tests {");
                let code = lines
                    .filter(|line| !line.trim_start().starts_with("//"))
                    .collect::<Vec<_>>()
                    .join("\n");
                found.push(Source {
                    module: name.split(['/', '.']).next().unwrap().into(),
                    path: name,
                    code,
                });
            }
        }
    }
    found
}

/// The first name of each path that `text` starts with, as in `a::b` or `{a::{b, c}, d}`.
fn roots(text: &str) -> Vec<&str> {
    let name = |at: usize| {
        text[at..].trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap()
    };
    let (mut depth, mut found) = (0, vec![name(0)]);
    for (at, sign) in text.char_indices() {
        depth += i32::from(sign == '{') - i32::from(sign == '}');
        match (depth, sign) {
            (0, _) => break,
            (1, '{' | ',') => found.push(name(at + 1)),
            _ => {}
        }
    }
    found.retain(|name| !name.is_empty());
    found
}

/// The crate's modules that a file names, from the root or by climbing to it.
fn imports(source: &Source) -> Vec<&str> {
    let depth = source.path.trim_end_matches("/mod.rs").split('/').count();
    let starts = ["crate::".into(), "super::".repeat(depth)];
    let paths =
        starts.iter().flat_map(|start| source.code.split(start).skip(1).collect::<Vec<_>>());
    paths.flat_map(roots).collect()
}

fn layer(module: &str) -> usize {
    LAYERS
        .iter()
        .position(|layer| layer.contains(&module))
        .unwrap_or_else(|| panic!("{module} is in no layer"))
}

#[test]
fn imports_are_read_in_each_form() {
    let code =
        "use crate::{a::{b, c}, d};\nuse super::e;\nfn f() { crate::g::h(super::super::i::J, k) }"
            .into();
    assert_eq!(
        imports(&Source { path: "x/y.rs".into(), module: "x".into(), code }),
        ["a", "d", "g", "i"]
    );
}

#[test]
fn imports_run_only_downward() {
    for source in sources().iter().filter(|source| layer(&source.module) > 0) {
        for import in imports(source).into_iter().filter(|import| *import != source.module) {
            // Only a test build has `testing`, so no released code can depend on it.
            let is_allowed = import == "testing" || layer(import) > layer(&source.module);
            assert!(is_allowed, "{} imports {import}", source.path);
        }
    }
}

#[test]
fn the_core_touches_no_disk_clock_or_randomness() {
    for source in sources().iter().filter(|source| !HOSTS.contains(&&*source.module)) {
        for word in IMPURE {
            assert!(!source.code.contains(word), "{} has {word}", source.path);
        }
    }
}

#[test]
fn sled_and_bincode_are_each_known_in_one_place() {
    for (name, home) in [("sled::", "native/store/"), ("bincode::", "event/codec.rs")] {
        let users: Vec<_> = sources()
            .into_iter()
            .filter(|source| source.code.contains(name))
            .map(|source| source.path)
            .collect();
        assert!(
            !users.is_empty() && users.iter().all(|path| path.starts_with(home)),
            "{name} {users:?}"
        );
    }
}
