//! What an action would do to the light, and who would answer, from nothing but an [`Observation`].

use super::lantern::LanternLight;
use super::light::{Lighting, glow_of_cell, glows_of_creature};
use super::rules::ground::would_fall;
use super::rules::lantern::{BEAM_DAZZLES_FROM, flare_glow, flight};
use super::stealth::{Exposure, Watcher, outshines};
use super::{Action, ActorId, Awareness, Figure, Lantern, LightLevel, Observation, Work};
use crate::content::{Status, Terrain, Trait};
use crate::world::{Grid, Pos, distance, fov};

/// What the player can foresee of an action.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Preview {
    /// The light that each cell would have. What has never been seen is taken to be open.
    pub light: Grid<LightLevel>,
    /// The light by which monsters would see the player this turn.
    pub exposure: LightLevel,
    /// The cells that the beam would fall on.
    pub beam: Vec<Pos>,
    /// Where the lantern would be, if it would not be carried.
    pub lantern_at: Option<Pos>,
    /// How the monsters in sight would answer, if they would.
    pub reactions: Vec<(ActorId, Reaction)>,
    /// The oil that it would take.
    pub oil: i32,
}

/// How a monster would answer a change of light.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reaction {
    /// It would notice the player.
    Notices,
    /// It is asleep, and would wake or have a chance to.
    Stirs,
    /// It is hunting, and would lose sight of the player.
    LosesYou,
    /// It would make for the lantern.
    Lured,
    /// It would make for the lantern once the player had left its bright light.
    Tempted,
    /// It would be dazzled.
    Dazzled,
    /// It would be stunned.
    Stunned,
    /// The bridge under it would go.
    Falls,
}

/// The lantern and the floor as an action would leave them.
#[derive(Clone, Copy)]
struct Outlook<'a> {
    seen: &'a Observation,
    lantern: LanternLight,
    /// A cell that has been worked on, with its terrain and whether it burns.
    worked: Option<(Pos, &'a Terrain, bool)>,
    flare: bool,
    /// Whether the lantern in hand has been opened this turn.
    sudden: bool,
}

impl Observation {
    /// The cells that a thrown lantern is expected to fly through.
    pub fn lantern_flight(&self, target: Pos) -> Vec<Pos> {
        flight(&self.content, self.player.pos, target, |pos| self.stops_missiles(pos))
    }

    /// `None` for an action that leaves the light alone, or that cannot be done.
    pub fn preview(&self, action: Action) -> Option<Preview> {
        let (rules, here) = (&self.content.rules, self.player.pos);
        let lantern = self.lantern_light();
        let now = Outlook { seen: self, lantern, worked: None, flare: false, sudden: self.glanced };
        let placed = |pos, setting, carried| {
            let opens = action == Action::Shine(Lantern::Open) && self.lantern != Lantern::Open;
            Outlook {
                lantern: LanternLight { pos, setting, carried, ..lantern },
                sudden: carried && (self.glanced || opens),
                ..now
            }
        };
        let (then, oil) = match action {
            Action::Work(way) => {
                let ((work, oil), terrain) = (self.work_towards(way)?, self.terrain(here + way)?);
                let result = work.result(terrain).map_or(terrain, |result| &self.content[result]);
                (Outlook { worked: Some((here + way, result, work == Work::Burn)), ..now }, oil)
            }
            Action::TakeLantern if self.is_lantern_in_reach() => {
                (placed(here, self.lantern, true), 0)
            }
            _ if !lantern.carried => return None,
            Action::Flare => (Outlook { flare: true, ..now }, rules.flare.oil),
            _ if self.flame => return None,
            Action::Shine(setting) => (placed(here, setting, true), 0),
            Action::SetDown if self.lantern == Lantern::Shuttered => {
                (placed(here, Lantern::Open, false), 0)
            }
            Action::SetDown => (placed(here, self.lantern, false), 0),
            Action::ThrowLantern(target) if distance(target, here) <= rules.throw.range => {
                let may_hold = |&pos: &Pos| self.terrain(pos).is_none() || self.is_ground(pos);
                let pos = self.lantern_flight(target).into_iter().rfind(may_hold)?;
                (placed(pos, Lantern::Open, false), rules.lantern.throw_oil)
            }
            _ => return None,
        };
        let (before, after) = (now.lighting(), then.lighting());
        // Light whose source is out of sight is taken to stay as it is.
        let light = Grid::from_fn(self.cells.size(), |pos| {
            let unexplained =
                Some(self.cells[pos].ambient).filter(|&ambient| ambient > before.at(pos).ambient);
            after.level(pos).max(unexplained.unwrap_or_default())
        });
        let beam: Vec<Pos> =
            light.positions().filter(|&pos| after.at(pos).beam.is_some()).collect();
        // A lantern that has been opened this turn gives its bearer away until the turn is over.
        let exposure = if then.sudden { LightLevel::Lit } else { light[here] };
        let reaction = |monster: &Figure| {
            let ground = self
                .terrain(monster.pos)
                .and_then(|terrain| terrain.in_dark)
                .filter(|_| light[monster.pos] == LightLevel::Dark);
            let falls = ground.is_some_and(|ground| {
                would_fall(&self.content, monster.kind, monster.stats.traits, ground)
            });
            let reaction = if falls {
                Reaction::Falls
            } else {
                then.reaction(monster, exposure, beam.contains(&monster.pos))?
            };
            Some((monster.id, reaction))
        };
        let reactions = self.enemies().filter_map(reaction).collect();
        let lantern_at = (!then.lantern.carried).then_some(then.lantern.pos);
        Some(Preview { exposure, light, beam, lantern_at, reactions, oil })
    }
}

