//! How a bot fights with its light: the flare, the beam, the lure, a door and a bridge.

use super::PlayStyle;
use super::choice::{Choice, has_light, step};
use super::estimate::{blow_per_turn, health_cost, shot_per_turn};
use crate::content::{Effect, Status, Trait};
use crate::game::travel::route_through;
use crate::game::{Action, Awareness, Figure, Lantern, LightLevel, Observation, Reaction, Work};
use crate::world::{Direction, Pos, cells_in, distance};

/// The oil that it keeps back from all but a desperate fight.
const RESERVE: i32 = 80;

/// The health that it thinks `oil` is worth. The more it has, the less that is.
fn worth_of(seen: &Observation, oil: i32) -> i32 {
    let percent = match seen.oil {
        _ if seen.flame => 0,
        600.. => 15,
        350.. => 28,
        180.. => 45,
        _ => 80,
    };
    oil * percent / 100
}

/// Something to do with light in place of a blow.
pub(super) fn plan(seen: &Observation, foes: &[&Figure], style: PlayStyle) -> Option<Choice> {
    let keep = |action| (action, seen.lantern);
    drop_from_bridge(seen, foes, style)
        .or_else(|| shut_out(seen, foes).filter(|_| style.uses_hands()).map(keep))
        .or_else(|| {
            let able = style.spends_light() && has_light(seen);
            let action = able.then(|| lure(seen, foes).or_else(|| flare(seen, foes)))?;
            action.map(keep)
        })
        .or_else(|| {
            (style.uses_beam() && has_light(seen) && !seen.flame)
                .then(|| beam(seen, foes))?
                .map(keep)
        })
        .or_else(|| kindle_hearth(seen, foes).filter(|_| style.uses_hands()).map(keep))
}

/// Goes dark while an enemy has only light under it.
fn drop_from_bridge(seen: &Observation, foes: &[&Figure], style: PlayStyle) -> Option<Choice> {
    let falls = |foe: &&Figure| {
        let in_dark = seen.terrain(foe.pos).and_then(|terrain| terrain.in_dark);
        in_dark.is_some_and(|it| seen.content[it].deadly)
            && seen.cells[foe.pos].ambient == LightLevel::Dark
            && !foe.has(Trait::Flies)
    };
    let able = has_light(seen) && !seen.flame && style.allowed(Lantern::Shuttered) != seen.lantern;
    (able && foes.iter().any(falls)).then_some((Action::Shine(Lantern::Shuttered), seen.lantern))
}

/// Shuts a door on beasts that would win.
fn shut_out(seen: &Observation, foes: &[&Figure]) -> Option<Action> {
    let here = seen.player.pos;
    if !foes.iter().all(|foe| foe.has(Trait::Beast)) || health_cost(seen, foes) < seen.player.health
    {
        return None;
    }
    let between = |&way: &Direction| {
        seen.work_towards(way) == Some((Work::Shut, 0))
            && foes.iter().all(|foe| distance(foe.pos, here + way) < distance(foe.pos, here))
    };
    Direction::STRAIGHT.into_iter().find(between).map(Action::Work)
}

fn kindle_hearth(seen: &Observation, foes: &[&Figure]) -> Option<Action> {
    let shy: Vec<&Figure> = foes.iter().copied().filter(|foe| foe.has(Trait::Shy)).collect();
    let has_time = distance(foes.first()?.pos, seen.player.pos) > 1;
    if seen.by_hearth || !has_time || seen.oil < RESERVE || health_cost(seen, &shy) < 10 {
        return None;
    }
    let is_hearth = |&way: &Direction| {
        let lit = seen.terrain(seen.player.pos + way).and_then(|terrain| terrain.kindled);
        lit.is_some_and(|lit| seen.content[lit].hearth) && seen.work_towards(way).is_some()
    };
    Direction::ALL.into_iter().find(is_hearth).map(Action::Work)
}

