//! How monsters come to know of their enemies, by light and by noise, and how they forget.

use super::Turn;
use crate::content::{Status, Trait};
use crate::game::actor::Actor;
use crate::game::state::State;
use crate::game::stealth::{Exposure, Watcher};
use crate::game::{ActorId, Awareness, Event, Lantern, LightLevel};
use crate::world::flow::Flow;
use crate::world::{Pos, distance, fov};

/// The blind hear this many times as far, up to so many more steps.
const KEEN_EARS: i32 = 4;
const KEEN_EARS_LIMIT: i32 = 8;
/// How far a pack calls to its kin.
const PACK_CALL: i32 = 8;

/// Whether `monster` can make out `other` where they both stand. Monsters make each other out only
/// in the hero's line of sight, so that every fight can be watched.
pub fn perceives(state: &State, monster: &Actor, other: &Actor) -> bool {
    if !state.lines.reach(monster.pos) || !state.lines.reach(other.pos) {
        return false;
    }
    let watcher = Watcher {
        stats: monster.stats(&state.content),
        awareness: monster.awareness,
        night_eyed: monster.is(Status::NightEyed),
    };
    let visibility = Exposure {
        light: state.exposure(other),
        lantern: if other.id.is_hero() { state.lantern() } else { Lantern::Shuttered },
        shadowed: other.is(Status::Shadowed),
        stealth: other.stats(&state.content).bonus.stealth,
    };
    watcher.sees(&visibility, monster.pos - other.pos)
        && (other.id.is_hero()
            || fov::has_line(monster.pos, other.pos, |pos| state.floor.stops_light(pos)))
}

/// The nearest enemy that a monster perceives. It keeps to its target over one that is as near.
fn nearest_enemy<'a>(state: &'a State, monster: &Actor) -> Option<&'a Actor> {
    if !state.lines.reach(monster.pos) {
        return None;
    }
    let is_enemy = |other: &&Actor| {
        other.is_alive() && state.content.are_enemies(monster.faction, other.faction)
    };
    let perceived =
        state.actors.all().iter().filter(is_enemy).filter(|other| perceives(state, monster, other));
    perceived
        .min_by_key(|other| (distance(monster.pos, other.pos), Some(other.id) != monster.target))
}

/// Moves a monster's awareness on by one turn. It always passes through suspicion first.
pub(super) fn update(turn: &mut Turn, id: ActorId) {
    let (state, rules) = (&*turn.state, &turn.content.rules);
    if state.actors[id].is(Status::Stunned) {
        return;
    }
    let (stats, enemy) = (state.stats(id), nearest_enemy(state, &state.actors[id]));
    let lit = enemy.is_some_and(|enemy| state.exposure(enemy) == LightLevel::Lit);
    let enemy = enemy.map(|enemy| enemy.id);
    let lost_target = enemy.is_none() && state.target_of(id).is_none();
    let hero = state.are_enemies(id, ActorId::HERO).then_some(ActorId::HERO);
    let tireless = state.hero.flame || stats.traits.has(Trait::Relentless);

    let monster = &mut turn.state.actors[id];
    if lost_target {
        (monster.target, monster.patience) = (hero, 0);
    } else if enemy.is_some() || tireless {
        (monster.target, monster.patience) = (enemy.or(monster.target), rules.patience);
    } else if stats.traits.has(Trait::LightSeeker) {
        monster.patience = (monster.patience - rules.patience).max(0);
    } else {
        monster.patience = (monster.patience - 1).max(0);
    }
    let scared = monster.is(Status::Afraid)
        || stats.traits.has(Trait::Timid) && monster.health * 2 <= stats.full_health;
    let waking = if lit { rules.wake_percent.light } else { rules.wake_percent.dark };
    monster.awareness = match (monster.awareness, enemy) {
        (Awareness::Asleep, Some(_)) if turn.rng.chance(waking) => Awareness::Suspicious,
        (Awareness::Asleep, _) => Awareness::Asleep,
        _ if scared && monster.patience > 0 => Awareness::Fleeing,
        (Awareness::Fleeing, _) if monster.patience > 0 => Awareness::Hunting,
        (Awareness::Fleeing, _) => Awareness::Wandering,
        (Awareness::Wandering, Some(_)) => {
            monster.path.clear();
            Awareness::Suspicious
        }
        (Awareness::Suspicious, Some(enemy)) => return provoke(turn, id, enemy),
        (Awareness::Hunting, _) if monster.patience == 0 => Awareness::Suspicious,
        (Awareness::Suspicious, _) if monster.path.is_empty() && monster.patience == 0 => {
            Awareness::Wandering
        }
        (unchanged, _) => unchanged,
    };
}

