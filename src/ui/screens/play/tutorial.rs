//! Hints that teach the game as it comes up. Each is given once to a player, not once in a run.

use crate::content::{Class, Trait};
use crate::game::{ApparentItem, Awareness, Lantern, Observation};
use crate::ui::context::Context;
use crate::ui::input::{Command, Keymap};
use crate::ui::screens::Request;
use crate::ui::widgets::Hint;
use crate::world::Direction::{NorthEast, NorthWest, SouthEast, SouthWest};

/// A hint that has not been acted on goes away after this many turns.
const MAX_TURNS_SHOWN: u32 = 12;

struct Lesson {
    /// Its name in the settings.
    id: &'static str,
    applies: fn(&Observation) -> bool,
    text: &'static str,
    commands: &'static [Command],
}

const SHUTTER: Command = Command::Shine(Lantern::Shuttered);
const OPEN: Command = Command::Shine(Lantern::Open);
const FLARE: Command = Command::Flare;

/// The most pressing comes first.
const LESSONS: &[Lesson] = &[
    Lesson {
        id: "marked",
        applies: |seen| seen.here().marked,
        text: "A blow is about to land on the crossed cells. Step off them.",
        commands: &[],
    },
    Lesson {
        id: "fight",
        applies: |seen| seen.monsters.iter().any(|it| it.awareness == Awareness::Hunting),
        text: "It is coming for you. Walk into it, or click it, to strike. Point at it to see the odds. In a doorway, only one can reach you at a time.",
        commands: &[Command::Look, Command::Wait],
    },
    Lesson {
        id: "sneak",
        applies: |seen| {
            seen.lantern != Lantern::Shuttered
                && seen
                    .monsters
                    .iter()
                    .any(|it| it.awareness == Awareness::Asleep && !it.has(Trait::Shy))
        },
        text: "It has not noticed you, but your light may wake it from any dotted cell. Shutter the lantern and creep up. Until it is suspicious, your blow always lands, for double harm.",
        commands: &[SHUTTER],
    },
    Lesson {
        id: "dots",
        applies: |seen| seen.monsters.iter().any(|it| it.awareness == Awareness::Wandering),
        text: "It would notice you on any dotted cell. The less light you show, the fewer those are.",
        commands: &[SHUTTER, Command::Look],
    },
    Lesson {
        id: "dark",
        applies: |seen| {
            seen.lantern == Lantern::Shuttered && seen.oil > 0 && seen.monsters.is_empty()
        },
        text: "Shuttered, you burn no oil and are hard to notice. But you do not heal, and in time the gloom sends a hunter. Changing the lantern takes no turn.",
        commands: &[OPEN],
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
        id: "heal",
        applies: |seen| {
            seen.monsters.is_empty() && seen.player.health * 4 <= seen.player.stats.full_health * 3
        },
        text: "You heal only in bright light, and your lantern pays for that in oil. Beside a lit brazier it is free.",
        commands: &[Command::Rest],
    },
    Lesson {
        id: "gear",
        applies: |seen| {
            let fits_bare = |item: ApparentItem| {
                item.class(&seen.content) == Class::Weapon
                    || item
                        .class(&seen.content)
                        .slot()
                        .is_some_and(|place| seen.worn[place].is_none())
            };
            seen.monsters.is_empty() && seen.pack.iter().any(|held| fits_bare(held.0))
        },
        text: "You grow by what you find. Gear does nothing until you put it on.",
        commands: &[Command::Pack],
    },
    Lesson {
        id: "stairs",
        applies: |seen| {
            seen.monsters.is_empty()
                && seen
                    .cells
                    .values()
                    .iter()
                    .filter_map(|cell| cell.landmark(&seen.content))
                    .any(|it| it == seen.content.rules.terrain.stairs)
        },
        text: "You have found the stairs. Nothing follows you down, but there is no way back: each floor has a shrine with a gift, and oil.",
        commands: &[Command::Stairs, Command::Explore],
    },
    Lesson {
        id: "flare",
        applies: |seen| seen.turn > 40 && seen.monsters.is_empty(),
        text: "A flare shows far more, finds secret doors and dazzles things of the dark. It burns oil much faster, and oil is your only clock.",
        commands: &[FLARE, OPEN],
    },
];

#[derive(Default)]
pub(super) struct Tutorial {
    /// The lesson that is showing, and the turn on which it appeared.
    showing: Option<(&'static Lesson, u32)>,
    /// The lessons that have been dismissed since the last update.
    dismissed: Vec<&'static str>,
}

impl Tutorial {
    /// Dismisses a lesson that no longer applies or has been ignored, and chooses the next. Returns
    /// the change of settings that marks dismissed lessons as seen.
    pub fn update(&mut self, seen: &Observation, context: &Context) -> Option<Request> {
        if let Some((lesson, since)) = self.showing
            && (!(lesson.applies)(seen) || seen.turn >= since + MAX_TURNS_SHOWN)
        {
            self.dismiss();
        }
        self.choose(seen, context);
        if self.dismissed.is_empty() {
            return None;
        }
        let ids = self.dismissed.drain(..).map(String::from);
        Some(Request::change_settings(context, |settings| settings.hints_seen.extend(ids)))
    }

    /// Shows the most pressing lesson that applies and has not been seen.
    pub fn choose(&mut self, seen: &Observation, context: &Context) {
        let is_new = |lesson: &Lesson| {
            !self.dismissed.contains(&lesson.id)
                && !context.settings().hints_seen.iter().any(|id| id == lesson.id)
        };
        let next = LESSONS.iter().find(|lesson| is_new(lesson) && (lesson.applies)(seen));
        if next.map(|lesson| lesson.id) != self.showing.map(|(lesson, _)| lesson.id) {
            self.showing = next.map(|lesson| (lesson, seen.turn));
        }
    }

    pub fn dismiss(&mut self) {
        if let Some((lesson, _)) = self.showing.take() {
            self.dismissed.push(lesson.id);
        }
    }

    pub fn advice(&self, keys: &Keymap) -> Option<(&'static str, Vec<Hint>)> {
        let (lesson, _) = self.showing?;
        Some((
            lesson.text,
            lesson.commands.iter().map(|&command| keys.hint(command, command.does())).collect(),
        ))
    }
}
