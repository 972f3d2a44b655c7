//! The small handles by which rows are named, and how they are written down.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use serde::de::{self, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer, ser};

use super::Row;

/// One row of a table, such as one kind of monster. It means something only to its own content.
pub struct Id<T>(u8, PhantomData<fn() -> T>);

impl<T> Id<T> {
    /// The most rows in a table.
    pub const MOST: usize = u8::MAX as usize;

    pub(super) fn at(index: usize) -> Self {
        Self(index as u8, PhantomData)
    }

    /// Its place in the table, which changes when rows are added.
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// The ids of each table as they are written, in order, by the table's file.
#[derive(Default)]
pub(super) struct IdNames(pub BTreeMap<&'static str, Vec<String>>);

thread_local! {
    /// Serde cannot pass anything down to a field, so the names are lent to it here for one call.
    static LENT: RefCell<Option<Arc<IdNames>>> = const { RefCell::new(None) };
}

impl IdNames {
    pub fn find<T: Row>(&self, name: &str) -> Option<Id<T>> {
        self.0.get(T::FILE)?.binary_search_by(|other| other.as_str().cmp(name)).ok().map(Id::at)
    }

    pub fn lend<R>(self: &Arc<Self>, work: impl FnOnce() -> R) -> R {
        let outer = LENT.replace(Some(Arc::clone(self)));
        let result = work();
        LENT.set(outer);
        result
    }
}

impl<T: Row> Serialize for Id<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        LENT.with_borrow(|names| {
            let name = names.as_ref().and_then(|names| names.0.get(T::FILE)?.get(self.index()));
            serializer
                .serialize_str(name.ok_or_else(|| ser::Error::custom("an id without its content"))?)
        })
    }
}

impl<'de, T: Row> Deserialize<'de> for Id<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(IdVisitor(PhantomData))
    }
}

struct IdVisitor<T>(PhantomData<T>);

impl<T: Row> Visitor<'_> for IdVisitor<T> {
    type Value = Id<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "an id from {}", T::FILE)
    }

    // Failing here, and not afterwards, puts the error on the id's own line.
    fn visit_str<E: de::Error>(self, name: &str) -> Result<Id<T>, E> {
        let id = LENT.with_borrow(|names| names.as_ref()?.find(name));
        id.ok_or_else(|| E::invalid_value(Unexpected::Str(name), &self))
    }
}

// Deriving these would ask the same of `T`.
impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Id<T> {}

impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Id<T> {}

impl<T> Ord for Id<T> {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.0.cmp(&other.0)
    }
}

impl<T> PartialOrd for Id<T> {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl<T: Row> fmt::Debug for Id<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}#{}", T::FILE.trim_end_matches(".toml"), self.0)
    }
}
