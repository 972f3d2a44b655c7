//! How a bot judges and spends what it carries. It reads each item's data, as a player reads its
//! description.

use super::estimate::{health_cost, pressure};
use crate::content::{Aim, Bonus, Class, Effect, Power, Status, Trait};
use crate::game::travel::route;
use crate::game::{Action, ApparentItem, Awareness, Figure, Observation};
use crate::world::{Direction, Pos, distance};

/// A rough value, for comparing gear and gifts.
pub(super) fn worth(bonus: &Bonus) -> i32 {
    let traits =
        [(Trait::Reach, 18), (Trait::Sweep, 14), (Trait::Fireproof, 16), (Trait::Scorching, 12)];
    let traits: i32 =
        traits.iter().filter(|pair| bonus.traits.has(pair.0)).map(|pair| pair.1).sum();
    let fighting = 4 * bonus.health
        + 22 * bonus.damage
        + 11 * bonus.spread
        + bonus.accuracy * 3 / 2
        + 40 * bonus.defence;
    let cunning = 5 * bonus.stealth
        + 8 * bonus.sneak
        + 2 * bonus.missile
        + 3 * bonus.fire
        + 4 * bonus.radius
        + 7 * bonus.night_sight;
    traits
        + fighting
        + cunning
        + bonus.thrift
        + bonus.mending
        + 3 * bonus.kill_oil
        + 20 * bonus.kill_health
}

/// The usable items that have an effect for which `test` holds.
fn with(
    seen: &Observation,
    test: impl Fn(Effect) -> bool,
) -> impl Iterator<Item = (usize, &Power)> {
    seen.held().filter_map(move |(slot, item, _)| {
        let kind = item.kind().map(|kind| &seen.content[kind]).filter(|kind| {
            kind.ammo.is_none_or(|ammo| seen.held().any(|row| row.1 == ApparentItem::Known(ammo)))
        })?;
        let power = kind.power.as_ref().filter(|_| seen.oil >= kind.oil)?;
        power.effects.iter().any(|&effect| test(effect)).then_some((slot, power))
    })
}

/// Uses the first item that has such an effect and needs no aim.
fn unaimed(seen: &Observation, test: impl Fn(Effect) -> bool) -> Option<Action> {
    with(seen, test)
        .find(|(_, power)| matches!(power.aim, Aim::Own | Aim::Around))
        .map(|(slot, _)| Action::Use(slot, None))
}

fn unknown(seen: &Observation, class: Class) -> Option<Action> {
    seen.held()
        .find(|&(_, item, _)| item.kind().is_none() && item.class(&seen.content) == class)
        .map(|row| Action::Use(row.0, None))
}

fn gives(status: Status) -> impl Fn(Effect) -> bool {
    move |effect| matches!(effect, Effect::Status(given, _) if given == status)
}

/// Something to do with the pack in a quiet moment.
pub(super) fn chore(seen: &Observation) -> Option<Action> {
    let gain = |item: ApparentItem| {
        let kind = &seen.content[item.kind()?];
        Some(
            worth(&kind.bonus) + 8 * kind.on_hit.len() as i32
                - seen.worn[kind.class.slot()?]
                    .map(|worn| &seen.content[worn])
                    .map_or(0, |worn| worth(&worn.bonus) + 8 * worn.on_hit.len() as i32),
        )
    };
    let gear = seen.held().find_map(|(slot, item, _)| {
        Some(if gain(item)? > 0 { Action::Use(slot, None) } else { Action::Drop(slot) })
    });
    let better_underfoot = seen.here().item.and_then(gain).is_some_and(|gain| gain > 0)
        && seen.held().count() < usize::from(seen.content.rules.pack_slots);
    let gear = gear.or(better_underfoot.then_some(Action::PickUp));
    let healthy =
        seen.player.health * 4 > seen.player.stats.full_health * 3 && seen.monsters.is_empty();
    let unmapped =
        || seen.cells.values().iter().filter(|cell| cell.terrain.is_some()).count() < 200;
    gear.or_else(|| unaimed(seen, |effect| matches!(effect, Effect::Gift(_))))
        .or_else(|| unaimed(seen, |effect| effect == Effect::Map).filter(|_| unmapped()))
        .or_else(|| {
            unaimed(seen, gives(Status::NightEyed)).filter(|_| !seen.player.is(Status::NightEyed))
        })
        .or_else(|| {
            unaimed(seen, |effect| matches!(effect, Effect::Make(_))).filter(|_| seen.oil > 600)
        })
        .or_else(|| {
            unknown(seen, Class::Scroll)
                .or_else(|| unknown(seen, Class::Potion))
                .filter(|_| healthy)
        })
        .or_else(|| {
            let junk = [
                "pebble",
                "empty-flask",
                "smoke-bomb",
                "arrow",
                "potion-of-fire-ward",
                "net",
                "potion-of-venom",
                "flare",
                "throwing-knife",
            ];
            let slot = junk.iter().find_map(|id| {
                seen.held()
                    .find(|row| row.1.kind().is_some_and(|kind| seen.content[kind].id == *id))
                    .map(|row| row.0)
            });
            slot.filter(|_| seen.held().count() == usize::from(seen.content.rules.pack_slots))
                .map(Action::Drop)
        })
}

pub(super) fn light_to_rest_by(seen: &Observation) -> Option<Action> {
    let (slot, _) = with(seen, |effect| matches!(effect, Effect::Light(..))).next()?;
    let beside = Direction::STRAIGHT.map(|way| seen.player.pos + way);
    let open = |&pos: &Pos| seen.terrain(pos).is_some_and(|it| !it.opaque);
    Some(Action::Use(slot, Some(beside.into_iter().find(open)?)))
}

