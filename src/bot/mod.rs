//! Bots that play whole runs from the [`Observation`] alone, to measure what the game rewards.

mod ambush;
mod choice;
mod errands;
mod estimate;
mod fight;
mod memory;
mod novice;
mod pack;
mod player;
mod random;
mod report;
mod shutter;
mod vaults;

use std::collections::BTreeSet;
use std::sync::Arc;

pub use player::Bot;
pub(crate) use report::Report;

use crate::content::{Content, Id, Item, Monster};
use crate::game::{Action, Awareness, Ending, Event, Game, Observation};

/// A way of playing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum PlayStyle {
    /// Any action at all.
    Random,
    /// Explores, attacks and rests, and uses nothing.
    Bump,
    /// Explores with the lantern open, attacks the nearest, rests, and drinks when low.
    Novice,
    /// As `adaptive`, with no verb of light but opening and shuttering.
    Plain,
    /// As `adaptive`, and it also glances and shutters whenever that could pay.
    Strobe,
    /// As `adaptive`, but takes the stairs as soon as it finds them.
    Diver,
    /// As `adaptive`, but the lantern is never shuttered or hooded.
    Bright,
    /// As `adaptive`, but the lantern is always shuttered.
    Dark,
    /// Uses light, items and retreat with care.
    #[default]
    Adaptive,
}

/// How one run went.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Outcome {
    /// Its seed.
    pub seed: u64,
    /// Whether the Flame was brought out.
    pub won: bool,
    /// The last floor.
    pub depth: i32,
    /// How long it took.
    pub turns: u32,
    /// What killed the bot, or `escaped`, or `stalled` if it was stopped for taking too long.
    pub cause: String,
    /// Its score.
    pub score: i32,
    /// Who played.
    pub character: String,
    /// The ids of the gifts that it held at the end.
    pub build: Vec<String>,
    /// How often the lantern was opened, hooded or shuttered.
    pub lantern_changes: u32,
    /// The first floor on which the oil ran out.
    pub dry_floor: Option<i32>,
    /// The turns that began with an enemy awake and in sight.
    pub busy_turns: u32,
    /// The monsters that it saw.
    #[serde(skip)]
    pub met: BTreeSet<Id<Monster>>,
    /// The items that it wore, used, or picked up knowing what they were.
    #[serde(skip)]
    pub found: BTreeSet<Id<Item>>,
}

/// The one character that there is.
const CHARACTER: &str = "miner";
/// A run that has had this many actions, refused ones among them, is stopped.
const MAX_ACTIONS: usize = 30_000;

/// Plays one run to its end, and shows `watch` each action with the game that it led to.
pub fn play(
    content: &Arc<Content>,
    style: PlayStyle,
    seed: u64,
    mut watch: impl FnMut(Action, &Game),
) -> Outcome {
    let (mut game, mut bot) = (Game::new(content, seed), Bot::new(style, seed));
    let mut seen: Observation = game.observe();
    let (mut met, mut found) =
        (BTreeSet::new(), seen.worn.iter().flatten().copied().collect::<BTreeSet<_>>());
    let (mut lantern_changes, mut dry_floor, mut busy_turns) = (0, None, 0);
    for _ in 0..MAX_ACTIONS {
        let action = bot.decide(&seen);
        let Ok(events) = game.apply(action) else { continue };
        watch(action, &game);
        let is_busy = seen.enemies().any(|monster| monster.awareness != Awareness::Asleep);
        busy_turns += u32::from(is_busy && game.turn() > seen.turn);
        lantern_changes += u32::from(matches!(action, Action::Shine(_)));
        seen = game.observe();
        dry_floor = dry_floor.or((seen.oil == 0).then_some(seen.depth));
        met.extend(seen.monsters.iter().map(|monster| monster.kind));
        found.extend(events.into_iter().filter_map(|event| match event {
            Event::Took { item, .. } => item.kind(),
            Event::Used(item) => Some(item),
            _ => None,
        }));
        if seen.ending.is_some() {
            break;
        }
    }
    let cause = match seen.ending {
        Some(Ending::Won) => "escaped",
        Some(Ending::Killed(cause)) => cause.name(content),
        Some(Ending::GaveUp) | None => "stalled",
    };
    Outcome {
        seed,
        won: seen.ending == Some(Ending::Won),
        depth: seen.depth,
        turns: seen.turn,
        cause: cause.into(),
        score: seen.score(),
        character: CHARACTER.into(),
        build: seen.gifts.iter().map(|&gift| content[gift].id.clone()).collect(),
        lantern_changes,
        dry_floor,
        busy_turns,
        met,
        found,
    }
}
