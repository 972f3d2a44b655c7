//! Finding a way, from nothing but an [`Observation`].

mod routes;

use routes::{known_footing, shortest_way};
pub use routes::{route, route_through};

use super::threat::Threat;
use super::{Action, Awareness, Figure, KnownCell, LightLevel, Observation};
use crate::content::{Class, Id, Monster, Passage, Status, Trait};
use crate::world::flow::Footing;
use crate::world::{Direction, Pos, cells_in, distance};

/// What a cell that has never been seen is taken to be, when no known way will do.
const UNSEEN: Footing = Footing::Open(3);
/// What it adds to the cost of a step to pass next to a sleeper.
const BESIDE_SLEEPER: u8 = 3;

/// What to keep doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Go to the nearest wanted item, or else the nearest unseen place or unused shrine.
    Explore,
    /// The same, but for the shrine.
    Roam,
    /// Go to the stairs, or on the last floor, to the Flame and then the way out.
    Onward,
    /// Go to this cell.
    Cell(Pos),
    /// Wait until healed, by a hearth if one is near enough to be worth the walk.
    Rest,
}

/// Why a journey stops, or will not start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// A monster of this kind could get at the player.
    Threat(Id<Monster>),
    /// One stands on the only way.
    InTheWay(Id<Monster>),
    /// The next step would lift the Flame.
    BesideFlame,
    /// The player is being harmed, or is about to be.
    Harm,
    Explored,
    /// The way on has not been found.
    NotFound,
    NoWay,
    Arrived,
    Rested,
    /// There is too little light to heal by.
    TooDark,
}

/// Plans journeys round the monsters that the player knows of.
pub struct Planner<'a> {
    seen: &'a Observation,
    /// Those in sight, and those that were left behind out of sight, as they were last seen.
    monsters: Vec<&'a Figure>,
    threats: Vec<Threat<'a>>,
}

impl<'a> Planner<'a> {
    /// Without the `remembered` monsters, a way round one would turn back as soon as it was hidden.
    pub fn new(seen: &'a Observation, remembered: impl IntoIterator<Item = &'a Figure>) -> Self {
        let hidden = |old: &&Figure| {
            !seen.cells[old.pos].in_sight && seen.monsters.iter().all(|now| now.id != old.id)
        };
        let monsters: Vec<&Figure> = seen
            .monsters
            .iter()
            .chain(remembered.into_iter().filter(hidden))
            .filter(|it| it.hostile)
            .collect();
        let mut threats: Vec<Threat> =
            monsters.iter().filter_map(|monster| Threat::of(monster, seen)).collect();
        threats.sort_by_key(|threat| threat.monster.awareness != Awareness::Hunting);
        Self { seen, monsters, threats }
    }

    /// The next action towards `goal`. It is never a blow, nor a step past a threat or into known
    /// harm.
    pub fn next_step(&self, goal: Goal) -> Result<Action, Stop> {
        let (seen, player) = (self.seen, &self.seen.player);
        self.check_for_threats(player.pos)?;
        if seen.here().fire
            || seen.here().marked
            || player.is(Status::Burning)
            || player.is(Status::Poisoned)
        {
            return Err(Stop::Harm);
        }
        let path = match goal {
            Goal::Rest if player.health == player.stats.full_health => return Err(Stop::Rested),
            Goal::Rest => match self.way_to_hearth() {
                Some(path) => path,
                None if seen.here().light < LightLevel::Lit => return Err(Stop::TooDark),
                None => return Ok(Action::Wait),
            },
            Goal::Onward if is_onward(seen, seen.here()) => return Err(Stop::Arrived),
            Goal::Onward => {
                let onward = seen.cells.find(|cell| is_onward(seen, cell)).next();
                self.way_to(onward.ok_or(Stop::NotFound)?)?
            }
            Goal::Cell(cell) => self.way_to(cell)?,
            Goal::Explore | Goal::Roam => self.way_to_explore(goal == Goal::Explore)?,
        };
        if seen.monster_at(path[0]).is_none_or(|it| !it.hostile) {
            self.check_for_threats(path[0])?;
        }
        let way = Direction::towards(player.pos, path[0]).ok_or(Stop::NoWay)?;
        match seen.foe_towards(way).or(seen.monster_at(path[0]).filter(|it| it.hostile)) {
            Some(monster) => Err(Stop::InTheWay(monster.kind)),
            None if has_flame(seen, &seen.cells[path[0]]) => Err(Stop::BesideFlame),
            None => Ok(Action::Step(way)),
        }
    }

