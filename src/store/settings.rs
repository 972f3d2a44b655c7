//! Reading the settings file's entries, and changing them in place so that comments survive. The
//! interface decides what each entry means.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub use toml_edit::Value;
use toml_edit::{Document, Item, TableLike};

use super::writer::{BackgroundWriter, WriteTask};
use super::{WriteFailure, WriteStatus, disk};
use crate::fault::Fault;
use crate::files;

/// What the file holds when the game first writes it.
const TEMPLATE: &str = include_str!("../../assets/settings.toml");

/// One `name = value`.
#[derive(Clone, Debug)]
pub struct SettingEntry {
    /// In lower case with hyphens, after its table's name and a dot if it is in one.
    pub name: String,
    /// What it is set to.
    pub value: Value,
    /// Its line, from 1.
    pub line: usize,
}

impl SettingEntry {
    /// A problem with this entry of the file at `path`.
    pub fn fault(&self, path: &Path, problem: String) -> Fault {
        Fault::at(path, self.line, format!("{}: {problem}", self.name))
    }
}

/// How many times a file is parsed in search of its faulty lines, before all of it is given up.
const MAX_PARSES: usize = 100;

/// The entries of a file, in order, and the lines that are not TOML or not entries.
pub fn read(path: &Path) -> Result<(Vec<SettingEntry>, Vec<Fault>), Fault> {
    let (document, mut faults) = parse_good_lines(path, files::read_text(path)?)?;
    let entries = entries(path, &document, &mut faults);
    Ok((entries, faults))
}

fn parse(path: &Path, text: &str) -> Result<Document<String>, (usize, Fault)> {
    Document::parse(text.to_owned()).map_err(|error| {
        let at = error.span().map_or(0, |span| span.start).min(text.len());
        (at, Fault::at_byte(path, text, at, error.message()))
    })
}

/// Blanks each line that starts a faulty statement, until the rest parses. The parser may notice a
/// mistake only on a later line, so the faulty line is the last one before which the text parses.
fn parse_good_lines(
    path: &Path,
    mut text: String,
) -> Result<(Document<String>, Vec<Fault>), Fault> {
    let (mut faults, mut parses) = (Vec::<Fault>::new(), 0..MAX_PARSES);
    loop {
        let (at, fault) = match parse(path, &text) {
            Ok(document) => return Ok((document, faults)),
            Err(error) => error,
        };
        let starts = text.match_indices('\n').map(|found| found.0 + 1).rev().chain([0]);
        let start = (starts.filter(|&start| start <= at && start < text.len()).zip(&mut parses))
            .find(|&(start, _)| parse(path, &text[..start]).is_ok());
        let Some((start, _)) = start else {
            return Err(faults.into_iter().next().unwrap_or(fault));
        };
        faults.push(fault.on_line(1 + text[..start].matches('\n').count()));
        let end = text[start..].find('\n').map_or(text.len(), |length| start + length);
        text.replace_range(start..end, "");
    }
}

fn entries(path: &Path, document: &Document<String>, faults: &mut Vec<Fault>) -> Vec<SettingEntry> {
    let breaks: Vec<usize> = document.raw().match_indices('\n').map(|found| found.0).collect();
    let mut found = Vec::new();
    let mut tables: Vec<(String, &dyn TableLike)> = vec![(String::new(), document.as_table())];
    while let Some((prefix, table)) = tables.pop() {
        for (key, item) in table.iter() {
            let start = table.key(key).and_then(|key| key.span()).map_or(0, |span| span.start);
            let name = prefix.clone() + &normalize(key);
            let line = 1 + breaks.partition_point(|&at| at < start);
            match (item.as_table_like(), item.as_value()) {
                (Some(inner), _) if prefix.is_empty() => tables.push((name + ".", inner)),
                (None, Some(value)) => {
                    found.push(SettingEntry { name, value: value.clone(), line })
                }
                _ => faults.push(Fault::at(
                    path,
                    line,
                    format!("{name} is a table; expected a value"),
                )),
            }
        }
    }
    found.sort_by_key(|entry| entry.line);
    found
}

/// A name in lower case with hyphens, however it was typed.
fn normalize(name: &str) -> String {
    name.to_lowercase().replace('_', "-")
}

/// Writes changes to the file in the background. It keeps comments, order and whatever has been
/// edited meanwhile, and never writes over a file that has a mistake.
pub(crate) struct SettingsWriter(BackgroundWriter<Changes>);

type Changes = BTreeMap<String, Value>;

impl WriteTask for Changes {
    /// A mistake in the file lasts until someone fixes it, so retrying soon would only waste power.
    const RETRY: Duration = Duration::from_secs(3600);

    fn merge(mut self, later: Self) -> Self {
        self.extend(later);
        self
    }
}

impl SettingsWriter {
    /// `mistake` finds the first thing that is wrong with a file's entries.
    pub fn new(path: PathBuf, mistake: fn(&Path, &[SettingEntry]) -> Option<Fault>) -> Self {
        let write = move |changes: &Changes| {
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
            let document = parse(&path, &text).map_err(|error| error.1)?;
            let mut faults = Vec::new();
            let entries = entries(&path, &document, &mut faults);
            if let Some(fault) = faults.into_iter().next().or_else(|| mistake(&path, &entries)) {
                return Err(fault);
            }
            let mut document = document.into_mut();
            changes.iter().for_each(|(name, value)| set(document.as_table_mut(), name, value));
            // A link is followed, so that settings kept elsewhere stay there.
            disk::replace_durably(
                &path.canonicalize().unwrap_or(path.clone()),
                &document.to_string(),
            )
        };
        Self(BackgroundWriter::new(move |changes| write(changes).map_err(WriteFailure::Settings)))
    }

    /// Sets entries by their names, all in one write, so that no key ever has two commands.
    pub fn set(&self, entries: impl Iterator<Item = (String, Value)>) {
        self.0.submit(entries.collect());
    }

    /// Waits until every change has been written, or has failed to be.
    pub fn flush(&self) -> WriteStatus {
        self.0.flush();
        self.status()
    }

    /// How writing is going.
    pub fn status(&self) -> WriteStatus {
        self.0.status()
    }
}

fn set(table: &mut dyn TableLike, name: &str, value: &Value) {
    let (first, rest) =
        name.split_once('.').map_or((name, None), |(first, rest)| (first, Some(rest)));
    let typed = table
        .iter()
        .map(|(key, _)| key)
        .find(|key| normalize(key) == first)
        .unwrap_or(first)
        .to_owned();
    let item = table.entry(&typed).or_insert(Item::None);
    if let Some(rest) = rest {
        let inner = item.or_insert(toml_edit::table()).as_table_like_mut();
        if let Some(inner) = inner {
            set(inner, rest, value);
        }
        return;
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
