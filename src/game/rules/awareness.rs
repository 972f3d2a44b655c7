//! How monsters come to know of their enemies, by light and by noise, and how they forget.

use super::Turn;
use crate::content::{Status, Trait};
use crate::game::actor::Actor;
use crate::game::state::State;
use crate::game::stealth::{Exposure, Watcher, outshines};
use crate::game::{ActorId, Awareness, Event, LightLevel, ai};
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
    if !state.view.reach(monster.pos) || !state.view.reach(other.pos) {
        return false;
    }
    let visibility = Exposure {
        light: state.exposure(other),
        shows_flame: other.id.is_hero() && state.shows_flame(),
        sudden: other.id.is_hero() && state.hero.glanced,
        shadowed: other.is(Status::Shadowed),
        stealth: other.stats(&state.content).bonus.stealth,
    };
    watcher(state, monster).sees(&visibility, monster.pos - other.pos)
        && (other.id.is_hero()
            || fov::has_line(monster.pos, other.pos, |pos| state.floor.stops_light(pos)))
}

fn watcher(state: &State, monster: &Actor) -> Watcher {
    Watcher {
        stats: monster.stats(&state.content),
        awareness: monster.awareness,
        night_eyed: monster.is(Status::NightEyed),
    }
}

/// Whether a lantern on the ground would draw a monster. A thing of the dark sees through the trick,
/// unless its business is with light.
pub fn can_be_lured(state: &State, monster: &Actor) -> bool {
    let (kind, traits) = (&state.content[monster.kind], monster.stats(&state.content).traits);
    let minds_light =
        !traits.has(Trait::Shy) || kind.power.as_ref().is_some_and(|power| power.needs_light);
    let is_fresh =
        !monster.wary || monster.awareness == Awareness::Lured || traits.has(Trait::LightSeeker);
    minds_light
        && is_fresh
        && !traits.has(Trait::Blind)
        && kind.boss_of.is_none()
        && state.are_enemies(monster.id, ActorId::HERO)
}

/// Whether a monster can see a lantern on the ground that would draw it.
pub fn sees_lure(state: &State, monster: &Actor) -> bool {
    state.lantern_light().lure().is_some_and(|lure| {
        can_be_lured(state, monster)
            && watcher(state, monster).sees_lure(lure - monster.pos)
            && fov::has_line(monster.pos, lure, |pos| state.floor.stops_light(pos))
    })
}

/// The nearest enemy that a monster perceives. It keeps to its target over one that is as near.
fn nearest_enemy<'a>(state: &'a State, monster: &Actor) -> Option<&'a Actor> {
    if !state.view.reach(monster.pos) {
        return None;
    }
    let is_enemy = |other: &&Actor| {
        let waits =
            other.awareness == Awareness::Asleep && other.has(&state.content, Trait::Follower);
        other.is_alive() && !waits && state.content.are_enemies(monster.faction, other.faction)
    };
    let perceived =
        state.actors.all().iter().filter(is_enemy).filter(|other| perceives(state, monster, other));
    perceived
        .min_by_key(|other| (distance(monster.pos, other.pos), Some(other.id) != monster.target))
}

/// Moves a monster's awareness on by one turn. It always passes through suspicion first.
pub(super) fn update(turn: &mut Turn, id: ActorId) {
    let (state, rules) = (&*turn.state, &turn.content.rules);
    let (monster, stats) = (&state.actors[id], state.stats(id));
    if stats.traits.has(Trait::Follower) {
        return wake_follower(turn, id);
    }
    if monster.is(Status::Stunned) {
        return;
    }
    let lure = sees_lure(state, monster);
    let is_outshone =
        |enemy: &&Actor| lure && outshines(state.exposure(enemy), distance(enemy.pos, monster.pos));
    let enemy =
        nearest_enemy(state, monster).filter(|enemy| !is_outshone(enemy)).map(|enemy| enemy.id);
    let lost_target = enemy.is_none() && state.target_of(id).is_none();
    let hero = state.are_enemies(id, ActorId::HERO).then_some(ActorId::HERO);
    let tireless = state.hero.flame || stats.traits.has(Trait::Relentless);
    let cowed =
        stats.traits.has(Trait::Craven) && state.lighting.level(monster.pos) == LightLevel::Lit;
    let lantern_lies = state.lantern_light().lure().is_some();

    let monster = &mut turn.state.actors[id];
    let is_lured = monster.awareness == Awareness::Lured;
    if lost_target && !is_lured {
        (monster.target, monster.patience) = (hero, 0);
    } else if enemy.is_some() || tireless {
        (monster.target, monster.patience) = (enemy.or(monster.target), rules.patience);
    } else if stats.traits.has(Trait::LightSeeker) && !is_lured {
        monster.patience = (monster.patience - rules.patience).max(0);
    } else {
        monster.patience = (monster.patience - 1).max(0);
    }
    let scared = monster.is(Status::Afraid)
        || cowed
        || stats.traits.has(Trait::Timid) && monster.health * 2 <= stats.full_health;
    monster.awareness = match (monster.awareness, enemy) {
        (Awareness::Asleep, None) if lure && turn.rng.chance(rules.wake_percent.light) => {
            return draw_to_lantern(turn, id);
        }
        (Awareness::Asleep, None) => Awareness::Asleep,
        (Awareness::Asleep, Some(enemy)) => return notice(turn, id, enemy),
        _ if scared && monster.patience > 0 => Awareness::Fleeing,
        (Awareness::Fleeing, _) if monster.patience > 0 => Awareness::Hunting,
        (Awareness::Fleeing, _) => Awareness::Wandering,
        (_, Some(enemy)) => return notice(turn, id, enemy),
        (Awareness::Lured, None) if lantern_lies && monster.patience > 0 => Awareness::Lured,
        (Awareness::Lured, None) => Awareness::Suspicious,
        _ if lure => return draw_to_lantern(turn, id),
        (Awareness::Hunting, _) if monster.patience == 0 => Awareness::Suspicious,
        (Awareness::Suspicious, _) if monster.path.is_empty() && monster.patience == 0 => {
            Awareness::Wandering
        }
        (unchanged, _) => unchanged,
    };
}