    /// Names the worst of the monsters in sight that could hurt the player on `pos`.
    fn check_for_threats(&self, pos: Pos) -> Result<(), Stop> {
        let in_sight = |threat: &&Threat| self.seen.monsters.contains(threat.monster);
        match self.threats.iter().filter(in_sight).find(|threat| threat.covers(pos)) {
            Some(threat) => Err(Stop::Threat(threat.monster.kind)),
            None => Ok(()),
        }
    }

    /// The cells of the best safe way to `cell`. What cannot be stood on, such as a brazier, is
    /// reached from beside it, and what has not been seen from the nearest cell that has.
    pub fn way_to(&self, cell: Pos) -> Result<Vec<Pos>, Stop> {
        let seen = self.seen;
        let reach = match seen.passage(cell) {
            Some(Passage::Open) => 0,
            Some(_) => 1,
            None => {
                let ground = seen.cells.positions().filter(|&pos| seen.is_ground(pos));
                ground.map(|pos| pos.manhattan_distance(cell)).min().unwrap_or(0)
            }
        };
        let reaches = |pos: Pos| pos.manhattan_distance(cell) == reach;
        if reaches(seen.player.pos) {
            return Err(if seen.passage(cell).is_some() { Stop::Arrived } else { Stop::NoWay });
        }
        // The next cell is always in sight, so a way through the dark is checked as it is walked.
        let known = |clear| self.search(clear, Footing::Solid, Some(cell), reaches);
        let dark = |clear| {
            seen.is_ground(cell).then(|| self.search(clear, UNSEEN, Some(cell), reaches))?
        };
        [true, false]
            .into_iter()
            .find_map(|clear| known(clear).or_else(|| dark(clear)))
            .ok_or(Stop::NoWay)
    }

    /// The way to a lit hearth, if going there and back is quicker than resting here.
    fn way_to_hearth(&self) -> Option<Vec<Pos>> {
        let (seen, rules) = (self.seen, &self.seen.content.rules);
        let warms = |pos: Pos| {
            Direction::ALL
                .into_iter()
                .any(|way| seen.terrain(pos + way).is_some_and(|it| it.hearth))
        };
        let is_safe =
            |pos: Pos| self.monsters.iter().all(|it| distance(it.pos, pos) > it.stats.sight);
        let path = (!seen.by_hearth)
            .then(|| self.search(true, Footing::Solid, None, |pos| warms(pos) && is_safe(pos)))??;
        let turns = |rate: i32| {
            (seen.player.stats.full_health - seen.player.health) * 100
                / (rate + seen.player.stats.bonus.mending).max(1)
        };
        let is_quicker = 2 * path.len() as i32 + turns(rules.mending + rules.hearth_mending)
            < turns(rules.mending);
        (is_quicker || seen.here().light < LightLevel::Lit).then_some(path)
    }

    /// Items, the lantern and a waiting follower come first, even across the dark. What lies past a monster comes last.
    fn way_to_explore(&self, with_shrine: bool) -> Result<Vec<Pos>, Stop> {
        let seen = self.seen;
        let waits = |pos| {
            seen.monster_at(pos)
                .is_some_and(|it| it.has(Trait::Follower) && it.awareness == Awareness::Asleep)
        };
        let item = |pos: Pos| {
            is_wanted(seen, &seen.cells[pos]) || seen.lantern_at == Some(pos) || waits(pos)
        };
        let place = |pos| is_unexplored(seen, pos) || with_shrine && owes_gift(seen, pos);
        let any_item = seen.cells.positions().any(item);
        let to_item = |unseen| any_item.then(|| self.search(true, unseen, None, item))?;
        to_item(Footing::Solid)
            .or_else(|| to_item(UNSEEN))
            .or_else(|| self.search(true, Footing::Solid, None, place))
            .or_else(|| self.search(false, Footing::Solid, None, place))
            .ok_or(Stop::Explored)
    }

