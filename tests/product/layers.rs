//! The rules of `ARCHITECTURE.md` about who may import whom.

use std::fs;
use std::path::{Path, PathBuf};

/// Each top-level module, and the others that it may name.
const ALLOWED: &[(&str, &[&str])] = &[
    ("gfx", &[]),
    ("window", &["gfx"]),
    ("world", &[]),
    ("fault", &[]),
    ("files", &["fault", "gfx"]),
    ("sound", &["world"]),
    ("content", &["fault", "world"]),
    ("game", &["content", "world"]),
    ("bot", &["content", "game", "world"]),
    ("store", &["content", "fault", "files", "game"]),
    ("maps", &["fault", "files", "gfx", "world"]),
    (
        "ui",
        &["content", "fault", "files", "game", "gfx", "maps", "sound", "store", "window", "world"],
    ),
    ("app", &["content", "fault", "files", "gfx", "sound", "store", "ui", "window"]),
    (
        "cli",
        &[
            "app", "bot", "content", "fault", "files", "game", "gfx", "maps", "sound", "store",
            "ui", "window",
        ],
    ),
];

/// The folders of `ui`. Each may import only those before it.
const UI_FOLDERS: [&str; 6] = ["input", "context", "widgets", "text", "map", "screens"];

/// The crates that reach the operating system, and the one layer that may use each.
const SYSTEM_CRATES: [(&str, &[&str]); 2] = [
    ("window", &["minifb", "x11rb", "x11_dl", "rustix", "memmap2", "windows_sys", "objc2"]),
    ("sound", &["maudio", "libc"]),
];

fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.into()],
    }
}

/// The modules that `code` names after `prefix`, singly or in braces.
fn imports<'a>(code: &'a str, prefix: &str) -> Vec<&'a str> {
    fn word(path: &str) -> &str {
        path.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap()
    }
    let named = code.split(prefix).skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(group) => group.split('}').next().unwrap().split(',').map(word).collect(),
        None => vec![word(rest)],
    });
    named.filter(|name| !name.is_empty()).collect()
}

#[test]
fn imports_are_found_in_both_forms() {
    assert_eq!(
        imports("use crate::ui::Key; use crate::{files, gfx::Rect};", "crate::"),
        ["ui", "files", "gfx"]
    );
}

#[test]
fn each_layer_imports_only_what_it_may() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    for file in sources(&root) {
        let top = file.strip_prefix(&root).unwrap().iter().next().unwrap().to_str().unwrap();
        let (layer, code) = (top.trim_end_matches(".rs"), fs::read_to_string(&file).unwrap());
        if matches!(layer, "lib" | "main") {
            continue;
        }
        let (_, allowed) =
            ALLOWED.iter().find(|(name, _)| *name == layer).expect("a rule for each layer");
        for import in imports(&code, "crate::") {
            // A test may have a bot play for it.
            let plays = import == "bot" && file.to_string_lossy().ends_with("tests.rs");
            assert!(
                import == layer || allowed.contains(&import) || plays,
                "{} imports {import}",
                file.display()
            );
        }
        for (owner, crates) in SYSTEM_CRATES {
            for name in crates {
                assert!(
                    layer == owner || !code.contains(&format!("{name}::")),
                    "{} uses {name}",
                    file.display()
                );
            }
        }
    }
}

#[test]
fn the_folders_of_ui_import_one_way() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/ui");
    for file in sources(&root).into_iter().filter(|file| *file != root.join("mod.rs")) {
        let path = file.strip_prefix(&root).unwrap();
        let rank = UI_FOLDERS.iter().position(|folder| path.starts_with(folder));
        let rank = rank.unwrap_or_else(|| panic!("{} is in no known folder", path.display()));
        let code = fs::read_to_string(&file).unwrap();
        for import in imports(&code, "crate::ui::") {
            assert!(UI_FOLDERS[..=rank].contains(&import), "{} imports {import}", path.display());
        }
        // A relative path could leave the folder without naming `crate::ui`.
        let depth = path.iter().count() - usize::from(path.ends_with("mod.rs"));
        assert!(!code.contains(&"super::".repeat(depth)), "{} climbs out", path.display());
    }
}
