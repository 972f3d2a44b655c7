//! A run as it is stored: all of the state that cannot be worked out again, with content named by
//! id. Saves outlive releases, so a field that is added here needs `#[serde(default)]`.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::actor::{Actor, Actors};
use super::floor::{Cell, Floor, FloorItem, MOST_THINGS, PendingPower};
use super::hero::{Hero, MOST_OF_ANYTHING};
use super::state::State;
use super::stats::Equipment;
use super::{
    ActorId, ApparentItem, Awareness, Ending, FloorId, Game, KnownCell, Lantern, Stack, sight,
};
use crate::content::{Content, Disguise, Gift, Glow, Id, Item, Monster, Status, Terrain};
use crate::world::{Grid, Pos, Rng};

/// No run comes near this. It keeps a made-up save from overflowing a sum.
const MOST_TURNS: u32 = 1 << 30;

/// A run in a form that serde can read and write, within [`Content::with_names`].
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Snapshot {
    seed: u64,
    turn: u32,
    scored: bool,
    ending: Option<Ending>,
    rng: Rng,
    kit: StoredHero,
    actors: Vec<StoredActor>,
    next_id: u32,
    depth: i32,
    cells: Grid<Cell>,
    memory: Grid<RememberedCell>,
    fire: Grid<u8>,
    smoke: Grid<u8>,
    items: Vec<FloorItem>,
    pending: Vec<PendingPower>,
    lamps: Vec<(Pos, Glow, u32)>,
    gifts: Vec<Id<Gift>>,
    given: usize,
}

/// The hero's own state, and the equipment of the hero's creature.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct StoredHero {
    lantern: Lantern,
    #[serde(default)]
    lantern_at: Option<Pos>,
    #[serde(default)]
    glanced: bool,
    oil: i32,
    gold: i32,
    flame: bool,
    pack: Vec<Stack>,
    worn: [Option<Id<Item>>; 3],
    gifts: Vec<Id<Gift>>,
    disguised: Vec<(Id<Item>, Id<Disguise>)>,
    mended: i32,
    gloom: i32,
}

/// A creature's faction and a monster's equipment come from its kind.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct StoredActor {
    id: ActorId,
    kind: Id<Monster>,
    pos: Pos,
    health: i32,
    faces_left: bool,
    statuses: Vec<(Status, u8)>,
    awareness: Awareness,
    patience: i32,
    path: Vec<Pos>,
    energy: i32,
    cooldown: i32,
    exposed: u8,
    last_seen: Option<u32>,
    loot: i32,
    #[serde(default)]
    wary: bool,
    #[serde(default)]
    route: Option<[Pos; 2]>,
    /// Its target, if that is not the hero.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rival: Option<ActorId>,
}

/// What is left of a [`KnownCell`] cell out of sight.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct RememberedCell {
    terrain: Option<Id<Terrain>>,
    item: Option<ApparentItem>,
    wanted: bool,
}

impl Snapshot {
    /// The run as it is now.
    pub fn of(Game { state, rng }: &Game) -> Self {
        let floor = &state.floor;
        Self {
            seed: state.seed,
            turn: state.turn,
            scored: state.scored,
            ending: state.ending,
            rng: rng.clone(),
            kit: StoredHero::of(state.hero.clone(), &state.body().equipment),
            actors: state.actors.all().iter().map(StoredActor::of).collect(),
            next_id: state.actors.next_id(),
            depth: floor.id.depth,
            cells: floor.cells.clone(),
            memory: floor.known.map(|&KnownCell { terrain, item, wanted, .. }| RememberedCell {
                terrain,
                item,
                wanted,
            }),
            fire: floor.fire.clone(),
            smoke: floor.smoke.clone(),
            items: floor.items.clone(),
            pending: floor.pending.clone(),
            lamps: floor.lamps.clone(),
            gifts: floor.gifts.clone(),
            given: floor.given,
        }
    }

