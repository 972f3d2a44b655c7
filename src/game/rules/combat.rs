//! Blows, wounds, statuses and death.

use super::effects::{self, EffectSource};
use super::{Turn, awareness, movement, odds, powers, warnings};
use crate::content::{Status, Trait};
use crate::game::{ActorId, Area, Awareness, Cause, Ending, Event, Stack};
use crate::world::Direction;

/// The turns for which a wound makes a slow or a lurking monster keep up, so that striking and stepping back
/// wins nothing.
const ROUSED_TURNS: u8 = 15;

/// Strikes `target`, and with a sweep, every other foe that is a step away.
pub fn strike(turn: &mut Turn, attacker: ActorId, target: ActorId) {
    let (state, here) = (&*turn.state, turn.state.actors[attacker].pos);
    let mut foes = vec![target];
    if state.has(attacker, Trait::Sweep) {
        let beside = |way| {
            movement::foe_towards(state, &state.actors[attacker], way)
                .filter(|&foe| foe != target && state.actors[foe].pos == here + way)
        };
        foes.extend(Direction::ALL.into_iter().filter_map(beside));
    }
    let stealthy = state.actors[target].is_unaware() && foes.len() == 1;
    for foe in foes {
        if turn.state.actors[foe].is_alive() && turn.state.actors[attacker].is_alive() {
            blow(turn, attacker, foe);
        }
    }
    if attacker.is_hero() && (!stealthy || turn.state.actors[target].is_alive()) {
        awareness::noise(turn, here, turn.content.rules.fight_noise);
    }
}

fn blow(turn: &mut Turn, attacker_id: ActorId, target_id: ActorId) {
    let (content, actors) = (turn.content, &turn.state.actors);
    let odds = odds::of_blow(turn.state, &actors[attacker_id], &actors[target_id]);
    let (attacker, target) = (actors[attacker_id].creature(), actors[target_id].creature());
    let (weapon, surprise) =
        (actors[attacker.id].equipment.weapon(), actors[target.id].is_unaware());
    turn.report_if_seen(attacker.id, Event::Swung { attacker, target });
    if attacker.id.is_hero() && surprise {
        turn.events.push(Event::Sneaked);
    }
    if !turn.rng.chance(odds.percent) {
        turn.report_if_seen(attacker.id, Event::Missed { attacker, target });
        return awareness::provoke(turn, target.id, attacker.id);
    }
    let source = EffectSource { cause: Cause::Monster(attacker.kind), user: Some(attacker.id) };
    let damage = turn.rng.range(odds.damage.range());
    hurt(turn, target.id, damage, source);
    // A blow shakes its target out of a stupor.
    turn.state.actors[target.id].end(Status::Stunned);
    let on_hit = weapon.map_or(&content[attacker.kind].on_hit, |weapon| &content[weapon].on_hit);
    let actors = &turn.state.actors;
    let area = Area {
        origin: actors[attacker.id].pos,
        flight: Vec::new(),
        cells: vec![actors[target.id].pos],
    };
    effects::land(turn, on_hit, &area, source);
}

pub fn hurt(turn: &mut Turn, id: ActorId, damage: i32, source: EffectSource) {
    let low = turn.state.stats(id).full_health / 3;
    let actor = &mut turn.state.actors[id];
    let (victim, before) = (actor.creature(), actor.health);
    if before == 0 {
        return;
    }
    actor.health = (before - damage).max(0);
    let after = actor.health;
    turn.report_if_seen(
        id,
        Event::Hurt { victim, damage, cause: source.cause, attacker: source.user },
    );
    // An item is the hero's doing, even if it lands turns later.
    let culprit =
        if matches!(source.cause, Cause::Item(_)) { Some(ActorId::HERO) } else { source.user };
    let enemy =
        culprit.filter(|&it| turn.state.are_enemies(it, id) && turn.state.actors[it].is_alive());
    if after == 0 {
        die(turn, id, source.cause);
    } else if id.is_hero() {
        if before > low && after <= low {
            turn.events.push(Event::BadlyHurt);
        }
    } else if let Some(enemy) = enemy {
        awareness::provoke(turn, id, enemy);
        if turn.content[victim.kind].speed < 100 || turn.state.has(id, Trait::Lurker) {
            afflict(turn, id, Status::Roused, ROUSED_TURNS);
        }
    } else if turn.state.actors[id].awareness == Awareness::Asleep
        && !turn.state.has(id, Trait::Follower)
    {
        turn.state.actors[id].awareness = Awareness::Suspicious;
    }
}

/// Ends a creature with no last act and no reward.
pub fn perish(turn: &mut Turn, id: ActorId, cause: Cause) {
    let creature = turn.state.actors[id].creature();
    turn.state.actors[id].health = 0;
    turn.report_if_seen(id, Event::Died { creature });
    if id.is_hero() {
        turn.state.ending = Some(Ending::Killed(cause));
    }
}

fn die(turn: &mut Turn, id: ActorId, cause: Cause) {
    perish(turn, id, cause);
    if id.is_hero() {
        return;
    }
    let (content, state) = (turn.content, &mut *turn.state);
    let (monster, loot) = (state.actors[id].creature(), state.actors[id].loot);
    if state.shows(&state.actors[id]) && state.are_enemies(id, ActorId::HERO) {
        let bonus = state.stats(ActorId::HERO).bonus;
        let oil = match content[monster.kind].oil {
            0 => bonus.kill_oil,
            level => (level - state.hero.oil()).max(0),
        };
        state.hero.pour(content, oil);
        state.actors[ActorId::HERO].heal(content, bonus.kill_health);
    }
    if loot > 0 {
        state.floor.put_item(
            monster.pos,
            Stack { kind: content.rules.items.oil, count: loot },
            false,
        );
    }
    if let Some(power) = &content[monster.kind].on_death {
        let mut area = Area::of(
            power,
            monster.pos,
            monster.pos,
            |pos| state.floor.stops_missiles(pos),
            |_| false,
        );
        area.cells.push(monster.pos);
        if !turn.warnings.was_seen(id) {
            warnings::spare_hero(state, &mut area);
        }
        turn.report_if_seen(id, Event::Burst { monster });
        let source = EffectSource { cause: Cause::Monster(monster.kind), user: Some(id) };
        powers::show_flight(turn, source.cause, &area, power.radius);
        effects::land(turn, &power.effects, &area, source);
    }
}

/// Gives a status, or makes one last longer.
pub fn afflict(turn: &mut Turn, id: ActorId, status: Status, turns: u8) {
    let (content, floor) = (turn.content, &turn.state.floor);
    let actor = &mut turn.state.actors[id];
    let immune = match status {
        Status::Burning => {
            actor.has(content, Trait::Fireproof) || content[floor.terrain(actor.pos)].wet
        }
        Status::Stuck => actor.has(content, Trait::Weaver),
        _ => false,
    };
    if immune || !actor.is_alive() {
        return;
    }
    // Bosses shake off what would take them out of the fight.
    let brief = content[actor.kind].boss_of.is_some()
        && matches!(status, Status::Stunned | Status::Afraid | Status::Stuck);
    let turns = if brief { turns.div_ceil(2) } else { turns };
    match actor.statuses.iter_mut().find(|held| held.0 == status) {
        Some(held) => held.1 = held.1.max(turns),
        None => {
            actor.statuses.push((status, turns));
            let creature = actor.creature();
            turn.report_if_seen(id, Event::Afflicted { creature, status });
        }
    }
}
