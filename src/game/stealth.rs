//! From how far a creature is noticed. The rules ask with the truth, and the interface with what is
//! known.

use glam::IVec2;

use super::{Awareness, Lantern, LightLevel, Observation, Stats};
use crate::content::{Status, Trait};
use crate::world::{Grid, fov};

/// How much farther a flare is seen than an open lantern.
const FLARE_REACH: i32 = 3;

/// What decides how plainly a creature shows.
pub(super) struct Exposure {
    pub light: LightLevel,
    /// A creature with no lantern counts as having a shuttered one.
    pub lantern: Lantern,
    pub shadowed: bool,
    pub stealth: i32,
}

/// What decides how well a creature sees.
pub(super) struct Watcher {
    pub stats: Stats,
    pub awareness: Awareness,
    pub night_eyed: bool,
}

impl Watcher {
    /// Whether, with a clear line of sight, it makes out a creature at `offset`.
    pub fn sees(&self, other: &Exposure, offset: IVec2) -> bool {
        let (has, sight) = (|wanted| self.stats.traits.has(wanted), self.stats.sight);
        let alert = matches!(self.awareness, Awareness::Hunting | Awareness::Fleeing);
        let range = match other.light {
            _ if has(Trait::LightSeeker) && other.lantern == Lantern::Shuttered => return false,
            _ if has(Trait::Blind) => return alert && offset.abs().max_element() == 1,
            LightLevel::Lit if other.lantern == Lantern::Flaring => sight + FLARE_REACH,
            LightLevel::Lit => sight,
            _ if self.night_eyed && !other.shadowed => sight,
            LightLevel::Dark if other.shadowed || !has(Trait::Shy) => 1,
            LightLevel::Dim | LightLevel::Dark => sight / 2,
        };
        fov::within(offset, if alert { range * 2 } else { (range - other.stealth).max(1) })
    }
}

impl Observation {
    /// The known cells from which the player, with the lantern as it is, would be noticed by a
    /// monster in sight that is not yet hunting. A sleeper then has a chance of waking each turn.
    pub fn watched(&self) -> Grid<bool> {
        let mut watched = self.cells.map(|_| false);
        let (shadowed, stealth) =
            (self.player.is(Status::Shadowed), self.player.stats.bonus.stealth);
        for monster in self.monsters.iter().filter(|monster| monster.hostile) {
            if matches!(monster.awareness, Awareness::Hunting | Awareness::Fleeing) {
                continue;
            }
            let watcher = Watcher {
                stats: monster.stats,
                awareness: monster.awareness,
                night_eyed: monster.is(Status::NightEyed),
            };
            let reach = monster.stats.sight + FLARE_REACH - stealth.min(0);
            // What has never been seen is taken to be open, so that the map errs towards warning.
            fov::cast(
                monster.pos,
                reach,
                |pos| self.stops_light(pos),
                |pos| {
                    if !self.is_ground(pos) {
                        return;
                    }
                    let light = match self.lantern {
                        _ if shadowed && !self.flame => LightLevel::Dark,
                        Lantern::Shuttered if self.player.is(Status::Marked) => LightLevel::Lit,
                        Lantern::Shuttered => self.cells[pos].light,
                        Lantern::Open | Lantern::Flaring => LightLevel::Lit,
                    };
                    let player = Exposure { light, lantern: self.lantern, shadowed, stealth };
                    watched[pos] |= watcher.sees(&player, monster.pos - pos);
                },
            );
        }
        watched
    }
}