/// Flares when the blows and the shots that it spoils are worth more than the oil and the turn.
fn flare(seen: &Observation, foes: &[&Figure]) -> Option<Action> {
    let (rules, here) = (&seen.content.rules, seen.player.pos);
    let cost = health_cost(seen, foes);
    let desperate = cost >= seen.player.health;
    let nearest = distance(foes.first()?.pos, here);
    if seen.oil < rules.flare.oil + if desperate { 0 } else { RESERVE } || nearest > 2 || cost < 8 {
        return None;
    }
    let preview = seen.preview(Action::Flare)?;
    let (mut saved, mut turns) = (0, 0);
    for foe in foes.iter().filter(|foe| foe.awareness == Awareness::Hunting) {
        let blow = blow_per_turn(seen, foe);
        turns += foe.health * 100 / foe.struck.per_hundred().max(1) + 1;
        let dazzled = (turns + 1).min(rules.flare.dazzle.into()) - (distance(foe.pos, here) - 1);
        let spoilt = dazzled.max(0)
            * (blow * rules.dazzle_penalty / rules.hit_percent.max(1) + shot_per_turn(seen, foe));
        saved += match preview.reactions.iter().find(|reaction| reaction.0 == foe.id) {
            _ if foe.is(Status::Dazzled) => 0,
            Some((_, Reaction::Stunned)) => spoilt + 2 * blow,
            Some((_, Reaction::Dazzled)) => spoilt,
            _ => 0,
        };
        if distance(foe.pos, here) == 1 {
            saved -= blow;
        }
    }
    (saved / 100 > worth_of(seen, rules.flare.oil) / if desperate { 3 } else { 1 })
        .then_some(Action::Flare)
}

/// Sets the lantern down if there is time to step back from it, and else throws it to where it would
/// draw them all.
fn lure(seen: &Observation, foes: &[&Figure]) -> Option<Action> {
    let (rules, here) = (&seen.content.rules, seen.player.pos);
    let spoils_it = |foe: &&Figure| {
        let kind = &seen.content[foe.kind];
        let robs = kind.on_hit.iter().any(|effect| effect.takes_oil());
        let has_torch = kind.glow.is_some_and(|glow| glow.bright) && !foe.is(Status::Snuffed) && distance(foe.pos, here) <= 8;
        let snuffs = kind.power.as_ref().is_some_and(|power| power.effects.iter().any(|it| matches!(it, Effect::Douse(_))));
        distance(foe.pos, here) < 2 || robs || has_torch || snuffs || foe.has(Trait::Craven) || foe.has(Trait::Lurker)
    };
    if seen.flame || seen.oil < RESERVE || seen.here().ambient == LightLevel::Lit || foes.iter().any(spoils_it) {
        return None;
    }
    let can_come = |foe: &&Figure| {
        let stays = foe.has(Trait::Rooted) || foe.has(Trait::Aquatic) || foe.awareness == Awareness::Fleeing;
        foe.gullible && !stays && route_through(seen, |_| true, |pos| pos == foe.pos).is_some_and(|path| path.len() <= 8)
    };
    let (marks, others): (Vec<&Figure>, Vec<&Figure>) = foes.iter().copied().partition(can_come);
    let gain = health_cost(seen, &marks) / 2;
    if gain <= worth_of(seen, rules.lantern.throw_oil) || gain * 2 < health_cost(seen, &others) {
        return None;
    }
    let hiding_place = |pos: Pos| distance(pos, here) == 2 && seen.cells[pos].ambient < LightLevel::Lit && distance(pos, marks[0].pos) > distance(here, marks[0].pos);
    let has_time = distance(marks[0].pos, here) >= 6 && marks.iter().all(|foe| shot_per_turn(seen, foe) == 0 && foe.stats.speed <= 100);
    if has_time && seen.lantern == Lantern::Open && route_through(seen, |_| true, hiding_place).is_some_and(|path| path.len() == 2) {
        return Some(Action::SetDown);
    }
    let first = marks.first()?.pos;
    let is_candidate = |&pos: &Pos| {
        (2..=rules.throw.range).contains(&distance(pos, here))
            && seen.is_ground(pos)
            && seen.cells[pos].in_sight
            && seen.monster_at(pos).is_none()
    };
    let mut places: Vec<Pos> = cells_in(first - 3, first + 3).filter(is_candidate).collect();
    // Thrown past them, it turns their backs.
    let is_past = |pos: Pos| distance(pos, here) > distance(first, here) || distance(pos, here) >= 5;
    places.retain(|&pos| is_past(pos) && seen.cells[pos].ambient < LightLevel::Lit);
    places.sort_by_key(|&pos| (distance(pos, first), distance(pos, here)));
    let value = |target: Pos| {
        let preview = seen.preview(Action::ThrowLantern(target))?;
        let landing = preview.lantern_at.filter(|&pos| distance(pos, here) >= 2)?;
        let lured = |foe: &&&Figure| preview.reactions.contains(&(foe.id, Reaction::Lured));
        let count = marks.iter().filter(lured).count();
        (count == marks.len() && landing == target).then_some(Action::ThrowLantern(target))
    };
    places.into_iter().take(8).find_map(value)
}

