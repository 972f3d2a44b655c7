//! The layers as one TOML tree for each table, in which every value still knows its file and line.

use std::collections::BTreeMap;

use serde::de::{DeserializeOwned, IntoDeserializer};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::id::IdNames;
use super::layer::TableFile;
use super::{ContentLayer, Entry, FILES, Id, Row, rules};
use crate::fault::Fault;

/// The most characters in an id.
const LONGEST_ID: usize = 40;

/// Spans count bytes as if the files stood one after another, so that a span also tells the file.
pub(super) struct Merged<'a> {
    /// Each file, after the offset at which it starts.
    files: Vec<(usize, &'a TableFile)>,
    tables: BTreeMap<&'static str, DeTable<'a>>,
}

impl<'a> Merged<'a> {
    pub fn of(layers: &'a [ContentLayer]) -> Result<Self, Vec<Fault>> {
        let tables = FILES.iter().map(|&name| (name, DeTable::new())).collect();
        let (mut merged, mut faults, mut start) =
            (Self { files: Vec::new(), tables }, Vec::new(), 0);
        for file in layers.iter().flat_map(|layer| &layer.0) {
            merged.files.push((start, file));
            match DeTable::parse(&file.text) {
                Ok(table) => merged.add(file.name, shift_table(table.into_inner(), start)),
                Err(error) => {
                    let at = error.span().map_or(0, |span| span.start);
                    faults.push(Fault::at_byte(&file.path, &file.text, at, error.message()));
                }
            }
            start += file.text.len() + 1;
        }
        if faults.is_empty() { Ok(merged) } else { Err(faults) }
    }

    /// A row that is there already gets the fields that are given, and keeps the rest.
    fn add(&mut self, name: &'static str, rows: DeTable<'a>) {
        let table = self.tables.entry(name).or_default();
        for (key, row) in rows {
            let span = row.span();
            match (table.get_mut(key.get_ref().as_ref()).map(Spanned::get_mut), row.into_inner()) {
                (Some(DeValue::Table(old)), DeValue::Table(fields)) => {
                    fields.into_iter().for_each(|(field, value)| replace(old, field, value));
                }
                (_, row) => replace(table, key, Spanned::new(span, row)),
            }
        }
    }

    pub fn id_names(&self) -> Result<IdNames, Vec<Fault>> {
        let (mut names, mut faults) = (IdNames::default(), Vec::new());
        for (&file, table) in self.tables.iter().filter(|table| *table.0 != rules::FILE) {
            let ids: Vec<String> = table.keys().map(|key| key.get_ref().to_string()).collect();
            for id in ids.iter().filter(|id| !is_id(id)).take(Fault::MOST_LISTED) {
                let expected = format!("1 to {LONGEST_ID} small letters, digits and hyphens");
                faults.push(self.fault(file, &[id], format!("not an id; expected {expected}")));
            }
            if let Some(last) = table
                .keys()
                .map(|key| key.span().start)
                .max()
                .filter(|_| ids.len() > Id::<()>::MOST)
            {
                faults.push(
                    self.fault_at(
                        last,
                        format!("too many rows; expected at most {}", Id::<()>::MOST),
                    ),
                );
            }
            names.0.insert(file, ids);
        }
        if faults.is_empty() { Ok(names) } else { Err(faults) }
    }

    /// The rows of a table that can be read. The others are added to `faults`.
    pub fn rows<T: Row + DeserializeOwned>(&self, faults: &mut Vec<Fault>) -> Vec<Entry<T>> {
        self.rows_of(T::FILE, faults)
    }

    /// The same, read as any type.
    pub fn rows_of<T: DeserializeOwned>(
        &self,
        file: &str,
        faults: &mut Vec<Fault>,
    ) -> Vec<Entry<T>> {
        let mut rows = Vec::new();
        for (id, value) in &self.tables[file] {
            match self.read(value.clone()) {
                Ok(row) => rows.push(Entry::new(id.get_ref(), row)),
                Err(fault) => faults.push(fault),
            }
        }
        rows
    }

    /// A file that is one struct, and not rows.
    pub fn whole<T: DeserializeOwned>(&self, file: &str) -> Result<T, Fault> {
        let start = self.start_of(file);
        self.read(Spanned::new(start..start, DeValue::Table(self.tables[file].clone())))
    }

    fn read<T: DeserializeOwned>(&self, value: Spanned<DeValue<'a>>) -> Result<T, Fault> {
        let start = value.span().start;
        T::deserialize(value.into_deserializer()).map_err(|error| {
            self.fault_at(error.span().map_or(start, |span| span.start), error.message())
        })
    }

    /// A fault at the key that `path` leads to, or at the last of its keys that is written.
    pub fn fault(&self, file: &str, path: &[&str], problem: String) -> Fault {
        let (mut table, mut at) = (self.tables.get(file), self.start_of(file));
        for &name in path {
            let Some((key, value)) = table.and_then(|table| table.get_key_value(name)) else {
                break;
            };
            (table, at) = (value.get_ref().as_table(), key.span().start);
        }
        self.fault_at(
            at,
            if path.is_empty() { problem } else { format!("{}: {problem}", path.join(".")) },
        )
    }

    /// Where the last layer's file of this name starts.
    fn start_of(&self, name: &str) -> usize {
        self.files.iter().rfind(|(_, file)| file.name == name).map_or(0, |found| found.0)
    }

    fn fault_at(&self, offset: usize, problem: impl std::fmt::Display) -> Fault {
        match self.files.iter().rfind(|(start, _)| *start <= offset) {
            Some((start, file)) => Fault::at_byte(&file.path, &file.text, offset - start, problem),
            None => Fault::new(rules::FILE, problem),
        }
    }
}

fn is_id(text: &str) -> bool {
    (1..=LONGEST_ID).contains(&text.len())
        && text.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'))
}

/// Inserting alone would keep the old key, and with it the old file and line.
fn replace<'a>(
    table: &mut DeTable<'a>,
    key: Spanned<toml::de::DeString<'a>>,
    value: Spanned<DeValue<'a>>,
) {
    table.remove(key.get_ref().as_ref());
    table.insert(key, value);
}

fn shift<T>(spanned: Spanned<T>, by: usize, inner: impl FnOnce(T) -> T) -> Spanned<T> {
    let span = spanned.span();
    Spanned::new(span.start + by..span.end + by, inner(spanned.into_inner()))
}

fn shift_table(table: DeTable<'_>, by: usize) -> DeTable<'_> {
    table
        .into_iter()
        .map(|(key, value)| (shift(key, by, |key| key), shift_value(value, by)))
        .collect()
}

fn shift_value(value: Spanned<DeValue<'_>>, by: usize) -> Spanned<DeValue<'_>> {
    shift(value, by, |value| match value {
        DeValue::Table(table) => DeValue::Table(shift_table(table, by)),
        DeValue::Array(array) => {
            DeValue::Array(array.into_iter().map(|it| shift_value(it, by)).collect())
        }
        plain => plain,
    })
}
