//! Creatures: the hero and the monsters alike.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use super::stats::Equipment;
use super::{Creature, Stats};
use crate::content::{Content, Faction, Id, Monster, Status, Trait};
use crate::world::Pos;

/// Tells one creature from every other in a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ActorId(pub(super) u32);

impl ActorId {
    /// The creature that the player plays.
    pub const HERO: Self = Self(0);

    /// Whether it is that one.
    pub fn is_hero(self) -> bool {
        self == Self::HERO
    }
}

/// What a monster knows of its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Awareness {
    /// It stays where it is until it is woken.
    Asleep,
    /// It has noticed nothing.
    Wandering,
    /// It is going to look at something.
    Suspicious,
    /// It is after its target.
    Hunting,
    /// It is running from its target.
    Fleeing,
    /// It has eyes only for the lantern on the ground, and for what is brightly lit.
    Lured,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Actor {
    pub id: ActorId,
    pub kind: Id<Monster>,
    pub faction: Id<Faction>,
    /// The enemy that its awareness is of.
    pub target: Option<ActorId>,
    pub equipment: Equipment,
    pub pos: Pos,
    pub health: i32,
    pub faces_left: bool,
    /// Each with the turns that are left of it.
    pub statuses: Vec<(Status, u8)>,
    pub awareness: Awareness,
    /// The turns for which it can still follow a target that it does not perceive.
    pub patience: i32,
    /// Where it is going, with the next cell last.
    pub path: Vec<Pos>,
    /// It acts once for each hundred.
    pub energy: i32,
    /// The actions before it can use its power again.
    pub cooldown: i32,
    /// The turns for which it shows even in the dark, having threatened the hero from there.
    pub exposed: u8,
    /// The turn on which the player last saw it.
    pub last_seen: Option<u32>,
    /// The oil that it has stolen.
    pub loot: i32,
    /// Whether it has been lured once, and so will not be again.
    pub wary: bool,
    /// The two cells that it walks between, if it is a guard.
    pub route: Option<[Pos; 2]>,
}

impl Actor {
    pub fn new(
        content: &Content,
        id: ActorId,
        kind: Id<Monster>,
        pos: Pos,
        awareness: Awareness,
    ) -> Self {
        let faction_of =
            |kind: Id<Monster>| content[kind].faction.unwrap_or(content.rules.wild_faction);
        let hates_hero = content.are_enemies(faction_of(kind), faction_of(content.rules.hero));
        let mut actor = Self {
            id,
            kind,
            faction: faction_of(kind),
            target: hates_hero.then_some(ActorId::HERO),
            equipment: Equipment::of_kind(content, kind),
            pos,
            health: 0,
            faces_left: false,
            statuses: Vec::new(),
            awareness,
            patience: 0,
            path: Vec::new(),
            energy: 0,
            cooldown: 0,
            exposed: 0,
            last_seen: None,
            loot: 0,
            wary: false,
            route: None,
        };
        actor.health = actor.stats(content).full_health;
        actor
    }

    /// Its numbers, from its kind, its equipment and its statuses.
    #[inline]
    pub fn stats(&self, content: &Content) -> Stats {
        Stats::of(&content[self.kind], &self.equipment, &self.statuses)
    }

    #[inline]
    pub fn has(&self, content: &Content, wanted: Trait) -> bool {
        self.stats(content).traits.has(wanted)
    }

    #[inline]
    pub fn is(&self, status: Status) -> bool {
        self.statuses.iter().any(|held| held.0 == status)
    }

    pub fn end(&mut self, status: Status) {
        self.statuses.retain(|held| held.0 != status);
    }

    pub fn is_alive(&self) -> bool {
        self.health > 0
    }

    /// Whether a blow would take it by surprise.
    pub fn is_unaware(&self) -> bool {
        matches!(self.awareness, Awareness::Asleep | Awareness::Wandering | Awareness::Lured)
            || self.is(Status::Stunned)
    }

    /// Adds health up to its full, or takes it down to 1, and returns the change.
    pub fn heal(&mut self, content: &Content, amount: i32) -> i32 {
        let before = self.health;
        if self.is_alive() {
            self.health = (before + amount).clamp(1, self.stats(content).full_health);
        }
        self.health - before
    }

    /// How events name it.
    pub fn creature(&self) -> Creature {
        Creature { id: self.id, kind: self.kind, pos: self.pos }
    }
}

/// The creatures of a floor, in the order of their ids, which is the order in which they act. The
/// dead stay until the turn ends, so an id that is found during a turn holds for all of it.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Actors {
    all: Vec<Actor>,
    next_id: u32,
}

impl Actors {
    /// The most on one floor.
    pub const MOST: usize = 1000;

    pub fn new(hero: Actor) -> Self {
        Self { all: vec![hero], next_id: 1 }
    }

    /// `None` unless the hero is among them and no two share an id.
    pub fn restore(mut all: Vec<Actor>, next_id: u32) -> Option<Self> {
        all.sort_by_key(|actor| actor.id);
        let next_id = next_id.max(all.last()?.id.0.checked_add(1)?);
        (all[0].id.is_hero() && all.is_sorted_by(|a, b| a.id < b.id))
            .then_some(Self { all, next_id })
    }

    pub fn next_id(&self) -> u32 {
        self.next_id
    }

    pub fn add(&mut self, make: impl FnOnce(ActorId) -> Actor) {
        if self.all.len() < Self::MOST {
            self.all.push(make(ActorId(self.next_id)));
            self.next_id += 1;
        }
    }

    /// Keeps the hero, and the others that pass `test`.
    pub fn retain(&mut self, test: impl Fn(&Actor) -> bool) {
        self.all.retain(|actor| actor.id.is_hero() || test(actor));
    }

    /// All of them, the dead too.
    pub fn all(&self) -> &[Actor] {
        &self.all
    }

    #[inline]
    pub fn get(&self, id: ActorId) -> Option<&Actor> {
        self.index_of(id).map(|index| &self.all[index])
    }

    /// The living creature on a cell.
    pub fn at(&self, pos: Pos) -> Option<&Actor> {
        self.all.iter().find(|actor| actor.pos == pos && actor.is_alive())
    }

    /// The living, but for the hero.
    pub fn monsters(&self) -> impl Iterator<Item = &Actor> {
        self.all[1..].iter().filter(|actor| actor.is_alive())
    }

    /// The same, as a list that can be gone through while they change.
    pub fn monster_ids(&self) -> Vec<ActorId> {
        self.monsters().map(|actor| actor.id).collect()
    }

    #[inline]
    fn index_of(&self, id: ActorId) -> Option<usize> {
        if id.is_hero() {
            Some(0)
        } else {
            self.all.binary_search_by_key(&id, |actor| actor.id).ok()
        }
    }
}

impl Index<ActorId> for Actors {
    type Output = Actor;

    #[inline]
    fn index(&self, id: ActorId) -> &Actor {
        self.get(id).expect("a creature of this floor")
    }
}

impl IndexMut<ActorId> for Actors {
    #[inline]
    fn index_mut(&mut self, id: ActorId) -> &mut Actor {
        let index = self.index_of(id).expect("a creature of this floor");
        &mut self.all[index]
    }
}
