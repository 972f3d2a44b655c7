//! A bot's memory, and what it does when nothing is attacking it.

use glam::ivec2;

use super::choice::{Choice, step};
use super::{PlayStyle, fight, pack};
use crate::content::{Status, Terrain, Trait};
use crate::game::travel::{is_onward, is_unexplored, owes_gift, route};
use crate::game::{Action, Awareness, Figure, Lantern, LightLevel, Observation};
use crate::world::{Direction, Pos, Rng, distance};

/// The turns after which a bot stops exploring a floor whose way on it knows.
const FLOOR_TURNS: u32 = 380;
/// The turns for which it faces monsters with no blood drawn, before it walks on for as long.
const STANDOFF: u32 = 12;

/// One player. It remembers only what it has been shown.
#[derive(Debug)]
pub struct Bot {
    style: PlayStyle,
    rng: Rng,
    depth: i32,
    arrived: u32,
    resting: bool,
    /// Where it saw a sleeper that it is creeping up on.
    quarry: Option<Pos>,
    /// The health of all in sight when that last changed, and the turn.
    last_blood: (i32, u32),
    /// The action that it chose before it set the lantern for it, and on which turn.
    planned: Option<(Action, u32)>,
}

impl Bot {
    /// A bot for one run. `seed` matters only to the random style.
    pub fn new(style: PlayStyle, seed: u64) -> Self {
        let rng = Rng::new(seed, u64::MAX);
        Self {
            style,
            rng,
            depth: 0,
            arrived: 0,

            resting: false,
            quarry: None,
            last_blood: (0, 0),
            planned: None,
        }
    }

    /// The next action.
    pub fn decide(&mut self, seen: &Observation) -> Action {
        if self.style == PlayStyle::Random {
            return self.anything(seen);
        }
        if let Some((action, _)) = self.planned.take().filter(|&(_, turn)| turn == seen.turn) {
            return action;
        }
        if self.depth != seen.depth {
            (self.depth, self.arrived, self.quarry) = (seen.depth, seen.turn, None);
        }
        let (action, wanted) = self.plan(seen);
        let setting = match self.style {
            PlayStyle::Bump => Lantern::Open,
            PlayStyle::Bright => wanted.max(Lantern::Open),
            PlayStyle::Dark => Lantern::Shuttered,
            _ => wanted,
        };
        let possible = !seen.flame
            && (setting == Lantern::Shuttered || seen.oil > 0 && !seen.player.is(Status::Snuffed));
        if setting == seen.lantern || !possible {
            return action;
        }
        self.planned = Some((action, seen.turn));
        Action::Shine(setting)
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
        self.last_blood.0 = blood;
        let patient = calm <= STANDOFF && !self.overdue(seen) || close;

        let fought = fight::plan(seen, equipped, patient && !seen.flame);
        if let Some(plan) = fought {
            self.quarry = None;
            return plan;
        }
        if seen.flame {
            return self
                .go_on(seen)
                .or_else(|| self.roam(seen))
                .unwrap_or((Action::Wait, Lantern::Flaring));
        }
        let chore = equipped.then(|| self.worship(seen).or_else(|| pack::chore(seen))).flatten();
        let chore = chore.map(|action| (action, seen.lantern.min(Lantern::Open)));
        chore
            .or_else(|| self.rest(seen))
            .or_else(|| self.stalk(seen, patient))
            .or_else(|| self.roam(seen))
            .unwrap_or((Action::Wait, Lantern::Open))
    }

    /// Whether it has been on this floor so long that it should only press on.
    fn overdue(&self, seen: &Observation) -> bool {
        seen.turn - self.arrived > 2 * FLOOR_TURNS
    }

    fn worship(&self, seen: &Observation) -> Option<Action> {
        let offer = seen.offer.as_ref()?;

        let best = (0..offer.gifts.len())
            .max_by_key(|&index| pack::worth(&seen.content[offer.gifts[index]].bonus))?;
        (seen.gold >= offer.price).then_some(Action::Choose(best))
    }

