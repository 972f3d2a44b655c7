//! Tables of content, embedded as TOML, and the small handles by which the rules name their rows.

use std::marker::PhantomData;
use std::ops::Deref;

use serde::de::{Deserialize, DeserializeOwned, Deserializer, Error, Unexpected, Visitor};
use serde::{Serialize, Serializer};

use crate::fault::Fault;

/// A type of which a table holds one for each id.
pub trait Row: Sized + 'static {
    /// The table's file.
    const FILE: &str;
    /// The built-in table's text.
    const TEXT: &str;
    /// The built-in table's ids, in order, each with its name.
    fn ids() -> &'static [(String, String)];
    /// The built-in table's rows, in the same order.
    fn rows() -> &'static [Self];
}

/// Reads a TOML file, and says on which line any mistake is.
pub(super) fn parse<T: DeserializeOwned>(file: &str, text: &str) -> Result<T, Fault> {
    toml_edit::de::from_str(text).map_err(|error| {
        Fault::at_byte(file, text, error.span().map_or(0, |span| span.start), error.message())
    })
}

/// A built-in file. A test reads each, so no player meets the panic.
pub(super) fn built_in<T: DeserializeOwned>(file: &str, text: &str) -> T {
    parse(file, text).unwrap_or_else(|fault| panic!("{fault}"))
}

/// Makes a type the row of a file in `assets/content`.
macro_rules! table {
    ($row:ty, $file:literal) => {
        const _: () = {
            use std::collections::BTreeMap;
            use std::sync::LazyLock;

            use $crate::game::content::table::{Row, built_in};

            // The ids are read apart from the rows, so that a row can name any other.
            impl Row for $row {
                const FILE: &str = $file;
                const TEXT: &str =
                    include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/content/", $file));

                fn ids() -> &'static [(String, String)] {
                    static IDS: LazyLock<Vec<(String, String)>> = LazyLock::new(|| {
                        let ids: BTreeMap<String, serde::de::IgnoredAny> =
                            built_in($file, <$row>::TEXT);
                        ids.into_keys().map(|id| (id.clone(), id.replace('-', " "))).collect()
                    });
                    &IDS
                }

                #[inline]
                fn rows() -> &'static [Self] {
                    static ROWS: LazyLock<Vec<$row>> = LazyLock::new(|| {
                        built_in::<BTreeMap<String, _>>($file, <$row>::TEXT).into_values().collect()
                    });
                    &ROWS
                }
            }
        };
    };
}
pub(super) use table;

/// One row of a table, such as one kind of monster. It dereferences to the row.
pub struct Kind<T>(u8, PhantomData<fn() -> T>);

impl<T: Row> Kind<T> {
    /// Every row, in the order of their ids.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        let count = u8::try_from(T::ids().len()).expect("a table has at most 255 rows");
        (0..count).map(|index| Self(index, PhantomData))
    }

    /// The row with this id.
    pub fn find(id: &str) -> Option<Self> {
        let index = T::ids().binary_search_by(|(other, _)| other.as_str().cmp(id)).ok()?;
        Some(Self(index as u8, PhantomData))
    }

    /// A row that the rules cannot do without.
    pub(crate) fn named(id: &str) -> Self {
        Self::find(id).unwrap_or_else(|| panic!("the content has no {id}"))
    }

    /// Its place in the table, which changes when rows are added.
    pub(crate) fn index(self) -> u8 {
        self.0
    }

    /// The id, which also names its sprite.
    pub fn id(self) -> &'static str {
        &T::ids()[usize::from(self.0)].0
    }

    /// What players call it.
    pub fn name(self) -> &'static str {
        &T::ids()[usize::from(self.0)].1
    }

    /// The row itself, for as long as the program runs.
    #[inline]
    pub fn row(self) -> &'static T {
        &T::rows()[usize::from(self.0)]
    }
}

impl<T: Row> Deref for Kind<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        self.row()
    }
}

impl<T> Clone for Kind<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Kind<T> {}

impl<T> PartialEq for Kind<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Kind<T> {}

impl<T> Ord for Kind<T> {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.0.cmp(&other.0)
    }
}

impl<T> PartialOrd for Kind<T> {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl<T: Row> Serialize for Kind<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.id())
    }
}

impl<'de, T: Row> Deserialize<'de> for Kind<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Id<T>(PhantomData<T>);
        impl<T: Row> Visitor<'_> for Id<T> {
            type Value = Kind<T>;

            fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                write!(f, "an id from {}", T::FILE)
            }

            // Failing here, and not afterwards, puts the error on the id's own line.
            fn visit_str<E: Error>(self, id: &str) -> Result<Kind<T>, E> {
                Kind::find(id).ok_or_else(|| E::invalid_value(Unexpected::Str(id), &self))
            }
        }
        deserializer.deserialize_str(Id(PhantomData))
    }
}

impl<T: Row> std::fmt::Debug for Kind<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.id())
    }
}