impl<'a> Outlook<'a> {
    /// A cell's terrain, and whether it burns.
    fn cell(self, pos: Pos) -> Option<(&'a Terrain, bool)> {
        match self.worked {
            Some((worked, terrain, burns)) if worked == pos => Some((terrain, burns)),
            _ => Some((self.seen.terrain(pos)?, self.seen.cells[pos].fire)),
        }
    }

    fn stops_light(self, pos: Pos) -> bool {
        match self.worked {
            Some((worked, terrain, _)) if worked == pos => terrain.opaque,
            _ => self.seen.stops_light(pos),
        }
    }

    fn lighting(self) -> Lighting {
        let (seen, opaque) = (self.seen, |pos| self.stops_light(pos));
        let mut lighting = Lighting::dark(seen.cells.size());
        for pos in seen.cells.positions() {
            if let Some(glow) =
                self.cell(pos).and_then(|(terrain, burns)| glow_of_cell(terrain, burns))
            {
                lighting.add(pos, glow, opaque);
            }
        }
        for figure in seen.monsters.iter().chain([&seen.player]) {
            for glow in
                glows_of_creature(&seen.content[figure.kind], self.lantern.setting, |status| {
                    figure.is(status)
                })
            {
                lighting.add(figure.pos, glow, opaque);
            }
        }
        if self.flare {
            lighting.add(seen.player.pos, flare_glow(&seen.content), opaque);
        }
        lighting.add_lantern(&seen.content, self.lantern, opaque, |pos| Some(self.cell(pos)?.0));
        lighting
    }

    fn reaction(self, monster: &Figure, light: LightLevel, in_beam: bool) -> Option<Reaction> {
        let (seen, watcher) = (self.seen, Watcher::of(monster));
        let (here, flare) = (seen.player.pos, &seen.content.rules.flare);
        let has_line = |to| fov::has_line(monster.pos, to, |pos| self.stops_light(pos));
        let (asleep, sighted) =
            (monster.awareness == Awareness::Asleep, !monster.has(Trait::Blind));
        let flared = |radius| self.flare && sighted && fov::within(monster.pos - here, radius);
        let shows_flame =
            self.sudden || self.lantern.carried && self.lantern.setting != Lantern::Shuttered;
        let sees_you = has_line(here)
            && watcher.sees(
                &Exposure { sudden: self.sudden, ..seen.exposure_in(light, shows_flame) },
                monster.pos - here,
            );
        let sees_lure = monster.gullible
            && self
                .lantern
                .lure()
                .is_some_and(|lure| has_line(lure) && watcher.sees_lure(lure - monster.pos));
        Some(match monster.awareness {
            _ if flared(flare.radius)
                && monster.has(Trait::Shy)
                && !monster.is(Status::Dazzled) =>
            {
                Reaction::Stunned
            }
            _ if flared(flare.radius) => Reaction::Dazzled,
            _ if asleep => {
                return (sees_you || sees_lure || flared(flare.glare)).then_some(Reaction::Stirs);
            }
            _ if in_beam && sighted && distance(monster.pos, here) >= BEAM_DAZZLES_FROM => {
                Reaction::Dazzled
            }
            Awareness::Fleeing => return None,
            _ if sees_lure && outshines(light, distance(monster.pos, here)) => Reaction::Lured,
            _ if sees_lure && self.lantern.pos == here && distance(monster.pos, here) > 1 => {
                Reaction::Tempted
            }
            Awareness::Hunting if sees_you => return None,
            _ if sees_you => Reaction::Notices,
            _ if sees_lure => Reaction::Lured,
            Awareness::Hunting if sighted => Reaction::LosesYou,
            _ => return None,
        })
    }
}
