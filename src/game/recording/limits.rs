//! The bounds on a recorded observation. They hold under any rules, and within them the interface
//! neither looks outside the grid nor overflows a sum.

use glam::IVec2;

use crate::content::Dice;
use crate::game::floor::MOST_THINGS;
use crate::game::hero::MOST_OF_ANYTHING;
use crate::game::snapshot::MOST_TURNS;
use crate::game::{Creature, Event, Figure, Observation, Odds, Stats};
use crate::world::Pos;

pub(super) const MAX_SIDE: i32 = 256;
const MOST_DEPTH: i32 = 1000;
const MOST_EVENTS: usize = 4000;
const MOST_STATUSES: usize = 100;
/// The largest of a creature's numbers, and of its bonuses.
const MOST_STAT: i32 = 100_000;
const MOST_BONUS: i32 = 1000;
/// The farthest that anything sees or spreads.
const MOST_RADIUS: i32 = 30;

/// The first part that breaks what the interface takes for granted.
pub(super) fn impossible_part(seen: &Observation, events: &[Event]) -> Option<&'static str> {
    let size = seen.cells.size();
    let offered = seen.offer.as_ref().map_or(0, |offer| offer.gifts.len());
    let price = seen.offer.as_ref().map_or(0, |offer| offer.price);
    let lists = [seen.monsters.len(), seen.pack.len(), seen.gifts.len(), offered];
    // Some of what happens on the stairs happens on the floor above, which may be larger.
    let descended = events.iter().any(|event| matches!(event, Event::Descended(_)));
    let event_size = if descended { IVec2::splat(MAX_SIDE) } else { size };
    let checks = [
        ("turn", seen.turn < MOST_TURNS),
        ("depth", is_depth(seen.depth)),
        ("number of things", lists.iter().all(|&count| count <= MOST_THINGS)),
        ("creatures", seen.monsters.iter().chain([&seen.player]).all(|it| is_figure(it, size))),
        ("lantern", seen.lantern_at.is_none_or(|pos| is_inside(pos, size))),
        ("supplies", [seen.oil, seen.burn, seen.gold, price].into_iter().all(is_amount)),
        ("gloom", is_amount(seen.gloom)),
        ("stacks", seen.pack.iter().all(|&(_, count)| is_amount(count))),
        ("number of events", events.len() <= MOST_EVENTS),
        ("events", events.iter().all(|&event| is_event(event, event_size))),
    ];
    checks.into_iter().find(|check| !check.1).map(|check| check.0)
}

fn is_inside(pos: Pos, size: IVec2) -> bool {
    pos.clamp(Pos::ZERO, size - 1) == pos
}

fn is_depth(depth: i32) -> bool {
    (1..=MOST_DEPTH).contains(&depth)
}

fn is_amount(amount: i32) -> bool {
    (0..=MOST_OF_ANYTHING).contains(&amount)
}

fn is_radius(radius: i32) -> bool {
    (0..=MOST_RADIUS).contains(&radius)
}

fn is_figure(figure: &Figure, size: IVec2) -> bool {
    let Stats { full_health, damage, defence, speed, sight, traits: _, bonus } = figure.stats;
    let is_stat = |number: i32| (-MOST_STAT..=MOST_STAT).contains(&number);
    let is_dice = |Dice { least, most }| is_stat(least) && is_stat(most) && least <= most;
    let is_odds = |Odds { percent, damage }| (0..=100).contains(&percent) && is_dice(damage);
    is_inside(figure.pos, size)
        && is_amount(figure.health)
        && figure.statuses.len() <= MOST_STATUSES
        && [full_health, speed].iter().all(|number| (1..=MOST_STAT).contains(number))
        && is_dice(damage)
        && is_stat(defence)
        && is_radius(sight)
        && bonus.numbers().all(|(number, _)| (-MOST_BONUS..=MOST_BONUS).contains(&number))
        && is_odds(figure.struck)
        && is_odds(figure.strikes)
}

fn is_event(event: Event, size: IVec2) -> bool {
    let inside = |pos| is_inside(pos, size);
    let placed = |creature: Creature| inside(creature.pos);
    match event {
        Event::Hurt { victim: creature, damage: amount, cause: _, attacker: _ }
        | Event::Healed { creature, amount } => placed(creature) && is_amount(amount),
        Event::Swung { attacker, target }
        | Event::Missed { attacker, target }
        | Event::Noticed { monster: attacker, target } => placed(attacker) && placed(target),
        Event::Died { creature }
        | Event::Afflicted { creature, status: _ }
        | Event::Spotted { monster: creature }
        | Event::Menaced { monster: creature, from: _ }
        | Event::Burst { monster: creature }
        | Event::Lured { monster: creature }
        | Event::Fell { monster: creature, into: _ }
        | Event::Joined { follower: creature }
        | Event::Rescued { follower: creature } => placed(creature),
        Event::Flew { cause: _, from, to, radius } => {
            inside(from) && inside(to) && is_radius(radius)
        }
        Event::Flared { pos, radius } => inside(pos) && is_radius(radius),
        Event::LanternLeft { from, to } => inside(from) && inside(to),
        Event::Worked { work: _, terrain: _, oil: amount }
        | Event::LanternLost { oil: amount }
        | Event::Took { item: _, count: amount }
        | Event::Drained(amount) => is_amount(amount),
        Event::Descended(floor) => is_depth(floor.depth),
        Event::Invoked { cause: _, user: _ }
        | Event::Sneaked
        | Event::BadlyHurt
        | Event::Struggled(_)
        | Event::Found(_)
        | Event::GateOpened
        | Event::LanternTaken
        | Event::TookOff(_)
        | Event::Underfoot(_)
        | Event::Used(_)
        | Event::Wore(_)
        | Event::Dropped(_)
        | Event::Gifted(_)
        | Event::OilLow
        | Event::OilOut
        | Event::Hunted
        | Event::Mapped
        | Event::Escaped => true,
    }
}