    /// Heals while it can spare the oil, and by a brazier or a flare if there is one. With no lantern
    /// to open, it also goes to those to lift the gloom.
    fn rest(&mut self, seen: &Observation) -> Option<Choice> {
        let (health, full) = (seen.player.health, seen.player.stats.full_health);
        let unlit = self.style == PlayStyle::Dark || seen.oil == 0;
        let (enough_health, too_gloomy) = if self.resting { (90, 5) } else { (65, 50) };
        self.resting = health * 100 < full * enough_health || unlit && seen.gloom > too_gloomy;
        if !self.resting || seen.player.is(Status::Poisoned) {
            return None;
        }
        let beside = |pos: Pos, test: fn(&Terrain) -> bool| {
            Direction::STRAIGHT
                .into_iter()
                .find(|&way| seen.terrain(pos + way).is_some_and(|it| test(it)))
        };
        let (cold, burning): (fn(&Terrain) -> bool, fn(&Terrain) -> bool) =
            (|it| it.kindled.is_some(), |it| it.doused.is_some());
        let here = seen.player.pos;
        if beside(here, burning).is_some()
            || seen.lantern == Lantern::Shuttered && seen.here().light == LightLevel::Lit
        {
            return Some((Action::Wait, Lantern::Shuttered));
        }
        // Another light saves no oil for one whose lantern stays open.
        if self.style != PlayStyle::Bump && (self.style != PlayStyle::Bright || unlit) {
            let affordable = seen.oil >= seen.content.rules.brazier_oil;
            if let Some(way) = beside(here, cold).filter(|_| affordable) {
                return Some((Action::Step(way), Lantern::Shuttered));
            }
            let hearth =
                |pos| beside(pos, burning).is_some() || affordable && beside(pos, cold).is_some();
            if let Some(path) =
                route(seen, false, hearth).filter(|path| path.len() < if unlit { 60 } else { 20 })
            {
                return Some((step(seen, &path), Lantern::Shuttered));
            }
            if let Some(flare) = pack::light_to_rest_by(seen).filter(|_| unlit || seen.oil < 100) {
                return Some((flare, Lantern::Shuttered));
            }
        }
        (self.style != PlayStyle::Dark && seen.oil > if health * 3 < full { 0 } else { 40 })
            .then_some((Action::Wait, Lantern::Open))
    }

    /// Creeps up on a sleeper in the dark, if one blow would do it real harm.
    fn stalk(&mut self, seen: &Observation, patient: bool) -> Option<Choice> {
        let easy = |monster: &&Figure| {
            let worthwhile = self.style == PlayStyle::Bump
                || monster.struck.damage.most * 2 >= monster.health
                    && seen.content[monster.kind].on_death.is_none();
            monster.hostile
                && monster.awareness == Awareness::Asleep
                && worthwhile
                && !monster.has(Trait::Aquatic)
        };
        if patient {
            self.quarry =
                seen.monsters.iter().find(easy).map(|monster| monster.pos).or(self.quarry);
        }
        let quarry = self.quarry.take().filter(|&pos| {
            !seen.cells[pos].in_sight || seen.monster_at(pos).is_some_and(|monster| easy(&monster))
        })?;
        let path = route(seen, false, |pos| pos == quarry).filter(|path| path.len() <= 10)?;
        self.quarry = Some(quarry);
        Some((step(seen, &path), Lantern::Shuttered))
    }

    /// Explores by the lantern, and crosses known ground without it.
    fn roam(&mut self, seen: &Observation) -> Option<Choice> {
        let shrine = |pos: Pos| self.style != PlayStyle::Bump && owes_gift(seen, pos);
        let weary = seen.turn - self.arrived > FLOOR_TURNS || self.style == PlayStyle::Diver;
        let errand =
            |pos: Pos| shrine(pos) || seen.cells[pos].wanted && !is_onward(seen, &seen.cells[pos]);
        if weary && let Some(onward) = self.go_on(seen) {
            let limit = if self.overdue(seen) {
                0
            } else if self.style == PlayStyle::Diver {
                3
            } else {
                25
            };
            let detour = route(seen, false, errand).filter(|path| path.len() <= limit);
            return Some(detour.map_or(onward, |path| (step(seen, &path), thrifty(seen))));
        }
        let Some(path) = route(seen, false, |pos| shrine(pos) || is_unexplored(seen, pos)) else {
            return self.go_on(seen).or_else(|| {
                Some((
                    step(seen, &route(seen, true, |pos| is_unexplored(seen, pos))?),
                    Lantern::Open,
                ))
            });
        };
        let unseen_ahead = path.len() <= 5 && !errand(path[path.len() - 1]);
        let light = if unseen_ahead && !seen.player.is(Status::NightEyed) {
            Lantern::Open
        } else {
            thrifty(seen)
        };
        Some((step(seen, &path), light))
    }

    fn go_on(&self, seen: &Observation) -> Option<Choice> {
        if is_onward(seen, seen.here()) {
            return Some((Action::Descend, Lantern::Open));
        }
        let path = route(seen, true, |pos| is_onward(seen, &seen.cells[pos]))?;
        Some((step(seen, &path), thrifty(seen)))
    }

    fn anything(&mut self, seen: &Observation) -> Action {
        let rng = &mut self.rng;
        let (slot, cell) =
            (rng.below(13) as usize, seen.player.pos + ivec2(rng.range(-9..=9), rng.range(-9..=9)));
        let lantern = [Lantern::Shuttered, Lantern::Open, Lantern::Flaring][slot % 3];
        let others = [
            Action::Wait,
            Action::Descend,
            Action::Shine(lantern),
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

/// The light for ground that is known: none, unless the gloom or a full can says otherwise.
fn thrifty(seen: &Observation) -> Lantern {
    let wounded = seen.player.health < seen.player.stats.full_health;
    if seen.gloom > 70 || seen.oil > 650 || wounded && seen.oil > 250 {
        Lantern::Open
    } else {
        Lantern::Shuttered
    }
}
