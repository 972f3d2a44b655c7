//! All that is true of a run at one moment, and the questions that many rules ask of it.

use std::sync::Arc;

use super::actor::{Actor, Actors};
use super::floor::Floor;
use super::hero::Hero;
use super::lantern::LanternLight;
use super::light::Lighting;
use super::rules::ground;
use super::sight::FieldOfView;
use super::{
    ActorId, Area, Awareness, Blueprint, Ending, Lantern, LightLevel, Placement, Stack, Stats,
};
use crate::content::{Content, Power, Status, Trait};
use crate::world::{Pos, Rng, cells_in, fov};

/// How many cells from a hearth count as beside it.
pub const HEARTH_REACH: i32 = 2;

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
    /// These two follow from the rest. `sight::update` works them out afresh.
    pub view: FieldOfView,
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
            view: FieldOfView::default(),
            lighting: Lighting::default(),
        };
        state.populate(&blueprint);
        ground::follow_light(&mut state, &mut Vec::new());
        state
    }

    /// Leaves this floor and its creatures behind.
    pub fn move_to(&mut self, blueprint: &Blueprint) {
        self.floor = Floor::build(&self.content, blueprint);
        self.view = FieldOfView::default();
        self.actors.retain(|_| false);
        self.actors[ActorId::HERO].pos = blueprint.start;
        self.hero.lantern_at = None;
        self.populate(blueprint);
    }

    fn populate(&mut self, blueprint: &Blueprint) {
        blueprint.monsters.iter().for_each(|it| self.spawn(*it));
    }

    /// Adds a monster, unless the floor has as many as a save may hold.
    pub fn spawn(&mut self, Placement { kind, pos, awareness, route }: Placement) {
        let content = &self.content;
        self.actors.add(|id| {
            let patience = if awareness == Awareness::Hunting { content.rules.patience } else { 0 };
            Actor { patience, route, ..Actor::new(content, id, kind, pos, awareness) }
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
            _ if self.hero.flame => Lantern::Open,
            _ if self.hero.oil == 0 || self.body().is(Status::Snuffed) => Lantern::Shuttered,
            setting => setting,
        }
    }

    pub fn lantern_light(&self) -> LanternLight {
        LanternLight {
            pos: self.hero.lantern_at.unwrap_or(self.body().pos),
            setting: self.lantern(),
            carried: self.hero.lantern_at.is_none(),
            has_flame: self.hero.flame,
            lens: self.stats(ActorId::HERO).bonus.radius,
        }
    }

    /// Whether the hero is showing a flame, or has done so this turn.
    pub fn shows_flame(&self) -> bool {
        self.hero.lantern_at.is_none()
            && (self.hero.glanced || self.lantern() != Lantern::Shuttered)
    }

    /// The light by which others see a creature.
    pub fn exposure(&self, actor: &Actor) -> LightLevel {
        let is_hero = actor.id.is_hero();
        match self.lighting.level(actor.pos) {
            _ if actor.is(Status::Shadowed) && !(is_hero && self.hero.flame) => LightLevel::Dark,
            _ if is_hero && self.hero.glanced => LightLevel::Lit,
            level => level,
        }
    }

    /// Whether a cell is in the warmth of a hearth.
    pub fn is_by_hearth(&self, pos: Pos) -> bool {
        let is_hearth =
            |near| self.floor.cells.get(near).is_some_and(|cell| self.content[cell.terrain].hearth);
        self.lighting.at(pos).ambient == LightLevel::Lit
            && cells_in(pos - HEARTH_REACH, pos + HEARTH_REACH).any(is_hearth)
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
            || actor.exposed > 0 && self.view.reach(actor.pos)
    }

    /// Where a power would really go.
    pub fn area(&self, power: &Power, origin: Pos, target: Pos) -> Area {
        let occupied = |pos| self.actors.at(pos).is_some();
        Area::of(power, origin, target, |pos| self.floor.stops_missiles(pos), occupied)
    }
}
