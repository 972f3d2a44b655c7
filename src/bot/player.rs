//! A bot's memory, and what it does when nothing is attacking it.

use glam::ivec2;

use super::choice::{Choice, has_light, step};
use super::estimate::shot_per_turn;
use super::novice::Novice;
use super::{PlayStyle, fight, pack, vaults};
use crate::content::{Passage, Status, Terrain, Trait};
use crate::game::travel::{is_onward, is_unexplored, owes_gift, route};
use crate::game::{Action, Awareness, Figure, Lantern, LightLevel, Observation, Work};
use crate::world::{Direction, Pos, Rng, cells_in, distance};

/// The turns after which a bot stops exploring a floor whose way on it knows.
const FLOOR_TURNS: u32 = 230;
/// The turns for which it faces monsters with no blood drawn, before it walks on for as long.
const STANDOFF: u32 = 12;
/// How often it may come back to one cell before it gives up what it was trying.
const MOST_VISITS: usize = 5;
/// The steps that `strobe` takes between glances.
const GLANCE_EVERY: u32 = 3;

/// One player. It remembers only what it has been shown.
#[derive(Debug)]
pub struct Bot {
    style: PlayStyle,
    rng: Rng,
    novice: Novice,
    depth: i32,
    arrived: u32,
    resting: bool,
    /// The sleepers that it has seen on this floor, as they were.
    sleepers: Vec<Figure>,
    /// The ways that the dark has failed to open.
    tried: Vec<Pos>,
    /// The health of all in sight when that last changed, and the turn.
    last_blood: (i32, u32),
    /// The action that it chose before it set the lantern for it, and on which turn.
    planned: Option<(Action, u32)>,
    /// The turn on which it last opened the lantern.
    looked: u32,
    /// The cells that it has stepped onto on this floor, since it last drew blood.
    trail: Vec<Pos>,
    /// Its last action, and the turn of it.
    last: Option<(Action, u32)>,
    /// The monsters that it has lately seen awake, each with the turn.
    awake: Vec<(Figure, u32)>,
}

impl Bot {
    /// A bot for one run. `seed` matters only to the random style.
    pub fn new(style: PlayStyle, seed: u64) -> Self {
        Self {
            style,
            rng: Rng::new(seed, u64::MAX),
            novice: Novice::default(),
            depth: 0,
            arrived: 0,
            resting: false,
            sleepers: Vec::new(),
            tried: Vec::new(),
            last_blood: (0, 0),
            planned: None,
            looked: 0,
            last: None,
            trail: Vec::new(),
            awake: Vec::new(),
        }
    }

    /// The next action.
    pub fn decide(&mut self, seen: &Observation) -> Action {
        let mut action = self.choose(seen);
        // An action that takes a turn, and is wanted again on the same one, has been refused.
        if self.last == Some((action, seen.turn))
            && action.takes_turn()
            && self.style != PlayStyle::Random
        {
            action = match action {
                Action::Step(way)
                    if self.style.uses_hands()
                        && seen.is_solid(seen.player.pos + way)
                        && seen.work_towards(way).is_some_and(|work| work.1 <= seen.oil) =>
                {
                    Action::Work(way)
                }
                _ => Action::Wait,
            };
        }
        self.last = Some((action, seen.turn));
        action
    }

    fn choose(&mut self, seen: &Observation) -> Action {
        match self.style {
            PlayStyle::Random => return self.anything(seen),
            PlayStyle::Novice => return self.novice.decide(seen),
            _ => {}
        }
        if self.depth != seen.depth {
            (self.depth, self.arrived) = (seen.depth, seen.turn);
            (self.sleepers, self.awake, self.tried, self.trail) = Default::default();
        }
        self.remember_monsters(seen);
        if let Some((action, _)) = self.planned.take().filter(|&(_, turn)| turn == seen.turn) {
            return action;
        }
        let (action, wanted) = self.plan(seen);
        let setting = self.style.allowed(self.strobed(seen, wanted));
        let is_free = !seen.flame && !seen.player.is(Status::Stunned);
        if setting == seen.lantern || !has_light(seen) || !is_free {
            return action;
        }
        // After opening the lantern it thinks again about what that shows, but only once in a turn.
        if setting != Lantern::Open || self.looked == seen.turn {
            self.planned = Some((action, seen.turn));
        }
        if setting == Lantern::Open {
            self.looked = seen.turn;
        }
        Action::Shine(setting)
    }

