//! What each effect does when it lands: once, to each cell, and to each creature.

use super::{Turn, awareness, combat, fire, items, movement, shrine};
use crate::content::{Bonus, Content, Effect, Glow, Status, Trait};
use crate::game::floor::{Floor, push_within_limit};
use crate::game::hero::MOST_OF_ANYTHING;
use crate::game::{ActorId, Area, Awareness, Cause, Event, Placement, Stack, sight};
use crate::world::{Direction, Pos, distance};

const FLARE_COLOR: [u8; 3] = [255, 170, 160];
/// The most creatures that summoning and hunters bring a floor to.
pub const CROWD: usize = 60;
/// The turns for which a thief runs.
const GETAWAY: u8 = 60;

/// Where an effect comes from.
#[derive(Clone, Copy)]
pub struct EffectSource {
    pub cause: Cause,
    /// The creature that is doing it, unless it is a trap, a fire or something that was left to go off.
    pub user: Option<ActorId>,
}

impl From<Cause> for EffectSource {
    fn from(cause: Cause) -> Self {
        Self { cause, user: None }
    }
}

/// Does `effects` to an area, and to those who stand in it when it starts.
pub fn land(turn: &mut Turn, effects: &[Effect], area: &Area, source: EffectSource) {
    let state = &*turn.state;
    // A monster aims round itself. The player is asked first, and may choose to be caught.
    let spared = source
        .user
        .filter(|user| !user.is_hero() && !area.flight.is_empty())
        .map(|user| state.actors[user].pos);
    let touched = |&pos: &Pos| state.floor.cells.contains(pos) && Some(pos) != spared;
    let cells: Vec<Pos> = area.cells.iter().copied().filter(touched).collect();
    let struck: Vec<ActorId> =
        cells.iter().filter_map(|&pos| Some(state.actors.at(pos)?.id)).collect();
    for &effect in effects {
        affect_place(turn, effect, area, source);
        cells.iter().for_each(|&pos| affect_cell(turn.content, &mut turn.state.floor, effect, pos));
        for &target in &struck {
            if turn.state.actors[target].is_alive() {
                affect_creature(turn, effect, target, area.origin, source);
            }
        }
    }
}

fn affect_creature(
    turn: &mut Turn,
    effect: Effect,
    target: ActorId,
    origin: Pos,
    source: EffectSource,
) {
    let (content, creature) = (turn.content, turn.state.actors[target].creature());
    let by_item = matches!(source.cause, Cause::Item(_));
    let bonus = if by_item && !target.is_hero() {
        turn.state.stats(ActorId::HERO).bonus
    } else {
        Bonus::default()
    };
    match effect {
        Effect::Damage(dice) => {
            let damage =
                turn.rng.range(dice.range()) + bonus.missile - turn.state.stats(target).defence;
            combat::hurt(turn, target, damage.max(1), source);
        }
        Effect::Scorch(dice) if !turn.state.has(target, Trait::Fireproof) => {
            let damage = turn.rng.range(dice.range()) + bonus.fire * 2;
            combat::hurt(turn, target, damage.max(1), source);
        }
        // A potion heals whoever it lands on. A monster does not heal its enemies.
        Effect::Heal(amount)
            if by_item || source.user.is_none_or(|user| !turn.state.are_enemies(user, target)) =>
        {
            let amount = turn.state.actors[target].heal(content, amount);
            if amount > 0 {
                turn.report_if_seen(target, Event::Healed { creature, amount });
            }
        }
        Effect::Cure => {
            turn.state.actors[target].end(Status::Poisoned);
            turn.state.actors[target].end(Status::Burning);
        }
        Effect::Status(status, turns) => combat::afflict(turn, target, status, turns),
        Effect::Knockback => {
            movement::knock_back(turn, target, Direction::towards(origin, creature.pos))
        }
        Effect::Pull => {
            for _ in 1..distance(creature.pos, origin) {
                if !turn.state.actors[target].is_alive() {
                    break;
                }
                movement::shove(
                    turn,
                    target,
                    Direction::towards(turn.state.actors[target].pos, origin),
                );
            }
        }
        Effect::Teleport => movement::teleport(turn, target),
        Effect::Vanish => awareness::shake_off(turn.state, target),
        Effect::Sleep if !target.is_hero() => {
            turn.state.actors[target].awareness = Awareness::Asleep
        }
        Effect::Mark(turns) if target.is_hero() => {
            combat::afflict(turn, target, Status::Marked, turns)
        }
        Effect::Douse(turns) if content[creature.kind].glow.is_some() => {
            combat::afflict(turn, target, Status::Snuffed, turns)
        }
        Effect::Douse(_) if turn.state.hero.lantern_at.is_some() => {}
        _ if target.is_hero() => affect_lantern(turn, effect, source),
        _ => {}
    }
}

