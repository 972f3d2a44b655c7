//! From how far a creature or the lantern is noticed. The rules ask with the truth, and the interface
//! with what is known.

use glam::IVec2;

use super::{Awareness, Figure, Lantern, LightLevel, Observation, Stats};
use crate::content::{Status, Trait};
use crate::world::{Grid, fov};

/// What decides how plainly a creature shows.
pub(super) struct Exposure {
    pub light: LightLevel,
    /// Whether it carries a lantern that is not shuttered.
    pub shows_flame: bool,
    /// Whether that has been opened this turn. A sudden light is noticed from twice as far.
    pub sudden: bool,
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
    pub fn of(figure: &Figure) -> Self {
        Self {
            stats: figure.stats,
            awareness: figure.awareness,
            night_eyed: figure.is(Status::NightEyed),
        }
    }

    fn sight(&self) -> i32 {
        if self.awareness == Awareness::Asleep { self.stats.sight / 2 } else { self.stats.sight }
    }

    /// Whether, with a clear line of sight, it makes out a creature at `offset`.
    pub fn sees(&self, other: &Exposure, offset: IVec2) -> bool {
        let (has, sight) = (|wanted| self.stats.traits.has(wanted), self.sight());
        let alert = matches!(self.awareness, Awareness::Hunting | Awareness::Fleeing);
        let range = match other.light {
            _ if has(Trait::LightSeeker) && !other.shows_flame => return false,
            _ if has(Trait::Blind) => return alert && offset.abs().max_element() == 1,
            LightLevel::Lit => sight,
            _ if self.awareness == Awareness::Lured => return false,
            _ if self.night_eyed && !other.shadowed => sight,
            LightLevel::Dark if other.shadowed || !has(Trait::Shy) => 1,
            LightLevel::Dim | LightLevel::Dark => sight / 2,
        };
        let is_at_heel = alert && offset.abs().max_element() <= 2;
        is_at_heel
            || fov::within(
                offset,
                if alert || other.sudden { range * 2 } else { (range - other.stealth).max(1) },
            )
    }

    /// Whether, with a clear line of sight, it makes out an open lantern on the ground at `offset`.
    pub fn sees_lure(&self, offset: IVec2) -> bool {
        fov::within(
            offset,
            if matches!(self.awareness, Awareness::Asleep | Awareness::Wandering) {
                self.sight()
            } else {
                self.sight() * 2
            },
        )
    }
}

/// Whether a lure takes a monster's eye from an enemy that stands in `light`, `gap` cells away.
pub(super) fn outshines(light: LightLevel, gap: i32) -> bool {
    light < LightLevel::Lit && gap > 1
}

impl Observation {
    /// How the player shows in `light`.
    pub(super) fn exposure_in(&self, light: LightLevel, shows_flame: bool) -> Exposure {
        let shadowed = self.player.is(Status::Shadowed);
        let light = if shadowed && !self.flame { LightLevel::Dark } else { light };
        Exposure {
            light,
            shows_flame,
            sudden: false,
            shadowed,
            stealth: self.player.stats.bonus.stealth,
        }
    }

    /// The known cells from which the player, with the lantern as it is, would be noticed by a
    /// monster in sight that is not yet hunting. A sleeper then has a chance of waking each turn.
    pub fn watched(&self) -> Grid<bool> {
        let mut watched = self.cells.map(|_| false);
        let carried = self.lantern_at.is_none();
        let own_light = match self.lantern {
            _ if self.player.is(Status::Marked) => LightLevel::Lit,
            Lantern::Open if carried => LightLevel::Lit,
            Lantern::Hooded(_) if carried => LightLevel::Dim,
            _ => LightLevel::Dark,
        };
        for monster in self.enemies() {
            if matches!(monster.awareness, Awareness::Hunting | Awareness::Fleeing) {
                continue;
            }
            let watcher = Watcher::of(monster);
            let reach = monster.stats.sight - self.player.stats.bonus.stealth.min(0);
            // What has never been seen is taken to be open, so that the map errs towards warning.
            fov::cast(
                monster.pos,
                reach,
                |pos| self.stops_light(pos),
                |pos| {
                    if self.is_ground(pos) {
                        let cell = &self.cells[pos];
                        let light = own_light.max(if carried { cell.ambient } else { cell.light });
                        let player =
                            self.exposure_in(light, carried && self.lantern != Lantern::Shuttered);
                        watched[pos] |= watcher.sees(&player, monster.pos - pos);
                    }
                },
            );
        }
        watched
    }
}