    /// `strobe` goes dark between glances, unless it has a wound to heal or a blow to strike.
    fn strobed(&self, seen: &Observation, wanted: Lantern) -> Lantern {
        let needs_light = seen.player.health < seen.player.stats.full_health
            || seen.enemies().any(|foe| foe.awareness != Awareness::Asleep);
        let has_looked = seen.lantern == Lantern::Open || seen.turn < self.looked + GLANCE_EVERY;
        let strobes = self.style == PlayStyle::Strobe
            && wanted == Lantern::Open
            && !needs_light
            && has_looked;
        if strobes && !is_by_bridge(seen) { Lantern::Shuttered } else { wanted }
    }

    fn remember_monsters(&mut self, seen: &Observation) {
        self.sleepers.retain(|old| {
            !seen.cells[old.pos].in_sight && seen.monsters.iter().all(|now| now.id != old.id)
        });
        self.sleepers
            .extend(seen.enemies().filter(|it| it.awareness == Awareness::Asleep).cloned());
        self.awake.retain(|(old, turn)| {
            turn + STANDOFF > seen.turn
                && !seen.cells[old.pos].in_sight
                && seen.monsters.iter().all(|now| now.id != old.id)
        });
        let is_awake = |it: &&Figure| it.awareness != Awareness::Asleep;
        self.awake.extend(seen.enemies().filter(is_awake).map(|it| (it.clone(), seen.turn)));
    }

    fn plan(&mut self, seen: &Observation) -> Choice {
        let equipped = self.style != PlayStyle::Bump;
        let blood = seen
            .monsters
            .iter()
            .map(|monster| monster.stats.full_health - monster.health)
            .sum::<i32>();
        let close = seen
            .monsters
            .first()
            .is_some_and(|monster| distance(monster.pos, seen.player.pos) == 1);
        let calm = seen.turn - self.last_blood.1;
        if blood > self.last_blood.0 || close || calm > 3 * STANDOFF {
            self.last_blood.1 = seen.turn;
        }
        if blood != self.last_blood.0 && close {
            self.trail.clear();
        }
        if self.trail.last() != Some(&seen.player.pos) {
            self.trail.push(seen.player.pos);
        }
        self.last_blood.0 = blood;
        let patient = calm <= STANDOFF && !self.overdue(seen) || close;

        if let Some(choice) = fight::plan(seen, self.style, patient && !seen.flame) {
            return choice;
        }
        let idle = (Action::Wait, Lantern::Open);
        if seen.flame {
            return self.go_on(seen).or_else(|| self.roam(seen)).unwrap_or(idle);
        }
        let chore = equipped.then(|| self.worship(seen).or_else(|| pack::chore(seen))).flatten();
        let (action, light) =
            (self.fetch_lantern(seen).or(chore).map(|action| (action, seen.lantern)))
                .or_else(|| self.rest(seen))
                .or_else(|| self.stalk(seen))
                .or_else(|| self.roam(seen))
                .unwrap_or(idle);
        (action, self.light_for(seen, action, light))
    }

    /// Goes dark to pass a sleeper, or through what only the dark opens, and stays lit on a bridge of light.
    fn light_for(&self, seen: &Observation, action: Action, wanted: Lantern) -> Lantern {
        let to =
            if let Action::Step(way) = action { seen.player.pos + way } else { seen.player.pos };
        let would_wake =
            |it: &Figure| !it.has(Trait::Blind) && distance(it.pos, to) <= it.stats.sight / 2;
        let awake: Vec<&Figure> =
            seen.enemies().filter(|it| it.awareness != Awareness::Asleep).collect();
        let shuts_in_light = |pos| {
            seen.terrain(pos)
                .and_then(|it| it.in_light)
                .is_some_and(|lit| seen.content[lit].passage == Passage::Solid)
        };
        let needs_dark = shuts_in_light(to)
            || seen.lantern == Lantern::Shuttered
                && cells_in(to - 2, to + 2).any(shuts_in_light)
                && action != Action::Wait;
        match wanted {
            _ if is_by_bridge(seen) => Lantern::Open,
            _ if needs_dark || wanted == Lantern::Shuttered && seen.is_solid(to) => {
                Lantern::Shuttered
            }
            _ if self.awake.iter().any(|it| it.0.has(Trait::Craven) || it.0.has(Trait::Lurker)) => {
                Lantern::Open
            }
            _ if action != Action::Wait && self.sleepers.iter().any(would_wake) => {
                Lantern::Shuttered
            }
            _ if self.awake.iter().any(|it| {
                fight::needs_light(seen, &it.0)
                    && shot_per_turn(seen, &it.0) > 0
                    && it.1 + 2 >= seen.turn
            }) && action != Action::Wait =>
            {
                Lantern::Shuttered
            }
            _ if matches!(seen.lantern, Lantern::Hooded(_)) && !awake.is_empty() => {
                fight::light(seen, &awake)
            }
            _ => wanted,
        }
    }

