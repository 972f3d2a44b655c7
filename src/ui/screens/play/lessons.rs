//! What each hint says, and when. A lesson whose meaning changes needs a new id, so that those who
//! have had the old one are given it.

use crate::content::{Class, Passage, Terrain, Trait};
use crate::game::{ApparentItem, Awareness, Figure, Lantern, Observation};
use crate::ui::input::{Command, Verb};
use crate::world::Direction::{NorthEast, NorthWest, SouthEast, SouthWest};
use crate::world::distance;

pub(super) struct Lesson {
    /// Its name in the settings.
    pub id: &'static str,
    pub applies: fn(&Observation) -> bool,
    pub text: &'static str,
    pub commands: &'static [Command],
}

const SHUTTER: Command = Command::Verb(Verb::Shutter);
const HOOD: Command = Command::Verb(Verb::Hood);
const SET_DOWN: Command = Command::Verb(Verb::SetDown);
const WORK: Command = Command::Verb(Verb::Work);

/// The most pressing comes first.
pub(super) const LESSONS: &[Lesson] = &[
    Lesson {
        id: "marked",
        applies: |seen| seen.here().marked,
        text: "A blow is about to land on the crossed cells. Step off them.",
        commands: &[],
    },
    Lesson {
        id: "beam",
        applies: |seen| {
            let shoots =
                |it: &Figure| seen.content[it.kind].power.as_ref().is_some_and(|it| it.needs_light);
            can(Verb::Hood, seen)
                && !matches!(seen.lantern, Lantern::Hooded(_))
                && awake_beyond(seen, 1).any(shoots)
        },
        text: "It strikes from afar at what is lit. Hood the lantern: it cannot shoot with the beam in its eyes, and the beam stays on it as you walk.",
        commands: &[HOOD],
    },
    Lesson {
        id: "lured",
        applies: |seen| seen.enemies().any(|it| it.awareness == Awareness::Lured),
        text: "It now sees only what is brightly lit. Keep off the dotted cells round the lantern, and your blow takes it by surprise.",
        commands: &[],
    },
    Lesson {
        id: "throw",
        applies: |seen| {
            can(Verb::Throw, seen) && awake_beyond(seen, 1).filter(|it| it.gullible).count() > 1
        },
        text: "They go for the light, not for you. Throw the lantern past them, and take them by surprise from the dark.",
        commands: &[Command::Verb(Verb::Throw)],
    },
    Lesson {
        id: "attack",
        applies: |seen| {
            seen.enemies()
                .any(|it| it.awareness == Awareness::Hunting && !it.has(Trait::Skirmisher))
        },
        text: "It is coming for you. Walk into it or click it to strike, and point at it for the odds.",
        commands: &[Command::NextTarget, Command::Look, Command::Wait],
    },
    Lesson {
        id: "flare-stuns",
        applies: |seen| {
            let is_near =
                |it: &Figure| distance(it.pos, seen.player.pos) < seen.content.rules.flare.radius;
            can(Verb::Flare, seen)
                && awake_beyond(seen, 0).any(|it| it.has(Trait::Shy) && is_near(it))
        },
        text: "That is a thing of the dark. A flare costs oil, but stuns it and dazzles all else near by.",
        commands: &[Command::Verb(Verb::Flare)],
    },
    Lesson {
        id: "door",
        applies: |seen| {
            seen.enemies().any(|it| it.has(Trait::Beast)) && sees(seen, |it| it.shut.is_some())
        },
        text: "A beast cannot open a door. Shut one from the next cell, and it stops light and sight too.",
        commands: &[WORK],
    },
    Lesson {
        id: "set-down",
        applies: |seen| {
            seen.lantern_at.is_none()
                && can(Verb::SetDown, seen)
                && awake_beyond(seen, 4).any(|it| it.gullible && !it.has(Trait::Skirmisher))
        },
        text: "Set the lantern down and take two steps back. It will come to the light, with its back to you.",
        commands: &[SET_DOWN],
    },
    Lesson {
        id: "take-back",
        applies: |seen| seen.lantern_at.is_some() && is_calm(seen),
        text: "Its cord pulls the lantern back from a throw away. Take it before you go on.",
        commands: &[SET_DOWN],
    },
    Lesson {
        id: "sneak",
        applies: |seen| {
            seen.lantern != Lantern::Shuttered
                && seen.lantern_at.is_none()
                && seen.enemies().any(|it| it.awareness == Awareness::Asleep && !it.has(Trait::Shy))
        },
        text: "It has not noticed you, but your light may wake it from any dotted cell. Shutter the lantern and creep up for a surprise blow.",
        commands: &[SHUTTER],
    },
    Lesson {
        id: "dots",
        applies: |seen| seen.enemies().any(|it| it.awareness == Awareness::Wandering),
        text: "It would notice you on any dotted cell. The less light you show, the fewer those are.",
        commands: &[SHUTTER, Command::Look],
    },
    Lesson {
        id: "mirror",
        applies: |seen| sees(seen, |it| it.mirror.is_some()),
        text: "Aim the beam straight at a mirror to send it round to the lock. Walk into a mirror to turn it.",
        commands: &[HOOD],
    },
    Lesson {
        id: "dark-door",
        applies: |seen| sees(seen, |it| it.passage == Passage::Solid && it.in_dark.is_some()),
        text: "A sunvine or a shade door opens only in the dark. Shutter the lantern, and snuff any flame near it.",
        commands: &[SHUTTER, WORK],
    },
    Lesson {
        id: "bridge",
        applies: |seen| {
            sees(seen, |it| {
                it.follows_light() && it.in_dark.map_or(it, |dark| &seen.content[dark]).deadly
            })
        },
        text: "That bridge is there only in light. Go dark while a monster is on it, and the monster falls.",
        commands: &[SHUTTER],
    },
    Lesson {
        id: "move",
        applies: |seen| seen.turn < 3,
        text: "Find the stairs. The First Flame is far below. Walk with the arrows, or click where you want to go.",
        commands: &[
            Command::Move(NorthWest),
            Command::Move(NorthEast),
            Command::Move(SouthWest),
            Command::Move(SouthEast),
            Command::Explore,
        ],
    },
    Lesson {
        id: "miner",
        applies: |seen| seen.monsters.iter().any(|it| it.has(Trait::Follower)),
        text: "Go to the lost miner, and he follows you. Bring him to the stairs for a reward.",
        commands: &[],
    },
    Lesson {
        id: "flame",
        applies: |seen| sees(seen, |it| it.kindled.or(it.doused).is_some()),
        text: "From the next cell you can kindle a flame for oil, or snuff one. By a lit brazier you heal fast, and things of the dark miss more.",
        commands: &[WORK],
    },
    Lesson {
        id: "shuttered",
        applies: |seen| seen.lantern == Lantern::Shuttered && seen.oil > 0 && is_calm(seen),
        text: "Shuttered, you are hard to notice, but you see little, miss more and do not heal. The oil burns just as fast.",
        commands: &[Command::Verb(Verb::Open)],
    },
    Lesson {
        id: "rest",
        applies: |seen| {
            is_calm(seen) && seen.player.health * 4 <= seen.player.stats.full_health * 3
        },
        text: "You heal only in bright light with no hunter near, and every turn burns oil. It is much quicker by a lit brazier.",
        commands: &[Command::Rest],
    },
    Lesson {
        id: "gear",
        applies: |seen| {
            let fits_bare = |item: ApparentItem| {
                let class = item.class(&seen.content);
                class == Class::Weapon
                    || class.slot().is_some_and(|place| seen.worn[place].is_none())
            };
            is_calm(seen) && seen.held().any(|held| fits_bare(held.1))
        },
        text: "You grow by what you find. Gear does nothing until you put it on.",
        commands: &[Command::Pack, Command::Character],
    },
    Lesson {
        id: "stairs",
        applies: |seen| {
            let stairs = Some(seen.content.rules.terrain.stairs);
            is_calm(seen) && seen.cells.values().iter().any(|cell| cell.terrain == stairs)
        },
        text: "You have found the stairs. Nothing follows you down, but there is no way back: each floor has a shrine with a gift, and oil.",
        commands: &[Command::Stairs, Command::Explore],
    },
];

fn can(verb: Verb, seen: &Observation) -> bool {
    verb.first_choice(seen).is_ok()
}

fn is_calm(seen: &Observation) -> bool {
    seen.enemies().next().is_none()
}

/// The enemies that are awake, and more than `cells` away.
fn awake_beyond(seen: &Observation, cells: i32) -> impl Iterator<Item = &Figure> {
    seen.enemies().filter(move |it| {
        it.awareness != Awareness::Asleep && distance(it.pos, seen.player.pos) > cells
    })
}

/// Whether such terrain is in sight.
fn sees(seen: &Observation, wanted: impl Fn(&Terrain) -> bool) -> bool {
    let in_sight = seen.cells.values().iter().filter(|cell| cell.in_sight);
    in_sight.filter_map(|cell| cell.terrain).any(|terrain| wanted(&seen.content[terrain]))
}
