//! What the game is made of: tables of monsters, items, terrain and rules, read from TOML.
//!
//! [`Content::load`] lays each [`ContentLayer`] over the one before, and checks the result as a whole.
//! The rules name a row by its [`Id`], and look it up with `content[id]`.

mod creature;
mod effect;
mod id;
mod item;
mod layer;
mod limits;
mod merged;
mod piece;
mod region;
mod rules;
mod table;
mod terrain;
mod validate;

use std::fmt;
use std::ops::Index;
use std::sync::Arc;

pub use creature::{Faction, Monster, Status, Trait, Traits};
pub use effect::{Aim, Dice, Effect, Power};
pub use id::Id;
use id::IdNames;
pub use item::{Bonus, Class, Disguise, Gift, Item};
pub use layer::{ContentLayer, FILES};
use merged::Merged;
pub use piece::{Piece, Spot};
pub use region::Region;
pub use rules::Rules;
pub use table::{Entry, Row};
pub use terrain::{Glow, Mirror, Passage, Terrain};

use crate::fault::Fault;

/// Every table, checked so that the rules can rely on it.
///
/// ```
/// use deepwick::content::{Content, ContentLayer, Monster};
///
/// let tougher = ContentLayer::default().with("monsters.toml", "[goblin]\nhealth = 99");
/// let content = Content::load(&[ContentLayer::built_in(), tougher]).unwrap();
/// assert_eq!(content[content.find::<Monster>("goblin").unwrap()].health, 99);
/// ```
pub struct Content {
    /// The numbers that tune the rules, and the rows that have a part in them.
    pub rules: Rules,
    monsters: Vec<Entry<Monster>>,
    factions: Vec<Entry<Faction>>,
    items: Vec<Entry<Item>>,
    disguises: Vec<Entry<Disguise>>,
    gifts: Vec<Entry<Gift>>,
    terrain: Vec<Entry<Terrain>>,
    regions: Vec<Entry<Region>>,
    pieces: Vec<Entry<Piece>>,
    names: Arc<IdNames>,
    hash: u64,
}

impl Content {
    /// The game's own content. A test loads it, so no player meets the panic.
    pub fn built_in() -> Arc<Self> {
        Self::load(&[ContentLayer::built_in()]).expect("the built-in content is sound")
    }

    /// Reads `layers`, of which a later one adds rows or changes the fields that it gives.
    pub fn load(layers: &[ContentLayer]) -> Result<Arc<Self>, Vec<Fault>> {
        let merged = Merged::of(layers)?;
        let names = Arc::new(merged.id_names()?);
        let content =
            names.lend(|| Self::read(&merged, Arc::clone(&names), ContentLayer::hash(layers)))?;
        validate::content(&content, &merged)?;
        Ok(Arc::new(content))
    }

    fn read(merged: &Merged, names: Arc<IdNames>, hash: u64) -> Result<Self, Vec<Fault>> {
        let mut faults = Vec::new();
        let monsters = merged.rows(&mut faults);
        let factions = merged.rows(&mut faults);
        let items = merged.rows(&mut faults);
        let disguises = merged.rows(&mut faults);
        let gifts = merged.rows(&mut faults);
        let terrain = merged.rows(&mut faults);
        let regions = merged.rows(&mut faults);
        // A piece's marks mean nothing unless every terrain could be read.
        let pieces =
            if faults.is_empty() { piece::read(merged, &terrain, &mut faults) } else { Vec::new() };
        match merged.whole(rules::FILE) {
            Ok(rules) if faults.is_empty() => Ok(Self {
                rules,
                monsters,
                factions,
                items,
                disguises,
                gifts,
                terrain,
                regions,
                pieces,
                names,
                hash,
            }),
            rules => Err(faults.into_iter().chain(rules.err()).take(Fault::MOST_LISTED).collect()),
        }
    }

    /// The id of every row of a table, in the order of their names.
    pub fn ids<T: Row>(&self) -> impl Iterator<Item = Id<T>> + Clone + use<T> {
        (0..T::table(self).len()).map(Id::at)
    }

    /// Every row of a table with its id, in the same order.
    pub fn rows<T: Row>(&self) -> impl Iterator<Item = (Id<T>, &Entry<T>)> + Clone {
        self.ids().zip(T::table(self))
    }

    /// The row that is written as `id`.
    pub fn find<T: Row>(&self, id: &str) -> Option<Id<T>> {
        self.names.find(id)
    }

    /// Runs `work`, during which serde reads and writes an [`Id`] as its name in this content.
    pub fn with_names<R>(&self, work: impl FnOnce() -> R) -> R {
        self.names.lend(work)
    }

    /// The region that has the floor of this depth.
    pub fn region_at(&self, depth: i32) -> Option<Id<Region>> {
        let depth = Some(depth).filter(|depth| (1..=self.rules.floors).contains(depth))?;
        self.ids::<Region>().find(|&region| self[region].floors.range().contains(&depth))
    }

    /// Whether two factions fight. It is enough that one of them hates the other.
    pub fn are_enemies(&self, one: Id<Faction>, other: Id<Faction>) -> bool {
        one != other && (self[one].hates.contains(&other) || self[other].hates.contains(&one))
    }

    /// A digest of the text that it was read from. Comments and line endings do not count.
    pub fn hash(&self) -> u64 {
        self.hash
    }
}

impl<T: Row> Index<Id<T>> for Content {
    type Output = Entry<T>;

    #[inline]
    fn index(&self, id: Id<T>) -> &Entry<T> {
        &T::table(self)[id.index()]
    }
}

impl PartialEq for Content {
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash
    }
}

impl Eq for Content {}

impl fmt::Debug for Content {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Content({:016x})", self.hash)
    }
}

/// A name with `a` or `an`.
pub fn with_article(name: &str) -> String {
    format!("{} {name}", if name.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" })
}
