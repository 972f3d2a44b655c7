//! What monsters decide to do.

mod awareness;

use super::content::{Aim, Kind, Monster, Status, Trait};
use super::{Action, Awareness, Game, Light, PLAYER};
use crate::world::flow::{Flow, Footing};
use crate::world::{Direction, Pos, distance};

/// How many steps from the player the Dijkstra maps reach, and how far while the Flame is held.
const HUNT_REACH: [i32; 2] = [20, 45];
/// What it costs to plan a way through another monster. It makes packs go round and surround.
const CROWDING: u8 = 4;

/// The Dijkstra maps of one turn, each made when it is first needed: for walkers, and for others.
#[derive(Default)]
struct Maps {
    chase: [Option<Flow>; 2],
    flee: [Option<Flow>; 2],
    /// Whether a wanderer has planned a walk this turn. One at a time keeps turns quick.
    planned: bool,
}

/// A monster's actions for each hundred turns. Haste doubles them, and the player's halves them.
pub(super) fn pace(kind: Kind<Monster>, hasted: bool, outrun: bool) -> i32 {
    (kind.speed << i32::from(hasted)) >> i32::from(outrun)
}

impl Game {
    pub(super) fn run_monsters(&mut self) {
        let mut maps = Maps::default();
        let outrun = self.player().is(Status::Hasted);
        for index in self.monsters() {
            self.dazzle(index);
            if !self.actors[index].is(Status::Stunned) {
                self.notice(index);
            }
            let monster = &mut self.actors[index];
            monster.energy += pace(monster.kind, monster.is(Status::Hasted), outrun);
            while self.actors[index].energy >= 100
                && self.actors[index].alive()
                && self.ending.is_none()
            {
                self.actors[index].energy -= 100;
                self.actors[index].cooldown -= self.actors[index].cooldown.min(1);
                let action = self.decide(index, &mut maps);
                // A monster whose way has closed just stands there.
                let _ = self.perform(index, action);
            }
        }
    }

    fn decide(&mut self, index: usize, maps: &mut Maps) -> Action {
        let monster = &self.actors[index];
        if monster.is(Status::Stunned)
            || self.floor.pending.iter().any(|pending| pending.owner == Some(monster.id))
        {
            return Action::Wait;
        }
        let step = match monster.awareness {
            Awareness::Asleep => None,
            Awareness::Wandering | Awareness::Suspicious => self.stroll(index, maps),
            Awareness::Fleeing => match self.retreat(index, maps) {
                None => {
                    return self
                        .attack(index)
                        .map_or(Action::Wait, |attack| self.telegraph_attack(index, attack));
                }
                step => step,
            },
            Awareness::Hunting => match self.attack(index) {
                Some(attack) => return self.telegraph_attack(index, attack),
                None => self.pursue(index, maps),
            },
        };
        // A step that would turn out to be a blow has to be fair too.
        match step {
            Some(way) if self.foe_towards(index, way).is_some() => {
                self.telegraph_attack(index, Action::Step(way))
            }
            step => step.map_or(Action::Wait, Action::Step),
        }
    }

    fn attack(&mut self, index: usize) -> Option<Action> {
        let (monster, target) = (&self.actors[index], self.player().pos);
        if self.wants_power(index) {
            return Some(Action::Invoke(target));
        }
        let way = Direction::towards(monster.pos, target)
            .filter(|&way| self.foe_towards(index, way).is_some())?;
        let distracted = monster.born(Trait::Erratic) && self.rng.chance(40);
        (monster.kind.damage.most > 0 && !distracted).then_some(Action::Step(way))
    }

    fn wants_power(&self, index: usize) -> bool {
        let (monster, target) = (&self.actors[index], self.player().pos);
        let Some(power) = monster
            .kind
            .power
            .as_ref()
            .filter(|_| monster.cooldown == 0 && !monster.is(Status::Dazzled))
        else {
            return false;
        };
        if !self.perceives(index) || power.needs_light && self.exposure() == Light::Dark {
            return false;
        }
        let area = || self.area(power, monster.pos, target);
        let wounded = |pos: &Pos| {
            self.actor_at(*pos).is_some_and(|ally| {
                ally != PLAYER && self.actors[ally].health < self.full_health(ally)
            })
        };
        match power.aim {
            _ if power.helps => area().cells.iter().any(wounded),
            _ if distance(monster.pos, target) > power.range => false,
            _ if monster.born(Trait::Skirmisher) && distance(monster.pos, target) == 1 => false,
            Aim::Own => true,
            Aim::Bolt => area().centre() == target,
            Aim::Around | Aim::Beam => area().cells.contains(&target),
        }
    }