/// Sets a monster hunting an enemy, and its pack with it.
pub fn provoke(turn: &mut Turn, id: ActorId, enemy: ActorId) {
    if id.is_hero() || !turn.state.are_enemies(id, enemy) {
        return;
    }
    let target = turn.state.actors[enemy].creature();
    let monster = &mut turn.state.actors[id];
    (monster.target, monster.patience) = (Some(enemy), turn.content.rules.patience);
    if matches!(monster.awareness, Awareness::Hunting | Awareness::Fleeing) {
        return;
    }
    monster.awareness = Awareness::Hunting;
    let monster = monster.creature();
    turn.report_if_seen(id, Event::Noticed { monster, target });
    if turn.state.has(id, Trait::Pack) {
        let is_kin = |other: &&Actor| {
            other.kind == monster.kind && distance(other.pos, monster.pos) <= PACK_CALL
        };
        let kin: Vec<ActorId> =
            turn.state.actors.monsters().filter(is_kin).map(|other| other.id).collect();
        kin.into_iter().for_each(|other| provoke(turn, other, enemy));
    }
}

/// Makes every hunter of `quarry` lose its trail.
pub(super) fn shake_off(state: &mut State, quarry: ActorId) {
    for id in state.actors.monster_ids() {
        let monster = &mut state.actors[id];
        if monster.awareness == Awareness::Hunting && monster.target == Some(quarry) {
            (monster.awareness, monster.patience) = (Awareness::Wandering, 0);
            monster.path.clear();
        }
    }
}

/// A sound that carries `reach` steps, round corners. Those who hear it come to look. Only the blind
/// hear a footfall, whose reach is 1.
pub(super) fn noise(turn: &mut Turn, source: Pos, reach: i32) {
    let (content, rules) = (turn.content, &turn.content.rules);
    let earshot = |monster: &Actor| match monster.has(content, Trait::Blind) {
        true => (reach * KEEN_EARS).min(reach + KEEN_EARS_LIMIT),
        false if reach > 1 => reach,
        false => 0,
    };
    let near = turn.state.actors.monsters().filter(|it| distance(it.pos, source) <= earshot(it));
    let hearers: Vec<(ActorId, i32)> = near.map(|it| (it.id, earshot(it))).collect();
    let Some(farthest) = hearers.iter().map(|hearer| hearer.1).max() else { return };
    let flow = Flow::towards_until(turn.state.floor.footing().clone(), [source], |_, cost| {
        cost > farthest
    });
    let from_hero = distance(source, turn.state.body().pos) <= 1;
    for (id, earshot) in hearers {
        let monster = &mut turn.state.actors[id];
        let blind = monster.has(content, Trait::Blind);
        if !flow.cost(monster.pos).is_some_and(|cost| (1..=earshot).contains(&cost)) {
            continue;
        }
        match monster.awareness {
            Awareness::Asleep
                if reach < rules.loud_noise && !turn.rng.chance(rules.wake_percent.noise) => {}
            Awareness::Fleeing => {}
            Awareness::Hunting if !blind => {}
            Awareness::Hunting | Awareness::Suspicious if blind && from_hero => {
                provoke(turn, id, ActorId::HERO)
            }
            _ => {
                (monster.awareness, monster.patience) = (Awareness::Suspicious, 1);
                monster.path = flow.path(monster.pos).collect();
                monster.path.reverse();
            }
        }
    }
}
