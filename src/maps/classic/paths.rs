//! Finds the files that an `.area` names, ignoring case as Windows does.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

pub(super) struct FileFinder {
    /// Where the game's folder may be, the likeliest first.
    roots: Vec<PathBuf>,
    /// For each folder that has been listed, its entries by their lower-case names.
    listings: HashMap<PathBuf, HashMap<String, PathBuf>>,
    found: HashMap<String, Option<PathBuf>>,
}

impl FileFinder {
    pub fn new(area: &Path) -> Self {
        let own = area.parent().unwrap_or(Path::new("")).to_owned();
        Self {
            roots: vec![above(&own), own.clone(), above(&above(&own))],
            listings: HashMap::new(),
            found: HashMap::new(),
        }
    }

    /// The file of this name. The folder in which it is found is tried first from then on.
    pub fn find(&mut self, name: &str) -> Option<PathBuf> {
        if let Some(known) = self.found.get(name) {
            return known.clone();
        }
        let path = (0..self.roots.len()).find_map(|index| {
            let path = self.under(self.roots[index].clone(), name).filter(|path| path.is_file())?;
            self.roots[..=index].rotate_right(1);
            Some(path)
        });
        self.found.entry(name.into()).or_insert(path).clone()
    }

    fn under(&mut self, root: PathBuf, name: &str) -> Option<PathBuf> {
        let root = if name.starts_with('/') { "/".into() } else { root };
        let mut parts = name.split(['/', '\\']).filter(|part| !matches!(*part, "" | "."));
        parts.try_fold(root, |folder, part| match folder.join(part) {
            exact if exact.exists() => Some(exact),
            _ => self
                .listings
                .entry(folder)
                .or_insert_with_key(|folder| list(folder))
                .get(&part.to_lowercase())
                .cloned(),
        })
    }
}

/// The folder that holds `folder`, even if that is `.`, `..` or a link.
pub(super) fn above(folder: &Path) -> PathBuf {
    match folder.parent() {
        Some(parent) if folder.file_name().is_some() && !folder.is_symlink() => parent.to_owned(),
        _ => folder.join(".."),
    }
}

/// Of names that differ only in case, the last in sorted order is kept.
pub(super) fn list(folder: &Path) -> HashMap<String, PathBuf> {
    let entries = std::fs::read_dir(folder.join(".")).into_iter().flatten().flatten();
    let mut names: Vec<_> = entries.map(|entry| entry.file_name()).collect();
    names.sort();
    names
        .into_iter()
        .map(|name| (name.to_string_lossy().to_lowercase(), folder.join(name)))
        .collect()
}