/// Brings a monster that perceives an enemy one step nearer to hunting it.
fn notice(turn: &mut Turn, id: ActorId, enemy: ActorId) {
    let (chances, seen) = (&turn.content.rules.wake_percent, &turn.state.actors[enemy]);
    let waking =
        if turn.state.exposure(seen) == LightLevel::Lit { chances.light } else { chances.dark };
    let (place, from_hero) = (seen.pos, enemy.is_hero());
    match turn.state.actors[id].awareness {
        // Sleepers are used to the comings and goings of other monsters.
        Awareness::Asleep if !from_hero && distance(place, turn.state.actors[id].pos) > 1 => {}
        Awareness::Asleep if !turn.rng.chance(waking) => {}
        Awareness::Asleep | Awareness::Wandering | Awareness::Lured => {
            turn.state.actors[id].awareness = Awareness::Wandering;
            disturb(turn.state, id, place);
        }
        Awareness::Suspicious => provoke(turn, id, enemy),
        Awareness::Hunting | Awareness::Fleeing => {}
    }
}

/// Has a monster that is asleep or idle come to look at a place.
pub(super) fn disturb(state: &mut State, id: ActorId, place: Pos) {
    if matches!(state.actors[id].awareness, Awareness::Asleep | Awareness::Wandering) {
        let path = ai::way_to(state, &state.actors[id], place);
        let monster = &mut state.actors[id];
        (monster.awareness, monster.path, monster.patience) =
            (Awareness::Suspicious, path, monster.patience.max(1));
    }
}

/// Whatever can see the lantern answers the moment that it opens.
pub(super) fn startle(turn: &mut Turn) {
    for id in turn.state.actors.monster_ids() {
        let (state, monster) = (&*turn.state, &turn.state.actors[id]);
        if !monster.is(Status::Stunned)
            && state.are_enemies(id, ActorId::HERO)
            && perceives(state, monster, state.body())
        {
            notice(turn, id, ActorId::HERO);
        }
    }
}

fn draw_to_lantern(turn: &mut Turn, id: ActorId) {
    let monster = &mut turn.state.actors[id];
    (monster.awareness, monster.wary) = (Awareness::Lured, true);
    monster.patience = turn.content.rules.lantern.lure_turns;
    monster.path.clear();
    let monster = monster.creature();
    turn.report_if_seen(id, Event::Lured { monster });
}

fn wake_follower(turn: &mut Turn, id: ActorId) {
    let (here, follower) = (turn.state.body().pos, &mut turn.state.actors[id]);
    if follower.awareness == Awareness::Asleep && distance(follower.pos, here) == 1 {
        follower.awareness = Awareness::Wandering;
        turn.events.push(Event::Joined { follower: follower.creature() });
    }
}

/// Sets a monster hunting an enemy, and its pack with it.
pub fn provoke(turn: &mut Turn, id: ActorId, enemy: ActorId) {
    if id.is_hero() || !turn.state.are_enemies(id, enemy) || turn.state.has(id, Trait::Follower) {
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
            other.kind == monster.kind
                && other.awareness != Awareness::Lured
                && distance(other.pos, monster.pos) <= PACK_CALL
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
    carry_sound(turn, source, reach, if reach > 1 { reach } else { 0 });
}

/// A sound that only the blind heed, because the others have its light to look at.
pub(super) fn noise_for_the_blind(turn: &mut Turn, source: Pos, reach: i32) {
    carry_sound(turn, source, reach, 0);
}

fn carry_sound(turn: &mut Turn, source: Pos, reach: i32, reach_for_the_sighted: i32) {
    let (content, rules) = (turn.content, &turn.content.rules);
    let earshot = |monster: &Actor| match monster.has(content, Trait::Blind) {
        true => (reach * KEEN_EARS).min(reach + KEEN_EARS_LIMIT),
        false if monster.has(content, Trait::Follower) => 0,
        false => reach_for_the_sighted,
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
            Awareness::Fleeing | Awareness::Lured => {}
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
