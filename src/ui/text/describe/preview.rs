//! What an action would do to the light, and who would answer, in words.

use super::{Description, deed, light, list, sentence, series};
use crate::content::{Id, Monster};
use crate::game::{Action, Lantern, Observation, Preview, Reaction, Work};
use crate::world::Direction;

/// The words for each way of answering, in the order in which they are told.
const REACTIONS: [(Reaction, &str); 8] = [
    (Reaction::Falls, "takes the bridge from under"),
    (Reaction::Stunned, "stuns"),
    (Reaction::Dazzled, "dazzles"),
    (Reaction::Lured, "lures"),
    (Reaction::Tempted, "once you are two steps away, lures"),
    (Reaction::LosesYou, "hides you from"),
    (Reaction::Notices, "shows you to"),
    (Reaction::Stirs, "may wake"),
];

/// The card for an action: its name and price, and then what would come of it.
pub fn preview(seen: &Observation, action: Action, preview: &Preview) -> Description {
    let price = match preview.oil {
        0 if action.takes_turn() => "one turn".into(),
        0 => "takes no turn".into(),
        oil => format!("{oil} oil"),
    };
    let answers = REACTIONS.into_iter().filter_map(|(reaction, words)| {
        Some(format!("{words} {}", monsters_that(seen, preview, reaction)?))
    });
    let answers = match list(answers) {
        none if none.is_empty() && seen.enemies().next().is_some() => {
            "nothing in sight would answer".into()
        }
        answers => answers,
    };
    let exposure = format!("you would be {}", light(preview.exposure));
    let note = match action {
        Action::Work(way) if would_spread(seen, way) => "The fire could spread to where you stand.",
        Action::Work(way) => seen.terrain(seen.player.pos + way).map_or("", |it| &it.note),
        _ => "",
    };
    Description {
        icon: None,
        title: sentence(&format!("{}: {price}", name(seen, action))),
        text: format!("{}{}{note}", sentence(&answers), sentence(&exposure)),
    }
}

/// The work that the next cell allows, such as `kindle the brazier`.
pub fn work_towards(seen: &Observation, way: Direction) -> Option<String> {
    let (work, _) = seen.work_towards(way)?;
    Some(deed(&seen.content, work, seen.cells[seen.player.pos + way].terrain?))
}

/// Whether the work is to start a fire, beside a player who stands on fuel.
fn would_spread(seen: &Observation, way: Direction) -> bool {
    seen.work_towards(way).is_some_and(|(work, _)| work == Work::Burn)
        && seen.terrain(seen.player.pos).is_some_and(|terrain| terrain.fuel > 0)
}

fn name(seen: &Observation, action: Action) -> String {
    match action {
        Action::Shine(Lantern::Shuttered) => "shutter".into(),
        Action::Shine(Lantern::Open) => "open".into(),
        Action::Shine(Lantern::Hooded(way)) => format!("aim the beam {}", way.name()),
        Action::Flare => "flare".into(),
        Action::SetDown => "set the lantern down".into(),
        Action::TakeLantern => "take the lantern back".into(),
        Action::ThrowLantern(_) => "throw the lantern".into(),
        Action::Work(way) => work_towards(seen, way).unwrap_or_default(),
        _ => String::new(),
    }
}

/// Those that would answer in one way, such as `the kobold and 2 goblins`.
fn monsters_that(seen: &Observation, preview: &Preview, reaction: Reaction) -> Option<String> {
    let mut kinds: Vec<(Id<Monster>, usize)> = Vec::new();
    for monster in seen.enemies().filter(|it| preview.reactions.contains(&(it.id, reaction))) {
        match kinds.iter_mut().find(|(kind, _)| *kind == monster.kind) {
            Some((_, count)) => *count += 1,
            None => kinds.push((monster.kind, 1)),
        }
    }
    let counted = kinds.into_iter().map(|(kind, count)| match &seen.content[kind].name {
        name if count == 1 => format!("the {name}"),
        name => format!("{count} {}", plural(name)),
    });
    series(counted.collect())
}

fn plural(name: &str) -> String {
    match name.strip_suffix("man") {
        Some(stem) => format!("{stem}men"),
        None if ["s", "x", "ch", "sh"].iter().any(|end| name.ends_with(end)) => format!("{name}es"),
        None => format!("{name}s"),
    }
}
