//! Each rule as a small scene: a picture, some actions, and what follows.

mod factions;
mod fair_play;
mod floors;
mod ground;
mod items;
mod lantern;
mod light;
mod monsters;
mod previews;
mod travel;

use std::sync::{Arc, LazyLock};

use glam::ivec2;

use super::actor::Actor;
use super::floor::Cell;
use super::rules::ground::follow_light;
use super::rules::{Turn, awareness, fire};
use super::{
    Action, ActorId, Awareness, Cause, Event, Figure, FloorId, Game, Lantern, Stack, generate,
    sight,
};
use crate::content::{Content, ContentLayer, Id, Item, Row, Spot, Status, Terrain};
use crate::world::Direction::East;
use crate::world::{Pos, Rng};

/// The numbers that the scenes are drawn for, so that tuning the game does not redraw them.
const NUMBERS: &str = "
    lantern.radius = 5
    lantern.beam = 10
    mending = 25
    hearth_mending = 100
    sneak_multiplier = 2
    dazzle_penalty = 35";

pub(crate) static CONTENT: LazyLock<Arc<Content>> = LazyLock::new(|| content_with(&[]));

const STEP_EAST: Action = Action::Step(East);

/// A row of the built-in content.
pub(crate) fn named<T: Row>(id: &str) -> Id<T> {
    CONTENT.find(id).unwrap_or_else(|| panic!("the content has no {id}"))
}

/// A game from a picture in the marks of set pieces, with `@` for the hero. The digits stand for
/// `monsters`, asleep. The pack is empty and the lantern is open.
pub(crate) fn scene(rows: &[&str], monsters: &[&str]) -> Game {
    scene_in(&CONTENT, rows, monsters)
}

fn scene_in(content: &Arc<Content>, rows: &[&str], monsters: &[&str]) -> Game {
    let start =
        rows.iter().zip(0..).find_map(|(row, y)| Some(ivec2(row.find('@')? as i32, y))).unwrap();
    let rows: Vec<String> = rows.iter().map(|row| row.replace('@', ".")).collect();
    let kinds: Vec<_> = monsters.iter().map(|id| content.find(id).unwrap()).collect();
    let rows: Vec<&str> = rows.iter().map(String::as_str).collect();
    let spots = Spot::grid(&rows, &kinds, Terrain::table(content)).unwrap();
    let mut blueprint =
        generate::pieces::blueprint(content, FloorId::first(content), &spots, &mut Rng::new(1, 1));
    blueprint.start = start;
    let mut game = Game::starting_on(content, 1, blueprint);
    game.state.hero.pack.clear();
    game
}

/// The same, with every monster already after the hero.
pub(crate) fn hunted(rows: &[&str], monsters: &[&str]) -> Game {
    let mut game = scene(rows, monsters);
    (1..=game.state.actors.monsters().count() as u32).for_each(|number| game.provoke(number));
    game
}

/// The built-in content under some more tables, each with its file's name.
fn content_with(files: &[(&str, &str)]) -> Arc<Content> {
    let layer =
        files.iter().fold(ContentLayer::default(), |layer, &(name, text)| layer.with(name, text));
    Content::load(&[
        ContentLayer::built_in(),
        ContentLayer::default().with("rules.toml", NUMBERS),
        layer,
    ])
    .unwrap()
}

impl Game {
    /// Does an action `times` over, and returns all that the player noticed.
    fn repeat(&mut self, action: Action, times: usize) -> Vec<Event> {
        (0..times).flat_map(|_| self.apply(action).unwrap()).collect()
    }

    fn wait(&mut self, turns: usize) -> Vec<Event> {
        self.repeat(Action::Wait, turns)
    }

    /// Has every monster awake, and unaware.
    pub(crate) fn awake(mut self) -> Self {
        for id in self.state.actors.monster_ids() {
            self.state.actors[id].awareness = Awareness::Wandering;
        }
        self
    }

    /// Sets the lantern as if it had been so all along.
    pub(crate) fn lit(mut self, setting: Lantern) -> Self {
        self.state.hero.lantern = setting;
        self.look();
        self
    }

    /// Makes the hero hard enough to kill that a scene can run on.
    fn tough(mut self) -> Self {
        let content = Arc::clone(self.content());
        let body = self.actor(0);
        (0..100)
            .for_each(|_| body.equipment.add_gift(&content, content.find("stout-heart").unwrap()));
        body.heal(&content, 1000);
        self
    }

    pub(crate) fn with(mut self, id: &str, count: i32) -> Self {
        self.state.hero.add(&CONTENT, Stack { kind: named(id), count });
        self
    }

    pub(crate) fn with_lying(mut self, id: &str, pos: Pos) -> Self {
        self.state.floor.put_item(pos, Stack { kind: named(id), count: 1 }, false);
        self.look();
        self
    }

