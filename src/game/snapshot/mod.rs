//! A run as it is stored: all of the state that cannot be worked out again, with content named by
//! id. Saves outlive releases, so a field that is added here needs `#[serde(default)]`, and any
//! other change a new save format, with a step in `store/migration.rs`.

mod creatures;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::actor::Actors;
use super::floor::{Cell, Floor, FloorItem, MOST_THINGS, PendingPower};
use super::hero::MOST_OF_ANYTHING;
use super::state::State;
use super::{ActorId, ApparentItem, Ending, FloorId, Game, KnownCell, sight};
use crate::content::{Content, Gift, Glow, Id, Terrain};
use crate::world::{Grid, Pos, Rng};
use creatures::{StoredActor, StoredHero};

/// No run comes near this. It keeps a made-up save from overflowing a sum.
pub(super) const MOST_TURNS: u32 = 1 << 30;

/// A run in a form that serde can read and write, within [`Content::with_names`].
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Snapshot {
    seed: u64,
    turn: u32,
    scored: bool,
    ending: Option<Ending>,
    rng: Rng,
    hero: StoredHero,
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

/// What is left of a [`KnownCell`] out of sight.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct RememberedCell {
    terrain: Option<Id<Terrain>>,
    item: Option<ApparentItem>,
    wanted: bool,
}

impl Snapshot {
    /// The run as it is now.
    pub fn of(Game { state, rng }: &Game) -> Self {
        let State {
            seed,
            turn,
            scored,
            ending,
            floor,
            actors,
            hero,
            content: _,
            view: _,
            lighting: _,
        } = state;
        Self {
            seed: *seed,
            turn: *turn,
            scored: *scored,
            ending: *ending,
            rng: rng.clone(),
            hero: StoredHero::of(hero.clone(), &state.body().equipment),
            actors: actors.all().iter().map(StoredActor::of).collect(),
            next_id: actors.next_id(),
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
        let (hero, equipment) = self.hero.restore(content);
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
        let Self { hero, actors, cells, items, pending, lamps, .. } = self;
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
        let sound_stacks = hero.pack.iter().all(|stack| is_amount(stack.count))
            && items.iter().all(|item| item.stack.count > 0 && is_amount(item.stack.count));
        let lists = [
            actors.len(),
            items.len(),
            pending.len(),
            lamps.len(),
            hero.gifts.len(),
            hero.pack.len(),
        ];
        let checks = [
            ("turn", self.turn.max(self.next_id) < MOST_TURNS),
            ("number of things", lists.iter().all(|&count| count <= MOST_THINGS)),
            (
                "grids",
                [self.memory.size(), self.fire.size(), self.smoke.size()] == [cells.size(); 3],
            ),
            ("creatures", actors.iter().all(sound_actor)),
            ("supplies", [hero.oil, hero.gold, hero.mended, hero.gloom].into_iter().all(is_amount)),
            ("stacks", sound_stacks),
            ("lantern", hero.lantern_at.iter().all(inside)),
            ("items", items.iter().all(|item| inside(&item.pos))),
            ("marked cells", pending.iter().all(sound_power)),
            ("lamps", lamps.iter().all(|(pos, ..)| inside(pos))),
            ("shrine", self.given <= 2),
        ];
        checks.into_iter().find(|check| !check.1).map(|check| check.0)
    }
}
