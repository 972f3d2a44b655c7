//! What a bot does when something is after it.

use super::choice::{Choice, step};
use super::estimate::{health_cost, shot_per_turn};
use super::{PlayStyle, ambush, pack};
use crate::content::{Passage, Status, Trait};
use crate::game::travel::{is_onward, route};
use crate::game::{Action, Awareness, Figure, Lantern, LightLevel, Observation};
use crate::world::{Direction, Pos, distance};

/// A plan for the fight, if there is one. A bot that is not `patient` deals only with what is next
/// to it.
pub(super) fn plan(seen: &Observation, style: PlayStyle, patient: bool) -> Option<Choice> {
    let (here, equipped) = (seen.player.pos, style != PlayStyle::Bump);
    let is_foe = |monster: &&Figure| {
        let easy_kill =
            distance(monster.pos, here) == 1 && monster.struck.damage.least >= monster.health;
        let is_held = monster.has(Trait::Lurker)
            && !monster.is(Status::Roused)
            && seen.cells[monster.pos].light > LightLevel::Dark
            || monster.has(Trait::Craven) && seen.exposure == LightLevel::Lit;
        let is_harmless =
            is_held && distance(monster.pos, here) > 1 && !monster.is(Status::Stunned);
        monster.awareness != Awareness::Asleep && !is_harmless || easy_kill
    };
    let foes: Vec<&Figure> = seen.enemies().filter(is_foe).collect();
    let light = light(seen, &foes);
    if let Some(action) =
        equipped.then(|| dodge(seen, &foes).or_else(|| survive(seen, &foes))).flatten()
    {
        return Some((action, light));
    }
    let nearest = *foes.first()?;
    if seen.flame && is_onward(seen, seen.here()) {
        return Some((Action::Descend, light));
    }
    let able: Vec<&Figure> = foes.iter().copied().filter(|foe| can_get_at_us(seen, foe)).collect();
    if equipped
        && (patient || seen.flame)
        && let Some(choice) = ambush::plan(seen, &able, style)
    {
        return Some(choice);
    }
    let unlured: Vec<&Figure> =
        able.iter().copied().filter(|foe| foe.awareness != Awareness::Lured).collect();
    let action = ambush::spring(seen, &able)
        .or_else(|| (equipped && (patient || seen.flame)).then(|| pack::attack(seen, &unlured))?)
        .or_else(|| strike(seen, &foes))
        .or_else(|| {
            patient.then(|| close_in(seen, &able, able.first().unwrap_or(&nearest), equipped))?
        })?;
    Some((action, light))
}

/// Whether a monster could come, or can shoot.
fn can_get_at_us(seen: &Observation, foe: &Figure) -> bool {
    let is_near = distance(foe.pos, seen.player.pos) <= 2;
    is_near
        || foe.has(Trait::Flies)
        || shot_per_turn(seen, foe) > 0
        || route(seen, true, |pos| pos == foe.pos).is_some_and(|path| path.len() <= 16)
}

/// Whether shuttering the lantern would leave a monster with nothing to go for.
pub(super) fn needs_light(seen: &Observation, foe: &Figure) -> bool {
    let shoots_at_light =
        seen.content[foe.kind].power.as_ref().is_some_and(|power| power.needs_light);
    foe.has(Trait::LightSeeker)
        || shoots_at_light && !foe.has(Trait::Shy) && seen.here().ambient == LightLevel::Dark
}

/// The light for a fight: the beam while it blinds something, and none for what hunts by light.
pub(super) fn light(seen: &Observation, foes: &[&Figure]) -> Lantern {
    let here = seen.player.pos;
    let is_blinded = |foe: &&Figure| {
        foe.is(Status::Dazzled) && shot_per_turn(seen, foe) > 0 && distance(foe.pos, here) > 1
    };
    match seen.lantern {
        _ if foes.iter().all(|foe| foe.awareness == Awareness::Asleep) => seen.lantern,
        Lantern::Hooded(_) if foes.iter().any(is_blinded) => seen.lantern,
        _ if foes.iter().all(|foe| needs_light(seen, foe))
            && distance(foes[0].pos, here) > 1
            && (distance(foes[0].pos, here) <= 3 || foes[0].awareness == Awareness::Hunting) =>
        {
            Lantern::Shuttered
        }
        _ => Lantern::Open,
    }
}