    /// The run again, or what about it no run could have.
    pub fn restore(self, content: &Arc<Content>) -> Result<Game, String> {
        let impossible = |part| format!("no run could have its {part}");
        if let Some(part) = self.impossible_part() {
            return Err(impossible(part));
        }
        let id = FloorId::at(content, self.depth).ok_or_else(|| impossible("depth"))?;
        let mut floor = Floor::new(content, id, self.cells);
        floor.known = self.memory.map(|&RememberedCell { terrain, item, wanted }| KnownCell {
            terrain,
            item,
            wanted,
            ..KnownCell::default()
        });
        (floor.fire, floor.smoke, floor.items) = (self.fire, self.smoke, self.items);
        (floor.pending, floor.lamps) = (self.pending, self.lamps);
        (floor.gifts, floor.given) = (self.gifts, self.given);

        let actors = self.actors.into_iter().map(|actor| actor.restore(content)).collect();
        let actors = Actors::restore(actors, self.next_id)
            .filter(|it| it[ActorId::HERO].kind == content.rules.hero);
        let mut actors = actors.ok_or_else(|| impossible("player"))?;
        let (hero, equipment) = self.kit.restore(content);
        actors[ActorId::HERO].equipment = equipment;
        let mut state = State {
            content: Arc::clone(content),
            seed: self.seed,
            turn: self.turn,
            scored: self.scored,
            ending: self.ending,
            floor,
            actors,
            hero,
            view: Default::default(),
            lighting: Default::default(),
        };
        sight::update(&mut state, &mut Vec::new());
        Ok(Game { state, rng: self.rng })
    }

    /// The first part that breaks what the rules take for granted.
    fn impossible_part(&self) -> Option<&'static str> {
        let Self { kit, actors, cells, items, pending, lamps, .. } = self;
        let inside = |pos: &Pos| cells.contains(*pos);
        let is_amount = |amount: i32| (0..=MOST_OF_ANYTHING).contains(&amount);
        let sound_actor = |actor: &StoredActor| {
            actor.path.iter().chain([&actor.pos]).chain(actor.route.iter().flatten()).all(inside)
                && [actor.health, actor.patience, actor.loot].into_iter().all(is_amount)
                && [actor.energy, actor.cooldown].iter().all(|debt| (-1000..=1000).contains(debt))
                && actor.last_seen.is_none_or(|turn| turn <= self.turn)
                && actor.id.0 < MOST_TURNS
        };
        let sound_power = |PendingPower { area, .. }: &PendingPower| {
            let near = |pos: &Pos| pos.clamp(Pos::NEG_ONE, cells.size()) == *pos;
            area.flight.iter().chain([&area.origin]).all(inside) && area.cells.iter().all(near)
        };
        let sound_stacks = kit.pack.iter().all(|stack| is_amount(stack.count))
            && items.iter().all(|item| item.stack.count > 0 && is_amount(item.stack.count));
        let lists = [
            actors.len(),
            items.len(),
            pending.len(),
            lamps.len(),
            kit.gifts.len(),
            kit.pack.len(),
        ];
        let checks = [
            ("turn", self.turn.max(self.next_id) < MOST_TURNS),
            ("number of things", lists.iter().all(|&count| count <= MOST_THINGS)),
            (
                "grids",
                [self.memory.size(), self.fire.size(), self.smoke.size()] == [cells.size(); 3],
            ),
            ("creatures", actors.iter().all(sound_actor)),
            ("supplies", [kit.oil, kit.gold, kit.mended, kit.gloom].into_iter().all(is_amount)),
            ("stacks", sound_stacks),
            ("lantern", kit.lantern_at.iter().all(inside)),
            ("items", items.iter().all(|item| inside(&item.pos))),
            ("marked cells", pending.iter().all(sound_power)),
            ("lamps", lamps.iter().all(|(pos, ..)| inside(pos))),
            ("shrine", self.given <= 2),
        ];
        checks.into_iter().find(|check| !check.1).map(|check| check.0)
    }
}

impl StoredHero {
    fn of(hero: Hero, equipment: &Equipment) -> Self {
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

    fn restore(self, content: &Content) -> (Hero, Equipment) {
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
    fn of(actor: &Actor) -> Self {
        Self {
            id: actor.id,
            kind: actor.kind,
            pos: actor.pos,
            health: actor.health,
            faces_left: actor.faces_left,
            statuses: actor.statuses.clone(),
            awareness: actor.awareness,
            patience: actor.patience,
            path: actor.path.clone(),
            energy: actor.energy,
            cooldown: actor.cooldown,
            exposed: actor.exposed,
            last_seen: actor.last_seen,
            loot: actor.loot,
            wary: actor.wary,
            route: actor.route,
            rival: actor.target.filter(|target| !target.is_hero()),
        }
    }

    fn restore(self, content: &Content) -> Actor {
        let new = Actor::new(content, self.id, self.kind, self.pos, self.awareness);
        Actor {
            target: self.rival.filter(|&rival| rival != self.id).or(new.target),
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
