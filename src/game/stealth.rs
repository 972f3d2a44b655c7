//! From how far the player is noticed. The rules ask with the truth, and the interface with what is
//! known.

use glam::IVec2;

use super::content::{Monster, Passage, Status, Trait};
use super::{Awareness, Lantern, Light, Observation};
use crate::world::{Grid, Pos, fov};

/// How much farther a flare is seen than an open lantern.
const FLARE_REACH: i32 = 3;

/// What decides how plainly the player shows.
pub(super) struct Quarry {
    pub light: Light,
    pub lantern: Lantern,
    pub shadowed: bool,
    pub stealth: i32,
}

impl Quarry {
    /// Whether a monster with a clear line of sight makes the player out across `offset`.
    pub fn is_seen(
        &self,
        kind: &Monster,
        awareness: Awareness,
        night_eyed: bool,
        offset: IVec2,
    ) -> bool {
        let (born, sight) = (|wanted| kind.traits.has(wanted), kind.sight);
        let alert = matches!(awareness, Awareness::Hunting | Awareness::Fleeing);
        let range = match self.light {
            _ if born(Trait::LightSeeker) && self.lantern == Lantern::Shuttered => return false,
            _ if born(Trait::Blind) => return alert && offset.abs().max_element() == 1,
            Light::Lit if self.lantern == Lantern::Flaring => sight + FLARE_REACH,
            Light::Lit => sight,
            _ if night_eyed && !self.shadowed => sight,
            Light::Dark if self.shadowed || !born(Trait::Shy) => 1,
            Light::Dim | Light::Dark => sight / 2,
        };
        fov::within(offset, if alert { range * 2 } else { (range - self.stealth).max(1) })
    }
}

impl Observation {
    /// The known cells from which the player, with the lantern as it is, would be noticed by a
    /// monster in sight that is not yet hunting. A sleeper then has a chance of waking each turn.
    pub fn watched(&self) -> Grid<bool> {
        let mut watched = self.cells.map(|_| false);
        let known = |pos: Pos| self.cells.get(pos).and_then(|cell| Some((cell, cell.terrain?)));
        // What has never been seen is taken to be open, so that the map errs towards warning.
        let opaque = |pos| {
            self.cells
                .get(pos)
                .is_none_or(|cell| cell.smoke || cell.terrain.is_some_and(|it| it.opaque))
        };
        let shadowed = self.player.is(Status::Shadowed);
        for monster in &self.monsters {
            if matches!(monster.awareness, Awareness::Hunting | Awareness::Fleeing) {
                continue;
            }
            fov::cast(
                monster.pos,
                monster.kind.sight + FLARE_REACH - self.bonus.stealth.min(0),
                opaque,
                |pos| {
                    let Some((cell, terrain)) = known(pos) else { return };
                    let light = match self.lantern {
                        _ if shadowed && !self.flame => Light::Dark,
                        Lantern::Shuttered if self.player.is(Status::Marked) => Light::Lit,
                        Lantern::Shuttered => cell.light,
                        Lantern::Open | Lantern::Flaring => Light::Lit,
                    };
                    let quarry = Quarry {
                        light,
                        lantern: self.lantern,
                        shadowed,
                        stealth: self.bonus.stealth,
                    };
                    watched[pos] |= terrain.passage == Passage::Open
                        && quarry.is_seen(
                            &monster.kind,
                            monster.awareness,
                            monster.is(Status::NightEyed),
                            monster.pos - pos,
                        );
                },
            );
        }
        watched
    }
}