/// The steps that can be taken without striking anything.
fn free_steps(seen: &Observation) -> impl Iterator<Item = Direction> {
    let (here, stuck) = (seen.player.pos, seen.player.is(Status::Stuck));
    Direction::ALL.into_iter().filter(move |&way| {
        !stuck
            && passage(seen, here + way) == Passage::Open
            && !blocked(seen, way)
            && seen.foe_towards(way).is_none()
    })
}

fn passage(seen: &Observation, pos: Pos) -> Passage {
    seen.terrain(pos).map_or(Passage::Solid, |terrain| terrain.passage)
}

fn blocked(seen: &Observation, way: Direction) -> bool {
    way.cuts_corner(seen.player.pos, |pos| passage(seen, pos) == Passage::Solid)
}

/// Leaves a cell that is marked or burning, and puts out its own flames in water.
fn dodge(seen: &Observation, foes: &[&Figure]) -> Option<Action> {
    let here = seen.player.pos;
    let fireproof = seen.player.has(Trait::Fireproof);
    if seen.player.is(Status::Burning) {
        let wet = |&way: &Direction| {
            seen.terrain(here + way).is_some_and(|terrain| terrain.wet)
                && !seen.cells[here + way].marked
        };
        if let Some(way) = free_steps(seen).find(wet) {
            return Some(Action::Step(way));
        }
    }
    if !seen.here().marked && (fireproof || !seen.here().fire) {
        return None;
    }
    let crowd =
        |pos: Pos| foes.iter().filter(|foe| distance(foe.pos, pos) == 1).count().abs_diff(1);
    let safe = free_steps(seen)
        .filter(|&way| !seen.is_harmful(here + way))
        .min_by_key(|&way| crowd(here + way));
    safe.map(Action::Step).or_else(|| {
        let path =
            route(seen, true, |pos| !seen.is_harmful(pos) && seen.monster_at(pos).is_none())?;
        free_steps(seen).any(|way| here + way == path[0]).then(|| step(seen, &path))
    })
}

/// Heals or gets away when the next turn or two could kill.
fn survive(seen: &Observation, foes: &[&Figure]) -> Option<Action> {
    let (here, player) = (seen.player.pos, &seen.player);
    let ailing = 3 * i32::from(player.is(Status::Burning))
        + 2 * i32::from(player.is(Status::Poisoned))
        + 12 * i32::from(seen.here().marked);
    let blow = |foe: &&Figure| match distance(foe.pos, here) {
        _ if foe.awareness != Awareness::Hunting => 0,
        ..=2 => foe.strikes.damage.most * (seen.content[foe.kind].speed + 99).div_euclid(100),
        _ => 4 * i32::from(seen.content[foe.kind].power.is_some()),
    };
    let worst = ailing + foes.iter().map(blow).sum::<i32>();
    if worst == 0
        || player.health > worst * 3 / 2
            && (player.health * 3 > player.stats.full_health
                || health_cost(seen, foes) < player.health)
    {
        return None;
    }
    let finishes = foes.len() == 1
        && ailing == 0
        && foes[0].struck.damage.least >= foes[0].health
        && player.health > worst;
    if finishes {
        return None;
    }
    if is_onward(seen, seen.here()) && seen.here().item.is_none() {
        return Some(Action::Descend);
    }
    pack::lifeline(seen, foes).or_else(|| {
        // Those that are no faster cannot strike one who keeps walking, so the stairs are a way out.
        let outrun = foes.iter().all(|foe| seen.content[foe.kind].speed <= 100)
            && health_cost(seen, foes) >= player.health;
        let path = route(seen, false, |pos| {
            is_onward(seen, &seen.cells[pos]) && seen.cells[pos].item.is_none()
        })
        .filter(|_| outrun)?;
        let clear =
            path.iter().take(4).all(|&pos| foes.iter().all(|foe| distance(foe.pos, pos) > 1));
        (clear && free_steps(seen).any(|way| here + way == path[0])).then(|| step(seen, &path))
    })
}