/// The best way to live through the next turns.
pub(super) fn lifeline(seen: &Observation, foes: &[&Figure]) -> Option<Action> {
    let (here, player) = (seen.player.pos, &seen.player);
    let hunted = pressure(seen, foes, 3) > 0;
    let heal = || {
        unaimed(seen, |effect| matches!(effect, Effect::Heal(_)))
            .filter(|_| player.health * 3 < player.stats.full_health * 2)
    };
    let escape = || {
        let scatter = |effect| {
            gives(Status::Afraid)(effect) || matches!(effect, Effect::Sleep | Effect::Teleport)
        };
        unaimed(seen, scatter)
            .or_else(|| {
                unaimed(seen, |effect| effect == Effect::Vanish)
                    .filter(|_| !seen.flame && !player.is(Status::Shadowed))
            })
            .filter(|_| hunted)
    };
    let blink = || {
        let (slot, power) = with(seen, |effect| effect == Effect::Blink)
            .next()
            .filter(|_| pressure(seen, foes, 1) > 0)?;
        let room = |pos: Pos| foes.iter().map(|foe| distance(foe.pos, pos)).min();
        let landings = Direction::ALL
            .into_iter()
            .map(|way| seen.area(power, here + way.offset() * power.range).centre());
        let landing = landings
            .filter(|&pos| pos != here && route(seen, true, |to| to == pos).is_some())
            .max_by_key(|&pos| room(pos))?;
        (room(landing) > Some(3)).then_some(Action::Use(slot, Some(landing)))
    };
    let hopeless = health_cost(seen, foes) > player.health + 25;
    let known = if hopeless { escape().or_else(heal) } else { heal().or_else(escape) };
    known
        .or_else(|| attack(seen, foes))
        .or_else(blink)
        .or_else(|| unknown(seen, Class::Potion).or_else(|| unknown(seen, Class::Scroll)))
}

/// An item worth spending on this fight. Cheap ones go freely, and dear ones only on a hard fight.
pub(super) fn attack(seen: &Observation, foes: &[&Figure]) -> Option<Action> {
    let (here, player, nearest) = (seen.player.pos, &seen.player, foes.first()?);
    let hard = health_cost(seen, foes) * 2 > player.health;
    let gap = distance(nearest.pos, here);
    if hard && gap <= 2 {
        let buff = |status| {
            unaimed(seen, gives(status))
                .filter(|_| !player.is(Status::Mighty) && !player.is(Status::Hasted))
        };
        let dazzle =
            || unaimed(seen, gives(Status::Dazzled)).filter(|_| !nearest.is(Status::Dazzled));
        let ward =
            || unaimed(seen, gives(Status::FireWarded)).filter(|_| player.is(Status::Burning));
        if let Some(action) =
            buff(Status::Mighty).or_else(|| buff(Status::Hasted)).or_else(dazzle).or_else(ward)
        {
            return Some(action);
        }
    }
    let fireproof = seen.player.stats.bonus.traits.has(Trait::Fireproof);
    let options = with(seen, |_| true)
        .filter(|(_, power)| matches!(power.aim, Aim::Bolt | Aim::Beam))
        .flat_map(|(slot, power)| {
            let cheap = seen.pack[slot].0.kind().is_some_and(|kind| {
                seen.content[kind].recovered || seen.content[kind].ammo.is_some()
            });
            let targets = foes.iter().take(3).filter(move |foe| {
                (cheap || hard)
                    && distance(foe.pos, here) <= power.range
                    && foe.awareness != Awareness::Wandering
            });
            targets.filter_map(move |foe| {
                let area = seen.area(power, foe.pos);
                let harmless = fireproof
                    && power.effects.iter().any(|effect| matches!(effect, Effect::Scorch(_)));
                let value: i32 = foes
                    .iter()
                    .filter(|foe| area.cells.contains(&foe.pos))
                    .map(|foe| harm(seen, power, foe))
                    .sum();
                (value > 0 && (harmless || !area.cells.contains(&here)))
                    .then_some((value, Action::Use(slot, Some(foe.pos))))
            })
        });
    let by_hand = if gap == 1 { nearest.struck.per_hundred() / 100 } else { 1 };
    let best = options
        .max_by_key(|option| option.0)
        .filter(|option| option.0 > by_hand)
        .map(|option| option.1);
    best.or_else(|| {
        let (slot, _) = with(seen, gives(Status::Poisoned))
            .next()
            .filter(|_| hard && nearest.health > 20 && !nearest.is(Status::Poisoned))?;
        (seen.area(&seen.content.rules.throw, nearest.pos).centre() == nearest.pos)
            .then_some(Action::Throw(slot, nearest.pos))
    })
}

/// About how much health a power takes from a foe, or saves from it.
fn harm(seen: &Observation, power: &Power, foe: &Figure) -> i32 {
    let burns = !seen.content[foe.kind].traits.has(Trait::Fireproof);
    let value = |&effect: &Effect| match effect {
        Effect::Damage(dice) => ((dice.least + dice.most) / 2 - foe.stats.defence).max(1),
        Effect::Scorch(dice) if burns => (dice.least + dice.most) / 2 + 2 * seen.content.rules.burn,
        Effect::Status(Status::Stunned, _) if !foe.is(Status::Stunned) => {
            foe.struck.damage.most + foe.strikes.damage.most
        }
        Effect::Status(Status::Stuck, _) if !foe.is(Status::Stuck) => 3,
        _ => 0,
    };
    // What lands late is worth something only against what is slow to leave.
    let lingers = power.delay == 0 || seen.content[foe.kind].speed < 100 || foe.is(Status::Stuck);
    power.effects.iter().map(value).sum::<i32>().min(foe.health + 3) * i32::from(lingers)
}