    /// A way that stays `clear` avoids the monsters, and the cells that those who cannot come to
    /// the player can strike. It may still end on the monster at `end`.
    fn search(
        &self,
        clear: bool,
        unseen: Footing,
        end: Option<Pos>,
        wanted: impl Fn(Pos) -> bool,
    ) -> Option<Vec<Pos>> {
        let mut footing = known_footing(self.seen, false, unseen);
        let mut change = |pos: Pos, new: &dyn Fn(u8) -> Footing| {
            if let Some(&Footing::Open(cost)) = footing.get(pos) {
                footing[pos] = new(cost);
            }
        };
        for monster in self.monsters.iter().filter(|it| clear && Some(it.pos) != end) {
            change(monster.pos, &|_| Footing::Gap);
            if monster.awareness == Awareness::Asleep {
                for pos in cells_in(monster.pos - 1, monster.pos + 1) {
                    change(pos, &|cost| Footing::Open(cost.saturating_add(BESIDE_SLEEPER)));
                }
            }
        }
        for threat in self.threats.iter().filter(|it| clear && Some(it.monster.pos) != end) {
            let zone = threat.zone.iter().flat_map(|zone| zone.find(|&struck| struck));
            zone.filter(|&pos| threat.covers(pos)).for_each(|pos| change(pos, &|_| Footing::Gap));
        }
        shortest_way(footing, self.seen.player.pos, wanted)
    }
}

/// A blow at the nearest enemy in reach, or else a step towards the nearest that can be got at.
pub fn attack_nearest(seen: &Observation) -> Option<Direction> {
    let here = seen.player.pos;
    let in_reach = Direction::ALL.into_iter().filter_map(|way| Some((way, seen.foe_towards(way)?)));
    let blow = in_reach.min_by_key(|(_, foe)| {
        (foe.awareness == Awareness::Asleep, distance(foe.pos, here), foe.health)
    });
    let is_next_to_foe = |pos: Pos| {
        let strikes = |foe: &Figure| {
            Direction::towards(pos, foe.pos).is_some_and(|way| {
                pos + way == foe.pos && !way.cuts_corner(pos, |pos| seen.is_solid(pos))
            })
        };
        seen.monster_at(pos).is_none() && seen.enemies().any(strikes)
    };
    blow.map(|blow| blow.0).or_else(|| {
        let across_the_dark =
            || shortest_way(known_footing(seen, false, UNSEEN), here, is_next_to_foe);
        Direction::towards(here, route(seen, false, is_next_to_foe).or_else(across_the_dark)?[0])
    })
}

/// Whether a cell is where the run goes on from.
pub fn is_onward(seen: &Observation, cell: &KnownCell) -> bool {
    let roles = &seen.content.rules.terrain;
    cell.terrain == Some(if seen.flame { roles.way_out } else { roles.stairs })
        || has_flame(seen, cell)
}

/// Whether standing on a cell would show or gain something. The Flame is never taken by accident.
pub fn is_unexplored(seen: &Observation, pos: Pos) -> bool {
    let unseen =
        |way: Direction| seen.cells.get(pos + way).is_some_and(|cell| cell.terrain.is_none());
    is_wanted(seen, &seen.cells[pos]) || Direction::STRAIGHT.into_iter().any(unseen)
}

/// Whether a cell is a shrine whose free gift has not been taken.
pub fn owes_gift(seen: &Observation, pos: Pos) -> bool {
    !seen.gifted && seen.cells[pos].terrain == Some(seen.content.rules.terrain.shrine)
}

fn is_wanted(seen: &Observation, cell: &KnownCell) -> bool {
    cell.wanted && !has_flame(seen, cell)
}

/// Whether the Flame is known to lie on a cell.
pub fn has_flame(seen: &Observation, cell: &KnownCell) -> bool {
    cell.item.is_some_and(|item| item.class(&seen.content) == Class::Flame)
}
