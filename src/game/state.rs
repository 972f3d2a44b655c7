//! All that is true of a run at one moment, and the questions that many rules ask of it.

use std::sync::Arc;

use super::actor::{Actor, Actors};
use super::floor::Floor;
use super::hero::Hero;
use super::light::Lighting;
use super::sight::{self, FieldOfView};
use super::{ActorId, Area, Awareness, Blueprint, Ending, Lantern, LightLevel, Stack, Stats};
use crate::content::{Content, Id, Monster, Power, Status, Trait};
use crate::world::{Pos, Rng, fov};

#[derive(Clone, Debug, PartialEq)]
pub(super) struct State {
    pub content: Arc<Content>,
    pub seed: u64,
    pub turn: u32,
    /// False once the map has been revealed.
    pub scored: bool,
    pub ending: Option<Ending>,
    pub floor: Floor,
    pub actors: Actors,
    pub hero: Hero,
    /// These two follow from the rest. [`sight::update`] works them out afresh.
    pub lines: FieldOfView,
    pub lighting: Lighting,
}

impl State {
    pub fn new(content: &Arc<Content>, seed: u64, blueprint: Blueprint, rng: &mut Rng) -> Self {
        let mut hero = Hero::new(content, rng);
        let mut body = Actor::new(
            content,
            ActorId::HERO,
            content.rules.hero,
            blueprint.start,
            Awareness::Hunting,
        );
        for &kind in &content.rules.starting_kit {
            hero.identify(kind);
            match content[kind].class.slot() {
                Some(slot) => _ = body.equipment.wear(content, slot, Some(kind)),
                None => hero.add(content, Stack { kind, count: 1 }),
            }
        }
        body.health = body.stats(content).full_health;
        let mut state = Self {
            content: Arc::clone(content),
            seed,
            turn: 0,
            scored: true,
            ending: None,
            floor: Floor::build(content, &blueprint),
            actors: Actors::new(body),
            hero,
            lines: FieldOfView::default(),
            lighting: Lighting::default(),
        };
        state.populate(&blueprint);
        sight::update(&mut state, &mut Vec::new());
        state
    }

    /// Leaves this floor and its creatures behind.
    pub fn move_to(&mut self, blueprint: &Blueprint) {
        self.floor = Floor::build(&self.content, blueprint);
        self.lines = FieldOfView::default();
        self.actors.retain(|_| false);
        self.actors[ActorId::HERO].pos = blueprint.start;
        self.populate(blueprint);
    }

    fn populate(&mut self, blueprint: &Blueprint) {
        blueprint.monsters.iter().for_each(|it| self.spawn(it.kind, it.pos, it.awareness));
    }

    /// Adds a monster, unless the floor has as many as a save may hold.
    pub fn spawn(&mut self, kind: Id<Monster>, pos: Pos, awareness: Awareness) {
        let content = &self.content;
        self.actors.add(|id| {
            let patience = if awareness == Awareness::Hunting { content.rules.patience } else { 0 };
            Actor { patience, ..Actor::new(content, id, kind, pos, awareness) }
        });
    }

    /// The hero as a creature among the others.
    #[inline]
    pub fn body(&self) -> &Actor {
        &self.actors[ActorId::HERO]
    }

    #[inline]
    pub fn stats(&self, id: ActorId) -> Stats {
        self.actors[id].stats(&self.content)
    }

    #[inline]
    pub fn has(&self, id: ActorId, wanted: Trait) -> bool {
        self.actors[id].has(&self.content, wanted)
    }

    pub fn are_enemies(&self, one: ActorId, other: ActorId) -> bool {
        self.content.are_enemies(self.actors[one].faction, self.actors[other].faction)
    }

    /// The living creature that a monster is after, or would be if it noticed it.
    pub fn target_of(&self, id: ActorId) -> Option<&Actor> {
        self.actors.get(self.actors[id].target?).filter(|target| target.is_alive())
    }

    /// The lantern as it shines, whatever it has been set to.
    pub fn lantern(&self) -> Lantern {
        match self.hero.lantern {
            _ if self.hero.flame => Lantern::Flaring,
            _ if self.hero.oil == 0 || self.body().is(Status::Snuffed) => Lantern::Shuttered,
            setting => setting,
        }
    }

    /// The light by which others see a creature.
    pub fn exposure(&self, actor: &Actor) -> LightLevel {
        let has_flame = actor.id.is_hero() && self.hero.flame;
        if actor.is(Status::Shadowed) && !has_flame {
            LightLevel::Dark
        } else {
            self.lighting.level(actor.pos)
        }
    }

    /// How far the player sees with no light.
    pub fn dark_sight(&self) -> i32 {
        let stats = self.stats(ActorId::HERO);
        if self.body().is(Status::NightEyed) {
            stats.sight
        } else {
            1 + stats.bonus.night_sight.max(0)
        }
    }

    /// Whether the player can see a creature.
    pub fn shows(&self, actor: &Actor) -> bool {
        let shadowed = || {
            actor.is(Status::Shadowed)
                && !fov::within(actor.pos - self.body().pos, self.dark_sight())
        };
        actor.id.is_hero()
            || self.floor.known[actor.pos].in_sight && !shadowed()
            || actor.exposed > 0 && self.lines.reach(actor.pos)
    }

    /// Where a power would really go.
    pub fn area(&self, power: &Power, origin: Pos, target: Pos) -> Area {
        let occupied = |pos| self.actors.at(pos).is_some();
        Area::of(power, origin, target, |pos| self.floor.stops_missiles(pos), occupied)
    }
}