    fn fetch_lantern(&self, seen: &Observation) -> Option<Action> {
        let lantern = seen.lantern_at?;
        if seen.is_lantern_in_reach() {
            return Some(Action::TakeLantern);
        }
        Some(step(seen, &route(seen, true, |pos| pos == lantern)?))
    }

    /// Whether it has been on this floor so long, or walked in such circles, that it should only press on.
    fn overdue(&self, seen: &Observation) -> bool {
        let visits = |pos: &Pos| self.trail.iter().filter(|&cell| cell == pos).count();
        seen.turn - self.arrived > 2 * FLOOR_TURNS
            || self.trail.iter().rev().take(12).any(|pos| visits(pos) > MOST_VISITS)
    }

    fn worship(&self, seen: &Observation) -> Option<Action> {
        let offer = seen.offer.as_ref()?;

        let best = (0..offer.gifts.len())
            .max_by_key(|&index| pack::worth(&seen.content[offer.gifts[index]].bonus))?;
        (seen.gold >= offer.price).then_some(Action::Choose(best))
    }

    /// Heals by a hearth if there is one near, and by the lantern while it can spare the oil.
    fn rest(&mut self, seen: &Observation) -> Option<Choice> {
        let (health, full) = (seen.player.health, seen.player.stats.full_health);
        let unlit = self.style == PlayStyle::Dark || seen.oil == 0 || seen.lantern_at.is_some();
        if health * 100 >= full * if self.resting || seen.by_hearth { 95 } else { 70 }
            || seen.player.is(Status::Poisoned)
            || self.awake.iter().any(|it| {
                it.1 == seen.turn
                    && it.0.awareness != Awareness::Wandering
                    && shot_per_turn(seen, &it.0) > 0
            })
        {
            self.resting = false;
            return None;
        }
        self.resting = true;
        if seen.by_hearth {
            return Some((Action::Wait, seen.lantern));
        }
        let can_kindle = |terrain: &Terrain| {
            self.style.uses_hands()
                && seen.oil >= terrain.oil
                && terrain.kindled.is_some_and(|lit| seen.content[lit].hearth)
        };
        let beside = |pos: Pos, test: &dyn Fn(&Terrain) -> bool| {
            Direction::STRAIGHT
                .into_iter()
                .find(|&way| seen.terrain(pos + way).is_some_and(|it| test(it)))
        };
        if let Some(way) = beside(seen.player.pos, &can_kindle) {
            return Some((Action::Work(way), seen.lantern));
        }
        let is_quiet = |pos: Pos| {
            self.sleepers.iter().all(|it| distance(it.pos, pos) > 4)
                && self.awake.iter().all(|it| {
                    distance(it.0.pos, pos) > if shot_per_turn(seen, &it.0) > 0 { 8 } else { 2 }
                })
        };
        let hearth =
            |pos| beside(pos, &|it| it.hearth || can_kindle(it)).is_some() && is_quiet(pos);
        let worth_walking = if unlit { 60 } else { (full - health) as usize };
        if let Some(path) = route(seen, false, hearth)
            .filter(|path| path.len() <= worth_walking && self.style != PlayStyle::Bump)
        {
            return Some((step(seen, &path), Lantern::Open));
        }
        if unlit {
            let by_other_light = (seen.here().light == LightLevel::Lit).then_some(Action::Wait);
            return Some((
                by_other_light.or_else(|| pack::light_to_rest_by(seen))?,
                Lantern::Shuttered,
            ));
        }
        // Walking on heals as fast as waiting does, so it waits only until it can face a fight.
        let enough = if seen.oil > 450 {
            85
        } else if seen.oil > 150 {
            65
        } else {
            40
        };
        self.resting = health * 100 < full * enough;
        self.resting.then_some((Action::Wait, Lantern::Open))
    }

    /// Creeps up on a sleeper in the dark, if one blow would do it real harm.
    fn stalk(&mut self, seen: &Observation) -> Option<Choice> {
        let is_easy = |monster: &&Figure| {
            let worthwhile = monster.struck.damage.most * 2 >= monster.health
                && seen.content[monster.kind].on_death.is_none();
            (self.style == PlayStyle::Bump || worthwhile) && !monster.has(Trait::Aquatic)
        };
        let quarry: Vec<Pos> = self.sleepers.iter().filter(is_easy).map(|it| it.pos).collect();
        if quarry.is_empty()
            || self.overdue(seen)
            || self.style == PlayStyle::Diver && self.go_on(seen).is_some()
        {
            return None;
        }
        let path =
            route(seen, false, |pos| quarry.contains(&pos)).filter(|path| path.len() <= 8)?;
        let is_flame = |&way: &Direction| {
            seen.work_towards(way).is_some_and(|work| work.0 == Work::Snuff)
                && !seen.cells[seen.player.pos + way].fire
        };
        let snuff = Direction::ALL
            .into_iter()
            .find(is_flame)
            .filter(|_| self.style.uses_hands() && quarry.len() > 1 && path.len() > 1);
        Some((snuff.map_or(step(seen, &path), Action::Work), seen.lantern))
    }

