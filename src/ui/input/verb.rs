//! The things that can be done with light: what each costs, whether it can be done, and where it
//! would sensibly be aimed.

use crate::content::Status;
use crate::game::{Action, Figure, Lantern, Observation, Refusal, Work};
use crate::world::Direction::{self, *};
use crate::world::{Pos, distance};

const CLOCKWISE: [Direction; 8] =
    [North, NorthEast, East, SouthEast, South, SouthWest, West, NorthWest];

/// Each has a key, a button and a preview.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    Shutter,
    Open,
    Flare,
    Hood,
    /// Or, if the lantern is on the ground, take it back.
    SetDown,
    Throw,
    Work,
}

impl Verb {
    pub const ALL: [Self; 7] = [
        Self::Shutter,
        Self::Open,
        Self::Flare,
        Self::Hood,
        Self::SetDown,
        Self::Throw,
        Self::Work,
    ];

    /// The oil that its first choice takes.
    pub fn price(self, seen: &Observation) -> i32 {
        match self {
            Self::Flare => seen.content.rules.flare.oil,
            Self::Throw => seen.content.rules.lantern.throw_oil,
            Self::Work => work_at_hand(seen).first().map_or(0, |&(_, _, oil)| oil),
            Self::Shutter | Self::Open | Self::Hood | Self::SetDown => 0,
        }
    }

    /// The action to offer first, or why there is none.
    pub fn first_choice(self, seen: &Observation) -> Result<Action, Refusal> {
        self.check(seen)?;
        let none = if self == Self::Work { Refusal::NoWork } else { Refusal::NoFlight };
        self.choices(seen).first().copied().ok_or(none)
    }

    /// The actions that it may stand for, the likeliest first.
    pub fn choices(self, seen: &Observation) -> Vec<Action> {
        match self {
            Self::Shutter => vec![Action::Shine(Lantern::Shuttered)],
            Self::Open => vec![Action::Shine(Lantern::Open)],
            Self::Flare => vec![Action::Flare],
            Self::Hood => beam_ways(seen).map(|way| Action::Shine(Lantern::Hooded(way))).collect(),
            Self::SetDown if seen.lantern_at.is_some() => vec![Action::TakeLantern],
            Self::SetDown => vec![Action::SetDown],
            Self::Throw => throw_targets(seen).into_iter().map(Action::ThrowLantern).collect(),
            Self::Work => work_at_hand(seen).iter().map(|&(way, ..)| Action::Work(way)).collect(),
        }
    }

    /// The action for a cell that is pointed at, if it is aimed and can be aimed there.
    pub fn aimed_at(self, seen: &Observation, cell: Pos) -> Option<Action> {
        let here = seen.player.pos;
        match self {
            Self::Hood => {
                Direction::nearest(here, cell).map(|way| Action::Shine(Lantern::Hooded(way)))
            }
            Self::Throw if seen.cells.contains(cell) => {
                Some(Action::ThrowLantern(within_throw(seen, cell)))
            }
            Self::Work => Direction::towards(here, cell)
                .filter(|&way| here + way == cell && seen.work_towards(way).is_some())
                .map(Action::Work),
            _ => None,
        }
    }

    fn check(self, seen: &Observation) -> Result<(), Refusal> {
        let carried = seen.lantern_at.is_none();
        Err(match self {
            _ if seen.player.is(Status::Stunned) => Refusal::Stunned,
            Self::Work if seen.oil < self.price(seen) => Refusal::NoOil,
            Self::Work => return Ok(()),
            Self::SetDown if !carried => return Ok(()),
            _ if !carried => Refusal::NoLantern,
            _ if seen.flame && self != Self::Flare => Refusal::Unquenchable,
            Self::Shutter => return Ok(()),
            _ if seen.oil < self.price(seen).max(1) => Refusal::NoOil,
            _ if seen.player.is(Status::Snuffed) && !seen.flame => Refusal::Snuffed,
            _ => return Ok(()),
        })
    }
}

/// The work that the next cells allow, each with its price. What can be paid for comes first, and
/// arson last.
pub fn work_at_hand(seen: &Observation) -> Vec<(Direction, Work, i32)> {
    let towards = |way| seen.work_towards(way).map(|(work, oil)| (way, work, oil));
    let mut works: Vec<_> = Direction::ALL.into_iter().filter_map(towards).collect();
    works.sort_by_key(|&(way, work, oil)| {
        let to_enemy =
            seen.enemies().next().map(|it| it.pos.distance_squared(seen.player.pos + way));
        (oil > seen.oil, work == Work::Burn, to_enemy)
    });
    works
}

/// Every way, clockwise from that of the nearest enemy, of a mirror in line, or of the most room.
fn beam_ways(seen: &Observation) -> impl Iterator<Item = Direction> {
    let here = seen.player.pos;
    let ray = |way: Direction| {
        let cells = (1..=seen.content.rules.lantern.beam).map(move |far| here + way.offset() * far);
        let is_clear = |&pos: &Pos| {
            seen.cells.contains(pos) && seen.terrain(pos).is_none_or(|terrain| !terrain.opaque)
        };
        cells.take_while(is_clear)
    };
    let is_mirror = |pos| seen.terrain(pos).is_some_and(|terrain| terrain.mirror.is_some());
    let to_enemy = seen.enemies().next().and_then(|enemy| Direction::nearest(here, enemy.pos));
    let first = to_enemy
        .or_else(|| Direction::STRAIGHT.into_iter().find(|&way| ray(way).any(is_mirror)))
        .or_else(|| Direction::ALL.into_iter().rev().max_by_key(|&way| ray(way).count()));
    CLOCKWISE.into_iter().cycle().skip_while(move |&way| first.is_some_and(|it| it != way)).take(8)
}

/// The cell past each enemy, those that would follow first, and then the farthest known ground in each
/// direction.
fn throw_targets(seen: &Observation) -> Vec<Pos> {
    let (here, throw) = (seen.player.pos, &seen.content.rules.throw);
    let farthest = |way: Direction| {
        seen.lantern_flight(here + way.offset() * throw.range)
            .into_iter()
            .rfind(|&pos| seen.is_ground(pos))
    };
    let past = |enemy: &Figure| {
        let beyond = Direction::nearest(here, enemy.pos).map(|way| enemy.pos + way);
        within_throw(seen, beyond.filter(|&pos| seen.is_ground(pos)).unwrap_or(enemy.pos))
    };
    let mut enemies: Vec<&Figure> = seen.enemies().collect();
    enemies.sort_by_key(|enemy| !enemy.gullible);
    let mut places: Vec<Pos> = Direction::ALL.into_iter().filter_map(farthest).collect();
    places.sort_by_key(|&pos| -distance(pos, here));
    let mut targets = Vec::new();
    for target in enemies.into_iter().map(past).chain(places) {
        if !targets.contains(&target) {
            targets.push(target);
        }
    }
    targets
}

/// `cell`, or if that is too far, the last cell in range on the way to it.
fn within_throw(seen: &Observation, cell: Pos) -> Pos {
    let (here, range) = (seen.player.pos, seen.content.rules.throw.range);
    match distance(here, cell) {
        far if far <= range => cell,
        far => here + ((cell - here) * range * 2 + (cell - here).signum() * far) / (2 * far),
    }
}
