//! How monsters come to know of the player, by light and by noise, and how they forget.

use crate::game::content::{RULES, Status, Trait};
use crate::game::stealth::Quarry;
use crate::game::{Awareness, Event, Game, Light, PLAYER};
use crate::world::flow::Flow;
use crate::world::{Pos, distance};

/// How much farther the blind hear.
const KEEN_EARS: i32 = 4;
/// How far a pack calls to its kin.
const PACK_CALL: i32 = 8;

impl Game {
    /// Whether a monster can make out the player where they both stand.
    pub(in crate::game) fn perceives(&self, index: usize) -> bool {
        let monster = &self.actors[index];
        self.senses.in_line(monster.pos) && {
            let (lantern, stealth) = (self.lantern(), self.kit.bonus().stealth);
            let shadowed = self.player().is(Status::Shadowed);
            let quarry = Quarry { light: self.exposure(), lantern, shadowed, stealth };
            quarry.is_seen(
                &monster.kind,
                monster.awareness,
                monster.is(Status::NightEyed),
                monster.pos - self.player().pos,
            )
        }
    }

    /// Moves a monster's awareness on by one turn. It always passes through suspicion first.
    pub(super) fn notice(&mut self, index: usize) {
        let (perceives, lit, chased) =
            (self.perceives(index), self.exposure() == Light::Lit, self.kit.flame);
        let monster = &mut self.actors[index];
        let tireless = chased || monster.born(Trait::Relentless);
        let scared = monster.is(Status::Afraid)
            || monster.born(Trait::Timid) && monster.health * 2 <= monster.kind.health;
        if perceives || tireless {
            monster.patience = RULES.patience;
        } else {
            monster.patience -= if monster.born(Trait::LightSeeker) { RULES.patience } else { 1 }
                .min(monster.patience);
        }
        let waking = if lit { RULES.wake_percent.light } else { RULES.wake_percent.dark };
        monster.awareness = match monster.awareness {
            Awareness::Asleep if perceives && self.rng.chance(waking) => Awareness::Suspicious,
            Awareness::Asleep => Awareness::Asleep,
            _ if scared && monster.patience > 0 => Awareness::Fleeing,
            Awareness::Fleeing if monster.patience > 0 => Awareness::Hunting,
            Awareness::Fleeing => Awareness::Wandering,
            Awareness::Wandering if perceives => {
                monster.path.clear();
                Awareness::Suspicious
            }
            Awareness::Suspicious if perceives => return self.provoke(index),
            Awareness::Hunting if monster.patience == 0 => Awareness::Suspicious,
            Awareness::Suspicious if monster.path.is_empty() && monster.patience == 0 => {
                Awareness::Wandering
            }
            unchanged => unchanged,
        };
    }

    /// Sets a monster hunting, and its pack with it.
    pub(in crate::game) fn provoke(&mut self, index: usize) {
        let monster = &mut self.actors[index];
        monster.patience = RULES.patience;
        if index == PLAYER || matches!(monster.awareness, Awareness::Hunting | Awareness::Fleeing) {
            return;
        }
        monster.awareness = Awareness::Hunting;
        let (kind, pos) = (monster.kind, monster.pos);
        self.witness(index, Event::Noticed(kind));
        for other in self.monsters() {
            if kind.traits.has(Trait::Pack)
                && self.actors[other].kind == kind
                && distance(self.actors[other].pos, pos) <= PACK_CALL
            {
                self.provoke(other);
            }
        }
    }

    /// Makes every hunter lose the player's trail.
    pub(in crate::game) fn shake_off(&mut self) {
        for monster in self.actors[PLAYER + 1..]
            .iter_mut()
            .filter(|monster| monster.awareness == Awareness::Hunting)
        {
            (monster.awareness, monster.patience) = (Awareness::Wandering, 0);
            monster.path.clear();
        }
    }

    /// A sound that carries `reach` steps, round corners. Those who hear it come to look. Only the
    /// blind hear a footfall, whose reach is 1.
    pub(in crate::game) fn noise(&mut self, source: Pos, reach: i32) {
        let earshot = |blind: bool| {
            if blind {
                (reach * KEEN_EARS).min(reach + 8)
            } else if reach > 1 {
                reach
            } else {
                0
            }
        };
        let mut hearers = self.monsters();
        hearers.retain(|&index| {
            distance(self.actors[index].pos, source)
                <= earshot(self.actors[index].born(Trait::Blind))
        });
        let Some(farthest) =
            hearers.iter().map(|&index| earshot(self.actors[index].born(Trait::Blind))).max()
        else {
            return;
        };
        let flow =
            Flow::towards_until(self.floor.footing().clone(), [source], |_, cost| cost > farthest);
        let from_player = distance(source, self.player().pos) <= 1;
        for index in hearers {
            let monster = &mut self.actors[index];
            let blind = monster.born(Trait::Blind);
            let heard =
                flow.cost(monster.pos).is_some_and(|cost| (1..=earshot(blind)).contains(&cost));
            let stirs = match monster.awareness {
                Awareness::Asleep => {
                    heard
                        && (reach >= RULES.loud_noise || self.rng.chance(RULES.wake_percent.noise))
                }
                Awareness::Wandering | Awareness::Suspicious => heard,
                Awareness::Hunting => heard && blind,
                Awareness::Fleeing => false,
            };
            if stirs
                && blind
                && from_player
                && monster.awareness != Awareness::Asleep
                && monster.awareness != Awareness::Wandering
            {
                self.provoke(index);
            } else if stirs {
                (monster.awareness, monster.patience) = (Awareness::Suspicious, 1);
                monster.path = flow.path(monster.pos).collect();
                monster.path.reverse();
            }
        }
    }
}
