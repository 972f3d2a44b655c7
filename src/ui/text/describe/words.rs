//! The phrases for states, bonuses and effects.

use crate::content::{
    Aim, Bonus, Class, Content, Effect, Id, Power, Status, Terrain, Trait, Traits, with_article,
};
use crate::game::{ApparentItem, Awareness, Figure, Lantern, LightLevel, Work};

const TRAITS: [(Trait, &str); 20] = [
    (Trait::Reach, "strikes from two cells away in a line"),
    (Trait::Sweep, "strikes every foe beside you"),
    (Trait::Fireproof, "proof against fire"),
    (Trait::Scorching, "a flare burns things of the dark"),
    (Trait::Timid, "flees when hurt"),
    (Trait::Pack, "hunts in a pack"),
    (Trait::Shy, "a thing of the dark: it sees there, and a flare stuns it"),
    (Trait::Flies, "flies"),
    (Trait::Erratic, "flits about"),
    (Trait::LightSeeker, "drawn to flame"),
    (Trait::Skirmisher, "keeps its distance"),
    (Trait::Rooted, "never moves"),
    (Trait::Lurker, "moves only in the dark, until it is wounded"),
    (Trait::Blind, "hunts by ear"),
    (Trait::Weaver, "walks on webs"),
    (Trait::Aquatic, "never leaves the water"),
    (Trait::Relentless, "never loses your trail"),
    (Trait::Beast, "cannot open doors"),
    (Trait::Craven, "will not enter bright light"),
    (Trait::Follower, "follows you"),
];

pub fn status(status: Status) -> &'static str {
    match status {
        Status::Burning => "burning",
        Status::Poisoned => "poisoned",
        Status::Stuck => "stuck",
        Status::Dazzled => "dazzled",
        Status::Stunned => "stunned",
        Status::Afraid => "afraid",
        Status::Hasted => "hasted",
        Status::Roused => "roused",
        Status::Mighty => "mighty",
        Status::NightEyed => "night-eyed",
        Status::FireWarded => "warded from fire",
        Status::Shadowed => "shadowed",
        Status::Marked => "glowing",
        Status::Snuffed => "without a flame",
    }
}

/// What a status does, where its name does not say.
fn meaning(content: &Content, status: Status) -> String {
    match status {
        Status::Mighty => format!(" (+{} damage)", content.rules.might),
        Status::Hasted => " (twice as fast)".into(),
        Status::NightEyed => " (sees in the dark)".into(),
        Status::Shadowed => " (noticed as if in the dark)".into(),
        Status::Dazzled => " (misses more, and loses its tricks)".into(),
        Status::Stunned => " (loses its turns, and is open to a surprise blow)".into(),
        _ => String::new(),
    }
}

pub fn awareness(awareness: Awareness) -> &'static str {
    match awareness {
        Awareness::Asleep => "asleep",
        Awareness::Wandering => "wandering",
        Awareness::Suspicious => "suspicious",
        Awareness::Hunting => "hunting",
        Awareness::Fleeing => "fleeing",
        Awareness::Lured => "lured",
    }
}

/// A monster's awareness, in a word that suits a friend, or one that cannot move.
pub fn state(figure: &Figure) -> &'static str {
    match figure.awareness {
        Awareness::Asleep if figure.has(Trait::Follower) => "waiting",
        _ if figure.has(Trait::Follower) => "following",
        _ if !figure.hostile => "friendly",
        Awareness::Wandering if figure.has(Trait::Rooted) => "unaware",
        other => awareness(other),
    }
}

/// Each status with the turns that are left of it.
pub fn statuses(figure: &Figure) -> impl Iterator<Item = String> {
    figure.statuses.iter().map(|&(held, turns)| format!("{} ({turns})", status(held)))
}

pub fn lantern(lantern: Lantern) -> &'static str {
    match lantern {
        Lantern::Shuttered => "shuttered",
        Lantern::Open => "open",
        Lantern::Hooded(_) => "hooded",
    }
}

/// Some work on a terrain, such as `kindle the brazier`.
pub fn deed(content: &Content, work: Work, terrain: Id<Terrain>) -> String {
    let row = &content[terrain];
    let name = |result: Option<Id<Terrain>>| &result.map_or(row, |result| &content[result]).name;
    match work {
        Work::Kindle => format!("kindle the {}", row.name),
        Work::Burn => format!("set fire to the {}", row.name),
        Work::Snuff if row.doused.is_none() => "beat out the fire".into(),
        Work::Snuff => format!("snuff the {}", name(row.doused)),
        Work::Shut => format!("shut the {}", name(row.shut)),
        Work::Turn => "turn the mirror".into(),
        Work::Smash => format!("smash the {}", row.name),
    }
}