/// Strikes whichever foe in reach does the most harm for its health.
fn strike(seen: &Observation, foes: &[&Figure]) -> Option<Action> {
    let in_reach = Direction::ALL
        .into_iter()
        .filter_map(|way| Some((way, seen.foe_towards(way).filter(|foe| foes.contains(foe))?)));
    let (way, _) = in_reach.max_by_key(|(_, foe)| {
        let is_fighting = i32::from(foe.awareness != Awareness::Lured);
        is_fighting
            * (foe.strikes.per_hundred() + 200 * i32::from(seen.content[foe.kind].power.is_some()))
            / foe.health
    })?;
    // With the Flame, it stops only for what stands in the way.
    let running = seen.flame
        && !seen.player.is(Status::Stuck)
        && route(seen, true, |pos| is_onward(seen, &seen.cells[pos]))
            .is_some_and(|path| seen.monster_at(path[0]).is_none());
    (!running).then_some(Action::Step(way))
}

/// Meets a crowd in a narrow place, lets a lone hunter come, and goes after those that will not.
fn close_in(
    seen: &Observation,
    foes: &[&Figure],
    nearest: &Figure,
    careful: bool,
) -> Option<Action> {
    let (here, traits) = (seen.player.pos, nearest.stats.traits);
    let stays =
        [Trait::Rooted, Trait::Aquatic, Trait::Lurker].into_iter().any(|wanted| traits.has(wanted));
    let is_fit = seen.player.health * 10 >= seen.player.stats.full_health * 7;
    if matches!(nearest.awareness, Awareness::Fleeing | Awareness::Lured)
        || careful
            && nearest.awareness == Awareness::Wandering
            && !is_fit
            && distance(nearest.pos, here) > 3
        || traits.has(Trait::Aquatic)
        || careful
            && (traits.has(Trait::Craven)
                || nearest.strikes.damage.most == 0
                    && seen.content[nearest.kind].on_death.is_none())
        || traits.has(Trait::Rooted) && distance(nearest.pos, here) > 4
        || careful && nearest.awareness != Awareness::Hunting && traits.has(Trait::Blind)
    {
        return None;
    }
    let exits = |pos: Pos| {
        Direction::ALL
            .into_iter()
            .filter(|&way| {
                passage(seen, pos + way) != Passage::Solid
                    && !way.cuts_corner(pos, |at| passage(seen, at) == Passage::Solid)
            })
            .count()
    };
    let hunters = foes.iter().filter(|foe| foe.awareness == Awareness::Hunting).count();
    if careful && hunters > 1 && exits(here) > 2 {
        let refuge = route(seen, false, |pos| {
            exits(pos) <= 2 && foes.iter().all(|foe| distance(foe.pos, pos) > distance(here, pos))
        });
        if let Some(path) = refuge
            .filter(|path| path.len() <= 5 && free_steps(seen).any(|way| here + way == path[0]))
        {
            return Some(step(seen, &path));
        }
    }
    let comes = nearest.awareness == Awareness::Hunting
        && !stays
        && !traits.has(Trait::Skirmisher)
        && !traits.has(Trait::Reach)
        && !nearest.is(Status::Stuck);
    if careful && comes && (2..=3).contains(&distance(nearest.pos, here)) {
        return Some(Action::Wait);
    }
    route(seen, false, |pos| pos == nearest.pos)
        .filter(|path| path.len() <= 12)
        .map(|path| step(seen, &path))
}