    fn pursue(&mut self, index: usize, maps: &mut Maps) -> Option<Direction> {
        let (monster, gap) =
            (&self.actors[index], distance(self.actors[index].pos, self.player().pos));
        let (pos, armed) = (
            monster.pos,
            monster
                .kind
                .power
                .as_ref()
                .is_some_and(|power| !power.needs_light || self.exposure() > Light::Dark),
        );
        if monster.born(Trait::Skirmisher)
            && armed
            && gap <= 4
            && self.perceives(index)
            && monster.cooldown > 0
        {
            return None;
        }
        if monster.born(Trait::Erratic) && self.rng.chance(35) {
            return self.rng.pick(&Direction::ALL).filter(|&way| self.may_enter(index, pos + way));
        }
        let flow = self.chase(index, maps);
        // If it loses the player, this is the way to the place where they last were.
        self.actors[index].path = flow.path(pos).collect();
        self.actors[index].path.reverse();
        let way = flow.downhill(pos, |to| self.may_enter(index, to));
        self.actors[index].path.pop_if(|&mut next| way.is_some_and(|way| next == pos + way));
        way
    }

    fn retreat(&self, index: usize, maps: &mut Maps) -> Option<Direction> {
        let kind = self.locomotion(index);
        if maps.flee[kind].is_none() {
            maps.flee[kind] = Some(self.chase(index, maps).fleeing());
        }
        maps.flee[kind].as_ref()?.downhill(self.actors[index].pos, |to| self.may_enter(index, to))
    }

    /// Follows its path. A wanderer with none plans a short walk, and a moth plans one to a light.
    fn stroll(&mut self, index: usize, maps: &mut Maps) -> Option<Direction> {
        let (pos, idle) = (self.actors[index].pos, self.actors[index].path.is_empty());
        if idle
            && self.actors[index].awareness == Awareness::Wandering
            && !maps.planned
            && self.rng.chance(20)
        {
            maps.planned = true;
            let (drawn, length) =
                (self.actors[index].born(Trait::LightSeeker), self.rng.range(5..=12));
            let mut ends = Vec::new();
            let flow = Flow::towards_until(self.ground(index), [pos], |end, cost| {
                let lure = drawn && self.senses.light(end) == Light::Lit;
                if lure || cost == length {
                    ends.truncate(if lure { 0 } else { ends.len() });
                    ends.push(end);
                }
                lure || cost > length
            });
            let end = self.rng.pick(&ends)?;
            self.actors[index].path =
                std::iter::once(end).chain(flow.path(end)).filter(|&cell| cell != pos).collect();
        }
        let next = self.actors[index].path.pop()?;
        let way = Direction::towards(pos, next)
            .filter(|&way| pos + way == next && self.may_enter(index, next));
        if way.is_none() {
            self.actors[index].path.clear();
        }
        way
    }

    /// Whether a monster is able and willing to step onto a cell.
    fn may_enter(&self, index: usize, pos: Pos) -> bool {
        let monster = &self.actors[index];
        let pinned = monster.born(Trait::Rooted)
            || monster.born(Trait::Lurker) && self.senses.light(monster.pos) > Light::Dark;
        !pinned
            && self.can_stand(index, pos)
            && self.actor_at(pos).is_none()
            && (self.floor.fire[pos] == 0
                || self.floor.fire[monster.pos] > 0
                || self.has(index, Trait::Fireproof))
    }

    /// 0 for those who walk, and 1 for those who cross pools.
    fn locomotion(&self, index: usize) -> usize {
        usize::from(
            self.actors[index].born(Trait::Flies) || self.actors[index].born(Trait::Aquatic),
        )
    }

    fn ground(&self, index: usize) -> crate::world::Grid<Footing> {
        match self.locomotion(index) {
            0 => self.floor.footing().clone(),
            _ => self
                .floor
                .footing()
                .map(|&footing| if footing == Footing::Solid { footing } else { Footing::Open(1) }),
        }
    }

    fn chase<'a>(&self, index: usize, maps: &'a mut Maps) -> &'a Flow {
        maps.chase[self.locomotion(index)].get_or_insert_with(|| {
            let mut footing = self.ground(index);
            for monster in &self.actors[PLAYER + 1..] {
                if let Footing::Open(cost) = &mut footing[monster.pos] {
                    *cost += CROWDING;
                }
            }
            let reach = HUNT_REACH[usize::from(self.kit.flame)];
            Flow::towards_until(footing, [self.player().pos], |_, cost| cost > reach)
        })
    }
}
