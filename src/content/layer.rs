//! The text of some tables, before it is read.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use toml::de::DeTable;
use xxhash_rust::xxh3::Xxh3Default;

macro_rules! files {
    ($($name:literal),*) => {
        /// The names of the files that content is read from.
        pub const FILES: &[&str] = &[$($name),*];
        const BUILT_IN: &[&str] = &[$(include_str!(concat!("../../assets/content/", $name))),*];
    };
}

files!(
    "rules.toml",
    "monsters.toml",
    "factions.toml",
    "items.toml",
    "disguises.toml",
    "gifts.toml",
    "terrain.toml",
    "regions.toml",
    "pieces.toml"
);

/// Some of the files in [`FILES`].
#[derive(Clone, Debug, Default)]
pub struct ContentLayer(pub(super) Vec<TableFile>);

#[derive(Clone, Debug)]
pub(super) struct TableFile {
    /// One of [`FILES`].
    pub name: &'static str,
    /// What its faults call it.
    pub path: PathBuf,
    pub text: Cow<'static, str>,
}

impl TableFile {
    /// Its top-level keys, as far as it can be read.
    fn keys(&self) -> Vec<String> {
        let table = DeTable::parse_recoverable(&self.text).0.into_inner();
        table.into_iter().map(|(key, _)| key.into_inner().into_owned()).collect()
    }
}

impl ContentLayer {
    /// The tables in `assets/content`.
    pub fn built_in() -> Self {
        let file = |(&name, &text): (&&'static str, &&'static str)| TableFile {
            name,
            path: Path::new("(built in)").join(name),
            text: text.into(),
        };
        Self(FILES.iter().zip(BUILT_IN).map(file).collect())
    }

    /// Which of [`FILES`] a path is named like, in any letter case.
    pub fn table_of(path: &Path) -> Option<&'static str> {
        let name = path.file_name()?;
        FILES.iter().copied().find(|&file| name.eq_ignore_ascii_case(file))
    }

    /// Adds the text of the file at `path`, unless no table has such a name.
    pub fn with(mut self, path: impl Into<PathBuf>, text: impl Into<String>) -> Self {
        let (path, text) = (path.into(), Cow::Owned(text.into()));
        if let Some(name) = Self::table_of(&path) {
            self.0.push(TableFile { name, path, text });
        }
        self
    }

    /// How many rows and rules its files give.
    pub fn count_rows(&self) -> usize {
        self.0.iter().map(|file| file.keys().len()).sum()
    }

    /// Leaves out each table of which `edited` has a copy, so that a row deleted there is gone.
    /// A file counts as a copy if it has more than half of the table's rows.
    pub fn without_copies_in(mut self, edited: &Self) -> Self {
        self.0.retain(|file| {
            let ours = file.keys();
            let shared =
                |other: &TableFile| other.keys().iter().filter(|key| ours.contains(key)).count();
            !edited.0.iter().any(|other| other.name == file.name && shared(other) * 2 > ours.len())
        });
        self
    }

    pub(super) fn hash(layers: &[Self]) -> u64 {
        let mut hash = Xxh3Default::new();
        let lines = layers.iter().flat_map(|layer| &layer.0).flat_map(|file| file.text.lines());
        lines.filter(|line| !line.starts_with("# ")).for_each(|line| hash.update(line.as_bytes()));
        hash.digest()
    }
}
