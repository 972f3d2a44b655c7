//! A run as it is stored: all of the state that cannot be worked out again, with content named by
//! id. Saves outlive releases, so a field that is added here or below needs `#[serde(default)]`.

use serde::{Deserialize, Serialize};

use super::content::{Gift, Glow, Kind, RULES, Terrain};
use super::floor::{Cell, Floor, Lying, Pending};
use super::{Actor, Ending, Game, Kit, Known, PLAYER, Seen, Senses};
use crate::world::{Grid, Pos, Rng};

/// No run comes near these. They keep a made-up save from overflowing a sum or stalling a turn.
const MAX_THINGS: usize = 1000;
const MAX_AMOUNT: i32 = 1_000_000;
const MAX_TURNS: u32 = 1 << 30;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Snapshot {
    seed: u64,
    turn: u32,
    scored: bool,
    ending: Option<Ending>,
    rng: Rng,
    kit: Kit,
    actors: Vec<Actor>,
    next_id: u32,
    depth: i32,
    cells: Grid<Cell>,
    memory: Grid<Memory>,
    fire: Grid<u8>,
    smoke: Grid<u8>,
    items: Vec<Lying>,
    pending: Vec<Pending>,
    lamps: Vec<(Pos, Glow, u32)>,
    gifts: Vec<Kind<Gift>>,
    given: usize,
}

/// What is left of a [`Known`] cell out of sight.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Memory {
    terrain: Option<Kind<Terrain>>,
    item: Option<Seen>,
    wanted: bool,
}

impl From<Game> for Snapshot {
    fn from(game: Game) -> Self {
        let Game { seed, turn, scored, rng, floor, actors, next_id, kit, ending, .. } = game;
        let Floor { depth, cells, fire, smoke, items, pending, lamps, gifts, given, known, .. } =
            floor;
        let memory =
            known.map(|&Known { terrain, item, wanted, .. }| Memory { terrain, item, wanted });
        Self {
            seed,
            turn,
            scored,
            ending,
            rng,
            kit,
            actors,
            next_id,
            depth,
            cells,
            memory,
            fire,
            smoke,
            items,
            pending,
            lamps,
            gifts,
            given,
        }
    }
}

impl TryFrom<Snapshot> for Game {
    type Error = String;

    fn try_from(stored: Snapshot) -> Result<Self, String> {
        if let Some(part) = stored.impossible_part() {
            return Err(format!("no run could have its {part}"));
        }
        let Snapshot { seed, turn, scored, ending, rng, kit, actors, next_id, .. } = stored;
        let mut floor = Floor::new(stored.depth, stored.cells);
        floor.known = stored.memory.map(|&Memory { terrain, item, wanted }| Known {
            terrain,
            item,
            wanted,
            ..Known::default()
        });
        (floor.fire, floor.smoke, floor.items) = (stored.fire, stored.smoke, stored.items);
        (floor.pending, floor.lamps) = (stored.pending, stored.lamps);
        (floor.gifts, floor.given) = (stored.gifts, stored.given);
        let (senses, events) = (Senses::new(floor.cells.size()), Vec::new());
        let mut game = Self {
            seed,
            turn,
            scored,
            rng,
            floor,
            actors,
            next_id,
            kit,
            senses,
            ending,
            events,
            warnings: Default::default(),
        };
        game.look();
        game.events.clear();
        Ok(game)
    }
}

impl Snapshot {
    /// The first part that breaks what the rules take for granted.
    fn impossible_part(&self) -> Option<&'static str> {
        let Self { kit, actors, cells, items, pending, lamps, .. } = self;
        let inside = |pos: &Pos| cells.contains(*pos);
        let fair = |amount: i32| (0..=MAX_AMOUNT).contains(&amount);
        let is_player = |actor: &Actor| actor.id == 0 && actor.kind.is_player();
        let sound_actor = |actor: &Actor| {
            actor.path.iter().chain([&actor.pos]).all(inside)
                && [actor.health, actor.patience, actor.loot].into_iter().all(fair)
                && [actor.energy, actor.cooldown].iter().all(|debt| (-1000..=1000).contains(debt))
                && actor.last_seen.is_none_or(|turn| turn <= self.turn)
        };
        let sound_power = |Pending { area, .. }: &Pending| {
            let near = |pos: &Pos| pos.clamp(Pos::NEG_ONE, cells.size()) == *pos;
            area.flight.iter().chain([&area.origin]).all(inside) && area.cells.iter().all(near)
        };
        let has_stairs = cells.values().iter().any(|cell| cell.terrain.id() == "stairs");
        let mut stacks = kit.pack.iter().chain(items.iter().map(|lying| &lying.stack));
        let lists = [actors.len(), items.len(), pending.len(), lamps.len(), kit.gifts.len()];
        let checks = [
            ("turn", self.turn.max(self.next_id) < MAX_TURNS),
            ("depth", (1..=RULES.floors - i32::from(has_stairs)).contains(&self.depth)),
            ("number of things", lists.iter().all(|&count| count <= MAX_THINGS)),
            (
                "grids",
                [self.memory.size(), self.fire.size(), self.smoke.size()] == [cells.size(); 3],
            ),
            ("player", actors.get(PLAYER).is_some_and(is_player)),
            ("creatures", actors.iter().all(sound_actor)),
            ("supplies", [kit.oil, kit.gold, kit.mended, kit.gloom].into_iter().all(fair)),
            ("stacks", stacks.all(|stack| stack.count > 0 && fair(stack.count))),
            ("items", items.iter().all(|lying| inside(&lying.pos))),
            ("marked cells", pending.iter().all(sound_power)),
            (
                "lamps",
                lamps.iter().all(|(pos, glow, _)| inside(pos) && (0..32).contains(&glow.radius)),
            ),
            ("shrine", self.given <= 2),
        ];
        checks.into_iter().find(|check| !check.1).map(|check| check.0)
    }
}
