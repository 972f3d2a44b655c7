//! The hero and the other creatures, as a save stores them.

use serde::{Deserialize, Serialize};

use crate::content::{Content, Disguise, Gift, Id, Item, Monster, Status};
use crate::game::actor::Actor;
use crate::game::hero::Hero;
use crate::game::stats::Equipment;
use crate::game::{ActorId, Awareness, Lantern, Stack};
use crate::world::Pos;

/// The hero's own state, and the equipment of the hero's creature.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct StoredHero {
    pub lantern: Lantern,
    pub lantern_at: Option<Pos>,
    pub glanced: bool,
    pub oil: i32,
    pub gold: i32,
    pub flame: bool,
    pub pack: Vec<Stack>,
    pub worn: [Option<Id<Item>>; 3],
    pub gifts: Vec<Id<Gift>>,
    pub disguised: Vec<(Id<Item>, Id<Disguise>)>,
    pub mended: i32,
    pub gloom: i32,
}

/// A creature's faction and a monster's equipment come from its kind.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct StoredActor {
    pub id: ActorId,
    pub kind: Id<Monster>,
    pub pos: Pos,
    pub health: i32,
    pub faces_left: bool,
    pub statuses: Vec<(Status, u8)>,
    pub awareness: Awareness,
    pub patience: i32,
    pub path: Vec<Pos>,
    pub energy: i32,
    pub cooldown: i32,
    pub exposed: u8,
    pub last_seen: Option<u32>,
    pub loot: i32,
    pub wary: bool,
    pub route: Option<[Pos; 2]>,
    /// Its target, if that is not the hero.
    pub other_target: Option<ActorId>,
}

impl StoredHero {
    pub fn of(hero: Hero, equipment: &Equipment) -> Self {
        let Hero { lantern, lantern_at, glanced, oil, gold, flame, pack, disguised, mended, gloom } =
            hero;
        let (worn, gifts) = (equipment.worn(), equipment.gifts().to_vec());
        Self {
            lantern,
            lantern_at,
            glanced,
            oil,
            gold,
            flame,
            pack,
            worn,
            gifts,
            disguised,
            mended,
            gloom,
        }
    }

    pub fn restore(self, content: &Content) -> (Hero, Equipment) {
        let Self {
            lantern,
            lantern_at,
            glanced,
            oil,
            gold,
            flame,
            pack,
            worn,
            gifts,
            disguised,
            mended,
            gloom,
        } = self;
        let hero =
            Hero { lantern, lantern_at, glanced, oil, gold, flame, pack, disguised, mended, gloom };
        (hero, Equipment::new(content, worn, gifts))
    }
}

impl StoredActor {
    pub fn of(actor: &Actor) -> Self {
        let Actor {
            id,
            kind,
            pos,
            health,
            faces_left,
            ref statuses,
            awareness,
            patience,
            ref path,
            energy,
            cooldown,
            exposed,
            last_seen,
            loot,
            wary,
            route,
            target,
            faction: _,
            equipment: _,
        } = *actor;
        Self {
            id,
            kind,
            pos,
            health,
            faces_left,
            statuses: statuses.clone(),
            awareness,
            patience,
            path: path.clone(),
            energy,
            cooldown,
            exposed,
            last_seen,
            loot,
            wary,
            route,
            other_target: target.filter(|target| !target.is_hero()),
        }
    }

    pub fn restore(self, content: &Content) -> Actor {
        let new = Actor::new(content, self.id, self.kind, self.pos, self.awareness);
        Actor {
            target: self.other_target.filter(|&other| other != self.id).or(new.target),
            health: self.health,
            faces_left: self.faces_left,
            statuses: self.statuses,
            patience: self.patience,
            path: self.path,
            energy: self.energy,
            cooldown: self.cooldown,
            exposed: self.exposed,
            last_seen: self.last_seen,
            loot: self.loot,
            wary: self.wary,
            route: self.route,
            ..new
        }
    }
}