/// Puts the beam in the eyes of whatever is shooting from afar.
fn beam(seen: &Observation, foes: &[&Figure]) -> Option<Action> {
    let here = seen.player.pos;
    let hides = |foe: &Figure| {
        seen.content[foe.kind].power.as_ref().is_some_and(|power| power.needs_light)
            && !foe.has(Trait::Shy)
            && seen.here().ambient == LightLevel::Dark
    };
    let shoots = |foe: &&&Figure| {
        foe.awareness != Awareness::Fleeing
            && shot_per_turn(seen, foe) > 0
            && !foe.is(Status::Dazzled)
            && !hides(foe)
    };
    if distance(foes.first()?.pos, here) < 3
        || !foes.iter().any(|foe| shoots(&foe))
        || matches!(seen.lantern, Lantern::Hooded(_))
    {
        return None;
    }
    let blinded = |way: Direction| {
        let preview = seen.preview(Action::Shine(Lantern::Hooded(way)));
        let hit = |foe: &&&Figure| {
            preview.as_ref().is_some_and(|it| it.reactions.contains(&(foe.id, Reaction::Dazzled)))
        };
        foes.iter().filter(shoots).filter(hit).count()
    };
    let (way, count) =
        Direction::ALL.into_iter().map(|way| (way, blinded(way))).max_by_key(|option| option.1)?;
    (count > 0).then_some(Action::Shine(Lantern::Hooded(way)))
}

/// With the lantern on the ground: strikes what it has lured, from outside its bright light.
pub(super) fn spring(seen: &Observation, foes: &[&Figure]) -> Option<Action> {
    let (here, lantern) = (seen.player.pos, seen.lantern_at?);
    let is_lured = |foe: &&Figure| foe.awareness == Awareness::Lured;
    let is_hidden = |pos: Pos| distance(pos, lantern) > 1 && seen.cells[pos].ambient < LightLevel::Lit && seen.monster_at(pos).is_none();
    let gap = |pos: Pos| foes.iter().map(|foe| distance(foe.pos, pos)).min().unwrap_or(0);
    if !is_hidden(here) && gap(here) > 1 && !foes.is_empty() && foes.iter().all(|foe| foe.gullible) {
        return Some(step(seen, &route_through(seen, |_| true, |pos| is_hidden(pos) && gap(pos) > gap(lantern))?));
    }
    let (lured, others): (Vec<&Figure>, Vec<&Figure>) = foes.iter().copied().partition(is_lured);
    // Once the trick has failed, it wants its flare back.
    let has_failed = health_cost(seen, &others) * 2 > seen.player.health && lured.len() < others.len() && !others.iter().any(|foe| foe.gullible);
    if has_failed && seen.is_lantern_in_reach() {
        return Some(Action::TakeLantern);
    }
    if others.iter().any(|foe| distance(foe.pos, here) <= 2) {
        return None;
    }
    let blow = Direction::ALL
        .into_iter()
        .filter_map(|way| Some((way, seen.foe_towards(way).filter(is_lured)?)));
    if let Some((way, _)) = blow.max_by_key(|(_, foe)| foe.struck.damage.least >= foe.health) {
        return Some(Action::Step(way));
    }
    let strikes = |pos: Pos| {
        let reaches = |foe: &&Figure| {
            is_lured(foe)
                && distance(foe.pos, pos) == 1
                && Direction::towards(pos, foe.pos)
                    .is_some_and(|way| !way.cuts_corner(pos, |at| seen.is_solid(at)))
        };
        foes.iter().any(reaches)
    };
    let coming = foes.iter().any(|foe| is_lured(foe) && (2..=5).contains(&distance(foe.pos, lantern)) && shot_per_turn(seen, foe) == 0 && route_through(seen, |_| true, |pos| pos == foe.pos).is_some_and(|path| path.len() <= 9));
    match route_through(seen, is_hidden, strikes).filter(|path| path.len() <= 8) {
        Some(path) => Some(step(seen, &path)),
        None => coming.then_some(Action::Wait),
    }
}
