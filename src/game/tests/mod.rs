//! Each rule as a small scene: a picture, some actions, and what follows.

mod fair_play;
mod floors;
mod items;
mod light;
mod monsters;

use glam::ivec2;

use super::content::{Kind, Piece, Spot, Status};
use super::floor::{Cell, Floor};
use super::furnish::Furnished;
use super::kit::Stack;
use super::{Action, Awareness, Cause, Event, Figure, Game, Lantern, PLAYER};
use crate::world::Direction::East;
use crate::world::Pos;

/// A game from a picture in the marks of set pieces, with `@` for the player. The digits stand for
/// `monsters`, asleep. The pack is empty and the lantern is open.
pub(crate) fn scene(rows: &[&str], monsters: &[&str]) -> Game {
    let start =
        rows.iter().zip(0..).find_map(|(row, y)| Some(ivec2(row.find('@')? as i32, y))).unwrap();
    let rows: Vec<String> = rows.iter().map(|row| row.replace('@', ".")).collect();
    let kinds: Vec<_> = monsters.iter().map(|id| Kind::named(id)).collect();
    let spots = Piece::read(&rows.iter().map(String::as_str).collect::<Vec<_>>(), &kinds).unwrap();
    let cells = spots.map(|spot| {
        Cell::new(if let Spot::Ground(terrain) = *spot { terrain } else { Kind::named("floor") })
    });
    let sleeper = |pos| {
        if let Spot::Monster(Some(kind)) = spots[pos] {
            Some((kind, pos, Awareness::Asleep))
        } else {
            None
        }
    };
    let monsters = spots.positions().filter_map(sleeper).collect();
    let mut game = Game::on(1, Furnished { floor: Floor::new(1, cells), start, monsters });
    game.kit.pack.clear();
    game
}

/// The same, with every monster already after the player.
pub(crate) fn hunted(rows: &[&str], monsters: &[&str]) -> Game {
    let mut game = scene(rows, monsters);
    game.monsters().into_iter().for_each(|monster| game.provoke(monster));
    game.events.clear();
    game
}

impl Game {
    /// Does an action `times` over, and returns all that the player noticed.
    fn repeat(&mut self, action: Action, times: usize) -> Vec<Event> {
        (0..times).flat_map(|_| self.apply(action).unwrap()).collect()
    }

    fn wait(&mut self, turns: usize) -> Vec<Event> {
        self.repeat(Action::Wait, turns)
    }

    fn lit(mut self, setting: Lantern) -> Self {
        self.apply(Action::Shine(setting)).unwrap();
        self
    }

    /// Makes the player hard enough to kill that a scene can run on.
    fn tough(mut self) -> Self {
        self.kit.gifts = vec![Kind::named("stout-heart"); 100];
        self.actors[PLAYER].health = self.full_health(PLAYER);
        self
    }

    pub(crate) fn with(mut self, id: &str, count: i32) -> Self {
        self.kit.add(Stack { kind: Kind::named(id), count });
        self
    }

    pub(crate) fn with_lying(mut self, id: &str, pos: Pos) -> Self {
        self.floor.drop(pos, Stack { kind: Kind::named(id), count: 1 }, false);
        self.look();
        self
    }

    pub(crate) fn mapped(mut self) -> Self {
        self.map_floor();
        self.events.clear();
        self
    }

    pub(crate) fn with_health(mut self, health: i32) -> Self {
        self.actors[PLAYER].health = health;
        self
    }

    /// One step from victory.
    pub(crate) fn at_the_way_out(mut self) -> Self {
        self.floor.set(self.player().pos, Cell::new(Kind::named("way-out")));
        self.kit.flame = true;
        self.look();
        self
    }

    pub(crate) fn wearing(mut self, id: &str) -> Self {
        let item: Kind<super::content::Item> = Kind::named(id);
        self.kit.worn[item.class.slot().unwrap()] = Some(item);
        self.look();
        self
    }

    /// Puts an item in the pack and uses it.
    fn spend(&mut self, id: &str, target: Option<Pos>) -> Vec<Event> {
        self.kit.add(Stack { kind: Kind::named(id), count: 1 });
        self.repeat(Action::Use(self.kit.slot_of(Kind::named(id)).unwrap(), target), 1)
    }

    /// The first monster, seen or not.
    fn foe(&self) -> &super::Actor {
        &self.actors[1]
    }

    fn nearest(&self) -> Figure {
        self.observe().monsters.remove(0)
    }

    /// Changes everything that the player has no way to know: the dice, the cells never seen, the
    /// monsters out of sight, and what each unknown item is.
    pub(crate) fn scramble_secrets(&mut self) {
        self.rng.bits();
        for pos in self.floor.known.clone().find(|known| known.terrain.is_none()) {
            self.floor.cells[pos] = Cell::new(Kind::named("planks"));
        }
        for pos in self.floor.cells.clone().find(|cell| cell.hidden) {
            self.floor.cells[pos] = Cell::new(self.floor.cells[pos].apparent());
        }
        for index in
            self.monsters().into_iter().filter(|&index| !self.shows(index)).collect::<Vec<_>>()
        {
            self.actors[index].kind = Kind::named("ogre");
            self.actors[index].statuses.push((Status::Poisoned, 9));
        }
        let held =
            self.kit.pack.iter_mut().find(|stack| stack.kind.id() == "potion-of-haste").unwrap();
        let (old, new) = (held.kind, Kind::named("potion-of-venom"));
        held.kind = new;
        self.kit
            .disguised
            .iter_mut()
            .filter(|pair| pair.0 == old || pair.0 == new)
            .for_each(|pair| pair.0 = if pair.0 == old { new } else { old });
    }
}

/// The health that the player lost.
fn wounds(events: &[Event]) -> i32 {
    events
        .iter()
        .map(|event| {
            if let Event::Hurt(kind, damage, ..) = *event
                && kind.is_player()
            {
                damage
            } else {
                0
            }
        })
        .sum()
}

fn by(id: &str) -> Cause {
    Cause::Monster(Kind::named(id))
}

const STEP_EAST: Action = Action::Step(East);