pub fn light(light: LightLevel) -> &'static str {
    ["in the dark", "in dim light", "in bright light"][light as usize]
}

/// How plainly monsters see the player.
pub fn exposure(light: LightLevel) -> &'static str {
    ["In the dark", "Seen in dim light", "Seen in bright light"][light as usize]
}

/// An item's name with `a` or `an`, unless it is not counted.
pub fn one(content: &Content, item: ApparentItem) -> String {
    let name = item.name(content);
    if item.class(content) == Class::Gold { name.into() } else { with_article(name) }
}

pub fn stack(content: &Content, item: ApparentItem, count: i32) -> String {
    match item.class(content) {
        Class::Wand => format!("{} ({count} left)", item.name(content)),
        _ if count > 1 => format!("{} x{count}", item.name(content)),
        _ => item.name(content).into(),
    }
}

pub fn sentence(text: &str) -> String {
    let mut letters = text.chars();
    letters
        .next()
        .map_or_else(String::new, |first| format!("{}{}. ", first.to_uppercase(), letters.as_str()))
}

pub fn list(parts: impl Iterator<Item = String>) -> String {
    parts.collect::<Vec<_>>().join(", ")
}

/// Such as `a, b and c`. `None` if there are no parts.
pub fn series(mut parts: Vec<String>) -> Option<String> {
    let last = parts.pop()?;
    Some(if parts.is_empty() { last } else { format!("{} and {last}", parts.join(", ")) })
}

pub fn traits(traits: Traits) -> impl Iterator<Item = String> {
    TRAITS.into_iter().filter(move |pair| traits.has(pair.0)).map(|pair| pair.1.into())
}

pub fn bonus(bonus: &Bonus) -> String {
    let numbers = bonus
        .numbers()
        .filter(|pair| pair.0 != 0)
        .map(|(number, words)| format!("{number:+}{words}"));
    list(numbers.chain(traits(bonus.traits)))
}

pub fn effects(content: &Content, effects: &[Effect]) -> String {
    list(effects.iter().map(|&effect| match effect {
        Effect::Damage(dice) => format!("deals {dice}"),
        Effect::Scorch(dice) => format!("burns for {dice}"),
        Effect::Heal(amount) => format!("heals {amount}"),
        Effect::Cure => "ends poison and burning".into(),
        Effect::Status(given, turns) => {
            format!("makes one {} for {turns} turns{}", status(given), meaning(content, given))
        }
        Effect::Mark(turns) => format!("makes you glow for {turns} turns"),
        Effect::Sleep => "puts to sleep".into(),
        Effect::Knockback => "knocks back".into(),
        Effect::Pull => "drags closer".into(),
        Effect::Teleport => "sends you far away".into(),
        Effect::Oil(change @ 1..) => format!("gives {change} oil"),
        Effect::Oil(change) => format!("drinks {} oil", -change),
        Effect::Steal(amount) => format!("steals {amount} oil"),
        Effect::Ignite(_) => "starts a fire".into(),
        Effect::Smoke(turns) => format!("makes smoke for {turns} turns"),
        Effect::Kindle => "lights cold flames".into(),
        Effect::Douse(turns) => {
            format!("puts out flames, and a lantern or a torch for {turns} turns")
        }
        Effect::Demolish => "breaks walls".into(),
        Effect::Noise(reach) => format!("is heard {reach} steps away"),
        Effect::Light(radius, turns) => format!("lights a radius of {radius} for {turns} turns"),
        Effect::Blink => "moves you there".into(),
        Effect::Map => "shows the whole floor and what lies on it".into(),
        Effect::Vanish => "shakes off every hunter".into(),
        Effect::Summon(kind) => format!("calls up {}", with_article(&content[kind].name)),
        Effect::Perish => "kills it".into(),
        Effect::Gift(gift) => format!("gives {} for good", bonus(&content[gift].bonus)),
        Effect::Make(item) => format!("makes {}", with_article(&content[item].name)),
    }))
}

pub fn power(content: &Content, power: &Power) -> String {
    let Power { range, radius, delay, .. } = *power;
    let place = match power.aim {
        Aim::Around => format!(
            "reaches {radius} {} all round, and ",
            if radius == 1 { "cell" } else { "cells" }
        ),
        Aim::Beam => format!("goes along a line of {range} cells, and "),
        Aim::Bolt if range > 0 && radius > 0 => {
            format!("flies up to {range} cells, spreads {radius} from there, and ")
        }
        Aim::Bolt if range > 0 => format!("flies up to {range} cells, and there "),
        Aim::Bolt | Aim::Own => String::new(),
    };
    let warning = match delay {
        0 => String::new(),
        1 => ", a turn later".into(),
        _ => format!(", {delay} turns later"),
    };
    format!("{place}{}{warning}", effects(content, &power.effects))
}