/// The effects on the lantern and its oil.
pub fn affect_lantern(turn: &mut Turn, effect: Effect, source: EffectSource) {
    match effect {
        Effect::Douse(turns) if !turn.state.hero.flame => {
            combat::afflict(turn, ActorId::HERO, Status::Snuffed, turns)
        }
        Effect::Oil(change) => _ = drain(turn, -change),
        Effect::Steal(amount) => {
            if let (taken @ 1.., Some(thief)) = (drain(turn, amount), source.user) {
                let loot = &mut turn.state.actors[thief].loot;
                *loot = (*loot + taken).min(MOST_OF_ANYTHING);
                combat::afflict(turn, thief, Status::Afraid, GETAWAY);
            }
        }
        _ => {}
    }
}

/// Takes oil from the hero, and returns how much there was to take.
fn drain(turn: &mut Turn, amount: i32) -> i32 {
    let taken = -turn.state.hero.pour(turn.content, -amount);
    if taken > 0 {
        turn.events.push(Event::Drained(taken));
    }
    taken
}

fn affect_cell(content: &Content, floor: &mut Floor, effect: Effect, pos: Pos) {
    let is_inner_wall = |floor: &Floor| {
        floor.stops_missiles(pos) && floor.cells.contains(pos - 1) && floor.cells.contains(pos + 1)
    };
    match effect {
        Effect::Ignite(turns) => fire::ignite(content, floor, pos, turns),
        Effect::Smoke(turns) if !floor.stops_missiles(pos) => {
            floor.smoke[pos] = floor.smoke[pos].max(turns)
        }
        Effect::Kindle => _ = floor.change(content, pos, |terrain| terrain.kindled),
        Effect::Douse(_) => _ = floor.change(content, pos, |terrain| terrain.doused),
        Effect::Demolish if is_inner_wall(floor) => {
            floor.set(content, pos, content.rules.terrain.rubble)
        }
        Effect::Demolish => _ = floor.change(content, pos, |terrain| terrain.demolished),
        _ => {}
    }
}

/// The effects that happen once, wherever the power lands.
fn affect_place(turn: &mut Turn, effect: Effect, area: &Area, source: EffectSource) {
    let state = &mut *turn.state;
    match (effect, source.user.filter(|&user| state.actors[user].is_alive())) {
        (Effect::Noise(reach), _) => awareness::noise(turn, area.centre(), reach),
        (Effect::Douse(_), _)
            if state.hero.lantern_at.is_some_and(|pos| area.cells.contains(&pos)) =>
        {
            affect_lantern(turn, effect, source)
        }
        (Effect::Light(radius, turns), _) => {
            let glow = Glow { radius, color: FLARE_COLOR, bright: true };
            push_within_limit(
                &mut state.floor.lamps,
                (area.centre(), glow, state.turn + u32::from(turns)),
            );
        }
        (Effect::Blink, Some(user)) => {
            let is_safe = |&&pos: &&Pos| {
                movement::is_free(state, &state.actors[user], pos) && state.floor.fire[pos] == 0
            };
            if let Some(&to) = area.flight.iter().rfind(is_safe) {
                state.actors[user].end(Status::Stuck);
                movement::place(turn, user, to);
            }
        }
        (Effect::Summon(kind), _) if state.actors.all().len() < CROWD => {
            let mut around = Direction::ALL.map(|way| area.centre() + way);
            turn.rng.shuffle(&mut around);
            if let Some(pos) = around
                .into_iter()
                .find(|&pos| state.floor.is_walkable(pos) && state.actors.at(pos).is_none())
            {
                state.spawn(Placement::new(kind, pos, Awareness::Hunting));
            }
        }
        (Effect::Perish, Some(user)) => combat::perish(turn, user, source.cause),
        (Effect::Map, _) => {
            sight::map_floor(state);
            turn.events.push(Event::Mapped);
        }
        (Effect::Gift(gift), _) => shrine::bestow(turn, gift),
        (Effect::Make(kind), _) => items::receive(turn, Stack { kind, count: 1 }),
        _ => {}
    }
}
