//! The settings file as a person's document: reading its entries, and changing one in place. What
//! each entry means is for the interface to say.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub use toml_edit::Value;
use toml_edit::{Document, Item, TableLike};

use super::worker::{Job, Worker};
use super::{Progress, disk};
use crate::fault::Fault;
use crate::files;

/// What the file holds when the game first writes it.
const TEMPLATE: &str = include_str!("../../assets/settings.toml");

/// One `name = value`.
#[derive(Clone, Debug)]
pub struct Entry {
    /// In lower case with hyphens, after its table's name and a dot if it is in one.
    pub name: String,
    /// What it is set to.
    pub value: Value,
    /// Its line, from 1.
    pub line: usize,
}

/// The entries of a file, in order.
pub fn read(path: &Path) -> Result<Vec<Entry>, Fault> {
    entries(path, &parse(path, files::read_text(path)?)?)
}

fn parse(path: &Path, text: String) -> Result<Document<String>, Fault> {
    Document::parse(text.clone()).map_err(|error| {
        Fault::at_byte(path, &text, error.span().map_or(0, |span| span.start), error.message())
    })
}

fn entries(path: &Path, document: &Document<String>) -> Result<Vec<Entry>, Fault> {
    let breaks: Vec<usize> = document.raw().match_indices('\n').map(|found| found.0).collect();
    let mut found = Vec::new();
    let mut tables: Vec<(String, &dyn TableLike)> = vec![(String::new(), document.as_table())];
    while let Some((prefix, table)) = tables.pop() {
        for (key, item) in table.iter() {
            let start = table.key(key).and_then(|key| key.span()).map_or(0, |span| span.start);
            let (name, line) =
                (prefix.clone() + &plain(key), 1 + breaks.partition_point(|&at| at < start));
            match (item.as_table_like(), item.as_value()) {
                (Some(inner), _) if prefix.is_empty() => tables.push((name + ".", inner)),
                (None, Some(value)) => found.push(Entry { name, value: value.clone(), line }),
                _ => {
                    return Err(Fault::at(
                        path,
                        line,
                        format!("{name} is a table; expected a value"),
                    ));
                }
            }
        }
    }
    found.sort_by_key(|entry| entry.line);
    Ok(found)
}

/// A name as it is known, however it was typed.
fn plain(name: &str) -> String {
    name.to_lowercase().replace('_', "-")
}

/// Writes changes to the file in the background. It keeps comments, order and whatever has been
/// edited meanwhile, and never writes over a file that has a mistake.
pub(crate) struct Editor(Worker<Changes>);

type Changes = BTreeMap<String, Value>;

impl Job for Changes {
    /// A mistake in the file lasts until someone mends it, and is no reason to stay awake.
    const RETRY: Duration = Duration::from_secs(3600);

    fn then(mut self, later: Self) -> Self {
        self.extend(later);
        self
    }
}

impl Editor {
    /// `mistake` finds the first thing that is wrong with a file's entries.
    pub fn new(path: PathBuf, mistake: fn(&Path, &[Entry]) -> Option<Fault>) -> Self {
        Self(Worker::new(move |changes: &Changes| {
            let text = if path.symlink_metadata().is_ok() {
                files::read_text(&path)?
            } else {
                TEMPLATE.into()
            };
            if let Some(at) = text.find(char::REPLACEMENT_CHARACTER) {
                return Err(Fault::at_byte(
                    &path,
                    &text,
                    at,
                    "a letter in another encoding; expected UTF-8",
                ));
            }
            let document = parse(&path, text)?;
            mistake(&path, &entries(&path, &document)?).map_or(Ok(()), Err)?;
            let mut document = document.into_mut();
            changes.iter().for_each(|(name, value)| set(document.as_table_mut(), name, value));
            // A link is followed, so that settings kept elsewhere stay there.
            disk::replace_durably(
                &path.canonicalize().unwrap_or(path.clone()),
                &document.to_string(),
            )
        }))
    }

    /// Sets entries by their names, all in one write, so that no key ever has two commands.
    pub fn set(&self, entries: impl Iterator<Item = (String, Value)>) {
        self.0.give(entries.collect());
    }

    /// How writing is going.
    pub fn progress(&self) -> Progress {
        self.0.progress()
    }
}

fn set(table: &mut dyn TableLike, name: &str, value: &Value) {
    let (first, rest) =
        name.split_once('.').map_or((name, None), |(first, rest)| (first, Some(rest)));
    let typed = table
        .iter()
        .map(|(key, _)| key)
        .find(|key| plain(key) == first)
        .unwrap_or(first)
        .to_owned();
    let item = table.entry(&typed).or_insert(Item::None);
    if let Some(rest) = rest {
        let inner = item.or_insert(toml_edit::table()).as_table_like_mut();
        return inner.into_iter().for_each(|inner| set(inner, rest, value));
    }
    let mut value = value.clone();
    if let Some(old) = item.as_value() {
        *value.decor_mut() = old.decor().clone();
        if let (Some(old), Some(new)) = (old.as_array(), value.as_array_mut()) {
            let around =
                old.iter().flat_map(|element| [element.decor().prefix(), element.decor().suffix()]);
            let spaces =
                around.flatten().chain([old.trailing()]).filter_map(|space| space.as_str());
            new.set_trailing(spaces.filter(|space| space.contains('#')).collect::<String>());
        }
    }
    *item = Item::Value(value);
}