    pub(crate) fn mapped(mut self) -> Self {
        sight::map_floor(&mut self.state);
        self
    }

    pub(crate) fn with_health(mut self, health: i32) -> Self {
        self.actor(0).health = health;
        self
    }

    pub(crate) fn with_status(mut self, status: Status, turns: u8) -> Self {
        self.actor(0).statuses.push((status, turns));
        self
    }

    /// One step from victory.
    pub(crate) fn at_the_way_out(mut self) -> Self {
        self.set(self.body().pos, "way-out");
        self.state.hero.flame = true;
        self.look();
        self
    }

    pub(crate) fn wearing(mut self, id: &str) -> Self {
        let item: Id<Item> = named(id);
        self.actor(0).equipment.wear(&CONTENT, CONTENT[item].class.slot().unwrap(), Some(item));
        self.look();
        self
    }

    /// Puts an item in the pack and uses it.
    fn spend(&mut self, id: &str, target: Option<Pos>) -> Vec<Event> {
        self.state.hero.add(&CONTENT, Stack { kind: named(id), count: 1 });
        self.repeat(Action::Use(self.state.hero.slot_of(named(id)).unwrap(), target), 1)
    }

    /// The hero is number 0, and the monsters follow as the picture is read.
    fn actor(&mut self, number: u32) -> &mut Actor {
        &mut self.state.actors[ActorId(number)]
    }

    fn body(&self) -> &Actor {
        self.state.body()
    }

    /// The first monster that lives, seen or not.
    fn foe(&self) -> &Actor {
        self.state.actors.monsters().next().unwrap()
    }

    fn foe_perceives(&self) -> bool {
        awareness::perceives(&self.state, self.foe(), self.body())
    }

    fn nearest(&self) -> Figure {
        self.observe().monsters.remove(0)
    }

    fn provoke(&mut self, number: u32) {
        let content = Arc::clone(self.content());
        awareness::provoke(
            &mut Turn::new(&content, &mut self.state, &mut self.rng),
            ActorId(number),
            ActorId::HERO,
        );
    }

    fn look(&mut self) {
        follow_light(&mut self.state, &mut Vec::new());
    }

    fn set(&mut self, pos: Pos, terrain: &str) {
        self.state.floor.set(&CONTENT, pos, named(terrain));
    }

    fn terrain(&self, pos: Pos) -> &str {
        &self.content()[self.state.floor.terrain(pos)].id
    }

    fn ignite(&mut self, pos: Pos, turns: u8) {
        fire::ignite(&CONTENT, &mut self.state.floor, pos, turns);
    }

    /// Changes the dice, the cells never seen, and the monsters out of sight.
    pub(crate) fn scramble_floor(&mut self) {
        self.rng.bits();
        let state = &mut self.state;
        for pos in state.floor.known.clone().find(|known| known.terrain.is_none()) {
            state.floor.cells[pos] = Cell::new(&CONTENT, named("planks"));
        }
        for pos in state.floor.cells.clone().find(|cell| cell.hidden) {
            state.floor.cells[pos] = Cell::new(&CONTENT, state.floor.cells[pos].apparent(&CONTENT));
        }
        for id in state.actors.monster_ids() {
            if !state.shows(&state.actors[id]) {
                state.actors[id].kind = named("ogre");
                state.actors[id].statuses.push((Status::Poisoned, 9));
            }
        }
    }

    /// Changes everything that the player has no way to know: that, and what an unknown potion is.
    pub(crate) fn scramble_secrets(&mut self) {
        self.scramble_floor();
        let state = &mut self.state;
        let (old, new) = (named("potion-of-haste"), named("potion-of-venom"));
        state.hero.pack.iter_mut().find(|stack| stack.kind == old).unwrap().kind = new;
        for pair in state.hero.disguised.iter_mut().filter(|pair| pair.0 == old || pair.0 == new) {
            pair.0 = if pair.0 == old { new } else { old };
        }
    }
}

/// The first row as the player sees it: `#` lit, `+` dim, `-` seen in the dark, and a space unseen.
fn lights(game: &Game) -> String {
    let cells = game.observe().cells;
    let mark = |cell: &super::KnownCell| {
        if cell.in_sight { ['-', '+', '#'][cell.light as usize] } else { ' ' }
    };
    cells.values()[..cells.size().x as usize].iter().map(mark).collect()
}

/// The health that the hero lost.
fn wounds(events: &[Event]) -> i32 {
    let wound = |event: &Event| match *event {
        Event::Hurt { victim, damage, .. } if victim.id.is_hero() => damage,
        _ => 0,
    };
    events.iter().map(wound).sum()
}

/// That the first monster, of this kind, used its power.
fn invoked(id: &str) -> Event {
    Event::Invoked { cause: Cause::Monster(named(id)), user: Some(ActorId(1)) }
}