    fn roam(&mut self, seen: &Observation) -> Option<Choice> {
        let equipped = self.style != PlayStyle::Bump;
        let waits = |pos| {
            seen.monster_at(pos).is_some_and(|it| !it.hostile && it.awareness == Awareness::Asleep)
        };
        let sight = |pos: Pos| equipped && (owes_gift(seen, pos) || waits(pos));
        let errand =
            |pos: Pos| sight(pos) || seen.cells[pos].wanted && !is_onward(seen, &seen.cells[pos]);
        let weary = seen.turn - self.arrived > FLOOR_TURNS
            || self.overdue(seen)
            || self.style == PlayStyle::Diver;
        let walk = |path: Vec<Pos>| (step(seen, &path), Lantern::Open);
        if weary && let Some(onward) = self.go_on(seen) {
            let limit = match self.style {
                _ if self.overdue(seen) => 0,
                PlayStyle::Diver => 3,
                _ => 20,
            };
            return Some(
                route(seen, false, errand).filter(|path| path.len() <= limit).map_or(onward, walk),
            );
        }
        let onward = route(seen, false, |pos| sight(pos) || is_unexplored(seen, pos));
        let is_room_done = onward.as_ref().is_none_or(|path| path.len() > 3);
        let vault = (equipped && is_room_done && !self.overdue(seen))
            .then(|| vaults::plan(seen, self.style, &mut self.tried))
            .flatten();
        vault
            .or(onward.map(walk))
            .or_else(|| self.go_on(seen))
            .or_else(|| route(seen, true, |pos| is_unexplored(seen, pos)).map(walk))
            .or_else(|| self.find_way_out(seen))
    }

    /// With nowhere to go, it is behind something that answers to light.
    fn find_way_out(&self, seen: &Observation) -> Option<Choice> {
        let here = seen.player.pos;
        let next = |pos: Pos| {
            Direction::STRAIGHT.into_iter().find_map(|way| {
                Some((
                    way,
                    seen.terrain(pos + way)
                        .filter(|it| it.follows_light() && it.passage != Passage::Open)?,
                ))
            })
        };
        match next(here) {
            Some((way, terrain)) => Some((
                Action::Step(way),
                if terrain.in_dark.is_some() { Lantern::Shuttered } else { Lantern::Open },
            )),
            None => {
                Some((step(seen, &route(seen, true, |pos| next(pos).is_some())?), Lantern::Open))
            }
        }
    }

    fn go_on(&self, seen: &Observation) -> Option<Choice> {
        if is_onward(seen, seen.here()) {
            return Some((Action::Descend, Lantern::Open));
        }
        let path = route(seen, true, |pos| is_onward(seen, &seen.cells[pos]))?;
        Some((step(seen, &path), Lantern::Open))
    }

    fn anything(&mut self, seen: &Observation) -> Action {
        let rng = &mut self.rng;
        let (slot, cell) =
            (rng.below(13) as usize, seen.player.pos + ivec2(rng.range(-9..=9), rng.range(-9..=9)));
        let way = Direction::ALL[rng.below(8) as usize];
        let lantern = [Lantern::Shuttered, Lantern::Open, Lantern::Hooded(way)][slot % 3];
        let others = [
            Action::Wait,
            Action::Descend,
            Action::Shine(lantern),
            Action::Flare,
            Action::SetDown,
            Action::ThrowLantern(cell),
            Action::TakeLantern,
            Action::Work(way),
            Action::TakeOff(slot % 4),
            Action::SwapRows(slot, way as usize),
            Action::PickUp,
            Action::Use(slot, None),
            Action::Use(slot, Some(cell)),
            Action::Throw(slot, cell),
            Action::Drop(slot),
            Action::Choose(slot % 4),
            Action::Invoke(cell),
        ];
        let choices = if rng.chance(70) { &Direction::ALL.map(Action::Step)[..] } else { &others };
        rng.pick(choices).unwrap_or(Action::Wait)
    }
}

/// Whether a bridge of light is within two cells.
fn is_by_bridge(seen: &Observation) -> bool {
    let is_bridge = |terrain: &Terrain| {
        terrain.in_light.is_some() && terrain.deadly
            || terrain.in_dark.is_some_and(|dark| seen.content[dark].deadly)
    };
    cells_in(seen.player.pos - 2, seen.player.pos + 2)
        .any(|pos| seen.terrain(pos).is_some_and(|it| is_bridge(it)))
}
